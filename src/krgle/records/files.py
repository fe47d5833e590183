"""Where krgle keeps its files, and how it reads and writes one safely."""

import errno
import os
import shutil
import stat
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from krgle.records.record import RecordError
from krgle.rules import InputError
from krgle.rules.text import printable

LARGEST_FILE = 1_000_000
_DRAFT_LIFETIME_SECONDS = 600
_DRAFT_NAMES = f".{32 * '[0-9a-f]'}.tmp"
_PAUSES_WHILE_IN_USE = (0.01, 0.03, 0.1)
_NOT_SUPPORTED = {
    errno.EPERM,
    errno.ENOTSUP,
    errno.EOPNOTSUPP,
    errno.ENOSYS,
    errno.ENOLCK,
    errno.EINVAL,
}
_CAUSES = {
    errno.ENOSPC: InputError("the disk is full"),
    errno.EFBIG: InputError("a record cannot be over 1 MB"),
    errno.EROFS: InputError("the disk is read-only"),
    errno.EACCES: InputError("writing there is not allowed"),
    errno.EPERM: InputError("writing there is not allowed"),
    errno.EBUSY: InputError("another program has the file open"),
    errno.ENOENT: InputError("there is no such folder"),
    errno.ENOTDIR: InputError("a file stands where a folder should be"),
    errno.EEXIST: InputError("a file stands where a folder should be"),
    errno.EISDIR: InputError("this is a folder, not a file"),
    errno.EINVAL: InputError("a file cannot have that name"),
    errno.ENAMETOOLONG: InputError("a file cannot have that name"),
    errno.ESTALE: InputError("the file has changed since it was opened"),
    errno.ELOOP: InputError("the link leads round in a circle"),
}


@contextmanager
def where_supported() -> Iterator[None]:
    """Skips a step that the file system does not offer. Any other failure is raised."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NOT_SUPPORTED:
            raise


def typed_path(text: str) -> Path:
    # Unlike Path.expanduser, this leaves "~nobody" alone instead of raising.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def data_folder() -> Path:
    override = os.environ.get("KRGLE_HOME")
    return typed_path(override) if override else user_data_path("krgle", appauthor=False)


def games_folder() -> Path:
    return data_folder() / "games"


def read_stream(stream: BinaryIO) -> str:
    # One byte over the limit is enough to refuse a file of any size.
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise RecordError("the file is over 1 MB, too large to be a game")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RecordError(
            "the file is not UTF-8: in your editor, use Save As and choose the UTF-8 encoding"
        ) from None


def read_file(path: Path) -> str:
    try:
        _refuse_folder(path)
        with path.open("rb") as stream:
            return read_stream(stream)
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: OSError) -> RecordError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return RecordError("there is no such file")
    if isinstance(error, PermissionError):
        return RecordError("you are not allowed to read it")
    return cause_of_failure(error)


def cause_of_failure(error: OSError) -> RecordError:
    """Returns the usual causes ready to translate, and the rest in the system's words."""
    if isinstance(error, TimeoutError):
        return RecordError("another running copy is holding the folder")
    if error.errno in _CAUSES:
        return RecordError(_CAUSES[error.errno].template)
    return RecordError("the system says: {words}", words=printable(error.strerror or str(error)))


def _refuse_folder(path: Path) -> None:
    # Left to itself, Windows calls this a lack of permission.
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))


def check_size(text: str) -> None:
    """Raises `OSError` for a text that would be refused when read back."""
    if len(text.encode()) > LARGEST_FILE:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))


def is_read_only(path: Path) -> bool:
    """Returns whether a file is there and must be kept. A rename would not ask, nor would root."""
    with suppress(OSError):
        return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))
    return False


def replace_file(path: Path, text: str) -> None:
    """Writes `path` so that, whenever the process dies, it holds the old text or the new."""
    check_size(text)
    if is_read_only(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # So that a symbolic link stays one. Unlike Path.resolve, this does not raise for a loop.
    path = Path(os.path.realpath(path))
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("wb") as stream:
            stream.write(text.encode())
            stream.flush()
            with where_supported():
                os.fsync(stream.fileno())
        with suppress(FileNotFoundError), where_supported():
            shutil.copymode(path, draft)
        _rename(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Asks for a rename to be written to the disk now. The file is in place even if this fails.

    Windows cannot open a folder for that, and macOS may leave it in the drive's cache.
    """
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _rename(draft: Path, path: Path) -> None:
    """Renames the draft, trying again while a program such as a virus scanner has `path` open."""
    for pause in _PAUSES_WHILE_IN_USE:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    try:
        draft.replace(path)
    except PermissionError as error:
        if path.is_file() and os.access(path, os.W_OK):
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY)) from error
        raise


def clear_old_drafts(folder: Path) -> None:
    """Deletes the drafts that killed copies left. A recent one may be a running copy's."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT_NAMES):
            if abs(time.time() - draft.stat().st_mtime) > _DRAFT_LIFETIME_SECONDS:
                draft.unlink()


def export_file(path: Path, text: str, *, overwrite: bool) -> None:
    """Writes a file of the user's choosing; without `overwrite`, only a new one."""
    _refuse_folder(path)
    # Unlike exists(), stat() does not pass over a loop of links or a name that cannot be.
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if overwrite:
        replace_file(path, text)
        return
    path.touch(exist_ok=False)
    try:
        replace_file(path, text)
    except OSError:
        path.unlink()
        raise


class SourceFile:
    """A file of the user's that a game was read from. It is written only with their leave."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._changed_when_read = self._changed()

    def overwrite(self, text: str) -> None:
        """Raises `OSError`, also if something else has changed the file meanwhile."""
        if self._changed() != self._changed_when_read:
            raise OSError(errno.ESTALE, os.strerror(errno.ESTALE))
        export_file(self.path, text, overwrite=True)
        self._changed_when_read = self._changed()

    def _changed(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_mtime_ns
        return None
