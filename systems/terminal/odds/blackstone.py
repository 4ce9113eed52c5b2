"""The exact odds of the best of some action dice in Blackstone Fortress."""

from argparse import Namespace

from systems.blackstone.odds import best_die
from systems.terminal.arguments import Parser, words
from systems.terminal.odds import Figure


def add_options(parser: Parser) -> None:
    parser.add_argument("--dice", type=words, required=True, metavar="d8,d8", help="any of d6, d8 and d12")


def work_out(args: Namespace) -> list[Figure]:
    chances = best_die(args.dice)
    labels = {"fail": "Failure", "success": "Success", "critical": "Critical success"}
    return [Figure(key, label, chances[key]) for key, label in labels.items()]
