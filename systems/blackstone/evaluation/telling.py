"""An answer as advice: what it does, why, and where on the board."""

from ecs.decisions import Answer, Choice, Decision, Menu, Subset
from ecs.world import World
from maps.hexes import Hex
from systems.advice import Advice
from systems.blackstone.components import Campaign, Expedition, Wounds
from systems.blackstone.evaluation.goals import eggs_wanted
from systems.blackstone.evaluation.planner import Plan, Planner
from systems.blackstone.evaluation.wording import about_hex, about_shot, shelter
from systems.blackstone.rules.action import Payment, pips, worth
from systems.blackstone.rules.actions import kept_for_overwatch
from systems.blackstone.rules.shots import Shot
from systems.blackstone.rules.state import at, name, party
from systems.blackstone.rules.weapons import arms
from systems.wording import capitalised, hexes, listed, plural

_DECLINING = {"gambit": "pass", "covering-fire": "done", "support": "no", "reroll": "no", "drop-eggs": 0}
_TITLES = {
    "target": "Attack {}",
    "gambit-swap": "Swap with {}",
    "covering-fire": "Swap {}",
    "duel-weapon": "Fight with the {}",
    "revive": "Bring back {}",
    "inspire": "Inspire {}",
    "mend": "Mend {}",
    "rescue": "Rescue {}",
    "companion": "Rejoin {}",
    "victim": "{} takes the wound",
    "finder": "{} draws the card",
    "volunteer": "{} volunteers",
    "disrupt": "Give up {}",
    "crumble": "Remove {}",
    "reveal": "Turn over this marker",
    "party": "Take {}",
    "ship": "Visit {}",
    "buy": "Buy {}",
    "pay": "Pay with {}",
}
"""For the kinds whose choices are bare names, which need a verb in the log."""
_NOTHING = ("stay", "done", "none", ())
_USUAL = {
    "move": "It keeps the twins on their way, and out of the worst danger",
    "duel-weapon": "It has the best odds at arm's length",
    "disrupt": "The party misses this die least",
    "reveal": "This marker is furthest from the party's way",
    "victim": "They have the most room for a wound",
    "inspire": "They are closest to their inspired side",
    "mend": "They have the most wounds to heal",
    "rescue": "Their wounds are the likeliest to heal",
    "companion": "The fewest hostiles can see them",
    "call": "It is the likelier result",
    "take-card": "It is the most valuable card on offer",
    "lose-card": "It is the least valuable card held",
    "volunteer": "They have the best odds, allowing for their wounds",
    "party": "They are the toughest and quickest, with the best equipment",
    "bank": "The databank takes all the spoor that the Lair still needs; the rest is for trading",
    "pay": "These cards are the least useful",
    "drop-eggs": "A dropped egg goes back to its nest, and would have to be fetched again",
    "repair": "A grievous wound would cost a die every turn from now on",
    "surgery": "A grievous wound would cost a die every turn from now on",
    "lair": "The party is rested, and the way is known",
    "lose-die": "The lowest die does least",
    "facility-reroll": "The roll could be better",
    "resurrect": "The quest needs four explorers alive",
    "crumble": "One marker has to go, and any will do",
    "chamber": "The portals are equally far away",
    "finder": "Cards can be passed on after the combat, so anyone will do",
    "embark": "Nothing needs to change hands",
    "trading": "Nothing needs to change hands",
    "start": "The starting hexes are much alike",
    "order-tie": "The usual order is as good as any",
    "target-tie": "The usual target is as good as any",
    "hex-tie": "The usual hex is as good as any",
}
_EITHER_WAY = {
    "sensor": ("Almost any other behaviour is less dangerous", "The sensor is kept for a worse roll"),
    "dressing": ("It heals two wounds", "It is kept until it can heal two wounds"),
    "facility": ("It gains more than it risks", "It risks more than it gains"),
    "trial": ("It has the best odds for what is at stake", "The prize is not worth a wound"),
    "climb": ("The quest still needs spoor", "Nothing down there is worth a grievous wound"),
    "ship": ("Its wares and its facility offer the most", "No ship has anything worth a visit"),
    "buy": ("These do most for the points", "Nothing on sale is worth its price"),
}
"""By kind: the reason for going ahead, and for declining."""
_ABILITIES = {
    "inspire": "The stronger side lasts for the rest of the expedition",
    "aim": "The next shot ignores cover",
    "summon": "The party cannot leave until the chamber is here",
    "search": "Draws a discovery card",
    "cloak": "Defence d12 against the hostiles' fire, until she moves",
    "stimulant": "The job in this hex needs a higher die",
}


def usual_reason(world: World, decision: Decision, answer: Answer) -> str:
    """Why `greedy` gives this answer."""
    if decision.kind == "onward":
        grievous = plural(sum(world.get(e, Wounds).grievous for e in party(world)), "grievous wound")
        grievous = "no grievous wound" if grievous.startswith("0") else grievous
        if answer == "leave":
            return f"With {grievous} in the party, it is time to bring home what has been found"
        if world.the(Campaign).mode != "quest":
            return "Turning back would give up the game"
        return f"With {grievous}, the party is fit to {'reach the Lair' if world.the(Expedition).to_lair else 'go on'}"
    if decision.kind in _EITHER_WAY:
        return _EITHER_WAY[decision.kind][answer in ("no", "none", ())]
    return _USUAL.get(decision.kind, "")


def about_choice(world: World, decision: Decision, answer: Answer, reason: str) -> Advice:
    """Without a reason, the choice's own note is given."""
    domain = decision.domain
    offered = {choice.value: choice for choice in domain.choices} if isinstance(domain, Menu | Subset) else {}
    if isinstance(domain, Menu):
        choice = offered[answer]
    else:
        choice = Choice(answer, listed([offered[value].label for value in answer]) or "Nothing")
    reason = reason or capitalised(choice.note) or "Possible, but no better"
    title = _TITLES.get(decision.kind, "{}").format(choice.label) if answer not in _NOTHING else choice.label
    path: tuple[tuple[int, ...], ...] = (choice.place,) if choice.place else ()
    if decision.kind == "move" and choice.place != at(world, decision.subject):
        title, path = f"Move {title}", (at(world, decision.subject), *path)
    slight = decision.kind in _DECLINING and _DECLINING[decision.kind] == answer
    return Advice(
        answer, title, reason, model=choice.model, path=path, slight=slight or decision.default == answer
    )


def _paid(die: Payment) -> str:
    return (
        "" if not die else f", with the {die}" if isinstance(die, int) else f", with the destiny {pips(die)}"
    )


def about_action(planner: Planner, answer: Answer, plan: Plan | None) -> Advice:
    world, actions, (key, die, *target) = planner.world, planner.actions, answer
    action = actions.actions[key]
    what = actions.targets(action, die)[target[0]] if target else None
    if isinstance(what, Shot):
        arm = next((arm for arm in arms(world, planner.explorer) if arm.key == key), None)
        attacks = arm.weapon.attacks_for(worth(die, actions.extra)) if arm else 1
        title = f"{action.label} at {name(world, what.target)}{_paid(die)}"
        return Advice(answer, title, about_shot(world, what, attacks), model=what.target)
    if isinstance(what, tuple) and key != "booby-trap":
        title = f"{action.label} {hexes(len(what) - 1)}{_paid(die)}"
        return Advice(answer, title, about_move(planner, what[-1], plan), model=action.figure, path=what)
    title = f"{action.label}: {what}{_paid(die)}" if isinstance(what, str) else action.label + _paid(die)
    path = what if isinstance(what, tuple) else ()
    reason = _ABILITIES.get(key) or capitalised(action.note)
    if key == "extract":
        wanted = eggs_wanted(world)
        reason = (
            f"The party still needs {plural(wanted, 'egg')}"
            if wanted > 0
            else "A spare egg, at the cost of a die"
        )
    elif key == "recuperate":
        reason += "; a wound costs a die every turn"
    elif key == "end":
        where = shelter(planner.outlook, planner.here)
        kept = kept_for_overwatch(world, planner.explorer) if planner.outlook.menaces else ()
        reason = f"Waits {where or 'here'}" + (
            f", with {plural(len(kept), 'die', 'dice')} on overwatch" if kept else ""
        )
        return Advice(answer, title, reason, model=planner.explorer, slight=not kept)
    return Advice(answer, title, reason, model=planner.explorer, path=path)


def bound_for(planner: Planner, plan: Plan) -> Hex:
    """Where a plan's first moves lead: the hex that it has work in, or else its last."""
    return plan.end if plan.work.first is None or plan.post == planner.here else plan.post


def about_move(planner: Planner, step: Hex, plan: Plan | None) -> str:
    outlook = planner.outlook
    if plan is None or plan.work.first is None or plan.post == planner.here:
        end = plan.end if plan else step
        return about_hex(outlook, end, "Ends" if end == step else "Heads for a hex")
    job, _, *_ = plan.work.first
    if plan.work.removed and job not in ("extract", "summon", "search", "rallying-cry"):
        first = outlook.menaces[next(iter(plan.work.removed))]
        deed = f"attack {name(planner.world, first.model)}"
    else:
        deeds = {
            "extract": "take an egg",
            "summon": "summon the escape chamber",
            "search": "search the marker",
        }
        deed = deeds.get(job, "heal")
    lead = f"To {deed} from there" if step == plan.post else f"On the way to {deed}"
    if plan.end != plan.post:
        return f"{lead}, and then move on"
    return f"{lead}, ending {where}" if (where := shelter(outlook, plan.end)) else lead
