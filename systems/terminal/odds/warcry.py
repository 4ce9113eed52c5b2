"""The exact odds of attack actions in Warcry."""

import re
from argparse import Namespace

from ecs.errors import BadInput
from systems.terminal.arguments import Parser
from systems.terminal.odds import Figure
from systems.warcry.odds import Strike, at_least, mean, spread

_LIMITS = {"attacks": 20, "strength": 100, "toughness": 100, "wounds": 1000, "actions": 6}
_MOST_DAMAGE = 30


def add_options(parser: Parser) -> None:
    for name, what in (
        ("attacks", "the dice of one attack action"),
        ("strength", "the weapon's Strength"),
        ("toughness", "the target's Toughness, with any cover"),
        ("wounds", "the wounds that the target has left"),
    ):
        parser.add_argument(f"--{name}", type=int, required=True, metavar="N", help=what)
    parser.add_argument("--damage", required=True, metavar="2/4", help="for a hit, and for a critical hit")
    parser.add_argument(
        "--actions", type=int, default=1, metavar="N", help="attack actions in a row (default 1)"
    )


def work_out(args: Namespace) -> list[Figure]:
    for name, most in _LIMITS.items():
        if not 1 <= getattr(args, name) <= most:
            raise BadInput(f"must be from 1 to {most}, not {getattr(args, name)}", place=f"--{name}")
    damage = re.fullmatch(r"\s*([0-9]{1,3})\s*/\s*([0-9]{1,3})\s*", args.damage)
    if not damage or max(map(int, damage.groups())) > _MOST_DAMAGE:
        raise BadInput(
            f"must be two numbers up to {_MOST_DAMAGE}, such as 2/4, not {args.damage!r}", place="--damage"
        )
    chances = spread(
        Strike(args.attacks * args.actions, args.strength, args.toughness, int(damage[1]), int(damage[2]))
    )
    return [
        Figure("mean", "Mean damage", mean(chances), chance=False),
        Figure("taken_down", "Taken down", at_least(chances, args.wounds)),
    ]
