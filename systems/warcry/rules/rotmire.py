"""The Rotmire Creed."""

from ecs.chance import Flow
from ecs.components import Traits
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.odds import roll_damage
from systems.warcry.rules import feats, field, hooks
from systems.warcry.rules.abilities import Use, ability, enemies_in_range
from systems.warcry.rules.actions import bonus_action
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.reactions import reaction
from systems.warcry.rules.universal import in_melee, strike_back

HARVEST, BILE, LEECH = "warcry.gruesome-harvest", "warcry.bile-blood", "warcry.waiting-for-the-lord-leech"
ENSNARE = "warcry.ensnaring-strike"

ability("warcry.slashing-attack", feats.nobody_in_range)(feats.rampage)


@ability("warcry.blowpipe", targets=enemies_in_range)
def blowpipe(use: Use) -> Flow[None]:
    faces = yield from use.roll(use.number("dice"))
    why = f"Rolled {field.faces_text(faces)}"
    if sapped := sum(face >= use.number("saps") for face in faces):
        field.affect(use.world, use.target, c.Effect(use.rule, "round", "toughness", -sapped))
        why += f", so it has −{sapped} Toughness this round"
    hits = sum(face >= use.number("on") for face in faces)
    yield from use.wound(use.target, hits * field.half(use.value), why, faces)


def _cannot_harvest(use: Use) -> str:
    return "It has its harvest." if feats.held(use.world, use.fighter, HARVEST) else feats.needs_kill(use)


@ability(HARVEST, _cannot_harvest, valued=False)
def harvest(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(HARVEST, "battle"))
    use.tell(f"Its abilities have the value {use.number('value')} for the rest of the battle.")


@hooks.VALUE.on(HARVEST)
def harvested(world: World, _: int, value: int) -> int:
    return field.card(world, HARVEST).numbers["value"]


@ability("warcry.hooked-net", targets=enemies_in_range, valued=False)
def hooked_net(use: Use) -> Flow[None]:
    (face,) = yield from use.roll()
    if caught := face >= use.number("on"):
        field.affect(use.world, use.target, c.Effect(use.rule, "round", "pinned"))
    why = f"Rolled {face}" + ", so it is pinned this round" * caught
    yield from use.wound(use.target, face * caught, why, (face,))


@ability("warcry.lethal-injection", targets=enemies_in_range)
def inject(use: Use) -> Flow[None]:
    faces, toughness = (yield from use.roll(use.value)), field.toughness(use.world, use.target)
    points = use.number("damage") * sum(face > toughness for face in faces)
    yield from use.wound(
        use.target, points, f"Rolled {field.faces_text(faces)} against Toughness {toughness}", faces
    )


@ability(ENSNARE, feats.cannot_attack, valued=False)
def ensnare(use: Use) -> Flow[None]:
    use.tell("A bonus attack, in which a critical hit pins the target.")
    field.affect(use.world, use.fighter, c.Effect(ENSNARE, "attack"))
    yield from bonus_action(use.world, use.fighter, ("attack",))
    field.expire(use.world, use.fighter, "attack")


@hooks.ATTACKED.on(ENSNARE)
def snare(world: World, fighter: int, attack: Attack) -> None:
    if attack.criticals and field.standing(world, attack.target):
        field.affect(world, attack.target, c.Effect(ENSNARE, "round", "pinned"))
        use = Use(world, fighter, ENSNARE, field.card(world, ENSNARE), 0)
        name = field.name(world, attack.target)
        use.tell(f"{name} cannot move or disengage this round.", target=attack.target, pop="Pinned")


@reaction(BILE, "targeted", in_melee, softens=True)
def bile(world: World, fighter: int, attack: Attack) -> Flow[None]:
    numbers = field.card(world, BILE).numbers
    faces: tuple[int, ...] = ()
    if attack.criticals:
        faces = yield from roll_damage("ability", attack.criticals, fighter, attack.attacker)
    why = f"Rolled {field.faces_text(faces)} for the critical hits" if faces else "There was no critical hit"
    points = numbers["damage"] * sum(face >= numbers["on"] for face in faces)
    yield from strike_back(world, attack, BILE, points, why)


@hooks.NO_DISENGAGE.on(LEECH)
def cling(world: World, _: int, why: str, fighter: int) -> str:
    count = sum(LEECH in world.get(it, Traits).rules for it in field.engaging(world, fighter))
    card = field.card(world, LEECH)
    return f"{count} enemies hold it ({card.name})." if count >= card.numbers["fighters"] else why
