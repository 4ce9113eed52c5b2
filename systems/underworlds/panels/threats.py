"""Where the enemy could strike in its next activation."""

from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.field import field_of
from systems.underworlds.rules import fighters
from systems.underworlds.rules.activation import Activations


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
