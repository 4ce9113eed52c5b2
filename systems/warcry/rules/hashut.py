"""The Horns of Hashut."""

from ecs.chance import Flow
from ecs.components import TABLE, Component, component
from ecs.decisions import Decision
from ecs.world import World
from maps import mat_sight
from maps.mat import INCH, Body, Spot, apart, within
from systems.placing import Spots, box_round
from systems.warcry import components as c
from systems.warcry.odds import Strike
from systems.warcry.records import Weapon
from systems.warcry.rules import feats, field, hooks
from systems.warcry.rules.abilities import Use, ability, enemies_in_range, needs_action
from systems.warcry.rules.actions import bonus_action
from systems.warcry.rules.reactions import reaction
from systems.wording import plural

CRUELTY, STAMPEDE, ASH = "warcry.merciless-cruelty", "warcry.stampede-of-iron", "warcry.ash-bomb"
TAURUS, BREATH = "warcry.unleash-the-raging-taurus", "warcry.breath-of-cinder-and-smoke"
REALM = "warcry.a-realm-of-fire-and-ash"


@component("warcry.ash")
class Ash(Component, frozen=True):
    """The clouds of one round, each with the seat that threw it."""

    round: int
    clouds: tuple[tuple[int, Spot], ...]


ability("warcry.lay-to-waste", feats.needs_kill, valued=False)(feats.press_on)
ability(STAMPEDE, feats.cannot_charge)(feats.start_charge)


@ability(CRUELTY, needs_action, valued=False)
def cruelty(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(CRUELTY, "attack"))
    on, damage = use.number("on"), use.number("damage")
    use.tell(f"Its next attack scores critical hits on {on}+ if the target has {damage} or more damage.")


@hooks.STRIKE.on(CRUELTY)
def twist_the_knife(
    world: World, holder: int, strike: Strike, attacker: int, target: int, *_: object
) -> Strike:
    numbers = field.card(world, CRUELTY).numbers
    cruel = holder == attacker and world.get(target, c.Damage).points >= numbers["damage"]
    return strike._replace(critical_on=numbers["on"]) if cruel else strike


@hooks.MOVED.on(STAMPEDE)
def trample(world: World, fighter: int, _: int) -> Flow[None]:
    if use := (yield from feats.end_charge(world, fighter, STAMPEDE)):
        yield from feats.graze_or_smash(use)


def clouds(world: World) -> tuple[tuple[int, Spot], ...]:
    ash = world.find(TABLE, Ash)
    return ash.clouds if ash and ash.round == world.the(c.Battle).round else ()


def _choking(world: World, fighter: int, body: Body | None = None) -> bool:
    body, reach = body or field.bodies(world).get(fighter), field.card(world, ASH).numbers["radius"] * INCH
    theirs = (Body(*spot) for seat, spot in clouds(world) if seat != field.seats(world)[fighter])
    return body is not None and any(within(apart(body, cloud), reach) for cloud in theirs)


def _bomb_spots(use: Use) -> Spots:
    world, reach = use.world, use.number("range") * INCH
    body = field.bodies(world)[use.fighter]
    others = [it for entity, it in field.bodies(world).items() if entity != use.fighter]

    def fault(spot: Spot) -> str:
        if not within(apart(body, Body(*spot)), reach):
            return f"It must be within {use.number('range')}″."
        if why := field.no_token(world, spot):
            return why
        token = Body(*spot, 1, 50)
        seen = (
            not field.too_dark(world, body, token)
            and mat_sight.sight(field.terrain(world), body, token, others).clear
        )
        return "" if seen else "The thrower cannot see that spot."

    return Spots(field.terrain(world), box_round(body.x, body.y, reach + body.radius), fault)


@ability(ASH, lambda use: "" if _bomb_spots(use) else "There is nowhere to throw it.", valued=False)
def ash_bomb(use: Use) -> Flow[None]:
    world = use.world
    spot = yield Decision(use.seat, "ash", "Pick where the ash bomb bursts.", _bomb_spots(use), use.fighter)
    world.put(Ash(world.the(c.Battle).round, (*clouds(world), (use.seat, spot))))
    feats.watch_table(world, ASH)
    caught = sum(_choking(world, it) for it in field.enemies(world, use.fighter))
    use.tell(f"The ash hangs until the round ends, with {plural(caught, 'enemy', 'enemies')} in it.")


@hooks.TOUGHNESS.on(ASH)
def choke(world: World, _: int, toughness: int, fighter: int) -> int:
    return toughness - field.card(world, ASH).numbers["toughness"] * _choking(world, fighter)


@hooks.STRIKE.on(ASH)
def blind(
    world: World, _: int, strike: Strike, attacker: int, target: int, weapon: Weapon, body: Body
) -> Strike:
    lost = field.card(world, ASH).numbers["attacks"] * _choking(world, attacker, body)
    return strike._replace(attacks=max(1, strike.attacks - lost))


@ability("warcry.engulfing-flames", targets=enemies_in_range)
def flames(use: Use) -> Flow[None]:
    world = use.world
    others = [it for it in field.enemies(world, use.fighter) if it != use.target]
    close = field.near(world, field.bodies(world)[use.target], others, use.number("spread") * INCH)
    seen = [it for it in close if field.sight(world, use.fighter, it).clear]
    yield from feats.volley(use, use.target, use.value)
    for other in seen:
        yield from feats.volley(use, other, field.half(use.value))


@ability(TAURUS, feats.cannot_attack, valued=False)
def taurus(use: Use) -> Flow[None]:
    field.affect(use.world, use.fighter, c.Effect(TAURUS, "attack"))
    use.tell(f"A bonus attack, with +{use.number('damage')} damage for each critical hit.")
    yield from bonus_action(use.world, use.fighter, ("attack",))
    feats.lift(use.world, use.fighter, TAURUS)


@hooks.STRIKE.on(TAURUS)
def gore(
    world: World, holder: int, strike: Strike, attacker: int, target: int, weapon: Weapon, _: Body
) -> Strike:
    extra = field.card(world, TAURUS).numbers["damage"] * (holder == attacker and weapon.melee)
    return strike._replace(critical=strike.critical + extra)


def _in_breath(world: World, fighter: int, enemy: int) -> bool:
    reach = field.card(world, BREATH).numbers["range"] * INCH
    return bool(field.near(world, field.bodies(world)[fighter], [enemy], reach))


@reaction(BREATH, "moved", _in_breath)
def breathe(world: World, fighter: int, enemy: int) -> Flow[None]:
    use, toughness = Use(world, fighter, BREATH, field.card(world, BREATH), 0), field.toughness(world, enemy)
    (face,) = yield from use.roll(target=enemy)
    if scorched := face >= toughness:
        field.affect(world, enemy, c.Effect(BREATH, "round", "strength", -use.number("strength"), "melee"))
    why = f"Rolled {face} against Toughness {toughness}" + ", so it is weaker in melee this round" * scorched
    yield from use.wound(enemy, use.number("damage") * scorched, why, (face,))


@hooks.IMPACT.on(REALM)
def scorched_ground(world: World, holder: int, modifier: int, fighter: int) -> int:
    hostile = field.seats(world)[holder] != field.seats(world)[fighter]
    return min(modifier, -field.card(world, REALM).numbers["impact"]) if hostile else modifier
