"""Fights away from any board, in challenges and the Combat Pit. Everything is at range 1."""

from ecs.chance import Flow
from ecs.decisions import Choice
from ecs.world import World
from systems.blackstone.components import ThisTurn
from systems.blackstone.rules.asking import ask
from systems.blackstone.rules.attacks import shakes_off_stun
from systems.blackstone.rules.deployment import name_group, new_group, supply
from systems.blackstone.rules.hunting import Quarry, strike
from systems.blackstone.rules.shots import PLAINLY, line_up
from systems.blackstone.rules.state import card_name, in_play, name
from systems.blackstone.rules.weapons import arms, fire, hit_note, pick_target, used_up


def duel(world: World, explorers: list[int], kind: str) -> Flow[None]:
    """Each explorer faces one hostile. Explorers strike first, and it goes on until one side is gone."""
    group = new_group(world, 1)
    name_group(world, group, kind)
    rivals = {explorer: rival for explorer in explorers if (rival := supply(world, kind, group))}
    pairs = "; ".join(
        f"{card_name(world, explorer)} faces {name(world, rival)}" for explorer, rival in rivals.items()
    )
    alone = explorers[0] if len(explorers) == 1 else 0
    world.emit("challenge.duel", "A fight at close quarters", f"{pairs}.", actor=alone)
    first_round = True
    while any(in_play(world, rival) for rival in rivals.values()) and any(
        in_play(world, e) for e in explorers
    ):
        for explorer in explorers:
            own = [rival for rival in (rivals.get(explorer),) if rival and in_play(world, rival)]
            others = [] if first_round else [rival for rival in rivals.values() if in_play(world, rival)]
            if in_play(world, explorer) and (own or others):
                yield from _weapon_action(world, explorer, own or others)
        for explorer, rival in rivals.items():
            left = [other for other in (explorer, *explorers) if in_play(world, other)]
            if left and in_play(world, rival) and not shakes_off_stun(world, rival):
                yield from strike(world, rival, Quarry(left[0], ""))
        first_round = False
        for explorer in explorers:
            world.remove(explorer, ThisTurn)


def _weapon_action(world: World, explorer: int, rivals: list[int]) -> Flow[None]:
    """It costs no die, and a weapon with several profiles is used at its cheapest."""
    usable = [arm for arm in arms(world, explorer) if arm.weapon.pool(1) != "-" and not used_up(world, arm)]
    if not usable:
        return
    choices = [
        Choice(
            arm.key,
            arm.weapon.name,
            hit_note(line_up(world, arm.figure, rivals[0], arm.key, arm.weapon), arm.weapon.attacks[0][1]),
        )
        for arm in usable
    ]
    prompt = f"{card_name(world, explorer)} strikes: pick a weapon."
    chosen = yield from ask(world, explorer, "duel-weapon", prompt, choices, routine="duel")
    arm = next(arm for arm in usable if arm.key == chosen)
    rival = yield from pick_target(
        world, arm, rivals, PLAINLY, f"{card_name(world, explorer)} helps a neighbour: pick a target."
    )
    yield from fire(world, arm, rival, arm.weapon.attacks[0][1], PLAINLY)
