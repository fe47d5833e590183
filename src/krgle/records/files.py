"""Where krgle keeps its files, and how it reads and writes one safely."""

import errno
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from krgle.records.record import RecordError
from krgle.rules.errors import N_

LARGEST_FILE = 1_000_000


def typed_path(text: str) -> Path:
    # Unlike Path.expanduser, this leaves "~nobody" alone instead of raising.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def data_folder() -> Path:
    override = os.environ.get("KRGLE_HOME")
    return typed_path(override) if override else user_data_path("krgle", appauthor=False)


def read_stream(stream: BinaryIO) -> str:
    # One byte over the limit is enough to refuse a file of any size.
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise RecordError(N_("the file is over 1 MB, too large to be a game"))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RecordError(
            N_("the file is not UTF-8: in your editor, use Save As and choose the UTF-8 encoding")
        ) from None


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except (FileNotFoundError, NotADirectoryError):
        raise RecordError(N_("there is no such file")) from None
    except IsADirectoryError:
        raise RecordError(N_("this is a folder, not a file")) from None
    except PermissionError:
        raise RecordError(N_("you are not allowed to read the file")) from None
    except OSError as error:
        raise RecordError(N_("the file cannot be read: {cause}"), cause=error.strerror) from None


def replace_file(path: Path, text: str) -> None:
    """Write `path` so that, whenever the process dies, it holds the old text or the new."""
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("wb") as stream:
            stream.write(text.encode())
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def export_file(path: Path, text: str, *, overwrite: bool) -> None:
    """Write a file of the user's choosing; without `overwrite`, only a new one."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if overwrite:
        replace_file(path.resolve(), text)
        return
    path.touch(exist_ok=False)
    try:
        replace_file(path, text)
    except OSError:
        path.unlink()
        raise
