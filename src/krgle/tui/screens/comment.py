"""Writing a comment on a turn."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import TextArea

from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording.files import disk_trouble, not_saved
from krgle.records.record import Note
from krgle.records.writer import write_record
from krgle.rules.errors import N_
from krgle.rules.text import printable, printable_lines
from krgle.tui.keys import key
from krgle.tui.screens.base import Context
from krgle.tui.screens.dialogs import Confirmation, Dialog


class CommentEditor(Dialog[str]):
    """Saves the comment, and returns a report of that."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept", help=N_("Done")),
        key("escape", "cancel"),
    ]

    def __init__(self, context: Context, session: Session, turn_count: int) -> None:
        super().__init__(context, _("Comment"))
        self._session, self._turn_count = session, turn_count
        self._before = session.record.notes.get(turn_count, Note()).comment
        self._area = TextArea(self._before, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False
        self._is_answered = False

    def compose_answers(self) -> ComposeResult:
        yield from (self._area, self.key_list("accept"))

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def on_text_area_changed(self) -> None:
        if (shown := printable_lines(self._area.text)) != self._area.text:
            self._area.text = shown
            self.on_mount()

    def on_unmount(self) -> None:
        """The program is ending round the editor, as on Ctrl+C, and what was typed is kept."""
        if not self._is_answered and self._comment != self._before:
            self._session.record.annotate(self._turn_count, comment=self._comment)
            self._session.save_notes()

    @property
    def _comment(self) -> str:
        return "\n".join(map(str.strip, printable_lines(self._area.text).strip().split("\n")))

    def action_cancel(self) -> None:
        self._is_answered = True
        self.dismiss()

    def action_accept(self) -> None:
        comment, session = self._comment, self._session
        if comment == self._before:
            self.dismiss()
            return
        session.record.annotate(self._turn_count, comment=comment)
        if session.source and session.is_only_in_source:
            question = _("Write your notes into {name}? If not, a copy goes to Saved games.")
            question = question.format(name=printable(session.source.path.name))
            self.app.push_screen(Confirmation(self.context, question), self._save)
        else:
            self._save(into_source=False)

    def _save(self, into_source: bool | None) -> None:
        report = _("The comment is saved.")
        try:
            if into_source and self._session.source:
                self._session.source.overwrite(write_record(self._session.record))
            else:
                self._session.save_notes()
        except OSError as error:
            self._session.save_notes()
            report = _("Saved as a copy instead: {cause}.").format(cause=disk_trouble(error))
        trouble, self._is_answered = self._session.save_error, True
        self.dismiss(not_saved(trouble) if trouble else report)
