"""Exporting a record, or copying it or a position."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.records.files import check_size, export_file, typed_path
from krgle.records.record import SUFFIX
from krgle.rules import Position
from krgle.rules.text import printable
from krgle.text.files import disk_trouble
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.dialogs import Confirmation, Dialog, Question
from krgle.tui.screens.table import TableScreen
from krgle.tui.widgets.controls import Label, TextField

SHARE_KEY = key("s", "share", N_("share"), N_("Export or copy the game"))


def share(screen: TableScreen[Any], record: str, source: Path | None, position: Position) -> None:
    """Asks how to share the game, does so, and says on `screen` how that went."""
    app, context = screen.app, screen.context

    def act(answer: int | None) -> None:
        if answer == 0:
            app.push_screen(ExportDialog(context, record, source), screen.say)
        elif answer:
            text = record if answer == 1 else str(position)
            try:
                check_size(text)
            except OSError as error:
                screen.say(_("Not exported: {cause}.").format(cause=disk_trouble(error)))
            else:
                app.copy_to_clipboard(text)
                screen.say(
                    _("Sent to the clipboard. If your terminal blocks that, export instead.")
                )

    offers = [_("Export it to a file"), _("Copy its record"), _("Copy this position")]
    app.push_screen(Question(context, _("Share the game"), offers), act)


class ExportDialog(Dialog[str]):
    """Writes a record where the player says, and returns a report of that."""

    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "export", help=N_("Export"))]

    def __init__(self, context: Context, text: str, source: Path | None) -> None:
        """`source` is the file that the game came from, which is never written to."""
        super().__init__(context, _("Export to which file?"))
        self._text, self._source = text, source
        self._field = TextField(f"krgle-{date.today()}{SUFFIX}", selected=True)
        self._problem = Label()

    def compose_answers(self) -> ComposeResult:
        yield from (self._field, self._problem, self.key_list("export"))

    def action_export(self, overwrite: bool = False) -> None:
        path = typed_path(self._field.value.strip())
        try:
            if self._is_source(path):
                self._complain(_("The game was opened from that file: choose another."))
                return
            export_file(path, self._text, overwrite=overwrite)
        except FileExistsError:
            question = _("{name} exists. Replace it?").format(name=path.name)
            self.app.push_screen(
                Confirmation(self.context, question),
                lambda yes: self.action_export(overwrite=True) if yes else None,
            )
        except OSError as error:
            self._complain(_("Not exported: {cause}.").format(cause=disk_trouble(error)))
        else:
            self.dismiss(_("Exported to {path}").format(path=printable(str(path.absolute()))))

    def _complain(self, text: str) -> None:
        self._problem.show((text, self.context.look.styles.problem))

    def _is_source(self, path: Path) -> bool:
        with suppress(OSError):
            return self._source is not None and path.samefile(self._source)
        return False
