"""The widget kit on a page of its own."""

from pygame import FRect

from support.window_duel import DUEL
from systems.combat import percent
from systems.window import art, fonts
from systems.window.column import scroll
from systems.window.driver import Driver
from systems.window.panels import Screen
from systems.window.scene import Page


def page(content):
    class Sheet(Screen):
        def draw(self, ui, rect):
            with scroll(ui, "sheet", FRect(20, 80, 300, 200)) as column:
                content(column)

    window = Driver(DUEL, size=(800, 450))
    window.shell.push(Page(window.shell, "Kit", Sheet()))
    window.frames(2)
    return window


def test_wrapping_keeps_every_letter_within_the_width():
    text = "A short line\nand " + "unbroken" * 80 + " \0 <b>end</b>"
    lines = fonts.wrapped(text, "regular", 16, 120)
    assert max(fonts.width(line, "regular", 16) for line in lines) <= 120
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_a_label_that_cannot_fit_is_reported():
    window = page(lambda column: column.ui.label("far too long " * 9, column.take(20)))
    assert window.clipped == ["far too long " * 9]


def test_the_focus_scrolls_a_button_into_view_and_a_hidden_one_cannot_be_clicked():
    pressed = []
    window = page(lambda column: pressed.extend(n for n in range(20) if column.button(f"Button {n}")))
    window.click_at((100, 80 + 7 * 40 + 10))
    assert not window.find("Button 19").rect
    window.press("shift+tab", "shift+tab", "enter")
    assert window.find("Button 19").rect.h > 30
    assert pressed == [19]


def test_a_long_chooser_steps_and_opens_a_list():
    held = {"value": 0}
    choices = [(number, f"Choice number {number}") for number in range(6)]
    window = page(lambda column: held.update(value=column.chooser("Pick", choices, held["value"])))
    window.click("Pick: previous")
    assert held["value"] == 5
    window.click("Pick: list")
    window.click("Choice number 2")
    assert held["value"] == 2


def test_text_is_edited_at_the_caret():
    held = {"text": "hexray"}
    window = page(lambda column: held.update(text=column.entry("Name", held["text"], limit=8)))
    window.click("Name")
    window.press("left", "left", "left")
    window.type("f")
    window.press("home", "delete")
    window.type("H\0!")
    assert held["text"] == "H exfray"


def test_a_percentage_never_claims_certainty_that_is_not_there():
    assert [percent(chance) for chance in (0, 0.001, 0.625, 0.999, 1)] == ["0%", "<1%", "63%", ">99%", "100%"]


def test_art_is_drawn_by_another_process_and_only_from_the_art_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(art.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    (tmp_path / "outside.svg").write_text("<svg/>", "utf-8")
    assert not art.exists(str(tmp_path / "outside"))
    gallery = art.Gallery()
    assert gallery.master("icons/wound", 40) is None
    gallery._done.put(gallery._done.get(timeout=60))
    assert gallery.collect()
    assert gallery.master("icons/wound", 40).size == (256, 256)
    assert len(list((tmp_path / "art").iterdir())) == 1


def test_art_on_disk_does_not_wait_for_what_is_being_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(art.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    gallery = art.Gallery()
    gallery._png("icons/wound", 256)
    with gallery._pipe:
        gallery.master("title", 256)
        gallery.master("icons/wound", 40)
        assert gallery._done.get(timeout=60)[0] == "icons/wound"
    assert gallery._done.get(timeout=60)[0] == "title"
