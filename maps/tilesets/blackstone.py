"""The tiles of the Blackstone Fortress tileset, whose hexes have a flat top."""

from collections.abc import Callable
from functools import partial
from random import Random

from maps.tilesets import features, ground
from maps.tilesets.cell import Design, plain
from maps.tilesets.stonework import bones, crack, fungus

HEXSIDE_PATTERNS = ("N", "N NE", "NW N NE", "NW NE", "N S", "NW N NE SE", "SW NW N NE SE", "N NE SE S SW NW")

_vault = partial(ground.floor, colour=ground.VIOLET)


def _spot(file: str, kind: str, draw: Callable[[Random], str], **properties: str) -> Design:
    return Design(file, kind, draw, (*properties.items(), ("spot", "true")))


# A tile's id is its place here, and maps store ids: add new designs at the end only.
DESIGNS = (
    *(Design(f"floor-{n}", "floor", ground.floor) for n in (1, 2, 3)),
    Design("floor-cracked", "floor", partial(ground.floor, mark=crack)),
    Design("floor-vein", "floor", partial(ground.floor, mark=partial(ground.vein, colour="#7fb4ff"))),
    *(Design(f"vault-{n}", "floor", _vault) for n in (1, 2)),
    Design("vault-vein", "floor", partial(_vault, mark=partial(ground.vein, colour="#d9a0ff"))),
    Design("lair-cracked", "floor", ground.lair),
    Design("lair-claws", "floor", partial(ground.lair, mark=partial(ground.claws, colour=ground.LAIR))),
    Design("lair-bones", "floor", partial(ground.lair, mark=bones)),
    Design("lair-fungus", "floor", partial(ground.lair, mark=fungus)),
    Design("nest", "floor", ground.nest),
    Design("maglev", "maglev", ground.maglev),
    Design("ambush", "ambush", ground.ambush),
    Design("escape", "escape", ground.escape),
    *(Design(f"crystals-{n}", "obstructed", ground.crystals) for n in (1, 2)),
    Design("boulders", "obstructed", ground.boulders),
    Design("rubble", "blocked", ground.rubble),
    Design("tunnel-cracked", "tunnel", ground.tunnel),
    Design("tunnel-claws", "tunnel", partial(ground.tunnel, mark=partial(ground.claws, colour=ground.EARTH))),
    *(
        Design(f"{kind}-{sides.lower().replace(' ', '-')}", kind, plain(draw, sides), (("sides", sides),))
        for kind, draw in (("wall", features.wall), ("cover", features.cover))
        for sides in HEXSIDE_PATTERNS
    ),
    *(_spot(f"entrance-{n.lower()}", "entrance", partial(features.entrance, name=n), name=n) for n in "AB"),
    *(_spot(f"tunnel-end-{n.lower()}", "tunnel-end", plain(features.tunnel_end, n), name=n) for n in "AB"),
    *(_spot(f"marker-{n}", "marker", plain(features.marker, n), name=n) for n in "1234"),
    _spot("marker-face-down", "marker", plain(features.marker, "?"), name="?"),
    _spot("portal", "portal", plain(features.portal), door="S"),
    _spot("eggs", "eggs", plain(features.eggs)),
)
