"""The app: it holds the settings and the look, and moves between screens."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.screen import Screen
from textual.theme import Theme

from krgle.play.computer import Computer
from krgle.play.language import _, use_language
from krgle.play.settings import Settings
from krgle.play.wording.terms import side_initials
from krgle.rules import Game, Rules
from krgle.tui.clicks import DoubleClickGuard
from krgle.tui.drawing.look import ACCENT, FIELD, PAPER, TEXT, Colours, Look
from krgle.tui.host import on_keys
from krgle.tui.screens.base import FullScreen
from krgle.tui.screens.menu import MenuScreen
from krgle.tui.terminal import SIGNAL_EXIT_BASE, exit_on_signals, suspend_job, terminal_colours

if TYPE_CHECKING:
    from krgle.play.session import Session

# At the default of 5 ms, a search on another thread makes every repaint stutter.
_THREAD_SWITCH_SECONDS = 0.001
_THEME = Theme("krgle", primary=ACCENT, foreground=TEXT, background=PAPER, surface=FIELD)


class KrgleApp(App[None]):
    """Screens other than the menu are imported when first opened, to keep launch quick."""

    CSS_PATH = "krgle.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("ctrl+c", "interrupt"),
        on_keys("ctrl+z", "suspend_job"),
    ]

    def __init__(
        self,
        settings: Settings,
        begin: Callable[[KrgleApp], None] | None = None,
        *,
        ascii_only: bool = False,
    ) -> None:
        """`begin` opens the first screen; without it, that is the menu."""
        self.look = Look(terminal_colours(), ascii_only, settings.theme, side_initials())
        super().__init__(ansi_color=self.look.colours is not Colours.MANY)
        self.settings = settings
        self.session: Session | None = None
        self._begin = begin or KrgleApp.action_menu
        self.has_crashed = False
        self._resumed = 0.0
        self._clicks = DoubleClickGuard()
        self._leaving: Screen[None] | None = None
        self.register_theme(_THEME)
        # Assigning the theme would parse every style sheet a second time.
        self.set_reactive(
            App.theme, _THEME.name if self.look.colours is Colours.MANY else "ansi-dark"
        )
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(ascii_only, "-ascii")

    def on_mount(self) -> None:
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        exit_on_signals(self)
        self.app_resume_signal.subscribe(self, lambda _app: self.screen.refresh())
        self._begin(self)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key == "ctrl+z" and event.time < self._resumed:
            return
        if self._clicks.lets_through(event, self.screen_stack):
            await super().on_event(event)

    def panic(self, *renderables: RenderableType) -> None:
        # Textual leaves the exit status at 0 when its input thread is the one to fail.
        self.has_crashed = True
        super().panic(*renderables)

    def play(self, session: Session, warning: str = "") -> None:
        from krgle.tui.screens.game import GameScreen

        if not (self.settings.has_played or session.replay_of):
            self.settings.remember(has_played=True)
        self._open(GameScreen(session, warning), session)

    def new_game(self, rules: Rules, names: tuple[str, str], computer: Computer | None) -> None:
        from krgle.play.session import Session

        self.play(Session.new(Game(rules), *names, computer))

    def use_language(self, code: str) -> None:
        self.settings.remember(language=code)
        use_language(code)
        self.look = replace(self.look, initials=side_initials())

    def use_theme(self, name: str) -> None:
        self.settings.remember(theme=name)
        self.look = replace(self.look, theme=name)

    def action_menu(self, computer: Computer | None = None) -> None:
        self._open(MenuScreen(self.settings, computer))

    def action_saved_games(self) -> None:
        from krgle.tui.screens.saved_games import SavedGamesScreen

        self._open(SavedGamesScreen())

    def action_learn(self) -> None:
        from krgle.play.lessons.course import Course
        from krgle.tui.screens.lesson import LessonScreen

        self._open(LessonScreen(Course(self.settings)))

    async def action_quit(self) -> None:
        self._unless_unsaved(self.exit)

    def action_interrupt(self) -> None:
        leave = partial(self.exit, return_code=SIGNAL_EXIT_BASE + signal.SIGINT)
        if self.screen is self._leaving:
            leave()
        else:
            self._unless_unsaved(leave)

    def action_suspend_job(self) -> None:
        suspend_job(self)
        self._resumed = events.Event().time

    def _open(self, screen: Screen[None], session: Session | None = None) -> None:
        def switch() -> None:
            self.session = session
            if isinstance(self.screen, FullScreen):
                self.switch_screen(screen)
            else:
                self.push_screen(screen)

        self._unless_unsaved(switch)

    def _unless_unsaved(self, leave: Callable[[], None]) -> None:
        if self.session:
            self.session.make_sure_saved()
        if not (self.session and self.session.save_error):
            leave()
        elif self.screen is not self._leaving:
            from krgle.tui.screens.question import confirmation

            question = _("This game could not be saved (s exports it). Leave it anyway?")
            self._leaving = confirmation(question, leave)
            self.push_screen(self._leaving)
