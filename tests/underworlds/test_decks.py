"""Legal decks, share links and saved decks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.errors import BadInput
from support.beastgrave import BEASTGRAVE, GAME
from systems.underworlds import deck_links, decks
from systems.underworlds.content import core_set
from systems.underworlds.decks import Deck
from systems.underworlds.rules.hands import hand_of

LIBRARY = core_set()
HERD = decks.default_deck(LIBRARY, "despoilers").cards
NUMBERS = range(1, 33)


def changed(*added, without=()):
    return Deck("Mine", "despoilers", (*(it for it in HERD if it not in without), *added))


@pytest.mark.parametrize("warband", ["wild-hunt", "despoilers"])
def test_a_warbands_own_cards_are_a_legal_deck(warband):
    deck = decks.default_deck(LIBRARY, warband)
    assert (len(deck.cards), decks.problems(LIBRARY, deck)) == (32, [])


def test_each_problem_is_named():
    assert decks.problems(LIBRARY, changed("B305", "B13", "B46", "N427", without=("B23", "B24", "B25"))) == [
        "Not in the core set: N427.",
        "Baying Anger is in it 2 times; once is the limit.",
        "Fleet of Foot belongs to Skaeth's Wild Hunt.",
        "It needs exactly 12 objectives, and has 13.",
        "It needs at least 20 power cards, and has 19.",
        "Gambits may be at most half of the power deck, and are 12 of 19.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Try this: https://www.underworldsdb.com/shared.php?deck=0," + ",".join(HERD) + "&format=x thanks",
        " https://www.underworldsdb.com/shared.php?deck=0%2C" + "%2C".join(HERD).lower() + "\n",
        "https://yawudb.com/deck/transfer/wuc," + ",".join(f"0{6000 + n}" for n in NUMBERS),
        str([[f"0{6000 + n}" for n in NUMBERS[:12]], [6000 + n for n in NUMBERS[12:]]]).replace("'", '"'),
        "https://www.underworlds-deckers.com/en/deck-builder/grashraks-despoilers/?ObjectiveCard={}&GambitCard={}&UpgradeCard={}".format(
            *(",".join(str(5000 + n) for n in part) for part in (NUMBERS[:12], NUMBERS[12:22], NUMBERS[22:]))
        ),
    ],
)
def test_every_share_format_is_read(text):
    assert deck_links.read_link(LIBRARY, text) == Deck("Imported deck", "despoilers", HERD)


def test_unknown_cards_keep_one_id_whichever_site_they_came_from_and_reprints_are_matched():
    links = (
        "?deck=0,N302,P47,G18,B76,292",
        "?ObjectiveCard=2302,3047,6018,5076,292",
        "/deck/transfer/wuc,3302,4047,7018,6076,1292",
    )
    assert {deck_links.read_link(LIBRARY, it).cards for it in links} == {
        ("N302", "P47", "G18", "B76", "B305")
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a deck link"),
        ("?deck=0", "no cards"),
        ("?deck=0,B1,B-2,what", "'B-2', 'what'"),
        ('[["06001"', "cut short"),
        ("[1]", "two lists"),
    ],
)
def test_an_unreadable_link_says_why(text, words):
    with pytest.raises(BadInput, match=words):
        deck_links.read_link(LIBRARY, text)


@given(st.text("aÜ龍 &#=+%,/?\n\0", max_size=30))
def test_any_name_survives_a_link(name):
    deck = Deck(decks.tidy_name(name) or "Imported deck", "despoilers", HERD)
    assert deck_links.read_link(LIBRARY, deck_links.share_link(deck)) == deck


def test_an_illegal_deck_or_a_taken_name_leaves_the_saved_decks_untouched():
    path = decks.save_deck(LIBRARY, changed())
    before = path.read_bytes()
    with pytest.raises(BadInput, match="12 objectives"):
        decks.save_deck(LIBRARY, changed("B305"), path)
    with pytest.raises(BadInput, match="already a deck named Mine"):
        decks.save_deck(LIBRARY, changed("B396"))
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_a_saved_deck_is_offered_and_played_even_beside_a_damaged_one():
    path = decks.save_deck(LIBRARY, Deck('../"Ünï"', "despoilers", changed("B305", without=("B1",)).cards))
    (path.parent / "broken.toml").write_text("name = ", "utf-8")
    scenario = BEASTGRAVE.scenario("beastgrave")
    name, _ = GAME.options(scenario)[0].choices[-1]
    table = BEASTGRAVE.start(scenario, 0, options={"deck1": name})
    assert table.header.seats == ("Despoilers", "Despoilers II")
    assert "B305" in hand_of(table.world, 0).objective_deck
    assert GAME.check_file(path)["kind"] == "deck"


def test_random_decks_are_legal():
    for seed in range(5):
        world = BEASTGRAVE.start(BEASTGRAVE.scenario("beastgrave"), seed, options={"decks": "random"}).world
        hand = hand_of(world, 1)
        assert hand.power_deck != tuple(sorted(HERD[12:]))
        assert not decks.problems(LIBRARY, Deck("", "despoilers", hand.objective_deck + hand.power_deck))
