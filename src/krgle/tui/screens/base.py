"""What every full screen has: the settings and the look, a footer, help, and a least size."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input

from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.rules import Rules
from krgle.text.language import N_, _
from krgle.text.terms import side_initials
from krgle.tui.drawing.look import THEMES, Colours, Look
from krgle.tui.keys import help_rows, key, key_name
from krgle.tui.widgets.controls import KeyFooter, Label

_KEPT_WHEN_NARROW = 2


@dataclass
class Context:
    """What the app lends to every screen."""

    settings: Settings
    colours: Colours
    ascii_only: bool

    def choose_next_look(self) -> None:
        """Goes through the themes, where there are colours enough, and then to ASCII."""
        look, first = self.look, next(iter(THEMES))
        if self.settings.ascii and not self.ascii_only:
            self.settings.remember(ascii=False)
        elif look.has_many_colours and (look.next_theme != first or self.ascii_only):
            self.settings.remember(theme=look.next_theme)
        elif not self.ascii_only:
            self.settings.remember(ascii=True, theme=first if look.has_many_colours else look.theme)

    @property
    def look(self) -> Look:
        theme, flipped = self.settings.theme, self.settings.flipped
        return Look(
            self.colours, self.ascii_only or self.settings.ascii, theme, flipped, side_initials()
        )


@dataclass
class OpenGame(Message):
    """Asks the app to put this game in place of whatever is open."""

    session: Session
    warning: str = ""
    is_review_wanted: bool = False


@dataclass
class StudyOpened(Message):
    """Tells the app of a game whose comments must be saved before leaving."""

    session: Session


def declared_keys(screen: Screen[Any]) -> list[Binding]:
    """A screen's own keys first, then those that it inherits."""
    declared = (vars(kind).get("BINDINGS", ()) for kind in type(screen).__mro__)
    return [each for bindings in declared for each in bindings if isinstance(each, Binding)]


def bindings_for(screen: Screen[Any], *actions: str) -> list[Binding]:
    by_action = {binding.action: binding for binding in reversed(declared_keys(screen))}
    return [by_action[action] for action in actions]


class FullScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("question_mark,f1", "help", N_("help"), N_("Rules, marks, keys and how to win")),
        key("q", "app.quit", N_("quit"), N_("Quit; games save themselves")),
    ]
    SMALLEST = Size(40, 16)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self._too_small = Label(id="too-small")

    @property
    def rules(self) -> Rules:
        """Those for the help to explain."""
        return self.context.settings.rules

    def compose_content(self) -> ComposeResult:
        raise NotImplementedError

    def footer_actions(self) -> list[str]:
        """Which keys the footer offers just now, in order. It adds help and quitting."""
        raise NotImplementedError

    def fit(self, width: int, height: int) -> None:
        """Size what CSS cannot, such as a board, which grows in steps."""

    def compose(self) -> ComposeResult:
        self.refit()
        yield from self.compose_content()
        yield KeyFooter()
        yield self._too_small

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The footer shows these, so here they are put in order, translated and made to fit."""
        # In a text field, ? and q are letters like any other.
        last = () if isinstance(self.focused, Input) else ("help", "app.quit")
        shown = [
            replace(it, key=it.key.split(",")[0], show=True, description=_(it.description))
            for it in bindings_for(self, *self.footer_actions(), *last)
        ]
        while len(shown) > _KEPT_WHEN_NARROW and _width_of(shown) > self.app.size.width:
            del shown[-_KEPT_WHEN_NARROW - 1]
        in_footer = {binding.key: ActiveBinding(self, binding, True) for binding in shown}
        others = {name: it for name, it in super().active_bindings.items() if name not in in_footer}
        return in_footer | others

    def on_resize(self) -> None:
        self.refit()

    def refit(self) -> None:
        (width, height), (least_width, least_height) = self.app.size, self.SMALLEST
        request = _("Please make the window at least {width}x{height}. m: menu, q: quit")
        self._too_small.show((request.format(width=least_width, height=least_height), ""))
        self._too_small.display = width < least_width or height < least_height
        self.fit(width, height)
        if self.is_mounted:
            self.refresh_bindings()

    def action_help(self) -> None:
        from krgle.tui.screens.help import HelpScreen

        own = declared_keys(self)
        taken = {name for binding in own if binding.tooltip for name in binding.key.split(",")}
        active = super().active_bindings.items()
        focused = [
            it.binding for name, it in active if it.node is self.focused and name not in taken
        ]
        keys = help_rows([*focused, *Binding.make_bindings(own)])
        self.app.push_screen(HelpScreen(self.context.look, self.rules, keys))


def _width_of(footer_keys: list[Binding]) -> int:
    return sum(len(f" {key_name(it)} {it.description} ") for it in footer_keys) - 1
