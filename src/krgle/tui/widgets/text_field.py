"""A one-line field."""

from textual.widgets import Input

from krgle.rules.text import printable


class TextField(Input):
    def __init__(self, value: str, placeholder: str = "", *, selected: bool = False) -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=selected)
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        """Every insertion comes through here, pastes included."""
        super().replace(printable(text), start, end)
