"""Reactions: who may make one, what it costs, and the windows in which they are offered."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeVar

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.rules import field, hooks
from systems.warcry.rules.coach import COACH

Window = Literal["targeted", "rolled", "struck", "disengaging", "moved"]
F = TypeVar("F", bound=Callable[..., Flow[None]])
DECLINE = "none"


class Reaction(NamedTuple):
    """Both functions get `world, reactor, cause`. The cause is the attack, or else the enemy that is acting."""

    window: Window
    applies: Callable[..., bool]
    act: Callable[..., Flow[None]]
    softens: bool
    """In an attack: it acts before the damage is dealt rather than after."""


class Chosen(NamedTuple):
    fighter: int
    reaction: Reaction


REACTIONS: dict[str, Reaction] = {}


def reaction(
    rule: str, window: Window, applies: Callable[..., bool], softens: bool = False
) -> Callable[[F], F]:
    def register(act: F) -> F:
        REACTIONS[rule] = Reaction(window, applies, act, softens)
        return act

    return register


def offer(
    world: World, window: Window, fighters: Iterable[int], cause: Any, what: str, about: tuple[Any, ...] = ()
) -> Flow[Chosen | None]:
    """Ask whether one of these fighters reacts, and pay for it. The caller lets it act when the time comes."""
    active = field.activation(world)
    if not active or active.reacted:
        return None
    seat = 1 - field.seats(world)[active.fighter]
    choices = [
        _choice(world, fighter, rule)
        for fighter in fighters
        if field.seats(world)[fighter] == seat and field.state(world, fighter) in ("ready", "waiting")
        for rule in world.get(fighter, c.Fighter).reactions
        if REACTIONS[rule].window == window and REACTIONS[rule].applies(world, fighter, cause)
    ]
    if not choices:
        return None
    free = all(
        hooks.FREE_REACTION.apply(world, field.THE_TABLE, False, it.model, it.value[1]) for it in choices
    )
    menu = Menu([*choices, Choice(DECLINE, "No reaction", "" if free else "keep the action")])
    prompt = f"{what} React, {'at no cost' if free else 'at the cost of an action'}?"
    decision = Decision(seat, "reaction", prompt, menu, choices[0].model, "warcry.reactions", about=about)
    answer = yield COACH.before(world, decision)
    if answer == DECLINE:
        return None
    fighter, rule = world.named(answer[0]), answer[1]
    world.update(TABLE, c.Activation, reacted=True)
    title = f"{field.name(world, fighter)} reacts: {field.card(world, rule).name}"
    world.emit("warcry.reactions", title, _pay(world, fighter, rule), actor=fighter, pop="Reacts")
    return Chosen(fighter, REACTIONS[rule])


def react(world: World, window: Window, fighters: Iterable[int], cause: Any, what: str) -> Flow[None]:
    """Offer a reaction that acts at once."""
    if chosen := (yield from offer(world, window, fighters, cause, what)):
        yield from chosen.reaction.act(world, chosen.fighter, cause)


def _choice(world: World, fighter: int, rule: str) -> Choice:
    card = field.card(world, rule)
    note = f"{field.name(world, fighter)}: {card.brief_text}"
    if hooks.FREE_REACTION.apply(world, field.THE_TABLE, False, fighter, rule):
        note += "; free here"
    return Choice((field.key(world, fighter), rule), card.name, note, fighter)


def _pay(world: World, fighter: int, rule: str) -> str:
    free, rules = hooks.FREE_REACTION.explain(world, field.THE_TABLE, False, fighter, rule)
    if free:
        world.count(rules[0])
        return "It costs no action here."
    readiness = world.get(fighter, c.Readiness)
    spent = readiness.state == "waiting" or readiness.lost >= 1
    world.set(fighter, c.Readiness("done" if spent else "ready", readiness.lost + 1))
    return "That was its last action this round." if spent else "It has one action left this round."
