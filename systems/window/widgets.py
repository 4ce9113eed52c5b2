"""Buttons, toggles, choosers, sliders, text entry and bars. Each draws itself and returns what was done."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame import FRect

from systems.window.theme import Colour, mixed
from systems.window.tokens import picture
from systems.window.ui import Dialog, Touch, Ui

if TYPE_CHECKING:
    from systems.window.column import Column, Content

T = TypeVar("T")
HEIGHT = 34
_PAD = 11
_KEY_WORDS = {"escape": "Esc", "backspace": "Bksp", "pageup": "PgUp", "pagedown": "PgDn"}


@dataclass(frozen=True)
class Button:
    label: str
    note: str = ""
    hotkey: str = ""
    barred: str = ""
    """Why it cannot be used. A button with a note, or in a row of cards, shows this in the note's place."""
    selected: bool = False
    primary: bool = False
    """The obvious next step."""
    art: str = ""
    tip: "Content | str" = ""
    name: str = ""
    """What tests and the focus know it by, where several buttons have one label."""


def key_words(hotkey: str) -> str:
    return "+".join(_KEY_WORDS.get(part, part.capitalize()) for part in hotkey.split("+"))


def plate(ui: Ui, rect: FRect, touch: Touch, *, selected: bool = False, barred: bool = False) -> None:
    """The background of anything that can be clicked."""
    if selected:
        ui.box(rect, mixed("gold-wash", "gold", 0.1 * touch.hovered), "gold", width=2)
    elif barred:
        ui.box(rect, "ground", "line")
    else:
        ui.box(rect, *(("raised", "bright-line") if touch.hovered else ("panel", "line")))
    ui.focus_ring(rect, touch)


def button_width(ui: Ui, spec: Button) -> float:
    """The width at which its label fits on one line."""
    return ui.text_width(spec.label, "strong") + 2 * _PAD + 2 + _key_room(ui, spec) + (40 if spec.art else 0)


def button_height(ui: Ui, spec: Button, width: float, *, card: bool = False) -> float:
    if not (card or spec.note):
        return HEIGHT
    room = width - 2 * _PAD - (40 if spec.art else 0)
    words = ui.text_height(spec.label, room - _key_room(ui, spec), "strong")
    return max(
        48 if spec.art else HEIGHT, words + ui.text_height(spec.barred or spec.note, room, "small") + 16
    )


def button(ui: Ui, rect: FRect, spec: Button | str, *, card: bool = False) -> Touch:
    """A `card`, or a button with a note, is set to the left and wraps. A plain one is centred."""
    spec = Button(spec) if isinstance(spec, str) else spec
    touch = ui.touch(rect, spec.name or spec.label, hotkey=spec.hotkey, barred=spec.barred)
    if touch.clicked:
        ui.play("click")
    if not ui.shows(rect):
        return touch
    lit = spec.primary and not spec.barred
    if lit:
        ui.box(rect, mixed("gold", "white", 0.25 * touch.hovered))
        ui.focus_ring(rect, touch)
    else:
        plate(ui, rect, touch, selected=spec.selected, barred=bool(spec.barred))
    colour = "ink" if lit else "faint" if spec.barred else "text"
    inner, card = rect.inflate(-2 * _PAD, 0), card or bool(spec.note)
    if spec.art:
        side = min(34, rect.h - 8)
        picture(
            ui,
            spec.art,
            FRect(inner.x - 2, rect.centery - side / 2, side, side),
            spec.label,
            dim=bool(spec.barred),
        )
        inner = FRect(inner.x + 40, inner.y, inner.w - 40, inner.h)
    words = FRect(inner.x, inner.y, inner.w - _key_room(ui, spec), inner.h)
    if card:
        note = spec.barred or spec.note
        tall = ui.text_height(spec.label, words.w, "strong") + ui.text_height(note, inner.w, "small")
        top = min(10, (rect.h - tall) / 2) if note else (rect.h - tall) / 2
        top += ui.paragraph(spec.label, words.move(0, top), "strong", colour)
        ui.paragraph(note, inner.move(0, top), "small", "ink" if lit else "muted")
    else:
        ui.label(spec.label, words, "strong", colour, "centre")
    if _key_room(ui, spec):
        corner = FRect(inner.x, rect.y + 3, inner.w + 4, 18 if card else rect.h - 6)
        ui.label(key_words(spec.hotkey), corner, "tiny", "ink" if lit else "faint", "right")
    if touch.hovered:
        ui.tip(spec.tip if card else spec.barred or spec.tip, rect)
    return touch


def _key_room(ui: Ui, spec: Button) -> float:
    """Chords and function keys are left to the list of keys."""
    shown = len(spec.hotkey) == 1 or spec.hotkey in ("enter", "space")
    return ui.text_width(key_words(spec.hotkey), "tiny") + 3 if shown else 0


def toggle(ui: Ui, rect: FRect, label: str, on: bool) -> bool:
    touch = ui.touch(rect, label)
    on ^= touch.clicked
    mark = FRect(rect.x + 2, rect.centery - 10, 20, 20)
    ui.box(mark, "gold" if on else "panel", "white" if touch.hovered else "gold" if on else "bright-line", 5)
    if on:
        ui.label("✓", mark, "strong", "ink", "centre")
    top = (rect.h - ui.text_height(label, rect.w - 32)) / 2
    ui.paragraph(label, FRect(rect.x + 32, rect.y + top, rect.w - 32, 0))
    ui.focus_ring(rect, touch)
    return on


def chooser(ui: Ui, rect: FRect, label: str, choices: Sequence[tuple[T, str]], value: T) -> T:
    """One of a few values: side by side if they fit, and otherwise stepped through or picked from a list.

    Tests find a value as "label: its words", or else use "label: next", "label: previous" and "label: list".
    """
    widths = [ui.text_width(words, "strong") + 18 for _, words in choices]
    spare = (rect.w - sum(widths) - 4 * (len(choices) - 1)) / len(choices)
    if spare >= 0:
        x, chosen = rect.x, value
        for (option, words), width in zip(choices, widths, strict=True):
            part = FRect(x, rect.y, width + spare, rect.h)
            touch = ui.touch(part, f"{label}: {words}")
            plate(ui, part, touch, selected=option == value)
            ui.label(words, part, "strong", "text" if option == value else "muted", "centre")
            chosen, x = option if touch.clicked else chosen, part.right + 4
        return chosen
    index = next((i for i, (option, _) in enumerate(choices) if option == value), 0)
    touch = ui.touch(rect.inflate(-2 * rect.h, 0), f"{label}: list")
    ui.box(rect, "raised" if touch.hovered else "well", "line")
    ui.focus_ring(rect.inflate(-2 * rect.h, 0), touch)
    if touch.clicked:
        _open_list(ui, label, [words for _, words in choices], index)
    if label in ui.picked_from_list and not ui.measuring:
        value = choices[ui.picked_from_list.pop(label) % len(choices)][0]
        ui.again()
    ui.label(choices[index][1], rect.inflate(-2 * rect.h - 8, 0), "strong", align="centre")
    for step, word, x in ((-1, "previous", rect.x), (1, "next", rect.right - rect.h)):
        part = FRect(x, rect.y, rect.h, rect.h)
        touch = ui.touch(part, f"{label}: {word}")
        plate(ui, part, touch)
        ui.polygon(
            [(part.centerx + step * dx, part.centery + dy) for dx, dy in ((5, 0), (-3, 6), (-3, -6))], "text"
        )
        if touch.clicked:
            value = choices[(index + step) % len(choices)][0]
    return value


def _open_list(ui: Ui, label: str, listed: Sequence[str], current: int) -> None:
    def content(column: "Column") -> None:
        for index, words in enumerate(listed):
            spec = Button(words, selected=index == current)
            if button(
                ui, column.take(button_height(ui, spec, column.width, card=True)), spec, card=True
            ).clicked:
                ui.picked_from_list[label] = index
                ui.close()

    ui.open(Dialog(label, content, [("Cancel", None)]))


def slider(ui: Ui, rect: FRect, label: str, value: int, least: int, most: int, step: int = 1) -> int:
    touch = ui.touch(rect, label, kind="dial")
    track = FRect(rect.x + 10, rect.centery - 3, rect.w - 20, 6)
    if touch.held:
        value = least + round((ui.pointer[0] - track.x) / track.w * (most - least) / step) * step
    elif touch.focused:
        value += step * (ui.key("right") - ui.key("left"))
    value = min(most, max(least, value))
    share = (value - least) / max(1, most - least)
    bar(ui, track, share, "gold")
    ui.circle((track.x + share * track.w, track.centery), 9, "white" if touch.hovered else "text", "ink", 1)
    ui.focus_ring(rect, touch)
    return value


def entry(ui: Ui, rect: FRect, label: str, text: str, *, hint: str = "", limit: int = 2000) -> str:
    """One line of text. Ctrl+A selects it, Ctrl+V pastes, Ctrl+C copies it all and Ctrl+Backspace clears it."""
    touch = ui.touch(rect, label, kind="entry")
    if touch.clicked:
        ui.caret = len(text)
    if touch.focused:
        text = _edited(ui, text, limit)
    ui.box(rect, "well", "gold" if touch.focused else "bright-line" if touch.hovered else "line", 6)
    inner = rect.inflate(-20, 0)
    caret = ui.caret if touch.focused else 0
    first = max(0, caret - 200)
    while ui.text_width(text[first:caret]) > inner.w and first < caret:
        first += 1
    shown = text[first : first + 300]
    with ui.clip(inner):
        if touch.focused and ui.selected:
            ui.fill(FRect(inner.x, rect.y + 6, ui.text_width(shown), rect.h - 12), mixed("well", "blue", 0.5))
        ui.label(shown, FRect(inner.topleft, (ui.text_width(shown) + 2, inner.h)))
    if not text:
        ui.label(hint, inner.move(3, 0), "italic", "faint")
    if touch.focused:
        ui.fill(FRect(inner.x + ui.text_width(text[first:caret]) - 1, rect.y + 7, 1.5, rect.h - 14), "gold")
    return text


def _edited(ui: Ui, text: str, limit: int) -> str:
    added = pygame.scrap.get_text() if ui.key("ctrl+v") else ui.inputs.typed
    if ui.key("ctrl+a"):
        ui.selected, ui.caret = ui.focus, len(text)
    elif ui.selected and (added or ui.key("backspace", "delete")):
        ui.selected, text = None, ""
    elif ui.inputs.key in ("left", "right", "home", "end"):
        ui.selected = None
    before, after = text[: ui.caret], text[ui.caret :]
    before += "".join(
        letter if letter.isprintable() else " " for letter in added[: max(0, limit - len(text))]
    )
    if ui.key("backspace"):
        before = before[:-1]
    elif ui.key("delete"):
        after = after[1:]
    elif ui.key("ctrl+backspace"):
        before = after = ""
    elif ui.key("ctrl+c"):
        pygame.scrap.put_text(text)
    text = before + after
    caret = 0 if ui.key("home") else len(text) if ui.key("end") else len(before)
    ui.caret = min(len(text), max(0, caret + ui.key("right") - ui.key("left")))
    return text


def bar(ui: Ui, rect: FRect, share: float, colour: Colour) -> None:
    ui.box(rect, "raised", radius=4)
    if share > 0:
        ui.box(FRect(rect.topleft, (max(3, rect.w * min(1, share)), rect.h)), colour, radius=4)
