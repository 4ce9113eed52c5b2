"""The abilities of every monster, those for hunting one, and the Chimera's and the Fomoroid Crusher's own."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.decisions import Decision
from ecs.world import World
from maps.mat import HALF_INCH, INCH, Body, Spot, across, apart, to_segment, within
from systems.placing import box_round
from systems.warcry import components as c
from systems.warcry.odds import Strike
from systems.warcry.records import Weapon
from systems.warcry.rules import attacks, feats, field, hooks
from systems.warcry.rules.abilities import Use, ability, enemies_in_range, needs_action
from systems.warcry.rules.hooks import Attack, Peril
from systems.warcry.rules.muster import safe_spots
from systems.warcry.rules.reactions import reaction

REACH, ROPES, EYES = "warcry.monstrous-reach", "warcry.binding-ropes", "warcry.go-for-the-eyes"
TAUNT, ROAR, CHARGE = "warcry.taunt", "warcry.leonine-roar", "warcry.rampaging-charge"
DESTRUCTION = "warcry.unthinking-destruction"


@ability(REACH, needs_action, valued=False)
def reach_up(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(REACH, "activation"))
    use.tell("Height does not count towards the range of its attacks in this activation.")


@hooks.RANGE.on(REACH)
def ignore_height(world: World, _: int, gap: float, body: Body, there: Body) -> float:
    return across(body, there)


@ability("warcry.drag-and-maul", targets=enemies_in_range)
def drag_and_maul(use: Use) -> Flow[None]:
    world, target = use.world, use.target
    monster, prey = field.bodies(world)[use.fighter], field.bodies(world)[target]

    def outside(spot: Spot) -> str:
        return "" if within(apart(monster, prey.at(spot)), INCH) else "It must be within 1″ of the monster."

    box = box_round(monster.x, monster.y, monster.radius + INCH + prey.radius)
    if spots := safe_spots(world, target, box, outside):
        name = field.name(world, target)
        spot = yield Decision(use.seat, "deploy", f"Pick where {name} is dragged.", spots, target)
        world.set(target, c.At(spot))
        world.emit(use.rule, f"{name} is dragged in", actor=target, show="move", path=(prey.spot, spot))
    yield from feats.volley(use, target, use.value)


def quarry(world: World, fighter: int) -> list[int]:
    """The enemy monsters on the battlefield."""
    return [it for it in field.enemies(world, fighter) if field.marked(world, it, "monster")]


def _monsters_near(use: Use) -> Iterable[int]:
    body = field.bodies(use.world)[use.fighter]
    return field.near(use.world, body, quarry(use.world, use.fighter), use.number("range") * INCH)


@ability(ROPES, targets=_monsters_near, lacking="No enemy monster is within {range}″.")
def bind(use: Use) -> Flow[None]:
    world, monster = use.world, use.target
    faces = yield from use.roll(use.value)
    if ropes := sum(face >= use.number("on") for face in faces):
        total = sum(effect.amount for effect in feats.held(world, monster, ROPES)) - ropes
        feats.lift(world, monster, ROPES)
        field.affect(world, monster, c.Effect(ROPES, "battle", amount=total))
    result = f"{field.name(world, monster)} loses {ropes} Move for the battle, to no less than {use.number('least')}"
    shown = field.shown(use.card.name, faces)
    use.tell(
        f"Rolled {field.faces_text(faces)}: {result}.",
        target=monster,
        pop="Bound" * bool(ropes),
        throws=shown,
    )


@hooks.MOVE.on(ROPES)
def hobble(world: World, monster: int, move: int, _: int) -> int:
    least = min(move, field.card(world, ROPES).numbers["least"])
    return max(least, move + feats.held(world, monster, ROPES)[0].amount)


def _no_eyes(use: Use) -> str:
    return needs_action(use) if quarry(use.world, use.fighter) else "No enemy monster is on the battlefield."


@ability(EYES, _no_eyes, valued=False)
def aim_for_the_eyes(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(EYES, "activation"))
    use.tell("A critical hit in its next attack on a monster costs the monster an attack for good.")


@hooks.ATTACKED.on(EYES)
def gouge(world: World, fighter: int, attack: Attack) -> None:
    if not field.marked(world, attack.target, "monster"):
        return
    feats.lift(world, fighter, EYES)
    if attack.criticals and field.standing(world, attack.target):
        lost = field.card(world, EYES).numbers["attacks"]
        field.affect(world, attack.target, c.Effect(EYES, "battle", "attacks", -lost))
        title = f"{field.name(world, attack.target)} loses an eye"
        world.emit(EYES, title, f"−{lost} Attacks for the battle.", target=attack.target, pop="Blinded")


@ability(
    TAUNT,
    targets=lambda use: field.visible(
        use.world, use.fighter, quarry(use.world, use.fighter), use.number("range")
    ),
    lacking="No visible enemy monster is within {range}″.",
)
def taunt(use: Use) -> Flow[None]:
    world, monster = use.world, use.target
    faces = yield from use.roll(use.value)
    if goaded := max(faces) >= use.number("on"):
        feats.lift(world, monster, TAUNT)
        field.affect(world, monster, c.Effect(TAUNT, "round", amount=-1, by=use.fighter))
    result = "can attack nobody else this round" if goaded else "takes no notice"
    detail = f"Rolled {field.faces_text(faces)}: {field.name(world, monster)} {result}."
    use.tell(detail, target=monster, pop="Taunted" * goaded, throws=field.shown(use.card.name, faces))


@hooks.NO_ATTACK.on(TAUNT)
def fixate(world: World, monster: int, why: str, target: int) -> str:
    taunter = feats.held(world, monster, TAUNT)[0].by
    free = target == taunter or not field.standing(world, taunter)
    return why if free else f"It has been taunted, and can attack only {field.name(world, taunter)}."


@ability("warcry.tail-whip", targets=enemies_in_range, valued=False)
def tail_whip(use: Use) -> Flow[None]:
    yield from feats.volley(use, use.target, 1)


@ability(ROAR, lambda use: "It has roared." * bool(feats.held(use.world, use.fighter, ROAR)), valued=False)
def roar(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(ROAR, "round"))
    feats.watch_table(use.world, ROAR)
    use.tell(f"Enemies within {use.number('range')}″ have −{use.number('attacks')} Attacks this round.")


@hooks.STRIKE.on(ROAR)
def daunt(
    world: World, holder: int, strike: Strike, attacker: int, target: int, weapon: Weapon, body: Body
) -> Strike:
    numbers = field.card(world, ROAR).numbers
    roaring = [it for it in quarry(world, attacker) if feats.held(world, it, ROAR)]
    if holder in (attacker, target) or not field.near(world, body, roaring, numbers["range"] * INCH):
        return strike
    return strike._replace(attacks=max(1, strike.attacks - numbers["attacks"]))


@ability("warcry.fiery-breath", feats.nobody_in_range)
def fiery_breath(use: Use) -> Flow[None]:
    for target in list(enemies_in_range(use)):
        yield from use.wound(target, use.value, "The ability's value")


@ability("warcry.bloody-trophy", feats.needs_kill, valued=False)
def trophy(use: Use) -> None:
    feats.gain_wild_dice(use.world, use.seat, 1)
    use.tell("Its warband gains a wild die.")


def _no_masonry(use: Use) -> str:
    body = field.bodies(use.world)[use.fighter]
    close = field.terrain(use.world).close_to(body, INCH)
    return "" if any(it.obstacle and it.beside(body, INCH) for it in close) else "No obstacle is within 1″."


ability("warcry.hurl-masonry", _no_masonry, enemies_in_range)(feats.graze_or_smash)
ability(CHARGE, feats.cannot_charge)(feats.start_charge)


@hooks.MOVED.on(CHARGE)
def crush(world: World, fighter: int, _: int) -> Flow[None]:
    if use := (yield from feats.end_charge(world, fighter, CHARGE)):
        yield from use.wound(use.target, use.value, "The ability's value")


def shaken(world: World, enemy: int) -> list[int]:
    """Those who would test if the platform under an enemy were shaken."""
    ground = field.terrain(world)
    platform = ground.platform_at(field.bodies(world)[enemy].spot)
    edges = ground.open_edges[platform] if platform else []
    return [
        fighter
        for fighter, body in field.bodies(world).items()
        if platform and body.z == platform.top and not field.marked(world, fighter, "fly")
        if any(within(to_segment(body.x, body.y, *edge), body.radius + HALF_INCH) for edge in edges)
    ]


def _within_shaking(world: World, fighter: int, enemy: int) -> bool:
    own, there = field.bodies(world)[fighter], field.bodies(world)[enemy]
    numbers = field.card(world, DESTRUCTION).numbers
    close = within(across(own, there), numbers["range"] * INCH)
    return close and within(abs(own.z - there.z), numbers["height"] * INCH) and bool(shaken(world, enemy))


@reaction(DESTRUCTION, "moved", _within_shaking)
def shake(world: World, fighter: int, enemy: int) -> Flow[None]:
    words = f"{field.name(world, fighter)} shakes its platform"
    for victim in shaken(world, enemy):
        usual = (it.fails_on for it in attacks.perils(world, victim) if it.result == "fall")
        fails = max((field.card(world, DESTRUCTION).numbers["fails"], *usual))
        yield from attacks.face_peril(world, victim, Peril(DESTRUCTION, words, "Falls", "fall", False, fails))
