"""What `greedy` thinks a card is worth. It reads the card's effects, so a new card needs nothing here."""

from collections.abc import Iterable, Iterator, Sequence

from ecs.decisions import Answer, Decision
from maps.hexes import Hex
from systems.movement import Path
from systems.underworlds.components import Features, Library, Turn
from systems.underworlds.evaluation import WOUND, Judge, might, nearness, remembered
from systems.underworlds.records import Card, Effect
from systems.underworlds.rules import effects, fighters, power
from systems.underworlds.rules.effects import Use
from systems.underworlds.rules.fighters import by_key, health, seats, stats, tokens, wounds_on
from systems.underworlds.rules.moving import routes
from systems.underworlds.rules.objectives import View
from systems.underworlds.rules.reactions import PASS
from systems.underworlds.rules.rounds import activations_left, active_seat

KEEP = 0.09
"""A card is played when it is worth more than this."""
_UPGRADES = {"damage": 0.5, "dice": 0.4, "wounds": 0.4, "defence": 0.3, "resist": 0.35, "bounty": 0.3}
_BEST_HEXES = 4


def is_hopeless(judge: Judge, card: Card) -> bool:
    """Whether an objective is better thrown away."""
    world, view = judge.world, View(judge.world, judge.seat)
    needed = [
        it.of or "leader"
        for it in card.needs
        if it.count in ("survives", "leader-survives", "leader-counters")
    ]
    needed += ["leader"] * ("by-leader" in card.when) + ["wizard"] * (card.on == "cast")
    if not all(view.having(view.friends, it) for it in needed):
        return True
    if card.scored == "third":
        return world.the(Turn).round == 1
    if card.on == "enemy-pushed-into-lethal" or any(it.count == "spells" for it in card.needs):
        return True
    return not card.on and card.glory > 1 and nearness(view, card) < 0.15


@remembered
def _blows(judge: Judge, card: Card, fighter: int) -> tuple[float, float]:
    """A friend's best attack in its next activation, without a card's boosts and with them."""
    extra = tuple((card, boost) for boost in card.boosts)
    plain = sorted(
        ((judge.best_strike(fighter, *it)[0], it) for it in judge.stances(fighter)),
        key=lambda it: -round(it[0], 6),
    )
    if not plain:
        return 0, 0
    return plain[0][0], max(judge.best_strike(fighter, *it, extra)[0] for _, it in plain[:_BEST_HEXES])


def _in_time(judge: Judge, effect: Effect) -> bool:
    """Whether a boost would last until this seat next activates."""
    fleeting = effect.until == "activation" and active_seat(judge.world) != judge.seat
    return bool(activations_left(judge.world, judge.seat)) and not fleeting


def _sharpened(judge: Judge, use: Use, effect: Effect, fighter: int) -> Sequence[int]:
    """The fighters whose next attack an effect is weighed by."""
    otherwise = any(boost.stat in ("quarry", "defence", "move") for boost in use.card.boosts)
    if effect.do != "boost" or otherwise or not _in_time(judge, effect):
        return ()
    return fighters.friends(judge.world, judge.seat) if effect.warband else [fighter]


def _boost_worth(judge: Judge, use: Use, effect: Effect, fighter: int) -> float:
    world, changes = judge.world, {boost.stat for boost in use.card.boosts}
    if "quarry" in changes:
        return (0.1 + might(world, fighter) / 10) * (seats(world)[fighter] != judge.seat)
    if "defence" in changes:
        return 0.1 + judge.danger(fighter, judge.where[fighter])
    if not _in_time(judge, effect):
        return 0
    if "move" in changes:
        return 0.06 * activations_left(world, judge.seat)
    blows = [_blows(judge, use.card, it) for it in _sharpened(judge, use, effect, fighter)]
    gain = max((it[1] for it in blows), default=0) - max((it[0] for it in blows), default=0)
    return 1.5 * gain + 0.1 * might(world, fighter) if fighter and not effect.warband else 1.5 * gain


@remembered
def _path_worth(judge: Judge, fighter: int, path: Path) -> float:
    """A free step also counts for the attack that it sets up."""
    world, gain = judge.world, judge.path_worth(fighter, path)
    acts = "charge" not in tokens(world, fighter) and activations_left(world, judge.seat)
    if acts and seats(world)[fighter] == judge.seat:
        before, after = (judge.best_strike(fighter, at, False)[0] for at in (path[0], path[-1]))
        gain += 0.4 * (after - before)
    return gain


def _healing(judge: Judge, centre: Hex) -> float:
    far, world = judge.field.distances(centre), judge.world
    patients = (it for it, at in judge.where.items() if far[at] <= 1 and wounds_on(world, it))
    return sum(1.3 * WOUND if seats(world)[it] == judge.seat else -WOUND for it in patients)


def _swap_worth(judge: Judge, one: int, other: int) -> float:
    a, b = judge.where[one], judge.where[other]
    return judge.prospects({**judge.where, one: b, other: a}) - judge.prospects(judge.where)


def _token_worth(judge: Judge, effect: Effect, fighter: int) -> float:
    """What it is worth that a fighter has this token."""
    world, marks = judge.world, tokens(judge.world, fighter)
    owner = seats(world)[fighter]
    hobbled = (
        "charge" in marks or marks.count("move") > (effect.do == "take") or not activations_left(world, owner)
    )
    worth = {
        "guard": 0.06,
        "horn": 0.12 * ("horn" not in marks),
        "move": 0 if hobbled else -0.1 - might(world, fighter) / 4,
    }
    return worth.get(effect.token, -0.05) * (1 if owner == judge.seat else -1)


@remembered
def _paths(judge: Judge, use: Use, effect: Effect, fighter: int) -> Iterable[Path]:
    """The ways that an effect could send a fighter."""
    world = judge.world
    if effect.do == "push":
        length = effects.push_length(world, use, effect, fighter)
        return effects.push_routes(world, use, effect, fighter, length).values()
    return routes(world, fighter, stats(world, fighter).move).values() if effect.do == "move" else ()


def _effect_worth(judge: Judge, use: Use, effect: Effect, fighter: int) -> float:
    world = judge.world
    match effect.do:
        case "push" | "move":
            worths = (_path_worth(judge, fighter, it) for it in _paths(judge, use, effect, fighter))
            return max(worths, default=0) + (judge.towards("swift") if effect.do == "move" else 0)
        case "place-on-edge":
            here = judge.where[fighter]
            return max(judge.path_worth(fighter, (here, at)) for at in effects.free_edges(world))
        case "damage":
            return judge.harm(fighter, effect.amount)
        case "heal-around":
            far = judge.field.distances(judge.where[fighter])
            return max(_healing(judge, at) for at, steps in far.items() if steps <= effect.within)
        case "give" | "take":
            return _token_worth(judge, effect, fighter) * (1 if effect.do == "give" else -1)
        case "boost":
            return _boost_worth(judge, use, effect, fighter)
        case "swap":
            return max(_swap_worth(judge, fighter, it) for it in fighters.beside(world, judge.where[fighter]))
    return 0.3


@remembered
def _chain_worth(judge: Judge, use: Use, start: int, fighter: int) -> float:
    """An effect on a fighter, with the effects after it that act on the same one."""
    first, *rest = use.card.effects[start:]
    worth = _effect_worth(judge, use, first, fighter)
    for effect in rest:
        if effect.pick is not None or effect.each is not None or effect.other:
            break
        if first.do != "damage" or health(judge.world, fighter) > first.amount:
            worth += _effect_worth(judge, use, effect, fighter)
    return worth


def _chains(judge: Judge, use: Use) -> Iterator[tuple[int, Effect, Sequence[int]]]:
    """The effects that start a chain, each with the fighters that it could be used on."""
    for index, effect in enumerate(use.card.effects):
        if index == 0 or effect.pick is not None or effect.each is not None:
            yield index, effect, effects.candidates(judge.world, use, effect)


def _parts(judge: Judge, use: Use) -> Iterator[float]:
    for index, effect, able in _chains(judge, use):
        worths = sorted((_chain_worth(judge, use, index, it) for it in able), reverse=True)
        yield from worths[: effect.times] if effect.pick is not None else worths


def use_worth(judge: Judge, use: Use) -> float:
    return sum(_parts(judge, use))


def _use_of(judge: Judge, card: Card) -> Use:
    return Use(card, judge.seat, power.users(judge.world, judge.seat, card)[0])


def _asking(judge: Judge, decision: Decision) -> Use:
    """The use of a card that a question comes from."""
    return Use(judge.world.the(Library).cards[decision.about[0]], judge.seat, decision.about[1])


def _first_pick(use: Use) -> int:
    return next(index for index, it in enumerate(use.card.effects) if it.pick is not None)


def groundwork(judge: Judge, decision: Decision, answer: Answer) -> Iterator[None]:
    """Weigh a card a little at a time, so that `answer_worth` has only to add up."""
    world = judge.world
    if decision.kind == "power" and answer != PASS and (card := world.the(Library).cards[answer[1]]).gambit:
        use = _use_of(judge, card)
        for index, _, able in _chains(judge, use):
            for fighter in able:
                yield from _chain_groundwork(judge, use, index, fighter)
    elif decision.kind == "pick-fighter" and answer in by_key(world):
        use = _asking(judge, decision)
        yield from _chain_groundwork(judge, use, _first_pick(use), by_key(world)[answer])


def _chain_groundwork(judge: Judge, use: Use, start: int, fighter: int) -> Iterator[None]:
    effect = use.card.effects[start]
    for friend in _sharpened(judge, use, effect, fighter):
        for stance in judge.stances(friend):
            judge.best_strike(friend, *stance)
            yield
        _blows(judge, use.card, friend)
    for path in _paths(judge, use, effect, fighter):
        _path_worth(judge, fighter, path)
        yield
    _chain_worth(judge, use, start, fighter)
    yield


def _play_worth(judge: Judge, card: Card) -> float:
    world, use = judge.world, _use_of(judge, card)
    worth = use_worth(judge, use)
    if card.kind == "spell":
        worth += judge.surges("cast") + judge.towards("spells")
        worth *= 0.5 + float(power.cast_chance(world, use.source, card)) / 2
    return worth + 0.3 * judge.surges("gambit")


def _upgrade_worth(judge: Judge, card: Card, fighter: int) -> float:
    world = judge.world
    worth = 0.15 + sum(_UPGRADES.get(it.stat, 0.1) for it in card.boosts)
    if card.weapon:
        worth += 0.2 * (card.weapon.damage + card.weapon.spell)
    bare = not any(it.kind == "upgrade" for it in stats(world, fighter).cards)
    return worth * (0.5 + might(world, fighter) + 0.15 * health(world, fighter)) + bare * judge.towards(
        "upgraded"
    )


def answer_worth(judge: Judge, decision: Decision, answer: Answer) -> float:
    """Any answer in a power step, to a reaction, or to a question that a card asks."""
    world, kind, subject = judge.world, decision.kind, decision.subject
    cards = world.the(Library).cards
    if answer == PASS:
        ending = judge.last_round and activations_left(world, judge.seat) <= 1
        return 0.01 if ending else KEEP
    if kind in ("power", "upgrade"):
        card = cards[answer[1]]
        return (
            _play_worth(judge, card) if card.gambit else _upgrade_worth(judge, card, by_key(world)[answer[2]])
        )
    if kind == "reaction":
        return _reaction_worth(judge, decision, cards[answer])
    if answer in ("stay", "done"):
        return 0
    use = _asking(judge, decision)
    match kind:
        case "pick-fighter":
            return _chain_worth(judge, use, _first_pick(use), by_key(world)[answer])
        case "pick-hex":
            return _healing(judge, answer)
        case "swap":
            return _swap_worth(judge, subject, by_key(world)[answer])
        case "push" | "move" | "place":
            here = judge.where[subject]
            path = routes(world, subject, stats(world, subject).move).get(answer) if kind != "place" else None
            return _path_worth(judge, subject, path or (here, answer))
    return stats(world, by_key(world)[answer]).wizard


def _reaction_worth(judge: Judge, decision: Decision, card: Card) -> float:
    """Reactions are free, so they are taken, unless that gives up an objective or a counter that will score."""
    world, fighter = judge.world, decision.subject
    for spend in (it for it in card.effects if it.do == "take"):
        saved = (need.least for it in judge.objectives for need in it.needs if need.of == spend.token)
        if tokens(world, fighter).count(spend.token) <= max(saved, default=0):
            return 0
    holding = judge.where[fighter] in world.the(Features).objectives
    return 0 if holding and card.effects[0].do == "push" else 1
