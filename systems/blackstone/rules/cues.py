"""When each of the coach's lessons applies to an explorer's action, and what it points at."""

from collections.abc import Iterable, Sequence

from ecs.components import Position
from ecs.decisions import Decision, Menu
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Hostile, Track
from systems.blackstone.rules.action import Action, Actions, pips
from systems.blackstone.rules.coach import COACH
from systems.blackstone.rules.shots import Shot
from systems.blackstone.rules.space import distance, layout
from systems.blackstone.rules.state import at, dice_of, tokens
from systems.coach import Pointer

Found = Sequence[Pointer]
_BUTTONS = {"wounds": "recuperate", "inspiration": "inspire", "searching": "search", "summoning": "summon"}


def _domain(decision: Decision) -> Actions:
    assert isinstance(decision.domain, Actions)
    return decision.domain


def _targets(decision: Decision, action: Action) -> dict[object, object]:
    domain = _domain(decision)
    return {key: it for die in domain.payments(action)[:1] for key, it in domain.targets(action, die).items()}


def _button(decision: Decision, key: str) -> Found:
    action = _domain(decision).actions.get(key)
    return [action.label] if action and _domain(decision).payments(action) else []


def _shots(decision: Decision) -> list[Shot]:
    found = (_targets(decision, action).values() for action in _domain(decision).actions.values())
    return sorted((it for some in found for it in some if isinstance(it, Shot)), key=lambda it: it.distance)


def _step_towards(world: World, decision: Decision, goals: Iterable[Hex]) -> Found:
    """The hex in reach that is nearest to any goal, if that is nearer than the explorer is."""
    explorer, aims = decision.subject, list(goals)
    ends = [end for end in _targets(decision, _domain(decision).actions["move"]) if isinstance(end, tuple)]
    best = min(
        (at(world, explorer), *sorted(ends)),
        key=lambda end: min((distance(world, explorer, aim, end) for aim in aims), default=0),
    )
    return [best] if best != at(world, explorer) else []


def _doors(world: World) -> list[Hex]:
    return [] if layout(world).escape else [portal.door for portal in layout(world).portals if portal.door]


def _markers(world: World) -> list[Hex]:
    return [marker.at for _, marker in tokens(world, "marker")]


def _when_offered(topic: str, key: str) -> None:
    COACH.cue(topic)(lambda world, decision: _button(decision, key))


for _topic, _key in _BUTTONS.items():
    _when_offered(_topic, _key)


@COACH.cue("goal")
def goal(world: World, decision: Decision) -> Found:
    return [portal.at for portal in layout(world).portals] or sorted(layout(world).escape)[:1]


@COACH.cue("initiative")
def second_to_act(world: World, decision: Decision) -> Found:
    return [decision.subject] if world.the(Track).done else []


@COACH.cue("moving")
def moving(world: World, decision: Decision) -> Found:
    return _step_towards(world, decision, _markers(world) or _doors(world))


@COACH.cue("attacking")
def attacking(world: World, decision: Decision) -> Found:
    return [shot.target for shot in sorted(_shots(decision), key=lambda shot: shot.cover)[:1]]


@COACH.cue("cover")
def cover(world: World, decision: Decision) -> Found:
    """Aiming is suggested only if one of their own dice would be left for the shot."""
    covered, aim = [shot.target for shot in _shots(decision) if shot.cover], _button(decision, "aim")
    return [covered[0], *aim] if covered and aim and len(dice_of(world, decision.subject)) > 1 else []


@COACH.cue("destiny")
def destiny(world: World, decision: Decision) -> Found:
    shared = any(isinstance(die, str) for die in _domain(decision).dice)
    return ["Die destiny-"] if shared and len(dice_of(world, decision.subject)) <= 1 else []


@COACH.cue("markers")
def marker_in_reach(world: World, decision: Decision) -> Found:
    """Only one that could then be searched, and never from the escape chamber."""
    domain, explorer = _domain(decision), decision.subject
    if len(domain.dice) < 2 or max(map(pips, domain.dice)) < domain.cost(domain.actions["search"]):
        return []
    hostiles = [at(world, model) for model, _ in world.all(Hostile) if world.has(model, Position)]
    free = [it for it in _markers(world) if not set(hostiles) & set(layout(world).ranges.beside[it])]
    ends = [] if at(world, explorer) in layout(world).escape else _step_towards(world, decision, free)
    return [end for end in ends if end in free]


@COACH.cue("ending")
def little_left_to_do(world: World, decision: Decision) -> Found:
    spent = not dice_of(world, decision.subject) or at(world, decision.subject) in layout(world).escape
    return _button(decision, "end") if spent else []


@COACH.cue("leaving")
def way_to_the_portal(world: World, decision: Decision) -> Found:
    return [] if _shots(decision) else _step_towards(world, decision, _doors(world))


@COACH.cue("boarding")
def way_aboard(world: World, decision: Decision) -> Found:
    return _step_towards(world, decision, layout(world).escape)


@COACH.cue("overwatch")
def first_shot(world: World, decision: Decision) -> Found:
    assert isinstance(decision.domain, Menu)
    return [decision.domain.choices[0].label]
