"""A lattice's edges as one weighted graph, which a search borrows with some edges shut."""

import threading
from collections.abc import Iterable, Mapping

import numpy as np
import scipy  # It loads each part on first use, which keeps a second off the launch.
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Graph:
    """An edge is known by its slot. One more node, numbered `size`, stands for wherever a search starts.

    Every weight is whole, so that sums are exact and ties fall the same way on every machine.
    """

    def __init__(self, size: int, sources: Ints, targets: Ints, weights: Floats, entries: int) -> None:
        """`entries` is the most nodes that a start can be joined to."""
        order = np.argsort(sources, kind="stable")
        self.size = size
        counts = np.append(np.bincount(sources, minlength=size), entries)
        self._rows = np.append(0, np.cumsum(counts)).astype(np.int32)
        self._matrix = scipy.sparse.csr_matrix(
            (
                np.append(np.ceil(weights[order]), np.zeros(entries)),
                np.append(targets[order], np.zeros(entries)).astype(np.int32),
                self._rows,
            ),
            shape=(size + 1, size + 1),
        )
        self.targets: NDArray[np.int32] = self._matrix.indices
        self.weights: Floats = self._matrix.data
        self._borrowed = threading.Lock()

    def last_slots(self, sources: Ints) -> Ints:
        """Where the edges that were given last are, from their sources."""
        order = np.argsort(sources, kind="stable")
        ordered, slots = sources[order], np.empty(len(sources), dtype=np.int64)
        later = np.searchsorted(ordered, ordered, side="right") - np.arange(len(sources))
        slots[order] = self._rows[ordered + 1] - later
        return slots

    def leaving(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The slot of every edge out of some nodes, and the node that each leaves."""
        first = self._rows[nodes]
        counts = self._rows[nodes + 1] - first
        slots = np.arange(counts.sum()) + np.repeat(first - (np.cumsum(counts) - counts), counts)
        return slots, np.repeat(nodes, counts)

    def between(self, source: int, target: int) -> list[int]:
        first, stop = self._rows[source : source + 2].tolist()
        return [first + at for at, it in enumerate(self.targets[first:stop].tolist()) if it == target]

    def search(
        self, entries: Mapping[int, float], limit: float, changes: Iterable[tuple[Ints, Floats | float]]
    ) -> tuple[Floats, NDArray[np.int32]]:
        """The cost of each node, and the node before it. `changes` gives some slots other weights, in order."""
        first, weights = self._rows[self.size], self.weights
        with self._borrowed:
            weights[first:] = np.inf
            weights[first : first + len(entries)] = np.ceil(list(entries.values()))
            self.targets[first : first + len(entries)] = list(entries)
            kept = []
            try:
                for slots, weight in changes:
                    kept.append((slots, weights[slots]))
                    weights[slots] = weight
                costs, before = scipy.sparse.csgraph.dijkstra(
                    self._matrix, True, [self.size], True, limit=limit
                )
            finally:
                for slots, usual in reversed(kept):
                    weights[slots] = usual
        return costs[0], before[0]
