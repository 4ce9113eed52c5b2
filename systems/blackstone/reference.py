"""Entries of the rule reference that are made from the cards."""

from collections.abc import Iterator

from assets.reader import Origin
from assets.rulebook import Rule
from systems.blackstone.library import content
from systems.blackstone.records import Bands, Forces, Library, Side, Weapon
from systems.blackstone.rules.hostiles import COLUMN_NAMES
from systems.blackstone.rules.state import title_of
from systems.wording import listed, plural


def weapon_costs(weapon: Weapon) -> list[str]:
    return [f"a {cost}+ die" + f" for {count} attacks" * (count > 1) for cost, count in weapon.attacks]


def weapon_traits(weapon: Weapon) -> list[str]:
    traits = {
        f"{weapon.scope}+ scoped": weapon.scope,
        "ignores cover": weapon.ignores_cover,
        "hits the whole hex": weapon.whole_hex,
        "stuns": weapon.stuns,
        "once in a combat": weapon.once,
    }
    return [text for text, has in traits.items() if has]


def weapon_text(weapon: Weapon, costs: bool = True) -> str:
    paid = f" ({', '.join(weapon_costs(weapon))})" if costs else ""
    return ", ".join([f"{weapon.name}{paid}: {' / '.join(weapon.dice)}", *weapon_traits(weapon)])


def band_ranges(bands: Bands) -> list[tuple[str, str]]:
    """Each band of a d20 table as its rolls, such as "4–9", and its result."""
    lowest = (1, *(highest + 1 for highest, _ in bands))
    return [
        (f"{low}–{high}" if low < high else str(high), result)
        for low, (high, result) in zip(lowest, bands, strict=False)
    ]


def _side_text(side: Side) -> str:
    stats = f"Move {side.move}, Defence {side.defence}, Agility {side.agility}, Vitality {side.vitality}"
    abilities = (title_of(rule) + (f" ({cost}+)" if cost else "") for rule, cost in side.abilities.items())
    return ". ".join((stats, *map(weapon_text, side.weapons.values()), *abilities)) + "."


def forces_text(library: Library, forces: Forces) -> str:
    """A hostile group's models, or the title of the twist that takes its place."""
    if isinstance(forces, str):
        return title_of(forces)
    cards = library.hostiles
    return listed([plural(count, cards[kind].name, cards[kind].plural) for kind, count in forces.items()])


def cards() -> Iterator[Rule]:
    library = content()

    def entry(kind: str, key: str, title: str, text: str, origin: Origin, note: str = "") -> Rule:
        return Rule(f"card.{kind}.{key}", "blackstone", title, text, origin, note=note, which=f"{kind} card")

    for key, hero in library.explorers.items():
        sides = f"{_side_text(hero.normal)} Inspired: {_side_text(hero.inspired)}"
        text = f"{hero.slots} activation dice. {sides} Secret agenda: {hero.agenda.text}"
        yield entry("explorer", key, hero.name, text, hero.origin, hero.note)
    for key, foe in library.hostiles.items():
        defence = f", Defence {foe.defence}" if foe.defence != "-" else ""
        parts = [f"{foe.size.capitalize()}, Move {foe.move}, Wounds {foe.wounds}{defence}"]
        parts += [weapon_text(weapon, costs=False) for weapon in foe.weapons.values()]
        parts += map(title_of, foe.rules)
        for column in foe.columns:
            bands = (
                f"{rolls} {title_of(f'behaviour.{result}')}" for rolls, result in band_ranges(column.bands)
            )
            armed = f", with a {foe.weapons[column.weapon].name}" if column.weapon else ""
            parts.append(f"{COLUMN_NAMES[column.when]}{armed}: {', '.join(bands)}")
        yield entry("hostile", key, foe.name, ". ".join(parts) + ".", foe.origin, foe.note)
    for key, encounter in library.encounters.items():
        kind, _, number = key.rpartition("-")
        text = " ".join(
            f"Group {n}: {'the twist ' if isinstance(forces, str) else ''}{forces_text(library, forces)}."
            for n, forces in enumerate(encounter.groups, 1)
        )
        text += f" The deck has {encounter.copies} of this card." if encounter.copies > 1 else ""
        title = f"{library.hostiles[kind].plural} {number}" if kind in library.hostiles else key
        yield entry("encounter", key, f"Encounter: {title}", text, encounter.origin)
    for key, card in library.exploration.items():
        yield entry("exploration", key, card.name, card.text, card.origin, card.note)
    for key, item in library.items.items():
        if item.kind != "resource":
            yield entry("discovery", key, item.name, item.text, item.origin, item.note)
    for key, ship in library.ships.items():
        support = f"Support: {title_of(ship.support)}. " if ship.support else ""
        yield entry("ship", key, ship.name, f"{support}Facility: {title_of(ship.facility)}.", ship.origin)
