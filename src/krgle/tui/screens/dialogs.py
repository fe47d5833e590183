"""Small questions. Each returns its answer, and stands over the panel so that the board shows."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from krgle.records.files import export_file, typed_path
from krgle.records.record import SUFFIX
from krgle.rules.text import printable
from krgle.text.files import disk_trouble
from krgle.text.language import N_, _
from krgle.text.prompts import yes_and_no_keys
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, bindings_for
from krgle.tui.widgets.controls import KeyList, Label, TextField

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "dismiss", help=N_("Cancel"))]

    def __init__(self, context: Context, question: str) -> None:
        super().__init__()
        self.context, self._question = context, question
        self._box = VerticalGroup(id="dialog")

    def compose_answers(self) -> ComposeResult:
        raise NotImplementedError

    def key_list(self, *actions: str) -> KeyList:
        return KeyList(self.context.look, bindings_for(self, *actions, "dismiss"))

    def compose(self) -> ComposeResult:
        self.on_resize()
        with self._box:
            yield Label(self._question, self.context.look.styles.strong, id="question")
            yield from self.compose_answers()

    def on_resize(self) -> None:
        panels = [panel for screen in self.app.screen_stack for panel in screen.query("#panel")]
        has_panel = bool(panels) and panels[-1].display
        self.set_class(has_panel, "-over-panel")
        self.set_class(bool(panels) and not has_panel, "-below-board")
        self._box.styles.offset = panels[-1].region.offset - (1, 0) if has_panel else (0, 0)
        self._box.styles.width = panels[-1].region.width + 1 if has_panel else None


class _Answers(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,shift+tab", "cursor_up"),
        key("right,tab", "cursor_down"),
        key("space", "select"),
    ]


class _Choosing(Dialog[Answer]):
    """Answers in a list, each with a key of its own."""

    def __init__(
        self,
        context: Context,
        question: str,
        answers: Sequence[tuple[str, str, Answer | None]],
        default: int = 0,
    ) -> None:
        super().__init__(context, question)
        self._answers, self._default = answers, default

    def compose_answers(self) -> ComposeResult:
        width = max(len(name) for name, _text, _value in self._answers) + 1
        lines = (Content(f" {name:{width}} {text}") for name, text, _value in self._answers)
        answers = _Answers(*lines, compact=True)
        answers.highlighted = self._default
        yield answers

    def on_key(self, event: events.Key) -> None:
        for name, _text, value in self._answers:
            if event.key.lower() == name:
                self.dismiss(value)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.dismiss(self._answers[message.option_index][2])


class Question(_Choosing[int]):
    """Returns the index of the offer that is taken."""

    def __init__(self, context: Context, question: str, offers: Sequence[str]) -> None:
        answers = [(str(index + 1), offer, index) for index, offer in enumerate(offers)]
        super().__init__(context, question, [*answers, ("Esc", _("Cancel"), None)])


class Confirmation(_Choosing[bool]):
    """No is the default, so that a stray Enter does nothing."""

    def __init__(self, context: Context, question: str) -> None:
        yes, no = yes_and_no_keys()
        super().__init__(context, question, [(yes, _("Yes"), True), (no, _("No"), False)], 1)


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
