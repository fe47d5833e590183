"""The app: it opens screens. Nothing in `tui` imports it."""

import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, TextIO

from rich.console import RenderableType
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.text.language import _
from krgle.tui.compat import terminal
from krgle.tui.compat.input import OrderlyApp
from krgle.tui.compat.parser import patch_parser
from krgle.tui.drawing.look import ACCENT, FIELD, PAPER, QUIET, TEXT
from krgle.tui.keys import key, key_name
from krgle.tui.screens.base import Context, OpenGame, StudyOpened
from krgle.tui.screens.dialogs import Confirmation
from krgle.tui.screens.menu import MenuScreen

_THEME = Theme(
    "krgle",
    primary=ACCENT,
    accent=ACCENT,
    foreground=TEXT,
    background=PAPER,
    surface=FIELD,
    panel=FIELD,
    variables={"footer-background": PAPER, "footer-description-foreground": QUIET},
)


class KrgleApp(OrderlyApp):
    """Screens other than the menu are imported when first opened, to keep launch quick."""

    CSS_PATH = "krgle.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+c", "interrupt"),
        key("ctrl+z", "suspend_job"),
    ]

    def __init__(
        self,
        settings: Settings,
        first: Session | str = "menu",
        warning: str = "",
        ascii_only: bool = False,
    ) -> None:
        """`first` is a game, with any `warning` for it, or the action that opens a screen."""
        self.context = Context(settings, terminal.terminal_colours(), ascii_only)
        has_many_colours = self.context.look.has_many_colours
        super().__init__(ansi_color=not has_many_colours)
        self.sessions: list[Session] = []
        """The games that are open: one in play, or any number studied from a set-up position."""
        self._first, self._warning = first, warning
        self._ascii_filter = terminal.AsciiOnly()
        self._has_crashed = False
        self._leaving: Screen[bool] | None = None
        self.register_theme(_THEME)
        # Assigning the theme would parse every style sheet a second time.
        self.set_reactive(App.theme, _THEME.name if has_many_colours else "ansi-dark")
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def session(self) -> Session | None:
        return self.sessions[-1] if self.sessions else None

    def run_on(self, screen: TextIO) -> int:
        """Returns the exit status."""
        self.context.ascii_only |= not terminal.has_glyphs(screen.encoding)
        patch_parser(self.driver_class, screen.encoding)
        self.run()
        return self.return_code or int(self._has_crashed)

    async def on_mount(self) -> None:
        terminal.exit_on_signals(self)
        self.app_resume_signal.subscribe(self, lambda _app: self.screen.refresh())
        if isinstance(self._first, Session):
            self.on_open_game(OpenGame(self._first, self._warning))
        else:
            await self.run_action(self._first)

    def panic(self, *renderables: RenderableType) -> None:
        # Textual leaves the exit status at 0 when its input thread is the one to fail.
        self._has_crashed = True
        super().panic(*renderables)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii_filter] * self.context.look.ascii_only]

    def get_key_display(self, binding: Binding) -> str:
        return key_name(binding)

    def on_open_game(self, message: OpenGame) -> None:
        session = message.session
        if session.is_replay:
            from krgle.tui.screens.review import ReviewScreen

            self._open(ReviewScreen(self.context, session, 0, message.is_review_wanted), session)
        else:
            from krgle.tui.screens.play import PlayScreen

            self.context.settings.remember(has_played=True)
            self._open(PlayScreen(self.context, session, message.warning), session)

    def on_study_opened(self, message: StudyOpened) -> None:
        if message.session not in self.sessions:
            self.sessions.append(message.session)

    def action_menu(self) -> None:
        self._open(MenuScreen(self.context))

    def action_saved_games(self) -> None:
        from krgle.tui.screens.saved_games import SavedGamesScreen

        self._open(SavedGamesScreen(self.context))

    def action_learn(self) -> None:
        from krgle.tui.screens.practice import LessonScreen

        self._open(LessonScreen(self.context))

    def action_puzzles(self, number: int | None = None) -> None:
        from krgle.tui.screens.practice import PuzzleScreen

        self._open(PuzzleScreen(self.context, number))

    async def action_quit(self) -> None:
        self._unless_unsaved(self.exit)

    def action_interrupt(self) -> None:
        leave = partial(self.exit, return_code=terminal.SIGNAL_EXIT_BASE + signal.SIGINT)
        if self.screen is self._leaving:
            leave()
        else:
            self._unless_unsaved(leave)

    def action_suspend_job(self) -> None:
        if sys.platform == "win32" or self.is_headless or self.is_web:
            return
        terminal.suspend_job(self)
        # As the terminal itself would. A second Ctrl+Z must not stop the job again after `fg`.
        self.drop_earlier_input()

    def _open(self, screen: Screen[None], session: Session | None = None) -> None:
        def switch() -> None:
            self.sessions = [session] if session else []
            # The first of the stack is Textual's own.
            for _cover in self.screen_stack[2:]:
                self.pop_screen()
            if len(self.screen_stack) > 1:
                self.switch_screen(screen)
            else:
                self.push_screen(screen)

        self._unless_unsaved(switch)

    def _unless_unsaved(self, leave: Callable[[], None]) -> None:
        for session in self.sessions:
            session.make_sure_saved()
        if not any(session.save_error for session in self.sessions):
            leave()
        elif self.screen is not self._leaving:
            question = _("This game could not be saved (s exports it). Leave it anyway?")
            self._leaving = Confirmation(self.context, question)
            self.push_screen(self._leaving, lambda yes: leave() if yes else None)
