"""Using an ability: when it may be, paying for it, and picking its target."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ecs.chance import Flow, without
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.odds import roll_damage
from systems.warcry.records import COSTS, SETS, Card
from systems.warcry.rules import field, harm, hooks


class Use(NamedTuple):
    """One use of an ability. Until it is paid for, its value is that of the best set that could pay."""

    world: World
    fighter: int
    rule: str
    card: Card
    value: int
    target: int = 0

    @property
    def seat(self) -> int:
        return field.seats(self.world)[self.fighter]

    def number(self, name: str) -> int:
        return self.card.numbers[name]

    def tell(self, detail: str, **shown: Any) -> None:
        title = f"{field.name(self.world, self.fighter)}: {self.card.name}"
        self.world.emit(self.rule, title, detail, actor=self.fighter, **shown)

    def roll(self, dice: int = 1, kind: str = "ability", target: int = 0) -> Flow[tuple[int, ...]]:
        return roll_damage(kind, dice, self.fighter, target or self.target, self.card.name)

    def wound(self, target: int, points: int, why: str, faces: tuple[int, ...] = ()) -> Flow[None]:
        title = f"{self.card.name} {'strikes' if points else 'misses'} {field.name(self.world, target)}"
        shown = {
            "actor": self.fighter,
            "by": self.fighter,
            "show": "attack",
            "throws": field.shown(self.card.name, faces) if faces else (),
        }
        yield from harm.wound(
            self.world, target, points, self.rule, title, f"{why}: {points} damage.", **shown
        )


Act = Callable[[Use], Flow[None] | None]
A = TypeVar("A", bound=Act)


class Power(NamedTuple):
    act: Act
    barred: Callable[[Use], str] | None
    targets: Callable[[Use], Iterable[int]] | None
    """Who may be picked. With nobody, the ability is barred."""
    lacking: str
    valued: bool
    """Whether the value of its dice matters."""


POWERS: dict[str, Power] = {}


def ability(
    rule: str,
    barred: Callable[[Use], str] | None = None,
    targets: Callable[[Use], Iterable[int]] | None = None,
    lacking: str = "No visible enemy is within {range}″.",
    valued: bool = True,
) -> Callable[[A], A]:
    def register(act: A) -> A:
        POWERS[rule] = Power(act, barred, targets, lacking, valued)
        return act

    return register


def enemies_in_range(use: Use) -> Iterable[int]:
    return field.visible(use.world, use.fighter, field.enemies(use.world, use.fighter), use.number("range"))


def needs_action(use: Use) -> str:
    return "" if use.world.the(c.Activation).actions else "It has no action left to gain from it."


def payments(world: World, fighter: int, card: Card) -> list[tuple[int, int]]:
    """The sets that could pay for it."""
    size = COSTS[card.cost]
    return [it for it in field.pool(world, field.seats(world)[fighter]).sets if it[0] >= size]


def barred(world: World, fighter: int, rule: str) -> str:
    card, power = field.card(world, rule), POWERS[rule]
    if world.the(c.Activation).ability:
        return "It has used its ability for this activation."
    sets = payments(world, fighter, card) if card.cost in COSTS else [(0, 0)]
    if not sets:
        return f"It needs a {card.cost}."
    use = Use(world, fighter, rule, card, max(value for _, value in sets))
    if power.barred and (why := power.barred(use)):
        return why
    return power.lacking.format_map(card.numbers) if power.targets and not any(power.targets(use)) else ""


def use_ability(world: World, fighter: int, rule: str) -> Flow[None]:
    card, power, seat = field.card(world, rule), POWERS[rule], field.seats(world)[fighter]
    use, paid = Use(world, fighter, rule, card, 0), "It costs no dice."
    if card.cost in COSTS:
        size, value = yield from _pick_dice(use, power)
        use, paid = use._replace(value=value), f"Spent a {SETS[size]} of {value}s."
        use = use._replace(value=hooks.VALUE.apply(world, (fighter,), value))
        field.update_pool(world, seat, sets=without(field.pool(world, seat).sets, [(size, value)]))
    if power.targets:
        choices = [field.choice(world, it) for it in power.targets(use)]
        prompt = f"Pick a fighter for {card.name}."
        picked = yield Decision(seat, "target", prompt, Menu(choices), fighter, about=(rule, use.value))
        use = use._replace(target=world.named(picked))
    world.update(TABLE, c.Activation, ability=True, fresh=False, reacted=False)
    title = f"{field.name(world, fighter)} uses {card.name}"
    world.emit("warcry.abilities", title, paid, actor=fighter, pop=card.name)
    yield from power.act(use) or ()


def _pick_dice(use: Use, power: Power) -> Flow[tuple[int, int]]:
    sets = sorted(set(payments(use.world, use.fighter, use.card)))
    choices = [
        Choice(
            (size, value),
            f"{SETS[size].capitalize()} of {value}s",
            f"value {hooks.VALUE.apply(use.world, (use.fighter,), value)}" * power.valued,
        )
        for size, value in sets
        if not power.targets or any(power.targets(use._replace(value=value)))
    ]
    prompt = f"Pick the dice that pay for {use.card.name}."
    plain = not power.valued and sets[0][1] == min(value for _, value in sets)
    picked: tuple[int, int] = yield Decision(
        use.seat, "dice", prompt, Menu(choices), use.fighter, routine="warcry.dice" * plain, about=use.rule
    )
    return picked
