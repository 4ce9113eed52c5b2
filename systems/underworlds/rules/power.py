"""Playing power cards: ploys, spells and upgrades."""

import random
from collections.abc import Iterator
from fractions import Fraction

from ecs.chance import Flow
from ecs.decisions import Answer, Decision, Domain
from ecs.world import World
from systems.underworlds.components import Library, Player, seat_entity
from systems.underworlds.records import Card
from systems.underworlds.rules import combat, dice, fighters, hands
from systems.underworlds.rules.effects import Use, attach, resolve, usable
from systems.underworlds.rules.fighters import by_key, may_use, name, seat_name, stats
from systems.underworlds.rules.objectives import surge
from systems.underworlds.rules.reactions import PASS, discreet
from systems.underworlds.rules.telling import throw


def unspent(world: World, seat: int) -> int:
    known = hands.player(world, seat)
    return known.glory - known.spent


def users(world: World, seat: int, card: Card) -> list[int]:
    """The fighters that could take or use a card. A ploy that needs none has the one user 0."""
    if card.kind == "ploy" and not card.only:
        return [0] if usable(world, Use(card, seat)) else []
    allowed = [it for it in fighters.friends(world, seat) if may_use(world, it, card)]
    return allowed if card.kind == "upgrade" else [it for it in allowed if usable(world, Use(card, seat, it))]


class Plays(Domain):
    """What a hand allows: ("play", card) for a gambit, ("upgrade", card, fighter), or a pass."""

    def __init__(self, world: World, seat: int, gambits: bool) -> None:
        self.world, self.seat = world, seat
        upgrades = unspent(world, seat) > 0
        self._cards = {
            card.id: card
            for card in hands.held(world, seat, "power")
            if (upgrades if card.kind == "upgrade" else gambits and not card.reaction)
        }
        self._gambits = gambits
        self._answers: dict[str, list[Answer]] = {}

    def with_card(self, card: str) -> list[Answer]:
        if card not in self._answers and card in self._cards:
            able = users(self.world, self.seat, self._cards[card])
            if self._cards[card].gambit:
                self._answers[card] = [("play", card)] * bool(able)
            else:
                self._answers[card] = [("upgrade", card, fighters.key(self.world, it)) for it in able]
        return self._answers.get(card, [])

    def candidates(self) -> Iterator[Answer]:
        for card in self._cards:
            yield from self.with_card(card)
        yield PASS

    def forced(self) -> tuple[()]:
        """Never, because a forced answer would tell that the hand holds nothing to play."""
        return ()

    def sample(self, rng: random.Random) -> Answer:
        """Each playable card, and passing, is equally likely."""
        left = [*self._cards, PASS]
        while (card := left.pop(rng.randrange(len(left)))) != PASS:
            if answers := self.with_card(card):
                return rng.choice(answers)
        return PASS

    def refusal(self, answer: Answer) -> str:
        card = answer[1] if isinstance(answer, tuple) and len(answer) > 1 else ""
        if answer == PASS or answer in self.with_card(card):
            return ""
        if card not in hands.hand_of(self.world, self.seat).powers:
            return 'Answer ["play", card] or ["upgrade", card, fighter] with a card in your hand, or "pass".'
        reason = against_playing(self.world, self.seat, self.world.the(Library).cards[card], self._gambits)
        return reason or "That card cannot be played in that way, or on that fighter."


def invitation(world: World, seat: int, kind: str, prompt: str) -> Decision:
    """A power step takes any power card, and the end phase only upgrades."""
    plays = Plays(world, seat, gambits=kind == "power")
    return discreet(seat, kind, f"{seat_name(world, seat)}: {prompt}", plays)


def anybody_for(world: World, seat: int, card: Card) -> bool:
    """Whether a fighter that may use a power card survives, if it needs one."""
    needs_fighter = card.kind != "ploy" or card.only
    return not needs_fighter or any(may_use(world, it, card) for it in fighters.friends(world, seat))


def against_playing(world: World, seat: int, card: Card, gambits: bool = True) -> str:
    """Why a card in hand is not among `Plays`, or ""."""
    if card.gambit and card.reaction:
        return "A reaction: you are asked when its moment comes."
    if card.gambit and not gambits:
        return "Gambits are played in power steps."
    if not anybody_for(world, seat, card):
        return "No surviving wizard." if card.kind == "spell" else "No surviving fighter can use it."
    if card.kind == "upgrade":
        return "" if unspent(world, seat) else "Needs 1 unspent glory."
    return "" if users(world, seat, card) else "Nothing for it to act on."


def casting_pool(world: World, wizard: int, card: Card) -> dice.Pool:
    own = stats(world, wizard)
    return dice.casting_pool(own.wizard, card.casting, own.totals.get("reroll-casting", 0))


def cast_chance(world: World, wizard: int, card: Card) -> Fraction:
    return dice.casting_odds(casting_pool(world, wizard, card), card.casting)


def play(world: World, seat: int, answer: Answer) -> Flow[None]:
    card = world.the(Library).cards[answer[1]]
    if card.kind == "upgrade":
        fighter = by_key(world)[answer[2]]
        hands.give_up(world, seat, (card.id,))
        world.update(seat_entity(seat), Player, spent=hands.player(world, seat).spent + 1)
        attach(world, card, fighter)
        world.count("underworlds.upgrade")
        title = f"{name(world, fighter)} gains {card.name}"
        world.emit(card.rule, title, card.text, actor=fighter, show="card", art=card.art)
        return
    able = users(world, seat, card)
    hands.discard(world, seat, (card.id,))
    hands.note_deed(world, seat, "gambit")
    world.emit(card.rule, f"{seat_name(world, seat)}: {card.name}", card.text, show="card", art=card.art)
    yield from surge(world, seat, "gambit")
    use = Use(card, seat, able[0])
    if len(able) > 1:
        user = yield Use(card, seat).ask("pick-user", "who uses it?", fighters.offered(world, able))
        use = Use(card, seat, by_key(world)[user])
    yield from _cast(world, use) if card.kind == "spell" else resolve(world, use)


def _cast(world: World, use: Use) -> Flow[None]:
    card, wizard = use.card, use.source
    pool = casting_pool(world, wizard, card)
    faces = yield from dice.roll_casting(
        pool, card.casting, combat.reroller(world, wizard, pool), wizard, card.name
    )
    cast = dice.is_cast(card.casting, faces)
    world.emit(
        "underworlds.spell",
        f"{name(world, wizard)} {'casts' if cast else 'fails to cast'} {card.name}",
        f"It needs {' and '.join(map(str.title, card.casting))}; a critical stands for any symbol.",
        actor=wizard,
        throws=(throw("Casting", pool, faces),),
        pop="Cast" if cast else "Fizzles",
    )
    if cast:
        yield from combat.spell_cast(world, use.seat)
        yield from resolve(world, use)
    yield from combat.backlash(world, wizard, faces)
