"""The bar of an explorer's actions. Ship support and cards have a page of their own."""

from pygame import FRect

from ecs.world import World
from systems.blackstone.components import Group, Track
from systems.blackstone.panels import faces
from systems.blackstone.panels.activation import Activation
from systems.blackstone.panels.pieces import egg_warning
from systems.blackstone.rules.action import Action
from systems.blackstone.rules.actions import kept_for_overwatch
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import at, card_name, figures, name
from systems.window import widgets
from systems.window.choices import hotkey
from systems.window.column import GAP, Column
from systems.window.context import Context
from systems.window.theme import mixed
from systems.window.ui import Touch
from systems.window.widgets import Button
from systems.wording import capitalised

_PAD = 8
_SLIM, _KEY = 26, 11
"""A cramped window's buttons are one line: its height, and the room in it for the hotkey."""
_SQUEEZE = 0.86
"""Labels shrink this far before the bar takes another row."""
_ENDING = 108
"""The room for End activation's note. That changes with every die spent, and must not move the other buttons."""
_GOALS = ("search", "summon", "extract", "inspire")
"""These stand out whenever they can be taken."""
_EXTRAS = "Support & cards"


def prompt(ctx: Context, turn: Activation) -> str:
    world, action = ctx.world, turn.selected
    who = card_name(world, turn.explorer)
    if action is not None:
        what = {"hex": "click a lit hex", "model": "click a ringed hostile", "option": "pick one"}
        return f"{who}, {action.label}: {what[action.picks]}. Press Esc to go back."
    if turn.extras_open:
        return f"{who}: a ship helps once in an expedition. Point at a button to read it."
    if not turn.domain.dice:
        return f"{who} has no dice left to spend: end the activation."
    if _aboard(turn) and (warning := egg_warning(world)):
        return f"{who} is in the escape chamber. {warning}"
    if _aboard(turn):
        return f"{who} is in the escape chamber: end the activation to stay aboard."
    for goal, words in (
        ("extract", "stands on eggs: Extract one"),
        ("summon", "is at a portal: Summon the escape chamber"),
        ("search", "stands on a marker: Search it"),
    ):
        if turn.barred.get(goal) == "":
            return f"{who} {words}, or do something else."
    if all(isinstance(die, str) for die in turn.domain.dice):
        return f"{who} has only the shared destiny dice: spend one, or end the activation."
    if turn.attacks:
        return f"{who}: click a lit hex to move, or a ringed hostile to attack."
    return f"{who}: click a lit hex to move, or pick an action." if turn.moves else f"{who}: pick an action."


def draw(ctx: Context, column: Column, turn: Activation) -> None:
    ui = ctx.ui
    if ui.key("d"):
        turn.next_die()
    if (turn.selected or turn.extras_open or turn.die) and ui.key("escape"):
        turn.die = None
        turn.select(None)
    if turn.selected and turn.selected.picks == "option":
        _options(ctx, column, turn, turn.selected)
        return
    actions = list(turn.domain.actions.values())
    extras = [action for action in actions if _is_extra(turn, action)]
    shown = extras if turn.extras_open else [action for action in actions if action not in extras]
    shown.sort(key=lambda action: (action.key == "end", {"hex": 0, "model": 1}.get(action.picks, 2)))
    specs = [_spec(ctx, turn, action, number) for number, action in enumerate(shown)]
    costs = [f"{turn.domain.cost(action)}+" if action.cost else "" for action in shown]
    entries: list[Action | None] = [*shown]
    if extras:
        ready = sum(not turn.barred[action.key] for action in extras)
        more = Button(_EXTRAS, f"{ready} of {len(extras)} ready", "s")
        place = len(shown) if turn.extras_open else len(shown) - 1
        specs.insert(place, Button("Back", "to the other actions", "s") if turn.extras_open else more)
        costs.insert(place, "")
        entries.insert(place, None)
    for entry, spec, cost, rect in zip(
        entries, specs, costs, _places(ctx, column, specs, costs), strict=True
    ):
        touch = _button(ctx, rect, spec, cost)
        if entry is not None:
            _use(ctx, turn, entry, spec.note, touch, rect)
        elif touch.clicked:
            opened = not turn.extras_open
            turn.select(None)
            turn.extras_open = opened


def _aboard(turn: Activation) -> bool:
    world = turn.world
    return all(at(world, figure) in layout(world).escape for figure in figures(world, turn.explorer))


def _hostiles_wait(world: World) -> bool:
    """Overwatch dice last only until the initiative track runs out."""
    return any(world.has(card, Group) for card in world.the(Track).waiting)


def _is_extra(turn: Activation, action: Action) -> bool:
    arm = turn.arms.get(action.key)
    return action.rule.startswith(("ship.", "item.")) or bool(arm and arm.card)


def _spec(ctx: Context, turn: Activation, action: Action, number: int) -> Button:
    barred, note, ending = turn.barred[action.key], action.note, action.key == "end"
    if action.picks == "model" and action.figure and len(figures(ctx.world, turn.explorer)) > 1:
        note = f"{name(ctx.world, action.figure)}: {note}"
    if ending and kept_for_overwatch(ctx.world, turn.explorer) and not _hostiles_wait(ctx.world):
        note = "no hostile acts later: the dice are lost"
    done = not turn.domain.dice or (_aboard(turn) and not egg_warning(ctx.world))
    obvious = done if ending else action.key in _GOALS and not barred
    return Button(
        action.label, note, "e" if ending else hotkey(number), barred, action is turn.selected, obvious
    )


def _use(ctx: Context, turn: Activation, action: Action, note: str, touch: Touch, rect: FRect) -> None:
    dice = turn.payments(action) if touch.hovered or touch.clicked else []
    if touch.hovered:
        spends = f"Spends {faces.die_words(dice[0])}." if dice and action.cost else ""
        turn.spends = dice[0] if dice else None
        if ctx.cramped and (words := turn.barred[action.key] or note):
            spends = f"{capitalised(words)}. {spends}"
        # Above the whole bar, so that it hides neither the prompt nor another button.
        faces.explain(ctx, action.rule, rect.union(rect.move_to(top=ctx.middle.bottom)), spends)
    if touch.asked:
        ctx.open_rule(action.rule)
    elif touch.clicked and action.picks:
        turn.select(None if action is turn.selected else action)
    elif touch.clicked:
        ctx.answer((action.key, dice[0]))


def _options(ctx: Context, column: Column, turn: Activation, action: Action) -> None:
    die = turn.payments(action)[0]
    options = turn.domain.targets(action, die)
    note = f"spends {faces.die_words(die)}" if action.cost else "costs no die"
    specs = [Button(str(label), note, hotkey(number)) for number, label in enumerate(options.values())]
    picked = column.pick([*specs, Button("Back", "to the other actions")])
    if picked == len(specs):
        turn.select(None)
    elif picked is not None:
        ctx.answer((action.key, die, list(options)[picked]))


def _places(ctx: Context, column: Column, specs: list[Button], costs: list[str]) -> list[FRect]:
    """Each button is as wide as its words need, and the rows share them evenly."""
    ui, slim = ctx.ui, ctx.cramped
    needs = [GAP + 2 * _PAD + _width(ctx, spec, cost) for spec, cost in zip(specs, costs, strict=True)]
    full, places = column.width + GAP, []
    for row in _rows(needs, full):
        stretch = min(2.2, full / sum(needs[index] for index in row))
        widths = [needs[index] * stretch - GAP for index in row]
        if slim:
            strip = column.take(_SLIM, 3)
        else:
            notes = zip((specs[index].barred or specs[index].note for index in row), widths, strict=True)
            tall = max(ui.text_height(note, width - 2 * _PAD - 8, "tiny") for note, width in notes)
            strip = column.take(max(57, tall + 26), 5)
        for width in widths:
            places.append(FRect(strip.topleft, (width, strip.h)))
            strip.x += width + GAP
    return places


def _width(ctx: Context, spec: Button, cost: str) -> float:
    ui = ctx.ui
    label = ui.text_width(spec.label, "entry") + (26 if cost else 0)
    if ctx.cramped:
        return label + _KEY
    return max(label, _ENDING if spec.hotkey == "e" else ui.text_width(spec.note, "tiny") * 0.56 + 16, 84)


def _rows(needs: list[float], full: float) -> list[list[int]]:
    """The fewest even rows in which no button is squeezed too far."""
    for count in range(1, len(needs)):
        rows, filled = [list[int]()], 0.0
        for index, need in enumerate(needs):
            if rows[-1] and len(rows) < count and filled + need / 2 > sum(needs) * len(rows) / count:
                rows.append([])
            rows[-1].append(index)
            filled += need
        if all(sum(needs[index] for index in row) * _SQUEEZE <= full for row in rows):
            return rows
    return [[index] for index in range(len(needs))]


def _button(ctx: Context, rect: FRect, spec: Button, cost: str) -> Touch:
    ui = ctx.ui
    touch = ui.touch(rect, spec.label, hotkey=spec.hotkey, barred=spec.barred)
    if touch.clicked:
        ui.play("click")
    if spec.primary:
        ui.box(rect, mixed("gold", "white", 0.25 * touch.hovered))
        ui.focus_ring(rect, touch)
    else:
        widgets.plate(ui, rect, touch, selected=spec.selected, barred=bool(spec.barred))
    inner = rect.inflate(-2 * _PAD, -6)
    strong, quiet = (
        ("ink", "ink") if spec.primary else ("faint", "faint") if spec.barred else ("text", "muted")
    )
    head = FRect(inner.topleft, (inner.w, 20))
    if ctx.cramped:
        ui.label(spec.hotkey.upper(), head.move(3, 0), "tiny", quiet, "right")
        head.w -= _KEY
    else:
        ui.paragraph(spec.barred or spec.note, FRect(inner.x, inner.y + 20, inner.w - 8, 0), "tiny", quiet)
        ui.label(
            spec.hotkey.upper(), FRect(inner.right - 12, inner.bottom - 15, 15, 15), "tiny", quiet, "right"
        )
    ui.label(spec.label, FRect(head.topleft, (head.w - (24 if cost else 0), 20)), "entry", strong)
    if cost:
        chip = FRect(head.right - 20, head.y + 1, 23, 18)
        ui.box(chip, "raised" if spec.barred else "ink" if spec.primary else "ivory", radius=4)
        ui.label(cost, chip, "tag", "faint" if spec.barred else "gold" if spec.primary else "ink", "centre")
    return touch
