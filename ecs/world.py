"""One game's state: components in an esper world of its own."""

import bisect
import functools
import hashlib
import itertools
import weakref
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import esper
import msgspec

from ecs.components import NAMES, TABLE, Agenda, C, Census, Component, Model, Secret, Step
from ecs.events import Blow, Change, Event

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
_Key = tuple[int, type[Component]]
Snapshot = dict[_Key, Component]

_UNKNOWN: Any = object()
_serials = itertools.count()
_abandoned: list[str] = []
_dependants: dict[type[Component], list[object]] = {}
_menders: dict[type[Component], list[tuple[object, Callable[..., object]]]] = {}


class Processor(esper.Processor):
    """What happens by itself between steps. Its `process(world)` may queue a step, but never asks."""


class World:
    """esper keeps one world current for the whole process, so every call to it selects this one first.

    The ledger indexes the same components by entity and kind. It makes a lookup, the commonest thing that
    rules do, one step instead of three, and a snapshot one shallow copy.
    """

    def __init__(self, processors: Iterable[Processor] = ()) -> None:
        self._name = f"hexfray-{next(_serials)}"
        esper.switch_world(self._name)
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)
        self._created = 0
        self._ledger: Snapshot = {}
        self._restored: Snapshot = {}
        self._written: set[_Key] = set()
        """Where the ledger may differ from the snapshot that was last restored."""
        self._at_mark: dict[_Key, Component | None] = {}
        """What was there at the last `mark`, wherever something has been written since."""
        self._memo: dict[object, Any] = {}
        self._replayed: dict[object, tuple[dict[_Key, Component | None], Any]] = {}
        """Results of `replayed` functions, each with how the world then differed from the restored snapshot."""
        self._changes: list[Change] = []
        self.events: list[Event] | None = None
        """The current step's events, or None when no journal is kept."""
        self.applied: Counter[str] = Counter()
        """How often each rule has acted. A tally for reports, not part of the game's state."""
        self.dealt: Counter[tuple[int, str]] = Counter()
        """Another such tally: the damage of each `Blow`'s side and source."""
        for rank, processor in enumerate(processors):
            esper.add_processor(processor, priority=-rank)
        self._write(TABLE, Census, Census())
        self._write(TABLE, Agenda, Agenda())

    def get(self, entity: int, kind: type[C]) -> C:
        return self._ledger[entity, kind]  # type: ignore[return-value]

    def find(self, entity: int, kind: type[C]) -> C | None:
        return self._ledger.get((entity, kind))  # type: ignore[return-value]

    def has(self, entity: int, kind: type[Component]) -> bool:
        return (entity, kind) in self._ledger

    def the(self, kind: type[C]) -> C:
        """The table's own component of this kind."""
        return self._ledger[TABLE, kind]  # type: ignore[return-value]

    def all(self, kind: type[C]) -> tuple[tuple[int, C], ...]:
        """Every entity with this component, in order of id. esper is asked once, and writes keep the answer true."""
        found: tuple[tuple[int, C], ...] | None = self._memo.get(kind)
        if found is None:
            self._select()
            found = self._memo[kind] = tuple(sorted(esper.get_component(kind)))
        return found

    def among(self, entities: Iterable[int], kind: type[C]) -> list[tuple[int, C]]:
        """Those of some entities that have this component."""
        find = self._ledger.get
        return [(entity, held) for entity in entities if (held := find((entity, kind))) is not None]  # type: ignore[misc]

    def named(self, key: str) -> int:
        """The model with this key."""
        return _models_by_key(self)[key]

    def spawn(self, *components: Component) -> int:
        entity = self.the(Census).entities + 1
        self.put(Census(entity))
        self.set(entity, *components)
        return entity

    def set(self, entity: int, *components: Component) -> None:
        for new in components:
            self._change(entity, type(new), new)

    def put(self, *components: Component) -> None:
        """Set components of the table itself."""
        for new in components:
            self._change(TABLE, type(new), new)

    def update(self, entity: int, kind: type[Component], **fields: object) -> None:
        self._change(entity, kind, msgspec.structs.replace(self._ledger[entity, kind], **fields))

    def remove(self, entity: int, *kinds: type[Component]) -> None:
        """Take components off an entity, if it has them."""
        for kind in kinds:
            self._change(entity, kind, None)

    def strip(self, entity: int) -> None:
        self._select()
        held: tuple[Component, ...] = esper.components_for_entity(entity)
        self.remove(entity, *sorted(map(type, held), key=NAMES.__getitem__))

    def queue(self, *steps: str | Step) -> None:
        """Run these steps next, in this order, before whatever was already waiting."""
        added = tuple([(step,) if isinstance(step, str) else step for step in steps])
        self._change(TABLE, Agenda, Agenda(added + self.the(Agenda).steps))

    def count(self, rule: str) -> None:
        """Note that a rule changed a result, where that needs no line of its own in the log."""
        self.applied[rule] += 1

    def emit(self, rule: str, title: str, detail: str = "", blow: Blow | None = None, **fields: Any) -> None:
        """Tell what just happened. The event carries every change since the last, so change first."""
        self.applied[rule] += 1
        if blow is not None:
            self.dealt[blow.side, blow.source] += blow.damage
        if self.events is not None:
            self.events.append(Event(rule, title, detail, changes=tuple(self._changes), blow=blow, **fields))
            self._changes.clear()

    def flush(self) -> None:
        """Put the changes that no event has carried into a silent one."""
        if self.events is not None and self._changes:
            self.events.append(Event(changes=tuple(self._changes)))
            self._changes.clear()

    def process(self) -> None:
        self._select()
        esper.process(self)

    def snapshot(self) -> Snapshot:
        return self._ledger.copy()

    def mark(self) -> None:
        """Remember this moment for `marked`. Unlike a snapshot, it copies nothing."""
        self._at_mark.clear()

    def marked(self) -> Snapshot:
        """A snapshot of the world as it was at the last `mark`."""
        snapshot = self._ledger.copy()
        for key, held in self._at_mark.items():
            if held is None:
                snapshot.pop(key, None)
            else:
                snapshot[key] = held
        return snapshot

    def seen_by(self, seat: int | None) -> Snapshot:
        """A snapshot without other seats' secrets."""
        return {
            key: held
            for key, held in self._ledger.items()
            if not isinstance(held, Secret) or held.seat == seat
        }

    def restore(self, snapshot: Snapshot) -> None:
        """Become a snapshot, writing only what differs. Going back to the same one, as search does, is quickest."""
        ledger = self._ledger
        if snapshot == self._restored:
            stale = [key for key in self._written if ledger.get(key) != snapshot.get(key)]
        else:
            stale = [key for key, held in snapshot.items() if ledger.get(key) is not held]
            stale += ledger.keys() - snapshot.keys()
            self._restored = snapshot.copy()
            self._replayed.clear()
        for key in stale:
            self._write(*key, snapshot.get(key))
        self._written.clear()
        self._changes.clear()

    def forget_if_outdated(self, result: object) -> None:
        """A `replayed` result is about to work out more. If the world has moved on, it is not given again."""
        for call, (written, kept) in self._replayed.items():
            if kept is result and written != self._since_restored():
                del self._replayed[call]
                return

    def follow(self, event: Event) -> None:
        """Make the changes that an event made in another world."""
        for entity, kind, _, new in event.changes:
            self._write(entity, kind, new)

    def unfollow(self, event: Event) -> None:
        for entity, kind, old, _ in reversed(event.changes):
            self._write(entity, kind, old)

    def digest(self) -> str:
        """A hash of the whole state, the same on any machine."""
        state = {f"{entity} {NAMES[kind]}": held for (entity, kind), held in self._ledger.items()}
        return hashlib.blake2b(msgspec.json.encode(state, order="deterministic"), digest_size=16).hexdigest()

    def _since_restored(self) -> dict[_Key, Component | None]:
        return {key: self._ledger.get(key) for key in self._written}

    def _select(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def _change(self, entity: int, kind: type[Component], new: Component | None) -> None:
        old = self._ledger.get((entity, kind))
        if old != new:
            self._write(entity, kind, new)
            if self.events is not None:
                self._changes.append(Change(entity, kind, old, new))

    def _write(self, entity: int, kind: type[Component], new: Component | None) -> None:
        if esper.current_world != self._name:  # `_select`, without the call: this is the busiest method.
            esper.switch_world(self._name)
        while self._created < entity:
            self._created = esper.create_entity()
        key = entity, kind
        old, memo = self._ledger.get(key), self._memo
        self._written.add(key)
        self._at_mark.setdefault(key, old)
        if new is not None:
            self._ledger[key] = new
            esper.add_component(entity, new)
        elif old is not None:
            del self._ledger[key]
            esper.remove_component(entity, kind)
        if kind in memo:
            listed = memo[kind]
            place = bisect.bisect_left(listed, (entity,))
            entry = () if new is None else ((entity, new),)
            memo[kind] = listed[:place] + entry + listed[place + (old is not None) :]
        if kind in _dependants:
            for dependant in _dependants[kind]:
                if dependant in memo:
                    del memo[dependant]
        if kind in _menders:
            for dependant, mend in _menders[kind]:
                if dependant in memo:
                    memo[dependant] = mend(memo[dependant], entity, old, new)


def derived(*kinds: type[Component]) -> Callable[[Callable[[World], T]], Callable[[World], T]]:
    """Remember a function of a world until a component of one of these kinds changes in it."""

    def decorate(work_out: Callable[[World], T]) -> Callable[[World], T]:
        for kind in kinds:
            _dependants.setdefault(kind, []).append(work_out)

        @functools.wraps(work_out)
        def remembered(world: World) -> T:
            value: T = world._memo.get(work_out, _UNKNOWN)
            if value is _UNKNOWN:
                value = world._memo[work_out] = work_out(world)
            return value

        return remembered

    return decorate


def mended(
    kind: type[C], mend: Callable[[T, int, C | None, C | None], T]
) -> Callable[[Callable[[World], T]], Callable[[World], T]]:
    """`derived`, for an index over many entities: `mend(value, entity, old, new)` gives its next value."""

    def decorate(work_out: Callable[[World], T]) -> Callable[[World], T]:
        _menders.setdefault(kind, []).append((work_out, mend))
        return derived()(work_out)

    return decorate


def derived_each(
    *kinds: type[Component], own: Iterable[type[Component]] = ()
) -> Callable[[Callable[[World, K], T]], Callable[[World, K], T]]:
    """`derived` for a function of a world and one more argument, such as an entity.

    `own` are the kinds that it reads only from that entity, so that a change to another's forgets nothing.
    """

    def forget(known: dict[object, T], entity: int, old: object, new: object) -> dict[object, T]:
        known.pop(entity, None)
        return known

    def decorate(work_out: Callable[[World, K], T]) -> Callable[[World, K], T]:
        for kind in kinds:
            _dependants.setdefault(kind, []).append(work_out)
        for kind in own:
            _menders.setdefault(kind, []).append((work_out, forget))

        @functools.wraps(work_out)
        def remembered(world: World, argument: K) -> T:
            known: dict[K, T] | None = world._memo.get(work_out)
            if known is None:
                known = world._memo[work_out] = {}
            elif argument in known:
                return known[argument]
            value = known[argument] = work_out(world, argument)
            return value

        return remembered

    return decorate


def replayed(work_out: Callable[[World, K], T]) -> Callable[[World, K], T]:
    """For what a step works out before it asks, from too much of the world for `derived_each`.

    A search replays that step at every rewind. The first result after a snapshot is restored is kept, and is
    given again whenever the whole world is as it was then. One that reads the world later, and remembers what
    it read, must first call `World.forget_if_outdated`.
    """

    @functools.wraps(work_out)
    def remembered(world: World, argument: K) -> T:
        if not world._restored:
            return work_out(world, argument)
        known = world._replayed.get((work_out, argument))
        if known and len(known[0]) != len(world._written):
            return work_out(world, argument)
        written = world._since_restored()
        value: T = known[1] if known and known[0] == written else work_out(world, argument)
        world._replayed.setdefault((work_out, argument), (written, value))
        return value

    return remembered


@derived(Model)
def _models_by_key(world: World) -> dict[str, int]:
    return {model.key: entity for entity, model in world.all(Model)}
