"""Cards, fighters and the state of play in words, for the rule reference, the panels and `check`."""

from collections.abc import Iterator
from typing import Any

import msgspec

from assets.reader import convert
from assets.rulebook import Rule
from ecs.components import TABLE
from ecs.world import World
from systems.underworlds.components import (
    ACTIVATIONS,
    ROUNDS,
    Effects,
    Features,
    Fighter,
    Library,
    Match,
    Turn,
)
from systems.underworlds.content import core_set
from systems.underworlds.field import field_of
from systems.underworlds.records import Card, Face, Profile, Weapon
from systems.underworlds.rules import fighters, hands
from systems.underworlds.rules.coach import COACH
from systems.underworlds.rules.rounds import active_seat


def weapon_text(weapon: Weapon) -> str:
    parts = [f"range {weapon.range}", f"{'spell,' if weapon.spell else weapon.dice} {weapon.symbol.title()}"]
    parts += [
        f"{weapon.damage} damage",
        *("once a game" if it == "once" else it.title() for it in weapon.keywords),
    ]
    extras = {
        "Knockback {}": weapon.knockback,
        "Grievous {}": weapon.grievous,
        "+{} on a Charge": weapon.charge_damage,
        "+{} if adjacent": weapon.adjacent_damage,
    }
    return ", ".join(parts + [text.format(amount) for text, amount in extras.items() if amount])


def face_text(face: Face) -> str:
    return f"{len(face.starts)} starting hexes, {len(face.blocked)} blocked, {len(face.lethal)} lethal"


def card_type(card: Card) -> str:
    """Its kind, with its timing, its casting value or its restriction."""
    if card.kind == "objective":
        return {"surge": "Surge", "end": "End phase", "third": "Third end phase"}[card.scored]
    kind = "Reaction" if card.gambit and card.reaction else card.kind.title()
    limits = " or ".join(map(str.title, card.only)) or " and ".join(map(str.title, card.casting))
    return f"{kind} · {limits}" if limits else kind


def _profile_text(side: Profile, library: Library) -> str:
    parts = [f"Move {side.move}, Defence {side.defence} {side.symbol.title()}, Wounds {side.wounds}."]
    parts += [f"Wizard level {side.wizard}."] * bool(side.wizard)
    parts += [f"{it.name}: {weapon_text(it)}." for it in side.weapons]
    return " ".join(parts + [f"{library.cards[it].name}." for it in side.abilities])


def reference() -> Iterator[Rule]:
    library, game = core_set(), "underworlds"
    for card in library.cards.values():
        owner = library.warbands[card.warband].title if card.warband else "Universal"
        glory = f", {card.glory} glory" * bool(card.glory)
        number = "" if card.kind == "ability" else f" ({card.id})"
        text = f"{owner}{number}. {card_type(card)}{glory}. {card.text}"
        which = "inspired" if card.id.endswith("-inspired") else ""
        yield Rule(card.rule, game, card.name, text, card.origin, card.ruling, card.note, which)
    for warband in library.warbands.values():
        for key, it in warband.fighters.items():
            text = (
                f"{', '.join([warband.title, *map(str.title, it.keywords)])}. {_profile_text(it.plain, library)} "
                f"Inspires when: {warband.inspire.text} Inspired: {_profile_text(it.inspired, library)}"
            )
            yield Rule(f"underworlds.fighter.{key}", game, it.title, text, warband.origin)
    for key, face in library.faces.items():
        text = f"A board face: {face_text(face)}."
        fields = {"id": f"underworlds.face.{key}", "game": game, "title": face.title, "text": text}
        yield convert({**fields, "origin": face.origin}, Rule, face.source)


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
