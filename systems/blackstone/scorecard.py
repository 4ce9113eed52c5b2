"""How the party has fared over time. Nothing is scored here, so the lines are what each scenario turns on."""

from ecs.components import TABLE
from ecs.world import World
from systems.blackstone.components import Belongings, Campaign, Combat, Deeds, Expedition, Out, Party, Wounds
from systems.blackstone.rules.state import counters, eggs_of, party, standing
from systems.scorecard import Score, Scorecard


def score(world: World) -> Score:
    campaign, deeds = world.the(Campaign), [it for _, it in world.all(Deeds)]
    eggs = world.the(Expedition).eggs or sum(eggs_of(world, it) for it in party(world))
    wounds, on_their_feet = sum(counters(world, it) for it in party(world)), len(standing(world))
    if campaign.mode == "quest":
        figures = {"Spoor banked": campaign.spoor, "Explorers standing": on_their_feet, "Eggs": eggs}
        return Score("The quest", figures | {"Trail banked": campaign.trail})
    if campaign.mode == "lair":
        figures = {"Explorers standing": on_their_feet, "Wound counters": wounds, "Eggs": eggs}
        return Score("The raid on the Lair", figures)
    slain, found = sum(it.slain for it in deeds), sum(it.found for it in deeds)
    return Score("The party", {"Hostiles slain": slain, "Wound counters": wounds, "Discoveries": found})


def period(world: World) -> tuple[str, int]:
    mode, expedition = world.the(Campaign).mode, world.the(Expedition)
    if mode == "combat":
        combat = world.find(TABLE, Combat)
        return "Turn", combat.turn if combat else expedition.turns
    return ("Expedition", expedition.number) if mode == "quest" else ("Card", len(expedition.cards))


SCORECARD = Scorecard(
    lambda world: ("Explorers", "Hostiles", "Ambull and its brood"),
    score,
    period,
    frozenset({Belongings, Campaign, Combat, Deeds, Expedition, Out, Party, Wounds}),
    "wounds",
    "A grievous wound counts as it does on a hostile, and a re-roll bought with inspiration raises what is expected.",
    one_scale=False,
)
