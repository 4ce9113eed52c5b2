"""The odds that players are shown, against icepool and against the dice that the table really rolls."""

import itertools
from collections import Counter

import icepool
import pytest

from ecs.errors import BadInput
from support.blackstone import corridor, lay
from systems.blackstone.components import Wounds
from systems.blackstone.library import content
from systems.blackstone.odds import best_die, slaying_chance
from systems.blackstone.records import Weapon
from systems.blackstone.rules.shots import Shot, harm_chances

# Blank is 0, success 1 and critical 2.
DICE = {
    "d6": icepool.Die({0: 4, 1: 1, 2: 1}),
    "d8": icepool.Die({0: 4, 1: 2, 2: 2}),
    "d12": icepool.Die({0: 4, 1: 4, 2: 4}),
}
DICE |= {f"2{name}": icepool.highest(die, die) for name, die in DICE.items()}


def rolled(name, again=False):
    return DICE[name].reroll([0], depth=1) if again else DICE[name]


def shown(table, weapon, die, target):
    domain = table.pending.domain
    return domain.targets(domain.actions[weapon], die)[target]


@pytest.mark.parametrize("names", [["d6"], ["d8"], ["d12"], ["d8", "d8"], ["d12", "d6", "d8"]])
def test_the_best_of_several_dice(names):
    best = icepool.highest([DICE[name] for name in names])
    assert list(best_die(names).values()) == [best.probability(result) for result in range(3)]


@pytest.mark.parametrize("names", [[], ["d10"], ["d6"] * 21])
def test_unknown_dice_are_refused(names):
    with pytest.raises(BadInput):
        best_die(names)


@pytest.mark.parametrize("attack", DICE)
def test_harm_with_cover_defence_and_rerolls(attack):
    pools, weapon, either = content().pools, Weapon("", ("-", "-", "-")), (False, True)
    for defence, cover, again, defend_again in itertools.product(("-", "d6", "d12"), either, either, either):
        saved = 0 if defence == "-" else rolled(defence, defend_again)
        harm = (rolled(attack, again) - int(cover) - saved).clip(0, 2)
        shot = Shot(
            0, 0, "", weapon, 1, pools[attack], pools[defence], cover, "x" * again, "x" * defend_again
        )
        assert harm_chances(shot) == pytest.approx([float(harm.probability(result)) for result in range(3)])


@pytest.mark.parametrize("attacks", [1, 2, 3])
def test_slaying_counts_a_grievous_wound_as_three(attacks):
    table = lay({"ur-025": {"at": [0, 0], "dice": [6]}}, [{"kind": "ambull", "at": [2, 0], "grievous": 4}])
    damage = attacks @ DICE["d12"].map({2: 3})
    found = slaying_chance(table.world, shown(table, "cannon", 6, "ambull-1"), attacks)
    assert found == pytest.approx(float(damage.probability(">=", 4)))


def test_slaying_counts_the_targeters_reroll_once():
    def damage(first, second, spare):
        results = (spare, second) if not first else (first, second or spare)
        return sum((0, 1, 3)[result] for result in results)

    explorer = {"at": [0, 0], "dice": [4], "cards": ["targeter"]}
    table = lay({"ur-025": explorer}, [{"kind": "ambull", "at": [2, 0], "grievous": 4}])
    expected = icepool.map(damage, *[DICE["d12"]] * 3).probability(">=", 4)
    assert slaying_chance(table.world, shown(table, "cannon", 4, "ambull-1"), 2) == pytest.approx(
        float(expected)
    )


@pytest.mark.parametrize(
    ("pick", "inspired", "weapon", "die", "steps", "dice"),
    [
        ("draik", False, "pistol", 1, 3, "d8"),
        ("draik", False, "pistol", 1, 4, "d6"),
        ("draik", True, "pistol", 1, 4, "d8"),
        ("taddeus", False, "maul", 1, 1, "d12"),
        ("taddeus", False, "stubber", 3, 2, "2d8"),
        ("amallyn", False, "rifle", 1, 4, "d12"),
        ("amallyn", True, "blade", 1, 1, "2d12"),
    ],
)
def test_a_weapon_rolls_the_dice_of_its_range(pick, inspired, weapon, die, steps, dice):
    explorer = {"at": [0, 0], "dice": [die], "inspired": inspired}
    table = lay({pick: explorer}, [{"kind": "ambull", "at": [steps, 0]}])
    expected = [float(DICE[dice].probability(result)) for result in range(3)]
    assert harm_chances(shown(table, weapon, die, "ambull-1")) == pytest.approx(expected)


def test_the_odds_shown_are_those_of_the_dice_rolled():
    """Every pair of faces of a re-rolled d8 through cover, played out."""
    explorer, setup = {"at": [0, 0], "dice": [1], "cards": ["report"]}, {"map": corridor(cover=[1])}
    position = {"draik": explorer}, [{"kind": "ambull", "at": [2, 0]}]
    results = Counter()
    for faces in itertools.product(("blank", "blank", "success", "critical"), repeat=2):
        table = lay(*position, [("pistol", 1, "ambull-1")], {"attack": list(faces)}, setup=setup)
        wounds = table.world.get(table.world.named("ambull-1"), Wounds)
        results[wounds.light + 2 * wounds.grievous] += 1 / 16
    odds = harm_chances(shown(lay(*position, setup=setup), "pistol", 1, "ambull-1"))
    assert odds == pytest.approx([results[harm] for harm in range(3)]) == (5 / 8, 3 / 8, 0)


def test_a_defence_reroll_against_a_grievous_wound_counts_a_success_as_better():
    dice = {"behaviour": [7], "attack": ["critical"], "defence": ["blank"]}
    explorers = {"taddeus": {"at": [0, 0], "points": 1}}
    table = lay(explorers, [{"kind": "guardsman", "at": [5, 0]}], dice=dice, track=["group-1"])
    assert table.pending.domain.choices[0].note.startswith("50%")
