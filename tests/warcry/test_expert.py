import random
import re

import pytest

from support.warcry import BROODKIN, PIT, PROVEN, SWARM, Battle, block, blue, part, red, tower
from systems.advice import Advice, Study
from systems.bots.players import advise, bot_answer, brief_of, let_answer
from systems.terminal.games import CATALOG
from systems.warcry.expert import advisor
from systems.warcry.expert.blows import outcome, volley_of
from systems.warcry.expert.choices import apart
from systems.warcry.game import GAME
from systems.warcry.odds import Strike, at_least, spread

LAST_ROUND = {"round": 4, "victory": "ley-lines", "spares": False}


def hints(battle, count=3):
    return advise(GAME, brief_of(battle.table), count)


def play_activation(battle):
    while battle.asked in ("action", "dice", "reaction"):
        let_answer(GAME, battle.table, "expert" if battle.seat == 0 else "greedy")


@pytest.mark.parametrize(
    "strike", [Strike(4, 4, 3, 2, 4), Strike(3, 3, 4, 1, 5, 5), Strike(2, 4, 4, 3, 6, 7)]
)
def test_its_quick_odds_are_the_exact_ones(strike):
    for wounds in (1, 6, 8, 30):
        assert outcome(volley_of(strike), wounds)[0] == pytest.approx(float(at_least(spread(strike), wounds)))


def test_a_hint_gives_the_odds_and_the_objective_and_marks_the_target():
    battle = Battle(
        blue("ours", PROVEN, 10, 10, state="waiting"),
        red("theirs", BROODKIN, 11.5, 10, damage=7),
        objectives=[[10, 12]],
        **LAST_ROUND,
    )
    best = hints(battle)[0]
    # Four dice hit on 3+, and one hit is enough: 1 - (1/3)^4.
    assert best.answer[::2] == ("attack", "theirs")
    assert re.fullmatch(r"99% to take down Broodkin, and contests the .*objective.* 1 to 1", best.reason)
    assert best.model == battle.world.named("theirs")


def test_the_odds_for_picking_a_fighter_are_those_of_its_attack_into_cover():
    wall = tower()
    wall["content"]["pieces"]["block"]["parts"] = [part("obstacle", [11.55, 8, 0.1, 4], 0.6)]
    ours, theirs = blue("ours", "gloryseeker-spear", 10.8, 10), red("theirs", BROODKIN, 12.4, 10)
    battle = Battle(ours, blue("other", PROVEN, 2, 2), theirs, start=False, **wall)
    picking = next(it for it in hints(battle) if it.answer == "ours")
    battle.table.answer("ours")
    assert picking.reason == next(it.reason for it in hints(battle) if it.answer[0] == "attack")


def test_it_disengages_to_take_an_objective_in_the_last_round():
    battle = Battle(
        blue("ours", PROVEN, 10, 10),
        red("theirs", "broodmaster", 8.5, 10, state="done"),
        objectives=[[19, 10]],
        **LAST_ROUND,
    )
    assert hints(battle)[0].answer[0] == "disengage"
    play_activation(battle)
    assert battle.facts["scores"] == (1, 0)


def test_it_rushes_when_only_that_reaches_the_high_ground():
    def start(sets):
        ours, theirs = blue("ours", PROVEN, 4, 11), red("theirs", BROODKIN, 28, 2, state="done")
        return Battle(ours, theirs, **tower(), **LAST_ROUND | {"victory": "higher-ground"}, sets=sets)

    # 6″ across and 3″ up is more than two moves of 4″, and less than two of 5″.
    battle = start([[[2, 1]], []])
    assert hints(battle)[0].answer == ("ability", "warcry.rush")
    play_activation(battle)
    assert battle.facts["scores"] == (1, 0)
    play_activation(slow := start([[], []]))
    assert slow.facts["scores"] == (0, 0)


@pytest.mark.parametrize(
    ("ours", "damage", "enemies", "objective", "round_"),
    [
        (("gloryseeker-spear", 16, 6), 4, [("broodmaster", 16, 10), (BROODKIN, 8, 10)], [12, 8], 2),
        (("gloryseeker-spear", 18, 6), 0, [("broodmaster", 12, 16), (BROODKIN, 18, 12)], [16, 6], 4),
        ((PROVEN, 18, 16), 7, [("broodmaster", 8, 14), (BROODKIN, 14, 14)], [21, 13], 4),
        ((PROVEN, 8, 8), 0, [(BROODKIN, 8, 12), (BROODKIN, 16, 12)], [11, 7], 4),
    ],
)
def test_a_hint_to_close_in_is_not_followed_by_one_to_back_off(ours, damage, enemies, objective, round_):
    def start():
        theirs = (red(f"e{number}", *it) for number, it in enumerate(enemies))
        setup = LAST_ROUND | {"round": round_, "objectives": [objective]}
        return Battle(blue("ours", *ours, damage=damage), *theirs, **setup)

    moves = [it for it in hints(start()) if it.answer[0] == "move"]
    assert moves
    for move in moves:
        verb = hints(start().do(move.answer))[0].answer[0]
        assert verb == "attack" if "to attack" in move.title else verb != "disengage"


def test_spots_that_are_close_together_come_after_the_others_and_only_once():
    first, beside, near, far = (0, 0, 0), (100, 0, 0), (0, 800, 0), (3000, 0, 0)
    assert list(apart([first, first, beside, near, far])) == [first, far, near, beside]


def test_every_placing_hint_has_three_spots():
    table, kinds = CATALOG.start(CATALOG.scenario("delve"), 1001), set()
    while table.pending.kind != "activate":
        if (kind := table.pending.kind) in ("deploy", "token"):
            kinds.add(kind)
            spots = {it.answer for it in advise(GAME, brief_of(table), 3)}
            assert len(spots) == 3 and not any(map(table.pending.domain.refusal, spots))
        let_answer(GAME, table, "expert" if kind == "deploy" else "greedy")
    assert kinds == {"deploy", "token"}


def test_a_fighter_whose_best_moves_are_all_shuffles_is_still_shown_three_options():
    perch = block(part("obstacle platform", [10, 10, 3, 3], 3))
    ours, theirs = (
        blue("ours", PROVEN, 11.5, 11.5, 3, state="waiting"),
        red("theirs", BROODKIN, 28, 2, state="done"),
    )
    battle = Battle(ours, theirs, **perch, **LAST_ROUND | {"victory": "higher-ground"})
    advice = hints(battle)
    assert [it.answer[0] for it in advice] == ["wait", "move", "move"]
    assert not any(battle.refusal(it.answer) for it in advice)


def test_a_fighter_that_holds_its_objective_waits_for_the_enemy():
    battle = Battle(
        blue("ours", PROVEN, 10, 10), red("theirs", BROODKIN, 25, 10), objectives=[[10, 10]], **LAST_ROUND
    )
    best = hints(battle)[0]
    assert best.answer == ("wait",)
    assert best.reason.startswith("Keeps an action for later in the round, and holds the")


def test_it_does_not_waste_a_rush_by_waiting():
    foes = red("near", BROODKIN, 28, 11), red("far", BROODKIN, 28, 3)
    battle = Battle(blue("ours", PROVEN, 8, 11), *foes, sets=[[[2, 1]]], objectives=[[14, 11]])
    assert hints(battle)[0].answer == ("wait",)
    battle.table.answer(("ability", "warcry.rush"))
    assert hints(battle)[0].answer[0] == "move"


def test_it_strikes_before_it_moves_to_an_objective():
    battle = Battle(
        blue("runner", PROVEN, 4, 18),
        blue("striker", PROVEN, 20, 4),
        red("theirs", "broodmaster", 21.5, 4, damage=12),
        objectives=[[12, 18]],
        start=False,
        **LAST_ROUND | {"round": 3},
    )
    assert [it.answer for it in hints(battle)] == ["striker", "runner"]


def test_it_attacks_the_enemy_that_contests_the_objective_rather_than_a_dearer_one():
    battle = Battle(
        blue("ours", PROVEN, 10, 10, state="waiting"),
        red("inside", SWARM, 11.5, 10, state="done"),
        red("outside", "broodmaster", 8.3, 10, damage=14, state="done"),
        objectives=[[13, 10]],
        **LAST_ROUND,
    )
    assert hints(battle)[0].answer[2] == "inside"


def test_a_doomed_fighter_spends_its_action_on_a_reaction():
    battle = Battle(blue("ours", PROVEN, 10, 10), red("theirs", BROODKIN, 11.5, 10, damage=7), round=2)
    battle.do(next(it for it in battle.options if it[0] == "attack"))
    best = hints(battle)[0]
    assert best.answer == ("theirs", "warcry.defensive-blades")
    assert best.reason.endswith("it may not live to use the action")


def test_no_move_that_it_offers_ends_by_a_pit():
    battle = Battle(blue("ours", PROVEN, 17, 11), red("theirs", BROODKIN, 27, 11), pits=[PIT])
    for advice in (it for it in hints(battle, 8) if it.path):
        x, y, _ = advice.path[-1]
        assert not (19370 <= x <= 24630 and 8000 <= y <= 14000)


def test_its_advice_does_not_depend_on_the_dice_to_come():
    def advice(seed):
        battle = Battle(blue("ours", PROVEN, 10, 10), red("theirs", BROODKIN, 11.5, 10))
        battle.table.seed = seed
        return hints(battle)

    assert advice(1) == advice(2)


@pytest.mark.parametrize("start", [False, True])
def test_out_of_time_it_gives_only_its_first_idea(start, monkeypatch):
    monkeypatch.setattr(Study, "out_of_time", True)
    battle = Battle(blue("ours", PROVEN, 10, 10), red("theirs", BROODKIN, 14, 10), start=start)
    (only,) = hints(battle)
    assert only.title == ("Proven 1 moves to attack Broodkin 1" if start else "Activate Proven 1")


def test_every_hint_is_legal_different_and_in_a_players_words():
    table, rng = CATALOG.start(CATALOG.scenario("delve"), 1000), random.Random(0)
    told = dict.fromkeys(["action", "activate", "deploy", "reaction", "wild", "role", "dice", "wake"], 0)
    while table.pending:
        kind = table.pending.kind
        if told.get(kind, 0) < 2 or rng.random() < 0.04:
            told[kind] = told.get(kind, 0) + 1
            advice = advise(GAME, brief_of(table), 3)
            assert len({it.answer for it in advice}) == len(advice) > 0
            for it in advice:
                assert not table.pending.domain.refusal(it.answer)
                assert it.title[0].isalpha() and it.reason[0].upper() == it.reason[0]
                assert not re.search(r"warcry\.|delve\.|[a-z]-\d|[{}_]", it.title + it.reason)
        table.answer(bot_answer(GAME, table, "random"))
    assert all(told[kind] for kind in ("action", "activate", "deploy", "wild", "wake"))


def test_a_hint_of_two_moves_ends_where_the_second_hint_does():
    """Planning afresh, the expert changes its mind about some of these, one of them by 3″."""
    table, promised, kept = CATALOG.open("delve", 1), None, 0
    while kept < 4:
        asked = table.pending
        if (asked.seat, asked.kind) != (1, "action"):
            let_answer(GAME, table, "greedy")
            continue
        best, other, *_ = advise(GAME, brief_of(table), 3)
        assert (best.title, best.path[-1:]) != (other.title, other.path[-1:])
        assert best.answer == bot_answer(GAME, table, "expert")
        if promised:
            assert best.path[-1] == promised
            kept += 1
        two = best.answer[0] == "move" and best.reason.startswith("With a second move")
        promised = best.path[-1] if two else None
        if two:
            told = float(re.search(r"moves ([\d.]+)″", best.title)[1])
            assert told * 1000 <= asked.domain.moves.budget
        table.answer(best.answer)


def test_a_hint_that_ends_near_a_better_one_for_the_same_reason_comes_last(monkeypatch):
    def move(x, reason):
        return Advice(("move", x), f"Moves to {x}", reason, path=((0, 0, 0), (x, 0, 0)))

    best, beside, far = move(5000, "Holds it"), move(6000, "Holds it"), move(8000, "Holds it")
    safer = move(5500, "Is out of reach")
    monkeypatch.setattr(advisor, "_options", lambda study, count: [best, beside, far, safer])
    monkeypatch.setattr(advisor, "foreseen", lambda study, option, best: option)
    assert advisor.expert(None, 4) == [best, far, safer, beside]
