"""One click that says no to a kind of optional prompt for the rest of the turn."""

from typing import NamedTuple

from ecs.components import TABLE
from ecs.decisions import Decision
from systems.blackstone.components import Combat, Expedition
from systems.window.context import Context
from systems.window.widgets import Button


class _Prompt(NamedTuple):
    no: str
    label: str
    also: tuple[str, ...] = ()


_PROMPTS = {
    "gambit": _Prompt("pass", "No gambits for anyone this turn"),
    "support": _Prompt("no", "No ship's help or gambits this turn", also=("gambit",)),
    "reroll": _Prompt("no", "No re-rolls for anyone this turn"),
}


class Declining:
    def __init__(self) -> None:
        self._turn: object = None
        self._kinds: set[str] = set()
        self._answered: set[object] = set()

    def button(self, ctx: Context, decision: Decision) -> Button | None:
        if decision.kind not in _PROMPTS or not ctx.world.has(TABLE, Combat):
            return None
        return Button(_PROMPTS[decision.kind].label, hotkey="p", primary=decision.kind == "gambit")

    def start(self, ctx: Context, decision: Decision) -> None:
        self._kinds |= {decision.kind, *_PROMPTS[decision.kind].also}
        self._decline(ctx, decision)

    def begin(self, ctx: Context, decision: Decision) -> None:
        """Answer a new decision, if its kind was declined. Being asked the same again means an undo."""
        combat, expedition = ctx.world.find(TABLE, Combat), ctx.world.the(Expedition)
        turn = combat and (expedition.number, len(expedition.cards), combat.turn)
        moment = _moment(ctx, decision)
        if turn != self._turn or moment in self._answered:
            self._turn, self._kinds, self._answered = turn, set(), set()
        elif decision.kind in self._kinds:
            self._decline(ctx, decision)

    def _decline(self, ctx: Context, decision: Decision) -> None:
        self._answered.add(_moment(ctx, decision))
        ctx.answer(_PROMPTS[decision.kind].no)


def _moment(ctx: Context, decision: Decision) -> object:
    return len(ctx.log), decision.subject, decision.prompt
