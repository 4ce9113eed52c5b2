"""The exploration cards that are resolved without a board."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from ecs.chance import D6, Draw, Flow, roll
from ecs.decisions import Choice
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import Inspiration, Wounds
from systems.blackstone.records import Effect, ExplorationCard, Trait, Trial
from systems.blackstone.rules.asking import agrees, ask, pick_explorer
from systems.blackstone.rules.attacks import hazard_attack
from systems.blackstone.rules.belongings import draw_discovery, gain_trail
from systems.blackstone.rules.dice import BLANK, Rolled, chances, passes, thrown, trait_dice, trait_roll
from systems.blackstone.rules.duels import duel
from systems.blackstone.rules.harm import GRIEVOUS, HARMS, WOUND, can_recuperate, hurt, vitality_roll
from systems.blackstone.rules.inspiration import gain_point
from systems.blackstone.rules.state import card_name, current_card, in_play, key, standing
from systems.combat import percent
from systems.wording import listed, plural

RULE = "blackstone.challenge"
EFFECT_WORDS: dict[Effect, str] = {
    "wound": "a wound",
    "grievous": "a grievous wound",
    "all-wounded": "a wound each",
    "inspiration": "inspiration",
    "discovery": "a discovery",
}


@step("blackstone.challenge")
def challenge(world: World) -> Flow[None]:
    card = current_card(world)
    yield from _trial(world, card, card.trial) if card.trial else PROCEDURES[card.challenge](world, card)
    world.queue("blackstone.recovery")


def trial_odds(world: World, explorer: int, trial: Trial, trait: Trait) -> str:
    """What a roll may bring, with the exact chance of each."""
    found: dict[tuple[Effect, ...], Fraction] = {}
    for effects, chance in zip(
        (trial.blank, trial.success, trial.critical), chances(trait_dice(world, explorer, trait)), strict=True
    ):
        found[effects] = found.get(effects, Fraction(0)) + chance
    told = (
        f"{percent(chance)} {listed([EFFECT_WORDS[effect] for effect in effects]) or 'nothing'}"
        for effects, chance in found.items()
    )
    return ", ".join(told)


def _trial(world: World, card: ExplorationCard, trial: Trial) -> Flow[None]:
    takers = standing(world)
    if trial.who == "volunteer":
        prompt = f"{card.name}: the leader picks who goes."
        volunteer = yield from pick_explorer(
            world, "volunteer", prompt, takers, lambda e: trial_odds(world, e, trial, trial.traits[0])
        )
        takers = [volunteer]
    for explorer in takers:
        choices = [
            Choice(trait, f"Roll {trait}", trial_odds(world, explorer, trial, trait))
            for trait in trial.traits
        ]
        if trial.who == "willing":
            choices.append(Choice("no", "Keep away"))
        trait = yield from ask(
            world, explorer, "trial", f"{card.name}: what does {card_name(world, explorer)} do?", choices
        )
        if trait != "no":
            rolled = yield from _test(world, explorer, trait)
            for effect in (trial.blank, trial.success, trial.critical)[rolled.result]:
                yield from _apply(world, explorer, effect, card)


def _test(world: World, explorer: int, trait: Trait) -> Flow[Rolled]:
    rolled = yield from trait_roll(world, explorer, trait)
    title = f"{card_name(world, explorer)} {'fails' if rolled.result == BLANK else 'succeeds'}"
    world.emit(
        RULE, title, f"{trait.capitalize()} roll: {rolled.text}.", actor=explorer, throws=rolled.throws
    )
    return rolled


def _apply(world: World, explorer: int, effect: Effect, card: ExplorationCard) -> Flow[None]:
    if effect == "discovery":
        yield from draw_discovery(world, explorer)
    elif effect == "inspiration":
        gain_point(world, explorer, RULE, f"{card.name}.")
    else:
        harm = GRIEVOUS if effect == "grievous" else WOUND
        for victim in standing(world) if effect == "all-wounded" else [explorer]:
            if in_play(world, victim):
                title = f"{card_name(world, victim)} suffers {HARMS[harm]}"
                yield from hurt(world, victim, harm, RULE, title, f"{card.name}.")


def shadow_ambush(world: World, card: ExplorationCard) -> Flow[None]:
    yield from duel(world, list(standing(world)), card.hostile)


def isolated(world: World, card: ExplorationCard) -> Flow[None]:
    (drawn,) = yield Draw("isolated", tuple(key(world, explorer) for explorer in standing(world)))
    explorer = world.named(drawn)
    yield from duel(world, [explorer], card.hostile)
    if in_play(world, explorer):
        gain_point(world, explorer, RULE, "Won the fight alone.")


def crossfire(world: World, card: ExplorationCard) -> Flow[None]:
    last = yield from roll("crossfire")
    world.emit(RULE, f"The guns open on a {last}", throws=(thrown(card.name, last, D6),))
    for explorer in standing(world):
        who, higher = card_name(world, explorer), Fraction(len(D6.faces) - last, len(D6.faces))
        choices = (
            Choice("higher", "Higher", f"{percent(higher)} to be right"),
            Choice("not-higher", "Not higher", f"{percent(1 - higher)} to be right"),
        )
        prompt = f"{who} dashes across: will the next roll be higher than {last}?"
        call = yield from ask(world, explorer, "call", prompt, choices, about=last)
        rolled = yield from roll("crossfire", by=explorer)
        detail = f"Called {call.replace('-', ' ')} than {last}, and rolled {rolled}."
        throws = (thrown(card.name, rolled, D6),)
        if (rolled > last) == (call == "higher"):
            world.emit(RULE, f"{who} gets across", detail, actor=explorer, throws=throws)
        else:
            yield from hurt(world, explorer, WOUND, RULE, f"{who} is hit", detail, throws=throws)
        last = rolled


def sentry_beam(world: World, card: ExplorationCard) -> Flow[None]:
    for explorer in standing(world):
        yield from hazard_attack(world, explorer, "The beam", card.attack, RULE)


def deep_shaft(world: World, card: ExplorationCard) -> Flow[None]:
    def odds(explorer: int) -> str:
        chance = passes(world, explorer, "agility")
        return f"{percent(chance)} a discovery, {percent(1 - chance)} a grievous wound"

    explorer = yield from pick_explorer(
        world, "volunteer", f"{card.name}: the leader picks who climbs down.", standing(world), odds
    )
    for tried in range(card.rolls):
        left = plural(card.rolls - tried, "roll")
        prompt = f"{card_name(world, explorer)} may climb {'deeper' if tried else 'down'}: {left} left."
        yes = Choice("yes", "Roll agility", odds(explorer))
        if not (yield from agrees(world, explorer, "climb", prompt, yes, "Stop here", about=tried)):
            return
        failed = (yield from _test(world, explorer, "agility")).result == BLANK
        yield from _apply(world, explorer, "grievous" if failed else "discovery", card)
        if failed:
            return


def quiet_chamber(world: World, card: ExplorationCard) -> Flow[None]:
    for explorer in standing(world):
        wounds = plural(world.get(explorer, Wounds).light, "wound")
        heals = f"{percent(passes(world, explorer, 'vitality'))} to heal; has {wounds}"
        choices = (
            Choice(
                "rest", "Rest", heals, barred="" if can_recuperate(world, explorer) else "no wound to heal"
            ),
            Choice(
                "reflect",
                "Reflect",
                f"gain an inspiration point; has {world.get(explorer, Inspiration).points}",
            ),
        )
        prompt = f"{card.name}: how does {card_name(world, explorer)} use the calm?"
        if (yield from ask(world, explorer, "rest", prompt, choices)) == "rest":
            yield from vitality_roll(world, explorer, RULE)
        else:
            gain_point(world, explorer, RULE, f"{card.name}.")


def fresh_burrow(world: World, card: ExplorationCard) -> Flow[None]:
    def odds(explorer: int) -> str:
        hit = passes(world, explorer, "agility")
        enough = sum(
            comb(card.rolls, n) * hit**n * (1 - hit) ** (card.rolls - n)
            for n in range(card.needed, card.rolls + 1)
        )
        return f"{percent(enough)} for {card.needed} successes; each roll {percent(1 - hit)} a wound"

    explorer = yield from pick_explorer(
        world, "volunteer", f"{card.name}: the leader picks who crawls in.", standing(world), odds
    )
    successes = 0
    for _ in range(card.rolls):
        if (yield from _test(world, explorer, "agility")).result == BLANK:
            yield from _apply(world, explorer, "wound", card)
        else:
            successes += 1
        if not in_play(world, explorer):
            break
    if successes >= card.needed:
        gain_trail(world, explorer, f"{plural(successes, 'success', 'successes')} in the burrow.")
    else:
        world.emit(RULE, "The trail goes cold", f"{card.needed} successes were needed.")


PROCEDURES: dict[str, Callable[[World, ExplorationCard], Flow[None]]] = {
    "shadow-ambush": shadow_ambush,
    "isolated": isolated,
    "crossfire": crossfire,
    "sentry-beam": sentry_beam,
    "deep-shaft": deep_shaft,
    "quiet-chamber": quiet_chamber,
    "fresh-burrow": fresh_burrow,
}
