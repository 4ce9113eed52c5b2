"""What a game offers the table. Each game's `game.py` holds one of these, named `GAME`."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from assets.rulebook import Rule
from assets.scenarios import Scenario
from ecs.decisions import Answer, Decision, Deliberation
from ecs.world import World
from systems.advice import Advisor, Redeal
from systems.coach import Coach
from systems.referee import Referee
from systems.scorecard import Scorecard
from systems.workshop import Workshop

Policy = Callable[[World, Decision, random.Random], Answer]
"""A bot. It changes nothing, and reads no `Secret` of another seat."""


class Routine(NamedTuple):
    """A family of prompts that a player may leave to the table. `greedy` answers those with no default."""

    label: str
    automatic: bool
    """Whether they are left to the table until the player says otherwise."""


class Option(NamedTuple):
    """A key of a scenario's `setup` that the set-up screen and the terminal let players change."""

    key: str
    label: str
    choices: tuple[tuple[Any, str], ...]
    """Each value with its label, the scenario's own first."""


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    seats: Callable[[Scenario], tuple[str, ...]]
    """The name of each seat."""
    lay_out: Callable[[World, Scenario], None]
    """Puts a scenario in an empty world and queues its first step. Raises `BadInput` for a faulty one."""
    bots: Mapping[str, Policy]
    """By player name: at least `greedy`."""
    panels: str
    """The module whose `PANELS` draws this game in the window. It is imported on first use."""
    status: Callable[[World], str]
    """Where play stands, in a line: "Expedition 2 · card 5 of 10 · turn 3"."""
    facts: Callable[[World], dict[str, Any]]
    """The state as plain nested data, which a situation's `expect` is compared with."""
    cooperative: bool = False
    expert: Advisor | None = None
    """Plays as `expert`, and gives hints."""
    expert_imports: tuple[str, ...] = ()
    """Slow modules that the expert loads on first use. Its process loads them before any deadline runs."""
    redeal: Redeal = lambda bookmark, seat, rng: bookmark
    weighty: frozenset[str] = frozenset()
    """Kinds of decision that `easy` never slips on, because one slip would throw the game away."""
    routines: Mapping[str, Routine] = field(default_factory=dict)
    discreet: frozenset[str] = frozenset()
    """Routines whose default would tell a secret, such as passing with nothing to play. To every other
    seat, the window makes them look like choices."""
    options: Callable[[Scenario], tuple[Option, ...]] = lambda scenario: ()
    cards: Callable[[], Iterable[Rule]] = tuple
    """Entries of the rule reference that are made from content: profiles, cards, maps."""
    check_file: Callable[[Path], dict[str, Any] | None] = lambda path: None
    """What it understands of a map or content file; None if the file is not this game's."""
    coach: Coach | None = None
    """Teaches the scenarios that put its memory on the table."""
    workshop: Workshop | None = None
    """How players make their own maps and corrections for it."""
    scorecard: Scorecard | None = None
    """Its sides and its score, for the charts of luck and score and for who did the damage."""
    referee: Referee = field(default_factory=Referee)
    """Words its rolls for a person with real dice, and makes a referee's edits."""
    remember: Callable[[World], dict[str, Any]] = lambda world: {}
    """What a finished game leaves for later ones. It comes back as defaults of `setup` where options allow."""
    ponder: Callable[[World, Decision, random.Random], Deliberation] | None = None
    """`greedy` again, for a game in which it can take longer than a frame. The window spreads it over several."""
