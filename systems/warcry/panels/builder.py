"""The warband builder."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import pygame
from pygame import FRect

from ecs.components import Model
from ecs.errors import BadInput
from ecs.files import delete
from systems.warcry.content import bundled
from systems.warcry.records import GROUPS, Numbers, Profile
from systems.warcry.reference import decline_text, weapon_text
from systems.warcry.rosters import checking, community, drafting, shelf, warcrier
from systems.warcry.rosters.shelf import Member, Roster, profile_of
from systems.warcry.setup import art_of
from systems.warcry.warbands import suits
from systems.window import building, tokens, widgets
from systems.window.column import Column, scroll
from systems.window.dialogs import Dialog
from systems.window.panels import Screen
from systems.window.ui import Ui
from systems.window.widgets import Button
from systems.wording import capitalised

NOT_ENFORCED = "Imported fighters have the universal abilities. Their factions’ abilities are not enforced."
_GAP, _ROOMY = 24, 1150


def _figures(profile: Profile) -> str:
    marks = "".join(f" · {it}" for it in profile.runemarks)
    return f"Move {profile.move} · Toughness {profile.toughness} · Wounds {profile.wounds}{marks}"


def _card(column: Column, profile: Profile) -> None:
    column.text(profile.name, "heading")
    column.note(f"{profile.points} points · {_figures(profile)} · {profile.base:g} mm base")
    for weapon in profile.weapons:
        column.text(weapon.name, "entry", gap=0)
        column.text(weapon_text(weapon), "tiny", "muted", gap=3)
    column.note(decline_text(profile).strip())
    for card in bundled().abilities.values():
        if card.faction and suits(card, profile):
            column.text(f"{card.name} ({card.cost})", "tag", "gold", gap=0)
            column.text(capitalised(card.brief_text), "tiny", "muted", gap=3)
    column.note(NOT_ENFORCED * profile.imported, "orange")


def _fighter(ui: Ui, rect: FRect, profile: Profile, note: str) -> None:
    tokens.token(ui, (rect.x + 25, rect.y + 24), 19, Model("", profile.kind, art_of(profile), 0))
    ui.label(profile.name, FRect(rect.x + 52, rect.y + 4, rect.w - 100, 22), "entry")
    ui.label(str(profile.points), FRect(rect.x, rect.y + 4, rect.w - 10, 22), "strong", "gold", "right")
    ui.label(note, FRect(rect.x + 52, rect.y + 26, rect.w - 58, 17), "tiny", "muted")


class WarbandBuilder(Screen):
    def __init__(self) -> None:
        self.pool, self.unreadable = bundled(), ""
        self._load_pool()
        self.search = self.file = ""
        self.warnings: list[str] = []
        self.path: Path | None = None
        self.roster = self.opened = drafting.roster_of(self.pool, "My warband", "horns-of-hashut", ())

    def _load_pool(self) -> None:
        try:
            self.pool, self.unreadable = shelf.pool(), ""
        except BadInput as error:
            self.unreadable = str(error)

    def _change(self, members: Sequence[Member], faction: str = "") -> None:
        self.roster = drafting.roster_of(self.pool, self.roster.name, faction or self.roster.faction, members)

    def _open(self, ui: Ui, roster: Roster, path: Path | None = None, warnings: Sequence[str] = ()) -> None:
        def switch() -> None:
            self.pool = msgspec.structs.replace(self.pool, factions=self.pool.factions | roster.factions)
            self.roster, self.opened, self.path, self.warnings = roster, roster, path, list(warnings)
            for number in range(3):
                ui.scrolls.pop(f"warband {number}", None)

        if self.roster == self.opened or not (self.roster.fighters or self.path):
            switch()
        else:
            building.ask_to_drop_changes(ui, self.roster.name, switch)

    def leave(self, ui: Ui, go: Callable[[], None]) -> None:
        def save() -> None:
            self._save(ui)
            go()

        if self.roster != self.opened if self.path else self.roster.fighters:
            words = f"{self.roster.name} is not saved as it is here, so it cannot be picked for a game."
            ui.open(
                Dialog("Unsaved changes", words, [("Keep editing", None), ("Save it", save), ("Leave", go)])
            )
        else:
            go()

    def dropped(self, ui: Ui, path: Path) -> bool:
        if not (path.suffix.lower() in checking.LISTS or checking.is_ours(path)):
            return False
        self._import(ui, path)
        return True

    def _import(self, ui: Ui, path: Path) -> None:
        if path.suffix.lower() != ".json":
            roster, warnings = checking.list_in(self.pool, path)
            self._open(ui, roster, None, warnings)
        elif isinstance(data := community.read_json(path), dict) and "faction" in data:
            self._open(ui, shelf.roster_in(data, path))
        else:
            count, known = shelf.import_fighters(path), self.pool.factions
            self._load_pool()
            self.pool = msgspec.structs.replace(self.pool, factions=known | self.pool.factions)
            ui.open(
                Dialog(f"{count:,} fighters imported", f"Pick their faction, or paste a list. {NOT_ENFORCED}")
            )

    def draw(self, ui: Ui, rect: FRect) -> None:
        area = rect.inflate(-40, -28)
        about: list[Callable[[Ui, Column], None]] = [self._about, self._imports, self._shelf]
        parts: list[tuple[float, list[Callable[[Ui, Column], None]]]] = (
            [(0.24, about), (0.42, [self._members]), (0.34, [self._recruits])]
            if area.w >= _ROOMY
            else [(0.54, [about[0], self._members, *about[1:]]), (0.46, [self._recruits])]
        )
        x, width = area.x, area.w - _GAP * (len(parts) - 1)
        for number, (share, sections) in enumerate(parts):
            with scroll(ui, f"warband {number}", FRect(x, area.y, width * share, area.h)) as column:
                for section in sections:
                    section(ui, column)
            x += width * share + _GAP

    def _about(self, ui: Ui, column: Column) -> None:
        column.heading("This warband")
        name = column.entry("Name", self.roster.name, limit=shelf.LONGEST_NAME)
        self.roster = msgspec.structs.replace(self.roster, name=name)
        led = {it.faction for it in self.pool.fighters.values() if "hero" in it.runemarks} | {
            self.roster.faction
        }
        factions = sorted(((key, self.pool.factions[key].name) for key in led), key=lambda it: it[1])
        if (faction := column.chooser("Faction", factions, self.roster.faction)) != self.roster.faction:
            self._change(self.roster.fighters, faction)
        profiles, limits = [profile_of(it) for it in self.roster.fighters], self.pool.numbers or Numbers()
        points = sum(it.points for it in profiles)
        colour = "red" if points > limits.points else "gold"
        column.pair("Points", f"{points:,} of {limits.points:,}", colour)
        widgets.bar(ui, column.take(8), points / max(1, limits.points), colour)
        column.pair("Fighters", "{} ({} to {})".format(len(profiles), *limits.fighters))
        faults = shelf.faults(self.roster)
        building.verdict(column, "warband", faults)
        for fault in faults:
            column.note(f"• {fault}", "text")
        for warning in (*self.warnings, NOT_ENFORCED * any(it.imported for it in profiles)):
            column.note(warning, "orange")
        saved_as = self.opened.name if self.path else ""
        building.save_or_delete(column, "warband", saved_as, lambda: self._save(ui), self._delete)

    def _save(self, ui: Ui) -> None:
        self.path = shelf.save(self.roster, self.path)
        self.roster = self.opened = shelf.saved().rosters[self.path]
        legal = not shelf.faults(self.roster)
        use = "Pick it under Options when you set up a game." if legal else "It can fight once it is legal."
        ui.notify(f"Saved {self.roster.name}. {use}")

    def _delete(self) -> None:
        if self.path:
            delete(self.path)
        self.path = None

    def _imports(self, ui: Ui, column: Column) -> None:
        column.heading("Bring your own")
        if column.button(Button("Paste a Warcrier list", "its text export, from the clipboard")):
            try:
                roster, warnings = warcrier.read_list(self.pool, pygame.scrap.get_text())
            except BadInput as error:
                raise BadInput(error.cause, "The clipboard", error.place) from error
            self._open(ui, roster, None, warnings)
        column.note(
            "For more factions, drop your copy of the community’s fighters.json here, or give its path."
        )
        self.file = column.entry("File", self.file, hint="fighters.json, or a list")
        named = self.file.strip().strip("\"'")
        if column.button(Button("Import the file", barred="" if named else "Give a file’s path first.")):
            self._import(ui, Path.home() / named[2:] if named.startswith("~/") else Path(named))
        column.note(self.unreadable, "orange")

    def _shelf(self, ui: Ui, column: Column) -> None:
        column.heading("Open a warband")
        if column.button("New warband"):
            self._open(ui, drafting.roster_of(self.pool, "My warband", self.roster.faction, ()))
        saved = shelf.saved()
        for path, roster in saved.rosters.items():
            if building.shelved(column, roster.name, not shelf.faults(roster), path == self.path):
                self._open(ui, roster, path)
        for fault in saved.faults:
            column.note(fault, "orange")
        for band in bundled().warbands.values():
            if column.button(Button(f"Copy {band.name}")):
                members = drafting.dealt([Member(key, "dagger") for key in band.fighters])
                self._open(ui, drafting.roster_of(self.pool, f"My {band.name}", band.faction, members))

    def _members(self, ui: Ui, column: Column) -> None:
        members = self.roster.fighters
        sizes = " · ".join(f"{it.capitalize()} {sum(one.group == it for one in members)}" for it in GROUPS)
        column.heading(f"Battle groups: {sizes}")
        if not members:
            column.note("Click fighters on the right to add them. Start with a Hero to lead.")
        elif column.button("Even out the battle groups"):
            self._change(drafting.dealt(members))
        for index, member in enumerate(members):
            self._member(ui, column.take(82, 4), index, member)

    def _member(self, ui: Ui, rect: FRect, index: int, member: Member) -> None:
        members, profile, name = list(self.roster.fighters), profile_of(member), f"fighter {index + 1}"
        leads = drafting.may_lead(profile, self.roster.faction)
        ui.box(rect, "panel", "gold" if leads and not index else "line")
        _fighter(ui, rect, profile, "Leader · " * (leads and not index) + _figures(profile))
        if ui.touch(FRect(rect.topleft, (rect.w, 46)), "", focusable=False, kind="area").hovered:
            ui.tip(functools.partial(_card, profile=profile), rect, 330)
        row = FRect(rect.x + 8, rect.y + 49, rect.w - 16, 27)
        unit = min(1, row.w / 500)

        def place(left: float, width: float) -> FRect:
            return FRect(row.x + left * unit, row.y, width * unit, row.h)

        groups = [(it, it.capitalize()) for it in GROUPS]
        group = widgets.chooser(ui, place(0, 232), f"Group of {name}", groups, member.group)
        changed = msgspec.structs.replace(member, group=group)
        if member.profile:
            sizes = [(size, f"{size:g} mm") for size in sorted({*community.BASES, profile.base})]
            base = widgets.chooser(ui, place(240, 128), f"Base of {name}", sizes, profile.base)
            if base != profile.base:
                changed = msgspec.structs.replace(changed, profile=community.on_base(profile, base))
        if (
            leads
            and index
            and widgets.button(ui, place(374, 60), Button("Lead", name=f"Promote {name}")).clicked
        ):
            self._change([members.pop(index), *members])
        elif widgets.button(
            ui, place(440, 60).move_to(right=row.right), Button("Drop", name=f"Drop {name}")
        ).clicked:
            self._resize(members[:index] + members[index + 1 :])
        elif changed != member:
            self._change([*members[:index], changed, *members[index + 1 :]])

    def _resize(self, members: list[Member]) -> None:
        """Groups that the player has not arranged are dealt again."""
        untouched = drafting.dealt(self.roster.fighters) == list(self.roster.fighters)
        self._change(members)
        if untouched:
            self._change(drafting.dealt(self.roster.fighters))

    def _recruits(self, ui: Ui, column: Column) -> None:
        column.heading("Add fighters")
        self.search = column.entry("Search", self.search, hint="A name, a faction or a runemark", limit=60)
        pool, faction, words = self.pool, self.roster.faction, self.search.casefold().split()
        own = [key for key, it in pool.fighters.items() if it.faction == faction]
        guests = [key for key, it in pool.fighters.items() if drafting.may_join(pool, it, faction)]
        for title, keys in ((pool.factions[faction].name, own), ("Allies, thralls and monsters", guests)):
            column.text(title, "strong", "muted")
            keys.sort(
                key=lambda key: (pool.fighters[key].imported, "hero" not in pool.fighters[key].runemarks)
            )
            found = [key for key in keys if all(word in self._words(key) for word in words)]
            column.note("" if found else "Nobody matches.")
            for key in found:
                self._recruit(ui, column.take(48, 4), key)

    def _words(self, key: str) -> str:
        it = self.pool.fighters[key]
        return " ".join((it.name, self.pool.factions[it.faction].name, *it.runemarks)).casefold()

    def _recruit(self, ui: Ui, rect: FRect, key: str) -> None:
        profile, members = self.pool.fighters[key], self.roster.fighters
        touch = ui.touch(rect, f"Add {profile.name}")
        if ui.shows(rect):
            widgets.plate(ui, rect, touch)
            guest = " · ".join((self.pool.factions[profile.faction].name, *profile.runemarks))
            _fighter(
                ui, rect, profile, _figures(profile) if profile.faction == self.roster.faction else guest
            )
        if touch.hovered:
            ui.tip(functools.partial(_card, profile=profile), rect, 330)
        if touch.clicked and len(members) >= shelf.MOST_MEMBERS:
            ui.notify(f"A list holds at most {shelf.MOST_MEMBERS} fighters. Drop one first.")
        elif touch.clicked:
            smallest = min(GROUPS, key=lambda group: sum(it.group == group for it in members))
            new = drafting.recruit(self.pool, key, smallest)
            if new.profile and (like := [it for it in members if it.id == key]):
                based = community.on_base(new.profile, profile_of(like[-1]).base)
                new = msgspec.structs.replace(new, profile=based) if based.base != new.profile.base else new
            self._resize([*members, new])
