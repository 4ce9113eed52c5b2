"""What the rules know about a hex map. Plain data, so a save carries its own terrain."""

from functools import cached_property

import msgspec

from maps.hexes import DIRECTIONS, Edge, Hex, edge, neighbours, step

SOLID = frozenset({"obstructed", "blocked"})
"""Terrain that can be neither entered nor seen through."""


class Spot(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something marked on a hex: a `marker` named "2", a tunnel `entrance` named "A", a `portal`."""

    kind: str
    at: Hex
    name: str = ""
    door: Hex | None = None
    """For a portal, which lies off the map: the hex that it opens on to."""


class HexBoard(
    msgspec.Struct, frozen=True, dict=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Sorted throughout, so that two files that mean the same give equal boards."""

    cells: tuple[tuple[Hex, str], ...]
    walls: tuple[Edge, ...] = ()
    cover: tuple[Edge, ...] = ()
    spots: tuple[Spot, ...] = ()
    flat: bool = True
    title: str = ""
    origin: str = "house"

    @cached_property
    def terrain(self) -> dict[Hex, str]:
        return dict(self.cells)

    def hexes(self, terrain: str) -> tuple[Hex, ...]:
        return tuple(at for at, kind in self.cells if kind == terrain)

    def spots_of(self, kind: str) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if spot.kind == kind)

    def annex(self, portal: Spot) -> tuple[Hex, ...]:
        """Three mutually adjacent hexes that start at a portal, or none if the map leaves no room."""
        if portal.door is None or portal.at in self.terrain:
            return ()
        outwards = DIRECTIONS.index((portal.at[0] - portal.door[0], portal.at[1] - portal.door[1]))
        taken = self.terrain.keys() | {spot.at for spot in self.spots}
        for turn in (0, -1, 1, -2):
            pair = step(portal.at, outwards + turn), step(portal.at, outwards + turn + 1)
            if taken.isdisjoint(pair):
                return portal.at, *pair
        return ()

    def with_annex(self, portal: Spot, terrain: str) -> "HexBoard":
        """This board with a portal replaced by its annex, which is open only at the portal's door."""
        added = self.annex(portal)
        walls = {
            edge(at, beside)
            for at in added
            for beside in neighbours(at)
            if beside in self.terrain and (at, beside) != (portal.at, portal.door)
        }
        return msgspec.structs.replace(
            self,
            cells=tuple(sorted((*self.cells, *((at, terrain) for at in added)))),
            walls=tuple(sorted({*self.walls, *walls})),
            spots=tuple(spot for spot in self.spots if spot != portal),
        )
