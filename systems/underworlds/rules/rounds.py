"""The round: roll-off, activations and power steps, the end phase, and victory."""

from collections.abc import Sequence

import msgspec

from ecs.chance import Flow, Roll
from ecs.components import TABLE, Outcome
from ecs.decisions import Choice, Decision, Menu, Subset
from ecs.steps import step
from ecs.world import World
from systems.underworlds.components import (
    ACTIVATIONS,
    ROUNDS,
    Counts,
    Effects,
    Library,
    Marks,
    Match,
    Tally,
    Turn,
    seat_entity,
)
from systems.underworlds.rules import dice, fighters, hands, power
from systems.underworlds.rules.activation import activate
from systems.underworlds.rules.fighters import round_the_table, seat_name
from systems.underworlds.rules.harm import inspire
from systems.underworlds.rules.objectives import View, scorable, score, surge
from systems.underworlds.rules.reactions import PASS, react

SCORING = "underworlds.scoring"
_ROLL_OFF = (dice.ATTACK,) * 4


def roll_off(world: World, rivals: Sequence[int], head_start: int = -1, lowest: bool = False) -> Flow[int]:
    """The winner, or the loser. Criticals are compared, then double supports, then single supports."""
    while len(rivals) > 1:
        ranks, throws = {}, []
        for seat in rivals:
            faces = (yield Roll("roll-off", _ROLL_OFF, seat=seat)) + (dice.CRITICAL,) * (seat == head_start)
            ranks[seat] = faces.count(dice.CRITICAL), faces.count("support-2"), faces.count("support-1")
            throws.append(Roll("", (dice.ATTACK,) * len(faces)).shown(faces, seat_name(world, seat)))
        best = (min if lowest else max)(ranks.values())
        why = "Most criticals, then double supports, then single supports."
        if head_start in rivals:
            why += f" {seat_name(world, head_start)}: one more critical for setting up first."
        rivals = [seat for seat in rivals if ranks[seat] == best]
        title = f"Roll-off {'lost' if lowest else 'won'} by the {seat_name(world, rivals[0])}"
        world.emit(
            "underworlds.roll-off",
            title if len(rivals) == 1 else "The roll-off is tied",
            why,
            throws=tuple(throws),
        )
    return rivals[0]


def who_starts(world: World, seat: int, kind: str, prompt: str, routine: str = "") -> Decision:
    choices = (Choice(it, seat_name(world, it), "you" * (it == seat)) for it in round_the_table(world, seat))
    return Decision(
        seat, kind, f"{seat_name(world, seat)} won the roll-off: {prompt}", Menu(choices), routine=routine
    )


def active_seat(world: World) -> int:
    """The seat whose activation is under way, or comes next."""
    turn = world.the(Turn)
    return (turn.first + turn.taken) % len(world.the(Match).names)


def activations_left(world: World, seat: int) -> int:
    turn, count = world.the(Turn), len(world.the(Match).names)
    return ACTIVATIONS - (turn.taken + count - 1 - (seat - turn.first) % count) // count


@step("underworlds.round")
def begin_round(world: World, number: int) -> Flow[None]:
    head_start, first = world.the(Turn).head_start, 0
    world.put(Turn(number, "roll-off"))
    for seat in round_the_table(world, 0):
        world.set(seat_entity(seat), Tally())
    world.emit(
        "underworlds.activations", f"Round {number}", "Four activations each, taken in turn.", show="banner"
    )
    if not world.the(Match).tutorial:
        winner = yield from roll_off(world, round_the_table(world, 0), head_start)
        first = yield who_starts(world, winner, "first-player", "who takes the first activation?")
        world.emit("underworlds.roll-off", f"First to act: the {seat_name(world, first)}")
    world.put(Turn(number, "activation", first))
    world.queue("underworlds.activation")


@step("underworlds.activation")
def activation(world: World) -> Flow[None]:
    turn, seat = world.the(Turn), active_seat(world)
    world.put(Turn(turn.round, "activation", turn.first, turn.taken))
    if lasting := world.the(Effects).lasting:
        world.put(Effects(tuple(msgspec.structs.replace(it, waiting=False) for it in lasting)))
    fighter, tags = yield from activate(world, seat)
    world.count("underworlds.activations")
    if world.the(Match).tutorial:
        world.update(TABLE, Turn, taken=turn.taken + 1)
        _carry_on(world)
        return
    if lasting:
        left = (it for it in world.the(Effects).lasting if it.waiting or it.until != "activation")
        world.put(Effects(tuple(left)))
    for scorer in round_the_table(world, seat):
        yield from surge(world, scorer, "activation")
    if tags:
        yield from react(
            world, [("activated", fighter, 0)], f"{fighters.name(world, fighter)} has acted", tags
        )
    world.put(Turn(turn.round, "power", turn.first, turn.taken + 1))
    world.count("underworlds.power-step")
    world.queue(("underworlds.power", seat))


@step("underworlds.power")
def power_step(world: World, first: int) -> Flow[None]:
    """Round the table until a card is played, which starts the count of passes again. A pass leaves no trace."""
    for seat in round_the_table(world, first):
        if world.get(seat_entity(seat), Counts).powers:
            answer = yield power.invitation(world, seat, "power", "play a power card, or pass.")
            if answer != PASS:
                yield from power.play(world, seat, answer)
                world.queue(("underworlds.power", seat + 1))
                return
    _carry_on(world)


def _carry_on(world: World) -> None:
    over = world.the(Turn).taken >= ACTIVATIONS * len(world.the(Match).names)
    world.queue("underworlds.end-phase" if over else "underworlds.activation")


@step("underworlds.end-phase")
def end_phase(world: World) -> None:
    if world.the(Match).tutorial:
        world.queue("underworlds.end-round")
        return
    inspire(world, phase_end=True)
    world.update(TABLE, Turn, phase="end")
    world.emit(
        "underworlds.end-phase", "End phase", "Score, discard, upgrade and draw, one player after the other."
    )
    order = round_the_table(world, world.the(Turn).first)
    world.queue(*(("underworlds.end-steps", seat) for seat in order), "underworlds.end-round")


@step("underworlds.end-steps")
def end_steps(world: World, seat: int) -> Flow[None]:
    """One player's six steps. In the last round only scoring matters."""
    side, ready = seat_name(world, seat), scorable(world, seat)
    everything = tuple(card.id for card in ready)
    domain, prompt = Subset(hands.card_choices(ready)), f"{side}: pick the objectives to score."
    picked = yield Decision(seat, "score", prompt, domain, routine=SCORING, default=everything, private=True)
    for card in picked:
        score(world, seat, world.the(Library).cards[card])
    if world.the(Turn).round >= ROUNDS:
        return
    yield from _discard_any(world, seat, "objective")
    while power.unspent(world, seat) and hands.hand_of(world, seat).powers:
        answer = yield power.invitation(world, seat, "upgrade", "spend glory on upgrades.")
        if answer == PASS:
            break
        yield from power.play(world, seat, answer)
    yield from _discard_any(world, seat, "power")
    for pile, size in hands.HAND_SIZE.items():
        yield from hands.draw(
            world, seat, pile, size - len(hands.held(world, seat, pile)), "underworlds.end-phase"
        )


def _discard_any(world: World, seat: int, pile: hands.Pile) -> Flow[None]:
    prompt = f"{seat_name(world, seat)}: pick any {pile} cards to discard. You then draw up to {hands.HAND_SIZE[pile]}."
    domain = Subset(hands.card_choices(hands.held(world, seat, pile)))
    picked = yield Decision(seat, f"discard-{pile}s", prompt, domain, private=True)
    hands.discard(world, seat, picked, "underworlds.end-phase")


@step("underworlds.end-round")
def end_round(world: World) -> None:
    number = world.the(Turn).round
    if number >= ROUNDS and not world.the(Match).tutorial:
        _declare_winner(world)
        return
    for fighter in fighters.places(world):
        marks = world.get(fighter, Marks)
        world.set(fighter, Marks(marks.wounds, tuple([it for it in marks.tokens if it in fighters.COUNTERS])))
    world.put(Effects(tuple(it for it in world.the(Effects).lasting if it.until == "game")))
    world.emit("underworlds.end-phase", f"Round {number} ends", "Move, Charge and Guard tokens are cleared.")
    world.queue(("underworlds.round", number + 1))


def _declare_winner(world: World) -> None:
    everyone = round_the_table(world, 0)
    glory = [hands.player(world, seat).glory for seat in everyone]
    tests = (
        ("", glory),
        (
            "Level on glory, but the only one with a survivor.",
            [bool(fighters.friends(world, it)) for it in everyone],
        ),
        ("Level on glory, but holding more objectives.", [len(View(world, it).held) for it in everyone]),
    )
    totals = "Glory: " + ", ".join(f"{seat_name(world, seat)} {glory[seat]}" for seat in everyone) + "."
    outcome = Outcome((), "A draw", f"{totals} Survivors and objectives held do not part them.")
    leaders = everyone
    for reason, values in tests:
        best = max(values[seat] for seat in leaders)
        leaders = [seat for seat in leaders if values[seat] == best]
        if reason:
            world.count("underworlds.tie-break")
        if len(leaders) == 1:
            title = f"Victory for the {seat_name(world, leaders[0])}"
            outcome = Outcome((leaders[0],), title, f"{totals} {reason}".strip())
            break
    world.put(outcome)
    world.emit("underworlds.glory", outcome.title, outcome.detail)
