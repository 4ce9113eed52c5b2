"""Where one rule of Warcry meets another."""

import msgspec
import pytest

from ecs.errors import BadInput
from support.warcry import BROODKIN, PIT, PROVEN, Battle, block, blue, move, part, red, spot, tower
from systems.warcry import content
from systems.warcry.content_check import check_content
from systems.warcry.records import Content
from systems.warcry.rules import attacks, field
from systems.warcry.warbands import suits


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
    check_content(Content(abilities={key: msgspec.structs.replace(card, note="Corrected.")}))
    other = "double" if card.cost in ("reaction", "trait") else "reaction"
    with pytest.raises(BadInput, match="cost"):
        check_content(Content(abilities={key: msgspec.structs.replace(card, cost=other)}))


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


def dice_from(battle, key, target, x, y):
    """The attack dice that the odds count on, for an attack from somewhere else."""
    world, fighter = battle.world, battle.world.named(key)
    weapon, there = field.profile(world, fighter).weapons[0], field.bodies(world)[fighter].at(spot(x, y))
    return attacks.declare(world, fighter, weapon, world.named(target), there).strike.attacks


def test_ash_bomb_is_in_the_odds_of_an_attack_from_the_end_of_a_move():
    battle = Battle(blue("a", "ruinator", 10, 10), red("b", BROODKIN, 15, 10), sets=[[[3, 1]]])
    battle.do(("ability", "warcry.ash-bomb"), spot(8, 10))
    assert (dice_from(battle, "b", "a", 11.4, 10), dice_from(battle, "b", "a", 11.6, 10)) == (3, 4)


def test_leonine_roar_is_in_the_odds_of_an_attack_from_the_end_of_a_move():
    battle = Battle(blue("a", "chimera", 10, 10), red("b", BROODKIN, 19, 10), sets=[[[3, 1]]])
    battle.do(("ability", "warcry.leonine-roar"))
    assert (dice_from(battle, "b", "a", 13.5, 10), dice_from(battle, "b", "a", 19, 10)) == (3, 4)


def test_dead_of_night_keeps_an_ash_bomb_under_four_inches():
    battle = Battle(blue("a", "ruinator", 10, 10), sets=[[[3, 1]]], twist="dead-of-night")
    battle.do(("ability", "warcry.ash-bomb"))
    assert "see" in battle.refusal(spot(14.63, 10)) and not battle.refusal(spot(14.62, 10))


def test_perilous_platform_fails_on_a_three_when_it_is_shaken():
    fighters = blue("a", PROVEN, 15, 10, 4.5), red("b", "fomoroid-crusher", 20.5, 10)
    battle = Battle(*fighters, terrain=[piece("realmshaper-engine", 15, 10)], dice={"falling": [3]})
    battle.do(move(("walk", 16, 10, 4.5)), ("b", "warcry.unthinking-destruction"))
    assert battle.asked == "landing"


@pytest.mark.parametrize(("faces", "asked"), [([6, 1, 1], False), ([4, 1, 1], True)])
def test_ensnaring_strike_pins_before_slippery(faces, asked):
    fighters = blue("a", "carrion-catcher-hook", 10, 10), red("b", "skink-club", 11.5, 10)
    battle = Battle(*fighters, sets=[[[4, 1]]], dice={"attack": [faces]})
    battle.do(("ability", "warcry.ensnaring-strike"), ("attack", "Snatcher-hook", "b"), "none")
    assert (battle.asked == "reaction") == asked


def test_inspiring_presence_cannot_pick_a_monster_that_has_activated():
    fighters = blue("m", "chimera", 10, 10), blue("a", "slaughterborn-greataxe", 14, 10)
    presence = "ability", "warcry.inspiring-presence"
    assert not Battle(*fighters[::-1], sets=[[[3, 1]]]).refusal(presence)
    battle = Battle(*fighters, red("b", BROODKIN, 25, 10), sets=[[[3, 1]]]).do(("wait",), "b", ("wait",), "a")
    assert "yet to activate" in battle.refusal(presence)


def test_a_monster_has_no_reaction_of_its_faction():
    known = content.shipped()
    monster = msgspec.structs.replace(known.fighters["chimera"], faction="darkoath-savagers")
    assert not suits(known.abilities["warcry.instinctive-dodge"], monster)


def test_realmshaper_slopes_and_low_terrain_are_counted_when_they_act():
    battle = Battle(blue("a", BROODKIN, 18.1, 10), terrain=[piece("realmshaper-engine", 15, 10)])
    battle.do(move(("climb", 18.1, 10, 1)), ("wait",), spot(19, 10))
    assert battle.world.applied["gnarlwood.realmshaper-slopes"] == 1
    battle = Battle(blue("a", BROODKIN, 16.7, 8), terrain=[piece("palisade", 15, 10)])
    assert battle.do(move(("walk", 16.7, 12))).world.applied["gnarlwood.low-terrain"] == 1


def test_unscalable_branches_are_counted_when_a_fighter_comes_down_on_them():
    battle = Battle(blue("a", "fury", 10, 8), terrain=[piece("gnarloak", 15, 10)], dice={"impact": [1]})
    battle.do(move(("fly", 12, 8, 8), ("jump", 15, 8, 8)))
    assert (battle["a"]["damage"], battle.asked, battle.world.applied["gnarlwood.unscalable"]) == (
        3,
        "landing",
        1,
    )


def test_a_realm_of_fire_and_ash_is_counted_when_it_worsens_a_landing():
    fighters = blue("a", PROVEN, 15, 11, 3), red("b", "shatterer", 25, 11)
    battle = Battle(*fighters, traits=True, dice={"impact": [3]}, **tower())
    battle.do(move(("jump", 17, 11)))
    assert (battle["a"]["damage"], battle.world.applied["warcry.a-realm-of-fire-and-ash"]) == (3, 1)


@pytest.mark.parametrize("words", ["text", "brief"])
def test_a_corrected_card_may_have_only_its_own_numbers_in_braces(words):
    card = msgspec.structs.replace(content.shipped().abilities["warcry.rush"], **{words: "+{speed} Move"})
    with pytest.raises(BadInput, match="in braces"):
        check_content(Content(abilities={"warcry.rush": card}))
