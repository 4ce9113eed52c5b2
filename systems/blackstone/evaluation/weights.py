"""What things are worth to the expert. The unit is one wound on an unhurt explorer."""

from dataclasses import dataclass

from ecs.world import World
from systems.blackstone.rules.state import in_force


@dataclass(frozen=True)
class Weights:
    grievous: float = 3.5
    """A grievous wound, which costs a die every turn from then on."""
    repairable: float = 2.2
    """The same on an explorer who can repair it."""
    frailty: float = 1.5
    """How much more harm matters on a card that is full."""
    horizon: float = 1.0
    """Slaying a hostile is worth this many of its best activations, besides the harm that it is about to do."""
    chip: float = 0.85
    """The discount on a wound that does not slay."""
    again: float = 0.3
    """The weight of a waiting hostile's second activation, which may come before the explorer's next."""
    later: float = 0.6
    """The weight of a hostile that has already acted this turn."""
    helped: float = 0.85
    """The share of a hostile's threat that is left after each friend who acts before it."""
    haste: float = 1.5
    """A turn of delay for the whole party."""
    own_haste: float = 0.2
    """A turn of delay for one explorer whom nobody is waiting for, as a share of `haste`."""
    patience: float = 10.0
    """The turn by which haste has doubled."""
    calm: float = 1.0
    """The share of haste that remains while no hostile is on the board, and a marker is still face down."""
    returning: float = 0.4
    """The weight of the harm that reinforcements could do from the nearest portal."""
    returning_haste: float = 0.6
    """The same, as a reason to hurry."""
    apart: float = 0.05
    """Each hex of distance from the others beyond two."""
    unknown: float = 0.0
    """Turning a face-down marker when no friend is ready to fight what it hides."""
    healing: float = 0.9
    overwatch: float = 0.6
    sharing: float = 0.8
    """How much of what a friend could do with a destiny die counts against spending it."""
    errand: float = 1.5
    rousing: float = 0.0
    """Taking an egg while the Ambull is about."""
    gambit: float = 0.5
    """The share of a group's threat that an explorer with four dice removes by acting before it."""
    die: float = 0.5
    """A low die, spent on a gambit."""
    support: float = 3.0
    """The least that a ship's support must be worth. It falls as the expedition runs out."""
    point: float = 0.8
    """An inspiration point."""
    inspire_at: int = 4


ON_THE_WAY = Weights()
IN_THE_LAIR = Weights(horizon=2.0, haste=1.6, calm=0.8, unknown=3.0, rousing=1.0, support=3.0, apart=0.15)


def weights_for(world: World) -> Weights:
    return IN_THE_LAIR if in_force(world, "lair.extract") else ON_THE_WAY
