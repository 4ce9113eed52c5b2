"""A world of the window's own, which follows the journal one event at a time."""

from collections.abc import Callable
from dataclasses import replace

from ecs.events import Event
from ecs.table import Table
from ecs.world import World
from systems.window.context import Playing, Staging


class Playback:
    def __init__(self, table: Table, stage: Callable[[Event], Staging], play: Callable[[str], None]) -> None:
        assert table.journal is not None
        self.table, self.journal = table, table.journal
        self._stage, self._play = stage, play
        self.world = World()
        self.log: list[Event] = []
        self.playing: Playing | None = None
        self.position = 0
        """How many of the journal's events `world` has followed."""
        self.holding = False
        """The staged event is waiting for a click."""
        self._epoch = -1
        self.follow_rewrites()

    @property
    def caught_up(self) -> bool:
        return self.playing is None and self.position == len(self.journal.events)

    @property
    def opening(self) -> int:
        """The earliest position: the game is laid out, and nothing has happened."""
        return len(self.journal.records[0].events)

    def ends_within(self, seconds: float) -> bool:
        """Whether all that is left to show is that much of the staged event, and it will not wait for a click."""
        playing = self.playing
        if playing is None or playing.staging.hold or playing.staging.seconds - playing.elapsed > seconds:
            return False
        return not any(
            it.title or it.show for it in self.journal.events[self.position + (not playing.landed) :]
        )

    def moves_on_within(self, seconds: float) -> bool:
        """Whether an event will start, stop rolling, land or end in that time."""
        if (now := self.playing) is None:
            return not self.caught_up
        then = replace(now, elapsed=now.elapsed + seconds)
        lands = not (now.landed or then.rolling) and then.progress >= now.staging.lands
        return lands or then.rolling != now.rolling or then.elapsed >= now.staging.seconds

    def follow_rewrites(self) -> None:
        """After an undo, jump to where the table now stands."""
        if self._epoch != self.journal.epoch:
            self._epoch, self.position = self.journal.epoch, len(self.journal.events)
            self.world.restore(self.table.world.snapshot())
            self.log[:] = [event for event in self.journal.events if event.title]
            self.playing, self.holding = None, False

    def seek(self, position: int) -> None:
        events = self.journal.events
        position = min(len(events), max(self.opening, position))
        self.playing, self.holding = None, False
        while self.position < position:
            self._follow()
        while self.position > position:
            self.position -= 1
            self.world.unfollow(events[self.position])
            if events[self.position].title:
                self.log.pop()

    def skip(self) -> None:
        """Go on to the end, stopping short only of the next event that waits for a click."""
        self.finish()
        while not self.caught_up and not self._stage(self.journal.events[self.position]).hold:
            self._follow()

    def finish(self) -> None:
        """End the staged event."""
        if self.playing is not None and not self.playing.landed:
            self._follow()
        self.playing, self.holding = None, False

    def advance(self, seconds: float, *, holds: bool = False, begin: bool = True) -> None:
        """Let time pass. Without `begin`, the staged event runs out but no other starts."""
        while self.playing is not None or (begin and not self.caught_up):
            if self.playing is None:
                event = self.journal.events[self.position]
                self.playing = Playing(event, self._stage(event))
                self._play("dice" if self.playing.rolling else self.playing.staging.sound)
            playing, staging = self.playing, self.playing.staging
            was_rolling = playing.rolling
            playing.elapsed += seconds
            if was_rolling and not playing.rolling:
                self._play(staging.sound)
            if not playing.landed and not playing.rolling and playing.progress >= staging.lands:
                playing.landed = True
                self._follow()
            seconds = playing.elapsed - staging.seconds
            self.holding = holds and staging.hold and seconds >= 0
            if seconds < 0 or self.holding:
                return
            self.playing = None

    def _follow(self) -> None:
        event = self.journal.events[self.position]
        self.world.follow(event)
        self.position += 1
        if event.title:
            self.log.append(event)
