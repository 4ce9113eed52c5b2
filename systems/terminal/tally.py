"""Running totals of simulated games: win rates with their confidence intervals, game length and damage."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

from assets.rulebook import Rule
from systems.scorecard import Dealt, ranked
from systems.terminal.batch import Played

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest for few games and for rates near 0 or 1."""
    if not games:
        return 0.0, 1.0
    middle = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0.0, (middle - spread) / (games + _Z**2)), min(1.0, (middle + spread) / (games + _Z**2))


class Tally:
    """Its size does not depend on the number of games."""

    def __init__(self, seats: tuple[str, ...], players: tuple[str, ...], cooperative: bool) -> None:
        self._seats, self._players, self._cooperative = seats, players, cooperative
        self.games = 0
        self.rules: Counter[str] = Counter()
        self.endings: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._dealt: Dealt = Counter()
        self._decided = 0
        self._by_seat: Counter[int] = Counter()
        self._by_player: Counter[str] = Counter()

    def add(self, game: Played) -> None:
        self.games += 1
        self.rules.update(game.rules)
        self.endings[game.ending] += 1
        self._lengths[game.decisions] += 1
        self._dealt.update(game.dealt)
        self._decided += bool(game.winners)
        self._by_seat.update(game.winners)
        self._by_player.update({game.players[seat] for seat in game.winners})

    def rates(self) -> list[dict[str, Any]]:
        """Shares of all the games. Between different bots, also each one's share of the decided games."""
        if self._cooperative:
            return [
                _rate("Won", self._decided, self.games),
                _rate("Lost", self.games - self._decided, self.games),
            ]
        players = list(dict.fromkeys(self._players))
        rivals = players if len(players) > 1 else []
        undecided = self.games - self._decided
        return [
            *(_rate(name, self._by_player[name], self.games) for name in rivals),
            *(_rate(name, self._by_seat[seat], self.games) for seat, name in enumerate(self._seats)),
            _rate("No winner", undecided, self.games),
            *(
                _rate(f"{name}, of decided games", self._by_player[name], self._decided)
                for name in rivals
                if undecided and self._decided
            ),
        ]

    def length(self) -> dict[str, float]:
        """In decisions."""
        total = sum(length * games for length, games in self._lengths.items())
        return {
            "mean": total / max(self.games, 1),
            "least": min(self._lengths, default=0),
            "most": max(self._lengths, default=0),
        }

    def damage(self, rules: Mapping[str, Rule]) -> list[dict[str, Any]]:
        """Each side with its sources, the worst first. `rules` gives the hazards their names."""

        def row(name: str, damage: int) -> dict[str, Any]:
            per_game, share = damage / self.games, damage / self._dealt.total()
            return {"name": name, "total": damage, "per_game": round(per_game, 3), "share": round(share, 4)}

        return [
            row(side, sum(damage for _, damage in sources)) | {"sources": [row(*it) for it in sources]}
            for side, sources in ranked(self._dealt, rules).items()
        ]


def _rate(name: str, wins: int, games: int) -> dict[str, Any]:
    low, high = wilson(wins, games)
    return {"name": name, "wins": wins, "games": games, "low": round(low, 4), "high": round(high, 4)}
