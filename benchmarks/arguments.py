"""The command line that most benchmarks share: the names of the parts to run."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection


def parse_with_names(parser: ArgumentParser, noun: str, known: Collection[str]) -> Namespace:
    """Adds `names` to the parser's own arguments: some of `known`, or all if none is given."""
    parser.add_argument(
        "names", nargs="*", metavar=noun, help=f"any of {', '.join(known)}; default: all"
    )
    arguments = parser.parse_args()
    # Before Python 3.12, argparse's own `choices` refuses an empty list.
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"unknown {noun}: {', '.join(unknown)}")
    arguments.names = arguments.names or list(known)
    return arguments
