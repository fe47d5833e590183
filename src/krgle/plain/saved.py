"""The saved games, a page at a time."""

from typing import NamedTuple

from krgle.plain.dialogue import LONGEST_NAME, ask, is_word, say
from krgle.plain.replay import GAME_COMMANDS, PlainReplay
from krgle.play.controllers.saved import SavedGamesController
from krgle.play.session import Session
from krgle.records.saved import DamagedFile
from krgle.rules.text import printable
from krgle.text.files import describe_damage, record_summary
from krgle.text.language import N_, _

_PAGE = 10
_WAYS_OUT = {
    **GAME_COMMANDS,
    "back": N_("return to the saved games"),
    "menu": N_("return to the menu"),
}


class ChosenGame(NamedTuple):
    session: Session
    first_line: str = ""
    """A command for the game, typed in its replay."""


def choose_saved_game() -> ChosenGame | None:
    """Returns a game to go on with, or None to go back to the menu. A finished one is replayed."""
    controller = SavedGamesController()
    count = len(controller.names)
    if not count:
        say(*(line.text for line in controller.view().lines))
        return None
    listed = _list_page(controller, first=0)
    while True:
        line = ask(
            _("Type a game's number, press Enter for more, or type menu.")
            if listed < count
            else _("Type a game's number, or press Enter for the menu.")
        )
        if line in map(str, range(1, count + 1)):
            controller.move_by(int(line) - 1 - controller.index)
            if not (session := controller.open()):
                say(controller.notice.text if controller.notice else "")
                continue
            if not session.game.outcome:
                return ChosenGame(session)
            line = PlainReplay(session, _WAYS_OUT).run()
            if line.split()[0] in GAME_COMMANDS:
                return ChosenGame(session, line)
            if line == "back":
                continue
        if is_word(line, N_("menu")) or is_word(line, "back") or (not line and listed == count):
            return None
        if is_word(line, "quit"):
            # Leaving is the same as the end of input.
            raise EOFError
        if not line:
            listed = _list_page(controller, first=listed)
        else:
            say(_("The games are numbered from 1 to {last}.").format(last=count))


def _list_page(controller: SavedGamesController, first: int) -> int:
    """Says a page of games, from the one with this index. Returns how many have been listed."""
    names = controller.names[first : first + _PAGE]
    heading = _("Saved games {first} to {last} of {count}, the latest first:")
    say(heading.format(first=first + 1, last=first + len(names), count=len(controller.names)))
    for number, name in enumerate(names, first + 1):
        saved = controller.load(name)
        if isinstance(saved, DamagedFile):
            say(f"{number}. {describe_damage(saved)}")
        else:
            parts = record_summary(saved.record, LONGEST_NAME), str(controller.dates[name])
            file = _("File: {name}").format(name=printable(name))
            say(f"{number}. {', '.join(filter(None, parts))}. {file}")
    return first + len(names)
