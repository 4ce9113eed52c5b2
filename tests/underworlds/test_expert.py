import random

import msgspec
import pytest

from ecs.components import Script
from support.beastgrave import BEASTGRAVE, GAME, Bout, at
from systems.bots.players import advise, bot_answer, brief_of, play_out
from systems.underworlds.components import Hand, Turn, seat_entity
from systems.underworlds.expert.prospects import at_least
from systems.underworlds.rules import hands
from systems.underworlds.rules.combat import REROLLS
from systems.underworlds.rules.rounds import SCORING

RUN_DOWN, RUN_THROUGH, HOLD_1, SUPREMACY, SIDESTEP, HATRED = "B40", "B41", "B283", "B305", "B366", "B14"


def hints(table, count=3):
    return advise(GAME, brief_of(table), count)


def start(scenario, seed, **options):
    return BEASTGRAVE.start(BEASTGRAVE.scenario(scenario), seed, options=options)


def test_the_chance_that_at_least_so_many_things_happen():
    assert at_least(2, [0.5, 0.5, 0.5]) == pytest.approx(0.5)
    assert at_least(2, [1, 0.25]) == pytest.approx(0.25)
    assert at_least(3, [1, 1]) == 0


def test_a_hint_gives_the_odds_in_public_and_the_objective_in_private():
    bout = Bout(hand=[RUN_DOWN], round=3, taken=6, sheoch=(1, 4), draknar=at(1, 7, wounds=1))
    best, *others = hints(bout.table)
    # Of 36 rolls, 5 beat any Block die, 10 beat five faces and 12 beat three: 19.3 in all.
    assert (best.title, best.reason) == ("Sheoch charges Draknar", "54% to kill Draknar")
    assert best.private_reason == "54% to kill Draknar, and scores Run Down"
    assert (best.model, best.path[0], best.path[-1]) == (bout.world.named("sheoch"), (1, 4), best.answer[2])
    assert len(others) == 2


def test_the_last_activation_takes_the_objective_that_scores():
    bout = Bout(hand=[HOLD_1], round=3, taken=6, objectives=[(2, 2)], sheoch=(1, 1), gnarl=(0, 10))
    best = hints(bout.table)[0]
    assert best.answer == ("move", "sheoch", (2, 2))
    assert best.reason.startswith("Ends on objective 1")
    assert "Hold Objective 1" in best.private_reason


def test_a_target_is_driven_into_the_lethal_hex_that_kills_it():
    dice = {"attack": ["critical"], "defence": ["support-2"]}
    bout = Bout(dice=dice, lethal=[(1, 7)], sheoch=(1, 5), draknar=(1, 6), gnarl=(0, 10))
    bout.do(("attack", "sheoch", "shaethshir", "draknar"))
    best = hints(bout.table)[0]
    assert best.answer == (1, 7)
    assert best.reason.startswith("The lethal hex kills Draknar")


@pytest.mark.parametrize("theirs", [[RUN_THROUGH, SUPREMACY, SIDESTEP], [HOLD_1, RUN_DOWN, "B46"]])
def test_a_redeal_keeps_what_the_step_has_shown_and_nothing_else(theirs):
    def dealt(hand, deck):
        seats = [{"hand": ["B44", *hand], "deck": deck}, {"hand": [HATRED], "deck": []}]
        dice = {"casting": ["focus"], "defence": ["support-2"]}
        bout = Bout(dice=dice, seats=seats, karthaen=at(1, 4, "B64"), korsh=at(1, 6, "B26"), gnarl=(0, 10))
        bout.do(("attack", "karthaen", "vicious-darts", "korsh"))
        assert bout.kind == "drive-back"
        table = bout.table.copy()
        table.rewind(GAME.redeal(bout.table.bookmark(), 1, random.Random(5)))
        assert (table.pending.kind, table.notices) == ("drive-back", [])
        assert hands.player(table.world, 0).scored == ("B44",)
        assert hands.hand_of(table.world, 1).powers == (HATRED,)
        return table.world.digest(), table.inputs

    assert dealt(theirs, ["B33"]) == dealt(["B35", "B36", "B50"], ["B42"])


def test_hidden_cards_and_future_dice_never_change_its_advice():
    table, rng, compared = start("beastgrave", 3, decks="random"), random.Random(0), 0
    while compared < 4:
        if table.pending.kind in ("activation", "power") and not table.inputs and rng.random() < 0.4:
            brief, other = brief_of(table), 1 - table.pending.seat
            hand = hands.hand_of(table.world, other)
            piles = msgspec.structs.astuple(hand)[1:]
            fakes = (SUPREMACY, SIDESTEP, HOLD_1, "B329")
            swapped = Hand(other, *((card,) * len(pile) for card, pile in zip(fakes, piles, strict=True)))
            rest = brief.bookmark.rest | {
                (seat_entity(other), Hand): swapped,
                (1, Script): Script({"attack": ["critical"] * 9, "casting": ["channel"] * 9}),
            }
            changed = msgspec.structs.replace(brief, bookmark=brief.bookmark._replace(rest=rest))
            assert advise(GAME, changed, 3) == advise(GAME, brief, 3)
            compared += 1
        table.answer(bot_answer(GAME, table, "random"))


@pytest.mark.parametrize("scenario", ["beastgrave", "beastgrave-3p", "beastgrave-4p"])
def test_every_kind_of_decision_gets_legal_advice_that_keeps_secrets(scenario):
    table, asked = start(scenario, 1, decks="random"), set()
    table.asking = {REROLLS, SCORING}
    while (decision := table.pending) and table.world.the(Turn).round < 2:
        if decision.kind not in asked:
            asked.add(decision.kind)
            options = hints(table)
            assert len({it.answer for it in options}) == min(3, len(set(decision.domain.candidates())))
            for advice in options:
                assert not decision.domain.refusal(advice.answer)
                assert advice.title and advice.reason
                secrets = hands.held(table.world, decision.seat, "objective")
                assert not any(card.name in advice.reason for card in secrets if card.name != "Despoilers")
        table.answer(bot_answer(GAME, table, "random"))
    assert {"activation", "power", "deploy", "discard-objectives"} <= asked


def test_it_picks_who_goes_first_when_nobody_is_in_reach():
    bout = Bout(phase="end", sheoch=(0, 0), draknar=(0, 10))
    assert bout.kind == "first-player"
    assert {it.answer for it in hints(bout.table)} == {0, 1}


def test_two_experts_finish_the_tutorial():
    table = start("beastgrave-tutorial", 0)
    table.players = ("expert", "expert")
    play_out(GAME, table, limit=200)
    assert table.outcome.winners


def test_out_of_time_it_still_answers():
    bout = Bout(hand=[SIDESTEP], sheoch=(1, 4), draknar=(1, 7))
    assert not bout.refusal(advise(GAME, brief_of(bout.table), 1, seconds=-1)[0].answer)


def test_three_hints_are_three_different_deeds():
    bout = Bout(round=3, taken=6, sheoch=(1, 4), draknar=at(1, 7, wounds=1))
    assert [it.title for it in hints(bout.table)].count("Sheoch charges Draknar") == 1


def test_a_charge_comes_from_the_side_that_drives_its_target_into_a_lethal_hex():
    bout = Bout(round=3, taken=6, lethal=[(1, 6)], sheoch=(1, 4), draknar=(1, 7))
    # Of the hexes next to Draknar, only these have the lethal hex beyond him.
    assert hints(bout.table, 1)[0].answer[2] in {(0, 8), (1, 8), (2, 7)}


def test_it_trades_a_dead_objective_for_one_in_its_deck_that_is_already_met():
    bout = Bout(hand=["B34"], deck=["B33"], round=3, taken=6, sheoch=at(0, 0, inspired=True), gnarl=(0, 10))
    best = hints(bout.table, 1)[0]
    assert best.answer == ("cycle", "B34")
    assert best.private_reason == "It promises 0.0 glory, and a new objective 1.0"


def test_a_melee_upgrade_goes_to_the_fighter_who_fights_in_melee():
    bout = Bout(hand=["B398"], glory=1, phase="end", althaen=(0, 0), sheoch=(1, 0), gnarl=(0, 10))
    assert hints(bout.table, 1)[0].answer == ("upgrade", "B398", "sheoch")
