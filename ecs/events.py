"""What happened and why. The log, the animation, undo and replay all read these."""

from typing import Annotated, NamedTuple

import msgspec

from ecs.components import Component

NO_SIDE = -1

Points = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
Amount = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]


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


class Blow(msgspec.Struct, frozen=True, array_like=True):
    """Who did some damage. What the target had no wounds left for is not counted."""

    side: int
    source: str
    """A kind of model or a card. With `NO_SIDE`, for terrain and hazards, it may be a rule's id."""
    damage: Points


class Luck(msgspec.Struct, frozen=True, array_like=True):
    """The damage that the dice gave one side's attack on another, beside the odds from before the roll."""

    side: int
    against: int
    rolled: Points
    expected: Amount
    variance: Annotated[float, msgspec.Meta(ge=0, le=1e12)]
    chance: Annotated[float, msgspec.Meta(ge=0, le=1)]
    """Of doing any damage."""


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
    blow: Blow | None = None
    luck: Luck | None = None

    def words(self, seat: int | None) -> tuple[str, str]:
        """The title and detail that one seat may read."""
        if self.aside is not None and self.aside.seat == seat:
            return self.aside.title, self.aside.detail
        return self.title, self.detail
