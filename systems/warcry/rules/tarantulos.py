"""The Tarantulos Brood."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Decision
from ecs.world import World
from maps.mat import INCH, Body, Spot, length, within
from systems.placing import Spots, box_round
from systems.warcry import components as c
from systems.warcry.rules import feats, field
from systems.warcry.rules.abilities import Use, ability, enemies_in_range, needs_action
from systems.warcry.rules.actions import bonus_action
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.muster import safe_spots
from systems.warcry.rules.reactions import reaction
from systems.warcry.rules.universal import in_melee, strike_back
from systems.wording import plural

ALLIES = "warcry.eightfold-allies"


def _swarms(use: Use, standing: bool) -> list[int]:
    return [
        fighter
        for fighter in field.warband(use.world, use.seat)
        if field.profile(use.world, fighter).kind == "Spider Swarm"
        and (field.standing(use.world, fighter) if standing else field.state(use.world, fighter) == "down")
    ]


def _swarms_near(use: Use) -> Iterable[int]:
    reach = use.number("far" if use.value >= use.number("value") else "range") * INCH
    return field.near(use.world, field.bodies(use.world)[use.fighter], _swarms(use, True), reach)


@ability(
    "warcry.scuttling-symbiosis", targets=_swarms_near, lacking="No friendly Spider Swarm is near enough."
)
def symbiosis(use: Use) -> Flow[None]:
    use.tell(f"{field.name(use.world, use.target)} makes a bonus move or attack.", target=use.target)
    yield from bonus_action(use.world, use.target, ("move", "attack"))


@ability("warcry.silken-strangle-nets", targets=enemies_in_range, valued=False)
def net(use: Use) -> Flow[None]:
    (face,) = yield from use.roll()
    caught = face >= use.number("on")
    if caught:
        field.affect(use.world, use.target, c.Effect(use.rule, "round", "pinned"))
    result = "cannot move or disengage this round" if caught else "slips the net"
    detail = f"Rolled {face}: {field.name(use.world, use.target)} {result}."
    use.tell(detail, target=use.target, pop="Pinned" * caught, throws=field.shown(use.card.name, (face,)))


ability("warcry.skittering-ascent", needs_action, valued=False)(feats.climb_freely)


def _nests(use: Use, swarm: int) -> Spots:
    caller: Body = field.bodies(use.world)[use.fighter]
    radius, reach = field.space(use.world, swarm).build.radius, use.number("range") * INCH

    def outside(spot: Spot) -> str:
        furthest = max(0, length(spot[0] - caller.x, spot[1] - caller.y) + radius - caller.radius)
        inside = within(length(furthest, spot[2] - caller.z), reach)
        return "" if inside else f"Its whole base must be within {use.number('range')}″."

    return safe_spots(use.world, swarm, box_round(caller.x, caller.y, reach + caller.radius), outside)


def _cannot_summon(use: Use) -> str:
    if (use.seat, use.rule) in use.world.the(c.Battle).spent:
        return "It has been used in this battle."
    if not (fallen := _swarms(use, False)):
        return "No friendly Spider Swarm is down."
    return "" if _nests(use, fallen[0]) else "There is no room for a Spider Swarm."


@ability(ALLIES, _cannot_summon, valued=False)
@ability("warcry.creeping-summons", _cannot_summon, valued=False)
def summon(use: Use) -> Flow[None]:
    world, swarm = use.world, _swarms(use, False)[0]
    if use.rule == ALLIES:
        world.update(TABLE, c.Battle, spent=(*world.the(c.Battle).spent, (use.seat, ALLIES)))
    name = field.name(world, swarm)
    spot = yield Decision(use.seat, "deploy", f"Set up {name}.", _nests(use, swarm), swarm)
    world.set(swarm, c.At(spot), c.Damage(), c.Readiness("done"))
    detail = "It is undamaged, and cannot act or react in this round."
    world.emit(use.rule, f"{name} returns", detail, actor=swarm, show="appear", path=(spot,))


@ability("warcry.envenomed-projectile", targets=enemies_in_range)
def projectile(use: Use) -> Flow[None]:
    faces = yield from use.roll(use.number("dice"))
    hits = [
        use.value if face >= use.number("full") else field.half(use.value)
        for face in faces
        if face >= use.number("on")
    ]
    yield from use.wound(use.target, sum(hits), f"Rolled {field.faces_text(faces)}", faces)


@ability("warcry.gifts-of-the-eightfold-watcher", feats.cannot_attack)
def gifts(use: Use) -> Flow[None]:
    attack = yield from bonus_action(use.world, use.fighter, ("attack",))
    if attack and field.standing(use.world, attack.target):
        faces = yield from use.roll(use.value, target=attack.target)
        bitten = max(faces) >= use.number("on")
        if bitten:
            field.affect(use.world, attack.target, c.Effect(use.rule, "round", "pinned"))
        why = f"Rolled {field.faces_text(faces)}" + ", so it is pinned this round" * bitten
        yield from use.wound(attack.target, use.number("damage") * bitten, why, faces)


@reaction("warcry.defensive-blades", "targeted", in_melee)
def blades(world: World, fighter: int, attack: Attack) -> Flow[None]:
    numbers = field.card(world, "warcry.defensive-blades").numbers
    low = sum(face <= numbers["most"] for face in attack.faces)
    why = f"{plural(low, 'attack die', 'attack dice')} showed {numbers['most']} or less"
    yield from strike_back(world, attack, "warcry.defensive-blades", low * numbers["damage"], why)
