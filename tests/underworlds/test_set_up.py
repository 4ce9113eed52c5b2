"""Boards, tokens, hands and deployment; and scenarios that cannot be laid out."""

import io
import itertools

import pygame
import pytest

from assets.scenarios import Scenario
from ecs.errors import BadInput
from maps import TILESETS, map_path
from maps.tilesets import beastgrave, build
from support.beastgrave import BEASTGRAVE, GAME, OPEN_GROUND, Bout
from systems.bots.players import bot_answer
from systems.underworlds.components import Features, Laid
from systems.underworlds.content import core_set
from systems.underworlds.field import NO_ONE, Field, field_of, joins

FIRST = Laid("abandoned-lair")


def until(kind, scenario="beastgrave", seed=0, **options):
    table = BEASTGRAVE.start(BEASTGRAVE.scenario(scenario), seed, options=options)
    return play_to(table, kind)


def play_to(table, kind):
    while table.pending.kind != kind:
        table.answer(bot_answer(GAME, table, "random"))
    return table


def field(*others):
    return Field([FIRST, *others], core_set().faces)


@pytest.mark.parametrize(("x", "y", "hexes"), [(0, 1, 83), (-2, 1, 81), (4, -1, 79), (8, 0, 78)])
def test_boards_complete_the_seam(x, y, hexes):
    joined = field(Laid("wyrmgrave", True, x, y, 1))
    assert len(joined.beside) == hexes
    assert list(joined.territory.values()).count(NO_ONE) == hexes - 76


def test_four_corners_make_a_hex():
    square = field(*(Laid("wyrmgrave", x=x, y=y) for x, y in ((8, 0), (0, 1), (8, 1))))
    assert len(square.beside) == 4 * 38 + 7 + 7 + 2 + 2 + 1


def test_boards_join_by_three_hexes_or_a_short_edge_and_never_overlap():
    assert len(list(joins([FIRST]))) == 2 * 9 + 2
    assert not {(5, 1), (7, 0), (9, 0)} & set(joins([FIRST]))
    assert (-4, 1) in set(joins([FIRST, Laid("", x=4, y=1)])) - {(-3, 1)}
    assert (-3, 1) not in joins([FIRST, Laid("", x=4, y=1)])


def test_a_turned_board_is_turned_about_its_middle():
    assert Field([Laid("wyrmgrave", True)], core_set().faces).lethal == {(3, 3)}


def test_distance_goes_round_a_concave_corner():
    assert field(Laid("wyrmgrave", x=4, y=1)).distances((-2, 4))[(1, 6)] == 6


@pytest.mark.parametrize(
    ("face", "drawing"),
    [
        ("abandoned-lair", "........ .S.S... .....S.. S.S..S. ....S..."),
        ("living-rock", ".S...... ....S.. .#S#..L. ....S.S ..SS...."),
        ("shrine-of-the-silent-people", "...SS... S...... .S....#. ..S#S.S .#......"),
        ("wyrmgrave", "....S... ..L.... S..S.S.. .S.S... ......S."),
    ],
)
def test_faces(face, drawing):
    read = core_set().faces[face]
    marks = {
        at: mark
        for mark, hexes in zip("S#L", (read.starts, read.blocked, read.lethal), strict=True)
        for at in hexes
    }
    assert (
        " ".join("".join(marks.get((x - y // 2, y), ".") for x in range(8 - y % 2)) for y in range(5))
        == drawing
    )
    assert GAME.check_file(map_path(f"underworlds/{face}"))["kind"] == "board-face"


def test_the_tileset_is_what_its_sources_build():
    text = build.tileset_text("underworlds", beastgrave.DESIGNS, pointed=True)
    assert (TILESETS / "underworlds.tsx").read_text(encoding="utf-8") == text
    built = pygame.image.load(io.BytesIO(build.png_of(beastgrave.DESIGNS[0], pointed=True)))
    assert (
        built.get_bounding_rect()
        == pygame.image.load(TILESETS / "underworlds/part-n.png").get_bounding_rect()
    )


@pytest.mark.parametrize(
    ("scenario", "count"), [("beastgrave", 5), ("beastgrave-3p", 7), ("beastgrave-4p", 9)]
)
def test_feature_tokens(scenario, count):
    for seed in range(4):
        world = until("do-over", scenario, seed).world
        features, ground = world.the(Features), field_of(world)
        assert sorted(features.numbers) == list(range(1, count + 1))
        assert all(ground.distances(a)[b] >= 3 for a, b in itertools.combinations(features.objectives, 2))
        assert ground.edges.isdisjoint((*features.lethal, *features.objectives[:2]))
        marked = [*features.objectives, *features.lethal, *ground.starts, *ground.blocked, *ground.lethal]
        assert len(marked) == len(set(marked))


def test_the_first_board_places_three_objectives_and_the_second_the_first_lethal_hex():
    table = until("first-board")
    table.answer(1)
    asked = []
    while table.pending.kind != "do-over":
        asked.append((table.pending.kind, table.pending.seat))
        assert table.pending.kind != "objective" or not table.world.the(Features).numbers
        table.answer(bot_answer(GAME, table, "greedy"))
    assert [seat for _, seat in asked] == [1, 0, 1, 0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("answer", "discarded"), [("keep", 0), ("objectives", 3), ("powers", 5), ("both", 8)]
)
def test_do_over(answer, discarded):
    table = until("do-over")
    seat = table.pending.seat
    before = set(GAME.facts(table.world)["hands"][seat])
    table.answer(answer)
    facts = GAME.facts(table.world)
    assert (len(facts["hands"][seat]), len(facts["discards"][seat])) == (8, discarded)
    assert len(before - set(facts["hands"][seat])) == discarded


def test_deployment_alternates_and_the_first_to_finish_gains_a_critical():
    table = until("first-fighter")
    table.answer(1)
    seats = []
    while table.pending.kind == "deploy":
        seats.append(table.pending.seat)
        assert {field_of(table.world).starts[at] for _, at in table.pending.domain.candidates()} == {
            seats[-1]
        }
        table.answer(bot_answer(GAME, table, "random"))
    assert seats == [1, 0] * 5 + [1]
    throws = [event.throws for event in table.journal.events if event.throws][-1]
    assert [len(it.dice) for it in throws] == [5, 4]
    assert GAME.facts(table.world)["fighters"]["grashrak"]["tokens"] == ("ritual",)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"deck1": "wild-hnt"}, "did you mean 'wild-hunt'"),
        (
            {"deck2": "https://www.underworldsdb.com/shared.php?deck=0,B1,B33,N9"},
            "N9.*belongs to.*12 objectives",
        ),
        ({"players": 5}, "players"),
        ({"fighters": {"skaeth": {"at": [0, 0]}}}, "need 2 boards"),
        ({"boards": [OPEN_GROUND[0]] * 2}, "must join"),
        ({"boards": OPEN_GROUND, "fighters": {"skeath": {}}}, "did you mean 'skaeth'"),
        ({"boards": OPEN_GROUND, "fighters": {"skaeth": {"at": [0, -1]}}}, "not a complete hex"),
        ({"boards": OPEN_GROUND, "fighters": {"skaeth": {"at": [0, 0], "wounds": 4}}}, "too many wounds"),
        ({"boards": OPEN_GROUND, "fighters": {"skaeth": {"upgrades": ["B1"]}}}, "no upgrade 'B1'"),
    ],
)
def test_a_faulty_setup_is_named(setup, words):
    with pytest.raises(BadInput, match=words):
        BEASTGRAVE.start(Scenario("underworlds", "Faulty", setup=setup), 0)


def test_a_new_card_of_a_known_kind_is_data_only(tmp_path):
    path = tmp_path / "cards.toml"
    path.write_text(
        '[card.X1]\nname = "Rockfall"\nkind = "ploy"\ntext = "Each enemy on an edge takes 2 damage."\n'
        'effects = [{ do = "damage", each = ["enemy", "on-edge"], amount = 2 }]\n',
        "utf-8",
    )
    bout = Bout(
        hand=["X1"], cards=[str(path)], phase="power", taken=2, skaeth=(0, 0), draknar=(0, 10), korsh=(0, 8)
    )
    assert bot_answer(GAME, bout.table, "greedy") == ("play", "X1")
    bout.do(("play", "X1"))
    assert [bout[it]["wounds"] for it in ("skaeth", "draknar", "korsh")] == [0, 2, 0]
    path.write_text(path.read_text("utf-8").replace("effects =", "efects ="), "utf-8")
    with pytest.raises(BadInput, match="did you mean 'effects'"):
        GAME.check_file(path)
