"""The ships' support abilities. Each works once in an expedition."""

from __future__ import annotations

from collections.abc import Callable

from ecs.chance import Flow
from ecs.components import TABLE, Position
from ecs.decisions import Answer, Choice
from ecs.world import World
from systems.blackstone.components import Campaign, Expedition, Group, ThisTurn, Track
from systems.blackstone.rules.action import HIGHEST, Action
from systems.blackstone.rules.asking import LEADER, agrees
from systems.blackstone.rules.moments import ACTIONS, DEFENDING, FREE_GAMBIT
from systems.blackstone.rules.shots import Shot, is_by_explorer, targets
from systems.blackstone.rules.state import (
    card_name,
    explorer_card,
    grant,
    key,
    library,
    members,
    name,
    numbers,
    title_of,
)
from systems.blackstone.rules.track import swap_cards, waiting_groups
from systems.blackstone.rules.weapons import arm_named, arms, fire, manner_of, pick_target, used_up

ATTACHE, HAILERS, CLOUD = "ship.tactics-attache", "ship.laud-hailers", "ship.warp-cloud"
MATRIX, TRACKING, COGITATOR = "ship.scanning-matrix", "ship.target-tracking", "ship.cogitator-bank"
SUPPORT = "blackstone.support"


def available(world: World, support: str) -> bool:
    return world.the(Campaign).ships and support not in world.the(Expedition).supports_used


def _call(world: World, support: str, detail: str, explorer: int = 0) -> None:
    world.update(TABLE, Expedition, supports_used=(*world.the(Expedition).supports_used, support))
    ship = next(ship for ship in library(world).ships.values() if ship.support == support)
    world.count(SUPPORT)
    world.emit(support, f"{ship.name}: {title_of(support)}", detail, actor=explorer, art=ship.art)


def leader_declares(world: World, support: str, prompt: str, effect: str, about: Answer = ()) -> Flow[bool]:
    """Offer a support ability that is not an action."""
    if not available(world, support):
        return False
    yes = Choice("yes", title_of(support), f"{effect}; once in an expedition")
    if not (
        yield from agrees(
            world, LEADER, "support", prompt, yes, "Not now", routine="support", about=(support, about)
        )
    ):
        return False
    _call(world, support, f"{effect.capitalize()}.")
    return True


@FREE_GAMBIT.on(HAILERS)
def laud_hailers(world: World, table: int, free: bool) -> bool:
    return True


@DEFENDING.on(ATTACHE)
def marked_by_the_attache(world: World, group: int, shot: Shot) -> Shot:
    return shot._replace(reroll=ATTACHE) if is_by_explorer(world, shot) else shot


def _tactics_attache(world: World, explorer: int, cost: int) -> Action:
    def options(paid: int) -> dict[Answer, str]:
        present = (
            group
            for group, _ in world.all(Group)
            if any(world.has(m, Position) for m in members(world, group))
        )
        return {key(world, group): name(world, group) for group in present}

    def perform(paid: int, target: Answer) -> None:
        grant(world, group := world.named(target), ATTACHE, ThisTurn)
        _call(world, ATTACHE, f"Failed attacks on {name(world, group)} are re-rolled this turn.", explorer)

    note = "re-roll misses on one group this turn"
    return Action(
        "tactics-attache",
        title_of(ATTACHE),
        ATTACHE,
        cost,
        note,
        perform,
        picks="option",
        targets=options,
        no_target="no group on the board",
    )


def _warp_cloud(world: World, explorer: int, cost: int) -> Action:
    def perform(paid: int, _: Answer) -> None:
        grant(world, TABLE, CLOUD, ThisTurn)
        _call(world, CLOUD, "For the rest of the turn, hostiles see only adjacent explorers.", explorer)

    return Action(
        "warp-cloud", title_of(CLOUD), CLOUD, cost, "hostiles see only adjacent explorers this turn", perform
    )


def _scanning_matrix(world: World, explorer: int, cost: int) -> Action:
    waiting = world.the(Track).waiting

    def options(paid: int) -> dict[Answer, str]:
        return {
            key(world, group): name(world, group) for group in waiting_groups(world) if group != waiting[-1]
        }

    def perform(paid: int, target: Answer) -> None:
        _call(world, MATRIX, "A group that has not acted goes last.", explorer)
        swap_cards(world, world.named(target), waiting[-1], "blackstone.initiative", title_of(MATRIX) + ".")

    note, nothing = "a waiting group goes last", "no group can be delayed"
    return Action(
        "scanning-matrix",
        title_of(MATRIX),
        MATRIX,
        cost,
        note,
        perform,
        picks="option",
        targets=options,
        no_target=nothing,
    )


def _target_tracking(world: World, explorer: int, cost: int) -> Action:
    def options(paid: int) -> dict[Answer, str]:
        ready = (arm for arm in arms(world, explorer) if not used_up(world, arm))
        return {arm.key: arm.weapon.name for arm in ready if targets(world, arm.figure, arm.weapon)}

    def perform(paid: int, weapon_key: Answer) -> Flow[None]:
        arm = arm_named(world, explorer, weapon_key)
        manner = manner_of(world, arm, HIGHEST)._replace(critical=TRACKING)
        _call(
            world,
            TRACKING,
            f"Every attack roll of {card_name(world, explorer)}'s free action is a critical.",
            explorer,
        )
        prompt = f"Pick the target for the {arm.weapon.name}."
        target = yield from pick_target(world, arm, targets(world, arm.figure, arm.weapon), manner, prompt)
        yield from fire(world, arm, target, arm.weapon.attacks_for(HIGHEST), manner)

    note, nothing = "a free weapon action, all criticals", "no hostile in sight and range"
    return Action(
        "target-tracking",
        title_of(TRACKING),
        TRACKING,
        cost,
        note,
        perform,
        picks="option",
        targets=options,
        no_target=nothing,
    )


_SUPPORT_ACTIONS: dict[str, Callable[[World, int, int], Action]] = {
    ATTACHE: _tactics_attache,
    CLOUD: _warp_cloud,
    MATRIX: _scanning_matrix,
    TRACKING: _target_tracking,
}


@ACTIONS.on(SUPPORT, timing=1)
def support_actions(
    world: World, table: int, actions: tuple[Action, ...], explorer: int
) -> tuple[Action, ...]:
    costs, own = numbers(world).costs, explorer_card(world, explorer).ship
    for ship_key, ship in library(world).ships.items():
        if ship.support in _SUPPORT_ACTIONS and available(world, ship.support):
            cost = costs["own-support" if ship_key == own else "other-support"]
            actions = (*actions, _SUPPORT_ACTIONS[ship.support](world, explorer, cost))
    return actions
