"""The `greedy` bot: whatever promises most glory now, with no search. It also makes the quick set-up."""

from systems.underworlds.greedy.choices import best, greedy, ponder

__all__ = ["best", "greedy", "ponder"]
