"""Small Warcry battles, spelt out in inches."""

from assets.scenarios import Scenario
from systems.terminal.games import CATALOG
from systems.warcry.game import GAME

PROVEN, BROODKIN, SWARM = "proven-greatblade", "broodkin", "spider-swarm"
"""Move 4, Toughness 4, 15 Wounds, 4 attacks at Strength 4 for 2/4; Move 5, Toughness 3, 8 Wounds, 4 attacks at
Strength 3 for 1/3; and Move 6, Toughness 1, 6 Wounds. Their radii are 0.63, 0.492 and 0.492."""
PIT = [[20, 8], [24, 8], [24, 14], [20, 14]]


def part(types, box, top, bottom=0, **more):
    return {
        "name": types.split()[0],
        "types": types.split(),
        "box": box,
        "top": top,
        "bottom": bottom,
        **more,
    }


def block(*parts):
    """Setup keys for one piece whose parts are given in the mat's own inches."""
    piece = {"name": "block", "parts": list(parts)}
    return {"content": {"pieces": {"block": piece}}, "terrain": [{"piece": "block", "at": [0, 0]}]}


def tower(top=3, *more):
    """A platform that can be climbed anywhere, from (10, 8) to (16, 14)."""
    return block(part("obstacle platform", [10, 8, 6, 6], top), *more)


def blue(key, profile, *at, **more):
    return {"key": key, "profile": profile, "seat": 0, **({"at": list(at)} if at else {}), **more}


def red(key, profile, *at, **more):
    return blue(key, profile, *at, **more) | {"seat": 1}


def spot(x, y, z=0):
    return round(x * 1000), round(y * 1000), round(z * 1000)


def path(*legs):
    return tuple((mode, *spot(*at)) for mode, *at in legs)


def move(*legs):
    return "move", path(*legs)


class Battle:
    """The first fighter is activated, unless `start` is False. A spare a side keeps the round from ending."""

    def __init__(self, *fighters, dice=None, start=True, spares=True, **setup):
        spare = [blue("left", PROVEN, 1, 1), red("right", BROODKIN, 29, 21)] * spares
        setup = {"fighters": [*fighters, *spare], "turn": fighters[0]["seat"], **setup}
        self.table = CATALOG.start(Scenario("warcry", "Test", setup=setup, dice=dice or {}), 0)
        self.world = self.table.world
        if start and self.asked == "activate":
            self.do(fighters[0]["key"])

    def do(self, *answers):
        for answer in answers:
            self.table.answer(answer)
        return self

    def refusal(self, answer):
        return self.table.pending.domain.refusal(answer)

    def __getitem__(self, key):
        return self.facts["fighters"][key]

    @property
    def facts(self):
        return GAME.facts(self.world)

    @property
    def asked(self):
        return self.table.pending.kind if self.table.pending else ""

    @property
    def seat(self):
        return self.table.pending.seat

    @property
    def options(self):
        return list(self.table.pending.domain.candidates())
