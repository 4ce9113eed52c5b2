"""The Hunters of Huanchi, and the Skink Starpriest."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.components import TABLE, Traits
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from maps.mat import INCH
from systems.warcry import components as c
from systems.warcry.records import GROUPS
from systems.warcry.rules import activations, feats, field, hooks, muster
from systems.warcry.rules.abilities import Use, ability, enemies_in_range, needs_action
from systems.warcry.rules.actions import Actions, bonus_action
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.reactions import reaction
from systems.warcry.rules.universal import in_melee
from systems.wording import plural

HIDDEN, SLIPPERY, STARBORN = "warcry.hidden-hunters", "warcry.slippery", "warcry.starborn"

ability("warcry.agile-climbers", needs_action, valued=False)(feats.climb_freely)
ability("warcry.cold-blooded-commander", feats.needs_kill, valued=False)(feats.press_on)


@ability("warcry.envenomed-weapons", needs_action, valued=False)
def envenom(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(use.rule, "attack", "damage", use.number("damage")))
    use.tell(f"Its next attack does +{use.number('damage')} damage with every hit and critical hit.")


@ability("warcry.hurled-bolas", targets=enemies_in_range)
def bolas(use: Use) -> Flow[None]:
    world, target = use.world, use.target
    faces = yield from use.roll(use.value)
    if tangled := max(faces) >= use.number("on"):
        activations.lose_action(world, target)
    result = "has one action fewer this round" if tangled else "steps clear"
    detail = f"Rolled {field.faces_text(faces)}: {field.name(world, target)} {result}."
    use.tell(detail, target=target, pop="Tangled" * tangled, throws=field.shown(use.card.name, faces))


def _in_earshot(use: Use, fighters: list[int]) -> list[int]:
    return field.near(use.world, field.bodies(use.world)[use.fighter], fighters, use.number("range") * INCH)


@ability(
    "warcry.bellow-of-the-carnosaur",
    targets=lambda use: _in_earshot(use, field.enemies(use.world, use.fighter)),
    lacking="No enemy is within {range}″.",
    valued=False,
)
def bellow(use: Use) -> None:
    effects = (c.Effect(use.rule, "round", stat, -use.number(stat)) for stat in ("move", "damage"))
    field.affect(use.world, use.target, *effects)
    lost = f"−{use.number('move')} Move and −{use.number('damage')} damage"
    use.tell(f"{field.name(use.world, use.target)} has {lost} this round.", target=use.target, pop="Cowed")


def _beasts(use: Use) -> Iterable[int]:
    kin = (it for it in field.friends(use.world, use.fighter) if field.marked(use.world, it, "beast"))
    return _in_earshot(use, [it for it in kin if field.profile(use.world, it).faction == use.card.faction])


@ability("warcry.call-of-the-hunt", targets=_beasts, lacking="No friendly Beast is within {range}″.")
def call_the_hunt(use: Use) -> Flow[None]:
    world, beast = use.world, use.target
    use.tell(f"{field.name(world, beast)} makes a bonus move, and mauls an enemy within 1″.", target=beast)
    yield from bonus_action(world, beast, ("move",))
    mauling = use._replace(fighter=beast)
    if field.standing(world, beast) and (
        prey := (yield from feats.pick_enemy(mauling, feats.beside(world, beast)))
    ):
        yield from mauling.wound(prey, use.value, "The ability's value")


@ability("warcry.hit-and-run", valued=False)
def hit_and_run(use: Use) -> Flow[None]:
    use.tell("A bonus move or disengage, then a bonus attack or move.")
    yield from bonus_action(use.world, use.fighter, ("move", "disengage"))
    yield from bonus_action(use.world, use.fighter, ("attack", "move"))


def _cannot_leave(world: World, fighter: int) -> str:
    return Actions(world, fighter, ("disengage",)).barred("disengage")


@reaction(SLIPPERY, "struck", lambda world, it, attack: attack.weapon.melee and not _cannot_leave(world, it))
def slip_away(world: World, fighter: int, attack: Attack) -> Flow[None]:
    world.emit(SLIPPERY, f"{field.name(world, fighter)} wriggles free", "A bonus disengage.", actor=fighter)
    yield from bonus_action(world, fighter, ("disengage",))


@hooks.SET_UP.on(HIDDEN, timing=-1)
def hide(world: World, holder: int) -> Flow[None]:
    seat, spent = field.seats(world)[holder], world.the(c.Battle).spent
    if (seat, HIDDEN) in spent:
        return
    world.update(TABLE, c.Battle, spent=(*spent, (seat, HIDDEN)))
    hunters = [it for it in field.sides(world)[seat] if HIDDEN in world.get(it, Traits).rules]
    members = {group: [it for it in hunters if world.get(it, c.Fighter).group == group] for group in GROUPS}
    for group in filter(members.get, GROUPS):
        choices = [field.choice(world, it) for it in members[group]]
        menu = Menu([Choice("none", "Nobody", "leave the group as it is"), *choices])
        prompt = f"Hidden Hunters: one fighter of the {group.capitalize()} may join another group."
        picked = yield Decision(seat, "hidden-hunter", prompt, menu, routine="warcry.deployment", about=group)
        if picked != "none":
            yield from _regroup(world, world.named(picked))


def _regroup(world: World, fighter: int) -> Flow[None]:
    name, own = field.name(world, fighter), world.get(fighter, c.Fighter).group
    rounds = {
        group: muster.round_due(world, field.seats(world)[fighter], group) for group in GROUPS if group != own
    }
    menu = Menu(
        Choice(group, group.capitalize(), f"arrives in round {due}" if due > 1 else "deploys now")
        for group, due in rounds.items()
    )
    prompt = f"Pick the group that {name} joins."
    group = yield Decision(field.seats(world)[fighter], "regroup", prompt, menu, fighter, "warcry.deployment")
    spot = world.get(fighter, c.At).spot
    world.remove(fighter, c.At)
    world.update(fighter, c.Fighter, group=group)
    world.set(fighter, c.Reserve(rounds[group]))
    world.emit(HIDDEN, f"{name} joins the {group.capitalize()}", target=fighter, show="vanish", path=(spot,))
    if rounds[group] == 1:
        yield from muster.deploy(world, fighter)


@ability("warcry.tide-of-serpents", targets=enemies_in_range)
def serpents(use: Use) -> Flow[None]:
    faces = yield from use.roll(use.value)
    bites = (use.number("damage") if it >= use.number("full") else it >= use.number("on") for it in faces)
    yield from use.wound(use.target, sum(bites), f"Rolled {field.faces_text(faces)}", faces)


@ability("warcry.nimble-retreat", lambda use: _cannot_leave(use.world, use.fighter), valued=False)
def retreat(use: Use) -> Flow[None]:
    use.tell("A bonus disengage.")
    yield from bonus_action(use.world, use.fighter, ("disengage",))


@ability("warcry.wrath-of-the-old-ones")
def wrath(use: Use) -> None:
    extra = field.half(use.value)
    effects = (c.Effect(use.rule, "round", stat, extra, "melee") for stat in ("attacks", "strength"))
    field.affect(use.world, use.fighter, *effects)
    use.tell(f"+{extra} Attacks and Strength in melee for this round.")


@reaction(STARBORN, "targeted", in_melee, softens=True)
def starborn(world: World, fighter: int, attack: Attack) -> Flow[None]:
    turned = min(attack.criticals, field.card(world, STARBORN).numbers["most"])
    attack.hits, attack.criticals = attack.hits + turned, attack.criticals - turned
    detail = f"{plural(turned, 'critical hit')} turned into hits."
    world.emit(STARBORN, f"{field.name(world, fighter)} shimmers", detail, actor=fighter)
    yield from ()
