"""The board during an activation: reach, paths, lines of sight and odds."""

from collections.abc import Iterator

from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Group, Hostile, Token
from systems.blackstone.odds import slaying_chance
from systems.blackstone.panels import faces
from systems.blackstone.panels.activation import Activation, Attack, Move
from systems.blackstone.panels.pieces import egg_warning
from systems.blackstone.rules.action import Payment
from systems.blackstone.rules.lair import REVEALS_BEFORE_ALL, face_down
from systems.blackstone.rules.shots import Shot, harm_chances
from systems.blackstone.rules.space import distance, engaged, foes, gives_cover, layout, look, visible_foes
from systems.blackstone.rules.state import (
    at,
    card_of,
    figures,
    in_force,
    is_explorer,
    key,
    name,
    numbers,
    profile,
    title_of,
    wounds_left,
)
from systems.combat import percent
from systems.window.column import Column
from systems.window.context import Context
from systems.window.hex_view import HexBoardView
from systems.window.theme import Colour
from systems.wording import hexes, plural

_BLOCKED_BY = {
    "wall": "A wall blocks the line of sight.",
    "edge": "The line of sight leaves the board.",
    "tunnel": "Nothing is seen into or out of a tunnel.",
    "model": "Another hostile blocks the line of sight.",
}


def ground(ctx: Context, board: HexBoardView, turn: Activation) -> None:
    """Hexes that only a dearer die reaches are striped. Rings go under the badges."""
    for end, move in turn.moves.items():
        cheapest = move.die == turn.payments(move.action)[0]
        light(ctx, board, end, cheapest)
    board.highlight(ctx, {at(ctx.world, target) for target in turn.attacks}, "red", 0.4, 2.5)
    for target in turn.attacks:
        hovered = target == board.hover_model
        board.ring(ctx, target, "gold" if hovered else "white", 3 if hovered else 2)


def light(ctx: Context, board: HexBoardView, where: Hex, plain: bool = True) -> None:
    """Paler than the theme's blue, so that it shows on blue floors."""
    strength = 0.42 if where == board.hover else 0.22
    board.highlight(ctx, [where], "#9fd6ff" if plain else "gold", strength, 2.5, striped=not plain)


def overlay(ctx: Context, board: HexBoardView, turn: Activation) -> None:
    world, model = ctx.world, board.hover_model
    if not model and board.hover is not None:
        model = next((target for target in turn.attacks if at(world, target) == board.hover), 0)
    if attack := turn.attacks.get(model):
        turn.spends = attack.die
        board.sight_line(ctx, at(world, attack.shot.attacker), at(world, model))
        # A hover card is drawn after a click has been acted on, when the domain no longer holds.
        better = list(turn.upgrades(attack))
        ctx.ui.tip(
            lambda column: _attack_card(column, world, attack, better), board.hex_rect(at(world, model)), 300
        )
        if board.clicked:
            ctx.answer((attack.action.key, attack.die, key(world, model)))
    elif world.has(model, Hostile):
        _out_of_reach(ctx, board, turn, model)
    elif board.hover is not None and (move := turn.moves.get(board.hover)):
        turn.spends = move.die
        _show_move(ctx, board, move)
        if board.clicked:
            ctx.answer(move.answer)
    elif board.clicked and model:
        ctx.inspect(model)
    elif board.clicked and not _summons(ctx, board, turn):
        ctx.ui.notify("That hex is out of reach." if turn.domain.dice else "There are no dice left to spend.")


def point_out(ctx: Context, board: HexBoardView, asked: int) -> None:
    """A broad ring round the explorer who is being asked, who is otherwise hard to find in a crowd."""
    world = ctx.world
    for figure in figures(world, card_of(world, asked)) if is_explorer(world, asked) else ():
        if figure in board.spots:
            centre, radius = board.spots[figure]
            ctx.ui.circle(centre, radius + min(8, board.radius / 4), "gold", "ink", 2)


def corner_glance(ctx: Context, board: HexBoardView) -> None:
    """A move ends with the pointer on the mover, whose card would hide the hexes that come next."""
    if (model := board.hover_model) and ctx.ui.tip_shown is None:
        faces.corner_tip(ctx, lambda column: ctx.panels.glance(ctx, column, model), board.token_rect(model))


def odds(column: Column, world: World, shot: Shot, count: int = 1) -> None:
    """An explorer's attack: its dice, each result's chance, and the rules that changed it."""
    ui = column.ui
    column.text(f"{shot.weapon.name} at {name(world, shot.target)}", "strong", "gold", gap=2)
    row, dice = column.take(26), shot.weapon.pool(shot.distance)
    faces.pool(ui, dice, (row.right - 26, row.centery), 22)
    facts = [f"Range {shot.distance}", "in cover" if shot.cover else "no cover"]
    ui.label(
        ", ".join(facts + [f"{count} attacks, each:"] * (count > 1)),
        row.inflate(-52, 0).move(-26, 0),
        "small",
    )
    none, wound, grievous = harm_chances(shot)
    rows: list[tuple[str, float, Colour]] = [
        ("No harm", none, "grey"),
        ("Wound", wound, "orange"),
        ("Grievous wound", grievous, "red"),
    ]
    column.odds(rows)
    left, whole = wounds_left(world, shot.target), profile(world, shot.target).wounds
    column.text(_slaying(slaying_chance(world, shot, count), left, count), "entry", "gold", gap=3)
    notes = [
        f"It has {left} of {whole} Wounds left; a grievous wound takes {numbers(world).grievous_damage}."
    ]
    notes += ["Cover lowers the roll by one step."] * shot.cover
    notes += [f"It rolls {profile(world, shot.target).defence} to defend."] * bool(shot.defence)
    notes += ["Every model in its hex is attacked."] * shot.weapon.whole_hex
    column.text(" ".join(notes), "tiny", "muted")
    for rule in dict.fromkeys(filter(None, (shot.reroll, *shot.rules))):
        column.text(title_of(rule) + (": a miss is re-rolled" if rule == shot.reroll else ""), "tag", "teal")


def _slaying(chance: float, left: int, count: int) -> str:
    """A sentence, since a fourth bar would be read as a fourth result."""
    if not chance:
        return f"{count} attacks cannot slay it." if count > 1 else "One attack cannot slay it."
    if count > 1:
        return f"{percent(chance)} to slay over all {count} attacks."
    return f"{percent(chance)} to slay: {'both kinds of wound' if left <= 1 else 'the grievous wound'} above."


def _spending(column: Column, die: Payment, words: str, colour: Colour = "text") -> None:
    ui = column.ui
    row = column.take(max(22, ui.text_height(words, column.width - 30, "small")), 4)
    faces.payment(ui, faces.square((row.x + 11, row.y + 10), 22), die)
    ui.paragraph(words, row.inflate(-30, 0).move(15, 0), "small", colour)


def _attack_card(column: Column, world: World, attack: Attack, better: list[Attack]) -> None:
    odds(column, world, attack.shot, attack.times)
    column.rule()
    _spending(column, attack.die, f"Click to attack with {faces.die_words(attack.die)}.")
    for other in better:
        buys = plural(other.times, "attack") if other.times > attack.times else "a scoped shot"
        slain = percent(slaying_chance(world, other.shot, other.times))
        _spending(column, other.die, f"This die buys {buys}: {slain} to slay.", "gold")
    if better:
        column.text("To use it, click that die first, or press D.", "tiny", "muted")


def _out_of_reach(ctx: Context, board: HexBoardView, turn: Activation, hostile: int) -> None:
    world = ctx.world
    figure = (turn.selected.figure if turn.selected else 0) or turn.explorer
    start, end = at(world, figure), at(world, hostile)
    obstacle = layout(world).sight.obstacle(start, end, foes(world, figure).hexes)
    board.sight_line(ctx, start, end, obstacle, "grey")
    if obstacle:
        why = _BLOCKED_BY.get(obstacle.kind, "An obstructed hex blocks the line of sight.")
    elif not turn.domain.dice:
        why = "There are no dice left to spend."
    elif turn.selected and turn.selected.picks != "model":
        why = f"{turn.selected.label} is selected. Press Esc to attack instead."
    elif engaged(world, figure) and distance(world, figure, end) > 1:
        why = f"{name(world, figure)} is engaged, and can attack only an adjacent hostile."
    else:
        weapon = turn.selected.label if turn.selected else "No weapon that these dice pay for"
        reaches = "does not reach" if turn.selected else "reaches"
        why = f"{weapon} {reaches} it at range {distance(world, figure, end)}."

    def content(column: Column) -> None:
        column.text(why, "small", "orange")
        ctx.panels.glance(ctx, column, hostile)

    ctx.ui.tip(content, board.hex_rect(end), 270)
    if board.clicked:
        ctx.ui.notify(why)


def _summons(ctx: Context, board: HexBoardView, turn: Activation) -> bool:
    """A click on a portal summons the escape chamber, or says what that needs."""
    if all(portal.at != board.hover for portal in layout(ctx.world).portals):
        return False
    if barred := turn.barred["summon"]:
        ctx.ui.notify(f"Summon: {barred}.")
    else:
        ctx.answer(("summon", turn.payments(turn.domain.actions["summon"])[0]))
    return True


def _show_move(ctx: Context, board: HexBoardView, move: Move) -> None:
    world, figure, end = ctx.world, move.action.figure, move.path[-1]
    walks = move.path[0] == at(world, figure) and move.action.key != "booby-trap"
    notes = list(prospects(world, figure, move.path)) if walks else []
    if walks:
        show_path(ctx, board, figure, move.path)

    def content(column: Column) -> None:
        far = f" {hexes(len(move.path) - 1)}" if len(move.path) > 1 else ": stay here" if walks else ""
        column.text(move.action.label + far, "strong", "gold")
        for words, colour in notes:
            column.text(words, "small", colour, gap=3)
        _spending(column, move.die, f"Spends {faces.die_words(move.die)}.")

    faces.corner_tip(ctx, content, board.hex_rect(end))


def show_path(ctx: Context, board: HexBoardView, figure: int, path: tuple[Hex, ...]) -> None:
    """The way there, and a thin line to each hostile or face-down marker that would be in sight."""
    for where in {where for _, where in visible_foes(ctx.world, figure, path[-1])}:
        ctx.ui.line([board.point(path[-1]), board.point(where)], "orange", 1.5, dash=5)
    for marker, seen_from in _sightings(ctx.world, figure, path).items():
        ctx.ui.line([board.point(seen_from), board.point(marker)], "teal", 2.5, dash=5)
    board.path(ctx, path)


def _sightings(world: World, figure: int, path: tuple[Hex, ...]) -> dict[Hex, Hex]:
    """The face-down markers that a move would turn over, each with the first hex that sees it."""
    hidden = [token.at for _, token in face_down(world)] if in_force(world, "lair.unclear-signals") else []
    return {it: step for step in path[:0:-1] for it in hidden if look(world, figure, it, step)}


def prospects(world: World, figure: int, path: tuple[Hex, ...]) -> Iterator[tuple[str, Colour]]:
    """What an explorer would find at the end of a path, and would stir up on the way."""
    plan, costs, end = layout(world), numbers(world).costs, path[-1]
    if turned := len(_sightings(world, figure, path)):
        revealed = sum(group.revealed for _, group in world.all(Group))
        if revealed + turned >= REVEALS_BEFORE_ALL:
            yield "It sees a second marker, so every hidden group deploys.", "red"
        else:
            yield "It sees a face-down marker, whose group deploys at once.", "red"
    if end in plan.tunnels:
        yield "In the tunnel: safe from hostiles, but only Crawl and Recuperate work.", "teal"
        return
    if end in plan.escape:
        yield "Inside the escape chamber.", "green"
        if warning := egg_warning(world):
            yield warning, "red"
    if not plan.escape and any(portal.door == end for portal in plan.portals):
        yield f"At a portal: Summon needs a {costs['summon']}+.", "green"
    for _, token in world.all(Token):
        if token.at == end and token.kind == "marker" and token.number:
            if end in foes(world, figure).beside:
                yield "A marker, but nobody can Search while engaged.", "orange"
            else:
                yield f"A marker: Search needs a {costs['search']}+.", "green"
            if in_force(world, "twist.snares"):
                yield "It is snared.", "red"
        elif token.at == end and token.kind == "eggs" and token.number:
            yield f"Eggs: Extract needs a {costs['extract']}+.", "green"
        elif token.at == end and token.kind == "inferno":
            yield "It is on fire.", "red"
    if end in foes(world, figure).beside:
        yield "Engaged: next to a hostile.", "red"
    seen = [foe for foe, _ in visible_foes(world, figure, end)]
    covered = sum(gives_cover(world, look(world, foe, end)) for foe in seen)
    if not seen and not turned:
        yield "No hostile is in sight.", "muted"
    elif seen:
        cover = (
            "no cover"
            if not covered
            else "cover from all"
            if covered == len(seen)
            else f"cover from {covered}"
        )
        yield f"{plural(len(seen), 'hostile')} in sight, with {cover}.", "orange"
