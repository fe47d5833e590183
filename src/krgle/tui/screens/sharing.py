"""Exporting a record, or copying it or a position."""

from datetime import date
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.play.session import Session
from krgle.play.sharing import export
from krgle.records.files import check_size
from krgle.records.record import SUFFIX
from krgle.rules import InputError, Position
from krgle.text.files import disk_trouble
from krgle.text.language import N_, _
from krgle.text.terms import refusal
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.dialogs import Confirmation, Dialog, Question
from krgle.tui.screens.table import TableScreen
from krgle.tui.widgets.controls import Label, TextField

SHARE_KEY = key("s", "share", N_("share"), N_("Export or copy the game"))


def share(screen: TableScreen[Any], session: Session, record: str, position: Position) -> None:
    """Asks how to share the game, does so, and says on `screen` how that went."""
    app, context = screen.app, screen.context

    def act(answer: str | None) -> None:
        if answer == "1":
            app.push_screen(ExportDialog(context, session, record), screen.say)
        elif answer:
            text = record if answer == "2" else str(position)
            try:
                check_size(text)
            except OSError as error:
                screen.say(_("Not exported: {cause}.").format(cause=disk_trouble(error)))
            else:
                app.copy_to_clipboard(text)
                screen.say(
                    _("Sent to the clipboard. If your terminal blocks that, export instead.")
                )

    offers = {
        "1": _("Export it to a file"),
        "2": _("Copy its record"),
        "3": _("Copy this position"),
    }
    app.push_screen(Question(context, _("Share the game"), offers), act)


class ExportDialog(Dialog[str]):
    """Writes a record where the player says, and returns a report of that."""

    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "export", help=N_("Export"))]

    def __init__(self, context: Context, session: Session, text: str) -> None:
        super().__init__(context, _("Export to which file?"))
        self._session, self._text = session, text
        self._field = TextField(f"krgle-{date.today()}{SUFFIX}", selected=True)
        self._problem = Label()

    def compose_answers(self) -> ComposeResult:
        yield from (self._field, self._problem, self.key_list("export"))

    def action_export(self, overwrite: bool = False) -> None:
        name = self._field.value
        try:
            self.dismiss(export(self._session, self._text, name, overwrite))
        except FileExistsError:
            question = _("{name} exists. Replace it?").format(name=Path(name.strip()).name)
            self.app.push_screen(
                Confirmation(self.context, question),
                lambda yes: self.action_export(overwrite=True) if yes else None,
            )
        except InputError as error:
            self._problem.show((refusal(error), self.context.look.styles.problem))
