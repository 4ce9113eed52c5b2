"""Seeded random clicks, keys and resizes. `python -m support.window_monkey EVENTS [SEED]` runs the real games."""

import random
import sys
from collections import Counter

from systems.window.driver import Driver

KEYS = [
    *("tab", "tab", "shift+tab", "enter", "enter", "space", "escape", "left", "right", "up", "down", "home"),
    *("pageup", "pagedown", "backspace", "delete", "ctrl+z", "ctrl+s", "ctrl+m", "f1", "f2", "shift+left"),
    *"1234567890+-[].,ncieqrsw",
]
SIZES = ((1280, 720), (1280, 720), (1600, 900), (800, 600), (1000, 1000), (320, 200))
WORDS = ("a", "12", "é", "<img src=x>", "../../x", "\0", "😀", " ")
LEAVING = ("Title menu", "Quit")


def monkey(window, events, seed):
    """Returns how many events each kind of scene was given. Fails on an error, or if nothing can be used."""
    rng, ui, visited = random.Random(seed), window.ui, Counter()
    for _ in range(events):
        usable = [widget for widget in window.widgets if widget.rect and not widget.barred]
        assert usable, f"a dead end:\n{window.text}"
        scene = window.shell.scene
        visited[type(getattr(scene, "screen", scene)).__name__] += 1
        widget, luck = (
            rng.choice([w for w in usable if w.kind != "log" or rng.random() < 0.1] or usable),
            rng.random(),
        )
        anywhere = rng.uniform(0, ui.rect.w), rng.uniform(0, ui.rect.h)
        inside = (
            rng.uniform(widget.rect.left, widget.rect.right),
            rng.uniform(widget.rect.top, widget.rect.bottom),
        )
        if len(window.shell.scenes) > 1 and rng.random() < 0.06:
            window.press("escape")
        elif luck < 0.45:
            if widget.label not in LEAVING or rng.random() < 0.5:
                window.click_at(inside, rng.choice((1, 1, 1, 1, 3)))
        elif luck < 0.6:
            window.click_at(anywhere)
        elif luck < 0.65:
            window.drag(inside, anywhere)
        elif luck < 0.7:
            window.point_at(inside)
            window.wheel(rng.choice((-3, -1, 1)))
        elif luck < 0.94:
            window.press(rng.choice(KEYS))
        elif luck < 0.97:
            window.type(rng.choice(WORDS))
        elif luck < 0.99:
            window.frames(5, 0.1)
        else:
            window.resize(rng.choice(SIZES))
    return visited


if __name__ == "__main__":
    from systems.terminal.games import CATALOG

    print(
        dict(
            monkey(Driver(CATALOG, size=SIZES[0]), int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
        )
    )
