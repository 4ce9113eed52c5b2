import pytest

from ecs.chance import roll
from ecs.components import Owner, Traits
from ecs.hooks import Modifier, Moment
from ecs.world import World


def test_handlers_are_ordered_by_timing_then_seat_then_holder_then_rule():
    world, moment = World(), Moment()
    for rule, timing in (("b", 0), ("a", 0), ("early", -1)):
        moment.on(rule, timing)(print)
    second_seat = world.spawn(Traits(("a", "early")), Owner(1))
    first_seat = world.spawn(Traits(("b", "a", "unhooked")), Owner(0))
    also_first = world.spawn(Traits(("a",)), Owner(0))
    nobody, bare = world.spawn(Traits(("b",))), world.spawn()
    found = moment.handlers(world, [bare, also_first, second_seat, nobody, first_seat])
    assert [(holder, rule) for holder, rule, _ in found] == [
        (second_seat, "early"),
        (nobody, "b"),
        (first_seat, "a"),
        (first_seat, "b"),
        (also_first, "a"),
        (second_seat, "a"),
    ]


def test_a_moment_runs_plain_handlers_and_those_that_ask():
    world, moment, seen = World(), Moment(), []

    @moment.on("dodge")
    def dodge(world, holder, blow):
        seen.append((blow, (yield from roll("dodge"))))

    @moment.on("flinch")
    def flinch(world, holder, blow):
        seen.append((blow, holder))

    holder = world.spawn(Traits(("dodge", "flinch")))
    flow = moment.run(world, [holder], "claw")
    assert next(flow).kind == "dodge"
    with pytest.raises(StopIteration):
        flow.send((5,))
    assert seen == [("claw", 5), ("claw", holder)]


def test_a_modifier_applies_in_order_and_names_only_the_rules_that_changed_the_value():
    world, move = World(), Modifier(lambda world, entity: ("double", "swift", "idle"))
    move.on("double", timing=1)(lambda world, holder, value, bonus: value * 2)
    move.on("swift")(lambda world, holder, value, bonus: value + bonus)
    move.on("idle")(lambda world, holder, value, bonus: value)
    holders = [world.spawn()]
    assert move.apply(world, holders, 3, 1) == 8
    assert move.explain(world, holders, 3, 1) == (8, ("swift", "double"))
