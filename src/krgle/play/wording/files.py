"""Trouble with files, in words."""

from krgle.play.language import _, cause_of
from krgle.play.session import Session
from krgle.play.wording.terms import capitalised
from krgle.records.files import cause_of_failure
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, games_folder
from krgle.rules.text import printable


def located(name: str, error: RecordError) -> str:
    """`FILE:LINE: cause`, as editors and compilers write it."""
    line = f":{error.line}" if error.line else ""
    return f"{printable(name)}{line}: {cause_of(error)}"


def damage_told(damaged: DamagedFile) -> str:
    if damaged.path == games_folder():
        return capitalised(cause_of(damaged.error))
    return _("Damaged, left as it is: {problem}").format(
        problem=located(damaged.path.name, damaged.error)
    )


def disk_trouble(error: OSError) -> str:
    return cause_of(cause_of_failure(error))


def rescue(session: Session) -> list[str]:
    """Whatever is not on disk, to be printed before it is gone."""
    heading = _("The game could not be saved. Here is its record:")
    return [f"{heading}\n{text.rstrip()}" for text in session.unsaved_records]


def not_saved(error: OSError) -> str:
    return _("The game is not saved: {cause}. You can play on.").format(cause=disk_trouble(error))
