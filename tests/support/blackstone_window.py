"""Blackstone Fortress in the window: positions to start from, and giving any answer with the mouse."""

import msgspec

from assets.scenarios import Scenario
from ecs.decisions import Subset
from maps.board import Spot
from support.boards import board
from systems.blackstone.rules.action import Actions
from systems.blackstone.rules.state import card_name, explorer_card, library
from systems.terminal.games import CATALOG
from systems.window.driver import Driver

SPOTS = (Spot("marker", (2, 4), "1"), Spot("portal", (0, -1), door=(0, 0)))


def window_on(setup, dice=None, **options):
    scenario = Scenario("blackstone", "A position", "position", setup=setup, dice=dice or {})
    window = Driver(CATALOG, CATALOG.start(scenario, 1), **{"size": (1280, 720), **options})
    window.settle()
    return window


def combat(explorers, hostiles=(), *, field=None, dice=None, **situation):
    """A fight on a field of five hexes by five, in which the first explorer is to act."""
    situation = {"explorers": explorers, "hostiles": hostiles, "track": list(explorers), **situation}
    drawn = msgspec.to_builtins(board(**{"spots": SPOTS, **(field or {})}))
    return window_on({"party": list(explorers), "map": drawn, "situation": situation}, dice)


def click_answer(window, answer):
    """Give an answer to the pending decision as a player would."""
    ctx = window.ctx
    decision, world = ctx.decision, ctx.world
    domain = decision.domain
    if isinstance(domain, Actions):
        _click_action(window, domain, *answer)
    elif isinstance(domain, Subset):
        _click_subset(window, decision, answer)
    elif decision.kind == "pass-card" and answer != "back":
        window.click(f"{library(world).items[answer[1]].name} of {card_name(world, world.named(answer[0]))}")
    elif decision.kind == "pass-to" and answer != "back":
        window.click(f"Give to {card_name(world, world.named(answer))}")
    else:
        choice = next(choice for choice in domain.choices if choice.value == answer)
        if choice.place is not None:
            window.click_place(choice.place)
        elif choice.model:
            window.click_model(choice.model)
        else:
            window.click(choice.label)


def _click_action(window, domain, name, die, *target):
    action, labels = domain.actions[name], [widget.label for widget in window.widgets]
    if die and die != domain.payments(action)[0]:
        window.click(f"Die {die}")
    if action.label not in labels:
        window.click("Support & cards")
    if not (target and _is_the_default(window, action, die, target[0])):
        window.click(action.label)
    if action.picks == "hex":
        window.click_place(target[0])
    elif action.picks == "model":
        window.click_model(window.ctx.world.named(target[0]))
    elif action.picks == "option":
        window.click(domain.targets(action, die)[target[0]])


def _is_the_default(window, action, die, target):
    """Whether a click on the target alone means this action."""
    turn = window.scene.panels.turn
    meant = (
        turn.attacks.get(window.ctx.world.named(target))
        if action.picks == "model"
        else turn.moves.get(target)
    )
    return meant is not None and (meant.action, meant.die) == (action, die)


def _click_subset(window, decision, answer):
    ctx, choices, wanted = window.ctx, decision.domain.choices, []
    for value in answer:
        wanted.append(
            next(i for i, choice in enumerate(choices) if choice.value == value and i not in wanted)
        )
    for index in [*(i for i in ctx.picked if i not in wanted), *(i for i in wanted if i not in ctx.picked)]:
        if decision.kind == "party":
            window.click(explorer_card(ctx.world, ctx.world.named(choices[index].value)).name)
        else:
            alike = [widget for widget in window.widgets if widget.label == choices[index].label]
            window.click_at(alike[choices[:index].count(choices[index])].rect.center)
    window.click({"party": "Confirm", "buy": "Buy", "pay": "Hand in"}[decision.kind])
