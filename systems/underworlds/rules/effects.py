"""The effects that cards are built from. `combat` and `move_action` add theirs, as they need this module."""

from collections.abc import Callable
from typing import NamedTuple

from ecs.chance import Flow
from ecs.decisions import Answer, Choice, Decision, Menu
from ecs.world import World
from maps.hexes import Hex
from systems.movement import Path
from systems.underworlds.components import Effects, Fighter, Lasting, Marks
from systems.underworlds.field import field_of
from systems.underworlds.records import Card, Effect
from systems.underworlds.rules import fighters
from systems.underworlds.rules.fighters import beside, by_key, name, places, seats, tokens, wounds_on
from systems.underworlds.rules.harm import hurt
from systems.underworlds.rules.moving import can_step, choose_path, hex_choices, place, routes, travel
from systems.underworlds.rules.strikes import reduced
from systems.wording import plural


class Use(NamedTuple):
    """A card being used: by which seat, through which fighter, and in a reaction against which other."""

    card: Card
    seat: int
    source: int = 0
    other: int = 0

    def ask(self, kind: str, prompt: str, choices: list[Choice], subject: int = 0) -> Decision:
        text = f"{self.card.name}: {prompt}"
        return Decision(
            self.seat, kind, text, Menu(choices), subject or self.source, about=(self.card.id, self.source)
        )


class Deed(NamedTuple):
    do: Callable[[World, Use, Effect, int], Flow[None] | None]
    able: Callable[[World, Use, Effect, int], object] = lambda world, use, effect, fighter: True
    """Whether a fighter is a legal choice for it."""


def candidates(world: World, use: Use, effect: Effect, first_only: bool = False) -> list[int]:
    """The fighters that an effect could act on, were it the card's first."""
    where, able = places(world), DEEDS[effect.do].able
    filters = effect.each if effect.pick is None else effect.pick
    if filters is None:
        only = use.other if effect.other else use.source
        return [only] if effect.warband or (only in where and able(world, use, effect, only)) else []
    if effect.within and use.source not in where:
        return []
    far = field_of(world).distances(where[use.source]) if effect.within else None
    found = []
    for fighter, at in where.items():
        near = far is None or far[at] <= effect.within
        if near and fighters.passes(world, fighter, use.seat, filters) and able(world, use, effect, fighter):
            found.append(fighter)
            if first_only:
                break
    return found


def usable(world: World, use: Use) -> bool:
    """A card needs a legal choice for its first effect. One that acts on each of some fighters needs any."""
    first = use.card.effects[0]
    if first.each is not None:
        choosing = (it for it in use.card.effects if it.each is not None or it.pick is not None)
        return any(candidates(world, use, it, True) for it in choosing)
    return bool(candidates(world, use, first, True))


def resolve(world: World, use: Use) -> Flow[None]:
    chosen = [use.source]
    for effect in use.card.effects:
        if effect.pick is not None:
            chosen = []
            while len(chosen) < effect.times:
                left = fighters.offered(
                    world, (it for it in candidates(world, use, effect) if it not in chosen)
                )
                if not left:
                    break
                stop = [Choice("done", "No one else")] if chosen else []
                answer = yield use.ask("pick-fighter", "choose a fighter.", left + stop)
                if answer == "done":
                    break
                chosen.append(by_key(world)[answer])
                yield from _apply(world, use, effect, chosen[-1])
            continue
        if effect.each is not None or effect.other:
            chosen = candidates(world, use, effect)
        for fighter in chosen:
            yield from _apply(world, use, effect, fighter)


def _apply(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    deed = DEEDS[effect.do]
    if effect.warband or (fighter in places(world) and deed.able(world, use, effect, fighter)):
        yield from deed.do(world, use, effect, fighter) or ()


def push_routes(world: World, use: Use, effect: Effect, fighter: int, steps: int) -> dict[Hex, Path]:
    """Where a push may end. The fighter's own hex is among them if it may stay there."""
    at = places(world)[fighter]
    found = routes(world, fighter, steps)
    if effect.ending == "nearer":
        far = field_of(world).distances(places(world).get(use.source, at))
        found = {to: path for to, path in found.items() if far[to] < far[at]}
    if not effect.exactly:
        found[at] = (at,)
    if effect.ending == "beside-wounded-enemy":
        wounded = (places(world)[it] for it in fighters.enemies(world, use.seat) if wounds_on(world, it))
        goals = {to for prey in wounded for to in field_of(world).beside[prey]}
        found = {to: path for to, path in found.items() if to in goals}
    return found


def push_length(world: World, use: Use, effect: Effect, fighter: int) -> int:
    near = beside(world, places(world)[fighter]) if effect.plus_wounds else ()
    return effect.amount + max(
        (wounds_on(world, it) for it in near if seats(world)[it] == use.seat), default=0
    )


def _can_push(world: World, use: Use, effect: Effect, fighter: int) -> bool:
    if effect.ending != "beside-wounded-enemy":
        return can_step(world, fighter)
    far, where = field_of(world).distances(places(world)[fighter]), places(world)
    near = (it for it in fighters.enemies(world, use.seat) if far[where[it]] <= effect.amount + 1)
    return any(wounds_on(world, it) for it in near) and bool(
        push_routes(world, use, effect, fighter, effect.amount)
    )


def _push(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    """A friend goes by the safest path. An enemy goes a hex at a time, since its path is what matters."""
    left = most = push_length(world, use, effect, fighter)
    stride = left if seats(world)[fighter] == use.seat else 1
    while left > 0 and fighter in places(world):
        at, paths = places(world)[fighter], push_routes(world, use, effect, fighter, stride)
        choices = hex_choices((to for to in paths if to != at), "Push to here")
        choices += [Choice("stay", "Leave it there")] * (at in paths)
        length = plural(left, "hex", "hexes")
        prompt = f"push {name(world, fighter)} {'' if effect.exactly else 'up to '}{length}."
        answer: Answer = (yield use.ask("push", prompt, choices, fighter)) if choices else "stay"
        if answer == "stay":
            return
        why = f"{use.card.name}: up to {most} hexes, one at a time." if stride < most else f"{use.card.name}."
        path = paths[answer]
        if stride > 1:
            path = yield from choose_path(world, fighter, path, stride)
        yield from travel(
            world, fighter, path, use.seat, "underworlds.push", "is pushed", why, True, most - left
        )
        left -= stride


def _damage(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    """The damage of an upgrade, an ability or a spell is its user's doing. A ploy's is no one fighter's."""
    damage = reduced(world, fighter, effect.amount)
    user = fighters.stats(world, use.source).keywords if use.source and use.card.kind != "ploy" else ()
    tags = [f"by-{it}" for it in ("leader", "hunter") if it in user]
    card = use.card.name
    yield from hurt(world, fighter, damage, use.seat, "underworlds.damage", f"{card}.", tags, source=card)


def _heal_around(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    field = field_of(world)
    near = [at for at, steps in field.distances(places(world)[fighter]).items() if steps <= effect.within]
    centre = yield use.ask(
        "pick-hex", "choose the hex to heal in and around.", hex_choices(near, "Heal here")
    )
    for patient, at in places(world).items():
        healed = min(effect.amount, wounds_on(world, patient))
        if healed and field.distances(centre)[at] <= 1:
            world.update(patient, Marks, wounds=wounds_on(world, patient) - healed)
            title = f"{name(world, patient)} heals {plural(healed, 'wound')}"
            world.emit(
                "underworlds.heal", title, f"{use.card.name}.", target=patient, show="heal", pop=f"+{healed}"
            )


def _give(world: World, use: Use, effect: Effect, fighter: int) -> None:
    fighters.give(world, fighter, effect.token)
    title = f"{name(world, fighter)} gains a {fighters.token_name(effect.token)}"
    world.emit("underworlds.tokens", title, f"{use.card.name}.", target=fighter)


def _take(world: World, use: Use, effect: Effect, fighter: int) -> None:
    fighters.take(world, fighter, effect.token, effect.amount)
    title = f"{name(world, fighter)} loses a {fighters.token_name(effect.token)}"
    world.emit("underworlds.tokens", title, f"{use.card.name}.", target=fighter)


def _boost(world: World, use: Use, effect: Effect, fighter: int) -> None:
    lasting = Lasting(
        use.card.id,
        use.seat,
        0 if effect.warband else fighter,
        effect.until,
        effect.first,
        use.source if effect.tied else 0,
        waiting=effect.until == "activation",
    )
    world.put(Effects((*world.the(Effects).lasting, lasting)))
    if effect.warband:
        world.count("underworlds.persisting")
    else:
        world.emit("underworlds.persisting", f"{use.card.name} is on {name(world, fighter)}", target=fighter)


def _swap(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    where = places(world)
    choices = fighters.offered(world, beside(world, where[fighter]))
    answer = yield use.ask("swap", f"who swaps with {name(world, fighter)}?", choices, fighter)
    other = by_key(world)[answer]
    title = f"{name(world, fighter)} and {name(world, other)} swap hexes"
    yield from place(
        world, {fighter: where[other], other: where[fighter]}, use.seat, "underworlds.place", title
    )


def _retrieve(world: World, use: Use, effect: Effect, fighter: int) -> None:
    world.update(fighter, Fighter, thrown=())


def attach(world: World, card: Card, fighter: int) -> None:
    world.update(fighter, Fighter, upgrades=(*world.get(fighter, Fighter).upgrades, card.id))


def free_edges(world: World) -> list[Hex]:
    field = field_of(world)
    return sorted(field.edges - field.blocked - fighters.standing(world).keys())


def _place_on_edge(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    edges = hex_choices(free_edges(world), "Place it here")
    at = yield use.ask("place", "choose an edge hex.", edges, fighter)
    title = f"{name(world, fighter)} slips round to another edge"
    yield from place(world, {fighter: at}, use.seat, "underworlds.place", title)


DEEDS: dict[str, Deed] = {
    "push": Deed(_push, _can_push),
    "damage": Deed(_damage),
    "heal-around": Deed(_heal_around),
    "give": Deed(_give),
    "take": Deed(_take, lambda world, use, effect, fighter: effect.token in tokens(world, fighter)),
    "boost": Deed(_boost),
    "swap": Deed(_swap, lambda world, use, effect, fighter: beside(world, places(world)[fighter])),
    "retrieve": Deed(_retrieve, lambda world, use, effect, fighter: world.get(fighter, Fighter).thrown),
    "attach": Deed(lambda world, use, effect, fighter: attach(world, use.card, fighter)),
    "place-on-edge": Deed(_place_on_edge, lambda world, use, effect, fighter: free_edges(world)),
}
