"""The wounds that the party took between two activations, which the log has long since scrolled past."""

from ecs.events import Event
from systems.blackstone.components import Expedition
from systems.blackstone.rules.state import is_explorer
from systems.window.context import Context


class RecentBlows:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._read = 0
        self._combat: object = None
        self._explorer = 0

    def update(self, ctx: Context, explorer: int) -> None:
        """Call whenever an explorer is asked for an action. The news stands until another is asked."""
        expedition = ctx.world.the(Expedition)
        combat = expedition.number, len(expedition.cards)
        if combat != self._combat or len(ctx.log) < self._read:
            self.events, self._read = [], len(ctx.log)
        new = [it for it in ctx.log[self._read :] if it.blow and is_explorer(ctx.world, it.target)]
        if new or explorer != self._explorer:
            self.events = new
        self._read, self._combat, self._explorer = len(ctx.log), combat, explorer
