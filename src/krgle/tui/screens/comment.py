"""Reading and writing the comment on a turn."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import TextArea

from krgle.play.comment import CommentDraft
from krgle.rules.text import printable_lines
from krgle.text.language import N_, _
from krgle.tui.compat.input import TextEditor
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.dialogs import Confirmation, Dialog
from krgle.tui.widgets.controls import Label


class CommentReader(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape,enter,o", "dismiss", help=N_("Done"))]
    STANDS_OVER_PANEL = False

    def __init__(self, context: Context, comment: str) -> None:
        super().__init__(context, _("Comment"))
        self._comment = comment

    def compose_answers(self) -> ComposeResult:
        yield from (VerticalScroll(Label(self._comment)), self.key_list())


class _CommentArea(TextArea, TextEditor):
    pass


class CommentEditor(Dialog[str]):
    """Returns a report of where the comment went."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept", help=N_("Done")),
        key("escape", "cancel"),
    ]

    def __init__(self, context: Context, draft: CommentDraft) -> None:
        super().__init__(context, _("Comment"))
        self._draft = draft
        self._area = _CommentArea(draft.text, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    def compose_answers(self) -> ComposeResult:
        yield from (self._area, self.key_list("accept"))

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def on_text_area_changed(self) -> None:
        if (shown := printable_lines(self._area.text)) != self._area.text:
            self._area.text = shown
            self.on_mount()
        self._draft.write(shown)

    def action_cancel(self) -> None:
        self._draft.cancel()
        self.dismiss()

    def action_accept(self) -> None:
        if not self._draft.is_changed:
            self.action_cancel()
        elif self._draft.question:
            self.app.push_screen(Confirmation(self.context, self._draft.question), self._commit)
        else:
            self._commit(into_source=False)

    def _commit(self, into_source: bool | None) -> None:
        self.dismiss(self._draft.commit(bool(into_source)))
