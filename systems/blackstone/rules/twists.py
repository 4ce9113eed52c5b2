"""The twists that act by themselves. The others are read where the rule that they bend is."""

from __future__ import annotations

from typing import Literal

from ecs.chance import D20, Flow, roll
from ecs.components import Position
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Destiny
from systems.blackstone.rules.belongings import draw_discovery
from systems.blackstone.rules.dice import BLANK, trait_roll
from systems.blackstone.rules.harm import GRIEVOUS, WOUND, hurt
from systems.blackstone.rules.moments import (
    AFTER_EVENT,
    ATTACKING,
    DESTINY_ROLLED,
    ENTERING,
    SEARCHED,
    Happening,
)
from systems.blackstone.rules.shots import Shot, without_cover
from systems.blackstone.rules.state import card_name, card_of, in_play, is_explorer, name, standing, tokens


@ENTERING.on("twist.snares")
def snares(
    world: World, table: int, found: tuple[Happening, ...], model: int, where: Hex
) -> tuple[Happening, ...]:
    def dodge() -> Flow[Literal[""]]:
        rolled = yield from trait_roll(world, card_of(world, model), "agility")
        who, detail = name(world, model), f"Agility roll: {rolled.text}."
        if rolled.result == BLANK:
            title = f"{who} is caught in a snare"
            yield from hurt(world, model, GRIEVOUS, "twist.snares", title, detail, throws=rolled.throws)
        else:
            world.emit("twist.snares", f"{who} avoids a snare", detail, actor=model, throws=rolled.throws)
        return ""

    snared = is_explorer(world, model) and any(token.at == where for _, token in tokens(world, "marker"))
    return (*found, dodge) if snared else found


@AFTER_EVENT.on("twist.live-cables")
def live_cables(world: World, table: int) -> Flow[None]:
    shocked = []
    for model, _ in world.all(Position):
        if (yield from roll("cables", D20, model)) == 1:
            shocked.append(model)
    if not shocked:
        world.emit(
            "twist.live-cables", "The cables miss everyone", "Each model rolled a d20, and none rolled a 1."
        )
    for model in shocked:
        if in_play(world, model):
            title = f"A cable lashes {name(world, model)}"
            yield from hurt(world, model, WOUND, "twist.live-cables", title, "Rolled a 1.")


@SEARCHED.on("twist.rich-pickings")
def rich_pickings(world: World, table: int, explorer: int, marker: int) -> Flow[None]:
    world.count("twist.rich-pickings")
    yield from draw_discovery(world, explorer)


@ATTACKING.on("twist.exposed")
def exposed(world: World, table: int, shot: Shot) -> Shot:
    return without_cover(shot, "twist.exposed") if is_explorer(world, shot.target) else shot


@DESTINY_ROLLED.on("twist.ill-omen")
def ill_omen(world: World, table: int) -> Flow[None]:
    if world.the(Destiny).values.count(1) == 1:
        for explorer in standing(world):
            title = f"{card_name(world, explorer)} suffers a wound"
            yield from hurt(
                world, explorer, WOUND, "twist.ill-omen", title, "Ill Omen: a lone destiny die shows 1."
            )
