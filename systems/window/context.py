"""What a game's panels are given each frame, and how an event is staged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pygame import FRect

from ecs.decisions import Answer, Choice, Decision
from ecs.events import Event
from ecs.table import Header
from ecs.world import World
from systems.offer import Game
from systems.window.dialogs import Dialog
from systems.window.ui import Ui

if TYPE_CHECKING:
    from systems.window.panels import Panels


@dataclass(frozen=True)
class Staging:
    """How one event is shown. Change the default with `dataclasses.replace`."""

    seconds: float = 0
    lead: float = 0
    """The share of that time in which its dice tumble, before anything else happens."""
    lands: float = 0
    """How far through the rest its changes reach the shown world: 0 at once, 1 at the end."""
    draw: "Callable[[Context, Playing], None] | None" = None
    """Drawn over the middle, every frame."""
    sound: str = ""
    """The name of a sound in `assets/sounds`, played when the dice have settled."""
    hold: bool = False
    """While a person plays at normal speed, it stays until they click."""


@dataclass
class Playing:
    """The event that is being shown."""

    event: Event
    staging: Staging
    elapsed: float = 0
    landed: bool = False

    @property
    def rolling(self) -> bool:
        return self.elapsed < self.staging.seconds * self.staging.lead

    @property
    def progress(self) -> float:
        """From 0, when the dice have settled, to 1."""
        lead = self.staging.seconds * self.staging.lead
        rest = self.staging.seconds - lead
        return min(1, max(0, (self.elapsed - lead) / rest)) if rest > 0 else 1

    @property
    def mover(self) -> int:
        """The model that goes along the path: the actor, or the target if the path starts where it stands."""
        if self.event.show != "move" or len(self.event.path) < 2:
            return 0
        changed = {change.entity for change in self.event.changes}
        pushed = self.event.target in changed and self.event.actor not in changed
        return self.event.target if pushed else self.event.actor or self.event.target


@dataclass
class Context:
    """One object for the whole game, brought up to date before each frame."""

    ui: Ui
    game: Game
    panels: "Panels"
    header: Header
    world: World
    """The game as far as it has been shown. Read it; never change it."""
    open_rule: Callable[[str], None]
    decision: Decision | None = None
    """Only when it is a person's and the animation has caught up, so that `world` is what it was asked in."""
    seat: int | None = None
    """Whose secrets may be shown. None means nobody's."""
    players: tuple[str, ...] = ()
    playing: Playing | None = None
    log: Sequence[Event] = ()
    """The events with titles that have been shown so far, oldest first."""
    middle: FRect = field(default_factory=FRect)
    subject: int = 0
    """The entity that is acting: the pending decision's, a bot's included, or the staged event's."""
    moment: object = None
    """Changes whenever `world` or `subject` does, and when the staged event starts, stops rolling or ends."""
    picked: list[int] = field(default_factory=list)
    """For a `Subset` or an `Order`: the places among its choices of those picked so far."""
    pointed_out: Choice | None = None
    """The choice whose button is hovered, to be shown on the board."""
    given: list[Answer] = field(default_factory=list)
    leave_to_table: Callable[[str], None] = lambda routine: None
    """Have a routine's prompts answered by the table from now on, the pending one included."""

    @property
    def cramped(self) -> bool:
        """The window is too short for the game's usual layout, as it is at a large interface scale."""
        return self.ui.rect.h < self.panels.roomy_height

    def answer(self, value: Answer) -> None:
        """Answer `decision` when this frame ends. An illegal answer is refused with its reason."""
        if self.decision is not None and not self.given:
            self.given.append(value)

    def inspect(self, entity: int) -> None:
        """Open a model's card."""
        self.ui.open(
            Dialog("", lambda column: self.panels.card(self, column, entity), width=self.panels.card_width)
        )
