"""Every moment and value that a special rule can hook on. Each says who holds the rule, and what follows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from ecs.chance import Flow
from ecs.hooks import Modifier, Moment
from maps.hexes import Hex
from systems.blackstone.rules.state import rules_of

if TYPE_CHECKING:
    from systems.blackstone.rules.action import Action
    from systems.blackstone.rules.shots import Shot

Happening = Callable[[], Flow[Literal["", "pause", "stop"]]]
"""Something that meets a model in a hex, and what it does to the rest of the move."""

ACTIONS: "Modifier[tuple[Action, ...]]" = Modifier(rules_of)
"""The actions that an explorer may take. Held by the explorer or the table; given the explorer."""
MOVE: Modifier[int] = Modifier(rules_of)
"""How far an explorer's Move goes. Given the die's worth."""
FREE_GAMBIT: Modifier[bool] = Modifier(rules_of)
"""Held by an explorer or the table."""
ATTACKING: "Modifier[Shot]" = Modifier(rules_of)
"""Held by the attacker or the table."""
DEFENDING: "Modifier[Shot]" = Modifier(rules_of)
"""Held by the target or its group."""
ENTERING: Modifier[tuple[Happening, ...]] = Modifier(rules_of)
"""Held by the table, an explorer, or a token in the hex. Given the moving model and the hex."""
WEAPON: Modifier[str] = Modifier(rules_of)
"""The key of the weapon that a hostile uses."""
REPEATS: Modifier[int] = Modifier(rules_of)
"""How many times a hostile makes each attack."""
BEHAVIOURS: Modifier[int] = Modifier(rules_of)
"""How many actions a hostile takes when activated."""
HALTS: Modifier[bool] = Modifier(rules_of)
"""Whether a hostile halts next to an enemy."""
FIRST_PREY: Modifier[tuple[int, ...]] = Modifier(rules_of)
"""The models that a hostile counts as closest. Given those that it is choosing between."""
RETURNING: Modifier[int] = Modifier(rules_of)
"""1 if a slain hostile returns although the table leaves it out. Given the reinforcement roll."""
RETURNS_AT: Modifier[Hex | None] = Modifier(rules_of)
"""Where a reinforcement comes back, if not at a portal."""

COMBAT_BEGINS = Moment(rules_of)
"""Held by the table."""
COMBAT_ENDS = Moment(rules_of)
"""Held by the table."""
DESTINY_ROLLED = Moment(rules_of)
"""Held by the table."""
BEFORE_DICE = Moment(rules_of)
"""The start of the initiative phase. Held by the table."""
AFTER_EVENT = Moment(rules_of)
"""Held by the table."""
ACTIVATED = Moment(rules_of)
"""Held by the hostile."""
MOVED = Moment(rules_of)
"""An explorer takes a Move action. Held by the explorer."""
REROLLED = Moment(rules_of)
"""Held by the explorer whose roll it was. Given the rule that allowed it."""
DEFENDED = Moment(rules_of)
"""Held by the target. Given the shot and the defence result."""
INFLICTED = Moment(rules_of)
"""An attack got through. Held by the attacker; given the shot."""
DAMAGED = Moment(rules_of)
"""Held by a hostile that is damaged and survives."""
SLAIN = Moment(rules_of)
"""Held by the slain hostile or the table. Given the hostile, its hex, and the explorer who slew it, or 0."""
SEARCHED = Moment(rules_of)
"""Held by the table. Given the explorer and the marker's number."""
