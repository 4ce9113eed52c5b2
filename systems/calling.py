"""Puts a roll or a draw into words, for a person who makes it with real dice or cards."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from ecs.chance import Die, Draw, Roll
from ecs.components import Model, Owner
from ecs.decisions import Answer, Choice
from ecs.world import World

Place = tuple[int, ...]
NOBODY = -1
"""The seat of a roll that is made for the game's own models."""


class Call(NamedTuple):
    """A roll or a draw, as it is put to a person."""

    words: str
    """Whose it is and what it is for: "Draik: attack roll against Ur-Ghul 1"."""
    seat: int | None = None
    """None if it is everybody's."""
    note: str = ""
    places: tuple[Place, ...] = ()
    """Where on the board each thing drawn belongs."""


class Caller:
    """As it stands it words any roll or draw, from its kind."""

    purposes: ClassVar[Mapping[str, str]] = {}
    """By kind of roll or draw. `{target}` is filled in."""
    notes: ClassVar[Mapping[str, str]] = {}
    unseen: frozenset[str] = frozenset()
    """Kinds of draw that nobody looks at, such as the making of a deck."""

    def call(self, world: World, chance: Roll | Draw) -> Call:
        purpose, cause = self._purpose(world, chance), chance.cause
        seat = self.seat_of(world, chance.by) if chance.by else chance.seat
        who = self.name(world, chance.by) or ("" if seat is None else self.seat_name(world, seat))
        words = f"{who}: {purpose}" if who else purpose[0].upper() + purpose[1:]
        return Call(f"{words} ({cause})" if cause else words, seat, self.notes.get(chance.kind, ""))

    def name(self, world: World, entity: int) -> str:
        model = world.find(entity, Model)
        return model.name if model else ""

    def seat_of(self, world: World, entity: int) -> int | None:
        owner = world.find(entity, Owner)
        return owner.seat if owner else None

    def seat_name(self, world: World, seat: int) -> str:
        return f"Player {seat + 1}"

    def die_name(self, die: Die, count: int) -> str:
        """What to pick up: "3 D6"."""
        return f"{count} {die.name.upper()}"

    def dice_words(self, roll: Roll) -> str:
        return " and ".join(self.die_name(die, count) for die, count in Counter(roll.dice).items())

    def face_name(self, face: int | str) -> str:
        return str(face).capitalize()

    def drawn(self, world: World, draw: Draw, item: Answer) -> Choice:
        """How one thing in a bag is offered."""
        return Choice(item, str(item))

    def _purpose(self, world: World, chance: Roll | Draw) -> str:
        noun, target = ("roll", chance.target) if isinstance(chance, Roll) else ("draw", 0)
        purpose = self.purposes.get(chance.kind, f"{chance.kind.replace('-', ' ')} {noun}")
        if target:
            return purpose.format(target=self.name(world, target))
        return purpose.partition(" {")[0].removesuffix(" against").removesuffix(" to")
