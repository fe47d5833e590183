"""Stock widgets, each with the one change that the game needs."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Footer, Input, OptionList, RadioButton, RadioSet, Static

from krgle.rules.text import printable
from krgle.text.language import N_, _
from krgle.tui.compat.input import TextEditor
from krgle.tui.drawing.look import Look
from krgle.tui.keys import key, key_name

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
        """Each line is content, or its text and style."""
        content = Content("\n").join(Content.assemble(line) for line in lines)
        if not (isinstance(self.content, Content) and self.content.is_same(content)):
            self.update(content, layout=self.styles.is_auto_height)


class TextField(Input, TextEditor):
    def __init__(self, value: str, placeholder: str = "", *, selected: bool = False) -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=selected)
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        """Every insertion comes through here, pastes included."""
        super().replace(printable(text), start, end)


class FormRow(HorizontalGroup):
    def __init__(self, label: str, *controls: Widget, id: str | None = None) -> None:
        super().__init__(Label(label, classes="label"), *controls, id=id)


class _Button(RadioButton):
    def __init__(self, text: Content, value: bool) -> None:
        super().__init__(text, value, compact=True)
        self.text = text

    def render(self) -> Content:
        """The stock button has one line, and is on or off by its colour alone."""
        name, *details = self.text.split("\n")
        name = name.stylize(self.get_visual_style("toggle--label")) if self.value else name
        is_in_hand = self.value and self.parent is self.screen.focused
        button = (
            "(►) "
            if is_in_hand and self.app.native_ansi_color
            else "(•) "
            if self.value
            else "( ) "
        )
        return Content("\n").join([Content(button) + name, *details])


class Choice(RadioSet, Generic[Value], inherit_bindings=False):
    """A row of a form. Left and Right change it at once, which leaves Up, Down and Enter free."""

    BINDINGS: ClassVar[list[BindingType]] = CHANGE_THE_ROW

    def __init__(self, labels: Mapping[Value, str | Content], value: Value, id: str = "") -> None:
        self._values = list(labels)
        self._buttons = [
            _Button(Content.assemble(label), each == value) for each, label in labels.items()
        ]
        super().__init__(*self._buttons, id=id or None, compact=True)

    @property
    def value(self) -> Value:
        return self._values[self._index]

    @value.setter
    def value(self, value: Value) -> None:
        self._buttons[self._values.index(value)].value = True

    def value_of(self, widget: Widget | None) -> list[Value]:
        """The value of this button, if it is one of the row's."""
        return [
            value for value, it in zip(self._values, self._buttons, strict=True) if it is widget
        ]

    def relabel(self, value: Value, text: Content) -> None:
        button = self._buttons[self._values.index(value)]
        button.text = text
        button.refresh()

    def action_shift(self, by: int) -> None:
        self._buttons[(self._index + by) % len(self._buttons)].value = True

    @property
    def _index(self) -> int:
        if self.pressed_button:
            return self.pressed_index
        return next(index for index, button in enumerate(self._buttons) if button.value)


class KeyFooter(Footer):
    """The stock footer builds itself again at every change of focus, whatever it would show."""

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._shown: list[Binding] = []

    def compose(self) -> ComposeResult:
        # Otherwise it begins empty, and the whole screen is laid out twice.
        self.bindings_changed(self.screen)
        self._shown = self._offered()
        yield from super().compose()

    async def recompose(self) -> None:
        if self.is_attached and self._offered() != self._shown:
            await super().recompose()

    def _offered(self) -> list[Binding]:
        return [each.binding for each in self.screen.active_bindings.values() if each.binding.show]


class KeyList(OptionList, can_focus=False):
    """Some of a screen's keys, each with its words and each clickable."""

    def __init__(self, look: Look, bindings: Iterable[Binding] = (), id: str = "") -> None:
        super().__init__(id=id or None, compact=True)
        self._look = look
        self._actions: list[str] = []
        self.show(bindings)

    def show(self, bindings: Iterable[Binding], labels: Mapping[str, str] | None = None) -> None:
        """`labels` has words, by action, to use in place of a key's own."""
        bindings = list(bindings)
        self._actions = [binding.action for binding in bindings]
        width = max((len(key_name(binding)) for binding in bindings), default=0) + 2
        self.set_options(
            Content.assemble(
                (key_name(binding).ljust(width), self._look.styles.accent),
                (labels or {}).get(binding.action) or _(binding.tooltip),
            )
            for binding in bindings
        )

    async def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        message.stop()
        self.highlighted = None
        await self.app.run_action(self._actions[message.option_index], self.screen)
