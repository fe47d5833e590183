"""A question with a few answers."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from krgle.play.language import _
from krgle.play.wording.prompts import yes_and_no_keys
from krgle.tui.host import on_keys
from krgle.tui.screens.dialog import Dialog
from krgle.tui.widgets.answer_list import AnswerList
from krgle.tui.widgets.text import Text


class Answer(NamedTuple):
    key: str
    text: str
    act: Callable[[], object] = lambda: None


class Question(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("up,left,shift+tab", "shift(-1)"),
        on_keys("down,right,tab", "shift(1)"),
        on_keys("enter,space", "answer"),
    ]

    def __init__(self, question: str, answers: list[Answer], default: int = 0) -> None:
        super().__init__()
        self._question, self._answers = question, answers
        self._list = AnswerList([(answer.key, answer.text) for answer in answers], default)
        for index, answer in enumerate(answers):
            binding = on_keys(answer.key, f"answer({index})")
            self._bindings.bind(binding.key, binding.action, priority=binding.priority)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Text(self._question, "strong", classes="question")
            yield self._list

    def action_shift(self, by: int) -> None:
        self._list.shift(by)

    def action_answer(self, index: int | None = None) -> None:
        if self.action_close():
            self._answers[self._list.index if index is None else index].act()

    def on_answer_list_clicked(self, message: AnswerList.Clicked) -> None:
        self.action_answer(message.index)


def choice(question: str, offers: Mapping[str, Callable[[], object]]) -> Question:
    answers = [Answer(str(key), *offer) for key, offer in enumerate(offers.items(), 1)]
    return Question(question, [*answers, Answer("Esc", _("Cancel"))])


def confirmation(question: str, act: Callable[[], object]) -> Question:
    """No is the default, so that a stray Enter does nothing."""
    yes, no = yes_and_no_keys()
    return Question(question, [Answer(yes, _("Yes"), act), Answer(no, _("No"))], default=1)
