"""Bare pictures against `tmxrasterizer`'s, and the window's picture of a board."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from ecs.errors import BadInput
from maps import hexes, map_path
from maps.hex_reader import read_board
from systems.window.tiled_picture import board_picture, draw_bare

SAMPLES = Path(__file__).parent / "samples"
BREACH = map_path("blackstone/tunnel-breach")
RADIUS = 30


def pixels(surface):
    return (
        np.frombuffer(pygame.image.tobytes(surface, "RGBA_PREMULT"), np.uint8).reshape(-1, 4).astype(np.int16)
    )


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.tm[xj]")), ids=lambda path: path.stem)
def test_a_map_is_drawn_as_tmxrasterizer_draws_it(path):
    drawn = SAMPLES / "drawn" / f"{path.stem}.png"
    theirs, ours = pygame.image.load(drawn if drawn.exists() else drawn.with_stem("enc_csv")), draw_bare(path)
    assert ours.size == theirs.size
    # The fonts differ, and so does the smoothing of outlines.
    allowed = 400 if "ortho_shapes" in path.stem else 50
    assert (np.abs(pixels(ours) - pixels(theirs)).max(axis=1) > 32).sum() <= allowed


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (('tilewidth="28" tileheight="32"', 'tilewidth="8000" tileheight="8000"'), "its picture would be"),
        (
            ("</objectgroup>", '<object gid="1" width="90000" height="90000"/></objectgroup>'),
            "too large to draw",
        ),
    ],
)
def test_a_picture_past_the_limits_is_refused(edited, changes, cause):
    with pytest.raises(BadInput, match=cause):
        draw_bare(edited("enc_csv.tmx", *changes))


def test_an_image_that_is_cut_short_is_refused(edited, scratch):
    (scratch / "short.png").write_bytes((scratch / "img" / "pointy.png").read_bytes()[:60])
    with pytest.raises(BadInput, match=r"short\.png: the image is damaged"):
        draw_bare(edited("enc_csv.tmx", "img/pointy.png", "short.png"))


def colour_at(picture, board, *among):
    """The colour midway between the centres of some hexes."""
    surface, origin = picture
    x, y = np.mean([hexes.centre(at, board.flat) for at in among], axis=0) * RADIUS + origin
    return surface.get_at((int(x), int(y)))


@pytest.mark.parametrize(
    "name", ["stagger_x_odd", "stagger_x_even", "stagger_y_even", "infinite_negative", "group_offset"]
)
def test_each_hex_is_drawn_where_the_geometry_puts_it(name):
    path = SAMPLES / f"{name}.tmx"
    board = read_board(path)
    picture = board_picture(board, path, RADIUS)
    pairs = {
        (terrain, tuple(part // 16 for part in colour_at(picture, board, at))) for at, terrain in board.cells
    }
    assert len(pairs) == len({colour for _, colour in pairs}) == 4


@pytest.mark.parametrize(("source", "flat"), [(BREACH, True), (None, True), (None, False)])
def test_an_annex_walls_and_entrances_are_drawn_with_or_without_the_file(source, flat):
    board = read_board(BREACH)
    board = replace(board.with_annex(board.spots_of("portal")[1], "escape"), flat=flat)
    picture = board_picture(board, source, RADIUS)
    assert all(colour_at(picture, board, at).a >= 250 for at in board.terrain)
    assert all(colour_at(picture, board, *side).b > 120 for side in board.walls + board.cover)
    for at in (*board.hexes("escape"), *(spot.at for spot in board.spots_of("entrance"))):
        assert colour_at(picture, board, at).r >= colour_at(picture, board, at).b
    assert all(colour_at(picture, board, spot.at).g < 110 for spot in board.spots_of("marker"))
    assert picture[0].get_at((0, 0)).a == 0


def test_a_file_that_is_gone_or_changed_is_not_drawn(tmp_path):
    board = read_board(BREACH)

    def drawn(source):
        return pygame.image.tobytes(board_picture(board, source, 8)[0], "RGBA")

    stock = drawn(None)
    assert drawn(tmp_path / "gone.tmx") == stock
    assert drawn(map_path("blackstone/ring")) == stock
    assert drawn(BREACH) != stock
