"""Text, fields, rows of choices and lists of keys. Each is one widget, for a quick launch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, Static

from krgle.rules.text import printable
from krgle.text.language import N_, _
from krgle.tui.compat.input import TextEditor
from krgle.tui.drawing.look import TextStyles
from krgle.tui.keys import action_name, key, key_name

Value = TypeVar("Value")

CHANGE_THE_ROW: list[BindingType] = [
    key("left", "shift(-1)", help=N_("Change the row")),
    key("right,space", "shift(1)", help=N_("Change the row")),
]


class Label(Static):
    """Text that is never read as markup, so a name cannot be mistaken for any."""

    def __init__(self, text: str = "", style: str = "", *, id: str = "", classes: str = "") -> None:
        super().__init__(Content.styled(text, style), id=id or None, classes=classes)

    def show(self, *lines: Content | tuple[str, str]) -> None:
        """Shows the lines, each given as content or as its text and style."""
        content = Content("\n").join(Content.assemble(line) for line in lines)
        if not (isinstance(self.content, Content) and self.content.is_same(content)):
            self.update(content, layout=self.styles.is_auto_height)


class TextField(Input, TextEditor):
    def __init__(self, value: str, placeholder: str = "", *, selected: bool = False) -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=selected)
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        """Inserts typed or pasted text, without its control characters."""
        super().replace(printable(text), start, end)


class Choice(Widget, Generic[Value], can_focus=True):
    """A row of a form. Left and Right change it at once, which leaves Up, Down and Enter free."""

    BINDINGS: ClassVar[list[BindingType]] = CHANGE_THE_ROW

    @dataclass
    class Changed(Message):
        row: Widget

    def __init__(
        self,
        title: str,
        options: Mapping[Value, str],
        value: Value,
        styles: TextStyles,
        indent: int = 12,
    ) -> None:
        super().__init__()
        self._title, self._options, self._text_styles = title.ljust(indent), options, styles
        self.value = value

    def choose(self, value: Value) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed(self))

    def show(self, options: Mapping[Value, str], value: Value) -> None:
        """Changes the row without telling anybody."""
        if (options, value) != (self._options, self.value):
            self._options, self.value = options, value
            self.refresh(layout=True)

    def action_shift(self, by: int) -> None:
        values = list(self._options)
        self.choose(values[(values.index(self.value) + by) % len(values)])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Taking the focus may scroll the row away before the button comes up.
        if "option" in event.style.meta:
            self.choose(list(self._options)[event.style.meta["option"] % len(self._options)])

    def render(self) -> Content:
        """Returns all the options or, where they would not fit in the row, the chosen one."""
        styles, at = self._text_styles, list(self._options).index(self.value)
        # With few colours the focus needs a sign of its own.
        sign = "►" if self.has_focus and self.app.native_ansi_color else "•"
        chosen = self._options[self.value], styles.banner if self.has_focus else styles.strong
        options = [
            _option(index, f"({sign}) ", chosen) if index == at else _option(index, "( ) ", name)
            for index, name in enumerate(self._options.values())
        ]
        if (
            len(self._title) + sum(option.cell_length + 2 for option in options) - 2
            > self.size.width
        ):
            options = [_option(at - 1, "◄"), _option(at, chosen), _option(at + 1, "►")]
        return Content(self._title) + Content("  ").join(options)


def _option(index: int, *parts: str | tuple[str, str]) -> Content:
    return Content.assemble(*parts).stylize(Style.from_meta({"option": index}))


class KeyList(Label):
    """Some of a screen's keys, each with its words and each clickable."""

    def __init__(self, styles: TextStyles, bindings: Iterable[Binding] = (), id: str = "") -> None:
        super().__init__(id=id)
        self._text_styles = styles
        self.show_keys(bindings)

    def show_keys(
        self, bindings: Iterable[Binding], labels: Mapping[str, str] | None = None
    ) -> None:
        """Shows the keys. `labels` has words, by action, to use in place of a key's own."""
        bindings = list(bindings)
        width = max((len(key_name(binding)) for binding in bindings), default=0) + 2
        self.show(
            *(
                Content.assemble(
                    (key_name(binding).ljust(width), self._text_styles.accent),
                    (labels or {}).get(action_name(binding)) or _(binding.tooltip),
                ).stylize(Style.from_meta({"action": binding.action}))
                for binding in bindings
            )
        )

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self.app.run_action(action, self.screen)


class Footer(KeyList):
    """The keys in one row. Where they will not fit, the last two stay."""

    _shown: object = None

    def show_keys(
        self, bindings: Iterable[Binding], labels: Mapping[str, str] | None = None
    ) -> None:
        styles, shown = self._text_styles, (bindings, labels, self.app.size.width)
        if shown == self._shown:
            return
        self._shown = shown
        keys = [
            Content.assemble(
                (key_name(binding), styles.accent),
                (
                    f" {(labels or {}).get(action_name(binding)) or _(binding.description)}",
                    styles.quiet,
                ),
            ).stylize(Style.from_meta({"action": binding.action}))
            for binding in bindings
        ]
        while len(keys) > 2 and sum(len(text) + 2 for text in keys) > self.app.size.width + 1:
            del keys[-3]
        self.show(Content("  ").join(keys))
