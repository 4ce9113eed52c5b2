"""The `greedy` bot: it takes whatever looks best now, with one activation's worth of foresight."""

from systems.warcry.greedy.choices import answer, groundwork, wanted

__all__ = ["answer", "groundwork", "wanted"]
