"""Seeded random clicks, keys and resizes on every screen. `python -m support.window_monkey EVENTS [SEED]`.

Left alone, a monkey would seldom finish a game or find the Precipice. So it is taken on outings: each starts it on
one screen, lets it stray a little way from there, and then checks that it has not been left at a dead end.
"""

import contextlib
import itertools
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import partial
from types import SimpleNamespace
from unittest import mock

import pygame

from ecs.table import CARDS, DICE
from systems.bots import thinker
from systems.bots.players import bot_answer, let_answer
from systems.window import shell as shell_module
from systems.window import table_scene, tokens
from systems.window.camera import Camera
from systems.window.canvas import Canvas
from systems.window.driver import Driver
from systems.window.sitting import HUMAN, OWN, QUICK
from systems.window.table_scene import TableScene
from systems.window.title_scene import TitleScene

KEYS = [
    *(
        "tab",
        "tab",
        "tab",
        "shift+tab",
        "return",
        "return",
        "return",
        "return",
        "space",
        "escape",
        "home",
        "end",
    ),
    *(
        "left",
        "right",
        "up",
        "down",
        "shift+left",
        "shift+down",
        "page up",
        "page down",
        "backspace",
        "delete",
    ),
    *("ctrl+z", "ctrl+y", "ctrl+s", "ctrl+m", "ctrl+d", "ctrl+r", "f1", "f2", "f3", "f11", "shift+n"),
    *"1112234567890+-[].,nnabcdefghijklmopqrstuvwxyz",
]
SMALL = ((640, 360), (640, 360), (512, 384), (400, 225), (320, 200))
LARGE = ((1280, 720), (1600, 900), (1000, 1000), (500, 900), (1400, 200), (40, 30))
WORDS = ("a", "12", "é", "<img src=x>", "../../x", "\0", "😀", " ", "-1", "W" * 80)
WAYS_OUT = ("Title menu", "Leave", "Drop the changes")
_LEASH = 5
"""After this many events away from where it was put, it presses Escape; after twice as many, it is put back."""
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}
_NAMED_DIALOGS = {"Settings": "settings", "Keys": "keys", "How the game has gone": "luck chart"}


class DeadEnd(AssertionError):
    pass


def screen_of(window):
    """The name of what the next event will land on."""
    scene, dialogs = window.shell.scene, window.ui.dialogs
    if dialogs:
        return _NAMED_DIALOGS.get(dialogs[-1].title, "other dialogs")
    if not isinstance(scene, TableScene):
        return type(getattr(scene, "screen", scene)).__name__
    labels, game = {widget.label for widget in window.widgets}, scene.game.id
    states = {
        "hot-seat cover": "Speed" not in labels and any(label.startswith("I am ") for label in labels),
        f"{game} end screen": scene.outcome,
        f"{game} referee": scene.refereeing.active,
        f"{game} real dice": scene.entry,
        f"{game} hints": "Hide" in labels,
        "the Precipice": _stage(scene.table) == "precipice",
        f"{game} tutorial": "tutorial" in scene.table.header.scenario,
    }
    return next((name for name, holds in states.items() if holds), game)


def _stage(table):
    if table.header.game == "blackstone":
        from systems.blackstone.components import Campaign

        return table.world.the(Campaign).stage
    return ""


def check_for_dead_end(window):
    """A game on screen must be able to go on, and Escape and the buttons that leave must lead to the title."""
    window.frames(2)
    for tries in range(12):
        if not window.ui.dialogs:
            break
        window.press("escape" if tries < 6 else "enter")
    if isinstance(scene := window.shell.scene, TableScene) and not window.ui.dialogs:
        _check_it_goes_on(window, scene)
    for _ in range(20):
        if isinstance(window.shell.scene, TitleScene) and not window.ui.dialogs:
            return
        out = [w.label for w in window.widgets if w.label.startswith(WAYS_OUT) and window.ui.dialogs]
        if out:
            window.ui.reveal(window.find(out[0]).id)
            window.ui.inputs.by_keyboard = True
        window.press("enter" if out else "escape")
    raise DeadEnd(f"the title cannot be reached from {screen_of(window)}: {window.ui.texts}")


def _check_it_goes_on(window, scene):
    """Within a few frames a bot that has thought must move, or a person be asked and have a legal answer taken."""
    table, stuck_at, patience = scene.table, scene.table.pending, time.monotonic() + 30
    scene.paused, scene.speed = False, "max"
    window.ui.again()
    frames = 8
    while frames and time.monotonic() < patience:
        window.frame()
        if table.pending is None or table.pending is not stuck_at or scene.entry:
            return
        if scene.refereeing.active:
            window.press("escape")
        elif screen_of(window) == "hot-seat cover":
            window.press("enter")
        elif scene.ctx.decision:
            scene.ctx.answer(bot_answer(scene.game, table, "random"))
            window.ui.again()
        if scene.sitting.expert_thinks():
            time.sleep(0.1)
        elif not scene.sitting.pondering.unfinished():
            frames -= 1
    raise DeadEnd(f"the game cannot go on from {stuck_at.kind}: {window.ui.texts}")


class Monkey:
    def __init__(self, window, seed, tables=None):
        self.window, self.shell, self.rng = window, window.shell, random.Random(seed)
        self.events = Counter()
        """By screen."""
        self._tables = {} if tables is None else tables

    def outings(self):
        """By name: how to reach a screen from the title."""
        shell, click, press = self.shell, self.window.click, self.window.press
        outings = {
            "title": lambda: None,
            **{label: partial(click, label) for label in ("Load", "Your files", "Rules", "Settings", "Keys")},
        }
        for game in shell.catalog.modules:
            own = [scenario for scenario in shell.scenarios if scenario.game == game]
            some = partial(self.rng.choice, own)
            outings |= {f"{scenario.id} in play": partial(self._play, scenario) for scenario in own}
            outings |= {
                f"{game} set-up": lambda some=some: shell.set_up(some()),
                f"{game} preview": partial(self._preview, game),
                f"{game} watched": lambda some=some: self._play(some(), ["greedy"]),
                f"{game} hot seat": lambda some=some: self._play(some(), [HUMAN]),
                f"{game} real dice": lambda some=some: self._real_dice(some()),
                f"{game} referee": lambda some=some: (self._play(some()), press("ctrl+r")),
                f"{game} luck": lambda some=some: (self._play(some()), press("f3")),
                f"{game} hints": lambda some=some: self._hints(some()),
                f"{game} replay": lambda some=some: shell.replay(self._advanced(some())),
                f"{game} end": lambda own=own: self._play(
                    self.rng.choice(own[:2]), until=lambda it: not it.pending
                ),
            }
            for tool in shell.listing(game).tools:
                outings[tool.label] = partial(self._tool, game, tool.label)
            for quest in (scenario for scenario in own if scenario.id == "ambull-quest"):
                outings["Precipice"] = partial(self._play, quest, until=lambda it: _stage(it) == "precipice")
        return outings

    def outing(self, start, events):
        window, rng, settings = self.window, self.rng, self.shell.settings
        settings.scale, settings.reduced_motion = rng.choice((75, 100, 150, 200, 200)), rng.random() < 0.2
        settings.speed = rng.choice(("1", "4", "max", "max", "max"))
        window.resize(SMALL[0])
        while events:
            start()
            window.frames(2)
            scene, dialogs, away = self.shell.scene, len(window.ui.dialogs), 0
            while events and away < 2 * _LEASH:
                there = self.shell.scene is scene and len(window.ui.dialogs) == dialogs
                away, events = 0 if there else away + 1, events - 1
                self.event(homesick=away > _LEASH)
            check_for_dead_end(window)

    def event(self, homesick=False):
        """One click, drag, turn of the wheel, key, piece of text or resize. It seldom waits to see what came of it."""
        window, rng, ui = self.window, self.rng, self.window.ui
        self.events[screen_of(window)] += 1
        usable = [widget for widget in window.widgets if widget.rect and not widget.barred]
        # Most aim is taken at the board and the action bar, where the game is played.
        weights = [self._interest(widget) for widget in usable]
        area = rng.choices(usable, weights)[0].rect if usable else ui.rect
        inside, anywhere, luck = self._within(area), self._within(ui.rect), rng.random()
        if homesick:
            self._press("escape")
        elif luck < 0.38:
            self._drag(inside, inside, rng.choice((1,) * 7 + (3,)))
        elif luck < 0.42:
            self._drag(anywhere, anywhere, rng.choice((1, 1, 2, 3)))
        elif luck < 0.45:
            self._drag(inside, anywhere, 1)
        elif luck < 0.51:
            window.post(pygame.MOUSEMOTION, pos=inside)
            window.post(pygame.MOUSEWHEEL, x=0, y=rng.choice((-3, -1, 1)))
        elif luck < 0.96:
            self._press("escape" if ui.dialogs and rng.random() < 0.3 else rng.choice(KEYS))
        elif luck < 0.985:
            window.post(pygame.TEXTINPUT, text=rng.choice(WORDS))
        else:
            small = window.surface.size in SMALL
            window.resize(rng.choice(LARGE if small and rng.random() < 0.25 else SMALL))
        for _ in range(rng.choice((1,) * 19 + (3,))):
            window.frame(rng.choice((1 / 60, 0.1)))

    def _interest(self, widget):
        ctx = getattr(self.shell.scene, "ctx", None)
        if widget.kind == "board":
            return 12
        if widget.kind == "log" or widget.label in ("Back", "Title menu", "Quit", "Hint"):
            return 0.15
        playing = ctx and (widget.kind == "mark" or widget.hotkey or widget.rect.top > ctx.middle.bottom)
        return 3 if playing and widget.rect.top >= ctx.middle.top else 1

    def _within(self, rect):
        point = self.rng.uniform(rect.left, rect.right), self.rng.uniform(rect.top, rect.bottom)
        return self.window.ui.pixel(point)

    def _drag(self, start, end, button):
        self.window.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.window.frame()
        self.window.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def _press(self, key):
        held, _, name = key.rpartition("+") if len(key) > 1 else ("", "", key)
        code, typed = pygame.key.key_code(name), key if len(key) == 1 else ""
        self.window.post(pygame.KEYDOWN, key=code, mod=_MODIFIERS.get(held, 0), unicode=typed)
        if typed:
            self.window.post(pygame.TEXTINPUT, text=typed)
        self.window.post(pygame.KEYUP, key=code, mod=0)

    def _advanced(self, scenario, until=None):
        """A scenario's game, some way on from where the last outing left it."""
        catalog, table = self.shell.catalog, self._tables.get(scenario.id)
        if table and until and until(table):
            return table
        if table is None or table.pending is None or self.rng.random() < 0.15:
            table = self._tables[scenario.id] = catalog.start(scenario, self.rng.randrange(10**6))
            if until is None and self.rng.random() < 0.3:
                return table
        table.entering = frozenset()
        for _ in itertools.count() if until else range(self.rng.randrange(60)):
            if table.pending is None or (until and until(table)):
                break
            let_answer(catalog.game(scenario.game), table, "greedy")
        return table

    def _play(self, scenario, players=None, until=None):
        table, game = self._advanced(scenario, until), self.shell.catalog.game(scenario.game)
        seats = range(len(table.players))
        usual = [HUMAN if game.cooperative or seat == 0 else "greedy" for seat in seats]
        table.players = tuple(players * len(seats) if players else usual)
        self.shell.play(table)
        self.window.frames(2)

    def _real_dice(self, scenario):
        self._play(scenario)
        extras = {extra for extra in (CARDS, OWN, QUICK) if self.rng.random() < 0.4}
        scene = self.window.scene
        scene.sitting.enter(frozenset({DICE, *extras}))
        for _ in range(60):
            if scene.table.pending is None or scene.sitting.call:
                break
            let_answer(scene.game, scene.table, "greedy")
        scene.playback.seek(len(scene.playback.journal.events))

    def _hints(self, scenario):
        self._play(scenario, [HUMAN])
        self.window.scene.speed = "max"
        self.window.press(*["enter"] * (screen_of(self.window) == "hot-seat cover"), "h")
        while "The expert is thinking…" in self.window.text:
            time.sleep(0.3)
            self.window.frame()

    def _preview(self, game):
        self.window.click("Your files")
        self.window.click(f"New {game.capitalize()} map")

    def _tool(self, game, label):
        self.shell.settings.game = game
        self.window.resize(SMALL[0])
        self.window.click(label)


@contextlib.contextmanager
def repeatable(seed):
    """New games get seeded seeds, bots answer a fixed number of times in a frame, and the expert thinks briefly."""
    clock = SimpleNamespace(perf_counter=itertools.count(0, 0.005).__next__)
    with (
        mock.patch.object(shell_module, "secrets", SimpleNamespace(randbelow=random.Random(seed).randrange)),
        mock.patch.object(table_scene, "time", clock),
        mock.patch.object(thinker, "_THINKING_SHARE", 0.05),
    ):
        yield


@contextlib.contextmanager
def unpainted():
    """Everything is laid out and takes input as usual, but no pixel is painted, which is most of a frame's cost."""

    def label(ui, text, rect, *_, **__):
        if text and ui.shows(rect):
            ui.texts.append(text)

    def paragraph(ui, text, rect, style="body", *_, **__):
        label(ui, text, ui.view)
        return ui.text_height(text, rect.w, style)

    def nothing(*_, **__):
        pass

    shapes = dict.fromkeys(("box", "fill", "stamp", "circle", "glow", "polygon", "line"), nothing)
    with (
        mock.patch.multiple(Canvas, label=label, paragraph=paragraph, **shapes),
        mock.patch.multiple(Camera, develop=lambda *_: object(), lay=nothing),
        mock.patch.multiple(tokens, token=nothing, draw_badges=nothing),
        mock.patch.object(
            shell_module,
            "gc",
            SimpleNamespace(collect=nothing, set_threshold=nothing, get_count=lambda: (0,)),
        ),
    ):
        yield


def main(events, seed=0, painted=20, each=170):
    """One outing in `painted` is painted. Each round has a new folder and window. Returns the number of failures."""
    from systems.terminal.games import CATALOG

    counts, seen, failures, tables = Counter(), 0, 0, {}
    while counts.total() < events:
        number = counts.total()
        with tempfile.TemporaryDirectory() as folder, repeatable(f"{seed} {number}"):
            os.environ["HEXFRAY_HOME"] = folder
            monkey = Monkey(Driver(CATALOG, size=SMALL[0]), f"{seed} {number}", tables)
            monkey.events = counts
            outings = list(monkey.outings().items())
            for name, start in monkey.rng.sample(outings, len(outings)):
                dry, before = monkey.rng.randrange(painted), counts.total()
                try:
                    with unpainted() if dry else contextlib.nullcontext():
                        monkey.outing(start, min(each, events - before))
                except Exception:
                    failures += 1
                    print(f"FAILED after {counts.total()} events, on the outing to {name}")
                    traceback.print_exc(file=sys.stdout)
                    monkey.window.ui.dialogs.clear()
                    monkey.window.ui.measuring = False
                    monkey.shell.title()
                    tables.clear()
                seen += 0 if dry else counts.total() - before
                figures = f"{counts.total()} events, {seen} painted, {failures} failures"
                print(f"{figures}, {time.process_time():.1f} s of CPU: {name}", file=sys.stderr)
                if counts.total() == events:
                    break
        print(*(f"{count:>7}  {name}" for name, count in sorted(counts.items())), figures, sep="\n")
    return failures


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) > 0)
