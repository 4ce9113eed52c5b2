"""Cards, fighters and boards in words, for the rule reference and the panels."""

from collections.abc import Iterator

from assets.reader import convert
from assets.rulebook import Rule
from systems.underworlds.components import (
    Library,
)
from systems.underworlds.content import core_set
from systems.underworlds.records import Card, Face, Profile, Weapon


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


def cards() -> Iterator[Rule]:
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
