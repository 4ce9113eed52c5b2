"""Beastgrave positions in a line. Rows 0 to 4 are the Wild Hunt's, row 5 is the seam, and 6 to 10 the Despoilers'."""

from assets.scenarios import Scenario
from systems.catalog import Catalog
from systems.underworlds.components import Library
from systems.underworlds.content import core_set
from systems.underworlds.rules import fighters
from systems.underworlds.rules.strikes import size_up

BEASTGRAVE = Catalog({"underworlds": "systems.underworlds.game"})
GAME = BEASTGRAVE.game("underworlds")
OPEN_GROUND = [{"face": "abandoned-lair"}, {"face": "abandoned-lair", "y": 1}]
OUT = {}
"""A fighter that is out of action."""
HIT = {"attack": ["critical"] * 4, "defence": ["support-2"] * 4}
"""Dice with which attacks hit, unless the target has a lead of two supporters."""
MISS = {"attack": ["support-2"] * 4}
_SETUP = {
    "boards",
    "objectives",
    "lethal",
    "round",
    "phase",
    "taken",
    "tutorial",
    "players",
    "cards",
    "seats",
}
_SHRUGS = {"power": "pass", "reaction": "pass", "upgrade": "pass", "drive-back": "stay"}


class Bout:
    """`first` acts first, and holds `hand`, `deck` and `glory`. Other keywords are fighters, or keys of `setup`."""

    def __init__(self, first=0, hand=(), deck=(), glory=0, dice=None, **given):
        setup = {key: given.pop(key) for key in _SETUP & given.keys()}
        placed = {
            key.replace("_", "-"): {"at": it} if isinstance(it, tuple) else it for key, it in given.items()
        }
        seats = [{"deck": []} for _ in range(setup.get("players", 2))]
        seats[first] = {"hand": list(hand), "deck": list(deck), "glory": glory}
        setup = {"boards": OPEN_GROUND, "first": first, "seats": seats, "fighters": placed} | setup
        self.table = BEASTGRAVE.start(
            Scenario("underworlds", "Test", "test", setup=setup, dice=dice or {}), 0
        )
        self.world = self.table.world

    def do(self, *answers):
        """Give answers, declining any power step, reaction or drive back that one of them does not fit."""
        for answer in answers:
            while self.refusal(answer) and self.kind in _SHRUGS:
                self.table.answer(_SHRUGS[self.kind])
            self.table.answer(answer)
        return self

    def settle(self):
        while self.kind in _SHRUGS:
            self.table.answer(_SHRUGS[self.kind])
        return self

    def refusal(self, answer):
        return self.table.pending.domain.refusal(answer)

    @property
    def kind(self):
        return self.table.pending.kind if self.table.pending else ""

    @property
    def options(self):
        return set(self.table.pending.domain.candidates())

    @property
    def facts(self):
        return GAME.facts(self.world)

    @property
    def glory(self):
        return self.facts["glory"]

    @property
    def log(self):
        return "\n".join(f"{it.title}. {it.detail}" for it in self.table.journal.events if it.title)

    def __getitem__(self, key):
        return self.facts["fighters"][key]

    def stats(self, key):
        return fighters.stats(self.world, self.world.named(key))

    def strike(self, attacker, weapon, target, **how):
        chosen = next(it for it in self.stats(attacker).weapons if it.id == weapon)
        return size_up(self.world, self.world.named(attacker), chosen, self.world.named(target), **how)

    def card(self, key):
        return self.world.the(Library).cards[key]


def at(q, r, *upgrades, **more):
    return {"at": (q, r), "upgrades": upgrades, **more}


CAST = {"casting": ["focus"]}


def play(card, seat=None, **position):
    """Play a gambit in the power step just before its owner's activation."""
    seat = int(core_set().cards[card].warband == "despoilers") if seat is None else seat
    return Bout(seat, [card], phase="power", taken=2, **{"dice": CAST} | position).do(("play", card))


def playable(card, seat=0, **position):
    bout = Bout(seat, [card], glory=1, phase="power", taken=2, **position)
    return (
        {it[2] if it[0] == "upgrade" else it[1] for it in bout.options - {"pass"}}
        if bout.kind == "power"
        else set()
    )
