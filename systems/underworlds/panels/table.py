"""Beastgrave's panels: what is drawn where, and which helper takes each kind of decision."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from assets.scenarios import Scenario
from ecs.decisions import Answer, Decision
from ecs.events import Event
from maps.hexes import Hex
from systems.underworlds.components import Counts, Features, Hand, Library, Match, Turn, seat_entity
from systems.underworlds.field import field_of, lethal_hexes
from systems.underworlds.greedy import greedy
from systems.underworlds.panels import bar, cards, hand, marks, odds, sides, teaching, warbands
from systems.underworlds.panels.activating import Activating, attack_offers, attack_row
from systems.underworlds.panels.battlefield import Battlefield, aside
from systems.underworlds.panels.set_up import Deploying, Joining
from systems.underworlds.panels.threats import Threats
from systems.underworlds.panels.warbands import ICONS
from systems.underworlds.records import Card
from systems.underworlds.rules import fighters, hands
from systems.underworlds.rules.reactions import EMPTY_PASS, PASS
from systems.underworlds.rules.setting_up import SET_UP
from systems.underworlds.rules.strikes import Strike
from systems.window import choices, dice, tokens
from systems.window.board_view import Stop
from systems.window.canvas import Canvas
from systems.window.column import GAP, Column, Offer
from systems.window.context import Context, Staging
from systems.window.dialogs import sheet
from systems.window.dice import Face
from systems.window.panels import Panels
from systems.window.sitting import HUMAN
from systems.window.theme import Colour, side_colour
from systems.window.tokens import Badge
from systems.window.widgets import Button
from systems.wording import capitalised

_PHASES = {
    "set-up": "Set-up",
    "roll-off": "Roll-off",
    "activation": "Activation",
    "power": "Power step",
    "end": "End phase",
}
_DICE = {"attack": "ivory", "defence": "#3a3f52", "magic": "#3f6fc4"}
_EMPTY_PASS_SECONDS = 0.9
_CARD_SECONDS = 1.8
_STACK_WIDTH = 150
_MOST_CHIPS = 10


class BeastgravePanels(Panels):
    board: Battlefield
    roomy_height = 640
    steady_sides = True
    keys = (
        ("T", "Show where the enemy can strike; hover one to see only its reach"),
        ("A number", "The fighter or the card with that number"),
        ("P, U", "Pass in a power step; pass until you next activate"),
        ("D, C", "Draw a power card, cycle an objective"),
        ("Q", "Quick set-up"),
        ("Esc", "Take back a selection"),
    )

    def __init__(self) -> None:
        self.board = Battlefield()
        self.helper: Activating | Joining | Deploying | hand.Playing | None = None
        self.quick = False
        self.threats = Threats()
        self._small_tokens = marks.SmallTokens()
        self._aims: list[odds.Aim] = []
        self._height_with_hand = 0.0
        self._has_bar = False
        """False in a replay, whose timeline takes the place of the hand."""
        self._intent: Answer = None
        self._pass_at: float | None = None
        self._passed: set[object] = set()
        self._resting: dict[int, tuple[int, int]] = {}
        """For each seat that is passing until it activates: the round and the log's length at its last pass."""

    def begin(self, ctx: Context) -> None:
        if isinstance(self.helper, Activating):
            self._intent = self.helper.intent
        self.helper, self.board.preview, self._pass_at, self._aims = None, None, None, []
        if (decision := ctx.decision) is None:
            return
        intent, self._intent = self._intent, None
        self.quick &= decision.routine == SET_UP
        # Rivals have passed the screen for a do-over anyway, so each of them gets to choose.
        if self.quick and not (decision.private and ctx.players.count(HUMAN) > 1):
            self._quick_set_up(ctx)
        elif decision.kind == "activation":
            self.helper = Activating(ctx, self.board, decision.seat)
        elif decision.kind in ("board", "deploy"):
            self.helper = (Joining if decision.kind == "board" else Deploying)(ctx, self.board, decision.seat)
        elif decision.kind in hand.PLAYING:
            self.helper = hand.Playing(ctx, decision)
        elif decision.kind == "attack":
            self._begin_attack(ctx, decision, intent)
        elif decision.kind in ("score", "re-roll"):
            _pick_the_default(ctx, decision)
        # A pass that is reached again, by undo, waits for its button so that undo can go further back.
        moment = len(ctx.log), ctx.world.the(Turn), decision.seat, decision.kind
        if decision.routine == EMPTY_PASS and moment not in self._passed:
            self._passed.add(moment)
            self._pass_at = ctx.ui.now + _EMPTY_PASS_SECONDS
        self._go_on_resting(ctx, decision)

    def _go_on_resting(self, ctx: Context, decision: Decision) -> None:
        """A log that has not grown since the last pass means an undo, which ends the rest."""
        seat, now = decision.seat, (ctx.world.the(Turn).round, len(ctx.log))
        if (last := self._resting.get(seat)) is None:
            return
        if decision.kind == "activation" or now[0] != last[0] or now <= last:
            del self._resting[seat]
        elif decision.kind == "power":
            self._resting[seat] = now
            ctx.answer(PASS)

    def _begin_attack(self, ctx: Context, decision: Decision, intent: Answer) -> None:
        world, legal = ctx.world, list(decision.domain.candidates())
        every = odds.aims_from(
            world, decision.subject, fighters.places(world)[decision.subject], bool(decision.about[0])
        )
        self._aims = [it for it in every if _attack_answer(ctx, it.strike) in legal]
        if intent in legal:
            ctx.answer(intent)

    def _quick_set_up(self, ctx: Context) -> None:
        self.quick = True
        if ctx.decision is not None:
            ctx.answer(greedy(ctx.world, ctx.decision, random.Random(ctx.header.seed + len(ctx.log))))

    def least_bar(self, ctx: Context) -> float:
        if ctx.cramped:
            return 130 if ctx.world.the(Turn).phase == "set-up" else 106
        return 106 if ctx.world.the(Match).tutorial or HUMAN not in ctx.players else 224

    def middle(self, ctx: Context, rect: FRect) -> None:
        if self._pass_at is not None:
            ctx.ui.again()
            if ctx.ui.now >= self._pass_at:
                ctx.answer(PASS)
        self.threats.shown ^= ctx.ui.key("t")
        if not (ctx.cramped and _has_hand(ctx)):
            super().middle(ctx, rect)
            return
        board, stack = rect.copy(), FRect(rect.right - _STACK_WIDTH, rect.y, _STACK_WIDTH, rect.h)
        board.w -= stack.w
        with ctx.ui.clip(board):
            super().middle(ctx, board)
        ctx.ui.fill(stack, "ground")
        self._hand(ctx, lambda held: cards.stack_of(stack.inflate(-8, -20).move(4, 0), len(held)))

    @property
    def _cycling(self) -> bool:
        return isinstance(self.helper, Activating) and self.helper.mode == "cycle"

    def _hand(self, ctx: Context, lay_out: Callable[[Sequence[Card]], Sequence[FRect]]) -> None:
        playing = self.helper if isinstance(self.helper, hand.Playing) else None
        if ctx.seat is not None:
            hand.draw_hand(ctx, lay_out, ctx.seat, playing, self._cycling)

    def ground(self, ctx: Context) -> None:
        ui, board, features = ctx.ui, self.board, ctx.world.the(Features)
        self.threats.shade(ctx, board)
        for at in features.lethal:
            board.highlight(ctx, [at], "red", 0.3, 3)
            tokens.picture(ui, ICONS + "lethal", board.hex_rect(at).scale_by(0.7), "Lethal")
        for at in features.objectives:
            board.highlight(ctx, [at], "gold", 0.16, 0)
            tokens.picture(ui, ICONS + "objective", board.hex_rect(at).scale_by(0.86), "Objective")
        if isinstance(self.helper, Activating | Deploying | hand.Playing):
            self.helper.ground()
        elif self.helper is None:
            # Rings go under the tokens here, where they cross no fighter's wounds.
            choices.on_ground(ctx)
            choices.on_tokens(ctx)

    def overlay(self, ctx: Context) -> None:
        board = self.board
        marks.objective_numbers(ctx, board)
        self._small_tokens.draw(ctx, board)
        self.threats.number(ctx, board)
        if board.hover is not None and not board.hover_model and (told := _about_hex(ctx, board.hover)):
            aside(ctx, f"{told[0]} Right-click for the rule.")
            if board.asked:
                ctx.open_rule(told[1])
        if (model := board.hover_model) in board.spots:
            aside(ctx, lambda column: self.glance(ctx, column, model))
        if isinstance(self.helper, Activating):
            self.helper.overlay()
        elif ctx.decision and ctx.decision.kind == "pick-hex" and board.hover is not None:
            self._show_healing(ctx, ctx.decision, board.hover)
        if aimed := [it for it in self._aims if it.strike.target == model]:
            aside(ctx, lambda column: odds.explain_all(ctx, column, aimed))

    def _show_healing(self, ctx: Context, decision: Decision, centre: Hex) -> None:
        world = ctx.world
        if decision.domain.refusal(centre):
            return
        area = centre, *field_of(world).beside[centre]
        self.board.highlight(ctx, area, "green", 0.12, 3)
        hurt = (
            it for it, at in fighters.places(world).items() if at in area and fighters.wounds_on(world, it)
        )
        aside(ctx, f"Heals {', '.join(fighters.name(world, it) for it in hurt) or 'nobody'}.")

    def acting(self, ctx: Context) -> int:
        return self.helper.fighter if isinstance(self.helper, Activating | Deploying) else ctx.subject

    def stops(self, ctx: Context) -> Sequence[Stop]:
        if isinstance(self.helper, Activating):
            return () if self.helper.fighter else list(self.helper.domain.ready)
        if isinstance(self.helper, Deploying):
            return self.helper.starts
        return [it.strike.target for it in self._aims] or super().stops(ctx)

    def left(self, ctx: Context, column: Column) -> None:
        sides.left(ctx, column, self.threats, self._cycling)
        if not (self._has_bar or ctx.cramped):
            sides.power_cards(ctx, column)

    def right(self, ctx: Context, column: Column) -> None:
        sides.right(ctx, column, self._cycling)

    def scenery(self, ctx: Context, rect: FRect) -> None:
        super().scenery(ctx, rect)
        sheet(ctx.ui, rect, "outline", teaching.outline, 520)

    def phases(self, ctx: Context) -> tuple[Sequence[str], str]:
        phase = ctx.world.the(Turn).phase
        if ctx.world.the(Match).tutorial:
            return (), ""
        return ["Set-up"] if phase == "set-up" else list(_PHASES.values())[1:], _PHASES[phase]

    def prompt(self, ctx: Context) -> str:
        if isinstance(self.helper, Activating | Deploying | hand.Playing):
            return self.helper.prompt()
        if ctx.decision and ctx.decision.routine == EMPTY_PASS:
            return "You have nothing to play."
        if ctx.decision and ctx.decision.kind == "move":
            return f"{super().prompt(ctx)} Click a lit hex."
        return super().prompt(ctx)

    def actions(self, ctx: Context, column: Column) -> None:
        helper, decision, top, self._has_bar = self.helper, ctx.decision, column.y, True
        quick: Offer = Button("Quick set-up", "do the rest for me", "q"), lambda: self._quick_set_up(ctx)
        if isinstance(helper, Joining | Deploying):
            helper.actions(column, quick)
        elif helper is not None:
            helper.actions(column)
            if isinstance(helper, hand.Playing) and helper.rests:
                self._resting[helper.decision.seat] = ctx.world.the(Turn).round, len(ctx.log)
        elif decision is not None and decision.kind in hand.PICKING:
            hand.confirm_picked(ctx, column, decision)
        elif decision is not None and decision.kind == "attack":
            offers = attack_offers(ctx, self._aims, lambda strike: ctx.answer(_attack_answer(ctx, strike)))
            attack_row(ctx, column, offers)
        elif decision is not None:
            self._menu(ctx, column, decision, quick)
        elif ctx.world.the(Turn).phase == "set-up" and HUMAN in ctx.players and not self.quick:
            bar.row(ctx, column, [quick])
        if ctx.cramped or not _has_hand(ctx):
            return
        if self._aims or (isinstance(helper, Activating) and helper.aiming):
            # The bar keeps its height, so that the board stays under the pointer.
            column.y = max(column.y, top + self._height_with_hand)
        else:
            column.y = max(column.y, top + bar.HEIGHT + GAP)
            self._hand(ctx, partial(cards.row_of, column))
            self._height_with_hand = column.y - top

    def _menu(self, ctx: Context, column: Column, decision: Decision, quick: Offer) -> None:
        """Hexes are clicked on the board, so only the other choices get buttons."""
        if decision.kind == "re-roll":
            choices.action_bar(ctx, column)
            return
        listed = [it for it in choices.choices_of(decision) if it.place is None]
        named = [it for it in listed if it.model and it.label == fighters.name(ctx.world, it.model)]
        chips = [bar.Chip(it.model, partial(ctx.answer, it.value)) for it in named[:_MOST_CHIPS]]
        offers: list[Offer] = []
        for choice in (it for it in listed if it not in named[:_MOST_CHIPS]):
            key = "p" if choice.value == PASS else choices.hotkey(len(chips) + len(offers))
            note = capitalised(choice.note.rpartition(": ")[2]) if ": " in choice.note else choice.note
            spec = Button(choice.label, note, key, art=choice.art, tip=choice.note * (note != choice.note))
            offers.append((spec, partial(ctx.answer, choice.value)))
        bar.row(ctx, column, offers + [quick] * (decision.routine == SET_UP and not self.quick), chips)
        if not ctx.cramped:
            column.note(teaching.SET_UP_NOTES.get(decision.kind, ""))

    def card(self, ctx: Context, column: Column, entity: int) -> None:
        warbands.fighter_card(ctx, column, entity)

    def glance(self, ctx: Context, column: Column, entity: int) -> None:
        warbands.glance(ctx, column, entity)

    def badges(self, ctx: Context, entity: int) -> Sequence[Badge]:
        return warbands.badges(ctx, entity) if self.board.radius >= marks.SMALL_HEX else ()

    def tone(self, ctx: Context, event: Event) -> Colour:
        seat = _whose_cards(event)
        return super().tone(ctx, event) if seat is None else side_colour(seat)

    def die(self, ui: Canvas, rect: FRect, name: str, face: Face) -> None:
        dice.die_face(ui, rect, face, body=_DICE.get(name, "ivory"), art=f"{ICONS}{face}")

    def stage(self, ctx: Context, event: Event) -> Staging:
        """No card waits for a click, since the log keeps its text. One's own play is not shown back."""
        if self.quick and ctx.world.the(Turn).phase == "set-up":
            return Staging()
        staging = super().stage(ctx, event)
        if event.show != "card":
            return staging
        if _whose_cards(event) == ctx.seat and not event.art.endswith("objective-card"):
            return Staging(0.3, sound="card")
        return Staging(min(staging.seconds, _CARD_SECONDS), draw=cards.announce, sound="card")

    def summary(self, ctx: Context, column: Column) -> None:
        world, library = ctx.world, ctx.world.the(Library).cards
        if world.the(Match).tutorial:
            column.text(
                "You know how to fight. The full game adds cards, objectives and glory.", align="centre"
            )
            return
        for seat, side in enumerate(ctx.header.seats):
            known = hands.player(world, seat)
            scored = [f"{library[it].name} (+{library[it].glory})" for it in known.scored]
            column.rule()
            column.pair(side, f"{known.glory} glory", side_colour(seat))
            kills = known.glory - sum(library[it].glory for it in known.scored)
            column.note(f"From kills: {kills}. From objectives: {', '.join(scored) or 'none'}.")

    def preview(self, column: Column, scenario: Scenario, options: dict[str, Any]) -> None:
        teaching.warbands(column)


def _has_hand(ctx: Context) -> bool:
    """Whether to keep room for a hand. Nobody has one until the boards and tokens are down."""
    if HUMAN not in ctx.players or ctx.world.the(Match).tutorial:
        return False
    return ctx.world.the(Turn).phase != "set-up" or bool(ctx.world.get(seat_entity(0), Counts).powers)


def _attack_answer(ctx: Context, strike: Strike) -> Answer:
    return strike.weapon.id, fighters.key(ctx.world, strike.target)


def _about_hex(ctx: Context, at: Hex) -> tuple[str, str] | None:
    """What a hex does, and its rule."""
    if at in lethal_hexes(ctx.world):
        return "Lethal hex: 1 damage to any fighter that enters it.", "underworlds.lethal-hex"
    if at in field_of(ctx.world).blocked:
        return "Blocked hex: nothing enters it or sees through it.", "underworlds.sight"
    if at in ctx.world.the(Features).objectives:
        return "Objective: a fighter in this hex holds it.", "underworlds.feature-tokens"
    return None


def _pick_the_default(ctx: Context, decision: Decision) -> None:
    wanted = list(decision.default)
    for index, choice in enumerate(choices.choices_of(decision)):
        if choice.value in wanted:
            wanted.remove(choice.value)
            ctx.picked.append(index)


def _whose_cards(event: Event) -> int | None:
    """The seat whose hand an event changed. Which seat that is, is no secret."""
    return next((it.new.seat for it in event.changes if isinstance(it.new, Hand)), None)


PANELS = BeastgravePanels
