"""The kit's core. Widgets are drawn afresh each frame; this decides which one the mouse and keys are on."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect, Surface

from systems.window.art import GALLERY
from systems.window.canvas import Canvas
from systems.window.inputs import Inputs
from systems.window.shapes import Point
from systems.window.surfaces import rationed

if TYPE_CHECKING:
    from systems.window.column import Content

WidgetId = tuple[int, str, int]


class Widget(NamedTuple):
    """Something that was drawn and can be pointed at. `rect` is the part in view, and may be empty."""

    id: WidgetId
    label: str
    rect: FRect
    focusable: bool
    hotkey: str
    barred: str
    kind: str
    """`button`, `area` (only in the way), `board`, `entry`, `log`, `mark`, or `dial` (takes left and right)."""


class Touch(NamedTuple):
    hovered: bool = False
    """By the pointer, or by the keyboard's focus."""
    clicked: bool = False
    """By the left button, Enter or its hotkey. Never true of a barred widget."""
    asked: bool = False
    """By the right button or the I key: the player wants to know more."""
    focused: bool = False
    held: bool = False
    """A button went down on it and is still down."""


@dataclass
class Dialog:
    """Show it with `ui.open`. Any of its buttons closes it and then acts; Escape only closes it."""

    title: str
    content: "Content | str"
    buttons: Sequence[tuple[str, Callable[[], object] | None]] = (("Close", None),)
    """The first is the one that Enter presses."""
    width: float = 520
    dismissible: bool = True


class Tip(NamedTuple):
    content: "Content | str"
    beside: FRect
    width: float
    spares: Sequence[FRect] = ()
    """What else it should leave in view, the most important first."""
    height: float | None = None
    """Of its content, if that has been measured already."""


@dataclass
class Scrolled:
    offset: float = 0
    height: float = 0
    """Of the content, when it was last drawn."""


UNTOUCHED = Touch()
NOTICE_SECONDS = 5.0
_NOTICES_FROM = 64.0
_NEW_PICTURES_SECONDS = 0.001


class Ui(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.inputs = Inputs()
        self.now = 0.0
        """Seconds, for animation."""
        self.calm = False
        """The player asked for reduced motion."""
        self.widgets: list[Widget] = []
        self.dialogs: list[Dialog] = []
        self.notices: list[tuple[str, float]] = []
        self.notices_from = _NOTICES_FROM
        """How far down they start in this frame."""
        self.scrolls: dict[str, Scrolled] = {}
        self.tip_shown: Tip | None = None
        self.focus: WidgetId | None = None
        self.focus_rect: FRect | None = None
        """Where the focused widget was drawn, if the focus has just moved to it."""
        self.restless = False
        """Another frame is wanted even if nothing is touched."""
        self.laden = False
        """This frame has had slow work to do, so what can wait for another should."""
        self.caret = 0
        self.selected: WidgetId | None = None
        """The entry whose whole text is selected."""
        self.picked_from_list: dict[str, int] = {}
        """By chooser: what was picked from its open list, until the chooser is next drawn."""
        self.play: Callable[[str], None] = lambda sound: None
        self.layer = 0
        self._top = 0
        self._hot: WidgetId | None = None
        self._held: WidgetId | None = None
        self._focus_kind = ""
        self._focus_moved = False
        self._confirming = False
        self._counts: Counter[str] = Counter()

    @property
    def pointer(self) -> Point:
        return self.inputs.pointer[0] / self.scale, self.inputs.pointer[1] / self.scale

    @property
    def live(self) -> bool:
        """What is being drawn now can be used: no dialog lies over it."""
        return not self.measuring and self.layer == self._top

    def begin(self, surface: Surface, scale: float, now: float) -> None:
        """Start a frame. What the pointer is on is judged by what the player saw: the frame before."""
        self.start(surface, scale)
        self.now, self.restless, self.tip_shown, self.focus_rect = now, False, None, None
        self.layer, self._top, self.laden = 0, len(self.dialogs), False
        self.notices_from = _NOTICES_FROM
        usable = [widget for widget in self.widgets if widget.id[0] == self._top]
        at, inputs = self.pointer, self.inputs
        self._hot = next((widget.id for widget in reversed(usable) if widget.rect.collidepoint(at)), None)
        if not inputs.click:
            self._held = (self._held or self._hot or (-1, "", 0)) if inputs.pressed_at else None
        elif self._hot != self.focus:
            self.focus = None
        self._focus_kind = next((widget.kind for widget in usable if widget.id == self.focus), "")
        # A cursor that was left on the board must not take Enter from a button that has just claimed it.
        confirming = any(widget.hotkey == "enter" for widget in usable)
        if confirming and not self._confirming and self._focus_kind == "board":
            self.focus, self.restless = None, True
        self._confirming = confirming
        self._move_focus([widget for widget in usable if widget.focusable])
        if inputs.click or self.selected != self.focus:
            self.selected = None
        self.widgets, self._counts = [], Counter()

    def again(self) -> None:
        """Ask for another frame, because something is moving."""
        self.restless = True

    def gradually(self, draw: Callable[[], object]) -> bool:
        """For a new screen: what has too many new pictures for one frame leaves some to the next, and says so."""
        if short := rationed(_NEW_PICTURES_SECONDS if GALLERY.mode == "background" else math.inf, draw):
            self.restless = self.laden = True
        return short

    def key(self, *names: str) -> bool:
        """Whether one of these keys was pressed. If so, nothing else gets it."""
        pressed = self.inputs.key
        if not pressed or pressed not in names or not self.live:
            return False
        if self._focus_kind == "entry" and (len(pressed.removeprefix("shift+")) == 1 or pressed == "space"):
            return False
        self.inputs.key = ""
        return True

    def touch(
        self,
        rect: FRect,
        label: str,
        *,
        hotkey: str = "",
        barred: str = "",
        focusable: bool = True,
        kind: str = "button",
        key: str = "",
    ) -> Touch:
        """Make any area a widget. Give a `key` if the label changes while it is in use."""
        if self.measuring:
            return UNTOUCHED
        name = key or label
        self._counts[name] += 1
        known = self.layer, name, self._counts[name]
        seen = rect.clip(self.view)
        self.widgets.append(Widget(known, label, seen, focusable, hotkey, barred, kind))
        inputs, hot, focused = self.inputs, known == self._hot, known == self.focus
        if not (hot or focused or known == self._held or (hotkey and inputs.key)) or not self.live:
            return UNTOUCHED
        if focused and self._focus_moved:
            self.focus_rect, self._focus_moved = rect, False
        released = inputs.click if hot and known == self._held else 0
        if kind == "board" and inputs.dragging:
            released = 0
        keyed = focused and inputs.by_keyboard and kind != "entry"
        clicked = released == 1 or (keyed and self.key("enter")) or self.key(hotkey)
        if clicked and barred:
            self.notify(barred)
        if released == 1 and kind in ("entry", "dial"):
            self.focus = known
        return Touch(
            focused if inputs.by_keyboard else hot,
            clicked and not barred,
            released == 3 or (keyed and self.key("i")),
            focused and (inputs.by_keyboard or kind == "entry"),
            known == self._held and inputs.pressed_at is not None,
        )

    def block(self, rect: FRect) -> None:
        """Keep the pointer from whatever was drawn here earlier."""
        self.touch(rect, "", focusable=False, kind="area")

    def mark(self, rect: FRect, label: str) -> None:
        """Record where something is, for tests, without taking the pointer from what it lies on."""
        if self.shows(rect):
            self.widgets.append(Widget((-1, label, 0), label, rect, False, "", "", "mark"))

    def focus_on(self, label: str) -> None:
        """Move the focus to the first widget with this label or key."""
        self.reveal((self.layer, label, 1))

    def reveal(self, widget: WidgetId) -> None:
        """Give a widget the focus, which scrolls it into view."""
        self.focus, self._focus_moved = widget, True
        self.again()

    def focus_ring(self, rect: FRect, touch: Touch, radius: float = 8) -> None:
        if touch.focused:
            self.box(rect.inflate(4, 4), "", "white", radius + 2, 2)

    def tip(
        self,
        content: "Content | str",
        beside: FRect | None = None,
        width: float = 280,
        *,
        standing: bool = False,
    ) -> None:
        """Show a hover card this frame, next to a rectangle or the pointer. The last one asked for wins.

        Only a `standing` one is shown while the pointer is resting.
        """
        if self.live and content and (standing or not self.inputs.resting):
            self.tip_shown = Tip(content, beside or FRect(self.pointer, (16, 20)), width)

    def notify(self, text: str) -> None:
        """Show a line for a few seconds."""
        others = [notice for notice in self.notices if notice[0] != text]
        self.notices = [*others[-2:], (text, self.now + NOTICE_SECONDS + len(text) / 40)]
        self.again()

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.again()

    def close(self) -> None:
        """Close the topmost dialog."""
        del self.dialogs[-1:]
        self.again()

    def _move_focus(self, order: list[Widget]) -> None:
        """Tab always moves it. So do the arrows, unless there is a board for them to move about on."""
        pressed = self.inputs.key
        step = {"tab": 1, "shift+tab": -1}.get(pressed, 0)
        board = next((widget for widget in order if widget.kind == "board"), None)
        sideways = pressed in ("left", "right")
        if pressed in ("up", "down") or (sideways and self._focus_kind not in ("entry", "dial")):
            if board is None:
                step = 1 if pressed in ("down", "right") else -1
            else:
                self.focus, self.inputs.by_keyboard = board.id, True
        if step and order:
            ids = [widget.id for widget in order]
            here = ids.index(self.focus) if self.focus in ids else -1 if step > 0 else 0
            self.focus, self._focus_moved = ids[(here + step) % len(ids)], True
            self.inputs.key, self.inputs.by_keyboard, self.caret = "", True, 10_000
