"""The base of every full screen: the settings and the look, a footer, help, and a least size."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from krgle.play.destination import Destination
from krgle.rules import Rules
from krgle.text.language import N_, _
from krgle.tui.compat.input import TextEditor
from krgle.tui.context import Context
from krgle.tui.keys import action_name, help_rows, key
from krgle.tui.widgets.controls import Footer, Label

if TYPE_CHECKING:
    from krgle.play.session import Session

Answer = TypeVar("Answer")
MENU_KEY = key("m", "app.menu", N_("menu"), N_("Back to the menu"))


@dataclass
class Open(Message):
    """Asks the app to put this in place of whatever is open."""

    destination: Destination


@cache
def declared_keys(screen: type[Screen[Any]]) -> list[Binding]:
    """Returns a screen's own keys first, then those that it inherits."""
    declared = (vars(kind).get("BINDINGS", ()) for kind in screen.__mro__)
    return [each for bindings in declared for each in bindings if isinstance(each, Binding)]


def bindings_for(screen: Screen[Any], *actions: str) -> list[Binding]:
    by_action = {action_name(binding): binding for binding in reversed(declared_keys(type(screen)))}
    return [by_action[action] for action in actions]


class FocusFollower(Screen[Answer]):
    """A screen that scrolls from the top only as far as shows what takes the keys."""

    def on_resize(self) -> None:
        self.call_after_refresh(self._scroll_to_focus)

    def scroll_to_center(self, *_arguments: Any, **_options: Any) -> None:
        """Takes the place of what Textual does when the focus goes out of view."""
        self.call_after_refresh(self._scroll_to_focus)

    def _scroll_to_focus(self) -> None:
        if self.focused:
            for container in self.focused.ancestors:
                if isinstance(container, Widget):
                    container.scroll_to(y=0, animate=False, immediate=True)
            self.focused.scroll_visible(animate=False, immediate=True)


class BaseScreen(FocusFollower[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key(
            "k", "next_look", help=N_("Change the colours, or use ASCII if stones look like boxes")
        ),
        key("question_mark,f1", "help", N_("help"), N_("Rules, marks, keys and how to win")),
        key("q", "app.quit", N_("quit"), N_("Quit; games save themselves")),
    ]
    SMALLEST = Size(40, 16)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self._too_small = Label(id="too-small")
        self._footer, self._fitted_for = Footer(context.look.styles), context.look

    @property
    def rules(self) -> Rules:
        """Those for the help to explain."""
        return self.context.settings.rules

    @property
    def session(self) -> "Session | None":
        """The game on this screen."""
        return None

    def compose_content(self) -> ComposeResult:
        raise NotImplementedError

    def footer_actions(self) -> list[str]:
        """Returns the keys for the footer, in order. It adds help and quitting."""
        raise NotImplementedError

    def footer_labels(self) -> dict[str, str]:
        """Returns words, by action, for the footer to use in place of a key's own."""
        return {}

    def question_before_leaving(self) -> str:
        """Returns what to ask if leaving would lose something, or else an empty string."""
        return ""

    def fit(self, width: int, height: int) -> None:
        """Sizes what CSS cannot, such as a board, which grows in steps."""

    def dialog_place(self) -> Region | None:
        """Returns the panel's place if the screen has a board, which is empty if it has no room."""
        return None

    def compose(self) -> ComposeResult:
        self.refit()
        yield from self.compose_content()
        yield from (self._footer, self._too_small)

    @property
    def is_too_small(self) -> bool:
        return (
            self.app.size.width < self.SMALLEST.width or self.app.size.height < self.SMALLEST.height
        )

    def show_footer(self) -> None:
        # In a text field, ? and q are letters like any other.
        last = () if isinstance(self.focused, TextEditor) else ("help", "app.quit")
        self._footer.show_keys(
            bindings_for(self, *self.footer_actions(), *last), self.footer_labels()
        )

    def refit(self) -> None:
        request = _("Please make the window at least {width}x{height}. m: menu, q: quit")
        self._too_small.show((request.format(**self.SMALLEST._asdict()), ""))
        self._too_small.display = self.is_too_small
        if self._fitted_for != self.context.look:
            self._fitted_for = self.context.look
            for widget in self.query("*"):
                widget.refresh()
        # A window that is too small shows only the request, so nothing need fit in it.
        self.fit(*map(max, self.app.size, self.SMALLEST))
        self.show_footer()

    def on_resize(self) -> None:
        self.refit()

    def on_screen_resume(self) -> None:
        self.context.session = self.session
        # The screen above may have flipped the board or changed its colours.
        if self._fitted_for != self.context.look:
            self.refit()

    def action_next_look(self) -> None:
        self.context.choose_next_look()
        self.refit()

    def action_help(self) -> None:
        from krgle.tui.screens.help import HelpScreen

        own = declared_keys(type(self))
        taken = {name for binding in own if binding.tooltip for name in binding.key.split(",")}
        widgets = [
            active.binding
            for name, active in self.active_bindings.items()
            if name not in taken and active.node not in (self, self.app)
        ]
        keys = help_rows([*widgets, *Binding.make_bindings(own)])
        self.app.push_screen(HelpScreen(self.context.look, self.rules, keys))
