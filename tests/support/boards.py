"""Small hex boards, spelt out or made up."""

from hypothesis import strategies as st

from maps.board import HexBoard
from maps.hexes import edge, neighbours

FIELD = [(q, r) for q in range(5) for r in range(5)]
SIDES = sorted({edge(at, to) for at in FIELD for to in neighbours(at) if to in FIELD})


def board(terrain=None, walls=(), cover=(), spots=(), hexes=FIELD):
    """A field of floor, but for the hexes named in `terrain`."""
    cells = dict.fromkeys(hexes, "floor") | (terrain or {})
    return HexBoard(
        tuple(sorted(cells.items())),
        tuple(sorted(edge(*side) for side in walls)),
        tuple(sorted(edge(*side) for side in cover)),
        tuple(spots),
    )


field_hexes = st.sampled_from(FIELD)
boards = st.builds(
    board,
    st.dictionaries(field_hexes, st.just("obstructed"), max_size=4),
    st.sets(st.sampled_from(SIDES), max_size=12),
)
