"""The coach of a first game, which explains each idea once, at the moment that it first matters.

What has been taught is a component and each lesson is an event, so undo, saves and replays need nothing more.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from assets import ROOT
from assets.reader import Record, read_record
from ecs.components import TABLE, Component
from ecs.decisions import Decision
from ecs.events import Event
from ecs.world import World

Pointer = int | tuple[int, ...] | str
"""A model, a place on the board, or the start of a control's label."""
Cue = Callable[[World, Decision], Sequence[Pointer]]
"""What to point at if a lesson applies to a decision, and otherwise nothing."""


class Lesson(Record, frozen=True):
    title: str
    text: str
    """True at any moment, since it can be read again later."""
    art: str
    decision: str = ""
    """The kind of decision that it comes before. Without one, a rule calls `teach`."""
    do: str = ""
    """What to click. It is shown only while that can be done."""
    points: tuple[str, ...] = ()
    """Controls to point at, besides whatever its cue finds."""
    repeats: bool = False
    """It comes back whenever it applies and there is nothing new to say."""
    symbols: tuple[str, ...] = ()
    """Faces of the dice that are shown with it, each as `die/face`."""


class Taught(Component, frozen=True):
    """The topics so far, in order. A game stores a subclass, which is on the table only if it is coached."""

    taught: tuple[str, ...] = ()


class Coach:
    def __init__(self, game: str, memory: type[Taught], pupil: int | None = None) -> None:
        """With a `pupil`, only that seat's decisions bring lessons."""
        self.game, self.memory, self.pupil = game, memory, pupil
        self.rule = f"{game}.tutorial"
        self.cues: dict[str, Cue] = {}

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        """By topic, the most urgent first."""
        return read_record(ROOT / self.game / "coach" / "lessons.toml", dict[str, Lesson])

    def cue(self, topic: str) -> Callable[[Cue], Cue]:
        """A lesson with no cue applies to every decision of its kind."""
        return lambda cue: self.cues.setdefault(topic, cue)

    def taught(self, world: World) -> tuple[str, ...]:
        known = world.find(TABLE, self.memory)
        return known.taught if known else ()

    def teach(self, world: World, topic: str, *pointers: Pointer) -> None:
        if world.has(TABLE, self.memory) and topic not in (taught := self.taught(world)):
            world.put(self.memory((*taught, topic)))
            lesson = self.lessons[topic]
            model = next((it for it in pointers if isinstance(it, int)), 0)
            places = tuple(it for it in pointers if isinstance(it, tuple))
            world.emit(self.rule, _heading(lesson), show="lesson", art=lesson.art, target=model, path=places)

    def before(self, world: World, decision: Decision) -> Decision:
        """Teach what a decision calls for, up to the first new lesson with something to do."""
        if (
            world.has(TABLE, self.memory)
            and self.pupil in (None, decision.seat)
            and not decision.domain.forced()
        ):
            fresh = [topic for topic in self.lessons if topic not in self.taught(world)]
            for topic, pointers in self.applying(world, decision, fresh):
                self.teach(world, topic, *pointers)
                if self.lessons[topic].do:
                    break
        return decision

    def applying(
        self, world: World, decision: Decision, topics: Sequence[str]
    ) -> Iterator[tuple[str, Sequence[Pointer]]]:
        """Those of some topics that apply to a decision, each with what it points at."""
        for topic in topics:
            lesson, cue = self.lessons[topic], self.cues.get(topic)
            if lesson.decision == decision.kind and (
                (found := cue(world, decision) if cue else ()) or not cue
            ):
                yield topic, (*found, *lesson.points)

    def topic_of(self, event: Event) -> str:
        """The topic that an event teaches, if any."""
        lessons = self.lessons.items() if event.rule == self.rule else ()
        return next((topic for topic, lesson in lessons if event.title == _heading(lesson)), "")


def _heading(lesson: Lesson) -> str:
    return f"Coach: {lesson.title}"
