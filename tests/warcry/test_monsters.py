"""Monsters, those who hunt them, and the Fomoroid Crusher. The Chimera's radius is 2.067″."""

import random

import pytest

from assets.scenarios import Scenario
from support.warcry import PIT, PROVEN, SWARM, Battle, block, blue, move, part, red, spot, tower
from systems.terminal.games import CATALOG
from systems.warcry import components as c
from systems.warcry.game import GAME
from systems.warcry.rules import attacks, field, muster

WAIT, END = ("wait",), ("end",)
BITE, HIT = ("attack", "Fangs", "b"), ("attack", "Greatblade", "m")
FOMOROID = "fomoroid-crusher"


def use(name):
    return "ability", f"warcry.{name}"


def rampage(dice_set, *more, x=13, damage=0, setup=None, **dice):
    fighters = blue("m", "chimera", 10, 10, damage=damage), red("b", PROVEN, x, 10, state="done"), *more
    return Battle(*fighters, sets=[[dice_set] if dice_set else []], dice=dice, **setup or {})


def hunt(dice_set, *more, damage=0, **dice):
    fighters = blue("a", PROVEN, 13, 10), red("m", "chimera", 10, 10, damage=damage), *more
    return Battle(*fighters, sets=[[dice_set] if dice_set else []], dice=dice)


def test_monster_activations_are_three_of_one_action():
    battle = rampage(None, x=25, setup={"spares": False})
    for x in (11, 12, 13):
        assert (battle.facts["round"], battle.facts["actions"]) == (1, 1)
        battle.do(move(("walk", x, 10)))
    assert battle.facts["round"] == 2


def test_a_monster_has_no_reaction_no_universal_ability_and_no_treasure():
    battle = rampage([2, 1], x=25, setup={"treasure": [[14, 13]]})
    assert battle.refusal(use("rush"))
    assert battle.world.get(battle.world.named("m"), c.Fighter).reactions == ()
    assert battle.do(move(("walk", 14, 10.3))).asked == "action"
    assert not battle["m"]["treasure"]


def test_monster_deployment():
    table, rng = (
        CATALOG.start(Scenario("warcry", "Test", setup={"first": "darkoath-with-chimera"}), 0),
        random.Random(0),
    )
    while table.pending.kind != "deploy":
        table.answer("dagger" if table.pending.kind == "monster-group" else table.pending.domain.sample(rng))
    groups = [table.world.get(it, c.Fighter).group for it in field.warband(table.world, 0)]
    assert (groups.count("dagger"), sorted(map(groups.count, ("shield", "hammer")))) == (1, [2, 3])
    assert GAME.facts(table.world)["fighters"]["chimera"]["group"] == "dagger"
    spots = muster.deployment_spots(table.world, table.world.named("chimera"))
    x = 24 if table.world.the(c.Plan).turned == 0 else 6
    assert (spots.refusal(spot(x, 16)), bool(spots.refusal(spot(x, 16.2)))) == ("", True)


def test_monster_footing():
    def alight(x):
        return Battle(blue("m", "chimera", 5, 11), dice={"impact": [1]}, **tower()).do(
            move(("fly", x, 11, 3))
        )

    assert alight(13)["m"]["at"] == [13, 11, 3]
    battle = alight(11.5)
    assert (battle.asked, battle.seat) == ("landing", 1)
    assert battle.refusal(spot(5.3, 11))
    assert battle.do(spot(5.5, 11))["m"]["damage"] == 3


def test_a_monster_takes_no_test_at_a_pit_edge_but_does_on_a_platform():
    profile = {
        "name": "Ogre",
        "faction": "chaos-monsters",
        "points": 300,
        "move": 5,
        "toughness": 5,
        "wounds": 40,
    }
    weapon = {"name": "Fist", "range": 1, "attacks": 3, "strength": 5, "damage": [3, 6]}
    setup = tower()
    setup["content"]["fighters"] = {
        "ogre": profile | {"base": 50.8, "height": 3, "runemarks": ["monster"], "weapons": [weapon]}
    }
    fighters = blue("pit", "ogre", 18.8, 10), blue("high", "ogre", 11.2, 11, 3), blue("man", PROVEN, 19.2, 13)
    world = Battle(*fighters, pits=[PIT], **setup).world
    found = [[it.rule for it in attacks.perils(world, world.named(key))] for key in ("pit", "high", "man")]
    assert found == [[], ["warcry.falling-test"], ["delve.pit-edge"]]


@pytest.mark.parametrize(("damage", "inches", "dealt"), [(10, 12, 15), (11, 10, 12), (30, 8, 9), (44, 4, 3)])
def test_damage_table(damage, inches, dealt):
    battle = rampage(None, damage=damage, attack=[[6, 3, 1, 1, 1, 1]])
    assert (battle["m"]["move"], battle.do(BITE)["b"]["damage"]) == (inches, dealt)


def test_monstrous_reach():
    battle = Battle(blue("m", "chimera", 7, 11), red("b", PROVEN, 10.5, 11, 4), sets=[[[2, 1]]], **tower(4))
    assert "range" in battle.refusal(BITE)
    assert BITE in battle.do(use("monstrous-reach")).table.pending.domain.candidates()


def test_drag_and_maul():
    battle = rampage([3, 3], x=18, ability=[[3, 4, 6]]).do(use("drag-and-maul"))
    assert "within 1" in battle.refusal(spot(14, 10))
    assert (battle.do(spot(10, 13))["b"]["at"], battle["b"]["damage"]) == ([10, 13, 0], 6)


def test_demolishing_rampage():
    setup = block(part("obstacle platform", [10, 8, 6, 6], 3))
    setup["content"]["pieces"]["span"] = {"name": "span", "parts": [part("platform", [16, 10, 4, 2], 3, 2.8)]}
    setup["terrain"].append({"piece": "span", "at": [0, 0]})
    fighters = blue("m", "chimera", 7.5, 11), red("b", PROVEN, 12, 11, 3), red("c", PROVEN, 18, 11, 3)
    battle = Battle(*fighters, sets=[[[4, 1]]], treasure=[[14, 9, 3]], dice={"impact": [1, 2]}, **setup)
    battle.do(use("demolishing-rampage"), ("c", "b"))
    assert [(battle[it]["at"], battle[it]["damage"]) for it in "bc"] == [([12, 11, 0], 1), ([18, 11, 0], 3)]
    assert (field.terrain(battle.world).mat.features, battle.facts["treasure"]) == ((), [[14, 9, 0]])


@pytest.mark.parametrize(("damage", "inches"), [(0, 10), (41, 3)])
def test_binding_ropes(damage, inches):
    assert hunt([2, 3], damage=damage, ability=[[3, 4, 6]]).do(use("binding-ropes"))["m"]["move"] == inches


def test_only_those_who_face_a_monster_hunt_and_no_beast_does():
    world = hunt(None, blue("s", SWARM, 20, 5), red("r", PROVEN, 25, 5)).world
    hunters = [key for key in "amsr" if "warcry.taunt" in world.get(world.named(key), c.Fighter).abilities]
    assert hunters == ["a"]


@pytest.mark.parametrize(("face", "dice"), [(6, 5), (5, 6)])
def test_go_for_the_eyes(face, dice):
    world = hunt([3, 1], attack=[[face, 1, 1, 1], [6, 1, 1, 1]]).do(use("go-for-the-eyes"), HIT, HIT).world
    monster = world.named("m")
    assert (
        attacks.declare(world, monster, field.profile(world, monster).weapons[0], world.named("a")).strike[0]
        == dice
    )


def test_taunt():
    battle = hunt([4, 2], blue("b", PROVEN, 7, 10), ability=[[1, 4]]).do(use("taunt"), WAIT, "m")
    assert "taunted" in battle.refusal(BITE)
    assert not battle.refusal(("attack", "Fangs", "a"))


@pytest.mark.parametrize(("face", "dealt"), [(3, 0), (4, 3)])
def test_tail_whip(face, dealt):
    assert rampage([2, 1], x=15, ability=[face]).do(use("tail-whip"))["b"]["damage"] == dealt


def test_leonine_roar():
    battle = rampage([3, 1], red("c", PROVEN, 7, 10), attack=[4]).do(use("leonine-roar"), WAIT, "c", HIT)
    assert battle["m"]["damage"] == 3 * 2


def test_fiery_breath():
    battle = rampage([4, 5], red("c", PROVEN, 10, 16.5), red("d", PROVEN, 3, 10)).do(use("fiery-breath"))
    assert [battle[it]["damage"] for it in "bcd"] == [5, 5, 0]


def test_bloody_trophy():
    fighters = blue("a", FOMOROID, 10, 10), red("b", PROVEN, 12, 10, state="done")
    battle = Battle(*fighters, sets=[[[2, 1]]], dice={"attack": [6]}).do(("attack", "Fists", "b"))
    assert battle.do(use("bloody-trophy")).facts["wild"] == [1, 0]


@pytest.mark.parametrize(("face", "dealt"), [(1, 0), (2, 1), (5, 4)])
def test_hurl_masonry(face, dealt):
    fighters = blue("a", FOMOROID, 8, 10), red("b", PROVEN, 8, 18)
    assert "obstacle" in Battle(*fighters, sets=[[[2, 4]]]).refusal(use("hurl-masonry"))
    battle = Battle(*fighters, sets=[[[2, 4]]], dice={"ability": [face]}, **tower())
    assert battle.do(use("hurl-masonry"))["b"]["damage"] == dealt


def test_rampaging_charge():
    battle = Battle(blue("a", FOMOROID, 10, 10), red("b", PROVEN, 17, 10), sets=[[[3, 5]]])
    assert battle.do(use("rampaging-charge"), move(("walk", 15, 10)))["b"]["damage"] == 5


def test_unthinking_destruction():
    fighters = blue("a", PROVEN, 13, 11, 3), blue("c", PROVEN, 15.5, 11, 3), red("b", FOMOROID, 8, 11)
    battle = Battle(*fighters, dice={"falling": [3, 2]}, **tower())
    battle.do(move(("walk", 10.8, 11, 3)), ("b", "warcry.unthinking-destruction"))
    assert (battle.asked, battle.table.pending.subject) == ("landing", battle.world.named("c"))
