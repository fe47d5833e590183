"""Reading and writing the comment on a turn."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import TextArea

from krgle.play.session import Session
from krgle.records.notes import Note
from krgle.records.writer import write_record
from krgle.rules.text import printable, printable_lines
from krgle.text.files import disk_trouble, not_saved
from krgle.text.language import N_, _
from krgle.tui.compat.input import TextEditor
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.dialogs import Confirmation, Dialog
from krgle.tui.widgets.controls import Label


class CommentReader(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape,enter,z", "dismiss", help=N_("Done"))]
    STANDS_OVER_PANEL = False

    def __init__(self, context: Context, comment: str) -> None:
        super().__init__(context, _("Comment"))
        self._comment = comment

    def compose_answers(self) -> ComposeResult:
        yield from (VerticalScroll(Label(self._comment)), self.key_list())


class _CommentArea(TextArea, TextEditor):
    pass


class CommentEditor(Dialog[str]):
    """Saves the comment as it is typed, since a closing terminal gives no time to.

    Returns a report of where it went.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept", help=N_("Done")),
        key("escape", "cancel"),
    ]

    def __init__(self, context: Context, session: Session, turn_count: int) -> None:
        super().__init__(context, _("Comment"))
        self._session, self._turn_count = session, turn_count
        self._before = session.record.notes.get(turn_count, Note()).comment
        self._area = _CommentArea(self._before, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False
        self._had_file = session.has_file

    def compose_answers(self) -> ComposeResult:
        yield from (self._area, self.key_list("accept"))

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def on_text_area_changed(self) -> None:
        if (shown := printable_lines(self._area.text)) != self._area.text:
            self._area.text = shown
            self.on_mount()
        self._session.set_comment(self._turn_count, self._comment)

    @property
    def _comment(self) -> str:
        return "\n".join(map(str.strip, printable_lines(self._area.text).strip().split("\n")))

    def action_cancel(self) -> None:
        self._session.set_comment(self._turn_count, self._before)
        if not self._had_file:
            self._session.delete_file()
        self.dismiss()

    def action_accept(self) -> None:
        session = self._session
        session.set_comment(self._turn_count, self._comment)
        if self._comment == self._before:
            self.action_cancel()
        elif session.source and not self._had_file:
            question = _("Write your notes into {name}? If not, a copy goes to Saved games.")
            question = question.format(name=printable(session.source.path.name))
            self.app.push_screen(Confirmation(self.context, question), self._finish)
        else:
            self._finish(into_source=False)

    def _finish(self, into_source: bool | None) -> None:
        session, report = self._session, _("The comment is saved.")
        try:
            if into_source and session.source:
                session.source.overwrite(write_record(session.record))
                session.delete_file()
        except OSError as error:
            report = _("Saved as a copy instead: {cause}.").format(cause=disk_trouble(error))
        self.dismiss(not_saved(session.save_error) if session.save_error else report)
