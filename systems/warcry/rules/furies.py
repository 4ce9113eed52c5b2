"""The Fury."""

from ecs.chance import Flow
from ecs.world import World
from maps.mat import INCH
from systems.warcry import components as c
from systems.warcry.rules import field
from systems.warcry.rules.abilities import Use, ability
from systems.warcry.rules.actions import Actions, bonus_action
from systems.warcry.rules.reactions import reaction

VOICE = "warcry.the-masters-voice"


def _cowering(use: Use) -> str:
    return "It is already cowering." if field.bonus(use.world, use.fighter, "no-criticals") else ""


@ability("warcry.cower", _cowering, valued=False)
def cower(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(use.rule, "round", "no-criticals"))
    use.tell("Critical hits against it count as hits for this round.")


def _master_threatened(world: World, fury: int, enemy: int) -> bool:
    heroes = [it for it in field.friends(world, fury) if field.marked(world, it, "hero")]
    reach = field.card(world, VOICE).numbers["range"] * INCH
    if not field.near(world, field.bodies(world)[enemy], heroes, reach):
        return False
    return not Actions(world, fury, ("move",), goal=enemy).barred("move")


@reaction(VOICE, "moved", _master_threatened)
def masters_voice(world: World, fury: int, enemy: int) -> Flow[None]:
    title = f"{field.name(world, fury)} swoops on {field.name(world, enemy)}"
    world.emit(
        VOICE, title, "A bonus move to within 1″ of it, then a bonus attack.", actor=fury, target=enemy
    )
    yield from bonus_action(world, fury, ("move",), goal=enemy)
    if field.standing(world, fury) and enemy in field.engaging(world, fury):
        yield from bonus_action(world, fury, ("attack",))
