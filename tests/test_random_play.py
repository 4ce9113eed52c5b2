"""Every scenario of every registered game is played at random. `support/audit.py` says what is checked.

For a longer soak, set HEXFRAY_SEEDS to the number of seeds; every game is then checked closely to its end.
"""

import os

import pytest

from assets.rulebook import Rule
from assets.scenarios import Scenario
from ecs import steps
from ecs.chance import roll
from ecs.components import Outcome
from ecs.decisions import Choice, Decision, Lazy, Menu
from support import audit
from support.audit import Audit
from support.tiny import PIG, Scores
from systems.terminal.games import CATALOG

SOAK = int(os.environ.get("HEXFRAY_SEEDS", "0"))
DECISIONS = 100

every_scenario = pytest.mark.parametrize("scenario", CATALOG.scenarios(), ids=lambda scenario: scenario.id)


@every_scenario
def test_random_play(scenario, tmp_path):
    """Random players may give up at once, so games are played until there have been enough decisions."""
    seed = decided = 0
    while seed < SOAK or (decided < DECISIONS and seed < 10):
        game = Audit(CATALOG, scenario, seed, tmp_path)
        decided += game.play() if SOAK else game.play(limit=4 * DECISIONS, closely=DECISIONS)
        game.finish()
        seed += 1


@every_scenario
def test_guided_play(scenario, tmp_path):
    for seed in range(1000, 1000 + (SOAK or 1)):
        Audit(CATALOG, scenario, seed, tmp_path).play(greed=0.85, limit=None if SOAK else DECISIONS // 2)


@every_scenario
def test_every_choice_on_the_set_up_screen_starts_a_game(scenario):
    for option in CATALOG.game(scenario.game).options(scenario):
        for value, label in option.choices:
            assert CATALOG.start(scenario, 0, options={option.key: value}, journal=False).pending, label


def faulty_turn(fault):
    visits = []

    def turn(world, seat):
        visits.append(seat)
        face = yield from roll("pig")
        domain = Menu(
            Choice(value, "Go", barred="No." * (fault == "dead end")) for value in ("left", "right")
        )
        if fault == "careless refusal":
            domain = Lazy(lambda: ["left", "right"], lambda answer: answer[0] + "?")
        prompt = "Move high_roller." if fault == "raw id" else "Which way?"
        yield Decision(seat, "way", prompt, domain)
        points = world.the(Scores).banked[0] + (len(visits) if fault == "hidden state" else face)
        world.put(Scores([points, 0] if fault == "changed by saving" else (points, 0)))
        world.emit("pig.lost" if fault == "unknown rule" else "pig.bank", "On we go")
        if points > 90 and fault != "endless":
            world.put(Outcome((0,), "Home"))
        world.queue(("pig.turn", seat))

    return turn


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("dead end", "dead end"),
        ("careless refusal", "index out of range"),
        ("raw id", "raw id"),
        ("hidden state", "a copy differs"),
        ("changed by saving", "an undone game differs|a loaded game differs"),
        ("unknown rule", "not in the rule reference"),
        ("endless", "does not end"),
    ],
)
def test_the_audit_notices(fault, complaint, monkeypatch, tmp_path):
    monkeypatch.setattr(audit, "LONGEST_GAME", 100)
    monkeypatch.setattr(
        PIG, "rules", lambda game: {"pig.bank": Rule("pig.bank", game, "Bank", "Keep.", "house")}
    )
    scenario = Scenario("pig", "Pig", "pig")
    monkeypatch.setitem(steps.STEPS, "pig.turn", faulty_turn(None))
    Audit(PIG, scenario, 0, tmp_path).play()
    monkeypatch.setitem(steps.STEPS, "pig.turn", faulty_turn(fault))
    with pytest.raises((AssertionError, IndexError), match=complaint):
        Audit(PIG, scenario, 0, tmp_path).play()
