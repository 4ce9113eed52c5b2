"""The edits that a referee may make to a game, and when they take effect."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs.chance import Flow
from ecs.components import Component, Step
from ecs.errors import IllegalAnswer
from ecs.events import Event
from ecs.journal import Remark
from ecs.table import Table
from ecs.world import World
from systems.calling import Caller, Place

MOVE, WOUNDS, REMOVE = "move", "wounds", "remove"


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


class Referee(Caller):
    """A game subclasses it, to word its rolls and allow edits. As it stands it allows none."""

    step = ""
    """The name under which the game has registered `run` as a step."""
    watched: tuple[type[Component], ...] = ()
    """The components that say where models are and how hurt."""
    removal = "Take off the table"

    # What a game overrides. These are only asked about one of `models`.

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

    # Judging and making an edit.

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
