"""Where the enemy could strike in its next activation."""

from collections import Counter

from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.field import field_of
from systems.underworlds.rules import fighters
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.rounds import active_seat
from systems.window.context import Context
from systems.window.hex_view import HexBoardView


def threatened_by(world: World, fighter: int) -> set[Hex]:
    """The hexes that a fighter could attack, from where it stands or with a charge."""
    field, domain = field_of(world), Activations(world, fighters.seats(world)[fighter])
    if fighter not in domain.ready:
        return set()
    longest = max((it.range for it in fighters.stats(world, fighter).weapons), default=0)
    found: set[Hex] = set()
    for origin in (fighters.places(world)[fighter], *domain.routes(fighter)):
        near = (
            at for at, steps in field.distances(origin).items() if 0 < steps <= longest and at not in found
        )
        found.update([at for at in near if field.sees(origin, at)])
    return found - {fighters.places(world)[fighter]}


class Threats:
    def __init__(self) -> None:
        self.shown = False
        self.reach: dict[int, set[Hex]] = {}
        self._position: object = None
        self._counts: Counter[Hex] = Counter()

    def shade(self, ctx: Context, board: HexBoardView) -> None:
        """Each hex shows how many enemies threaten it. While one is hovered, only that one counts."""
        if not self.shown:
            return
        world, hovered = ctx.world, board.hover_model
        seat = ctx.decision.seat if ctx.decision else active_seat(world) if ctx.seat is None else ctx.seat
        if (position := (seat, world.snapshot())) != self._position:
            self._position = position
            self.reach = {it: threatened_by(world, it) for it in fighters.enemies(world, seat)}
        areas = [self.reach[hovered]] if hovered in self.reach else self.reach.values()
        self._counts = Counter(at for area in areas for at in area)
        for at, count in self._counts.items():
            board.highlight(ctx, [at], "red", 0.12 + 0.06 * min(count, 4), 0)

    def number(self, ctx: Context, board: HexBoardView) -> None:
        """Over the tokens, since the hexes that they stand in matter most."""
        for at, count in self._counts.items() if self.shown else ():
            x, y = board.point(at)
            ctx.ui.caption(str(count), (x, y - board.radius * 0.66), max(11, board.radius * 0.36), "white")
