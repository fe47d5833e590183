"""Rules, marks and keys, over whatever screen asked for them."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll

from krgle.play.language import _
from krgle.rules import Rules
from krgle.tui.drawing.help_pages import keys_page, marks_page, rules_page
from krgle.tui.host import on_keys
from krgle.tui.screens.dialog import Dialog
from krgle.tui.widgets.key_bar import Command, KeyBar
from krgle.tui.widgets.page import Content, Page
from krgle.tui.widgets.text import Text


class HelpScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("question_mark,f1,q", "close"),
        on_keys("left,shift+tab", "turn_by(-1)"),
        on_keys("right,tab,space,enter", "turn_by(1)"),
        *(on_keys(str(index + 1), f"turn_to({index})") for index in range(3)),
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._pages: list[tuple[str, Content]] = [
            (_("Rules"), partial(rules_page, rules)),
            (_("Marks"), marks_page),
            (_("Keys"), keys_page),
        ]
        self._index = 0
        self._heading = Text(self._heading_text(), "strong", classes="question")
        self._page = Page(self._pages[0][1])

    def compose(self) -> ComposeResult:
        tabs = [
            Command(str(index + 1), title.lower(), f"turn_to({index})")
            for index, (title, _content) in enumerate(self._pages)
        ]
        turn = Command(self.host.look.glyphs.left_right, _("turn the page"), "turn_by(1)")
        with Vertical(id="help"):
            yield self._heading
            yield VerticalScroll(self._page)
            yield KeyBar([*tabs, turn, Command("Esc", _("close"), "close")])

    def action_turn_by(self, pages: int) -> None:
        self.action_turn_to((self._index + pages) % len(self._pages))

    def action_turn_to(self, index: int) -> None:
        self._index = index
        self._heading.show(self._heading_text())
        self._page.show(self._pages[index][1])

    def _heading_text(self) -> str:
        return f"{self._pages[self._index][0]} ({self._index + 1}/{len(self._pages)})"
