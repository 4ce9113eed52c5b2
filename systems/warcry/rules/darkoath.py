"""The Darkoath Savagers."""

from ecs.chance import Flow
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.rules import feats, field, hooks
from systems.warcry.rules.abilities import Use, ability, enemies_in_range, needs_action
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.reactions import reaction
from systems.warcry.rules.universal import blunt
from systems.wording import plural

VOW = "warcry.a-vow-fulfilled"


@ability(VOW, needs_action, valued=False)
def vow(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(VOW, "activation"))
    use.tell("It grows stronger for each enemy taken down in the rest of this activation.")


@hooks.FELLED.on(VOW)
def fulfil_vow(world: World, fighter: int, victim: int, attack: Attack | None) -> Flow[None]:
    seat, name = field.seats(world)[fighter], field.name(world, fighter)
    if field.seats(world)[victim] == seat or not field.standing(world, fighter):
        return
    choices = [Choice(("toughness", ""), "+1 Toughness")] + [
        Choice((stat, weapon.name), f"+1 {stat.capitalize()}", weapon.name)
        for weapon in field.profile(world, fighter).weapons
        for stat in ("attacks", "strength")
    ]
    stat, weapon = yield Decision(
        seat, "vow", f"{name} has kept its vow. Pick its reward.", Menu(choices), fighter
    )
    field.affect(world, fighter, c.Effect(VOW, "battle", stat, 1, weapon))
    world.emit(VOW, f"{name} keeps its vow", f"+1 {stat.capitalize()} for the battle.", actor=fighter)


ability("warcry.display-of-brutality", feats.needs_kill, valued=False)(feats.press_on)


@ability("warcry.visions-of-glory")
def visions(use: Use) -> Flow[None]:
    faces = yield from use.roll(use.value)
    gained = sum(face >= use.number("on") for face in faces)
    feats.gain_wild_dice(use.world, use.seat, gained)
    detail = f"Rolled {field.faces_text(faces)}: {plural(gained, 'wild die', 'wild dice')} gained."
    use.tell(detail, throws=field.shown(use.card.name, faces))


ability("warcry.furious-rampage", feats.nobody_in_range)(feats.rampage)


@ability("warcry.curse-of-withering", targets=enemies_in_range)
def wither(use: Use) -> Flow[None]:
    faces = yield from use.roll(use.value)
    lasting = sum(face >= use.number("lasting") for face in faces)
    brief = sum(face >= use.number("on") for face in faces) - lasting
    effects = (
        c.Effect(use.rule, "round", "toughness", -brief),
        c.Effect(use.rule, "battle", "toughness", -lasting),
    )
    field.affect(use.world, use.target, *(effect for effect in effects if effect.amount))
    detail = (
        f"Rolled {field.faces_text(faces)}: {field.name(use.world, use.target)} loses {brief} Toughness for this round"
        f" and {lasting} for the battle."
    )
    use.tell(detail, target=use.target, throws=field.shown(use.card.name, faces))


@ability("warcry.deathblow", needs_action)
def deathblow(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(use.rule, "attack", "damage", use.value, "melee"))
    use.tell(
        f"Its next melee attack in this activation does +{use.value} damage with every hit and critical hit."
    )


@reaction("warcry.instinctive-dodge", "rolled", lambda _, __, attack: attack.criticals > 0, softens=True)
def dodge(world: World, fighter: int, attack: Attack) -> Flow[None]:
    yield from blunt(world, attack, "warcry.instinctive-dodge")


@hooks.FELLED.on("warcry.seeking-glory")
def glory(world: World, fighter: int, victim: int, attack: Attack | None) -> None:
    if attack and attack.attacker == fighter and attack.weapon.melee and world.get(victim, c.Fighter).leader:
        count = field.card(world, "warcry.seeking-glory").numbers["dice"]
        feats.gain_wild_dice(world, field.seats(world)[fighter], count)
        detail = f"It took down the enemy leader in melee: {count} wild dice."
        world.emit("warcry.seeking-glory", f"{field.name(world, fighter)} wins glory", detail, actor=fighter)
