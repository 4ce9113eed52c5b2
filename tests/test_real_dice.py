"""Rolls and draws that a person enters, and a referee's edits, without a window."""

import pytest

from ecs import saves
from ecs.components import Position
from ecs.errors import IllegalAnswer
from ecs.table import CARDS, DICE
from support.beside_the_box import play, play_until, real, state
from support.tiny import PIG, pig
from systems.blackstone.components import ActivationDice, Out, Wounds
from systems.blackstone.rules.space import explorer_models, layout
from systems.bots.players import play_out
from systems.referee import MOVE, REMOVE, WOUNDS, Edit
from systems.terminal.games import CATALOG
from systems.underworlds.rules import fighters, hands
from systems.warcry.rules import field


def real_pig(**more):
    table = pig(**more)
    table.entering = frozenset({DICE})
    table.go_back(1)
    return table


def asked(scenario, kind, entering=()):
    table = play_until(real(scenario, entering=entering), lambda it: (it.awaited or it.pending).kind == kind)
    return table, CATALOG.game(table.header.game).referee


def titles(table):
    return [event.title for event in table.journal.events if event.title]


def test_an_entered_die_is_the_result_and_the_log_says_so():
    table = real_pig()
    table.answer((5,))
    assert (table.pending.about, titles(table)) == (5, ["Real dice entered", "Player 1 rolls 5"])


@pytest.mark.parametrize(
    ("answer", "why"), [((7,), "A d6 has no face 7"), ((1, 2), "has 1 dice"), ("x", "dice")]
)
def test_an_impossible_roll_is_refused_with_the_reason(answer, why):
    table = real_pig()
    before = state(table)
    with pytest.raises(IllegalAnswer, match=why):
        table.answer(answer)
    assert state(table) == before


def test_rolls_left_to_the_table_are_those_of_the_seed():
    plain, stopping = pig(3, ("greedy",)), real_pig(seed=3, players=("greedy",))
    for table in plain, stopping:
        play_out(PIG.game("pig"), table)
    assert (titles(stopping), stopping.decisions) == (titles(plain), plain.decisions)


def test_scripted_dice_are_not_asked_for():
    assert real_pig(rolls=[4]).pending.about == 4


def test_a_save_in_the_middle_of_a_roll_reopens_at_that_roll(tmp_path):
    table = real_pig()
    table.answer((5,))
    table.answer("roll")
    saves.save(table, tmp_path / "pig.hexfray")
    loaded = PIG.load(tmp_path / "pig.hexfray")
    assert loaded.awaited and state(loaded) == state(table)


def test_undo_stops_at_an_entry_only_while_dice_are_entered():
    table = real_pig()
    table.answer((5,))
    table.answer("roll")
    table.answer((3,))
    assert table.way_back([0]).answers == 2
    table.entering = frozenset()
    assert table.way_back([0]).answers == 1


def test_an_entered_card_must_be_in_the_deck_and_is_the_one_played():
    table, _ = asked("ambull-expedition", "exploration", (CARDS,))
    with pytest.raises(IllegalAnswer, match="not there to be drawn"):
        table.answer(("joker",))
    table.answer(("crossfire",))
    assert "Crossfire" in titles(table)


def test_a_moved_explorer_is_offered_the_moves_from_its_new_hex():
    table, referee = asked("ambull-skirmish", "action")
    explorer, before = table.pending.subject, state(table)
    far = max(
        at
        for at in layout(table.world).hostiles.beside
        if not referee.against_move(table.world, explorer, at)
    )
    referee.make(table, Edit(MOVE, explorer, far))
    paths = table.pending.domain.actions["move"].targets_for(1)
    assert table.world.get(explorer, Position).at == far and {path[0] for path in paths.values()} == {far}
    table.undo(table.way_back([0]))
    assert state(table) == before


def test_wounds_cover_an_explorers_dice_and_a_full_card_still_stands():
    table, referee = asked("ambull-skirmish", "action")
    draik = table.world.named("draik")
    with pytest.raises(IllegalAnswer, match="room for 4 counters"):
        referee.make(table, Edit(WOUNDS, draik, (3, 2)))
    referee.make(table, Edit(WOUNDS, draik, (3, 1)))
    assert table.world.get(draik, Wounds) == Wounds(3, 1)
    assert table.world.get(draik, ActivationDice).values == () and not table.world.has(draik, Out)


def test_removing_the_acting_explorer_ends_their_activation():
    table, referee = asked("ambull-skirmish", "action")
    explorer = table.pending.subject
    referee.make(table, Edit(REMOVE, explorer))
    assert explorer not in explorer_models(table.world) and table.pending.subject != explorer


def test_an_edit_in_the_middle_of_an_attack_waits_for_its_end():
    table, referee = asked("beastgrave", "defence", (DICE,))
    bystander = next(
        it for it in referee.models(table.world) if it not in (table.awaited.by, table.awaited.target)
    )
    referee.make(table, Edit(WOUNDS, bystander, (1,)))
    assert table.awaited.kind == "defence" and fighters.wounds_on(table.world, bystander) == 0
    steps = len(table.journal.records)
    play_until(table, lambda it: len(it.journal.records) > steps)
    assert fighters.wounds_on(table.world, bystander) == 1


def test_a_waiting_edit_that_is_no_longer_legal_is_dropped():
    table, referee = asked("beastgrave", "defence", (DICE,))
    for _ in range(2):
        referee.make(table, Edit(REMOVE, referee.models(table.world)[0]))
    steps = len(table.journal.records)
    play_until(table, lambda it: len(it.journal.records) > steps + 2)
    assert titles(table).count("Referee: an edit is dropped") == 1


def test_fatal_wounds_take_a_fighter_out_and_earn_the_opponent_glory():
    table, referee = asked("beastgrave", "activation")
    world, fighter = table.world, fighters.friends(table.world, 0)[0]
    with pytest.raises(IllegalAnswer, match="is in that hex"):
        referee.make(table, Edit(MOVE, fighter, fighters.places(world)[fighters.friends(world, 1)[0]]))
    referee.make(table, Edit(WOUNDS, fighter, (fighters.stats(world, fighter).wounds,)))
    assert fighter not in fighters.places(world) and hands.player(world, 1).glory == 1


def test_a_warcry_fighter_can_be_put_on_a_platform_but_not_in_the_air_or_a_pit():
    table = play_until(real("delve"), lambda it: field.bodies(it.world))
    referee = CATALOG.game("warcry").referee
    world, terrain = table.world, field.terrain(table.world)
    fighter, deck = referee.models(world)[0], max(terrain.platforms, key=lambda it: it.top)
    pit = [sum(along) // len(along) for along in zip(*terrain.mat.pits[0], strict=True)]
    for place, why in (
        ((*deck.centre, deck.top + 900), "nothing to stand on"),
        ((*pit, 0), "No fighter survives"),
    ):
        with pytest.raises(IllegalAnswer, match=why):
            referee.make(table, Edit(MOVE, fighter, place))
    referee.make(table, Edit(MOVE, fighter, (*deck.centre, deck.top)))
    assert field.bodies(world)[fighter].z == deck.top


@pytest.mark.parametrize("scenario", ["ambull-skirmish", "beastgrave", "delve"])
def test_random_entries_and_edits_reopen_identically_and_undo_cleanly(scenario, tmp_path):
    done = play(scenario, 1, 90, tmp_path, reopens=2)
    assert all(done[kind] for kind in ("entries", "edits at once", "undos", "reopenings"))
