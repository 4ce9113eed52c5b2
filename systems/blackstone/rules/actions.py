"""An explorer's activation, and the actions that every explorer has."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ecs.chance import Flow
from ecs.components import TABLE, Position
from ecs.decisions import Answer, Decision
from ecs.steps import step
from ecs.world import World, derived_each, replayed
from maps.board import Spot
from maps.hexes import Hex
from systems.blackstone.components import ActivationDice, Decks, Explorer, Inspiration, Kills
from systems.blackstone.rules.action import Action, Actions, pay, purse, surcharge, worth
from systems.blackstone.rules.asking import seat_of
from systems.blackstone.rules.belongings import draw_discovery
from systems.blackstone.rules.coach import COACH
from systems.blackstone.rules.dice import odds_of
from systems.blackstone.rules.harm import can_recuperate, vitality_roll
from systems.blackstone.rules.inspiration import add_points, become_inspired, roll_for_inspiration
from systems.blackstone.rules.moments import ACTIONS, MOVE, MOVED, SEARCHED
from systems.blackstone.rules.moving import CRAWL, WALK, Gait, choose_path, explorer_paths, move_explorer
from systems.blackstone.rules.space import foes, in_tunnel, layout
from systems.blackstone.rules.state import (
    at,
    card_name,
    dice_of,
    figures,
    grant,
    has_rule,
    in_force,
    in_play,
    name,
    numbers,
    revoke,
    side,
    tokens,
)
from systems.blackstone.rules.weapons import AIMED, arms, weapon_action
from systems.movement import Path, Terrain
from systems.wording import hexes, listed

_IN_A_TUNNEL = ("crawl", "recuperate")


@step("blackstone.act")
def act(world: World, explorer: int) -> Flow[None]:
    """One action. The step queues itself again until the activation ends."""
    if not world.has(explorer, Kills):
        world.set(explorer, Kills())
    domain = actions_of(world, explorer)
    prompt = f"{card_name(world, explorer)}: choose an action."
    decision = Decision(seat_of(world, explorer), "action", prompt, domain, explorer)
    action_key, die, *target = yield COACH.before(world, decision)
    action = domain.actions[action_key]
    if underground(world, explorer):
        world.count("ambull.tunnel-actions")
    if die and domain.extra:
        world.count("hostile.bestial-roar")
    pay(world, explorer, die)
    if flow := action.perform(worth(die, domain.extra), target[0] if target else None):
        yield from flow
    if die and action_key != "aim":
        revoke(world, explorer, AIMED)
    if action_key != "end" and in_play(world, explorer):
        world.queue(("blackstone.act", explorer))
    else:
        world.remove(explorer, Kills)


@replayed
def actions_of(world: World, explorer: int) -> Actions:
    """Every action of an explorer, the barred ones included."""
    weapons = [weapon_action(world, arm) for arm in arms(world, explorer)]
    actions = ACTIONS.apply(world, (explorer, TABLE), (*_common_actions(world, explorer), *weapons), explorer)
    if below := underground(world, explorer):
        all_below = not above_ground(world, explorer)
        for action in actions:
            if action.cost and action.key not in _IN_A_TUNNEL and (all_below or action.figure in below):
                action.barred = "not while in a tunnel"
    offered = (*actions, _end(world, explorer))
    return Actions(world, offered, purse(world, explorer), surcharge(world, explorer))


def _common_actions(world: World, explorer: int) -> Iterator[Action]:
    costs = numbers(world).costs
    if below := underground(world, explorer):
        yield move_action(
            world, explorer, "crawl", "Crawl", costs["crawl"], CRAWL, below, lambda _: numbers(world).crawl
        )
    cost = costs["move"] + in_force(world, "twist.heavy-going")
    yield move_action(world, explorer, "move", "Move", cost, WALK, above_ground(world, explorer), None)
    yield _aim(world, explorer, costs["aim"])
    yield Action(
        "recuperate",
        "Recuperate",
        "blackstone.recuperate",
        costs["recuperate"],
        f"{odds_of(world, explorer, 'vitality')} to heal",
        lambda paid, _: vitality_roll(world, explorer, "blackstone.recuperate"),
        barred="" if can_recuperate(world, explorer) else "no wound to heal",
    )
    yield from _searches(world, explorer, costs["search"])
    yield _summon(world, explorer, costs["summon"])
    held, needed = world.get(explorer, Inspiration), numbers(world).inspire_points
    if not held.inspired and held.points >= needed:

        def inspire(paid: int, _: Answer) -> None:
            add_points(world, explorer, -needed)
            become_inspired(world, explorer, "blackstone.inspired", f"Spends {needed} inspiration points.")

        yield Action(
            "inspire", "Become inspired", "blackstone.inspired", 0, f"spends {needed} inspiration", inspire
        )


@derived_each(Explorer, Position, Terrain)
def underground(world: World, explorer: int) -> Sequence[int]:
    return [figure for figure in figures(world, explorer) if in_tunnel(world, figure)]


def above_ground(world: World, explorer: int) -> Sequence[int]:
    models, below = figures(world, explorer), underground(world, explorer)
    return [figure for figure in models if figure not in below] if below else models


def move_action(
    world: World,
    explorer: int,
    key: str,
    label: str,
    cost: int,
    gait: Gait,
    movers: Sequence[int],
    allowance: Callable[[int], int] | None,
) -> Action:
    """With two movers, the target is the first one's hex, and the second is asked for afterwards."""
    known: dict[int, dict[Hex, Path]] = {}
    moves: dict[int, int] = {}

    def move_for(paid: int) -> int:
        if paid not in moves:
            moves[paid] = (
                allowance(paid)
                if allowance
                else MOVE.apply(world, (explorer,), side(world, explorer).move, paid)
            )
        return moves[paid]

    def ends(paid: int) -> dict[Hex, Path]:
        if (move := move_for(paid)) not in known:
            known[move] = explorer_paths(world, movers[0], move, gait)
            if len(movers) == 1:
                known[move].pop(at(world, movers[0]), None)
        return known[move]

    def perform(paid: int, end: Answer) -> Flow[None]:
        move, path = move_for(paid), ends(paid)[end]
        if not allowance:
            for rule in MOVE.explain(world, (explorer,), side(world, explorer).move, paid)[1]:
                world.count(rule)
        if gait is WALK and in_force(world, "twist.heavy-going"):
            world.count("twist.heavy-going")
        yield from MOVED.run(world, (explorer,))
        yield from move_explorer(world, movers[0], path, move, gait)
        for twin in movers[1:]:
            if in_play(world, twin):
                world.count("explorer.twins")
                path = yield from choose_path(world, twin, move, gait, "moves too")
                yield from move_explorer(world, twin, path, move, gait)

    least, most = move_for(cost), move_for(6)
    note = f"up to {hexes(least)}" + (f", or {most} with a high die" if most > least else "")
    if len(movers) > 1:
        note += f"; {name(world, movers[0])} first"
    figure, barred = (movers[0], "") if movers else (0, "not while in a tunnel")
    return Action(
        key,
        label,
        gait.rule,
        cost,
        note,
        perform,
        barred=barred,
        picks="hex",
        targets=ends,
        no_target="nowhere to go",
        figure=figure,
    )


def _aim(world: World, explorer: int, cost: int) -> Action:
    def perform(paid: int, _: Answer) -> None:
        grant(world, explorer, AIMED)
        detail = "If the next action is a weapon action, it ignores cover."
        world.emit(AIMED, f"{card_name(world, explorer)} takes aim", detail, actor=explorer, pop="Aiming")

    barred = "already aiming" if has_rule(world, explorer, AIMED) else ""
    return Action("aim", "Aim", AIMED, cost, "the next shot ignores cover", perform, barred=barred)


def _searches(world: World, explorer: int, cost: int) -> Iterator[Action]:
    models = above_ground(world, explorer)
    here = [at(world, figure) for figure in models]
    free = set(here) - foes(world, explorer).beside
    underfoot = [
        (entity, token) for entity, token in tokens(world, "marker") if token.at in here and token.number
    ]
    within_reach = [found for found in underfoot if found[1].at in free]

    def search(paid: int, _: Answer) -> Flow[None]:
        marker, token = within_reach[0]
        world.strip(marker)
        title = f"{card_name(world, explorer)} searches marker {token.number}"
        world.emit("blackstone.search", title, actor=explorer, path=(token.at,))
        yield from draw_discovery(world, explorer)
        yield from SEARCHED.run(world, (TABLE,), explorer, token.number)

    barred = "" if within_reach else "not while engaged" if underfoot else "no marker in this hex"
    yield Action(
        "search", "Search", "blackstone.search", cost, "draw a discovery card", search, barred=barred
    )

    points = numbers(world).search_points
    if not underfoot and world.get(explorer, Inspiration).points >= points:

        def rummage(paid: int, _: Answer) -> Flow[None]:
            add_points(world, explorer, -points)
            title = f"{card_name(world, explorer)} searches on a hunch"
            detail = f"Spends {points} inspiration points."
            world.emit("blackstone.inspired-search", title, detail, actor=explorer)
            yield from draw_discovery(world, explorer)

        note, barred = f"no marker needed; spends {points} inspiration", "" if free else "not while engaged"
        if not world.the(Decks).discovery:
            barred = "the discovery deck is empty"
        yield Action(
            "hunch", "Search on a hunch", "blackstone.inspired-search", cost, note, rummage, barred=barred
        )


def _summon(world: World, explorer: int, cost: int) -> Action:
    here = [at(world, figure) for figure in figures(world, explorer)]
    portals = [portal for portal in layout(world).portals if portal.door in here]

    def perform(paid: int, _: Answer) -> None:
        open_chamber(
            world, portals[0], "blackstone.summon", f"{card_name(world, explorer)} summons the escape chamber"
        )

    barred = (
        "the chamber is already here"
        if layout(world).escape
        else ""
        if portals
        else "no portal next to this hex"
    )
    return Action(
        "summon", "Summon", "blackstone.summon", cost, "call the escape chamber", perform, barred=barred
    )


def open_chamber(world: World, portal: Spot, rule: str, title: str) -> None:
    world.update(TABLE, Terrain, board=layout(world).board.with_annex(portal, "escape"))
    detail = "The combat ends in the event phase once every standing explorer, and no hostile, is inside."
    world.emit(rule, title, detail, show="chamber", path=(portal.at,))


def kept_for_overwatch(world: World, explorer: int) -> tuple[int, ...]:
    """Each unspent die drops by 1, and 1s are lost. Nobody keeps overwatch in a tunnel."""
    dice = dice_of(world, explorer) if above_ground(world, explorer) else ()
    return tuple([value - 1 for value in dice if value > 1])


def _end(world: World, explorer: int) -> Action:
    kept = kept_for_overwatch(world, explorer)
    shown = listed([*map(str, kept)]) if kept else ""

    def perform(paid: int, _: Answer) -> Flow[None]:
        revoke(world, explorer, AIMED)
        world.update(explorer, ActivationDice, values=kept, overwatch=True)
        if kept:
            title = f"{card_name(world, explorer)} goes on overwatch"
            world.emit(
                "blackstone.overwatch",
                title,
                f"Each unspent die drops by 1, leaving {shown}.",
                actor=explorer,
            )
        yield from roll_for_inspiration(world, explorer)

    note = f"keeps {shown} for overwatch" if kept else "nothing kept for overwatch"
    return Action("end", "End activation", "blackstone.overwatch", 0, note, perform)
