"""Scales large art in the background, since one scene can take longer than a whole frame should."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from weakref import WeakValueDictionary

from pygame import Rect, Surface

from systems.window import shapes

_scaler = ThreadPoolExecutor(1, "art")


class Fitter:
    def __init__(self) -> None:
        self._job: tuple[object, Future[Surface]] | None = None
        self._done: deque[object] = deque(maxlen=256)
        """`shapes.scaled` keeps these pictures. One that it has had to drop is made again on the spot."""
        self._last: WeakValueDictionary[str, Surface] = WeakValueDictionary()

    def start(self) -> None:
        """Ahead of need, since starting a thread holds up a frame."""
        _scaler.submit(int)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def picture(
        self, name: str, master: Surface, size: tuple[int, int], cover: bool, radius: int
    ) -> Surface | None:
        """Art that has been shown before does not blink: it is cropped meanwhile, or else scaled at once."""
        key, shown = (name, master.size, size, cover, radius), self._last.get(name)
        crop = Rect((0, 0), size).move_to(center=shown.get_rect().center) if shown else Rect()
        if key in self._done or (shown and not (cover and shown.get_rect().contains(crop))):
            shown = self._last[name] = shapes.scaled(master, size, cover, radius)
            return shown
        self._job = self._job or (key, _scaler.submit(shapes.scaled, master, size, cover, radius))
        return shown and shown.subsurface(crop)

    def collect(self) -> bool:
        """Whether a picture has been finished since the last call."""
        if self._job is None or not self._job[1].done():
            return False
        self._done.append(self._job[0])
        self._job = None
        return True
