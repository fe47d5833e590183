"""Exporting a record: which files may be written, and what is said of it."""

from contextlib import suppress

from krgle.play.session import Session
from krgle.records.files import export_file, typed_path
from krgle.rules import InputError
from krgle.rules.text import printable
from krgle.text.files import disk_trouble
from krgle.text.language import _


def export(session: Session, text: str, name: str, overwrite: bool) -> str:
    """Writes a record of the game to the file that was named, and returns a report of that.

    Raises `FileExistsError` unless it may `overwrite`, and `InputError` for any other failure.
    """
    path, own = (
        typed_path(name.strip()),
        session.source.path if session.source else session.file.path,
    )
    with suppress(OSError):
        if own and path.samefile(own):
            raise InputError("the game was opened from that file: choose another")
    try:
        export_file(path, text, overwrite=overwrite)
    except FileExistsError:
        raise
    except OSError as error:
        raise InputError("not exported: {cause}", cause=disk_trouble(error)) from error
    return _("Exported to {path}").format(path=printable(str(path.absolute())))
