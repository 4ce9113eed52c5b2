"""What a fighter may do next, as one question, and doing it.

The answers are `("move", path)`, `("disengage", path)`, `("attack", weapon, target)`, `("ability", id)`,
`("action", id)`, `("wait",)` and `("end",)`; and `("switch", fighter)` while nothing has happened yet.
"""

import random
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from ecs.chance import Flow
from ecs.components import TABLE, Model, Traits
from ecs.decisions import Answer, Decision, Domain
from ecs.world import World
from maps.mat import INCH
from systems.warcry import components as c
from systems.warcry.records import Weapon
from systems.warcry.rules import abilities, attacks, field, harm, movement
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.moves import Moves

VERBS = ("move", "attack", "disengage")
END, WAIT = ("end",), ("wait",)


class Special(NamedTuple):
    """An action beyond the usual four. Its functions get `world, fighter`."""

    name: str
    brief: str
    barred: Callable[[World, int], str]
    act: Callable[[World, int], Flow[None]]
    free: bool = False
    """It is a bonus action, which the fighter may make at any point of its own activation."""
    odds: Callable[[World, int], str] | None = None
    """What it is likely to do, in place of `brief`."""


SPECIALS: dict[str, Special] = {}
"""By rule id. One is offered when the table has that rule."""
DROP = "warcry.treasure"
SPECIALS[DROP] = Special(
    "Drop treasure",
    "within 1″",
    lambda world, fighter: "" if fighter in field.carriers(world) else "It carries no treasure.",
    harm.drop_treasure,
)


class Actions(Domain):
    """A fighter's own next action; or, with `bonus`, one of those verbs, which it may also decline."""

    def __init__(
        self, world: World, fighter: int, bonus: tuple[str, ...] = (), limit: int | None = None, goal: int = 0
    ) -> None:
        self.world, self.fighter, self.bonus, self.limit, self.goal = world, fighter, bonus, limit, goal
        self.verbs = bonus or (VERBS if world.the(c.Activation).actions else ())
        self.stop = WAIT if self.verbs and not bonus else END
        self.abilities = () if bonus else world.get(fighter, c.Fighter).abilities

    @cached_property
    def specials(self) -> list[str]:
        rules = (*([DROP] if self.world.all(c.Treasure) else ()), *self.world.the(Traits).rules)
        known = [rule for rule in rules if rule in SPECIALS and not self.bonus]
        return [rule for rule in known if self.stop == WAIT or SPECIALS[rule].free]

    @cached_property
    def moves(self) -> Moves:
        budget = field.move(self.world, self.fighter)
        return Moves(self.world, self.fighter, min(budget, self.limit or budget), goal=self.goal)

    @cached_property
    def retreats(self) -> Moves:
        return Moves(self.world, self.fighter, field.numbers(self.world).disengage * INCH, disengage=True)

    @cached_property
    def attacks(self) -> list[tuple[Weapon, int]]:
        return list(attacks.possible(self.world, self.fighter)) if "attack" in self.verbs else []

    def paths(self, verb: str) -> Moves:
        return self.moves if verb == "move" else self.retreats

    def barred(self, verb: str) -> str:
        """Why it cannot move, attack or disengage at all."""
        if verb not in self.verbs:
            return "This bonus action cannot be that." if self.bonus else "It has no action left."
        if verb == "attack":
            return "" if self.attacks else "No enemy is visible and in range."
        rule = movement.move_barred if verb == "move" else movement.disengage_barred
        if why := rule(self.world, self.fighter):
            return why
        stuck = (verb == "disengage" or self.goal) and self.paths(verb).example is None
        return "There is nowhere for it to go." if stuck else ""

    def refusal(self, answer: Answer) -> str:
        world, fighter = self.world, self.fighter
        match answer:
            case ("move" | "disengage" as verb, path):
                return self.barred(verb) or self.paths(verb).refusal(path)
            case ("attack", str(name), str(key)) if "attack" in self.verbs:
                weapon = weapon_named(world, fighter, name)
                if weapon is None:
                    return f"It has no weapon called {name!r}."
                return attacks.barred(world, fighter, weapon, _model(world, key))
            case ("attack", _, _):
                return self.barred("attack") or "An attack names a weapon and a target."
            case ("ability", str(rule)):
                known = rule in self.abilities
                return abilities.barred(world, fighter, rule) if known else "It cannot use that ability now."
            case ("action", str(rule)) if rule in self.specials:
                return SPECIALS[rule].barred(world, fighter)
            case ("switch", str(key)) if not self.bonus:
                return (
                    ""
                    if _model(world, key) in self.understudies()
                    else "It is too late to pick that fighter."
                )
        return "" if answer == self.stop else "That is not something that it can do now."

    def understudies(self) -> list[int]:
        """The fighters that its player could still activate instead."""
        if self.bonus or not self.world.the(c.Activation).fresh:
            return []
        return [it for it in field.friends(self.world, self.fighter) if field.state(self.world, it) != "done"]

    @property
    def picked_by_the_table(self) -> bool:
        """It has done nothing yet, and nobody else could have been activated."""
        return not self.bonus and self.world.the(c.Activation).fresh and not self.understudies()

    def candidates(self) -> Iterator[Answer]:
        yield self.stop
        yield from (("attack", weapon.name, field.key(self.world, target)) for weapon, target in self.attacks)
        yield from (answer for answer in self._named() if not self.refusal(answer))
        for verb in ("move", "disengage"):
            if not self.barred(verb):
                yield from ((verb, path) for path in self.paths(verb).candidates())

    def sample(self, rng: random.Random) -> Answer:
        """Each verb is as likely as any other, and the abilities count as one."""
        kinds = [*self.verbs, "named", "stop"]
        rng.shuffle(kinds)
        for kind in kinds:
            if kind == "stop":
                break
            if kind == "named":
                named = self._named()
                rng.shuffle(named)
                if found := next((answer for answer in named if not self.refusal(answer)), None):
                    return found
            elif not self.barred(kind):
                if kind != "attack":
                    return kind, self.paths(kind).sample(rng)
                weapon, target = rng.choice(self.attacks)
                return kind, weapon.name, field.key(self.world, target)
        return self.stop

    def forced(self) -> tuple[Answer, ...]:
        if self.stop == WAIT or not all(map(self.barred, self.verbs)):
            return ()
        return (END,) if all(map(self.refusal, self._named())) else ()

    def _named(self) -> list[Answer]:
        return [
            *(("ability", rule) for rule in self.abilities),
            *(("action", rule) for rule in self.specials),
        ]


def _model(world: World, key: str) -> int:
    return next((entity for entity, model in world.all(Model) if model.key == key), 0)


def weapon_named(world: World, fighter: int, name: str) -> Weapon | None:
    return next((weapon for weapon in field.profile(world, fighter).weapons if weapon.name == name), None)


def perform(actions: Actions, answer: Answer) -> Flow[Attack | None]:
    world, fighter, verb = actions.world, actions.fighter, answer[0]
    if verb == "move":
        yield from movement.move_action(world, actions.moves, answer[1])
    elif verb == "disengage":
        yield from movement.disengage_action(world, actions.retreats, answer[1])
    elif verb == "action":
        yield from SPECIALS[answer[1]].act(world, fighter)
    elif verb == "attack" and (weapon := weapon_named(world, fighter, answer[1])):
        return (yield from attacks.attack_action(world, fighter, weapon, world.named(answer[2])))
    return None


def bonus_action(
    world: World, fighter: int, verbs: tuple[str, ...], limit: int | None = None, goal: int = 0
) -> Flow[Attack | None]:
    """Let a fighter make one of some actions for nothing. Returns the attack, if that is what it made."""
    if not field.standing(world, fighter):
        return None
    actions = Actions(world, fighter, verbs, limit, goal)
    prompt = f"{field.name(world, fighter)} may make a bonus {' or '.join(verbs)}."
    answer = yield Decision(field.seats(world)[fighter], "bonus", prompt, actions, fighter)
    if answer != END:
        world.count("warcry.bonus-actions")
        if field.seats(world)[fighter] == field.seats(world)[world.the(c.Activation).fighter]:
            world.update(TABLE, c.Activation, reacted=False)
    return (yield from perform(actions, answer))
