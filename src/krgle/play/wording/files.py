"""Trouble with files, in words."""

import errno

from krgle.play.language import _, cause_of
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile
from krgle.rules.text import printable


def located(name: str, error: RecordError) -> str:
    """`FILE:LINE: cause`, as editors and compilers write it."""
    line = f":{error.line}" if error.line else ""
    return f"{printable(name)}{line}: {cause_of(error)}"


def damage_told(damaged: DamagedFile) -> str:
    return _("Damaged, left as it is: {problem}").format(
        problem=located(damaged.path.name, damaged.error)
    )


def disk_trouble(error: OSError) -> str:
    """The usual causes in the player's language; the rest in the system's."""
    if isinstance(error, TimeoutError):
        return _("another running copy is holding the folder")
    causes = {
        errno.ENOSPC: _("the disk is full"),
        errno.EROFS: _("the disk is read-only"),
        errno.EACCES: _("writing there is not allowed"),
        errno.ENOENT: _("there is no such folder"),
        errno.ENOTDIR: _("there is no such folder"),
        errno.EISDIR: _("this is a folder, not a file"),
    }
    return causes.get(error.errno or 0) or printable(error.strerror or str(error))


def not_saved(error: OSError) -> str:
    return _("The game is not saved: {cause}. You can play on.").format(cause=disk_trouble(error))
