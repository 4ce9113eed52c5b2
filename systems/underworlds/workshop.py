"""Players' own board faces for Underworlds."""

from collections.abc import Iterator
from typing import Any

from ecs.errors import BadInput
from maps.hex_reader import board_of, placement_of
from maps.tiled import TiledMap
from systems.underworlds.content import CORRECTIONS
from systems.underworlds.field import WHOLE, read_face
from systems.wording import capitalised
from systems.workshop import Flaw, Workshop, tilesets_of

_HINTS = """\
# Without `boards`, the players pick and lay their boards, and this face is among the choices.
deck1 = "wild-hunt"
deck2 = "despoilers"
"""


def claims(tiled: TiledMap) -> bool:
    if tiled.orientation != "hexagonal":
        return False
    if "underworlds" in tilesets_of(tiled):
        return True
    board = board_of(tiled)
    return any((*map(board.hexes, ("part", "start", "lethal")), board.spots_of("start")))


def flaws(tiled: TiledMap) -> Iterator[Flaw]:
    board, placement = board_of(tiled), placement_of(tiled)
    try:
        read_face(tiled.path, "")
    except BadInput as error:
        whole = {at for at, terrain in board.cells if terrain != "part"}
        starts = [*board.hexes("start"), *(spot.at for spot in board.spots_of("start"))]
        corners = sorted(whole, key=lambda at: at[::-1])[:10]
        fits = ({(q + left - step, r + top) for q, r in WHOLE} for left, top in corners for step in (0, 1))
        wanted = max(fits, key=lambda hexes: len(hexes & whole), default=whole)
        sound = wanted == whole and not board.flat
        text = f"{capitalised(error.cause)}."
        yield Flaw(text, placement.centre(starts[0]) if sound and starts else None)
        for at in sorted(() if board.flat else wanted ^ whole):
            text = "A hex is missing here." if at in wanted else "This hex is outside the board's shape."
            yield Flaw(text, placement.centre(at))


def setup_for(tiled: TiledMap) -> dict[str, Any]:
    """Both players have this face, long edge to long edge."""
    face = tiled.path.stem
    return {"faces": [tiled.path.name], "boards": [{"face": face}, {"face": face, "turned": True, "y": 1}]}


WORKSHOP = Workshop(CORRECTIONS, claims, flaws, setup_for, "underworlds/wyrmgrave", _HINTS)
