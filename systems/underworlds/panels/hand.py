"""The hand under the action bar, and the decisions that are made by clicking its cards."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from ecs.decisions import Answer, Decision
from systems.combat import percent
from systems.underworlds.panels import bar, cards
from systems.underworlds.records import Card
from systems.underworlds.rules import fighters, hands, power
from systems.underworlds.rules.reactions import PASS
from systems.underworlds.rules.rounds import activations_left, active_seat
from systems.window import choices
from systems.window.column import Column
from systems.window.context import Context
from systems.window.sitting import HUMAN
from systems.window.widgets import Button

PLAYING = ("power", "upgrade")
PICKING = ("score", "discard-objectives", "discard-powers")


class Playing:
    """A power step, or the end phase's upgrades. An upgrade is picked first, and then its fighter."""

    def __init__(self, ctx: Context, decision: Decision) -> None:
        self.ctx, self.decision = ctx, decision
        self.options = [it for it in decision.domain.candidates() if it != PASS]
        self.upgrade: Card | None = None
        self.rests = False
        """The player has asked to pass every power step before their next activation."""

    def prompt(self) -> str:
        if self.upgrade:
            return f"Click the fighter who takes {self.upgrade.name}. It costs 1 glory."
        if not self.options:
            return "You have nothing to play."
        world, seat = self.ctx.world, self.decision.seat
        glory = f"{power.unspent(world, seat) or 'No'} unspent glory."
        if self.decision.kind != "power":
            return f"{self.decision.prompt} {glory}"
        if not activations_left(world, following := active_seat(world)):
            after = "The end phase is next."
        else:
            after = f"{'You' if following == seat else fighters.seat_name(world, following)} activate next."
        lead = f"{fighters.seat_name(world, seat)}: play" if self.ctx.players.count(HUMAN) > 1 else "Play"
        return f"{lead} a card or pass. {after} {glory}"

    def _takers(self) -> dict[int, Answer]:
        takers = (it for it in self.options if self.upgrade and it[1] == self.upgrade.id)
        return {self.ctx.world.named(it[2]): it for it in takers}

    def click(self, card: Card) -> None:
        if card.gambit:
            self.ctx.answer(("play", card.id))
        else:
            self.upgrade = None if card == self.upgrade else card

    def ground(self) -> None:
        board = self.ctx.panels.board
        for fighter, answer in self._takers().items():
            board.ring(self.ctx, fighter, "white", 2.5)
            if board.clicked and board.hover_model == fighter:
                self.ctx.answer(answer)
        if self.upgrade and self.ctx.ui.key("escape"):
            self.upgrade = None

    def actions(self, column: Column) -> None:
        ctx = self.ctx
        if self.upgrade:
            chips = [bar.Chip(it, partial(ctx.answer, answer)) for it, answer in self._takers().items()]
            bar.row(ctx, column, [bar.back(lambda: setattr(self, "upgrade", None))], chips)
            return
        power_step = self.decision.kind == "power"
        note = "or click a lit card" if self.options else "nothing to play"
        once = Button("Pass" if power_step else "Done", note, "p", primary=True), partial(self._pass, False)
        rest = Button("Pass until I activate", "or until the end phase", "u"), partial(self._pass, True)
        bar.row(ctx, column, [once, rest] if power_step else [once])

    def _pass(self, rests: bool) -> None:
        self.rests = rests
        self.ctx.answer(PASS)


def confirm_picked(ctx: Context, column: Column, decision: Decision) -> None:
    picked = tuple(choices.choices_of(decision)[index].value for index in ctx.picked)
    verb = "Score" if decision.kind == "score" else "Discard"
    label = (
        f"{verb} {len(picked)}" if picked else "Score none" if decision.kind == "score" else "Keep them all"
    )
    spec = Button(label, "click cards to pick them", "enter", primary=True)
    bar.row(ctx, column, [(spec, lambda: ctx.answer(picked))])


def shows_objectives(ctx: Context, cycling: bool) -> bool:
    """The hand is the power cards, unless the question is about objectives."""
    return cycling or bool(ctx.decision and ctx.decision.kind in ("score", "discard-objectives"))


def draw_hand(
    ctx: Context,
    lay_out: Callable[[Sequence[Card]], Sequence[FRect]],
    seat: int,
    playing: Playing | None,
    cycling: bool,
) -> None:
    world, kind = ctx.world, ctx.decision.kind if ctx.decision and ctx.decision.seat == seat else ""
    held = hands.held(world, seat, "objective" if shows_objectives(ctx, cycling) else "power")
    offered = {it.value: index for index, it in enumerate(choices.choices_of(ctx.decision))}
    # The digits are the cards' own unless buttons above them are numbered.
    numbered = cycling or kind in PICKING or (playing is not None and playing.upgrade is None)
    for number, (card, rect) in enumerate(zip(held, lay_out(held), strict=True)):
        hotkey, headroom = choices.hotkey(number) * numbered, max(0, rect.top - ctx.middle.bottom)
        face = partial(cards.card_face, ctx.ui, rect, card, headroom=headroom, hotkey=hotkey)
        if card.kind == "objective" and card.needs:
            face = partial(face, remark=f"{cards.type_line(card)} · {cards.standing_of(ctx, seat, card)[0]}")
        elif kind == "discard-powers" and not power.anybody_for(world, seat, card):
            face = partial(face, remark="Nobody can use it")
        if cycling:
            if (touch := face(lit=True)).clicked:
                ctx.answer(("cycle", card.id))
        elif kind in PICKING or (kind == "reaction" and card.id in offered):
            index = offered.get(card.id)
            barred = "Its condition is not met." if index is None else ""
            touch = face(lit=kind == "reaction", picked=index in ctx.picked, barred=barred)
            if touch.clicked and index is not None:
                choices.choose(ctx, index)
        elif playing:
            barred = power.against_playing(world, seat, card, gambits=kind == "power")
            wizards = power.users(world, seat, card) if card.kind == "spell" else ()
            chance = max((power.cast_chance(world, it, card) for it in wizards), default=0)
            remark = f"{cards.type_line(card)} · {percent(chance)} to cast" if chance else ""
            picked = card == playing.upgrade
            if (touch := face(lit=not barred, picked=picked, barred=barred, remark=remark)).clicked:
                playing.click(card)
        elif (touch := face()).clicked:
            ctx.ui.notify("Power cards are played in the power step that follows each activation.")
        if touch.asked:
            ctx.open_rule(card.rule)
