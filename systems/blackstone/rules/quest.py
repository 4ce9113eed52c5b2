"""Picking a party, entering the Lair, and how each kind of game ends."""

import msgspec

from ecs.chance import Flow
from ecs.components import TABLE, Outcome, Owner
from ecs.decisions import Choice, Decision, Subset
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import Campaign, Chronicle, Deeds, Expedition, Party
from systems.blackstone.rules.asking import LEADER, agrees, model_choice, seat_of
from systems.blackstone.rules.belongings import draw_discovery
from systems.blackstone.rules.sharing import pause_to_pass
from systems.blackstone.rules.state import (
    card_name,
    current_card,
    explorer_card,
    leader_order,
    library,
    living,
    numbers,
    party,
    standing,
)
from systems.wording import listed, plural

PARTY_SIZE = 4


@step("blackstone.quest")
def start_quest(world: World) -> None:
    limits = numbers(world)
    text = (
        f"A Genetor at Precipice wants {limits.eggs_needed} Ambull eggs. Bank {limits.trail_needed} trail counter and "
        f"{limits.spoor_needed} spoor to find the nest, then go in and bring the eggs out."
    )
    world.emit(
        "ambull.quest-start",
        "The quest for the Ambull's lair",
        text,
        show="card",
        art="blackstone/scenes/lair",
    )
    state = (
        "complete, thanks to an earlier quest"
        if world.the(Campaign).facility_complete
        else "under construction"
    )
    world.emit("ambull.facility", f"Sett VII is {state}")
    world.queue("blackstone.party")


def seat_party(world: World, explorers: list[int]) -> None:
    """Whoever went last time keeps their seat; newcomers take the free seats in the order picked."""
    before, newcomers = party(world), [explorer for explorer in explorers if explorer not in party(world)]
    seated = [explorer if explorer in explorers else newcomers.pop(0) for explorer in before] + newcomers
    for explorer in before:
        world.remove(explorer, Owner)
    for seat, explorer in enumerate(seated):
        world.set(explorer, Owner(seat))
    world.update(TABLE, Party, explorers=tuple(seated))


@step("blackstone.party")
def pick_party(world: World) -> Flow[None]:
    world.update(TABLE, Campaign, stage="party")
    if len(available := living(world)) < PARTY_SIZE:
        _fail_quest(
            world,
            f"Only {plural(len(available), 'explorer is', 'explorers are')} left alive, and an expedition needs four.",
        )
        return
    choices = [
        model_choice(world, explorer, explorer_card(world, explorer).role, whole_card=True)
        for explorer in available
    ]
    domain = Subset(choices, PARTY_SIZE, PARTY_SIZE)
    picked = yield Decision(
        seat_of(world, LEADER), "party", "Pick four explorers for the expedition.", domain
    )
    seat_party(world, [world.named(key) for key in picked])
    world.put(
        Expedition(len(world.the(Chronicle).expeditions) + 1, to_lair=world.the(Campaign).mode == "lair")
    )
    world.emit(
        "blackstone.party", "The party is picked", f"{listed([card_name(world, e) for e in party(world)])}."
    )
    world.queue("blackstone.embark")


def lair_is_found(world: World) -> bool:
    campaign, limits = world.the(Campaign), numbers(world)
    return campaign.trail >= limits.trail_needed and campaign.spoor >= limits.spoor_needed


@step("blackstone.embark")
def embark(world: World) -> Flow[None]:
    prompt = "The party may pass cards round before it sets out."
    if (yield from pause_to_pass(world, "embark", prompt, "Set out")):
        world.queue("blackstone.embark")
        return
    if world.the(Campaign).mode == "quest" and lair_is_found(world):
        yes = Choice(
            "yes",
            "Enter the Lair",
            f"leaving it with under {numbers(world).eggs_needed} eggs fails the quest",
        )
        prompt = "The databank shows the way to the Lair. Go there now?"
        if (yield from agrees(world, LEADER, "lair", prompt, yes, "Explore again first")):
            world.update(TABLE, Expedition, to_lair=True)
            world.emit(
                "ambull.lair-entry",
                "The party makes for the Lair",
                "The databank holds the trail and the spoor.",
            )
    world.queue("blackstone.expedition")


@step("blackstone.expedition-ends")
def expedition_ends(world: World) -> Flow[None]:
    campaign, expedition = world.the(Campaign), world.the(Expedition)
    ending = _ending(world, expedition)
    world.put(msgspec.structs.replace(expedition, ending=ending))
    world.emit("blackstone.expedition", "The expedition ends", ending)
    if campaign.conquered:
        yield from _open_envelope(world)
    elif _reached_the_lair(world):
        _fail_quest(world, ending)
    elif campaign.mode == "quest":
        world.queue("blackstone.precipice")
    else:
        won = len(expedition.cards) >= expedition.length and not expedition.fallen
        _finish(world, won, "The expedition is a success" if won else "The expedition is cut short", ending)


def _reached_the_lair(world: World) -> bool:
    return bool(world.the(Expedition).cards) and "lair.conquest" in current_card(world).rules


def _ending(world: World, expedition: Expedition) -> str:
    dead = listed([library(world).explorers[fallen].name for fallen in expedition.fallen])
    if _reached_the_lair(world):
        left = f"Left the Lair with {plural(expedition.eggs, 'egg')}."
        how = "The party was overrun in the Lair." if expedition.routed else left
        return f"{how} {dead} died." if dead else how
    progress = f"{len(expedition.cards)} of {plural(expedition.length, 'card')}"
    if dead:
        return f"{dead} died, after {progress}."
    if len(expedition.cards) >= expedition.length:
        return f"All {expedition.length} cards were resolved, and everyone came home."
    return (
        f"Everyone was out of action, after {progress}."
        if expedition.routed
        else f"Turned back after {progress}."
    )


def _open_envelope(world: World) -> Flow[None]:
    world.update(TABLE, Campaign, facility_complete=True)
    text = (
        "The eggs are warm, and one of them is moving. The Genetor pays in full and seals them into Sett VII, which "
        "is now complete: later quests may visit it. Each survivor draws a discovery card."
    )
    world.emit(
        "lair.envelope", "The envelope is opened", text, show="envelope", art="blackstone/scenes/victory"
    )
    for explorer in leader_order(world):
        yield from draw_discovery(world, explorer)
    _finish(world, True, "The Lair is conquered", world.the(Expedition).ending)


def _fail_quest(world: World, why: str) -> None:
    world.update(TABLE, Campaign, spoor=0, trail=0)
    detail = f"{why} The Ambull moves on, and the quest can be started afresh."
    world.emit("ambull.failure", "The quest has failed", detail, show="card", art="blackstone/scenes/failure")
    _finish(world, False, "The quest has failed", why)


@step("blackstone.lone-combat-ends")
def lone_combat_ends(world: World) -> None:
    """A combat played by itself is won by escaping; the Lair, by the eggs brought out."""
    if _reached_the_lair(world):
        world.queue("blackstone.expedition-ends")
        return
    escaped, deeds = len(standing(world)), [world.get(explorer, Deeds) for explorer in party(world)]
    detail = (
        f"{escaped} of {len(deeds)} explorers got out in {plural(world.the(Expedition).turns, 'turn')}, with "
        f"{plural(sum(done.found for done in deeds), 'discovery', 'discoveries')} made and "
        f"{plural(sum(done.slain for done in deeds), 'hostile')} slain."
    )
    world.update(TABLE, Expedition, ending=detail)
    won = escaped == len(deeds)
    _finish(
        world,
        won,
        "Everyone escapes" if won else "Not everyone got out" if escaped else "The party is overrun",
        detail,
    )


def write_chronicle(world: World) -> None:
    """Enter the current expedition, or bring its entry up to date."""
    expedition = world.the(Expedition)
    earlier = tuple(entry for entry in world.the(Chronicle).expeditions if entry.number != expedition.number)
    world.put(Chronicle((*earlier, expedition)))


def _finish(world: World, won: bool, title: str, detail: str) -> None:
    write_chronicle(world)
    world.update(TABLE, Campaign, stage="over")
    world.put(Outcome(tuple(range(len(party(world)))) if won else (), title, detail))
