"""Playing beside the box: what to tell a person with real dice, and the edits that a referee may make."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from ecs.chance import Die, Draw, Flow, Roll
from ecs.components import Component, Model, Owner, Step
from ecs.decisions import Answer, Choice
from ecs.errors import IllegalAnswer
from ecs.events import Event
from ecs.journal import Remark
from ecs.table import Table
from ecs.world import World

Place = tuple[int, ...]
NOBODY = -1
"""The seat of a roll that is made for the game's own models."""
MOVE, WOUNDS, REMOVE = "move", "wounds", "remove"


class Call(NamedTuple):
    """A roll or a draw, as it is put to a person."""

    words: str
    """Whose it is and what it is for: "Draik: attack roll against Ur-Ghul 1"."""
    seat: int | None = None
    """None if it is everybody's."""
    note: str = ""
    places: tuple[Place, ...] = ()
    """Where on the board each thing drawn belongs."""


class Gauge(NamedTuple):
    """One kind of wound counter on a model."""

    label: str
    value: int
    most: int


class Edit(NamedTuple):
    verb: str
    model: int
    numbers: tuple[int, ...] = ()
    """The place of a `MOVE`, or a value for each gauge of `WOUNDS`."""


class Referee:
    """A game subclasses it. As it stands it words any roll or draw, and allows no edit."""

    step = ""
    """The name under which the game has registered `run` as a step."""
    watched: tuple[type[Component], ...] = ()
    """The components that say where models are and how hurt."""
    removal = "Take off the table"
    purposes: ClassVar[Mapping[str, str]] = {}
    """By kind of roll or draw. `{target}` is filled in."""
    notes: ClassVar[Mapping[str, str]] = {}
    unseen: frozenset[str] = frozenset()
    """Kinds of draw that nobody looks at, such as the making of a deck."""

    # Rolls and draws.

    def call(self, world: World, chance: Roll | Draw) -> Call:
        rolled = isinstance(chance, Roll)
        target, cause = chance.target if isinstance(chance, Roll) else 0, chance.cause
        plain = f"{chance.kind.replace('-', ' ')} {'roll' if rolled else 'draw'}"
        purpose = self.purposes.get(chance.kind, plain)
        purpose = purpose.format(target=self.name(world, target)) if target else purpose.partition(" {")[0]
        if not target:
            purpose = purpose.removesuffix(" against").removesuffix(" to")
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

    # Edits. The hooks are only asked about one of `models`.

    def models(self, world: World) -> Sequence[int]:
        """Those that may be edited."""
        return ()

    def gauges(self, world: World, model: int) -> Sequence[Gauge]:
        return ()

    def against_move(self, world: World, model: int, place: Place) -> str:
        return "It cannot be moved."

    def against_wounds(self, world: World, model: int, values: tuple[int, ...]) -> str:
        """Each value is already within its own gauge."""
        return ""

    def against_removal(self, world: World, model: int) -> str:
        return ""

    def fatal(self, world: World, model: int, values: tuple[int, ...]) -> bool:
        """Whether these wounds take it off the table."""
        return any(
            value >= gauge.most for value, gauge in zip(values, self.gauges(world, model), strict=True)
        )

    def whereabouts(self, world: World, model: int, place: Place) -> str:
        """A legal place in a few words, where pointing at it does not say it all."""
        return ""

    def move(self, world: World, model: int, place: Place) -> None:
        """Put it there, and set nothing off."""

    def wound(self, world: World, model: int, values: tuple[int, ...]) -> None:
        """Set its counters."""

    def after_wounds(self, world: World, model: int) -> Flow[None]:
        """What the rules make of wounds that are not fatal."""
        yield from ()

    def remove(self, world: World, model: int) -> Flow[None]:
        """Take it off the table by the rules, with nobody to thank for it."""
        yield from ()

    def refusal(self, world: World, edit: Edit) -> str:
        verb, model, numbers = edit
        if model not in self.models(world):
            return "That model is not in play."
        if verb == MOVE:
            return self.against_move(world, model, numbers)
        if verb == REMOVE:
            return self.against_removal(world, model)
        gauges = self.gauges(world, model)
        if verb != WOUNDS or len(numbers) != len(gauges):
            return "That is not an edit that a referee can make."
        for value, gauge in zip(numbers, gauges, strict=True):
            if not 0 <= value <= gauge.most:
                return f"{gauge.label}: from 0 to {gauge.most}."
        if numbers == tuple(gauge.value for gauge in gauges):
            return "It has those wounds already."
        fatal = self.fatal(world, model, numbers)
        return self.against_wounds(world, model, numbers) or (
            self.against_removal(world, model) if fatal else ""
        )

    def words(self, world: World, edit: Edit) -> tuple[str, str]:
        """The log's title and detail, from the world before the edit."""
        name = self.name(world, edit.model)
        if edit.verb == MOVE:
            where = self.whereabouts(world, edit.model, edit.numbers)
            return f"Referee: {name} is moved", f"Now {where}." if where else ""
        if edit.verb == REMOVE:
            return f"Referee: {name} is removed", ""
        pairs = zip(self.gauges(world, edit.model), edit.numbers, strict=True)
        changed = (
            f"{gauge.label}: {gauge.value} → {value}." for gauge, value in pairs if value != gauge.value
        )
        return f"Referee: wounds set on {name}", " ".join(changed)

    def run(self, world: World, verb: str, model: int, *numbers: int) -> Flow[None]:
        """The step that makes an edit. One that has had to wait is judged again."""
        edit = Edit(verb, model, numbers)
        if reason := self.refusal(world, edit):
            _tell(world, Event(title="Referee: an edit is dropped", detail=reason, show="referee"))
            return
        title, detail = self.words(world, edit)
        fatal = verb == REMOVE or (verb == WOUNDS and self.fatal(world, model, numbers))
        if verb == MOVE:
            self.move(world, model, numbers)
        elif verb == WOUNDS:
            self.wound(world, model, numbers)
        _tell(world, Event(title=title, detail=detail, target=model, show="referee", pop="Referee"))
        if fatal:
            yield from self.remove(world, model)
        elif verb == WOUNDS:
            yield from self.after_wounds(world, model)

    def between_actions(self, table: Table) -> bool:
        """Whether the unfinished step can be begun afresh without unsaying a roll or anything that was done."""
        assert table.journal is not None
        events = table.journal.unfinished
        if any(given.how == "chance" or given.seat < 0 for given in table.inputs):
            return False
        if any(change.kind in self.watched for event in events for change in event.changes):
            return False
        chosen = any(given.how == "chosen" for given in table.inputs)
        return not chosen or not any(event.title and event.show != "remark" for event in events)

    def make(self, table: Table, edit: Edit) -> None:
        """At once between actions, and otherwise when the action under way ends. Raises `IllegalAnswer`."""
        if reason := "The game is over." if table.pending is None else self.refusal(table.world, edit):
            raise IllegalAnswer(reason)
        step: Step = (self.step, edit.verb, edit.model, *edit.numbers)
        if self.between_actions(table):
            table.edit_now(step)
        else:
            title = f"Referee: an edit to {self.name(table.world, edit.model)} waits"
            table.edit_later(step, Remark(title, "It is made when the action under way ends."))


def _tell(world: World, event: Event) -> None:
    """An edit is no rule, so it is not counted as one."""
    world.flush()
    if world.events is not None:
        world.events.append(event)
