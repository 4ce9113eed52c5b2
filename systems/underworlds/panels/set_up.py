"""Joining a board and placing fighters."""

from functools import partial

import msgspec

from systems.underworlds.components import Boards, Laid, Library
from systems.underworlds.field import field_of, joins
from systems.underworlds.panels import bar
from systems.underworlds.panels.battlefield import Battlefield
from systems.underworlds.records import Face
from systems.underworlds.rules import fighters
from systems.underworlds.rules.setting_up import undeployed
from systems.window import widgets
from systems.window.choices import hotkey
from systems.window.column import Column, Offer
from systems.window.context import Context
from systems.window.widgets import Button


def _hazards(face: Face) -> str:
    counts = ((len(face.blocked), "blocked"), (len(face.lethal), "lethal"))
    return ", ".join(f"{count} {kind}" for count, kind in counts if count) or "open ground"


class Joining:
    """The board is shown in place on the table until it is confirmed."""

    def __init__(self, ctx: Context, board: Battlefield, seat: int) -> None:
        self.ctx, self.board, self.faces = ctx, board, ctx.world.the(Library).faces
        laid = ctx.world.the(Boards).laid
        self.places = sorted(joins(laid), key=lambda at: (-at[1], at[0]))
        x, y = min(self.places, key=lambda at: sum(abs(at[0] - it.x) + 6 * abs(at[1] - it.y) for it in laid))
        face = min(self.faces, key=lambda face: sum(it.face == face for it in laid))
        self.laid = board.preview = Laid(face, False, x, y, seat)

    def _change(self, **fields: object) -> None:
        self.laid = self.board.preview = msgspec.structs.replace(self.laid, **fields)
        self.ctx.ui.again()

    def _slide(self, step: int) -> None:
        x, y = self.places[(self.places.index((self.laid.x, self.laid.y)) + step) % len(self.places)]
        self._change(x=x, y=y)

    def actions(self, column: Column, quick: Offer) -> None:
        laid, alone = self.laid, "it is the first board" * (len(self.places) == 1)
        if self.ctx.cramped:
            titles = [(key, f"{face.title}: {_hazards(face)}") for key, face in self.faces.items()]
            picked = widgets.chooser(self.ctx.ui, column.take(widgets.HEIGHT), "Face", titles, laid.face)
            if picked != laid.face:
                self._change(face=picked)
        else:
            faces: list[Offer] = [
                (
                    Button(face.title, _hazards(face), hotkey(number), selected=key == laid.face),
                    partial(self._change, face=key),
                )
                for number, (key, face) in enumerate(self.faces.items())
            ]
            bar.row(self.ctx, column, faces)
        where = f"place {self.places.index((laid.x, laid.y)) + 1} of {len(self.places)}"
        answer = laid.face, int(laid.turned), laid.x, laid.y
        offers: list[Offer] = [
            (Button("Turn it", "half a turn", "r"), lambda: self._change(turned=not laid.turned)),
            (Button("Slide back", "round the table", "a", alone), lambda: self._slide(-1)),
            (Button("Slide on", where, "d", alone), lambda: self._slide(1)),
            (Button("Lay it here", "as shown", "enter", primary=True), lambda: self.ctx.answer(answer)),
        ]
        bar.row(self.ctx, column, [*offers, quick])


class Deploying:
    def __init__(self, ctx: Context, board: Battlefield, seat: int) -> None:
        self.ctx, self.board, world = ctx, board, ctx.world
        self.waiting = undeployed(world, seat)
        self.fighter = self.waiting[0]
        taken = fighters.standing(world)
        self.starts = [
            at for at, owner in field_of(world).starts.items() if owner == seat and at not in taken
        ]

    def prompt(self) -> str:
        who = fighters.name(self.ctx.world, self.fighter)
        return f"Click a lit hex to place {who}" + (", or pick another fighter." if self.waiting[1:] else ".")

    def ground(self) -> None:
        for at in self.starts:
            if self.board.offer(self.ctx, at, "blue") and self.board.clicked:
                self.ctx.answer((fighters.key(self.ctx.world, self.fighter), at))

    def actions(self, column: Column, quick: Offer) -> None:
        chips = [
            bar.Chip(it, partial(setattr, self, "fighter", it), selected=it == self.fighter)
            for it in self.waiting
        ]
        bar.row(self.ctx, column, [quick], chips)
