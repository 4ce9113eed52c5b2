"""Plain questions about cards and counters, which every rule asks."""

from collections.abc import Sequence

from assets.rulebook import rule_texts
from ecs.components import TABLE, Model, Position, Traits
from ecs.world import World, derived, derived_each
from maps.hexes import Hex
from systems.blackstone.components import (
    ActivationDice,
    Belongings,
    Dead,
    Expedition,
    Explorer,
    Figure,
    Hostile,
    Inspiration,
    Out,
    Party,
    ThisTurn,
    Token,
    Wounds,
)
from systems.blackstone.records import ExplorationCard, ExplorerCard, HostileCard, Library, Numbers, Side


def library(world: World) -> Library:
    return world.the(Library)


def numbers(world: World) -> Numbers:
    return world.the(Library).numbers


def title_of(rule: str) -> str:
    return rule_texts("blackstone")[rule].title


def text_of(rule: str) -> str:
    return rule_texts("blackstone")[rule].text


def name(world: World, model: int) -> str:
    return world.get(model, Model).name


def key(world: World, model: int) -> str:
    return world.get(model, Model).key


@derived_each(Model, Explorer)
def card_name(world: World, card: int) -> str:
    """A short name for a group, or for an explorer with all of their models."""
    explorer = world.find(card, Explorer)
    return " & ".join(name(world, figure) for figure in explorer.figures) if explorer else name(world, card)


def at(world: World, model: int) -> Hex:
    return world.get(model, Position).at


def is_explorer(world: World, model: int) -> bool:
    return world.has(model, Figure)


def card_of(world: World, model: int) -> int:
    """The entity that holds a model's wounds and rules."""
    figure = world.find(model, Figure)
    return figure.explorer if figure else model


def figures(world: World, explorer: int) -> tuple[int, ...]:
    return world.get(explorer, Explorer).figures


@derived_each(Library, Explorer)
def explorer_card(world: World, explorer: int) -> ExplorerCard:
    return library(world).explorers[world.get(explorer, Explorer).pick]


@derived_each(Library, own=(Explorer, Inspiration))
def side(world: World, explorer: int) -> Side:
    """The side of an explorer's card that is face up."""
    card = explorer_card(world, explorer)
    return card.inspired if world.get(explorer, Inspiration).inspired else card.normal


@derived_each(Library, own=(Hostile,))
def profile(world: World, hostile: int) -> HostileCard:
    return library(world).hostiles[world.get(hostile, Hostile).kind]


def current_card(world: World) -> ExplorationCard:
    return library(world).exploration[world.the(Expedition).cards[-1]]


def party(world: World) -> tuple[int, ...]:
    return world.the(Party).explorers


@derived(Party, Dead)
def leader_order(world: World) -> Sequence[int]:
    """The living members of the party, leader first."""
    explorers, leader = world.the(Party).explorers, world.the(Party).leader
    return [explorer for explorer in explorers[leader:] + explorers[:leader] if not world.has(explorer, Dead)]


@derived(Party, Dead, Out)
def standing(world: World) -> Sequence[int]:
    """The explorers who are not out of action, in leader order."""
    return [explorer for explorer in leader_order(world) if not world.has(explorer, Out)]


def living(world: World) -> list[int]:
    """Every explorer who is alive, in the party or not."""
    return [explorer for explorer, _ in world.all(Explorer) if not world.has(explorer, Dead)]


def pass_leader_marker(world: World) -> None:
    world.update(TABLE, Party, leader=(world.the(Party).leader + 1) % len(party(world)))


def in_play(world: World, model: int) -> bool:
    return not world.has(card_of(world, model), Out)


@derived_each(Hostile)
def members(world: World, group: int) -> Sequence[int]:
    return [model for model, hostile in world.all(Hostile) if hostile.group == group]


def slain(world: World) -> list[int]:
    return [model for model, _ in world.all(Hostile) if world.has(model, Out)]


def counters(world: World, model: int) -> int:
    wounds = world.get(card_of(world, model), Wounds)
    return wounds.light + wounds.grievous


def damage(world: World, hostile: int) -> int:
    wounds = world.get(hostile, Wounds)
    return wounds.light + wounds.grievous * numbers(world).grievous_damage


def wounds_left(world: World, hostile: int) -> int:
    return max(0, profile(world, hostile).wounds - damage(world, hostile))


def free_slots(world: World, explorer: int) -> int:
    """Spaces for activation dice that no counter or egg covers."""
    return explorer_card(world, explorer).slots - counters(world, explorer) - eggs_of(world, explorer)


def dice_of(world: World, explorer: int) -> tuple[int, ...]:
    return world.get(explorer, ActivationDice).values


def cards_of(world: World, explorer: int) -> tuple[str, ...]:
    return world.get(explorer, Belongings).cards


def eggs_of(world: World, explorer: int) -> int:
    return world.get(explorer, Belongings).eggs


@derived_each(Token)
def tokens(world: World, kind: str) -> Sequence[tuple[int, Token]]:
    return [(entity, token) for entity, token in world.all(Token) if token.kind == kind]


@derived_each(Library, own=(Traits, ThisTurn, Belongings, Inspiration, Hostile, Explorer))
def rules_of(world: World, entity: int) -> tuple[str, ...]:
    """The special rules of the table, a group, a token, a hostile or an explorer's card."""
    rules: list[str] = []
    if world.has(entity, Explorer):
        items = library(world).items
        rules += side(world, entity).abilities
        rules += [items[card].rule for card in cards_of(world, entity) if items[card].rule]
    elif world.has(entity, Hostile):
        rules += profile(world, entity).rules
    for held in (world.find(entity, Traits), world.find(entity, ThisTurn)):
        if held:
            rules += held.rules
    return tuple(dict.fromkeys(rules))


def has_rule(world: World, entity: int, rule: str) -> bool:
    return rule in rules_of(world, entity)


def in_force(world: World, rule: str) -> bool:
    """Whether a twist, or another rule of the whole combat, applies."""
    return rule in rules_of(world, TABLE)


def grant(world: World, entity: int, rule: str, lasting: type[Traits | ThisTurn] = Traits) -> None:
    held = world.find(entity, lasting)
    rules: tuple[str, ...] = getattr(held, "rules", ())
    if rule not in rules:
        world.set(entity, lasting((*rules, rule)))


def revoke(world: World, entity: int, rule: str) -> None:
    held = world.find(entity, Traits)
    if held and rule in held.rules:
        world.set(entity, Traits(tuple(kept for kept in held.rules if kept != rule)))


def spent(what: str) -> str:
    """The mark to `grant` when something that works once has been used."""
    return f"spent:{what}"
