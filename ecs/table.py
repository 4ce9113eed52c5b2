"""Runs a game: resumes its rules, rolls their dice, and stops whenever a seat must decide."""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import msgspec

from ecs.chance import Draw, Flow, Question, Roll, Stream
from ecs.components import TABLE, Agenda, Outcome, Script
from ecs.decisions import Answer, Decision, plain
from ecs.errors import BadInput, IllegalAnswer
from ecs.events import Aside, Event
from ecs.journal import How, Input, Journal, Remark, Undo, fingerprint
from ecs.steps import PROCESSORS, STEPS
from ecs.world import Snapshot, World


class Header(msgspec.Struct, frozen=True):
    """What is being played. It never changes during a game."""

    game: str
    scenario: str
    title: str
    seats: tuple[str, ...]
    seed: int


class Bookmark(NamedTuple):
    """A game at one question: the last rest point, and the inputs since. It holds no seed."""

    rest: Snapshot
    rolls: int
    answers: int
    """How many rolls, and how many inputs of any kind, came before the rest point."""
    inputs: tuple[Input, ...]


class Table:
    """Begin with `start`, `rewind` or `resume`; then `answer` each `pending` decision until there is none."""

    def __init__(self, header: Header, *, journal: bool = True) -> None:
        self.header = header
        self.seed = header.seed
        self.players: tuple[str, ...] = ("human",) * len(header.seats)
        self.world = World(kind() for kind in PROCESSORS.get(header.game, ()))
        self.journal = Journal() if journal else None
        self.world.events = self.journal.events if self.journal else None
        self.pending: Decision | None = None
        self.decisions = 0
        """How many answers seats have given to this table where there was more than one option."""
        self.asking: set[str] = set()
        """Routines whose decisions are asked even though they have a default."""
        self.notices: list[str] = []
        """What the players should be told about how this game was loaded."""
        self._flow: Flow[None] | None = None
        self._rest: Snapshot = {}
        self._rolls = self._rolls_at_rest = self._answers_at_rest = 0
        self._inputs: list[Input] = []
        self._again: deque[Input] = deque()

    @property
    def outcome(self) -> Outcome | None:
        return None if self.pending else self.world.find(TABLE, Outcome)

    @property
    def inputs(self) -> tuple[Input, ...]:
        """The answers and rolls of the unfinished step."""
        return tuple(self._inputs)

    def start(self, lay_out: Callable[[World], None]) -> None:
        """`lay_out` puts a game's components in the world and queues its first step."""
        lay_out(self.world)
        self._close_step()
        self._run(None)

    def answer(self, answer: Answer, *, automatic: bool = False, remark: Remark | None = None) -> None:
        """Answer the pending decision. Undo passes over an `automatic` answer."""
        if self.pending is None:
            raise IllegalAnswer("The game is over.")
        answer = plain(answer)
        if reason := self.pending.domain.refusal(answer):
            raise IllegalAnswer(reason)
        self.decisions += 1
        self._run(self._note(self.pending, answer, "automatic" if automatic else "chosen", remark))

    def bookmark(self) -> Bookmark:
        return Bookmark(self._rest, self._rolls_at_rest, self._answers_at_rest, tuple(self._inputs))

    def whim(self) -> int:
        """A seed for a bot's own randomness at this decision. It tells nothing about the dice."""
        return Stream(self.seed, -1 - self._answers_at_rest - len(self._inputs)).below(1 << 32)

    def rewind(self, bookmark: Bookmark, seed: int | None = None) -> None:
        """Put a table that keeps no journal at a bookmark. With a seed, its future dice are new ones."""
        if seed is not None:
            self.seed = seed
        self.world.restore(bookmark.rest)
        self._replay(bookmark.rolls, bookmark.answers, bookmark.inputs)

    def copy(self, seed: int | None = None) -> "Table":
        """The same game on a table of its own, without the history."""
        other = Table(self.header, journal=False)
        other.players, other.asking = self.players, set(self.asking)
        other.rewind(self.bookmark(), self.seed if seed is None else seed)
        return other

    def resume(self, inputs: Iterable[Input]) -> None:
        """Carry on from the end of the journal, which the world must already have followed."""
        assert self.journal is not None
        earlier = [given.how for record in self.journal.records for given in record.inputs]
        self._replay(earlier.count("chance"), len(earlier), inputs)

    def way_back(self, seats: Collection[int]) -> Undo | None:
        """What undoing the last choice of one of these seats would take."""
        return self.journal.last_choice(self.inputs, seats) if self.journal else None

    def undo(self, way: Undo) -> None:
        assert self.journal is not None
        records = self.journal.records
        inputs = records[way.step].inputs if way.step < len(records) else self.inputs
        self.world.flush()
        for event in reversed(self.journal.cut(way.step)):
            self.world.unfollow(event)
        self.resume(inputs[: way.answers])

    def _replay(self, rolls: int, answers: int, inputs: Iterable[Input]) -> None:
        self._flow, self._rolls, self._answers_at_rest = None, rolls, answers
        self._inputs.clear()
        self._again = deque(inputs)
        self._run(None)

    def _run(self, answer: Answer) -> None:
        self.pending = None
        while True:
            if self._flow is None:
                self._rest, self._rolls_at_rest = self.world.snapshot(), self._rolls
                if self.world.has(TABLE, Outcome):
                    return
                self._flow, answer = self._next_step(), None
            try:
                while True:
                    question = self._flow.send(answer)
                    answer = self._without_asking(question)
                    if answer is None:
                        assert isinstance(question, Decision)
                        self.world.flush()
                        self.pending = question
                        return
            except StopIteration:
                self.world.process()
                self._close_step()

    def _next_step(self) -> Flow[None]:
        steps = self.world.the(Agenda).steps
        if not steps:
            raise RuntimeError("the rules queued no next step and declared no outcome")
        name, *arguments = steps[0]
        if name not in STEPS:
            raise BadInput(f"this version has no step named {name!r}")
        self.world.put(Agenda(steps[1:]))
        flow = STEPS[str(name)](self.world, *arguments)
        if flow is not None:
            yield from flow

    def _close_step(self) -> None:
        if self.journal:
            self.world.flush()
            self.journal.close_step(self.inputs)
        self._flow = None
        self._answers_at_rest += len(self._inputs)
        self._inputs.clear()

    def _without_asking(self, question: Question) -> Answer:
        """The answer that the table can give itself, or None."""
        earlier = self._earlier_input(question) if self._again else None
        if not isinstance(question, Decision):
            scripted = self._scripted(question) if self.world.has(TABLE, Script) else None
            self._rolls += 1
            result = earlier.value if earlier else scripted or question.result(Stream(self.seed, self._rolls))
            return self._note(question, result, "chance")
        if earlier:
            if earlier.how == "chosen" or (earlier.how == "automatic" and question.default is None):
                # The table stopped here the first time, and the journal must come out the same.
                self.world.flush()
            return self._note(question, earlier.value, earlier.how, earlier.remark)
        if question.default is not None and question.routine not in self.asking:
            return self._note(question, question.default, "automatic")
        only = question.domain.forced()
        return self._note(question, only[0], "forced") if only else None

    def _earlier_input(self, question: Question) -> Input | None:
        given = self._again.popleft()
        judge = question.domain if isinstance(question, Decision) else question
        if (given.kind, given.seat, given.checksum) == fingerprint(question) and not judge.refusal(
            given.value
        ):
            return given
        self._again.clear()
        self.notices.append(
            "The last answers no longer fit the rules, so play goes on from just before them."
        )
        return None

    def _scripted(self, question: Roll | Draw) -> Answer:
        results = self.world.the(Script).results
        if not results.get(question.kind):
            return None
        first, *later = results[question.kind]
        self.world.put(Script({**results, question.kind: later}))
        try:
            result = question.completed(plain(first))
            reason = question.refusal(result)
        except IllegalAnswer:
            reason = "a result is made of whole numbers, words and lists"
        if reason:
            raise BadInput(f"{first!r} does not fit: {reason}", place=f"dice.{question.kind}")
        return result

    def _note(self, question: Question, answer: Answer, how: How, remark: Remark | None = None) -> Answer:
        self._inputs.append(Input(*fingerprint(question), answer, how, remark))
        if remark and self.journal and isinstance(question, Decision):
            title = f"{self.header.seats[question.seat]}: {remark.title}"
            aside = Aside(question.seat, title, remark.private) if remark.private else None
            self.journal.events.append(Event(title=title, detail=remark.reason, show="remark", aside=aside))
        return answer
