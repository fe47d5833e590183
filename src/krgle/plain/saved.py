"""The saved games, a page at a time."""

from krgle.plain.dialogue import LONGEST_NAME, ask, is_word, say
from krgle.play.controllers.saved import SavedGamesController
from krgle.play.session import Session
from krgle.records.saved import DamagedFile
from krgle.text.files import describe_damage, record_summary
from krgle.text.language import N_, _

_PAGE = 10


def choose_saved_game() -> Session | None:
    """Returns the game whose number is typed, or None to go back to the menu."""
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
        if is_word(line, N_("menu")) or (not line and listed == count):
            return None
        if is_word(line, "quit"):
            # Leaving is the same as the end of input.
            raise EOFError
        if not line:
            listed = _list_page(controller, first=listed)
        elif line not in map(str, range(1, count + 1)):
            say(_("The games are numbered from 1 to {last}.").format(last=count))
        else:
            controller.move_by(int(line) - 1 - controller.index)
            if session := controller.open():
                return session
            say(controller.notice.text if controller.notice else "")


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
            say(f"{number}. {', '.join(filter(None, parts))}.")
    return first + len(names)
