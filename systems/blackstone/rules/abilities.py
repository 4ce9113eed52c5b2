"""The special rules on the explorers' cards."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, Literal

from ecs.chance import Flow
from ecs.components import TABLE, Position, Traits
from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Combat, Hostile, ThisTurn, Token, Track, Wounds
from systems.blackstone.rules.action import Action, Perform
from systems.blackstone.rules.actions import above_ground, move_action
from systems.blackstone.rules.attacks import hazard_attack
from systems.blackstone.rules.dice import CRITICAL
from systems.blackstone.rules.harm import heal
from systems.blackstone.rules.moments import (
    ACTIONS,
    ATTACKING,
    DEFENDED,
    DEFENDING,
    ENTERING,
    FREE_GAMBIT,
    MOVE,
    MOVED,
    Happening,
)
from systems.blackstone.rules.moving import PHASE
from systems.blackstone.rules.shots import PLAINLY, Shot, is_by_explorer, targets, without_cover
from systems.blackstone.rules.space import distance, engaged, foes, layout, within
from systems.blackstone.rules.state import (
    at,
    card_name,
    grant,
    has_rule,
    in_force,
    in_play,
    key,
    library,
    name,
    numbers,
    revoke,
    side,
    standing,
    title_of,
    tokens,
)
from systems.blackstone.rules.track import swap_cards
from systems.blackstone.rules.weapons import arms, fire, pick_target, weapon_action

Offered = tuple[Action, ...]
Happenings = tuple[Happening, ...]
CLOAKED = "explorer.cloaked"
SPEECH = "explorer.inspiring-speech"


def _cost(world: World, explorer: int, rule: str) -> int:
    return side(world, explorer).abilities[rule]


def _ability(
    world: World, explorer: int, rule: str, note: str, perform: Perform, key: str = "", **more: Any
) -> Action:
    """The action that a rule on an explorer's card gives, at the cost printed there."""
    key = key or rule.removeprefix("explorer.")
    return Action(key, title_of(rule), rule, _cost(world, explorer, rule), note, perform, **more)


@FREE_GAMBIT.on("explorer.strategist")
def strategist(world: World, explorer: int, free: bool) -> bool:
    return free or world.the(Combat).turn == 1


@FREE_GAMBIT.on("explorer.master-strategist")
def master_strategist(world: World, explorer: int, free: bool) -> bool:
    return True


@DEFENDED.on("explorer.swashbuckler")
def swashbuckler(world: World, explorer: int, shot: Shot, result: int) -> Flow[None]:
    if result == CRITICAL and shot.attacker and shot.distance == 1 and in_play(world, shot.attacker):
        arm, who = arms(world, explorer)[0], name(world, explorer)
        detail = f"Swashbuckler: a critical defence roll earns a free {arm.weapon.name} action."
        world.emit("explorer.swashbuckler", f"{who} ripostes", detail, actor=explorer, pop="Riposte")
        options = targets(world, explorer, arm.weapon) if world.has(explorer, Position) else [shot.attacker]
        target = yield from pick_target(world, arm, options, PLAINLY, f"{who} ripostes: pick a target.")
        yield from fire(world, arm, target, 1, PLAINLY)


@ACTIONS.on(RALLY := "explorer.rallying-cry")
def rallying_cry(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    helped = [
        other
        for other in standing(world)
        if world.get(other, Wounds).light and within(world, explorer, other, 1)
    ]

    def perform(paid: int, _: Answer) -> None:
        for other in helped:
            heal(world, other, 1, RALLY, f"{name(world, explorer)}'s Rallying Cry.")

    note, barred = "everyone within 1 hex heals a wound", "" if helped else "nobody within 1 hex has a wound"
    return (*actions, _ability(world, explorer, RALLY, note, perform, barred=barred))


@ACTIONS.on(SPEECH)
def inspiring_speech(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    def perform(paid: int, _: Answer) -> None:
        grant(world, TABLE, "explorer.speech-heard", ThisTurn)
        detail = "For the rest of the turn, he and explorers within 1 hex re-roll failed attacks."
        world.emit(
            SPEECH, f"{name(world, explorer)} gives an Inspiring Speech", detail, actor=explorer, pop="Speech"
        )

    barred = "already given this turn" if in_force(world, "explorer.speech-heard") else ""
    note = "everyone within 1 hex re-rolls misses"
    return (*actions, _ability(world, explorer, SPEECH, note, perform, barred=barred))


@ATTACKING.on("explorer.speech-heard")
def speech_heard(world: World, table: int, shot: Shot) -> Shot:
    if shot.reroll or not is_by_explorer(world, shot):
        return shot
    speakers = (explorer for explorer in standing(world) if has_rule(world, explorer, SPEECH))
    if any(distance(world, speaker, at(world, shot.attacker)) <= 1 for speaker in speakers):
        return shot._replace(reroll="explorer.speech-heard")
    return shot


@ACTIONS.on(CLOAK := "explorer.cameleoline-cloak")
def cameleoline_cloak(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    def perform(paid: int, _: Answer) -> None:
        grant(world, explorer, CLOAKED)
        detail = "Defence d12 until she moves or a hostile comes adjacent."
        world.emit(CLOAK, f"{name(world, explorer)} draws her cloak", detail, actor=explorer, pop="Cloaked")

    barred = (
        "already cloaked"
        if has_rule(world, explorer, CLOAKED)
        else "not while engaged" * engaged(world, explorer)
    )
    note = "Defence d12 until she moves"
    return (*actions, _ability(world, explorer, CLOAK, note, perform, "cloak", barred=barred))


@DEFENDING.on(CLOAKED)
def cloaked(world: World, explorer: int, shot: Shot) -> Shot:
    return shot._replace(defence=library(world).pools["d12"])


@MOVED.on(CLOAKED)
def uncloak(world: World, explorer: int, why: str = "She moves.") -> None:
    revoke(world, explorer, CLOAKED)
    world.emit(CLOAK, f"{name(world, explorer)}'s cloak no longer hides her", why, actor=explorer)


@ENTERING.on(CLOAKED)
def found_out(world: World, explorer: int, found: Happenings, model: int, where: Hex) -> Happenings:
    def notice() -> Flow[Literal[""]]:
        uncloak(world, explorer, f"{name(world, model)} is next to her.")
        yield from ()
        return ""

    beside = world.has(model, Hostile) and where in layout(world).ranges.beside[at(world, explorer)]
    return (*found, notice) if beside else found


@ACTIONS.on(PHASE.rule)
def phase_crystal(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    cost, movers = _cost(world, explorer, PHASE.rule), above_ground(world, explorer)
    action = move_action(world, explorer, "phase-crystal", title_of(PHASE.rule), cost, PHASE, movers, None)
    action.note += ", through walls, never halting"
    return (*actions, action)


@MOVE.on("explorer.rush")
def rush(world: World, explorer: int, move: int, paid: int) -> int:
    return move + (paid >= _cost(world, explorer, "explorer.rush"))


@DEFENDING.on(BASTION := "explorer.mobile-bastion")
def mobile_bastion(world: World, explorer: int, shot: Shot) -> Shot:
    return without_cover(shot, BASTION)._replace(defence_reroll=BASTION)


@ACTIONS.on(FLAMES := "explorer.cleansing-flames")
def cleansing_flames(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    action = weapon_action(world, arms(world, explorer)[0])
    burn = action.perform

    def perform(paid: int, target: Answer) -> Flow[None]:
        where = at(world, world.named(target))
        yield from burn(paid, target) or ()
        if all(token.at != where for _, token in tokens(world, "inferno")):
            world.spawn(Token("inferno", where), Traits(("explorer.inferno",)))
        world.emit(
            FLAMES,
            "The hex burns",
            "Until the turn ends, anything that enters it is attacked.",
            path=(where,),
        )

    action.key = "cleansing-flames"
    action.label = title_of(FLAMES)
    action.rule = FLAMES
    action.perform = perform
    action.cost, action.note = _cost(world, explorer, FLAMES), "a flamer attack that sets the hex alight"
    return (*actions, action)


@ENTERING.on("explorer.inferno")
def inferno(world: World, token: int, found: Happenings, model: int, where: Hex) -> Happenings:
    def burn() -> Flow[Literal[""]]:
        yield from hazard_attack(world, model, "The inferno", "d8", "explorer.inferno")
        return ""

    return (*found, burn)


@ACTIONS.on(FORESIGHT := "explorer.foresight")
def foresight(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    waiting = world.the(Track).waiting
    pairs = {key(world, first): (first, second) for first, second in pairwise(waiting)}

    def options(paid: int) -> dict[Answer, str]:
        return {
            first: f"{card_name(world, b)} before {card_name(world, a)}" for first, (a, b) in pairs.items()
        }

    def perform(paid: int, first: Answer) -> None:
        swap_cards(world, *pairs[first], FORESIGHT, f"{name(world, explorer)}'s Foresight.")

    action = _ability(
        world,
        explorer,
        FORESIGHT,
        "swap two neighbouring cards",
        perform,
        picks="option",
        targets=options,
        no_target="fewer than two cards are waiting",
    )
    return (*actions, action)


@ACTIONS.on(TRAP := "explorer.booby-trap")
def booby_trap(world: World, explorer: int, actions: Offered, _: int) -> Offered:
    laid = [token.at for _, token in tokens(world, "trap")]

    def places(paid: int) -> dict[Answer, tuple[Hex]]:
        here, plan = at(world, explorer), layout(world)
        near = (where for where in (here, *plan.ranges.beside[here]) if where in plan.hostiles.beside)
        return {
            where: (where,)
            for where in near
            if where not in laid and where not in foes(world, explorer).taken
        }

    def perform(paid: int, where: Answer) -> None:
        world.spawn(Token("trap", where), Traits(("explorer.trap",)))
        detail = "The first hostile to enter stops and is attacked."
        world.emit(TRAP, f"{name(world, explorer)} lays a trap", detail, actor=explorer, path=(where,))

    barred = "every trap is laid" if len(laid) >= numbers(world).most_traps else ""
    action = _ability(
        world,
        explorer,
        TRAP,
        "stops a hostile and attacks it",
        perform,
        barred=barred,
        picks="hex",
        targets=places,
        no_target="no free hex",
        figure=explorer,
    )
    return (*actions, action)


@ENTERING.on("explorer.trap")
def trap(world: World, token: int, found: Happenings, model: int, where: Hex) -> Happenings:
    def spring() -> Flow[Literal["stop"]]:
        world.strip(token)
        yield from hazard_attack(world, model, "A booby trap", "d12", "explorer.trap")
        return "stop"

    return (*found, spring) if world.has(model, Hostile) else found
