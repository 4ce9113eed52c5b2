"""Drawing in units. A unit is a pixel of a 1600 x 900 window; `scale` turns it into real pixels."""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pygame import FRect, Rect, Surface, Vector2

from systems.window import fonts, pixels, shapes
from systems.window.art import GALLERY
from systems.window.shapes import CLEAR, Point
from systems.window.tape import Tape
from systems.window.theme import THEME, Colour, Rgba, rgba

Align = Literal["left", "centre", "right"]
LEAST = (800, 450)
"""The fewest units that a window is ever given, whatever the interface scale."""
_EVERYWHERE = FRect(-50_000, -50_000, 100_000, 100_000)


def scale_for(size: tuple[int, int], percent: int, density: float = 1) -> float:
    """Follows the window, though small windows shrink less than in proportion so that text stays legible."""
    fit = min(size[0] / 1600, size[1] / 900) / density
    wanted = (fit if fit >= 1 else min((1 + fit) / 2, fit * 1.25)) * density * percent / 100
    return min(wanted, size[0] / LEAST[0], size[1] / LEAST[1])


def largest_percent(size: tuple[int, int], density: float = 1) -> int:
    """The interface scale beyond which nothing grows in a window of this size."""
    return round(100 * scale_for(size, 10_000, density) / scale_for(size, 100, density))


@functools.lru_cache(maxsize=8)
def _fonts_at(scale: float) -> dict[str, tuple[str, int]]:
    return {name: (style.face, int(style.size * scale + 0.5) or 1) for name, style in THEME.styles.items()}


class Canvas:
    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self.scale = 1.0
        self.rect = FRect(0, 0, 1, 1)
        """The whole window."""
        self.view = self.rect
        """The part of it that can be drawn on now."""
        self.measuring = False
        """Content is being laid out to learn its height. Nothing is drawn and nothing can be clicked."""
        self.texts: list[str] = []
        """Everything written this frame."""
        self.cut_short: list[tuple[str, FRect]] = []
        """The labels that did not fit this frame."""
        self.painted: list[Rect] = []
        """The pixels that have been drawn on in this frame, in order."""
        self.painted_before: list[Rect] = []
        """That list of the last frame, if it was drawn on the same surface."""
        self._fonts: dict[str, tuple[str, int]] = {}
        self._tape: Tape | None = None

    def start(self, surface: Surface, scale: float) -> None:
        self.painted_before, self.painted = self.painted if surface is self.surface else [], []
        self.surface, self.scale, self.measuring, self._fonts = surface, scale, False, _fonts_at(scale)
        self.rect = self.view = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.texts, self.cut_short = [], []
        surface.set_clip(None)

    @property
    def conditions(self) -> object:
        """What a recording depends on, besides what is drawn."""
        return self.scale, tuple(self.view), self._tape and self._tape.clip

    def px(self, length: float) -> int:
        """A length in pixels, at least one."""
        return int(length * self.scale + 0.5) or 1 if length > 0 else 1

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def pixels(self, rect: FRect) -> Rect:
        (x, y, width, height), scale = rect, self.scale
        width, height = width * scale + 0.5, height * scale + 0.5
        return Rect(x * scale + 0.5, y * scale + 0.5, width if width > 1 else 1, height if height > 1 else 1)

    def shows(self, rect: FRect) -> bool:
        """Whether anything drawn here would be seen."""
        return not self.measuring and self.view.colliderect(rect)

    @contextlib.contextmanager
    def clip(self, rect: FRect) -> Iterator[None]:
        before, view = self.surface.get_clip(), self.view
        self.view = view.clip(rect)
        self.surface.set_clip(before.clip(area := self.pixels(rect)))
        if tape := self._tape:
            taped, tape.clip = tape.clip, tuple(area if tape.clip is None else area.clip(tape.clip))
        try:
            yield
        finally:
            self.surface.set_clip(before)
            self.view = view
            if tape:
                tape.clip = taped

    @contextlib.contextmanager
    def taping(self, everywhere: bool = False) -> Iterator[Tape]:
        """Record instead of drawing, for `replay`. With `everywhere`, what is out of view is recorded too."""
        view, outer = self.view, self._tape
        self.view, self._tape = _EVERYWHERE if everywhere else view, Tape()
        self._tape.clip = outer.clip if outer else None
        try:
            yield self._tape
        finally:
            self.view, self._tape = view, outer

    def replay(self, tape: Tape, by: tuple[int, int] = (0, 0)) -> None:
        """Draw what was recorded, perhaps moved by some pixels. While taping, it cannot be moved."""
        if self._tape:
            self._tape.extend(tape)
            return
        tape.play(self.surface, by)
        self.painted.append(tape.bounds.move(by).clip(self.surface.get_clip()))

    def blit(self, picture: Surface, corner: Rect | tuple[int, int], part: Rect | None = None) -> None:
        """In pixels. Use this and not the surface's own, so that a `Copy` or a `Tape` knows of it."""
        if self._tape:
            place = Rect((corner[0], corner[1]), (part or picture).size)
            self._tape.add(_blit, place, picture, tuple(part) if part else None)
        else:
            self.painted.append(self.surface.blit(picture, corner, part))

    def stamp(self, picture: Surface, centre: Point, opacity: float = 1) -> None:
        """Draw a surface, which is already in pixels, round a point."""
        if not self.measuring and opacity > 0:
            if opacity < 1:
                picture = shapes.translucent(picture, round(opacity * 8) * 255 // 8)
            place = picture.get_rect(center=(round(centre[0] * self.scale), round(centre[1] * self.scale)))
            if self._tape:
                self._tape.add(_blit, place, picture, None)
            else:
                self.painted.append(self.surface.blit(picture, place))

    def fill(self, rect: FRect, colour: Colour) -> None:
        """An opaque, square-cornered area. For anything else, use `box`."""
        if not self.measuring:
            # By its edges rather than its size, so that areas which touch leave no gap.
            (x, y), (right, bottom) = self.pixel(rect.topleft), self.pixel(rect.bottomright)
            area = Rect(x, y, max(1, right - x), max(1, bottom - y))
            self._stroke(_fill, area, rgba(colour))

    def box(
        self, rect: FRect, fill: Colour = "panel", border: Colour = "", radius: float = 8, width: float = 1
    ) -> None:
        """A rounded rectangle. Either colour may be "" for none."""
        if self.shows(rect):
            area = self.pixels(rect)
            if area.h > 2 * self.surface.height and not self._tape:
                area = area.clip(self.surface.get_rect().inflate(0, 100))
            edge = (rgba(border), self.px(width)) if border else (CLEAR, 0)
            self._stroke(
                shapes.draw_box, area, rgba(fill) if fill else CLEAR, *edge, round(radius * self.scale)
            )

    def circle(
        self, centre: Point, radius: float, fill: Colour = "", border: Colour = "", width: float = 2
    ) -> None:
        edge = (rgba(border), self.px(width)) if border else (CLEAR, 0)
        if fill:
            self.stamp(shapes.disc(self.px(radius), rgba(fill), *edge), centre)
        else:
            self.stamp(shapes.hoop(self.px(radius), *edge), centre)

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        self.stamp(shapes.glow(self.px(radius), rgba(colour)), centre)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """Opaque."""
        if not self.measuring:
            self._polygon([(x * self.scale, y * self.scale) for x, y in points], rgba(colour))

    def line(
        self,
        points: Sequence[Point],
        colour: Colour,
        width: float = 2,
        *,
        dash: float = 0,
        arrow: bool = False,
    ) -> None:
        """An opaque line through the points, with dashes of a given length and perhaps a head."""
        if self.measuring:
            return
        scale, ink = self.scale, rgba(colour)
        for start, end in itertools.pairwise(map(Vector2, points)):
            length = start.distance_to(end)
            if length < 0.01:
                continue
            along = (end - start) / length * scale
            side = along.rotate(90) * max(0.01, width - 1 / scale) / 2
            starts = [i * dash * 1.7 for i in range(math.ceil(length / (dash * 1.7)))] if dash else [0]
            first = len(self.painted)
            for gone in starts:
                a = start * scale + along * gone
                b = a + along * min(length - gone, dash or length)
                self._polygon((a + side, b + side, b - side, a - side), ink)
            if dashes := self.painted[first:]:
                self.painted[first:] = [dashes[0].unionall(dashes)]
            if not dash and width > 2:
                self.circle((end.x, end.y), width / 2, colour)
        if arrow and len(points) > 1 and points[-1] != points[-2]:
            tip = Vector2(points[-1])
            back = (points[-2] - tip).normalize() * (width * 2.2 + 5)
            head = tip - back * 0.4, tip + back.rotate(48), tip + back.rotate(-48)
            self.polygon([(p.x, p.y) for p in head], colour)

    def art(
        self, name: str, rect: FRect, *, cover: bool = False, radius: float = 0, opacity: float = 1
    ) -> bool:
        """Draw art inside a rectangle, or cropped to `cover` it. False if it is missing or not ready yet."""
        if not self.shows(rect):
            return True
        size = self.pixels(rect).size
        master = GALLERY.master(name, size[0])
        picture = master and GALLERY.fitted(name, master, size, cover, round(radius * self.scale))
        if picture:
            self.stamp(picture, rect.center, opacity)
        return picture is not None

    def font(self, style: str) -> tuple[str, int]:
        return self._fonts[style]

    def line_height(self, style: str = "body") -> float:
        return THEME.styles[style].size * fonts.LEADING

    def text_width(self, text: str, style: str = "body") -> float:
        return (fonts.width(text, *self.font(style)) + 1) / self.scale

    def wrap(self, text: str, width: float, style: str = "body") -> tuple[str, ...]:
        return fonts.wrapped(text, *self.font(style), self.px(width)) if text else ()

    def text_height(self, text: str, width: float, style: str = "body") -> float:
        return len(self.wrap(text, width, style)) * self.line_height(style)

    def label(
        self, text: str, rect: FRect, style: str = "body", colour: Colour = "text", align: Align = "left"
    ) -> None:
        """One line, centred from top to bottom. It shrinks to fit; if it is still cut, hovering shows it all."""
        if text and self.shows(rect):
            face, size = self.font(style)
            shown, size = fonts.fitted(text, face, size, self.px(rect.w))
            self.texts.append(text)
            if shown != text:
                self.cut_short.append((text, rect))
            self._place(fonts.rendered(shown, face, size, rgba(colour)), rect, align)

    def paragraph(
        self, text: str, rect: FRect, style: str = "body", colour: Colour = "text", align: Align = "left"
    ) -> float:
        """Wrapped text from the top of `rect`, as long as it needs to be. Returns its height."""
        lines, step = self.wrap(text, rect.w, style), self.line_height(style)
        if lines and self.shows(FRect(rect.x, rect.y, rect.w, step * len(lines))):
            self.texts.append(text)
            (face, size), ink, row = self._fonts[style], rgba(colour), FRect(rect.x, rect.y, rect.w, step)
            for line in lines:
                if line and self.view.colliderect(row):
                    self._place(fonts.rendered(line, face, size, ink), row, align)
                row.y += step
        return step * len(lines)

    def caption(
        self, text: str, centre: Point, size: float = 18, colour: Colour = "text", opacity: float = 1
    ) -> None:
        """Outlined words of any size, to be read over a picture."""
        if text and not self.measuring:
            self.texts.append(text)
            self.stamp(fonts.outlined(text, "bold", self.px(size), rgba(colour)), centre, opacity)

    def pill(self, text: str, centre: Point, colour: Colour = "text", border: Colour = "line") -> FRect:
        """A few words on a dark lozenge."""
        rect = FRect(0, 0, max(19, self.text_width(text, "tag") + 12), 19).move_to(center=centre)
        self.box(rect, "ink", border, 10)
        self.label(text, rect, "tag", colour, "centre")
        return rect

    def _stroke(self, draw: Callable[..., object], area: Rect, *arguments: object) -> None:
        if self._tape:
            self._tape.add(draw, area, *arguments)
        else:
            draw(self.surface, area, *arguments)
            self.painted.append(area)

    def _polygon(self, corners: Sequence[Point | Vector2], ink: Rgba) -> None:
        if self._tape:
            xs, ys = zip(*corners, strict=True)
            x, y = int(min(xs)) - 2, int(min(ys)) - 2
            place = Rect(x, y, max(xs) - x + 3, max(ys) - y + 3)
            self._tape.add(_moved_polygon, place, xs, ys, (x, y), ink, uncut=True)
        else:
            self.painted.append(shapes.draw_polygon(self.surface, corners, ink))

    def _place(self, picture: Surface, rect: FRect, align: Align) -> None:
        area = self.pixels(rect)
        spare = area.w - picture.width
        x = area.x + (0 if align == "left" else spare if align == "right" else spare // 2)
        self.blit(picture, (x, area.y + (area.h - picture.height) // 2))


def _blit(surface: Surface, place: Rect, picture: Surface, part: tuple[int, ...] | None) -> None:
    surface.blit(picture, place, part)


def _fill(surface: Surface, place: Rect, colour: Rgba) -> None:
    pixels.fill(surface, colour, place)


def _moved_polygon(
    surface: Surface, place: Rect, xs: Sequence[float], ys: Sequence[float], origin: Point, ink: Rgba
) -> None:
    dx, dy = place.x - origin[0], place.y - origin[1]
    shapes.draw_polygon(surface, [(x + dx, y + dy) for x, y in zip(xs, ys, strict=True)], ink)
