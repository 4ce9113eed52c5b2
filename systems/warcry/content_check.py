"""What corrected content must meet, beyond its types, for the rules to play it."""

from pathlib import Path

from assets.reader import require
from assets.rulebook import rule_texts
from ecs.errors import BadInput
from maps import map_names, map_path
from systems.warcry import setup
from systems.warcry.content import shipped
from systems.warcry.records import GROUPS, Content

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
    setup.check_content(content, base=shipped())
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
