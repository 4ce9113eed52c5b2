"""SVG art as surfaces. Each is drawn once at a few widths, by another process, and kept on disk."""

import atexit
import bisect
import contextlib
import functools
import hashlib
import itertools
import json
import os
import queue
import subprocess
import sys
import threading
from collections import OrderedDict
from pathlib import Path
from typing import Literal

import platformdirs
import pygame
from pygame import Surface

from assets import ROOT, art_path
from ecs.files import write_whole
from systems.window import shapes
from systems.window.fitter import Fitter
from systems.window.right_of_way import give_way, tidy_up
from systems.window.surfaces import loaded

WIDTHS = (256, 800, 1920)
_PREPARED = {"portraits": WIDTHS[:1], "icons": WIDTHS[:1], "scenes": WIDTHS[:2], "ships": WIDTHS[:2]}
_FOLDER = os.path.normpath(ROOT) + os.sep
MAX_PIXELS = 9_000_000
_SLOW_TO_SCALE = 200_000
Mode = Literal["background", "wait", "off"]


@functools.lru_cache(maxsize=2048)
def exists(name: str) -> bool:
    """Names can come from a shared save, so nothing outside the art folder counts."""
    try:
        path = os.path.normpath(art_path(name))
        return bool(name) and path.startswith(_FOLDER) and Path(path).is_file()
    except (OSError, ValueError):
        return False


class Gallery:
    def __init__(self) -> None:
        self.mode: Mode = "background"
        """`wait` draws missing art at once, for a still picture; `off` leaves it out, for quick tests."""
        self.arrivals = 0
        """How many pictures have come. A kept drawing may be stale once this changes."""
        self._ready: OrderedDict[tuple[str, int], Surface | None] = OrderedDict()
        self._asked: dict[tuple[str, int], bool] = {}
        self._jobs: queue.PriorityQueue[tuple[bool, int, int, str]] = queue.PriorityQueue()
        self._lookups: queue.SimpleQueue[tuple[str, int]] = queue.SimpleQueue()
        self._done: queue.SimpleQueue[tuple[str, int, Surface | None]] = queue.SimpleQueue()
        self._fitter = Fitter()
        self._prepared: set[str] = set()
        self._order = itertools.count()
        self._started = False
        self._process: subprocess.Popen[bytes] | None = None
        self._pipe = threading.Lock()

    @property
    def busy(self) -> bool:
        """Something on screen is still waiting for its art."""
        return any(self._asked.values()) or self._fitter.busy

    def fitted(
        self, name: str, master: Surface, size: tuple[int, int], cover: bool, radius: int
    ) -> Surface | None:
        """As `shapes.scaled`. A large one is scaled in the background, and until then this may be None."""
        if self.mode == "background" and size[0] * size[1] > _SLOW_TO_SCALE:
            return self._fitter.picture(name, master, size, cover, radius)
        return shapes.scaled(master, size, cover, radius)

    def master(self, name: str, pixels: float) -> Surface | None:
        """The drawing, about `pixels` wide or wider. Until that is ready: another size of it, or None."""
        key = name, WIDTHS[bisect.bisect_left(WIDTHS, pixels / 1.25, hi=len(WIDTHS) - 1)]
        if key in self._ready:
            self._ready.move_to_end(key)
            return self._ready[key]
        if self.mode == "off" or not exists(name):
            return None
        if self.mode == "wait":
            self._keep(*key, _decoded(self._png(*key)))
            return self._ready[key]
        self._ask(key, urgent=True)
        return next((found for width in WIDTHS if (found := self._ready.get((name, width)))), None)

    def prepare(self, folder: str) -> None:
        """Fill the disk cache with a folder's art, whenever nothing on screen is waiting."""
        if self.mode == "background" and folder not in self._prepared:
            self._prepared.add(folder)
            for path in sorted((ROOT / "art" / folder).rglob("*.svg")):
                name = path.relative_to(ROOT / "art").with_suffix("").as_posix()
                for width in _PREPARED.get(path.parent.name, ()):
                    self._ask((name, width), urgent=False)

    def collect(self) -> bool:
        """Take in what has been drawn since the last call, and say whether there was any."""
        arrived = self._fitter.collect()
        self.arrivals += arrived
        arrived |= not self._done.empty()
        while not self._done.empty():
            name, width, surface = self._done.get()
            self._asked.pop((name, width), None)
            self._keep(name, width, surface)
        return arrived

    def png_of(self, svg: str) -> bytes:
        """Draw SVG text. Asked in the background, it does not hold up the window's frames."""
        return self._rasterise(svg, 0)

    def _keep(self, name: str, width: int, surface: Surface | None) -> None:
        self._ready[name, width] = surface
        self.arrivals += 1
        while sum(held.width * held.height for held in self._ready.values() if held) > MAX_PIXELS:
            self._ready.popitem(last=False)

    def _ask(self, key: tuple[str, int], urgent: bool) -> None:
        if key not in self._asked or (urgent and not self._asked[key]):
            self._asked[key] = urgent
            if urgent:
                self._lookups.put(key)
            else:
                self._queue(*key, spare=True)
        if not self._started:
            self._started = True
            self._fitter.start()
            for work in self._look_up, self._draw:
                threading.Thread(target=work, daemon=True).start()

    def _queue(self, name: str, width: int, spare: bool) -> None:
        # Small art goes first, so that a portrait never waits behind whole scenes.
        self._jobs.put((spare, width, next(self._order), name))

    def _look_up(self) -> None:
        """Art that is already on disk does not wait for what is being drawn."""
        while True:
            name, width = self._lookups.get()
            give_way()
            if data := _stored(_cache_path(name, width)):
                self._deliver(name, width, data)
            else:
                self._queue(name, width, spare=False)

    def _draw(self) -> None:
        while True:
            spare, width, _, name = self._jobs.get()
            data = self._png(name, width)
            if not spare:
                self._deliver(name, width, data)

    def _deliver(self, name: str, width: int, data: bytes) -> None:
        self._done.put((name, width, _decoded(data)))
        if width == WIDTHS[-1]:
            tidy_up()

    def _png(self, name: str, width: int) -> bytes:
        path = _cache_path(name, width)
        if (data := _stored(path)) or path is None:
            return data
        data = self._rasterise(art_path(name), width)
        with contextlib.suppress(OSError):
            write_whole(path, data)
        return data

    def _rasterise(self, source: Path | str, width: int) -> bytes:
        if threading.current_thread() is not threading.main_thread():
            with self._pipe, contextlib.suppress(OSError):
                if data := self._from_process(source, width):
                    return data
        from systems.window.rasteriser import png_of

        return png_of(str(source), width)

    def _from_process(self, source: Path | str, width: int) -> bytes:
        if self._process is None:
            command = [sys.executable, "-P", str(Path(__file__).with_name("rasteriser.py"))]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            atexit.register(self._process.kill)
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps([str(source), width]).encode() + b"\n")
        self._process.stdin.flush()
        return self._process.stdout.read(int.from_bytes(self._process.stdout.read(4), "big"))


def _cache_path(name: str, width: int) -> Path | None:
    """None if the drawing cannot be read."""
    try:
        digest = hashlib.blake2b(art_path(name).read_bytes(), digest_size=12).hexdigest()
    except OSError:
        return None
    return platformdirs.user_cache_path("hexfray", appauthor=False) / "art" / f"{digest}-{width}.png"


def _stored(path: Path | None) -> bytes:
    """Empty unless a whole PNG is there."""
    with contextlib.suppress(OSError):
        if path and (data := path.read_bytes()).endswith(b"IEND\xaeB`\x82"):
            return data
    return b""


def _decoded(data: bytes) -> Surface | None:
    try:
        return loaded(data)
    except pygame.error:
        return None


GALLERY = Gallery()
