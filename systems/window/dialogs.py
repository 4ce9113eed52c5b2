"""What lies over a scene: modal dialogs, notices and the hover card."""

from pygame import FRect

from systems.window import widgets
from systems.window.column import Column, Content, measure, scroll
from systems.window.theme import Colour, faded
from systems.window.ui import Dialog, Tip, Ui
from systems.window.widgets import Button

__all__ = ["Dialog", "busy_sign", "draw_overlays", "shade", "sheet"]

_UNDER_TITLE, _FOOT = 10, widgets.HEIGHT + 16


def as_content(content: Content | str, style: str = "body") -> Content:
    return (lambda column: column.text(content, style)) if isinstance(content, str) else content


def sheet(
    ui: Ui, area: FRect, key: str, content: Content, width: float = 560, border: Colour = "gold"
) -> FRect:
    """A panel in the middle of an area, as tall as its content, which scrolls if it must. It is not modal."""
    width = min(width, area.w - 16)
    height = min(measure(ui, content, width - 36), sheet_room(area)) + 37
    rect = FRect(0, 0, width, height).move_to(center=area.center)
    ui.block(rect)
    ui.box(rect, "panel", border, 12)
    with scroll(ui, key, rect.inflate(-36, -36)) as column:
        content(column)
    return rect


def sheet_room(area: FRect) -> float:
    """How tall a sheet's content can be without scrolling."""
    return area.h - 53


def dialog_room(ui: Ui, head: float | None = None, foot: float = _FOOT) -> float:
    """The same for a dialog: by default, one with buttons and a title of one line."""
    return ui.rect.h - (ui.line_height("title") + _UNDER_TITLE if head is None else head) - foot - 65


def shade(ui: Ui, rect: FRect) -> None:
    """Darken an area. It is done in strips, so that no window-sized picture has to be kept."""
    strip = 64 / ui.scale
    with ui.clip(rect):
        for row in range(int(rect.h / strip) + 1):
            top = (ui.pixels(rect).y + 64 * row) / ui.scale
            ui.box(FRect(rect.x, top, rect.w, strip), faded("black", 0.6), radius=0)


def busy_sign(ui: Ui, words: str) -> None:
    """Over everything, for the last frame before slow work holds the window still."""
    shade(ui, ui.rect)
    rect = FRect(0, 0, ui.text_width(words, "title") + 72, 76).move_to(center=ui.rect.center)
    ui.box(rect, "panel", "gold", 12)
    ui.label(words, rect, "title", "gold", "centre")


def draw_overlays(ui: Ui) -> None:
    for layer, dialog in enumerate(tuple(ui.dialogs), 1):
        ui.layer = layer
        if dialog is ui.dialogs[-1]:
            shade(ui, ui.rect)
        _dialog(ui, dialog)
        if not ui.dialogs:
            break
    _notices(ui)
    if ui.tip_shown is None:
        for text, rect in ui.cut_short:
            if rect.collidepoint(ui.pointer):
                ui.tip(text, rect)
    if ui.tip_shown is not None:
        _tip(ui, ui.tip_shown)


def _dialog(ui: Ui, dialog: Dialog) -> None:
    content, width = as_content(dialog.content), min(dialog.width, ui.rect.w - 24)
    specs = [Button(label, primary=index == 0) for index, (label, _) in enumerate(dialog.buttons)]
    head = ui.text_height(dialog.title, width - 44, "title") + (_UNDER_TITLE if dialog.title else 0)
    foot = _FOOT if specs else 0
    body = min(measure(ui, content, width - 44), dialog_room(ui, head, foot)) + 1
    rect = FRect(0, 0, width, head + body + foot + 40).move_to(center=ui.rect.center)
    outside = ui.touch(ui.rect, "", focusable=False, kind="area").clicked
    ui.block(rect)
    ui.box(rect, "panel", "gold", 12)
    inner = rect.inflate(-44, -40)
    ui.paragraph(dialog.title, inner, "title", "gold")
    with scroll(ui, f"dialog {dialog.title}", FRect(inner.x, inner.y + head, inner.w, body)) as column:
        content(column)
    widths = [max(96, widgets.button_width(ui, spec) + 10) for spec in specs]
    squeeze = min(1, (inner.w - 8 * len(specs)) / max(1, sum(widths)))
    x, pressed = inner.right - sum(widths) * squeeze - 8 * (len(specs) - 1), None
    for index, (spec, wide) in enumerate(zip(specs, widths, strict=True)):
        if widgets.button(
            ui, FRect(x, inner.bottom - widgets.HEIGHT, wide * squeeze, widgets.HEIGHT), spec
        ).clicked:
            pressed = index
        x += wide * squeeze + 8
    if pressed is None and specs and ui.key("enter"):
        pressed = 0
    if pressed is not None or (dialog.dismissible and (outside or ui.key("escape"))):
        ui.dialogs[:] = [other for other in ui.dialogs if other is not dialog]
        ui.again()
        if pressed is not None and (action := dialog.buttons[pressed][1]):
            action()


def _notices(ui: Ui) -> None:
    y = ui.notices_from
    for text, _ in ui.notices:
        width = min(ui.text_width(text) + 2, 560)
        rect = FRect(0, y, width + 28, ui.text_height(text, width) + 16).move_to(centerx=ui.rect.centerx)
        ui.box(rect, "gold-wash", "gold")
        ui.paragraph(text, rect.inflate(-28, -16))
        y = rect.bottom + 6


def _tip(ui: Ui, tip: Tip) -> None:
    content, width = as_content(tip.content, "small"), tip.width
    if isinstance(tip.content, str):
        width = min(width, ui.text_width(tip.content, "small") + 26)
    rect = FRect(0, 0, width, (tip.height or measure(ui, content, width - 24)) + 20)
    window, near = ui.rect.inflate(-8, -8), tip.beside
    above, below = (
        rect.move_to(midbottom=(near.centerx, near.top - 8)),
        rect.move_to(midtop=(near.centerx, near.bottom + 8)),
    )
    right, left = (
        rect.move_to(midleft=(near.right + 10, near.centery)),
        rect.move_to(midright=(near.left - 10, near.centery)),
    )
    flat = near.top < 60 or near.bottom > window.bottom - 150
    places = [
        place.clamp(window)
        for place in ((above, below, right, left) if flat else (right, left, above, below))
    ]
    rect = min(places, key=lambda place: [place.colliderect(it) for it in (near, *tip.spares)])
    ui.box(rect, "ground", "gold", 9)
    ui.layer = -1
    content(Column(ui, rect.inflate(-24, -20)))
