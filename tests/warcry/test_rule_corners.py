"""Where one rule of Warcry meets another."""

import msgspec
import pytest

from ecs.errors import BadInput
from support.warcry import BROODKIN, PIT, PROVEN, Battle, block, blue, move, part, red, spot, tower
from systems.warcry import content, setup
from systems.warcry.records import Content


def piece(name, x, y, **more):
    return {"piece": name, "at": [x, y], **more}


def test_treasure_that_is_left_does_not_hide_the_next_one_on_the_way():
    battle = Battle(blue("a", "broodmaster", 10, 10), treasure=[[10.5, 11.4], [14, 11.4]])
    battle.do(move(("walk", 16, 10)), "no", "yes")
    assert battle["a"]["treasure"] and battle.facts["treasure"] == [[10.5, 11.4, 0]]


def test_pit_crossing_does_not_stop_a_walk_along_a_low_sluice_over_the_pit():
    battle = Battle(blue("a", "broodmaster", 19.7, 11, 1), pits=[PIT], terrain=[piece("low-sluice", 22, 11)])
    assert "pit" in battle.refusal(move(("jump", 24.3, 11, 1)))
    route = battle.table.pending.domain.moves.reach().route(spot(24.25, 11, 1))
    battle.do(("move", route.path))
    assert (battle["a"]["at"], battle["a"]["damage"]) == ([24.25, 11, 1], 0)


def test_a_move_with_a_flight_in_it_cannot_end_climbing():
    battle = Battle(blue("a", "fury", 7, 11), **tower(5))
    assert "surface" in battle.refusal(move(("fly", 9.3, 11, 4), ("climb", 9.3, 11, 4.1)))
    assert not battle.refusal(move(("fly", 9.3, 11, 4), ("climb", 10.2, 11, 5)))


@pytest.mark.parametrize(("x", "damage"), [(14.5, 0), (16, 3)])
def test_hazardous_sluice_hurts_the_flooder_who_walks_on_to_the_next_one(x, damage):
    wheel = part("unscalable", [13, 11, 1, 1], 2, tags=["mechanism"])
    terrain = block(wheel)
    terrain["content"]["pieces"]["block"]["rules"] = ["delve.engine-on"]
    terrain["terrain"] += [piece("sluice", 12.5, 10.2, key="near"), piece("sluice", 17.5, 10.2, key="far")]
    dice = {"sluices": [2], "damage": [[1, 1], [3]]}
    battle = Battle(blue("a", PROVEN, 13.5, 10.2, 2), sets=[[[2, 1]]], dice=dice, **terrain)
    battle.do(("ability", "delve.engine-on"), ("near", "far"), move(("walk", x, 10.2, 2)))
    assert battle["a"]["damage"] == 2 + damage


@pytest.mark.parametrize(
    "key", ["warcry.rush", "warcry.counter", "warcry.seeking-glory", "warcry.eightfold-allies"]
)
def test_an_ability_can_be_corrected_but_not_turned_into_another_kind(key):
    card = content.shipped().abilities[key]
    setup.check_content(Content(abilities={key: msgspec.structs.replace(card, note="Corrected.")}))
    other = "double" if card.cost in ("reaction", "trait") else "reaction"
    with pytest.raises(BadInput, match="cost"):
        setup.check_content(Content(abilities={key: msgspec.structs.replace(card, cost=other)}))


def fort():
    """A pole from (10, 10) to (11, 11), and east of it a manned palisade with its platform behind."""
    terrain = block(
        part("obstacle", [11, 10, 4, 1], 3.5, tags=["palisade"]),
        part("obstacle", [10, 10, 1, 1], 3.5),
        part("platform", [10, 6, 5, 4], 3, 2.75, tags=["battlement"]),
    )
    terrain["content"]["pieces"]["block"]["rules"] = ["gnarlwood.manned-palisade"]
    return Battle(
        blue("a", PROVEN, 11, 11.65), red("b", BROODKIN, 12, 7, 3), dice={"damage": [[4]]}, **terrain
    )


def test_manned_palisade_spares_whoever_climbs_the_pole_beside_it():
    assert fort().do(move(("climb", 11, 11.65, 2)))["a"]["damage"] == 0


def test_manned_palisade_hurts_whoever_crosses_on_to_it_from_the_pole():
    battle = fort().do(move(("climb", 10.5, 11.65, 1), ("climb", 11.5, 11.65, 1), ("climb", 13, 11.65, 1)))
    assert battle["a"]["damage"] == 4


def test_siege_ladders_are_a_bonus_action_so_the_carrier_may_still_wait():
    terrain = [piece("fortified-platform", 10, 10)]
    battle = Battle(blue("a", PROVEN, 10, 13.2, ladder=True), terrain=terrain, deployment="siege")
    battle.do(("action", "warcry.siege-ladders"))
    battle.do(battle.options[0], ("wait",))
    assert (battle["a"]["ladder"], battle["a"]["state"]) == (False, "waiting")


def test_get_in_the_pit_is_no_melee_kill_for_seeking_glory():
    fighters = blue("a", PROVEN, 18.6, 10), red("b", BROODKIN, 17.2, 10, leader=True, state="done")
    dice = {"attack": [[2, 2, 2, 2]], "pit": [4]}
    battle = Battle(*fighters, terrain=[piece("mawpit", 15, 10)], sets=[[[3, 1]]], traits=True, dice=dice)
    battle.do(("ability", "gnarlwood.get-in-the-pit"), ("attack", "Greatblade", "b"))
    assert (battle["b"]["state"], battle.facts["wild"]) == ("down", [0, 0])
