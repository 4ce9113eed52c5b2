"""Every ability, reaction and battle trait, with scripted dice."""

import pytest

from support.warcry import BROODKIN, PROVEN, SWARM, Battle, block, blue, move, part, path, red, spot, tower

WAIT, END = ("wait",), ("end",)
HIT = "attack", "Greatblade", "b"
HERO = "slaughterborn-greatblade"


def use(name):
    return "ability", f"warcry.{name}"


def duel(profile, dice_set, *more, foe=PROVEN, x=12, damage=0, state="done", setup=None, **dice):
    fighters = blue("a", profile, 10, 10), red("b", foe, x, 10, state=state, damage=damage), *more
    return Battle(*fighters, sets=[[dice_set] if dice_set else []], dice=dice, **setup or {})


def test_abilities_spend_a_whole_set_and_are_one_to_an_activation():
    battle = Battle(blue("a", PROVEN, 5, 5), sets=[[[2, 1], [4, 6]]]).do(use("rush"), (4, 6))
    assert battle.facts["sets"][0] == [(2, 1)]
    assert "has used" in battle.refusal(use("a-vow-fulfilled"))
    assert "needs a triple" in duel(PROVEN, [2, 6]).refusal(use("onslaught"))
    assert duel(PROVEN, [3, 6]).refusal(use("furious-rampage"))


def test_rush():
    battle = duel(PROVEN, [2, 1], x=25).do(use("rush"), move(("walk", 15, 10)), WAIT)
    assert (battle["a"]["at"], battle["a"]["move"]) == ([15, 10, 0], 4)


def test_respite():
    hurt = blue("a", PROVEN, 10, 10, damage=7)
    assert Battle(hurt, sets=[[[2, 5]]]).do(use("respite"))["a"]["damage"] == 2
    assert Battle(hurt, red("b", BROODKIN, 12, 10), sets=[[[2, 5]]]).refusal(use("respite"))


def test_onslaught():
    assert duel(PROVEN, [3, 1], attack=[4]).do(use("onslaught"), HIT)["b"]["damage"] == 5 * 2


def test_inspiring_presence():
    battle = duel(HERO, [3, 1], blue("c", PROVEN, 10, 15)).do(use("inspiring-presence"), WAIT, "c")
    assert (battle.facts["active"], battle.seat) == ("c", 0)


def test_reckoning():
    assert "half" in duel(PROVEN, [4, 2], blue("c", PROVEN)).refusal(use("reckoning"))
    battle = duel(PROVEN, [4, 2], blue("c", PROVEN), blue("d", PROVEN), x=14, attack=[4]).do(use("reckoning"))
    assert battle.refusal(move(("walk", 12.1, 10)))
    battle.do(move(("walk", 12, 10)), HIT)
    assert (battle["b"]["damage"], battle.facts["actions"]) == (8, 2)


@pytest.mark.parametrize(
    ("faces", "damage"), [([1, 4, 4, 4], 2), ([2, 3, 4, 4], 1), ([1, 1, 1, 4], 3), ([2, 4, 4, 4], 0)]
)
def test_counter(faces, damage):
    battle = duel(PROVEN, None, state="ready", damage=13, attack=[faces]).do(HIT, ("b", "warcry.counter"))
    assert (battle["a"]["damage"], battle["b"]["state"]) == (damage, "down")


def test_take_cover():
    wall = block(part("obstacle", [13, 5, 0.4, 10], 1))
    battle = duel("god-speaker", None, x=16, state="ready", setup=wall, attack=[6], blunt=[[3, 4]])
    assert battle.do(("attack", "Blast", "b"), ("b", "warcry.take-cover"))["b"]["damage"] == 6 + 3
    assert (
        duel("god-speaker", None, x=16, state="ready", attack=[1]).do(("attack", "Blast", "b")).asked
        == "action"
    )


@pytest.mark.parametrize(("face", "taken"), [(3, 0), (4, 5)])
def test_strike_them_down(face, taken):
    dice = {"strike-them-down": [face], "damage": [5]}
    battle = Battle(blue("a", PROVEN, 10, 10), red("b", PROVEN, 12, 10), dice=dice)
    assert (
        battle.do(("disengage", path(("walk", 8, 10))), ("b", "warcry.strike-them-down"))["a"]["damage"]
        == taken
    )


def test_a_vow_fulfilled():
    battle = duel(PROVEN, [2, 1], red("c", PROVEN, 10, 12, state="done"), damage=14, attack=[4, 4])
    battle.do(use("a-vow-fulfilled"), HIT, ("attacks", "Greatblade"), ("attack", "Greatblade", "c"))
    assert (battle["c"]["damage"], battle["a"]["effects"]) == (5 * 2, ["warcry.a-vow-fulfilled"])


def test_display_of_brutality():
    battle = duel(HERO, [2, 1], damage=14, attack=[4])
    assert battle.refusal(use("display-of-brutality"))
    battle.do(HIT, use("display-of-brutality"), move(("walk", 14, 10)))
    assert (battle["a"]["at"], battle.facts["actions"]) == ([14, 10, 0], 1)


def test_visions_of_glory():
    assert duel("god-speaker", [2, 3], ability=[[4, 5, 6]]).do(use("visions-of-glory")).facts["wild"] == [
        2,
        0,
    ]


def test_furious_rampage():
    others = red("c", PROVEN, 10, 13), red("d", PROVEN, 7, 10), red("e", PROVEN, 10, 5)
    battle = duel("wrathtouched", [3, 4], *others, ability=[2, 3, 5]).do(use("furious-rampage"))
    assert [battle[key]["damage"] for key in "bcde"] == [0, 1, 4, 0]


def test_curse_of_withering():
    battle = duel("god-speaker", [4, 3], setup={"spares": False}, ability=[[3, 4, 6]]).do(
        use("curse-of-withering")
    )
    assert battle["b"]["toughness"] == 2
    assert battle.do(WAIT, WAIT)["b"]["toughness"] == 3


def test_deathblow():
    battle = duel(PROVEN, [4, 3], attack=[[1, 1, 4, 6], [1, 1, 1, 4]]).do(use("deathblow"), HIT)
    assert battle["b"]["damage"] == 5 + 7
    assert battle.do(HIT)["b"]["damage"] == 12 + 2


def test_instinctive_dodge():
    battle = duel(PROVEN, None, state="ready", attack=[[1, 1, 6, 6]], blunt=[[3, 4]])
    assert battle.do(HIT, "none", ("b", "warcry.instinctive-dodge"))["b"]["damage"] == 4 + 2


@pytest.mark.parametrize(("traits", "wild"), [(True, 2), (False, 0)])
def test_seeking_glory(traits, wild):
    leader = red("b", BROODKIN, 12, 10, state="done", leader=True)
    assert Battle(blue("a", PROVEN, 10, 10), leader, traits=traits, dice={"attack": [6]}).do(HIT).facts[
        "wild"
    ] == [wild, 0]


def test_scuttling_symbiosis():
    swarm = blue("s", SWARM, 10, 18)
    assert duel(BROODKIN, [2, 3], swarm).refusal(use("scuttling-symbiosis"))
    battle = duel(BROODKIN, [2, 4], swarm).do(use("scuttling-symbiosis"), move(("walk", 16, 18)))
    assert (battle["s"]["at"], battle["s"]["state"]) == ([16, 18, 0], "ready")


def test_a_bonus_move_that_ends_climbing_falls_when_the_activation_ends():
    battle = Battle(blue("a", BROODKIN, 6, 11), blue("s", SWARM, 9.5, 11), sets=[[[2, 1]]], **tower())
    battle.do(use("scuttling-symbiosis"), move(("climb", 9.5, 11, 1)), WAIT)
    assert battle.do(spot(9, 11))["s"]["at"] == [9, 11, 0]


@pytest.mark.parametrize(("face", "pinned"), [(2, False), (3, True)])
def test_silken_strangle_nets(face, pinned):
    battle = duel("doomweaver-trident-net", [2, 1], x=14, state="ready", ability=[face])
    battle.do(use("silken-strangle-nets"), WAIT, "b")
    assert ("pinned" in battle.refusal(move(("walk", 16, 10)))) == pinned


def test_skittering_ascent():
    climb = move(("climb", 12, 11, 5))
    battle = Battle(blue("a", SWARM, 9.5, 11), sets=[[[2, 1]]], **tower(5))
    assert battle.refusal(climb)
    assert battle.do(use("skittering-ascent"), climb)["a"]["at"] == [12, 11, 5]


def test_creeping_summons():
    battle = duel("broodmaster", [3, 1], blue("s", SWARM)).do(use("creeping-summons"))
    assert battle.refusal(spot(6.8, 10))
    battle.do(spot(6.9, 10))
    assert (battle["s"]["damage"], battle["s"]["state"]) == (0, "done")


def test_eightfold_allies():
    battle = duel(BROODKIN, None, blue("s", SWARM), blue("t", SWARM), setup={"traits": True})
    battle.do(use("eightfold-allies"), spot(8, 10), WAIT, WAIT, "a")
    assert (battle["s"]["state"], battle["t"]["state"]) == ("done", "down")
    assert "has been used" in battle.refusal(use("eightfold-allies"))


@pytest.mark.parametrize(("faces", "damage"), [([3, 4], 3), ([5, 6], 3 + 5)])
def test_envenomed_projectile(faces, damage):
    assert (
        duel(BROODKIN, [3, 5], x=17, ability=[faces]).do(use("envenomed-projectile"))["b"]["damage"] == damage
    )


@pytest.mark.parametrize(("faces", "damage"), [([5, 5], 4), ([1, 6], 14)])
def test_gifts_of_the_eightfold_watcher(faces, damage):
    battle = duel(SWARM, [4, 2], attack=[5], ability=[faces]).do(
        use("gifts-of-the-eightfold-watcher"), ("attack", "Fangs", "b")
    )
    assert (battle["b"]["damage"], bool(battle["b"]["effects"])) == (damage, damage > 4)


def test_defensive_blades():
    battle = duel(PROVEN, None, foe=BROODKIN, state="ready", attack=[[1, 2, 2, 3]])
    assert battle.do(HIT, ("b", "warcry.defensive-blades"))["a"]["damage"] == 6


def test_cower():
    battle = Battle(
        red("b", "fury", 12, 10),
        blue("a", PROVEN, 10, 10),
        sets=[[], [[3, 1]]],
        dice={"attack": [[1, 1, 6, 6]]},
    )
    assert battle.do(use("cower"), WAIT, "a", HIT, "none")["b"]["damage"] == 2 * 2


def test_the_masters_voice():
    fighters = blue("a", PROVEN, 7, 10), red("b", HERO, 15, 10, state="done"), red("f", "fury", 15, 14)
    assert Battle(*fighters).do(move(("walk", 10.7, 10))).asked == "action"
    battle = Battle(*fighters, dice={"attack": [5]}).do(
        move(("walk", 11, 10)), ("f", "warcry.the-masters-voice")
    )
    assert "within 1″" in battle.refusal(move(("fly", 11, 13)))
    assert battle.do(move(("fly", 11, 12)), ("attack", "Claws", "a"))["a"]["damage"] == 3
    assert battle.refusal(END)
