"""The tutorial's coach, which explains each idea once, at the moment that it first matters."""

import functools

from assets.reader import Record, read_record
from ecs.components import TABLE
from ecs.world import World
from systems.underworlds.components import Lessons
from systems.underworlds.content import FOLDER

RULE = "underworlds.tutorial"


class Lesson(Record, frozen=True):
    title: str
    text: str
    art: str
    symbols: tuple[str, ...] = ()
    """Faces of the dice that are shown with it."""


@functools.cache
def lessons() -> dict[str, Lesson]:
    return read_record(FOLDER / "lessons.toml", dict[str, Lesson])


def still_to_teach(world: World, topic: str) -> bool:
    known = world.find(TABLE, Lessons)
    return known is not None and topic not in known.taught


def teach(world: World, topic: str) -> None:
    if still_to_teach(world, topic):
        world.put(Lessons((*world.the(Lessons).taught, topic)))
        lesson = lessons()[topic]
        world.emit(RULE, f"Coach: {lesson.title}", lesson.text, show="card", art=lesson.art)
