"""What content of the player's must meet, beyond its types, for the rules to play it."""

from pathlib import Path

from assets.reader import require
from assets.rulebook import rule_texts
from ecs.errors import BadInput
from maps import map_names, map_path
from systems.warcry.content import bundled, look_up, merged, shipped
from systems.warcry.records import COSTS, GROUPS, Card, Content
from systems.warcry.warbands import warband_faults

MOST_FIGHTERS = 30


def settle(content: Content, folder: Path) -> Content:
    for table in ("fighters", "abilities", "victories", "twists"):
        for key, record in getattr(content, table).items():
            if record.faction or table == "fighters":
                require(record.faction, content.factions, "faction", f"{table}.{key}.faction")
    for key, fighter in content.fighters.items():
        if not fighter.weapons:
            raise BadInput("it needs a weapon", place=f"fighters.{key}.weapons")
    for key, warband in content.warbands.items():
        if len(warband.fighters) > MOST_FIGHTERS:
            raise BadInput(f"it has at most {MOST_FIGHTERS} fighters", place=f"warbands.{key}.fighters")
        for member in warband.fighters:
            require(member, content.fighters, "fighter", f"warbands.{key}.fighters")
    for key, plan in content.deployments.items():
        for group in GROUPS:
            zone = plan.zone(group)
            if zone.besieging and not plan.territory:
                raise BadInput("it needs a `territory`", place=f"deployments.{key}.{group}.besieging")
            if not all(0 <= x <= 30 and 0 <= y <= 22 for x, y in filter(None, (zone.at, zone.to))):
                raise BadInput("it is off the 30″ by 22″ mat", place=f"deployments.{key}.{group}")
    for key, piece in content.pieces.items():
        for rule in piece.rules:
            require(rule, (*rule_texts("warcry"), *content.abilities), "rule", f"pieces.{key}.rules")
    check_content(content, base=shipped())
    if any(content.pieces[key] != piece for key, piece in shipped().pieces.items()):
        _check_layouts(content)
    return content


def _check_layouts(content: Content) -> None:
    from maps.mat_reader import read_mat

    for name in map_names():
        if name.startswith("warcry/"):
            try:
                read_mat(map_path(name), content.pieces)
            except BadInput as error:
                cause = f"{name} has a piece that would no longer fit; add a new piece `like` it instead"
                raise BadInput(f"{cause} ({error.place}: {error.cause})", place="pieces") from error


def check_content(own: Content, within: str = "", base: Content | None = None) -> None:
    from maps.mat_reader import place

    _check_cards(own, within)
    for key, piece in own.pieces.items():
        try:
            place(key, key, piece, (0, 0))
        except BadInput as error:
            raise BadInput(error.cause, place=f"{within}pieces.{key}") from error
    for key, profile in own.fighters.items():
        if len({weapon.name for weapon in profile.weapons}) < len(profile.weapons):
            raise BadInput("two of its weapons have the same name", place=f"{within}fighters.{key}")
    for key, warband in own.warbands.items():
        if faults := list(warband_faults(merged(base or bundled(), own), warband)):
            raise BadInput(f"it cannot be fielded: {'; '.join(faults)}", place=f"{within}warbands.{key}")


def _check_cards(own: Content, within: str) -> None:
    """A scenario may correct a card's numbers, but what a card does is code."""
    known = shipped()
    for table in ("abilities", "victories", "twists"):
        for key, card in getattr(own, table).items():
            place = f"{within}{table}.{key}"
            original: Card = look_up(getattr(known, table), key, "such card as", place)
            if card == original:
                continue
            if card.numbers.keys() != original.numbers.keys() or not all(
                0 < n <= 30 for n in card.numbers.values()
            ):
                raise BadInput(
                    f"its numbers are from 1 to 30, and are named {list(original.numbers)}", place=place
                )
            if card.cost != original.cost and not {card.cost, original.cost} <= COSTS.keys():
                raise BadInput(f"its cost cannot be changed from {original.cost!r} to that", place=place)
            for words in (card.text, card.brief):
                try:
                    words.format_map(card.numbers)
                except (KeyError, ValueError, IndexError, AttributeError, TypeError) as error:
                    raise BadInput(
                        "only the names of its numbers may stand in braces", place=place
                    ) from error
