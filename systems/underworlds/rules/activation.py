"""An activation: what a seat may do with it, why not, and doing it."""

import random
from collections.abc import Iterator

from ecs.chance import Flow
from ecs.decisions import Answer, Decision, Domain
from ecs.world import World
from maps.hexes import Hex
from systems.movement import Path
from systems.underworlds.components import Counts, Match, seat_entity
from systems.underworlds.field import field_of
from systems.underworlds.records import Card
from systems.underworlds.rules import combat, fighters, hands, moving
from systems.underworlds.rules.coach import COACH
from systems.underworlds.rules.effects import Use, resolve, usable
from systems.underworlds.rules.fighters import by_key, key, name, places, stats, tokens
from systems.underworlds.rules.move_action import move_action
from systems.underworlds.rules.objectives import surge
from systems.underworlds.rules.strikes import MELEE_RANGE, targets

VERBS = ("move", "charge", "attack", "guard", "action")
_LENGTHS = {"move": 3, "charge": 3, "attack": 4, "guard": 2, "action": 3}
_SHAPES = (
    'An activation is ["move", fighter, hex], ["charge", fighter, hex], ["attack", fighter, weapon, target], '
    '["guard", fighter], ["action", fighter, card], ["cycle", card], "draw" or "pass".'
)
_UNMET = {"on-edge": "Not on an edge hex.", "no-move-token": "Has a Move token."}


class Activations(Domain):
    """Worked out one fighter at a time, and only when asked."""

    def __init__(self, world: World, seat: int) -> None:
        self.world, self.seat = world, seat
        self.tutorial = world.the(Match).tutorial
        self.ready = [it for it in fighters.friends(world, seat) if "charge" not in tokens(world, it)]
        self._routes: dict[int, dict[Hex, Path]] = {}
        self._charges: dict[int, list[Hex]] = {}

    def routes(self, fighter: int) -> dict[Hex, Path]:
        if fighter not in self._routes:
            free = fighter in self.ready and "move" not in tokens(self.world, fighter)
            steps = stats(self.world, fighter).move
            self._routes[fighter] = moving.routes(self.world, fighter, steps) if free else {}
        return self._routes[fighter]

    def charges(self, fighter: int) -> list[Hex]:
        """The hexes in reach from which some attack has a target."""
        if fighter not in self._charges:
            field, where, own = field_of(self.world), places(self.world), stats(self.world, fighter)
            longest = max((weapon.range for weapon in own.weapons), default=0)
            far = field.distances(where[fighter])
            found: set[Hex] = set()
            for foe in fighters.enemies(self.world, self.seat):
                if far[at := where[foe]] <= own.move + longest:
                    steps = field.distances(at)
                    near = [to for to in self.routes(fighter) if steps[to] <= longest and to not in found]
                    found.update([to for to in near if steps[to] == 1 or field.sees(to, at)])
            self._charges[fighter] = sorted(found)
        return self._charges[fighter]

    def actions(self, fighter: int) -> list[Card]:
        return [card for card in stats(self.world, fighter).cards if card.action is not None]

    def options(self, verb: str, fighter: int) -> list[Answer]:
        """The legal answers of one kind for one of the `ready` fighters."""
        world, who = self.world, key(self.world, fighter)
        if verb in ("move", "charge"):
            return [(verb, who, at) for at in (self.routes if verb == "move" else self.charges)(fighter)]
        if verb == "attack":
            return [(verb, who, weapon.id, key(world, foe)) for weapon, foe in targets(world, fighter)]
        if verb == "guard":
            return [] if "guard" in tokens(world, fighter) else [(verb, who)]
        return [
            (verb, who, card.id) for card in self.actions(fighter) if not self.against_action(fighter, card)
        ]

    def without_a_fighter(self) -> list[Answer]:
        if self.tutorial:
            return [] if any(self.options(verb, it) for verb in VERBS for it in self.ready) else ["pass"]
        hand = hands.hand_of(self.world, self.seat)
        cycles = [("cycle", card) for card in hand.objectives] if hand.objective_deck else []
        return [*["draw"] * bool(hand.power_deck), *cycles, "pass"]

    def candidates(self) -> Iterator[Answer]:
        for fighter in self.ready:
            for verb in reversed(VERBS):
                yield from self.options(verb, fighter)
        yield from self.without_a_fighter()

    def forced(self) -> tuple[Answer, ...]:
        return super().forced() if self.tutorial or not self.ready else ()

    def sample(self, rng: random.Random) -> Answer:
        """Each kind of action by each fighter is equally likely, so that moves do not swamp the rest."""
        kinds = list(range(len(self.ready) * len(VERBS) + 1))
        while True:
            index, verb = divmod(kinds.pop(rng.randrange(len(kinds))), len(VERBS))
            last = index == len(self.ready)
            if found := self.without_a_fighter() if last else self.options(VERBS[verb], self.ready[index]):
                return rng.choice(found)

    def against(self, verb: str, fighter: int) -> str:
        """Why a fighter cannot make any action of this kind, or ""."""
        marks = tokens(self.world, fighter)
        if fighter not in places(self.world):
            return "Out of action."
        if fighters.seats(self.world)[fighter] != self.seat:
            return "Not your fighter."
        if "charge" in marks:
            return "Has a Charge token."
        if verb in ("move", "charge") and "move" in marks:
            return "Has a Move token."
        if self.options(verb, fighter):
            return ""
        reasons = {"move": "No empty hex to move to.", "charge": "No enemy within reach."}
        reasons |= {"attack": "No enemy in range and sight.", "guard": "Already on Guard."}
        return reasons.get(verb, "No such action can be made now.")

    def against_action(self, fighter: int, card: Card) -> str:
        for wanted in card.action or ():
            if not fighters.passes(self.world, fighter, self.seat, (wanted,)):
                return _UNMET.get(wanted, "Its condition is not met.")
        return "" if usable(self.world, Use(card, self.seat, fighter)) else "Nothing for it to act on."

    def refusal(self, answer: Answer) -> str:
        verb = answer[0] if isinstance(answer, tuple) and answer else answer
        if verb in ("pass", "draw", "cycle"):
            return "" if answer in self.without_a_fighter() else self._against_card_action(verb)
        if not isinstance(answer, tuple) or verb not in VERBS or len(answer) != _LENGTHS[verb]:
            return _SHAPES
        fighter = by_key(self.world).get(answer[1])
        if fighter is None:
            return f"There is no fighter {answer[1]!r}."
        if fighter in self.ready and (
            answer[2] in self.routes(fighter) if verb == "move" else answer in self.options(verb, fighter)
        ):
            return ""
        reason = self.against(verb, fighter)
        if not reason and verb in ("move", "charge"):
            reason = self._against_hex(fighter, answer[2])
        return f"{name(self.world, fighter)}: {reason or 'That target or action is out of range, sight or play.'}"

    def _against_hex(self, fighter: int, at: Answer) -> str:
        field = field_of(self.world)
        if at not in field.beside:
            return "That is not a complete hex."
        if at in field.blocked or at in fighters.standing(self.world):
            return f"That hex is {'blocked' if at in field.blocked else 'occupied'}."
        if at not in self.routes(fighter):
            return f"That hex is beyond a Move of {stats(self.world, fighter).move}."
        return "No enemy is in range and sight from that hex."

    def _against_card_action(self, verb: str) -> str:
        if self.tutorial:
            return "In the tutorial, a fighter must act if one can."
        counts = self.world.get(seat_entity(self.seat), Counts)
        if verb == "cycle" and counts.objective_deck:
            return "That objective is not in your hand."
        return "That deck is empty." if verb == "cycle" or not counts.power_deck else _SHAPES


def activate(world: World, seat: int) -> Flow[tuple[int, tuple[str, ...]]]:
    """Take an activation. Returns the fighter that acted, if one did, and the tags of its attack."""
    domain = Activations(world, seat)
    side = fighters.seat_name(world, seat)
    prompt = f"{side}: choose a fighter to activate."
    answer = yield COACH.before(
        world, Decision(seat, "activation", prompt, domain, private=not domain.tutorial)
    )
    if answer == "pass":
        world.emit("underworlds.pass", f"{side}: activation passed")
    elif answer == "draw":
        yield from hands.draw(world, seat, "power", 1, "underworlds.draw-power")
    elif answer[0] == "cycle":
        hands.discard(world, seat, (answer[1],), "underworlds.cycle-objective")
        yield from hands.draw(world, seat, "objective", 1, "underworlds.cycle-objective")
    else:
        fighter = by_key(world)[answer[1]]
        return fighter, (yield from _act(world, domain, fighter, answer))
    return 0, ()


def _act(world: World, domain: Activations, fighter: int, answer: Answer) -> Flow[tuple[str, ...]]:
    seat, who, weapon = domain.seat, name(world, fighter), None
    match answer[0]:
        case "move":
            yield from move_action(world, fighter, domain.routes(fighter)[answer[2]])
        case "guard":
            fighters.give(world, fighter, "guard")
            why = "Block and Dodge both succeed."
            world.emit("underworlds.guard", f"{who} goes on Guard", why, actor=fighter, pop="Guard")
        case "attack":
            weapon = next(it for it in stats(world, fighter).weapons if it.id == answer[2])
            yield from combat.attack_action(world, fighter, weapon, by_key(world)[answer[3]])
        case "charge":
            why = "Charging drops Guard." if "guard" in tokens(world, fighter) else ""
            path = domain.routes(fighter)[answer[2]]
            path = yield from moving.choose_path(world, fighter, path, stats(world, fighter).move)
            fighters.take(world, fighter, "guard", len(tokens(world, fighter)))
            fighters.give(world, fighter, "charge")
            yield from moving.travel(world, fighter, path, seat, "underworlds.charge", "charges", why)
            if fighter in places(world) and (options := targets(world, fighter)):
                weapon, target = yield from combat.choose_attack(world, fighter, options, charge=True)
                yield from combat.attack_action(world, fighter, weapon, target, charge=True)
            hands.note_deed(world, seat, "charge")
            yield from surge(world, seat, "charge")
        case _:
            card = next(it for it in domain.actions(fighter) if it.id == answer[2])
            hands.note_deed(world, seat, card.id)
            world.emit(card.rule, f"{who}: {card.name}", card.text, actor=fighter)
            yield from resolve(world, Use(card, seat, fighter))
    return () if weapon is None else ("attack", "melee" if weapon.range <= MELEE_RANGE else "ranged")
