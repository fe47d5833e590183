"""Small questions. Each returns its answer, and stands over the panel so that the board shows."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from krgle.text.language import N_, _
from krgle.text.prompts import yes_and_no_keys
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import BaseScreen, FocusFollower, bindings_for
from krgle.tui.widgets.controls import KeyList, Label

Answer = TypeVar("Answer")


class Dialog(FocusFollower[Answer], ModalScreen[Answer]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "dismiss", help=N_("Cancel"))]
    CSS_PATH = "../styles/dialog.tcss"
    STANDS_OVER_PANEL = True

    def __init__(self, context: Context, question: str) -> None:
        super().__init__()
        self.context, self._question = context, question
        self._box = VerticalGroup(id="dialog")

    def compose_answers(self) -> ComposeResult:
        raise NotImplementedError

    def key_list(self, *actions: str) -> KeyList:
        return KeyList(self.context.look.styles, bindings_for(self, *actions, "dismiss"))

    def compose(self) -> ComposeResult:
        self.on_resize()
        with self._box:
            yield Label(self._question, self.context.look.styles.strong, id="question")
            yield from self.compose_answers()

    def on_resize(self) -> None:
        below = next(it for it in reversed(self.app.screen_stack) if isinstance(it, BaseScreen))
        # Textual does not say which of the two screens hears of a new size first.
        below.refit()
        panel = below.dialog_place() if self.STANDS_OVER_PANEL else None
        self.set_class(bool(panel), "-over-panel")
        self.set_class(panel is not None and not panel, "-below-board")
        self._box.styles.offset = panel.offset - (1, 0) if panel else (0, 0)
        self._box.styles.width = panel.width + 1 if panel else None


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


class Question(_Choosing[str]):
    """Returns the key of the offer that is taken."""

    def __init__(
        self, context: Context, question: str, offers: Mapping[str, str], default: int = 0
    ) -> None:
        answers = [(name, offer, name) for name, offer in offers.items()]
        super().__init__(context, question, [*answers, ("Esc", _("Cancel"), None)], default)


class Confirmation(_Choosing[bool]):
    """No is the default, so that a stray Enter does nothing."""

    def __init__(self, context: Context, question: str) -> None:
        yes, no = yes_and_no_keys()
        super().__init__(context, question, [(yes, _("Yes"), True), (no, _("No"), False)], 1)
