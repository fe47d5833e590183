"""The app: it opens screens. Nothing in `tui` imports it."""

import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TextIO

from rich.console import RenderableType
from textual.app import App
from textual.binding import BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from krgle.play.destination import Destination, OpenGame, Page, Puzzles
from krgle.play.settings import Settings
from krgle.tui.compat import terminal
from krgle.tui.compat.input import InputQueueApp
from krgle.tui.compat.parser import patch_parser
from krgle.tui.context import Context
from krgle.tui.drawing.look import ACCENT, FIELD, PAPER, TEXT
from krgle.tui.keys import key
from krgle.tui.screens.base import BaseScreen, Open
from krgle.tui.screens.menu import MenuScreen

if TYPE_CHECKING:
    from krgle.play.session import Session

_THEME = Theme(
    "krgle",
    primary=ACCENT,
    accent=ACCENT,
    foreground=TEXT,
    background=PAPER,
    surface=FIELD,
    panel=FIELD,
)


class KrgleApp(InputQueueApp):
    """Screens other than the menu are imported when first opened, to keep launch quick."""

    CSS_PATH = "styles/app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+c", "interrupt"),
        key("ctrl+z", "suspend_job"),
    ]

    def __init__(
        self,
        settings: Settings,
        first: Destination = Page.MENU,
        ascii_only: bool = False,
    ) -> None:
        self.context = Context(settings, terminal.terminal_colours(), ascii_only)
        has_many_colours = self.context.look.has_many_colours
        super().__init__(ansi_color=not has_many_colours)
        self._first = first
        self._ascii_filter = terminal.AsciiOnly()
        self._has_crashed = False
        self._leaving: Screen[bool] | None = None
        self.register_theme(_THEME)
        # Assigning the theme would parse every style sheet a second time.
        self.set_reactive(App.theme, _THEME.name if has_many_colours else "ansi-dark")
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def session(self) -> "Session | None":
        return self.context.session

    def run_on(self, screen: TextIO) -> int:
        """Returns the exit status."""
        self.context.ascii_only |= not terminal.has_glyphs(screen.encoding)
        patch_parser(self.driver_class, screen.encoding)
        self.run()
        return self.return_code or int(self._has_crashed)

    def on_mount(self) -> None:
        self.context.is_animated = self.animation_level != "none"
        terminal.exit_on_signals(self, self._save_game)
        self.app_resume_signal.subscribe(self, lambda _app: self.screen.refresh())
        self._open(self._first)

    def panic(self, *renderables: RenderableType) -> None:
        # Textual leaves the exit status at 0 when its input thread is the one to fail.
        self._has_crashed = True
        super().panic(*renderables)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # With many colours every style is in hex already, so the stock filter would change nothing.
        stock = super().get_line_filters() if self.native_ansi_color else ()
        is_ascii = self.context.ascii_only or self.context.settings.ascii
        return [*stock, self._ascii_filter] if is_ascii else list(stock)

    def on_open(self, message: Open) -> None:
        self._open(message.destination)

    def action_menu(self) -> None:
        self._open(Page.MENU)

    async def action_quit(self) -> None:
        self._ask_before(self.exit)

    def action_interrupt(self) -> None:
        leave = partial(self.exit, return_code=terminal.SIGNAL_EXIT_BASE + signal.SIGINT)
        if self.screen is self._leaving:
            leave()
        else:
            self._ask_before(leave, only_if_unsaved=True)

    def action_suspend_job(self) -> None:
        if sys.platform == "win32" or self.is_headless or self.is_web:
            return
        terminal.suspend_job(self)
        # As the terminal itself would. A second Ctrl+Z must not stop the job again after `fg`.
        self.drop_earlier_input()

    def _screen_for(self, destination: Destination) -> Screen[None]:
        context = self.context
        match destination:
            case Page.MENU:
                return MenuScreen(context)
            case Page.SAVED_GAMES:
                from krgle.tui.screens.saved_games import SavedGamesScreen

                return SavedGamesScreen(context)
            case OpenGame(session) if session.is_imported:
                from krgle.play.controllers.review import ReviewController
                from krgle.tui.screens.study import StudyScreen

                return StudyScreen(context, ReviewController(session, 0))
            case OpenGame(session, warning):
                from krgle.tui.screens.live_game import LiveGameScreen

                return LiveGameScreen(context, session, warning)
        from krgle.learn.lessons import Course
        from krgle.learn.puzzles import PuzzleBook
        from krgle.tui.screens.tasks import TaskScreen

        if isinstance(destination, Puzzles):
            return TaskScreen(context, PuzzleBook(context.settings, destination.number))
        return TaskScreen(context, Course(context.settings))

    def _open(self, destination: Destination) -> None:
        if isinstance(destination, OpenGame):
            # A controller asks before it makes a game, since that may write files.
            self.context.menu_choices = None
            self._switch_to(destination)
        else:
            self._ask_before(partial(self._switch_to, destination))

    def _switch_to(self, destination: Destination) -> None:
        screen = self._screen_for(destination)
        # The first of the stack is Textual's own.
        for _cover in self.screen_stack[2:]:
            self.pop_screen()
        if len(self.screen_stack) > 1:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def _save_game(self) -> None:
        if self.session:
            self.session.make_sure_saved()

    def _ask_before(self, leave: Callable[[], None], only_if_unsaved: bool = False) -> None:
        """Leaves at once, unless that would lose something."""
        screens = (
            screen for screen in reversed(self.screen_stack) if isinstance(screen, BaseScreen)
        )
        question = next(filter(None, (screen.question_before_leaving() for screen in screens)), "")
        if not question or (only_if_unsaved and not (self.session and self.session.save_error)):
            leave()
            return
        if self.screen is not self._leaving:
            from krgle.tui.screens.dialogs import Confirmation

            self._leaving = Confirmation(self.context, question)
            self.push_screen(self._leaving, lambda yes: leave() if yes else None)
