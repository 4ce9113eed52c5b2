import gc
import hashlib

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.components import TABLE, Agenda, Component, Model, Owner, Position, Secret, component
from ecs.world import Processor, World, derived, derived_each, replayed
from systems.movement import occupants


@component("test.hand")
class Hand(Secret, frozen=True):
    cards: tuple[str, ...] = ()


def journalled():
    world = World()
    world.events = []
    return world


def test_two_worlds_used_in_turn_never_see_each_other():
    one, other = World(), World()
    entity = one.spawn(Position((1, 1)))
    assert other.spawn(Position((2, 2))) == entity
    one.set(entity, Owner(0))
    assert other.all(Owner) == ()
    assert one.get(entity, Position).at == (1, 1)
    assert other.get(entity, Position).at == (2, 2)


def test_queries_are_in_order_of_id_whatever_the_history():
    world = World()
    entities = [world.spawn() for _ in range(40)]
    for entity in reversed(entities):
        world.set(entity, Owner(0))
    world.remove(entities[3], Owner)
    world.set(entities[3], Owner(1))
    assert [entity for entity, _ in world.all(Owner)] == entities


def test_a_stripped_entity_is_empty_and_its_id_is_not_used_again():
    world = World()
    first = world.spawn(Owner(0), Position((0, 0)))
    world.strip(first)
    world.strip(first)
    assert not world.has(first, Owner)
    assert world.find(first, Position) is None
    with pytest.raises(KeyError):
        world.get(first, Owner)
    assert world.spawn() == first + 1


def test_queued_steps_run_in_order_before_those_that_were_waiting():
    world = World()
    world.queue("later")
    world.queue("first", ("second", 2))
    assert world.the(Agenda).steps == (("first",), ("second", 2), ("later",))


def test_an_event_carries_the_changes_since_the_last_one_and_no_others():
    world = journalled()
    world.put(Owner(0))
    world.emit("one", "One")
    world.update(TABLE, Owner, seat=1)
    world.put(Owner(1))
    world.emit("two", "Two")
    world.flush()
    assert [event.changes for event in world.events] == [
        ((TABLE, Owner, None, Owner(0)),),
        ((TABLE, Owner, Owner(0), Owner(1)),),
    ]


def test_rules_are_tallied_without_a_journal_and_outside_the_state():
    world = World()
    before = world.digest()
    world.emit("cover", "In cover")
    world.count("cover")
    assert world.applied == {"cover": 2}
    assert world.digest() == before


def test_a_seat_sees_its_own_secrets_and_nobody_elses():
    world = World()
    mine, theirs = world.spawn(Hand(0, ("ace",))), world.spawn(Hand(1, ("two",)), Owner(1))
    assert (mine, Hand) in world.seen_by(0)
    assert (theirs, Hand) not in world.seen_by(0)
    assert (theirs, Owner) in world.seen_by(0)
    assert not any(kind is Hand for _, kind in world.seen_by(None))


def test_a_derived_value_is_worked_out_again_only_when_its_components_change():
    calls = []

    @derived(Owner)
    def seats(world):
        calls.append(world)
        return [owner.seat for _, owner in world.all(Owner)]

    world, other = World(), World()
    entity = world.spawn(Owner(3))
    before = world.snapshot()
    assert seats(world) == [3]
    world.set(entity, Position((0, 0)), Owner(3))
    assert (seats(world), len(calls)) == ([3], 1)
    assert seats(other) == []
    world.remove(entity, Owner)
    assert seats(world) == []
    world.restore(before)
    assert seats(world) == [3]


def test_a_value_derived_for_each_entity_is_kept_until_its_components_change():
    calls = []

    @derived_each(Owner)
    def seat(world, entity):
        calls.append(entity)
        return world.get(entity, Owner).seat

    world = World()
    first, second = world.spawn(Owner(0)), world.spawn(Owner(1))
    assert [seat(world, entity) for entity in (first, second, first)] == [0, 1, 0]
    assert calls == [first, second]
    world.set(first, Owner(2))
    assert seat(world, first) == 2


@given(st.lists(st.tuples(st.sampled_from(["set", "remove", "keep", "restore"]), *[st.integers(0, 3)] * 2)))
def test_patched_queries_and_repeated_restores_agree_with_a_world_built_afresh(moves):
    world = World()
    entities = [world.spawn() for _ in range(4)]
    kept = [world.snapshot()] * 2
    for move, which, where in moves:
        before = occupants(world)
        as_it_was = {at: list(crowd) for at, crowd in before.items()}
        if move == "set":
            world.set(entities[which], Position((where, 0)))
        elif move == "remove":
            world.remove(entities[which], Position)
        elif move == "keep":
            kept[which % 2] = world.snapshot()
        else:
            world.restore(kept[which % 2])
            assert world.snapshot() == kept[which % 2]
        fresh = World()
        fresh.restore(world.snapshot())
        assert (world.all(Position), occupants(world)) == (fresh.all(Position), occupants(fresh))
        assert before == as_it_was


def test_a_model_is_found_by_its_key():
    world = World()
    entity = world.spawn(Model("draik", "Janus Draik", "", 0))
    assert world.named("draik") == entity
    world.update(entity, Model, key="janus")
    assert world.named("janus") == entity


def test_processors_run_in_the_order_given_on_their_own_world():
    ran = []

    class Noting(Processor):
        def process(self, world):
            ran.append((type(self).__name__, world))

    world, _ = World([type("B", (Noting,), {})(), type("A", (Noting,), {})()]), World()
    world.process()
    assert ran == [("B", world), ("A", world)]


def test_abandoned_worlds_are_deleted():
    gc.collect()
    World()
    before = len(esper.list_worlds())
    for _ in range(50):
        World()
    assert len(esper.list_worlds()) <= before + 1


def test_two_components_cannot_share_a_name():
    with pytest.raises(ValueError, match="owner"):
        component("owner")(type("Rival", (Component,), {}))


def test_the_digest_of_a_known_state_never_changes():
    world = World()
    world.spawn(Owner(1))
    state = b'{"1 agenda":{},"1 census":{"entities":2},"2 owner":{"seat":1}}'
    assert world.digest() == hashlib.blake2b(state, digest_size=16).hexdigest()


components = st.builds(Owner, st.integers(0, 2)) | st.builds(Position, st.tuples(*[st.integers(0, 1)] * 2))
edits = st.lists(
    st.tuples(st.sampled_from(["spawn", "set", "remove", "strip"]), st.integers(0, 9), components)
)


def edit(world, script):
    entities = []
    for action, pick, held in script:
        if action == "spawn" or not entities:
            entities.append(world.spawn(held))
            continue
        entity = entities[pick % len(entities)]
        if action == "set":
            world.set(entity, held)
        elif action == "remove":
            world.remove(entity, type(held))
        else:
            world.strip(entity)


def view(world):
    return world.snapshot(), world.all(Owner), world.all(Position), world.digest()


@given(edits, edits)
def test_restoring_a_snapshot_gives_that_state_from_any_other(first, second):
    world, other = World(), World()
    edit(world, first)
    edit(other, second)
    view(other)
    other.restore(world.snapshot())
    assert view(other) == view(world)
    assert other.spawn() == world.spawn()


@given(edits)
def test_following_events_gives_the_same_state_and_unfollowing_takes_it_back(script):
    world, follower = journalled(), World()
    empty = view(follower)
    edit(world, script)
    world.flush()
    for event in world.events:
        follower.follow(event)
    assert view(follower) == view(world)
    for event in reversed(world.events):
        follower.unfollow(event)
    assert view(follower) == empty


def test_a_marked_moment_survives_changes_additions_and_removals():
    world = World()
    moved, gone = world.spawn(Position((1, 1))), world.spawn(Position((2, 2)))
    world.mark()
    before = world.snapshot()
    world.set(moved, Position((3, 3)), Owner(0))
    world.set(moved, Position((4, 4)))
    world.remove(gone, Position)
    world.remove(world.spawn(Owner(1)), Owner)
    assert world.marked() == before != world.snapshot()
    world.mark()
    assert world.marked() == world.snapshot()


def test_a_replayed_result_is_given_again_only_when_the_whole_world_is_as_it_was():
    @replayed
    def place(world, entity):
        return [world.get(entity, Position)]

    world = World()
    one, other = world.spawn(Position((1, 1))), world.spawn(Position((2, 2)))
    assert place(world, one) is not place(world, one)
    start = world.snapshot()

    def replay(snapshot, at):
        world.restore(snapshot)
        world.set(other, Position(at))
        return place(world, one)

    first = replay(start, (3, 3))
    assert place(world, other) == [Position((3, 3))]
    world.set(one, Position((5, 5)))
    assert place(world, one) == [Position((5, 5))]
    assert replay(start, (4, 4)) is not first
    assert replay(start, (3, 3)) is first
    assert replay({**start, (one, Position): Position((6, 6))}, (3, 3)) == [Position((6, 6))]


def test_what_is_derived_from_an_entitys_own_components_outlasts_changes_to_anothers():
    @derived_each(Owner, own=(Position,))
    def place(world, entity):
        return [world.find(entity, Position)]

    world = World()
    one, other = world.spawn(Position((1, 1))), world.spawn(Position((2, 2)))
    kept = place(world, one)
    assert place(world, other) == [Position((2, 2))]
    world.remove(other, Position)
    assert place(world, other) == [None]
    assert place(world, one) is kept
    world.set(other, Owner(0))
    assert place(world, one) is not kept
