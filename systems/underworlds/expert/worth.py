"""What fighters and upgrades are worth beyond the reach of a forecast, in glory."""

from collections.abc import Iterator
from functools import lru_cache

from ecs.world import World
from systems.underworlds.components import ROUNDS, Counts, Fighter, Library, Match, Turn, seat_entity
from systems.underworlds.decks import pool
from systems.underworlds.records import Card, Weapon
from systems.underworlds.rules import dice, hands
from systems.underworlds.rules.dice import Contest, Pool
from systems.underworlds.rules.effects import attach
from systems.underworlds.rules.fighters import fighter_card, health, places, round_the_table, seats, stats
from systems.underworlds.rules.objectives import View, progress
from systems.underworlds.rules.strikes import MELEE_RANGE

_HARM = (0, 0.27, 0.62, 0.9, 1.05, 1.1)
"""The share of a kill that a hit is worth, by its damage."""
_ARMOUR = {"wounds": 0.15, "resist": 0.22, "defence": 0.13, "reroll-defence": 0.07}


@lru_cache(maxsize=1024)
def _punch(weapon: Weapon, rolled: int, damage: float) -> float:
    """The share of a kill that one attack makes, against one die of Dodge."""
    attack = Pool(dice.MAGIC if weapon.spell else dice.ATTACK, rolled, dice.successes((weapon.symbol,), 0))
    hit = float(dice.odds(Contest(attack, Pool(dice.DEFENCE, 1, dice.successes(("dodge",), 0)))).hit)
    whole, part = divmod(min(damage + 0.3 * weapon.grievous + 0.5 * weapon.adjacent_damage, 4.9), 1)
    harm = _HARM[int(whole)] * (1 - part) + _HARM[int(whole) + 1] * part
    return hit * harm * (1 + 0.12 * (weapon.range - 1)) * (0.5 if "once" in weapon.keywords else 1)


def might(world: World, fighter: int) -> float:
    """What a fighter's attacks and spells would bring in the rest of a game that has just begun."""
    own, best = stats(world, fighter), 0.0
    boosts = [boost for card, boost in own.boosts if card.kind == "upgrade"]
    for weapon in own.weapons:
        sure = {"melee" if weapon.range <= MELEE_RANGE else "ranged"}
        fits = [it for it in boosts if sure.issuperset(it.when) or sure.intersection(it.when)]
        damage = sum(
            it.amount * (1 if sure.issuperset(it.when) else 0.55) for it in fits if it.stat == "damage"
        )
        rolled = (
            own.wizard if weapon.spell else weapon.dice + sum(it.amount for it in fits if it.stat == "dice")
        )
        best = max(best, _punch(weapon, rolled, weapon.damage + damage))
    more = (
        1 + 0.04 * (own.move - 4) + sum({"bounty": 0.4, "knockback": 0.04}.get(it.stat, 0) for it in boosts)
    )
    for card in own.cards:
        if card.reaction and card.effects[0].do == "attack":
            more += 0.3 if "kill" in card.reaction.when else 1
    return (
        0.15 + 1.6 * best * more + 0.15 * bool(own.wizard) + 0.03 * len(world.get(fighter, Fighter).upgrades)
    )


def inspiration(world: World, fighter: int) -> float:
    """How much better a fighter's Inspired side is."""
    card = fighter_card(world, fighter)
    plain, inspired = (
        1.6 * max((_punch(it, it.dice or side.wizard, it.damage) for it in side.weapons), default=0)
        + 0.25 * side.defence
        + 0.1 * (side.wizard + len(side.abilities))
        for side in (card.plain, card.inspired)
    )
    return 0.1 + inspired - plain


def armour(world: World, fighter: int, card: Card) -> float:
    """What an upgrade does to keep a fighter standing."""
    return sum(_ARMOUR.get(it.stat, 0) for it in card.boosts) * (1 + might(world, fighter))


def upgrade_worth(world: World, fighter: int, card: Card) -> float:
    """The world is left as it was."""
    state, before, lasts = (
        world.get(fighter, Fighter),
        might(world, fighter),
        1 - 0.65 ** health(world, fighter),
    )
    attach(world, card, fighter)
    gain = might(world, fighter) - before
    world.set(fighter, state)
    return gain * lasts + armour(world, fighter, card)


def _to_come(world: World, viewer: int) -> Iterator[tuple[int, Card, float]]:
    """Each objective that a forecast leaves out, with its seat and the chance that it is held in time.

    They are the viewer's own deck, and whatever another warband has not yet shown of its own cards.
    """
    library, rounds_left = world.the(Library), ROUNDS - max(world.the(Turn).round, 1)
    for seat in round_the_table(world, viewer):
        known, counts = hands.player(world, seat), world.get(seat_entity(seat), Counts)
        if seat == viewer:
            cards = [library.cards[it] for it in hands.hand_of(world, seat).objective_deck]
            draws = 0.7 + 3 * rounds_left
        else:
            shown = known.scored + known.discards
            cards = [
                it
                for it in pool(library, known.warband)
                if it.kind == "objective" and it.warband and it.id not in shown
            ]
            draws = counts.objectives + min(0.5 + 2 * rounds_left, counts.objective_deck)
        for card in cards:
            yield seat, card, min(draws / len(cards), 1)


def stakes(world: World, viewer: int) -> dict[int, float]:
    """For each fighter, the glory that its fall would cost its side through objectives that are not in hand."""
    owners, found = seats(world), dict.fromkeys(places(world), 0.0)
    if world.the(Match).tutorial:
        return found
    for seat, card, chance in _to_come(world, viewer):
        parts = progress(View(world, seat), card.needs)
        for fighter in found:
            own, foe, share = stats(world, fighter), owners[fighter] != seat, 0.0
            leader = "leader" in own.keywords
            for part in parts:
                match part.need.count:
                    case "enemies-out" if foe and not part.met:
                        share += 0.25
                    case "fighters-out" if not part.met:
                        share += 0.15 if foe else -0.15
                    case "enemy-leaders-out" if foe and leader and not part.met:
                        share += 0.7
                    case "big-enemies-out" if foe and not part.met and own.wounds >= int(part.need.of or 0):
                        share += 0.7
                    case "leader-survives" | "leader-counters" if leader and not foe:
                        share += 0.4
                    case "survives" if part.need.of in own.keywords and not foe:
                        share += 0.4
            if not foe:
                share += 0.4 * (
                    (leader and "by-leader" in card.when) or (bool(own.wizard) and card.on == "cast")
                )
            found[fighter] += share * chance * card.glory
    return found
