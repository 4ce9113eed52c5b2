"""Runs a game: resumes its rules, rolls their dice, and stops whenever a seat must decide."""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import msgspec

from ecs.chance import Draw, Flow, Question, Results, Roll, Stream
from ecs.components import TABLE, Agenda, Model, Outcome, Script, Step
from ecs.decisions import Answer, Decision, plain
from ecs.errors import BadInput, IllegalAnswer
from ecs.events import Aside, Event
from ecs.journal import REFEREE, Hand, How, Input, Journal, Remark, Undo, fingerprint
from ecs.steps import PROCESSORS, STEPS
from ecs.world import Snapshot, World

DICE, CARDS = "dice", "cards"
"""What `Table.entering` may hold."""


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
        self.entering: frozenset[str] = frozenset()
        """With `DICE` the table stops at each roll, and with `CARDS` at each draw, for a person to enter it."""
        self.notices: list[str] = []
        """What the players should be told about how this game was loaded."""
        self._flow: Flow[None] | None = None
        self._rest: Snapshot | None = None
        self._rolls = self._rolls_at_rest = self._answers_at_rest = 0
        self._inputs: list[Input] = []
        self._again: deque[Input] = deque()
        self._edits: list[Step] = []

    @property
    def outcome(self) -> Outcome | None:
        return None if self.pending else self.world.find(TABLE, Outcome)

    @property
    def inputs(self) -> tuple[Input, ...]:
        """The answers and rolls of the unfinished step."""
        return tuple(self._inputs)

    @property
    def awaited(self) -> Roll | Draw | None:
        """The roll or draw whose result the pending decision asks for."""
        domain = self.pending.domain if self.pending else None
        return domain.chance if isinstance(domain, Results) else None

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
        if isinstance(domain := self.pending.domain, Results):
            hand: Hand = "dice" if isinstance(domain.chance, Roll) else "cards"
            self._run(self._note_by_hand(domain.chance, answer, "table" if automatic else hand))
            return
        self.decisions += 1
        self._run(self._note(self.pending, answer, "automatic" if automatic else "chosen", remark))

    def roll(self) -> None:
        """Settle the `awaited` roll or draw as the table would have, had it not stopped."""
        assert self.pending is not None and self.awaited is not None
        self.answer(next(iter(self.pending.domain.candidates())), automatic=True)

    def edit_now(self, edit: Step) -> None:
        """Take back the unfinished step, which must have rolled nothing, run `edit`, and begin that step afresh.

        What was taken back stays in the journal, before the edit, so that an undo returns to the same question.
        """
        assert self.journal is not None and all(given.how != "chance" for given in self._inputs)
        inputs = (*self._inputs, Input("edit", REFEREE, 0, edit, "chosen"))
        self._cut(len(self.journal.records))
        self.world.queue(edit)
        self.world.flush()
        self.journal.close_step(inputs)
        self.resume(())

    def edit_later(self, edit: Step, promise: Remark) -> None:
        """Run `edit` when the unfinished step ends. A rule that is under way never sees the world shift."""
        self._note_edit(Input("edit-later", REFEREE, 0, edit, "chosen", promise))

    def bookmark(self) -> Bookmark:
        if self._rest is None:
            self._rest = self.world.marked()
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
        entries = self.entering & {DICE, CARDS}
        return self.journal.last_choice(self.inputs, seats, entries) if self.journal else None

    def undo(self, way: Undo) -> None:
        assert self.journal is not None
        records = self.journal.records
        inputs = records[way.step].inputs if way.step < len(records) else self.inputs
        self.go_back(way.step, inputs[: way.answers])

    def go_back(self, steps: int, inputs: Iterable[Input] = ()) -> None:
        """Keep only the first steps, and give the next one these inputs."""
        self._cut(steps)
        self.resume(inputs)

    def _cut(self, steps: int) -> None:
        assert self.journal is not None
        self.world.flush()
        for event in reversed(self.journal.cut(steps)):
            self.world.unfollow(event)

    def _replay(self, rolls: int, answers: int, inputs: Iterable[Input]) -> None:
        self._flow, self._rolls, self._answers_at_rest = None, rolls, answers
        self._inputs.clear()
        self._edits.clear()
        self._again = deque(inputs)
        self._run(None)

    def _run(self, answer: Answer) -> None:
        self.pending = None
        while True:
            if self._flow is None:
                self.world.mark()
                self._rest, self._rolls_at_rest = None, self._rolls
                if self.world.has(TABLE, Outcome):
                    return
                self._flow, answer = self._next_step(), None
            try:
                while True:
                    question = self._flow.send(answer)
                    answer = self._without_asking(question)
                    if answer is None:
                        self.world.flush()
                        self.pending = (
                            question if isinstance(question, Decision) else self._call_for(question)
                        )
                        return
            except StopIteration:
                self.world.process()
                if self._edits:
                    self.world.queue(*self._edits)
                    self._edits.clear()
                self._close_step()

    def _call_for(self, chance: Roll | Draw) -> Decision:
        results = Results(chance, chance.result(Stream(self.seed, self._rolls + 1)))
        secret = isinstance(chance, Draw) and chance.seat is not None
        return Decision(chance.seat or 0, "chance", "Enter the result.", results, chance.by, private=secret)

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
            if earlier:
                if earlier.hand:
                    return self._note_by_hand(question, earlier.value, earlier.hand)
            elif self.entering and not scripted and self._is_entered(question):
                return None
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

    def _is_entered(self, chance: Roll | Draw) -> bool:
        return (DICE if isinstance(chance, Roll) else CARDS) in self.entering and not chance.certain

    def _earlier_input(self, question: Question) -> Input | None:
        given = self._again.popleft()
        while given.seat == REFEREE:
            self._note_edit(given)
            if not self._again:
                return None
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

    def _note_edit(self, given: Input) -> None:
        self._inputs.append(given)
        self._edits.append(given.value)
        if self.journal and given.remark:
            self.world.flush()
            self.journal.events.append(
                Event(title=given.remark.title, detail=given.remark.reason, show="referee")
            )

    def _note_by_hand(self, chance: Roll | Draw, result: Answer, hand: Hand) -> Answer:
        self._rolls += 1
        self._inputs.append(Input(*fingerprint(chance), result, "chance", None, hand))
        self.world.flush()
        if self.journal and hand != "table":
            self.journal.events.append(self._entry(chance, result))
        return result

    def _entry(self, chance: Roll | Draw, result: Answer) -> Event:
        """The log's line for a result that was entered. It never shows cards, which may be secret."""
        whose = f": {model.name}" if (model := self.world.find(chance.by, Model)) else ""
        if isinstance(chance, Draw):
            return Event(title=f"Real cards entered{whose}", show="entered")
        throw = chance.shown(result, chance.kind.replace("-", " ").capitalize())
        return Event(title=f"Real dice entered{whose}", show="entered", throws=(throw,))

    def _note(self, question: Question, answer: Answer, how: How, remark: Remark | None = None) -> Answer:
        kind, seat, checksum = fingerprint(question)
        self._inputs.append(Input(kind, seat, checksum, answer, how, remark))
        if remark and self.journal and isinstance(question, Decision):
            title = f"{self.header.seats[question.seat]}: {remark.title}"
            aside = Aside(question.seat, title, remark.private) if remark.private else None
            self.journal.events.append(Event(title=title, detail=remark.reason, show="remark", aside=aside))
        return answer
