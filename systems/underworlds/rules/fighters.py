"""Who is where, and what each fighter's characteristics are with its upgrades and lasting effects."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from ecs.components import Model, Owner, Position
from ecs.decisions import Choice
from ecs.world import World, derived
from maps.hexes import Hex
from systems.underworlds.components import Effects, Fighter, Library, Marks, Match, Player, seat_entity
from systems.underworlds.field import field_of
from systems.underworlds.records import Boost, Card, FighterCard, Token, Weapon

COUNTERS = ("horn", "ritual")
"""The tokens that outlast a round."""
_MOST_REMEMBERED = 2000


class Stats(NamedTuple):
    """A fighter as it stands now."""

    move: int
    defence: int
    symbol: str
    wounds: int
    wizard: int
    keywords: frozenset[str]
    """With its card's id, so that a restriction can name either."""
    weapons: tuple[Weapon, ...]
    cards: tuple[Card, ...]
    """Its abilities and upgrades."""
    boosts: tuple[tuple[Card, Boost], ...]
    totals: dict[str, int]
    """The sum, by stat, of the boosts that hold whatever the attack."""


@derived(Position)
def places(world: World) -> dict[int, Hex]:
    """The hex of each fighter on the battlefield."""
    return {fighter: position.at for fighter, position in world.all(Position)}


@derived(Position)
def standing(world: World) -> dict[Hex, int]:
    return {at: fighter for fighter, at in places(world).items()}


@derived(Owner)
def seats(world: World) -> dict[int, int]:
    """The seat of every fighter, on the battlefield or not."""
    return {fighter: owner.seat for fighter, owner in world.all(Owner)}


@derived(Model)
def models(world: World) -> dict[int, Model]:
    return dict(world.all(Model))


@derived(Model)
def by_key(world: World) -> dict[str, int]:
    return {model.key: fighter for fighter, model in world.all(Model)}


def name(world: World, fighter: int) -> str:
    return models(world)[fighter].name


def key(world: World, fighter: int) -> str:
    return models(world)[fighter].key


def seat_name(world: World, seat: int) -> str:
    return world.the(Match).names[seat]


def round_the_table(world: World, first: int) -> list[int]:
    count = len(world.the(Match).names)
    return [(first + step) % count for step in range(count)]


def friends(world: World, seat: int) -> list[int]:
    owners = seats(world)
    return [fighter for fighter in places(world) if owners[fighter] == seat]


def enemies(world: World, seat: int) -> list[int]:
    owners = seats(world)
    return [fighter for fighter in places(world) if owners[fighter] != seat]


def beside(world: World, at: Hex) -> list[int]:
    """The fighters next to a hex."""
    there = standing(world)
    return [there[near] for near in field_of(world).beside[at] if near in there]


def tokens(world: World, fighter: int) -> tuple[Token, ...]:
    return world.get(fighter, Marks).tokens


def token_name(token: Token) -> str:
    return f"{token.title()} {'counter' if token in COUNTERS else 'token'}"


def wounds_on(world: World, fighter: int) -> int:
    return world.get(fighter, Marks).wounds


def health(world: World, fighter: int) -> int:
    return stats(world, fighter).wounds - wounds_on(world, fighter)


def give(world: World, fighter: int, token: Token) -> None:
    marks = world.get(fighter, Marks)
    world.set(fighter, Marks(marks.wounds, tuple(sorted((*marks.tokens, token))), marks.reacted))


def take(world: World, fighter: int, token: Token, most: int = 1) -> None:
    left = list(tokens(world, fighter))
    for _ in range(min(most, left.count(token))):
        left.remove(token)
    world.update(fighter, Marks, tokens=tuple(left))


def fighter_card(world: World, fighter: int) -> FighterCard:
    warband = world.get(seat_entity(seats(world)[fighter]), Player).warband
    return world.the(Library).warbands[warband].fighters[world.get(fighter, Fighter).card]


def offered(world: World, fighters: Iterable[int]) -> list[Choice]:
    known = models(world)
    return [Choice(known[it].key, known[it].name, model=it, art=known[it].art) for it in fighters]


@derived(Fighter, Effects, Library, Match)
def _known_stats(world: World) -> dict[int, Stats]:
    return {}


@derived(Library, Match)
def _earlier_stats(world: World) -> dict[tuple[int, Fighter, tuple[str, ...]], Stats]:
    """A change to one fighter forgets `_known_stats` for all of them, and most are then found here."""
    return {}


def stats(world: World, fighter: int) -> Stats:
    known = _known_stats(world)
    found = known.get(fighter)
    if found is None:
        seat, state = seats(world)[fighter], world.get(fighter, Fighter)
        lasting = world.the(Effects).lasting
        live = [
            it
            for it in lasting
            if not it.waiting and (it.fighter == fighter if it.fighter else it.seat == seat)
        ]
        case, earlier = (fighter, state, tuple([it.card for it in live])), _earlier_stats(world)
        if case not in earlier:
            if len(earlier) >= _MOST_REMEMBERED:
                earlier.clear()
            earlier[case] = _work_out(world, *case)
        found = known[fighter] = earlier[case]
    return found


def _work_out(world: World, fighter: int, state: Fighter, lasting: tuple[str, ...]) -> Stats:
    card, library = fighter_card(world, fighter), world.the(Library).cards
    side = card.inspired if state.inspired else card.plain
    held = () if state.out else state.upgrades
    cards = () if world.the(Match).tutorial else tuple([library[it] for it in side.abilities + held])
    always = [it for it in cards if it.boosts and all(effect.do != "boost" for effect in it.effects)]
    boosts = [(it, boost) for it in always for boost in it.boosts]
    boosts += [(library[it], boost) for it in lasting for boost in library[it].boosts]
    totals: dict[str, int] = {}
    weapons = [*side.weapons, *[it.weapon for it in cards if it.weapon]]
    for _, boost in boosts:
        if boost.stat == "range":
            weapons = [
                msgspec.structs.replace(it, range=it.range + boost.amount)
                if boost.weapon in ("", it.id)
                else it
                for it in weapons
            ]
        elif not boost.when and not boost.weapon:
            totals[boost.stat] = totals.get(boost.stat, 0) + boost.amount
    keywords = {state.card, *card.keywords, *(totals.keys() & {"hunter", "quarry"})}
    if side.wizard:
        keywords.add("wizard")
    return Stats(
        side.move + totals.get("move", 0),
        side.defence + totals.get("defence", 0),
        side.symbol,
        side.wounds + totals.get("wounds", 0),
        side.wizard,
        frozenset(keywords),
        tuple([it for it in weapons if it.id not in state.thrown]),
        cards,
        tuple(boosts),
        totals,
    )


def may_use(world: World, fighter: int, card: Card) -> bool:
    """Whether a fighter meets a card's restriction."""
    now = stats(world, fighter)
    if card.only and now.keywords.isdisjoint(card.only):
        return False
    if card.kind == "spell" or (card.weapon and card.weapon.spell):
        return now.wizard > 0
    return not (card.weapon and "no-attack-upgrades" in now.totals)


def passes(world: World, fighter: int, seat: int, filters: Iterable[str]) -> bool:
    """Whether a fighter on the battlefield matches a card's filters, as `seat` sees it."""
    for wanted in filters:
        match wanted:
            case "friend" | "enemy":
                fits = (seats(world)[fighter] == seat) == (wanted == "friend")
            case "hunter":
                fits = "hunter" in stats(world, fighter).keywords
            case "beside-friend":
                fits = any(seats(world)[it] == seat for it in beside(world, places(world)[fighter]))
            case "on-edge":
                fits = places(world)[fighter] in field_of(world).edges
            case "no-move-token":
                fits = "move" not in tokens(world, fighter)
            case _:
                fits = ("charge" in tokens(world, fighter)) == (wanted == "charged")
        if not fits:
            return False
    return True
