"""The program in the window: its scenes, its settings, and what happens when something goes wrong."""

import functools
import gc
import importlib
import math
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pygame
from pygame import Surface

from assets.own_files import own_files, shown
from assets.rulebook import told_apart
from assets.scenarios import Scenario
from ecs import saves
from ecs.errors import BadInput
from ecs.table import Table
from systems.catalog import Catalog
from systems.offer import Game
from systems.own_content import doubts_about
from systems.window import right_of_way, shelf, shell_dialogs
from systems.window.art import GALLERY
from systems.window.canvas import scale_for
from systems.window.dialogs import Dialog, busy_sign, draw_overlays
from systems.window.game_scene import GameScene
from systems.window.listing import listing_of
from systems.window.own_screen import OwnFiles, OwnScreen, announce
from systems.window.panels import Panels
from systems.window.replay_scene import ReplayScene
from systems.window.reports import write_report
from systems.window.scene import Page, Scene
from systems.window.settings import SettingsFile, Speed
from systems.window.setup_screen import SetupScreen
from systems.window.speaker import Speaker
from systems.window.surfaces import Store
from systems.window.table_scene import TableScene
from systems.window.title_scene import TitleScene
from systems.window.ui import Ui
from systems.workshop import is_map_file

_LONGEST_FRAME = 0.1
"""After a stall, animation goes on from where it was rather than jumping."""
_POLL_SECONDS = 0.4
_YOUNG_OBJECTS = 3000
"""At so many, the collector runs wherever the program is. It is run between frames well before that."""


def _collect_little_and_often() -> None:
    """Or else the collector would stop some frame of play to look through all that has been made since its last."""
    gc.collect(1)
    gc.set_threshold(_YOUNG_OBJECTS, 1, 1000)


class Shell:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.ui, self.speaker = catalog, Ui(), Speaker()
        self.ui.play = self.speaker.play
        self.chore: Callable[[float], object] | None = None
        """Work for the time between this frame and the next. It is told how many seconds it has."""
        self.scenes: list[Scene] = []
        self.running = True
        self.exit_at_end = False
        self.forgiving = True
        """False lets an unexpected error escape, for tests."""
        self.rules = functools.cache(lambda game_id: told_apart(catalog.rules(game_id)))
        self.listing = functools.cache(lambda game_id: listing_of(catalog, game_id))
        self._file = SettingsFile()
        self.settings = self._file.settings
        self._scale = self.settings.scale
        self._events: deque[pygame.Event] = deque()
        self._later: list[Callable[[], object]] = []
        self._opening: Callable[[], object] | None = None
        """Slow work that waits for its busy sign to reach the screen."""
        self._frames_owed = 2
        self._stopped = False
        self._own_files, self._polled = own_files(), 0.0
        if self._file.problem:
            self.ui.open(Dialog("Your settings could not be read", self._file.problem))

    @functools.cached_property
    def scenarios(self) -> list[Scenario]:
        return self.catalog.scenarios()

    @functools.cached_property
    def own(self) -> OwnFiles:
        return OwnFiles(self.catalog)

    @property
    def scene(self) -> Scene:
        if not self.scenes:
            self.scenes.append(TitleScene(self))
        return self.scenes[-1]

    @property
    def busy(self) -> bool:
        """Another frame is due."""
        return bool(self._events or self._frames_owed or self.ui.restless or self._opening)

    def panels_of(self, game: Game) -> Panels:
        panels: Panels = importlib.import_module(game.panels).PANELS() if game.panels else Panels()
        return panels

    # Going from scene to scene.

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._changed_scene()

    def back(self) -> None:
        del self.scenes[-1:]
        self._changed_scene()
        if self.scenes:
            self.scenes[-1].enter()

    def title(self) -> None:
        self._leave_all()
        self._changed_scene()

    def set_up(self, scenario: Scenario, players: Sequence[str] = ()) -> None:
        self.push(Page(self, "Set up a game", SetupScreen(self, scenario, players)))

    def start(
        self,
        scenario: Scenario,
        players: Sequence[str],
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        entering: frozenset[str] = frozenset(),
    ) -> None:
        if options is None:
            options = self.settings.options(self.catalog.game(scenario.game), scenario)
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        table = self.catalog.start(scenario, seed, players=players, options=options)
        if entering:
            table.entering = entering
            table.go_back(1)
        self.play(table)
        for doubt in doubts_about(Path(scenario.file))[:2]:
            self.ui.notify(shown(doubt)[:300])

    def play(self, table: Table, path: Path | None = None, speed: Speed | None = None) -> None:
        """`path` is the save to go on writing to. Without one, the game gets a new autosave."""
        scene = TableScene(self, table, path, speed or self.settings.speed)
        self.settings.game = table.header.game
        self._leave_all()
        self.scenes.append(scene)
        self.ui.scrolls.clear()
        self._changed_scene()
        self.later(_collect_little_and_often)
        GALLERY.prepare(table.header.game)
        announce(self, table)

    def preview(self, path: Path) -> None:
        from systems.window.preview_scene import PreviewScene

        self.push(PreviewScene(self, path))

    def show_own_files(self) -> None:
        self.push(Page(self, "Your files", OwnScreen(self)))

    def replay(self, table: Table, speed: Speed = "1") -> None:
        self.push(ReplayScene(self, table, speed))
        self.later(_collect_little_and_often)

    def open(self, path: Path) -> None:
        """A save, a scenario or a map. Only our own autosaves are written to; any other file is left as it is."""
        if path.suffix.lower() == saves.SUFFIX:
            self._opening = lambda: self._resume(path)
        elif is_map_file(path):
            self.preview(path)
        elif path.suffix.lower() == ".toml":
            self.set_up(self.catalog.scenario(str(path)))
        else:
            raise BadInput(f"is not a save ({saves.SUFFIX}), a scenario (.toml) or a map (.tmx, .tmj)", path)

    def open_replay(self, path: Path) -> None:
        self._opening = lambda: self.replay(self.catalog.load(path))

    def show_settings(self) -> None:
        self.ui.open(shell_dialogs.settings_dialog(self.settings))

    def show_keys(self) -> None:
        self.ui.open(shell_dialogs.keys_dialog(self.scene.keys))

    def game_ended(self) -> None:
        if self.exit_at_end:
            self.quit()

    def quit(self) -> None:
        self.running = False

    def later(self, act: Callable[[], object]) -> None:
        """Do something when the frame has been drawn."""
        self._later.append(act)

    def _resume(self, path: Path) -> None:
        table, ours = self.catalog.load(path), path.resolve().parent == shelf.folder().resolve()
        self.ui.dialogs.clear()
        self.play(table, path if ours else None)

    def _leave_all(self) -> None:
        """A game's board pictures are large, but the collector cannot see that and would leave them for long."""
        if any(isinstance(scene, GameScene) for scene in self.scenes):
            self.later(gc.collect)
        self.scenes.clear()

    def _changed_scene(self) -> None:
        self.ui.focus, self._stopped, self._frames_owed = None, False, 2

    # Frames.

    @right_of_way.drawing()
    def frame(self, surface: Surface, events: Iterable[pygame.Event], now: float, density: float = 1) -> bool:
        """Take events and draw, unless nothing can have changed. Returns whether it drew.

        `density` is the screen's pixels to a point.
        """
        ui = self.ui
        ui.inputs.density = density
        self._events.extend(events)
        if opening := self._opening:
            self._opening, ui.now = None, now
            self._guarded(opening)
        if now - self._polled >= _POLL_SECONDS and not self._stopped:
            self._polled = now
            self._guarded(self._poll)
        stale = bool(ui.notices) and min(until for _, until in ui.notices) < now
        if not (GALLERY.collect() or self.busy or stale):
            ui.now = now
            return False
        self._frames_owed = 1 if self._events else max(0, self._frames_owed - 1)
        seconds, ui.notices = min(_LONGEST_FRAME, now - ui.now), [n for n in ui.notices if n[1] >= now]
        ui.inputs.begin_frame()
        while self._events and not self._take(self._events.popleft()):
            pass
        if ui.inputs.key and self._events and self._events[0].type == pygame.TEXTINPUT:
            self._take(self._events.popleft())
        if ui.inputs.pressed_at is None:
            self._scale = self.settings.scale
        ui.calm = self.settings.reduced_motion
        self.speaker.volume = 0 if self.settings.muted else math.pow(self.settings.volume / 100, 1.5)
        Store.suit(surface.size)
        ui.begin(surface, scale_for(surface.size, self._scale, density), now)
        if self._stopped:
            ui.fill(ui.rect, "well")
        else:
            self._guarded(lambda: self.scene.draw(seconds), unbidden=True)
        self._guarded(self._overlays, unbidden=True)
        while self._later:
            self._guarded(self._later.pop(0))
        if self._opening:
            busy_sign(ui, "Opening the game…")
        if not self._frames_owed and ui.inputs.pressed_at is None:
            self.keep_settings()
        return True

    def between_frames(self) -> bool:
        """Call once a frame is shown. Gives painters and `chore` a turn, and says whether any wanted one."""
        chore, self.chore = self.chore, None
        if gc.get_count()[0] > _YOUNG_OBJECTS // 3:
            gc.collect(1)
        if chore and not self._stopped:
            with right_of_way.undisturbed():
                self._guarded(lambda: chore(right_of_way.spare_seconds()), unbidden=True)
        return right_of_way.let_paint() or chore is not None

    def _poll(self) -> None:
        """Notice what has been saved in the user's folder, or in a file that the scene follows."""
        if (files := own_files()) != self._own_files:
            self._own_files, self._frames_owed = files, 2
            self.rules.cache_clear()
            for name in ("scenarios", "own"):
                self.__dict__.pop(name, None)
        if self.scenes and self.scene.poll():
            self._frames_owed = 2

    def keep_settings(self) -> None:
        try:
            self._file.keep()
        except OSError as error:
            self.ui.notify(f"The settings could not be saved in {self._file.path.parent}: {error.strerror}.")

    def _take(self, event: pygame.Event) -> bool:
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.later(lambda: self._drop(Path(event.file)))
        elif pygame.WINDOWSHOWN <= event.type <= pygame.WINDOWDISPLAYCHANGED:
            self.ui.painted = []  # The system may have spoilt the pixels that a `Copy` counts on.
        return self.ui.inputs.take(event)

    def _drop(self, path: Path) -> None:
        if self.scene.dropped(path):
            return
        games = () if path.suffix.lower() in (saves.SUFFIX, ".toml", ".tmx") else self.catalog.modules
        tools = (tool for game in games for tool in self.listing(game).tools)
        if tool := next((it for it in tools if it.takes and it.takes(path)), None):
            self.ui.dialogs.clear()
            self.push(Page(self, tool.label, tool.open()))
            self.scene.dropped(path)
        else:
            self.open(path)
            if not self._opening:
                self.ui.dialogs.clear()

    def _overlays(self) -> None:
        ui, key = self.ui, self.ui.inputs.key
        if key == "f11":
            self.settings.full_screen = not self.settings.full_screen
        elif key == "ctrl+m":
            self.settings.muted = not self.settings.muted
            ui.notify("Sound is off." if self.settings.muted else "Sound is on.")
        elif key == "ctrl+q":
            self.quit()
        elif key == "f1" and not ui.dialogs:
            self.show_keys()
        draw_overlays(ui)

    def _guarded(self, act: Callable[[], object], unbidden: bool = False) -> None:
        """Whatever goes wrong, the window stays open and the save stays as it was."""
        ui, inputs = self.ui, self.ui.inputs
        asked_for = not unbidden or inputs.click or inputs.pressed
        try:
            act()
        except Exception as error:
            ui.measuring, inputs.click, inputs.key = False, 0, ""
            scene = self.scenes[-1] if self.scenes else None
            sound = not isinstance(scene, TableScene) or scene.table.pending or scene.table.outcome
            if isinstance(error, BadInput) and asked_for and sound:
                ui.open(Dialog("That cannot be used", f"{error}\nNothing was changed."))
            elif self.forgiving:
                self._apologise(error, scene)
            else:
                raise

    def _apologise(self, error: Exception, scene: Scene | None) -> None:
        playing = scene if isinstance(scene, TableScene) else None
        if self.exit_at_end:
            raise error
        text = str(error)
        if not isinstance(error, BadInput):
            report = write_report(error, playing.sitting if playing else None)
            text = f"Hexfray met an error of its own ({type(error).__name__}: {text[:300]})."
            text += f"\nA report that reproduces it is in {report}." if report else ""

        def step_back() -> None:
            self._changed_scene()
            if playing is not None:
                playing.step_back()
            else:
                self.back()

        buttons = [("Step back", step_back), ("Title menu", self.title), ("Quit", self.quit)]
        if playing is not None and (failure := playing.sitting.autosave.failure):
            text += f"\nYour game is not being saved ({failure}). Step back to keep it."
        elif playing is not None:
            text += "\nYour game is saved as it was at the last decision."
        if isinstance(scene, TitleScene):
            self.settings.game = ""
        self._stopped = True
        self.ui.dialogs.clear()
        self.ui.open(Dialog("Something went wrong", text, buttons, 620, dismissible=False))
