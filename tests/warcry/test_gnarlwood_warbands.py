"""The abilities, reactions and battle traits of the Horns of Hashut, the Rotmire Creed and the Hunters of Huanchi."""

import random

import pytest

from assets.scenarios import Scenario
from support.warcry import BROODKIN, PROVEN, Battle, blue, move, path, red, spot, tower
from systems.terminal.games import CATALOG
from systems.warcry.content import bundled
from systems.warcry.game import GAME
from systems.warcry.warbands import warband_faults

WAIT = ("wait",)
FOES_HIT = "attack", "Greatblade", "b"


def use(name):
    return "ability", f"warcry.{name}"


def hit(weapon):
    return "attack", weapon, "b"


def duel(profile, dice_set, *more, foe=PROVEN, x=12, damage=0, state="done", setup=None, **dice):
    fighters = blue("a", profile, 10, 10), red("b", foe, x, 10, state=state, damage=damage), *more
    return Battle(*fighters, sets=[[dice_set] if dice_set else []], dice=dice, **setup or {})


def attacked(profile, reaction, **dice):
    return duel(PROVEN, None, foe=profile, state="ready", **dice).do(FOES_HIT, ("b", f"warcry.{reaction}"))


def test_every_bundled_warband_is_legal():
    assert [fault for it in bundled().warbands.values() for fault in warband_faults(bundled(), it)] == []


@pytest.mark.parametrize(
    ("rule", "profile", "weapon"),
    [
        ("lay-to-waste", "ruinator-alpha-bident", "War bident"),
        ("cold-blooded-commander", "skink-starpriest", "Staff"),
    ],
)
def test_lay_to_waste_and_cold_blooded_commander(rule, profile, weapon):
    battle = duel(profile, [2, 1], damage=14, attack=[6])
    assert "nobody down" in battle.refusal(use(rule))
    assert battle.do(hit(weapon), use(rule), move(("walk", 14, 10)))["a"]["at"] == [14, 10, 0]
    assert battle.facts["actions"] == 1


@pytest.mark.parametrize(("damage", "dealt"), [(5, 4), (4, 1)])
def test_merciless_cruelty(damage, dealt):
    battle = duel("shatterer", [2, 1], damage=damage, attack=[[5, 1, 1]]).do(
        use("merciless-cruelty"), hit("Spear")
    )
    assert battle["b"]["damage"] == damage + dealt


@pytest.mark.parametrize(("face", "dealt"), [(3, 0), (5, 1), (6, 4)])
def test_stampede_of_iron(face, dealt):
    battle = duel("ruinator", [2, 4], x=17, ability=[face]).do(
        use("stampede-of-iron"), move(("walk", 12, 10))
    )
    assert battle.do(move(("walk", 15, 10)))["b"]["damage"] == dealt
    assert battle["a"]["effects"] == []


def test_ash_bomb():
    battle = duel("ruinator", [3, 1], state="ready", attack=[4]).do(use("ash-bomb"))
    assert "within 6" in battle.refusal(spot(10, 17))
    battle.do(spot(11, 12))
    assert (battle["a"]["toughness"], battle["b"]["toughness"], battle["right"]["toughness"]) == (4, 3, 3)
    assert battle.do(WAIT, "b", ("attack", "Greatblade", "a"), "none")["a"]["damage"] == 3 * 2


def test_ash_bomb_clears_when_the_round_ends():
    battle = duel("ruinator", [3, 1], setup={"spares": False}).do(use("ash-bomb"), spot(11, 12), WAIT, WAIT)
    assert (battle.facts["round"], battle["b"]["toughness"]) == (2, 4)


def test_engulfing_flames():
    others = red("c", PROVEN, 15, 12.5), red("d", PROVEN, 15, 6)
    battle = duel("demolisher-flamehurler", [3, 3], *others, x=15, ability=[4, 4]).do(
        use("engulfing-flames"), "b"
    )
    assert [battle[it]["damage"] for it in "bcd"] == [9, 6, 0]


def test_unleash_the_raging_taurus():
    battle = duel("ruinator", [4, 1], attack=[[6, 4, 1, 1]]).do(
        use("unleash-the-raging-taurus"), hit("Bident")
    )
    assert (battle["b"]["damage"], battle.facts["actions"], battle["a"]["effects"]) == (5 + 2, 2, [])


@pytest.mark.parametrize(("face", "burnt", "dealt"), [(4, 3, 0), (3, 0, 8)])
def test_breath_of_cinder_and_smoke(face, burnt, dealt):
    battle = duel(PROVEN, None, foe="ruinator", x=15, state="ready", ability=[face], attack=[4])
    battle.do(move(("walk", 13, 10)), ("b", "warcry.breath-of-cinder-and-smoke"), FOES_HIT, "none")
    assert (battle["a"]["damage"], battle["b"]["damage"]) == (burnt, dealt)


@pytest.mark.parametrize(("traits", "dealt"), [(True, 3), (False, 1)])
def test_a_realm_of_fire_and_ash(traits, dealt):
    fighters = blue("a", PROVEN, 15.5, 10, 3), red("b", "shatterer", 25, 3), red("c", "shatterer", 25, 6)
    battle = Battle(*fighters, traits=traits, dice={"impact": [3]}, **tower())
    assert battle.do(move(("jump", 18, 10, 0)))["a"]["damage"] == dealt


def test_blowpipe():
    battle = duel("mirefolk-outcast-shield", [2, 5], x=16, ability=[[4, 6]]).do(use("blowpipe"))
    assert (battle["b"]["damage"], battle["b"]["toughness"]) == (6, 3)


def test_gruesome_harvest():
    fighters = blue("a", "carrion-catcher-hook", 10, 10), red("b", PROVEN, 12, 10, damage=14, state="done")
    dice = {"attack": [6], "ability": [4], "initiative": [[1, 1, 2, 3, 4, 5], [1] * 6]}
    battle = Battle(
        *fighters, red("c", PROVEN, 10, 15, state="done"), sets=[[[2, 1]]], dice=dice, spares=False
    )
    battle.do(hit("Snatcher-hook"), use("gruesome-harvest"), WAIT, "save", "save", "first", use("blowpipe"))
    assert battle["c"]["damage"] == 2 * 3


@pytest.mark.parametrize(("face", "dealt", "effects"), [(2, 0, 0), (5, 5, 1)])
def test_hooked_net(face, dealt, effects):
    battle = duel("bloated-one-net", [2, 1], ability=[face]).do(use("hooked-net"))
    assert (battle["b"]["damage"], len(battle["b"]["effects"])) == (dealt, effects)


def test_lethal_injection():
    assert duel("witherlord", [3, 3], ability=[[4, 5, 6]]).do(use("lethal-injection"))["b"]["damage"] == 10


def test_slashing_attack():
    battle = duel("bloated-one-claws", [3, 4], red("c", PROVEN, 10, 14), ability=[3, 5]).do(
        use("slashing-attack")
    )
    assert (battle["b"]["damage"], battle["c"]["damage"]) == (1, 4)


@pytest.mark.parametrize(("face", "effects"), [(6, ["warcry.ensnaring-strike"]), (5, [])])
def test_ensnaring_strike(face, effects):
    battle = duel("witherlord", [4, 1], attack=[[face, 1, 1, 1]]).do(use("ensnaring-strike"), hit("Hook"))
    assert battle["b"]["effects"] == effects


def test_bile_blood():
    battle = attacked("witherlord", "bile-blood", attack=[[6, 6, 6, 1]], ability=[[2, 3, 6]])
    assert (battle["a"]["damage"], battle["b"]["damage"]) == (6, 12)


def test_waiting_for_the_lord_leech():
    away = "disengage", path(("walk", 8, 8))
    assert not duel(PROVEN, None, foe="witherlord", setup={"traits": True}).refusal(away)
    battle = duel(PROVEN, None, red("c", "bloated-one-net", 10, 12), foe="witherlord", setup={"traits": True})
    assert "Lord Leech" in battle.refusal(away)


def test_agile_climbers():
    battle = Battle(blue("a", "skink-club", 9.5, 10), sets=[[[2, 1]]], **tower(7))
    climb = move(("climb", 10.5, 10, 7))
    assert battle.refusal(climb)
    assert battle.do(use("agile-climbers"), climb)["a"]["at"] == [10.5, 10, 7]


def test_envenomed_weapons():
    battle = duel("skink-dartpipe", [2, 1], x=15, attack=[[5, 6], [5, 6]]).do(
        use("envenomed-weapons"), hit("Dartpipe")
    )
    assert battle["b"]["damage"] == 2 + 3
    assert battle.do(hit("Dartpipe"))["b"]["damage"] == 5 + 1 + 2


def test_hurled_bolas():
    battle = duel("skink-club", [3, 2], x=18, state="ready", ability=[6]).do(use("hurled-bolas"), WAIT, "b")
    assert battle.facts["actions"] == 1
    assert (
        duel("skink-club", [3, 2], state="waiting", ability=[6]).do(use("hurled-bolas"))["b"]["state"]
        == "done"
    )
    assert (
        duel("skink-club", [3, 2], state="waiting", ability=[5]).do(use("hurled-bolas"))["b"]["state"]
        != "done"
    )


def test_bellow_of_the_carnosaur():
    battle = duel("huanchis-claw", [3, 1], state="ready", attack=[[6, 4, 1, 1]]).do(
        use("bellow-of-the-carnosaur")
    )
    battle.do(WAIT, "b", ("attack", "Greatblade", "a"), "none")
    assert (battle["b"]["move"], battle["a"]["damage"]) == (3, 3 + 1)


def test_call_of_the_hunt():
    battle = duel("skink-hornblower-club", [3, 5], blue("c", "terrawing", 14, 10), x=25)
    assert battle.do(use("call-of-the-hunt"), move(("fly", 23, 10)))["b"]["damage"] == 5


def test_hit_and_run():
    battle = duel("skink-dartpipe", [4, 1], attack=[6])
    battle.do(use("hit-and-run"), ("disengage", path(("walk", 7, 10))), hit("Dartpipe"))
    assert (battle["a"]["at"], battle["b"]["damage"], battle.facts["actions"]) == ([7, 10, 0], 4, 2)


def test_slippery():
    battle = duel(PROVEN, None, foe="skink-club", state="ready", attack=[[4, 1, 1, 1]])
    battle.do(FOES_HIT, "none", ("b", "warcry.slippery"), ("disengage", path(("walk", 15, 10))))
    assert (battle["b"]["at"], battle["b"]["damage"]) == ([15, 10, 0], 2)


def test_hidden_hunters():
    setup = {"first": "hunters-of-huanchi", "traits": True}
    table, rng = CATALOG.start(Scenario("warcry", "Test", setup=setup), 0), random.Random(0)
    while table.pending.kind != "hidden-hunter":
        table.answer(table.pending.domain.sample(rng))
    assert table.pending.about == "dagger"
    table.answer(key := list(table.pending.domain.candidates())[1])
    table.answer("shield")
    hunter = GAME.facts(table.world)["fighters"][key]
    assert (hunter["group"], hunter["state"], table.pending.about) == ("shield", "reserve", "hammer")


def test_tide_of_serpents():
    battle = duel("skink-starpriest", [2, 4], x=18, ability=[[3, 4, 5, 6]]).do(use("tide-of-serpents"))
    assert battle["b"]["damage"] == 1 + 1 + 3


def test_nimble_retreat():
    assert duel("skink-starpriest", [2, 1], x=18).refusal(use("nimble-retreat"))
    battle = duel("skink-starpriest", [2, 1]).do(use("nimble-retreat"), ("disengage", path(("walk", 7, 10))))
    assert (battle["a"]["at"], battle.facts["actions"]) == ([7, 10, 0], 2)


def test_wrath_of_the_old_ones():
    battle = duel("skink-starpriest", [4, 3], attack=[3]).do(use("wrath-of-the-old-ones"), hit("Staff"))
    assert battle["b"]["damage"] == 5


def test_starborn():
    assert attacked("skink-starpriest", "starborn", attack=[[6, 6, 6, 1]])["b"]["damage"] == 2 + 2 + 4


@pytest.mark.parametrize(
    ("profile", "size", "foe", "x", "rule"),
    [
        ("witherlord", 3, BROODKIN, 11.9, "lethal-injection"),
        ("carrion-catcher-hook", 4, BROODKIN, 11.9, "ensnaring-strike"),
        ("demolisher-flamehurler", 3, BROODKIN, 15, "engulfing-flames"),
        ("skink-club", 2, BROODKIN, 11.9, "envenomed-weapons"),
        ("skink-hornblower-club", 3, BROODKIN, 20, "call-of-the-hunt"),
        ("skink-starpriest", 4, BROODKIN, 11.9, "wrath-of-the-old-ones"),
        ("chimera", 4, BROODKIN, 13.2, "fiery-breath"),
        (PROVEN, 3, "chimera", 13.2, "go-for-the-eyes"),
        ("shatterer", 4, "chimera", 17, "taunt"),
    ],
)
def test_greedy_uses_a_warbands_own_abilities(profile, size, foe, x, rule):
    battle = duel(profile, [size, 5], blue("c", "terrawing", 14, 16), foe=foe, x=x)
    assert GAME.bots["greedy"](battle.world, battle.table.pending, random.Random(0)) == use(rule)
