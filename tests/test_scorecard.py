"""Luck, the score over time and who did the damage, in all three games."""

import math

import pytest

from ecs import saves
from ecs.chance import Roll
from ecs.events import Blow, Luck
from support.beastgrave import HIT, MISS, Bout, at
from support.blackstone import lay
from support.warcry import BROODKIN, PIT, PROVEN, Battle, blue, move, red, spot
from systems import scorecard
from systems.blackstone.library import content
from systems.blackstone.records import Weapon
from systems.blackstone.rules.reckoning import bought
from systems.blackstone.rules.shots import Shot, harm_chances, settle
from systems.bots.players import play_out
from systems.combat import exact
from systems.scorecard import History
from systems.terminal.games import CATALOG

PISTOL = ("pistol", 1, "ur-ghul-1")
AXE = ("attack", "draknar", "axe", "skaeth")


def lucks(table):
    return [event.luck for event in table.journal.events if event.luck]


def blows(table):
    return [event.blow for event in table.journal.events if event.blow]


def shoot(*faces, points=0, answers=(PISTOL,), **ghoul):
    draik = {"draik": {"at": [0, 0], "dice": [1], "points": points}}
    dice = {"attack": list(faces)} if faces else None
    return lay(draik, [{"kind": "ur-ghul", "at": [2, 0], **ghoul}], answers, dice)


def bout(dice=None, skaeth=(2, 3), **more):
    return Bout(1, dice=dice, draknar=(2, 4), skaeth=skaeth, **more)


def melee(*faces, target=PROVEN, **more):
    dice = {"attack": [list(faces)], **more} if faces else None
    return Battle(blue("a", PROVEN, 5, 5), red("b", target, 6.5, 5), dice=dice)


def swing(battle):
    return next(it for it in battle.options if it[0] == "attack")


def test_a_d8_promises_one_wound_and_a_critical_gives_three():
    # Of 8 faces, 2 give 1 wound and 2 give 3: a mean of 1, and a variance of (2 + 18) / 8 - 1.
    table = shoot("critical")
    assert lucks(table) == [Luck(0, 1, 3, 1.0, 1.5, 0.5)]
    assert blows(table) == [Blow(0, "Draik", 3)]


def test_overkill_is_neither_luck_nor_damage():
    table = shoot("critical", wounds=2)
    assert lucks(table) == [Luck(0, 1, 1, 0.5, 0.25, 0.5)]
    assert blows(table) == [Blow(0, "Draik", 1)]


def test_a_re_roll_bought_with_inspiration_raises_what_is_expected():
    (luck,) = lucks(shoot("blank", "success", points=1, answers=(PISTOL, "yes")))
    assert (luck.rolled, luck.expected) == (1, 2.0)


@pytest.mark.parametrize("dice", ["d8", "2d6"])
@pytest.mark.parametrize(("defence", "cover"), [("-", False), ("d8", False), ("d12", True)])
def test_spending_inspiration_on_every_roll_leaves_luck_at_zero_on_average(dice, defence, cover):
    pools, worth = content().pools, (0, 1, 3)
    shot = Shot(0, 0, "", Weapon("", ("-", "-", "-")), 1, pools[dice], pools[defence], cover)
    promised = sum(wounds * chance for wounds, chance in zip(worth, harm_chances(shot), strict=True))

    def always(roll: Roll, result):
        return True
        yield

    def surplus():
        settled = yield from settle(shot, always, lambda hit: always)
        return worth[settled.harm] - promised - bought(shot, settled, worth)

    assert sum(value * chance for value, chance in exact(surplus).items()) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("dice", "rolled"), [(HIT, 3), (MISS, 0)])
def test_two_smash_against_one_block_promises_116_hits_in_216(dice, rolled):
    # Of 36 attack rolls, 27 beat a failed defence (3 faces), 15 a block (2 faces) and 5 a critical.
    table, chance = bout(dice).do(AXE).table, (27 * 3 + 15 * 2 + 5) / 216
    figures = (round(it, 4) for it in (3 * chance, 9 * chance * (1 - chance), chance))
    assert lucks(table) == [Luck(1, 0, rolled, *figures)]
    assert blows(table) == [Blow(1, "Draknar", 3)] * bool(rolled)


def test_a_lethal_hex_does_its_own_damage_and_the_kill_shows_in_the_glory():
    table = bout(HIT, lethal=[(2, 2)]).do(AXE, (2, 2)).table
    assert blows(table) == [Blow(1, "Draknar", 3), Blow(-1, "underworlds.lethal-hex", 1)]
    entries = History(CATALOG.game("underworlds").scorecard, table.journal).until(len(table.journal.events))
    first = next(it for it in entries if it.score.figures["Despoilers"])
    assert first.event.title == "Skaeth is out of action"
    assert first.score == ("Glory", {"Wild Hunt": 0, "Despoilers": 1})


def test_a_wounded_fighter_can_lose_only_what_it_has_left():
    (luck,) = lucks(bout(HIT, skaeth=at(2, 3, wounds=3)).do(AXE).table)
    assert (luck.rolled, luck.expected) == (1, round(116 / 216, 4))


def test_four_warcry_dice_promise_four_thirds_each():
    # 4 and 5 do 2, and 6 does 4. Four 6s would do 16, one more than the target has.
    battle = melee(1, 4, 5, 6)
    (luck,) = lucks(battle.do(swing(battle), "none", "none").table)
    assert (luck.rolled, luck.expected, luck.chance) == (8, round(16 / 3 - 1 / 6**4, 4), 15 / 16)
    assert blows(battle.table) == [Blow(0, "Proven with Greatblade", 8)]


def test_a_counter_is_the_damage_of_the_fighter_that_makes_it():
    battle = melee(1, 1, 1, 1, target=BROODKIN)
    battle.do(swing(battle), ("b", "warcry.counter"))
    assert [(blow.side, blow.source) for blow in blows(battle.table)] == [(1, "Broodkin")]


def test_a_pit_does_all_the_wounds_that_were_left_and_the_score_follows_the_treasure():
    carrier = blue("a", PROVEN, 18, 11, damage=4, treasure=True)
    table = (
        Battle(carrier, pits=[PIT], victory="treasure-hunters")
        .do(move(("walk", 19.5, 11)), spot(19, 11))
        .table
    )
    assert blows(table) == [Blow(-1, "delve.pit-takedown", 11)]
    entries = History(CATALOG.game("warcry").scorecard, table.journal).until(len(table.journal.events))
    assert entries[0].score.title == "Treasures carried"
    assert [list(it.score.figures.values()) for it in (entries[0], entries[-1])] == [[1, 0], [0, 0]]


def blackstone_attack():
    return shoot(answers=()), PISTOL


def underworlds_attack():
    return bout().table, AXE


def warcry_attack():
    battle = melee(target=BROODKIN)
    return battle.do(swing(battle)).table, "none"


@pytest.mark.parametrize("attack", [blackstone_attack, underworlds_attack, warcry_attack])
def test_luck_averages_near_zero_over_seeded_rolls_and_undo_takes_it_back(attack):
    (table, answer), rolls = attack(), []
    for table.seed in range(300):
        table.answer(answer)
        rolls += lucks(table)
        while lucks(table):
            table.undo(table.way_back(range(2)))
    sums = scorecard.totals(rolls)
    assert sums.attacks == 300
    assert abs(sums.surplus) < 3 * math.sqrt(sums.variance) < 0.25 * sums.expected
    assert abs(sums.landed - sums.expected_to_land) < 30


@pytest.mark.parametrize(
    ("rolls", "words"),
    [
        ([], "No attack roll is on record yet."),
        (
            [Luck(0, 1, 2, 1.6, 4, 0.5)],
            "The dice have been even: on balance, no side has gained more than 0.4 damage.",
        ),
        (
            [Luck(0, 1, 1, 2, 2, 0.5), Luck(1, 0, 4, 2, 2, 0.5)],
            "The Reds have been lucky, by 3.0 damage: they dealt 2.0 more and took 1.0 less than expected.",
        ),
        (
            [Luck(0, 1, 9, 2, 2, 0.5), Luck(1, 0, 3, 2, 2, 0.5)],
            "The Blues have been very lucky, by 6.0 damage: they dealt 7.0 more and took 1.0 more than expected.",
        ),
    ],
)
def test_the_verdict_weighs_a_sides_gain_against_the_usual_swing(rolls, words):
    assert scorecard.verdict(rolls, ("Blues", "Reds"), "damage") == words


@pytest.mark.parametrize("scenario", ["ambull-skirmish", "beastgrave-tutorial"])
def test_a_save_gives_the_same_figures_and_so_does_a_game_without_a_journal(scenario, tmp_path):
    table, bare = (
        CATALOG.start(CATALOG.scenario(scenario), 3, players=["greedy"], journal=it) for it in (1, 0)
    )
    game = CATALOG.game(table.header.game)
    for each in (table, bare):
        play_out(game, each, 25)
    saves.save(table, tmp_path / "game.hexfray")
    before, after = (
        History(game.scorecard, it.journal).until(len(it.journal.events))
        for it in (table, CATALOG.load(tmp_path / "game.hexfray"))
    )
    assert [(it.event.luck, it.event.blow, it.score) for it in after] == [
        (it.event.luck, it.event.blow, it.score) for it in before
    ]
    assert before[-1].score == game.scorecard.score(table.world)
    assert scorecard.blows_of(table.journal.events) == bare.world.dealt != {}
