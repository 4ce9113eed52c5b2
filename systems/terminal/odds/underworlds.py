"""The exact odds of an attack in Underworlds."""

import re
from argparse import Namespace

from ecs.errors import BadInput
from systems.terminal.arguments import Parser, whole, word
from systems.terminal.odds import Figure
from systems.underworlds.rules import dice

MOST_DICE = 12
_PLAYERS_WORDS = {"hammer": "smash", "sword": "fury", "shield": "block"}


def add_options(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--attack",
        type=word,
        required=True,
        metavar="3fury",
        help="smash or fury; for a spell, channel or focus",
    )
    add("--defence", type=word, required=True, metavar="1block", help="block or dodge")
    add(
        "--support",
        type=whole(-12, 12),
        default=0,
        metavar="N",
        help="the attacker's supporters less the target's",
    )
    add("--guard", action="store_true", help="the target is on Guard")
    add("--cleave", action="store_true", help="Block does not count")
    add("--ensnare", action="store_true", help="Dodge does not count")
    add("--trapped", action="store_true", help="a draw is a hit, unless the target is on Guard")
    add("--rerolls", type=whole(0, MOST_DICE), default=0, metavar="N", help="failed attack dice to re-roll")
    add("--defence-rerolls", type=whole(0, 3), default=0, metavar="N", help="defence dice to re-roll")


def _roll(option: str, text: str, symbols: tuple[str, ...], least: int) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]{1,2})\s*([a-z]+)", text)
    symbol = found and _PLAYERS_WORDS.get(found[2].removesuffix("s"), found[2])
    if not found or symbol not in symbols or not least <= int(found[1]) <= MOST_DICE:
        wanted = f"{least} to {MOST_DICE} dice and one of {', '.join(symbols)}, such as 2{symbols[0]}"
        raise BadInput(f"{option} takes {wanted}, not {text[:40]!r}")
    return int(found[1]), symbol


def work_out(args: Namespace) -> list[Figure]:
    count, symbol = _roll("--attack", args.attack, ("smash", "fury", "channel", "focus"), 1)
    saves, shield = _roll("--defence", args.defence, ("block", "dodge"), 0)
    die = dice.ATTACK if symbol in dice.ATTACK.faces else dice.MAGIC
    attack = dice.Pool(
        die, count, dice.successes((symbol,), args.support), (args.rerolls,) * bool(args.rerolls)
    )
    counted = dice.defence_symbols(shield, args.guard, args.cleave, args.ensnare)
    defence = dice.Pool(
        dice.DEFENCE, saves, dice.successes(counted, -args.support), (1,) * args.defence_rerolls
    )
    odds = dice.odds(dice.Contest(attack, defence, args.trapped and not args.guard))
    return [
        Figure("success", "Hit", odds.hit),
        Figure("tie", "Draw", odds.draw),
        Figure("fail", "Miss", odds.miss),
    ]
