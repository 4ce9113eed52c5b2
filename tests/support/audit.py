"""Plays one game at random, checking as it goes everything that every game must keep to."""

import itertools
import random
import re

import msgspec

from ecs import saves
from ecs.components import Model
from ecs.decisions import plain
from ecs.errors import IllegalAnswer
from ecs.journal import fingerprint
from ecs.world import World
from systems.bots.players import at_random

LONGEST_GAME = 20_000
LOCKSTEP = 8
"""For how many decisions a copy and a loaded game are played beside the original."""

JUNK = [
    "",
    "no-such-answer",
    -1,
    10**12,
    (),
    ((),),
    ("no-such-answer", 0),
    (0, 0, 0, 0, 0),
    None,
    1.5,
    {"a": 1},
]
CODE = re.compile(
    r"\b[a-z]+(?:_[a-z0-9]+)+\b|\b[a-z]{2,}\.[a-z]{2,}\b|[{}]|\(-?\d+, -?\d+\)|[(\[]'|<\w+ |\bNone$"
)
WORD = re.compile(r"\w+(?:[-./]\w+)*")


def position(table):
    asked = table.pending and (fingerprint(table.pending), table.pending.prompt)
    return asked, table.inputs, table.world.snapshot()


def assert_same(table, expected, what):
    *found, state = position(table)
    if state != expected[2]:
        pairs = ((key[0], state.get(key), expected[2].get(key)) for key in state | expected[2])
        raise AssertionError(f"{what} differs: {[pair for pair in pairs if pair[1] != pair[2]]}")
    assert found == list(expected[:2]), f"{what} is at another question: {found} for {expected[:2]}"


def near_misses(answer):
    """A legal answer with one part missing, added or replaced."""
    yield from ((answer,), "no-such-answer", -(10**6), 10**6, ())
    if isinstance(answer, tuple):
        yield from (answer[:-1], (*answer, 0), answer[::-1], answer * 2)
        for index, part in list(enumerate(answer))[:4]:
            yield from ((*answer[:index], wrong, *answer[index + 1 :]) for wrong in near_misses(part))


class Audit:
    def __init__(self, catalog, scenario, seed, folder):
        self.catalog, self.game = catalog, catalog.game(scenario.game)
        self.table = catalog.start(scenario, seed)
        self.rng = random.Random(seed)
        self.path = folder / f"{scenario.id}-{seed}.hexfray"
        self.file = saves.SaveFile(self.table, self.path)
        self.rules = catalog.rules(scenario.game)
        self.prose = {
            word for rule in self.rules.values() for word in WORD.findall(f"{rule.title} {rule.full_text}")
        }
        self.ids = {key for key in self.rules if not key.isalpha()}
        self.follower, self.followed = World(), 0
        self.scratch = self.table.copy()
        self.history, self.twins, self.kinds, self.texts = [], {}, set(), set()
        self.next_sample = self.twinned_at = 0

    def play(self, greed=0.0, limit=None, closely=LONGEST_GAME):
        """Play to the end, or for `limit` decisions. After `closely` of them, only samples are checked.

        `greed` is the share of answers that `greedy` gives, which leads to parts of a game that chance misses.
        """
        try:
            while self.table.pending and len(self.history) != limit:
                assert len(self.history) < LONGEST_GAME, "the game does not end"
                self.decide(greed, closely=len(self.history) < closely)
            self.check_end()
        except Exception as error:
            error.add_note(f"At decision {len(self.history)}, after {[it[1] for it in self.history[-3:]]}.")
            error.add_note(f"{self.path} is this game a little earlier.")
            raise
        return len(self.history)

    def finish(self):
        """Play the rest of a long game on a copy, with no checks but those that need no journal."""
        table = self.table.copy()
        while table.pending:
            assert table.decisions < LONGEST_GAME, "the game does not end"
            table.answer(table.pending.domain.sample(self.rng))
        self.check_rules(table)

    def decide(self, greed, closely):
        table, answered, before = self.table, len(self.history), position(self.table)
        thoroughly = answered == self.next_sample or table.pending.kind not in self.kinds
        if closely or thoroughly:
            self.check_journal()
            self.check_question(thoroughly)
        if answered == self.next_sample:
            self.twins = {"a copy": table.copy(), "a loaded game": self.reloaded()}
            self.twinned_at = answered
            self.next_sample += LOCKSTEP + self.rng.randint(1, 2 + answered * (2 if closely else 8))
        if closely and self.rng.random() < 0.25:
            self.scratch.rewind(table.bookmark())
            assert_same(self.scratch, before, "a rewound table")
        policy = self.game.bots["greedy"] if self.rng.random() < greed else at_random
        answer = policy(table.world, table.pending, self.rng)
        assert_same(table, before, "a game that was only looked at")
        self.history.append((before, answer))
        table.answer(answer)
        for what, twin in self.twins.items():
            twin.answer(answer)
            assert_same(twin, position(table), what)
        if answered - self.twinned_at == LOCKSTEP // 2:
            self.check_undo(self.rng.choice([table, self.twins["a loaded game"]]), LOCKSTEP)
        if answered - self.twinned_at == LOCKSTEP:
            self.twins = {}

    def reloaded(self):
        self.file.write()
        loaded = self.catalog.load(self.path)
        assert not loaded.notices, f"a loaded game says {loaded.notices}"
        assert_same(loaded, position(self.table), "a loaded game")
        assert loaded.world.digest() == self.table.world.digest(), "a loaded game has another digest"
        return loaded

    def check_undo(self, table, decisions):
        now, events = position(table), list(table.journal.events)
        undone = self.history[-decisions:]
        for before, _ in reversed(undone):
            table.undo(table.way_back(range(len(table.header.seats))))
            assert_same(table, before, "an undone game")
        for _, answer in undone:
            table.answer(answer)
        assert_same(table, now, "a game that was undone and redone")
        assert table.journal.events == events, "a game that was undone and redone has another history"

    def check_journal(self):
        events = self.table.journal.events
        self.ids.update(model.key for _, model in self.table.world.all(Model) if not model.key.isdigit())
        for event in events[self.followed :]:
            self.follower.follow(event)
            self.check_words(event.title, event.detail, event.pop, *(throw.label for throw in event.throws))
            if event.aside:
                self.check_words(event.aside.title, event.aside.detail)
        self.followed = len(events)
        assert self.follower.snapshot() == self.table.world.snapshot(), (
            "a world that follows the journal differs"
        )

    def check_question(self, thoroughly):
        decision = self.table.pending
        assert decision.prompt, f"{decision.kind} has no prompt"
        assert 0 <= decision.seat < len(self.table.header.seats), f"{decision.kind} is put to no seat"
        assert not decision.routine or decision.routine in self.game.routines, (
            f"{decision.routine} is not offered"
        )
        self.check_words(decision.prompt)
        for choice in getattr(decision.domain, "choices", ()):
            self.check_words(choice.label, choice.note, choice.barred)
        legal = list(itertools.islice(decision.domain.candidates(), 12 if thoroughly else 1))
        assert legal, f"{decision.kind} is a dead end"
        if thoroughly:
            self.kinds.add(decision.kind)
            for answer in legal:
                assert not decision.domain.refusal(answer), f"{decision.kind} refuses its own {answer!r}"
            self.check_illegal([*JUNK, *near_misses(plain(decision.domain.sample(self.rng)))])
            self.check_words(self.game.status(self.table.world))
            msgspec.json.encode(self.game.facts(self.table.world))

    def check_illegal(self, answers):
        table = self.table
        before, decision, events = position(table), table.pending, len(table.journal.events)
        for answer in answers:
            try:
                accepted = not decision.domain.refusal(plain(answer))
            except IllegalAnswer:
                accepted = False
            if accepted:
                table.copy().answer(answer)
                continue
            try:
                table.answer(answer)
            except IllegalAnswer as error:
                assert str(error), f"{answer!r} was refused without a reason"
            assert table.pending is decision, f"the illegal {answer!r} was taken"
        assert_same(table, before, "a game that refused answers")
        assert len(table.journal.events) == events, "refusing an answer made an event"

    def check_words(self, *texts):
        for text in set(texts) - self.texts:
            self.texts.add(text)
            raw = CODE.findall(text) or (set(WORD.findall(text)) & self.ids) - self.prose
            assert not raw, f"a raw id is shown: {raw} in {text!r}"

    def check_rules(self, table):
        unknown = table.world.applied.keys() - self.rules.keys() - {""}
        assert not unknown, f"not in the rule reference: {sorted(unknown)}"

    def check_end(self):
        table = self.table
        self.check_journal()
        self.reloaded()
        self.check_rules(table)
        if table.pending is None:
            seats, outcome = range(len(table.header.seats)), table.outcome
            assert outcome.title and set(outcome.winners) <= set(seats), f"a faulty {outcome}"
            assert not self.game.cooperative or len(outcome.winners) in (0, len(seats)), (
                "some seats won alone"
            )
            self.check_words(outcome.title, outcome.detail, self.game.status(table.world))
            self.check_undo(table, 2)
