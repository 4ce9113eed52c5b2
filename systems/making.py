"""Writes a map and a scenario to start from."""

import json
import re
import shutil
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import msgspec

from ecs.errors import BadInput
from ecs.files import names_a_device, write_whole
from maps import FOLDER, TILESETS, map_path
from maps.tiled import read_map
from systems.catalog import Catalog

PROJECT = "hexfray.tiled-project"


def file_stem(name: str) -> str:
    """Any name as a file's name, and an id, that is safe on every system."""
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower()))[:50].strip("-")
    if not stem:
        raise BadInput(f"{name!r} cannot be a name: it needs a letter or a digit")
    return f"my-{stem}" if names_a_device(stem) else stem


def write_new(catalog: Catalog, game_id: str, name: str, folder: Path) -> tuple[Path, Path]:
    """The map and the scenario. Tiled's project and the tileset are put beside them. No file is replaced."""
    game, stem = catalog.game(game_id), file_stem(name)
    if game.workshop is None:
        raise BadInput(f"{game.title} is not played on maps")
    if stem in (scenario.id for scenario in catalog.bundled()):
        raise BadInput(f"a scenario named {stem!r} comes with Hexfray; choose another name")
    board, scenario = folder / f"{stem}.tmx", folder / f"{stem}.toml"
    for path in (board, scenario):
        if path.exists():
            raise BadInput("is already there, and was left as it is; choose another name", path)
    title = " ".join("".join(it if it.isprintable() else " " for it in name).split())[:100]
    starter = map_path(game.workshop.starter)
    setup = game.workshop.setup_for(msgspec.structs.replace(read_map(starter), path=board))
    lines = [f"game = {_toml(game.id)}", f"title = {_toml(title)}", 'blurb = "A scenario of your own."', ""]
    lines += ["[setup]", *(f"{key} = {_toml(value)}" for key, value in setup.items()), game.workshop.hints]
    try:
        copy_tiled_files(folder, game.id)
        write_whole(board, _retitled(starter, title))
        write_whole(scenario, "\n".join(lines).encode())
    except OSError as error:
        raise BadInput(f"cannot be written to: {error.strerror}", folder) from error
    return board, scenario


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(part)}" for key, part in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def copy_tiled_files(folder: Path, game_id: str) -> None:
    """Tiled's project and a game's tileset, where they are missing."""
    for source in (FOLDER / PROJECT, TILESETS / f"{game_id}.tsx", *(TILESETS / game_id).iterdir()):
        if not (copy := folder / source.relative_to(FOLDER)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)


def _retitled(starter: Path, title: str) -> bytes:
    root = ElementTree.parse(starter).getroot()
    for name, value in (("title", title), ("origin", "house")):
        for node in root.findall(f"properties/property[@name='{name}']"):
            node.set("value", value)
    for node in root.findall(".//*[@source]"):
        node.set("source", node.attrib["source"].removeprefix("../"))
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
