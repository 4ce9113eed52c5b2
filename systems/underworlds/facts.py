"""The state of a game in words and as plain data."""

from typing import Any

import msgspec

from ecs.components import TABLE
from ecs.world import World
from systems.underworlds.components import (
    ACTIVATIONS,
    ROUNDS,
    Effects,
    Features,
    Fighter,
    Match,
    Turn,
)
from systems.underworlds.field import field_of
from systems.underworlds.rules import fighters, hands
from systems.underworlds.rules.coach import COACH
from systems.underworlds.rules.rounds import active_seat


def status(world: World) -> str:
    turn, match = world.find(TABLE, Turn), world.find(TABLE, Match)
    if turn is None or match is None or turn.phase == "set-up":
        return "Setting up"
    parts = [f"Round {turn.round}" + f" of {ROUNDS}" * (not match.tutorial)]
    if turn.phase == "end":
        parts.append("end phase")
    else:
        number = min(max(turn.taken - (turn.phase == "power"), 0) // len(match.names) + 1, ACTIVATIONS)
        parts.append(f"activation {number} of {ACTIVATIONS}")
    if not match.tutorial:
        parts.append(
            "glory " + "–".join(str(hands.player(world, it).glory) for it in range(len(match.names)))
        )
    return " · ".join(parts)


def facts(world: World) -> dict[str, Any]:
    turn = world.the(Turn)
    everyone = fighters.round_the_table(world, 0)
    players = [hands.player(world, seat) for seat in everyone]
    held = [hands.hand_of(world, seat) for seat in everyone]
    return {
        "round": turn.round,
        "phase": turn.phase,
        "first": turn.first,
        "taken": turn.taken,
        "active": active_seat(world),
        "hexes": len(field_of(world).beside),
        **msgspec.structs.asdict(world.the(Features)),
        **{name: [getattr(it, name) for it in players] for name in ("glory", "spent", "scored", "discards")},
        "hands": [sorted(it.objectives + it.powers) for it in held],
        "lasting": [it.card for it in world.the(Effects).lasting],
        "lessons": COACH.taught(world),
        "fighters": {key: _fighter_facts(world, it) for key, it in fighters.by_key(world).items()},
    }


def _fighter_facts(world: World, fighter: int) -> dict[str, Any]:
    state, now = world.get(fighter, Fighter), fighters.stats(world, fighter)
    return {
        "at": fighters.places(world).get(fighter, ()),
        "out": state.out,
        "wounds": fighters.wounds_on(world, fighter),
        "health": 0 if state.out else fighters.health(world, fighter),
        "tokens": fighters.tokens(world, fighter),
        "inspired": state.inspired,
        "upgrades": state.upgrades,
        "move": now.move,
        "defence": now.defence,
        "weapons": [it.id for it in now.weapons],
    }
