"""The arguments that `krgle` takes."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from krgle.opponent.levels import Level
from krgle.records.record import Coached
from krgle.rules import PUBLISHED, START, InputError, Pattern, Position, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.pattern import FIRST_GAME_PATTERN
from krgle.rules.ruleset import WORD_RULES, parse_limit
from krgle.rules.text import printable
from krgle.text.language import LANGUAGES, N_, _, cause_of

USAGE_ERROR = 2

# What argparse says for itself. It looks these up in the default gettext domain, which is ours.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)


class CommandError(Exception):
    """A command cannot be carried out, and this is the one line to say so."""

    def __init__(self, cause: str, source: str = "krgle: ") -> None:
        super().__init__(source + cause)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Prints one line, without the usage block that would bury it."""
        self.exit(USAGE_ERROR, f"krgle: {printable(message)}\n")


def language_asked_for(argv: list[str]) -> str | None:
    """Returns --lang, read ahead of the rest so that help and errors come in that language."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES)
    language: str | None = parser.parse_known_args(argv)[0].lang
    return language


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    shared = _shared_options()
    parser = _Parser(
        prog="krgle",
        description=_("Kręgle szachowe, a Polish folk board game. With no command: the menu."),
        parents=[shared],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help=_("show the version and exit"))
    commands = parser.add_subparsers(dest="command", title=_("commands"), metavar=_("COMMAND"))

    def command(name: str, text: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=text, description=text, parents=[shared], allow_abbrev=False
        )

    _add_game_options(command("play", _("start a game without the menu")))
    command("resume", _("continue the latest unfinished game"))
    command("learn", _("learn the game in short lessons"))
    command("puzzles", _("solve puzzles that suit your level")).add_argument(
        "puzzle",
        nargs="?",
        type=_explained(_puzzle_number),
        metavar="N",
        help=_("begin with this one"),
    )
    command("open", _("replay a record")).add_argument("file", metavar=_("FILE"))
    for name, text in [
        ("check", _("check a record and print how it ends")),
        ("review", _("print a record with its mistakes marked and explained")),
    ]:
        command(name, text).add_argument(
            "file", metavar=_("FILE"), help=_("a record, or - for standard input")
        )
    return parser.parse_args(
        _with_rows_attached(argv), argparse.Namespace(plain=False, ascii=False, puzzle=None)
    )


def _shared_options() -> _Parser:
    # Without defaults, so that a command does not reset what was given before it.
    shared = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument(
        "--plain", action="store_true", help=_("play line by line: for screen readers and pipes")
    )
    shared.add_argument("--ascii", action="store_true", help=_("draw with ASCII characters only"))
    shared.add_argument(
        "--lang",
        choices=LANGUAGES,
        help=_("language (default: the menu's choice, or the locale's)"),
    )
    return shared


def _add_game_options(play: argparse.ArgumentParser) -> None:
    play.add_argument(
        "--pattern",
        type=_explained(Pattern.parse),
        default=FIRST_GAME_PATTERN,
        metavar="P",
        help=_("{names}, or three rows like -o-/ooo/-o- (default: {default})").format(
            names=", ".join(map(str, PUBLISHED)), default=FIRST_GAME_PATTERN
        ),
    )
    play.add_argument(
        "--quick",
        action="store_true",
        help=_("a game that is sure to end: lenient, 30 moves, lead"),
    )
    helps = {
        "blanks": _("lenient: enemy stones may stand on the pattern's blanks"),
        "captures": _("one: a step captures one line only"),
        "ties": _("lead: a level count goes to the side that led last"),
    }
    # Without defaults, so that only a rule that is given overrides --quick.
    for name, words in WORD_RULES.items():
        choices = list(map(str, words))
        play.add_argument(f"--{name}", choices=choices, default=argparse.SUPPRESS, help=helps[name])
    play.add_argument(
        "--limit",
        type=_explained(parse_limit),
        default=argparse.SUPPRESS,
        metavar="N",
        help=_("count points after N moves"),
    )
    play.add_argument(
        "--clock",
        type=_explained(TimeControl.parse),
        metavar="M+S",
        help=_("for two people: minutes a side, and seconds added each turn"),
    )
    play.add_argument(
        "--head-start",
        type=_explained(HeadStart.parse),
        metavar=_("SIDE:N"),
        help=_("1 to 6 steps that one side makes before the game, like white:4"),
    )
    play.add_argument(
        "--coach",
        choices=list(map(str, Coached)),
        help=_("whom the coach warns in this game; teach only explains the rules"),
    )
    play.add_argument("--white", default="", metavar=_("NAME"), help=_("who plays White"))
    play.add_argument("--black", default="", metavar=_("NAME"), help=_("who plays Black"))
    play.add_argument(
        "--position",
        type=_explained(Position.parse),
        default=START,
        metavar=_("TEXT"),
        help=_("start from this position"),
    )
    play.add_argument(
        "--computer", choices=list(map(str, Side)), help=_("the side that the computer plays")
    )
    play.add_argument(
        "--level", choices=list(map(str, Level)), help=_("how well it plays (default: casual)")
    )


def _explained(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Returns a parser that keeps the engine's reason, where argparse says "invalid value"."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(cause_of(error)) from error

    return convert


def _puzzle_number(text: str) -> int:
    # Only now, so that no other command waits for the puzzles to load.
    from krgle.learn.puzzles import parse_puzzle_number

    return parse_puzzle_number(text)


def _with_rows_attached(argv: list[str]) -> list[str]:
    """Returns them with rows like -o-/ooo/-o- joined to --pattern, as they look like a flag."""
    joined: list[str] = []
    for word in argv:
        if joined[-1:] == ["--pattern"] and "/" in word:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
