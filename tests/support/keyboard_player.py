"""Plays the real games with keys alone. `python -m support.keyboard_player SCENARIO [SEED]` plays a whole one.

The normal bot says what to do, and this finds the keys that do it, or that do something very like it.
"""

import math
import os
import sys
import tempfile
from collections import Counter
from unittest import mock

from ecs.decisions import Order, Subset
from support.window_monkey import unpainted
from systems.bots.players import bot_answer, let_answer
from systems.terminal.games import CATALOG
from systems.window.choices import choices_of
from systems.window.driver import Driver

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class KeyboardPlayer:
    def __init__(self, window):
        self.window = window
        self.presses, self.answers = Counter(), Counter()
        """Both by kind of decision."""
        self._kind = "menus"

    def start(self, scenario):
        """From the title menu."""
        self.use(f"Game: {scenario.game.capitalize()}")
        self.use(f"Play {scenario.title}")

    def play_to_the_end(self):
        window = self.window
        while window.until(lambda: window.ctx.decision or window.scene.outcome) or not window.scene.outcome:
            self.answer()

    def answer_each_kind(self, until=()):
        """The keys answer the first decision of every kind and the bot the rest, until those kinds have come up."""
        window, scene, table = self.window, self.window.scene, self.window.table
        while table.pending and not (until and set(until) <= self.answers.keys()):
            if table.pending.kind in self.answers or not scene.sitting.waits_for_person:
                let_answer(scene.game, table, "greedy")
            else:
                scene.sitting.uncover()
                window.ui.again()
                self.answer()

    def answer(self):
        window = self.window
        window.frames(2)
        if (decision := window.ctx.decision) is None:
            return
        self._kind = decision.kind
        wanted = bot_answer(window.scene.game, window.table, "greedy")
        getattr(self, f"_{window.scene.game.id}")(decision, wanted)
        if window.ui.dialogs:
            self.use(window.ui.dialogs[-1].buttons[-1][0])
        assert window.table.pending is not decision, (
            f"no keys for {decision.kind} {wanted}: {window.ui.texts}"
        )
        self.answers[decision.kind] += 1

    def press(self, *keys):
        self.presses[self._kind] += len(keys)
        self.window.press(*keys)

    def use(self, label):
        """By its own key if it shows one, and otherwise by Tab and Enter."""
        widget, ui = self.window.find(label), self.window.ui
        if widget.hotkey and (widget.hotkey != "enter" or not (ui.focus and ui.inputs.by_keyboard)):
            return self.press(widget.hotkey)
        order = [it.id for it in self.window.widgets if it.focusable]
        here = order.index(ui.focus) if ui.focus in order else -1
        key = "tab" if (order.index(widget.id) - here) % len(order) <= len(order) / 2 else "shift+tab"
        self._repeat(key, lambda: ui.focus == widget.id and ui.inputs.by_keyboard)
        return self.press("enter")

    def pick_model(self, model):
        board = self.window.scene.panels.board
        self._repeat("n", lambda: board.steered and self._model_pointed_at() == model)
        self.press("enter")

    def pick_place(self, place):
        """With the arrows."""
        board, tried = self.window.scene.panels.board, Counter()
        if not board.steered:
            self.press("n")
        while (at := board.hover)[:2] != tuple(place[:2]):
            (x, y), (to_x, to_y) = board.board_point(at), board.board_point(place)
            if len(place) == 3 and math.dist((x, y), (to_x, to_y)) < 0.75:
                break
            gains = {key: dx * (to_x - x) + dy * (to_y - y) for key, (dx, dy) in _ARROWS.items()}
            key = max(gains, key=lambda it: gains[it] - 3 * tried[at, it])
            tried[at, key] += 1
            assert tried.total() < 200, f"the arrows never reach {place} from {at}"
            self.press(key)
        self.press("enter")

    def _model_pointed_at(self):
        board = self.window.scene.panels.board
        return board.hover_model or (board.hover and board.model_at(board.point(board.hover)))

    def _repeat(self, key, done):
        for _ in range(150):
            if done():
                return
            self.press(key)
        raise AssertionError(f"{key} never gets there: {self.window.ui.texts}")

    def _offered(self, label):
        return any(w.label.startswith(label) and w.focusable and w.kind != "log" for w in self.window.widgets)

    def _listed(self, decision, wanted):
        """A menu, a subset or an order."""
        ctx, choices = self.window.ctx, choices_of(decision)
        if not isinstance(decision.domain, Subset):
            return self._choice(next(it for it in choices if it.value == wanted))
        for index, choice in enumerate(choices):
            suggested = ctx.picked and not isinstance(decision.domain, Order) and decision.kind != "party"
            if not suggested and (choice.value in wanted) != (index in ctx.picked):
                self._choice(choice)
        return self.use(next(it.label for it in self.window.widgets if it.hotkey == "enter"))

    def _choice(self, choice):
        controls = [it for it in self.window.widgets if it.focusable and it.kind != "log" and not it.barred]
        named = [it for it in controls if it.label == choice.label]
        named = named or [it for it in controls if choice.label in it.label or it.label in choice.label]
        keyed = named and named[0].hotkey
        if not keyed and choice.place is not None:
            self.pick_place(choice.place)
        elif not keyed and choice.model in self.window.scene.panels.board.spots:
            self.pick_model(choice.model)
        else:
            self.use(named[0].label if named else choice.label)

    def _blackstone(self, decision, wanted):
        turn, world = self.window.scene.panels.turn, self.window.ctx.world
        if turn is None:
            self._listed(decision, wanted)
            return
        action, target = turn.domain.actions[wanted[0]], wanted[-1]
        model = world.named(target) if action.picks == "model" else 0
        plain = (
            turn.attacks.get(model) if model else turn.moves.get(target) if action.picks == "hex" else None
        )
        if not (plain and plain.action is action):
            self.press(*["s"] * (not self._offered(action.label)))
            self.use(action.label)
        while action.picks and action.cost and wanted[1] != turn.payments(action)[0]:
            self.press("d")
        if model:
            self.pick_model(model)
        elif action.picks == "hex":
            self.pick_place(target)
        elif action.picks:
            self.use(str(turn.domain.targets(action, wanted[1])[target]))

    def _underworlds(self, decision, wanted):
        from systems.underworlds.rules import hands

        world, kind = self.window.ctx.world, decision.kind
        held = [card for deck in ("power", "objective") for card in hands.held(world, decision.seat, deck)]
        names = {card.id: card.name for card in held}
        if kind == "board":
            self.press("2", "r", "d", "enter")
        elif kind == "deploy":
            self.press("n", "enter")
        elif kind == "attack":
            self.press("1")
        elif kind == "activation":
            self._activation(wanted, names)
        elif kind in ("power", "upgrade") and isinstance(wanted, tuple):
            self.use(names[wanted[1]])
            self.press(*["1"] * (len(wanted) == 3))
        elif kind in ("power", "upgrade"):
            self.press("p")
        else:
            self._listed(decision, wanted)

    def _activation(self, wanted, names):
        if not isinstance(wanted, tuple):
            self.use({"draw": "Draw", "pass": "Pass the activation"}[wanted])
            return
        verb, who, *rest = wanted
        if verb == "cycle":
            self.press("c")
            self.use(names[who])
            return
        self.pick_model(self.window.ctx.world.named(who))
        if verb in ("move", "charge"):
            self.pick_place(rest[0])
        pending = self.window.ctx.decision
        if pending and pending.kind == "activation" and self.window.scene.panels.helper.fighter:
            self.press(*{"move": "m", "charge": "1", "attack": "31", "guard": "4", "action": "5"}[verb])

    def _warcry(self, decision, wanted):
        from systems.warcry.panels.orders import Orders
        from systems.warcry.panels.picking import Flooding, Placing
        from systems.warcry.rules import field
        from systems.warcry.rules.actions import SPECIALS

        task, world = self.window.scene.panels.task, self.window.ctx.world
        verb = wanted[0] if isinstance(wanted, tuple) and wanted else ""
        if isinstance(task, Placing):
            self.press("n", "enter")
        elif isinstance(task, Flooding):
            self.press("n", "enter", "1")
        elif not isinstance(task, Orders):
            self._listed(decision, wanted)
        elif verb == "attack":
            self.pick_model(world.named(wanted[2]))
        elif verb in ("action", "ability"):
            self.use(SPECIALS[wanted[1]].name if verb == "action" else field.card(world, wanted[1]).name)
        elif path := wanted[1] if verb in ("move", "disengage") else wanted if task.actions is None else ():
            if verb == "disengage":
                self.use("Disengage")
            self.pick_place(path[-1][1:])
            # A short step ends on the fighter's own base, where the first Enter may be taken for a double click.
            self.press(*["e"] * (self.window.table.pending is decision and not self.window.ui.dialogs))
        else:
            self.press("e")


def main(folder, name, seed="1"):
    os.environ["HEXFRAY_HOME"] = folder
    player = KeyboardPlayer(Driver(CATALOG, size=(640, 360)))
    player.window.shell.settings.speed = "max"
    with mock.patch("secrets.randbelow", return_value=int(seed)), unpainted():
        player.start(CATALOG.scenario(name))
        player.play_to_the_end()
    print(f"{name}: {player.window.table.outcome.title}; {player.presses.total()} presses")
    for kind, count in player.answers.most_common():
        print(f"{count:>5}  {kind}: {player.presses[kind] / count:.1f} presses each")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary, *sys.argv[1:])
