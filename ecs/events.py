"""What happened and why. The log, the animation, undo and replay all read these."""

from typing import NamedTuple

import msgspec

from ecs.components import Component


class Change(NamedTuple):
    entity: int
    kind: type[Component]
    old: Component | None
    new: Component | None


class Throw(msgspec.Struct, frozen=True, array_like=True):
    """Dice to show: what they were rolled for, and the name and face of each."""

    label: str
    dice: tuple[tuple[str, int | str], ...]


class Aside(msgspec.Struct, frozen=True, array_like=True):
    """The fuller wording of an event, for the one seat that may know it."""

    seat: int
    title: str
    detail: str = ""


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of the log. Without a title it is silent, and only carries changes."""

    rule: str = ""
    title: str = ""
    detail: str = ""
    actor: int = 0
    target: int = 0
    show: str = ""
    """How to stage it: `move`, `attack`, `heal`, `appear`, `vanish`, `banner`, `card`, or a game's own word."""
    path: tuple[tuple[int, ...], ...] = ()
    """The places passed through, the start included; or the one place where it happened."""
    throws: tuple[Throw, ...] = ()
    pop: str = ""
    """A word or two to float over the target, or over the actor if there is none."""
    art: str = ""
    aside: Aside | None = None
    changes: tuple[Change, ...] = ()

    def words(self, seat: int | None) -> tuple[str, str]:
        """The title and detail that one seat may read."""
        if self.aside is not None and self.aside.seat == seat:
            return self.aside.title, self.aside.detail
        return self.title, self.detail
