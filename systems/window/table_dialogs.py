"""The dialogs of a game in play: its menu, seats, routine prompts, named saves and undo."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from assets.corrections import Corrections
from ecs import saves
from ecs.components import TABLE
from systems.bots.own import BotFault
from systems.catalog import Catalog
from systems.offer import Game
from systems.window import real_dice, shelf
from systems.window.column import Column
from systems.window.dialogs import Dialog
from systems.window.own_screen import show_corrections
from systems.window.sitting import HUMAN, WayBack
from systems.window.widgets import Button

if TYPE_CHECKING:
    from systems.window.table_scene import TableScene


_LEVELS = {"easy": "Easy", "greedy": "Normal (greedy)", "expert": "Hard (expert)"}


def player_choices(catalog: Catalog, game: Game) -> list[tuple[str, str]]:
    """Each player's name with its label. An opponent is labelled with how hard it is."""

    def label(name: str) -> str:
        if name in _LEVELS and not game.cooperative:
            return _LEVELS[name]
        return "Person" if name == HUMAN else f"{name.capitalize()} bot"

    return [(name, label(name)) for name in catalog.player_names(game.id)]


def open_menu(scene: "TableScene") -> None:
    shell, ui = scene.shell, scene.ui
    corrected = scene.table.world.has(TABLE, Corrections)
    entries: list[tuple[str, Callable[[], object]]] = [
        ("Save a named copy", lambda: open_save(scene)),
        ("Who plays each seat", lambda: open_seats(scene)),
        ("Real dice", lambda: real_dice.open_options(scene.ctx, scene.sitting)),
        *([("Referee: move or wound a model", scene.refereeing.toggle)] if scene.can_referee else []),
        *([("Routine prompts", lambda: open_routines(scene))] if scene.game.routines else []),
        *([("Corrections in this game", lambda: show_corrections(ui, scene.table))] if corrected else []),
        ("Replay this game", lambda: shell.replay(scene.table)),
        ("Settings", shell.show_settings),
        ("Title menu", shell.title),
        ("Quit", shell.quit),
    ]

    def content(column: Column) -> None:
        for label, act in entries:
            if column.button(Button(label)):
                ui.close()
                act()
        failure = scene.sitting.autosave.failure
        saving = (
            f"This game is not being saved: {failure}." if failure else "Every decision is saved as you play."
        )
        column.note(f"{saving} Seed {scene.table.header.seed}.", "red" if failure else "muted")

    ui.open(Dialog("Menu", content, [("Back to the game", None)], 380))


def open_seats(scene: "TableScene") -> None:
    table, choices = scene.table, player_choices(scene.shell.catalog, scene.game)

    def content(column: Column) -> None:
        for seat, name in enumerate(scene.panels.seats(scene.ctx)):
            player = column.chooser(name, choices, table.players[seat])
            if player != table.players[seat]:
                scene.sitting.seat(seat, player)

    scene.ui.open(Dialog("Who plays each seat", content, [("Done", None)], 760))


def open_routines(scene: "TableScene") -> None:
    game, settings = scene.game, scene.shell.settings

    def content(column: Column) -> None:
        column.note("The table answers the ticked prompts for you. Untick one to be asked each time.")
        for name, routine in game.routines.items():
            automatic = settings.automatic(game, name)
            if column.toggle(routine.label, automatic) != automatic:
                settings.routines.setdefault(game.id, {})[name] = not automatic
                scene.sitting.apply_routines()

    scene.ui.open(Dialog("Routine prompts", content, [("Done", None)]))


def open_save(scene: "TableScene") -> None:
    ui, table = scene.ui, scene.table
    name, fresh = "", True

    def content(column: Column) -> None:
        nonlocal name, fresh
        if fresh and ui.live:
            ui.focus_on("Name")
            fresh = False
        name = column.entry("Name", name, hint=table.header.title, limit=50)
        column.note("The copy stays as it is now, however the game goes on. Find it under Load.")

    def write(path: Path) -> None:
        try:
            saves.save(table, path, scene.game.status(table.world))
        except OSError as error:
            ui.open(Dialog("The copy was not saved", f"{path}: {error.strerror}. The game is unchanged."))
        else:
            ui.notify(f"Saved as “{path.stem}”.")

    def save() -> None:
        path = shelf.named_path(name.strip() or table.header.title)
        if any(save.path.name.lower() == path.name.lower() for save in shelf.shelved() if save.named):
            buttons = [("Keep the old one", None), ("Replace it", lambda: write(path))]
            ui.open(Dialog("Replace that save?", f"There is already a save named “{path.stem}”.", buttons))
        else:
            write(path)

    ui.open(Dialog("Save a named copy", content, [("Save", save), ("Cancel", None)]))


def confirm_undo(scene: "TableScene", way: WayBack) -> None:
    reasons = [
        f"The last choice was made by {way.consent}, so they must agree." if way.consent else "",
        "Dice have been rolled or something has been revealed since that choice." if way.reveals else "",
    ]
    if way.consent:
        # The rival has to look at the screen to agree.
        scene.sitting.cover()
    agree = f"{way.consent} agrees" if way.consent else "Undo anyway"
    buttons = [(agree, lambda: scene.sitting.undo(way.undo)), ("Play on", None)]
    scene.ui.open(Dialog("Undo?", " ".join(filter(None, reasons)), buttons))


def open_bot_fault(scene: "TableScene", fault: BotFault) -> None:
    """The bot would only fail again, so somebody else must have its seat."""
    assert scene.table.pending is not None
    seat = scene.table.pending.seat
    buttons = [
        ("Seat the normal bot", lambda: scene.sitting.seat(seat, "greedy")),
        ("Take over the seat", lambda: scene.sitting.seat(seat, HUMAN)),
        ("Title menu", scene.shell.title),
    ]
    text = f"{str(fault)[:600]}\nThe game is still at the decision that it was asked."
    scene.ui.open(Dialog("Your bot has failed", text, buttons, 620, dismissible=False))
