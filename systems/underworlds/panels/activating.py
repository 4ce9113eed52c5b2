"""Taking an activation with the mouse: pick a fighter, then a hex, an enemy or a button."""

from collections.abc import Callable
from functools import partial

from ecs.decisions import Answer
from maps.hexes import Hex
from systems.underworlds.components import Features
from systems.underworlds.panels import bar, odds
from systems.underworlds.panels.battlefield import Battlefield, aside
from systems.underworlds.panels.odds import Aim
from systems.underworlds.rules import fighters
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.fighters import health, key, name, places, stats
from systems.underworlds.rules.moving import perils
from systems.underworlds.rules.strikes import Strike, targets
from systems.window.choices import hotkey
from systems.window.column import Column, Offer
from systems.window.context import Context
from systems.window.widgets import Button
from systems.wording import plural

_MOST_ATTACKS = 6
_MUCH_BETTER = 1.25


class Activating:
    """One is made for each activation decision."""

    def __init__(self, ctx: Context, board: Battlefield, seat: int) -> None:
        self.ctx, self.world, self.board = ctx, ctx.world, board
        self.domain = Activations(ctx.world, seat)
        self.fighter = 0
        self.mode = ""
        """`move`, `charge` or `attack` narrows what a click means; `cycle` waits for an objective."""
        self.landing: Hex | None = None
        """The hex that the fighter would charge to, while its attack is being chosen."""
        self.target = 0
        """The enemy that was clicked, while the weapon is being chosen."""
        self.intent: Answer = None
        """The attack that was picked with a charge, to answer the question that follows the move."""
        self._aims: dict[tuple[int, Hex], list[Aim]] = {}
        self._perilous: dict[int, set[Hex]] = {}
        self._landings: dict[int, dict[int, list[Hex]]] = {}

    def select(self, fighter: int, mode: str = "") -> None:
        self.fighter, self.mode, self.landing, self.target = fighter, mode, None, 0

    @property
    def aiming(self) -> bool:
        """Attacks are on offer, and need the hand's room."""
        return self.landing is not None or self.mode == "attack"

    def aims(self, at: Hex, target: int = 0) -> list[Aim]:
        if (self.fighter, at) not in self._aims:
            charge = at != places(self.world)[self.fighter]
            self._aims[self.fighter, at] = odds.aims_from(self.world, self.fighter, at, charge)
        return [it for it in self._aims[self.fighter, at] if target in (0, it.strike.target)]

    def landings(self) -> dict[int, list[Hex]]:
        """For each enemy that the fighter could charge, the hexes that it could be attacked from."""
        if self.fighter not in self._landings:
            found = self._landings[self.fighter] = {}
            for at in self.domain.charges(self.fighter):
                for enemy in {it for _, it in targets(self.world, self.fighter, at)}:
                    found.setdefault(enemy, []).append(at)
        return self._landings[self.fighter]

    def _best_landing(self, enemy: int) -> Hex | None:
        paths, objectives = self.domain.routes(self.fighter), self.world.the(Features).objectives

        def appeal(at: Hex) -> tuple[float, ...]:
            promise = self.aims(at, enemy)[0].promise
            return -perils(self.world, paths[at]), promise, at in objectives, -len(paths[at])

        return max(self.landings().get(enemy, ()), key=appeal, default=None)

    def _better_charge(self, enemy: int) -> Hex | None:
        """A hex from which an enemy that is already in range could be hit much harder, with no harm on the way."""
        if self.landing or (best := self._best_landing(enemy)) is None or best in self._risky():
            return None
        standing = self.aims(places(self.world)[self.fighter], enemy)[0]
        return best if self.aims(best, enemy)[0].promise > _MUCH_BETTER * standing.promise else None

    def _propose(self, landing: Hex, enemy: int) -> None:
        self.mode, self.landing, self.target = "charge" * (self.mode == "charge"), landing, enemy

    def prompt(self) -> str:
        if self.mode == "cycle":
            return "Click the objective to discard. You then draw another."
        if not self.fighter:
            return f"{fighters.seat_name(self.world, self.domain.seat)}: click a fighter to activate."
        who = name(self.world, self.fighter)
        if self.target:
            best = self.aims(self.landing or places(self.world)[self.fighter], self.target)[0].strike
            return f"{who}: click {name(self.world, self.target)} again to use {best.weapon.name}."
        if self.landing:
            return f"{who}: click the enemy to charge, or pick below."
        able = [
            verb
            for verb in ("attack", "charge", "move")
            if self.mode in ("", verb) and self.domain.options(verb, self.fighter)
        ]
        if able == ["charge"]:
            return f"{who}: click a marked enemy or a striped hex to charge."
        blows = " or ".join(it for it in able if it != "move")
        hints = [f"a marked enemy to {blows}"] * bool(blows) + ["a lit hex to move"] * ("move" in able)
        return f"{who}: click {', or '.join(hints)}." if able else f"{who}: pick an action below."

    def _moves(self) -> list[Hex]:
        return list(self.domain.routes(self.fighter)) if self.mode in ("", "move") else []

    def _charges(self) -> list[Hex]:
        return self.domain.charges(self.fighter) if self.mode in ("", "charge") else []

    def _risky(self) -> set[Hex]:
        """The hexes that the fighter cannot get to without entering a lethal one."""
        if self.fighter not in self._perilous:
            paths = self.domain.routes(self.fighter).items()
            self._perilous[self.fighter] = {at for at, path in paths if perils(self.world, path)}
        return self._perilous[self.fighter]

    def ground(self) -> None:
        ctx, board = self.ctx, self.board
        if self.fighter:
            charges, risky = self._charges(), self._risky()
            plain = [at for at in self._moves() if at not in charges]
            for lit, colour, style in (
                (plain, "blue", (0.26, 2, False)),
                (charges, "orange", (0.1, 3, True)),
            ):
                board.highlight(ctx, [at for at in lit if at not in risky], colour, *style)
                board.highlight(ctx, [at for at in lit if at in risky], "red", *style)
            self.board.highlight(ctx, [self.landing] if self.landing else [], "gold", 0.55, 4)
        for it in [self.fighter] if self.fighter else self.domain.ready:
            board.ring(ctx, it, "gold" if self.fighter else "white", 4 if self.fighter else 2)
        if not self.fighter:
            return
        near = self.aims(self.landing or places(self.world)[self.fighter])
        marked = {it.strike.target for it in near if self.landing or self.mode in ("", "attack")}
        for target in marked.union(
            self.landings() if self.mode in ("", "charge") and not self.landing else ()
        ):
            board.sights(ctx, target, "orange", 3)

    def overlay(self) -> None:
        ctx, board, hovered = self.ctx, self.board, self.board.hover_model
        if ctx.ui.inputs.key == "escape" and (self.fighter or self.mode) and ctx.ui.key("escape"):
            self.select(self.fighter if self.landing else 0)
        if self.landing:
            board.path(ctx, self.domain.routes(self.fighter)[self.landing], "orange")
        if hovered and fighters.seats(self.world)[hovered] == self.domain.seat:
            if board.clicked and hovered in self.domain.ready:
                self.select(0 if hovered == self.fighter else hovered)
            elif board.clicked:
                ctx.ui.notify(f"{name(self.world, hovered)} has charged, and cannot act again in this round.")
        elif not self.fighter:
            if board.clicked and hovered:
                ctx.ui.notify("Click one of your own fighters first.")
        elif hovered:
            self._over_enemy(hovered)
        elif board.hover is not None:
            self._over_hex(board.hover)

    def _over_hex(self, at: Hex) -> None:
        ctx, board, who = self.ctx, self.board, key(self.world, self.fighter)
        charging = at in self._charges()
        if not charging and at not in self._moves():
            if board.clicked:
                reason = self.domain.refusal((self.mode if self.mode == "charge" else "move", who, at))
                ctx.ui.notify(reason or "Pick Move first, to move there.")
            return
        self._preview(at, self.aims(at) if charging else [])
        if board.clicked and charging:
            self.landing, self.target = at, 0
        elif board.clicked:
            ctx.answer(("move", who, at))

    def _preview(self, at: Hex, aims: list[Aim]) -> None:
        path = self.domain.routes(self.fighter)[at]
        hurts, struck = perils(self.world, path), [places(self.world)[it.strike.target] for it in aims[:1]]
        self.board.path(self.ctx, path, "red" if hurts else "orange" if aims else "blue")
        if aims:
            self.board.sight_line(self.ctx, at, struck[0])

        def content(column: Column) -> None:
            column.text(
                f"{'Charge' if aims else 'Move'} {plural(len(path) - 1, 'hex', 'hexes')}", "tag", gap=3
            )
            if hurts:
                fatal = ", which takes the fighter out of action" * (
                    hurts >= health(self.world, self.fighter)
                )
                column.note(f"Lethal hex on the way: {hurts} damage{fatal}.", "red")
            if aims:
                odds.explain_all(self.ctx, column, aims)

        if aims or hurts:
            aside(self.ctx, content)

    def _over_enemy(self, enemy: int) -> None:
        ctx, board = self.ctx, self.board
        origin = self.landing or places(self.world)[self.fighter]
        if (self.landing or self.mode in ("", "attack")) and (aims := self.aims(origin, enemy)):
            board.sight_line(ctx, origin, places(self.world)[enemy])
            better = self._better_charge(enemy)

            def content(column: Column) -> None:
                odds.explain_all(ctx, column, aims)
                if better:
                    aim = self.aims(better, enemy)[0]
                    column.note(
                        f"Or charge with {aim.strike.weapon.name}: {odds.headline(self.world, aim)}.",
                        "orange",
                    )

            aside(ctx, content)
            if board.clicked and ((len(aims) == 1 and not better) or self.target == enemy):
                self._strike(aims[0].strike)
            elif board.clicked:
                self.mode, self.target = self.mode if self.landing else "attack", enemy
        elif self.mode in ("", "charge") and (best := self._best_landing(enemy)):
            self._preview(best, self.aims(best, enemy))
            if board.clicked:
                self._propose(best, enemy)
        elif board.clicked:
            ctx.ui.notify(
                f"{name(self.world, self.fighter)} cannot attack {name(self.world, enemy)} from here."
            )

    def _strike(self, strike: Strike) -> None:
        who, attack = key(self.world, self.fighter), (strike.weapon.id, key(self.world, strike.target))
        self.intent = attack if self.landing else None
        self.ctx.answer(("charge", who, self.landing) if self.landing else ("attack", who, *attack))

    def actions(self, column: Column) -> None:
        ctx, back = self.ctx, bar.back(lambda: self.select(self.fighter if self.landing or self.mode else 0))
        if self.mode == "cycle":
            bar.row(ctx, column, [back])
        elif not self.fighter:
            bar.row(ctx, column, self._card_actions(), self._chips())
        elif self.aiming:
            attack_row(ctx, column, [*self._attacks(), back])
        else:
            bar.row(ctx, column, [*self._verbs(), back])

    def _chips(self) -> list[bar.Chip]:
        """A fighter keeps its digit when others fall."""
        own = (it for it, seat in fighters.seats(self.world).items() if seat == self.domain.seat)
        return [
            bar.Chip(
                it,
                partial(self.select, it),
                "It has charged." * (it not in self.domain.ready),
                key=hotkey(number),
            )
            for number, it in enumerate(own)
            if it in places(self.world)
        ]

    def _card_actions(self) -> list[Offer]:
        if self.domain.tutorial:
            return []
        ctx, able = self.ctx, self.domain.without_a_fighter()
        cycles = any(isinstance(it, tuple) for it in able)
        return [
            (
                Button("Draw", "a power card", "d", "" if "draw" in able else "deck is empty"),
                lambda: ctx.answer("draw"),
            ),
            (
                Button("Cycle", "an objective", "c", "" if cycles else "none to cycle"),
                lambda: self.select(0, "cycle"),
            ),
            (Button("Pass", "do nothing", name="Pass the activation"), lambda: ctx.answer("pass")),
        ]

    def _verbs(self) -> list[Offer]:
        ctx, domain, fighter = self.ctx, self.domain, self.fighter
        who = key(self.world, fighter)
        notes = {
            "move": f"up to {stats(self.world, fighter).move} hexes",
            "charge": "move + attack",
            "attack": "without moving",
            "guard": "Block or Dodge",
        }

        def choose(verb: str) -> Callable[[], object]:
            if verb == "guard":
                return lambda: ctx.answer((verb, who))
            return lambda: self.select(fighter, "" if self.mode == verb else verb)

        def barred(verb: str) -> str:
            """In one line, because a taller button would move the board under the pointer."""
            reason = domain.against(verb, fighter)
            return "No target." if reason.startswith("No enemy") else reason

        offers = [
            (Button(verb.title(), note, hotkey(number), barred(verb), self.mode == verb), choose(verb))
            for number, (verb, note) in enumerate(notes.items())
        ]
        for card in domain.actions(fighter):
            spec = Button(
                card.name,
                "a special action",
                hotkey(len(offers)),
                domain.against_action(fighter, card),
                tip=card.text,
            )
            offers.append((spec, partial(ctx.answer, ("action", who, card.id))))
        return offers

    def _attacks(self) -> list[Offer]:
        """The best few. Clicking an enemy lists the attacks on that one."""
        aims = self.aims(self.landing or places(self.world)[self.fighter], self.target)
        most = 1 if self.ctx.cramped and not self.target else _MOST_ATTACKS
        offers = attack_offers(self.ctx, aims[:most], self._strike, named=not self.target)
        if self.target and (better := self._better_charge(self.target)):
            spec = Button("Charge instead", odds.headline(self.world, self.aims(better, self.target)[0]), "c")
            offers.append((spec, partial(self._propose, better, self.target)))
        if self.landing:
            move = "move", key(self.world, self.fighter), self.landing
            offers.append((Button("Only move", "it can act again", "m"), lambda: self.ctx.answer(move)))
        return offers


def attack_offers(
    ctx: Context, aims: list[Aim], make: Callable[[Strike], object], named: bool = True
) -> list[Offer]:
    """Their labels leave the target out unless it is to be `named`."""
    offers: list[Offer] = []
    for number, aim in enumerate(aims):
        weapon = aim.strike.weapon.name
        whole, tip = f"{weapon} at {name(ctx.world, aim.strike.target)}", partial(odds.explain, ctx, aim=aim)
        spec = Button(
            whole if named else weapon, odds.headline(ctx.world, aim), hotkey(number), tip=tip, name=whole
        )
        offers.append((spec, partial(make, aim.strike)))
    return offers


def attack_row(ctx: Context, column: Column, offers: list[Offer]) -> None:
    """With the hand's room to wrap into, every attack keeps its odds."""
    if ctx.cramped:
        bar.row(ctx, column, offers)
    else:
        column.offer(offers, least=150)
