"""Players' own layouts for Warcry."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from ecs.errors import BadInput
from systems.warcry import content
from systems.workshop import Flaw, Workshop

if TYPE_CHECKING:
    from maps.tiled import TiledMap

_HINTS = """\
first = "darkoath-savagers"
second = "tarantulos-brood"
# Each of these three may also be "draw". `hexfray rules victory` lists the victory conditions.
deployment = "first-blood"
victory = "reaper"
twist = "none"
"""
_MOST_OBJECTS = 200


def flaws(tiled: "TiledMap") -> Iterator[Flaw]:
    """The reader stops at the first fault, so each object is read by itself."""
    from maps.mat_reader import mat_of
    from maps.tiled import ObjectLayer

    pieces = content.bundled().pieces
    mat_of(msgspec.structs.replace(tiled, layers=()), pieces)
    shown = [
        it
        for layer in tiled.layers
        if isinstance(layer, ObjectLayer) and layer.visible
        for it in layer.objects
    ]
    for thing in [it for it in shown if it.kind][:_MOST_OBJECTS]:
        try:
            mat_of(msgspec.structs.replace(tiled, layers=(ObjectLayer(objects=(thing,)),)), pieces)
        except BadInput as error:
            yield Flaw(f"{(thing.name or thing.kind).capitalize()}: {error.cause}", thing.centre)


def setup_for(tiled: "TiledMap") -> dict[str, Any]:
    return {"map": tiled.path.name}


WORKSHOP = Workshop(
    content.CORRECTIONS,
    lambda tiled: tiled.orientation == "orthogonal",
    flaws,
    setup_for,
    "warcry/delve",
    _HINTS,
)
