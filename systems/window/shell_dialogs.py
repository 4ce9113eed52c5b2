"""The dialogs that open over any scene: the settings and the list of keys."""

from collections.abc import Sequence

from pygame import FRect

from systems.window.canvas import largest_percent
from systems.window.column import Column
from systems.window.dialogs import Dialog
from systems.window.settings import Settings

_KEYS = (
    ("Tab, Shift+Tab", "Move between controls"),
    ("Enter", "Press the control in focus"),
    ("PgUp, PgDn", "Scroll"),
    ("Esc", "Cancel, go back, or open the menu"),
    ("F1", "This list"),
    ("F2", "The rule reference"),
    ("F11", "Full screen"),
    ("Ctrl+M", "Mute"),
    ("Ctrl+Q", "Quit"),
)


def settings_dialog(settings: Settings) -> Dialog:
    def content(column: Column) -> None:
        settings.scale = column.slider("Interface scale", settings.scale, 75, 200, 5, "%")
        size = column.ui.surface.size
        if (most := largest_percent(size, column.ui.inputs.density)) < settings.scale:
            column.note(f"This window has room for {most}% at most. Enlarge it for more.")
        settings.volume = column.slider("Volume", settings.volume, 0, 100, 5, "%")
        settings.muted = column.toggle("Mute", settings.muted)
        settings.full_screen = column.toggle("Full screen", settings.full_screen)
        settings.reduced_motion = column.toggle("Reduced motion", settings.reduced_motion)
        column.note("With reduced motion, models jump to their places and nothing shakes, slides or tumbles.")

    return Dialog("Settings", content, [("Done", None)], 540)


def keys_dialog(own: Sequence[tuple[str, str]]) -> Dialog:
    def listing(column: Column, keys: Sequence[tuple[str, str]]) -> None:
        for key, meaning in keys:
            left = column.ui.paragraph(key, FRect(column.x, column.y, 135, 0), "entry", "gold")
            right = column.ui.paragraph(
                meaning, FRect(column.x + 142, column.y, column.width - 142, 0), "small"
            )
            column.take(max(left, right), 4)

    def content(column: Column) -> None:
        keys = (*own, *_KEYS)
        with column.split(*((1, 1) if own else (1,))) as parts:
            each = -(-len(keys) // len(parts))
            for number, part in enumerate(parts):
                listing(part, keys[number * each : (number + 1) * each])

    return Dialog("Keys", content, width=900 if own else 460)
