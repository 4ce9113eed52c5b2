"""Writes the saves and the settings in `tests/fixtures/`: `PYTHONPATH=tests python -m support.fixtures`.

Run it for a new format, or before the first release. A released format's files are never written again.
"""

import json
import os
import tempfile
from pathlib import Path

from ecs import save_format, saves
from ecs.components import Model
from systems.bots.players import let_answer, play_out
from systems.terminal.games import CATALOG
from systems.window.settings import SettingsFile

FOLDER = Path(__file__).parent.parent / "fixtures" / f"format-{save_format.VERSION}"
GAMES = {"blackstone": ("ambull-expedition", 70), "underworlds": ("beastgrave", 50), "warcry": ("delve", 50)}


def write_game(name, scenario, decisions):
    """Written as an autosave is, with packed lines, appended ones and an undo. Returns where it stands."""
    game, table, path = CATALOG.game(name), CATALOG.open(scenario, 1, ["greedy"]), FOLDER / f"{name}.hexfray"
    play_out(game, table, decisions)
    path.unlink(missing_ok=True)
    file = saves.SaveFile(table, path)
    for number in range(6):
        let_answer(game, table, "greedy")
        if number == 4:
            for _ in range(2):
                table.undo(table.way_back(range(len(table.players))))
        table.players = ("human", *table.players[1:])
        file.write(game.status(table.world))
    assert table.pending is not None, f"{scenario} is over; stop it sooner"
    models = [model.key for _, model in table.world.all(Model)]
    return {"scenario": scenario, "steps": len(table.journal.records), "models": models}


def write_settings():
    file = SettingsFile()
    file.path, settings = FOLDER / "settings.json", file.settings
    settings.scale, settings.volume, settings.speed, settings.size = 125, 30, "2", (1280, 720)
    settings.game, settings.muted, settings.reduced_motion = "underworlds", True, True
    settings.routines = {"blackstone": {"overwatch": True}}
    settings.remembered = {"blackstone": {"facility_complete": True}}
    file.keep()


if __name__ == "__main__":
    if FOLDER.exists():
        raise SystemExit(f"{FOLDER} is left alone: it shows that saves already written still open.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HEXFRAY_HOME"] = scratch
        stands = {name: write_game(name, *how) for name, how in GAMES.items()}
        (FOLDER / "expected.json").write_text(json.dumps(stands, indent=2) + "\n", "utf-8")
        write_settings()
