"""The first screen. Enter alone starts a game. The rest is imported after it is drawn."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Input
from textual.worker import get_current_worker

from krgle.play.computer import Computer
from krgle.play.language import LANGUAGES, _, current_language
from krgle.play.settings import Settings
from krgle.tui.host import on_keys
from krgle.tui.screens.base import FullScreen
from krgle.tui.widgets.key_bar import Command, KeyBar
from krgle.tui.widgets.setup_form import SetupForm
from krgle.tui.widgets.text import Text


class MenuScreen(FullScreen):
    AUTO_FOCUS = "PatternCards"
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("enter", "start(True)"),
        on_keys("down,tab", "app.focus_next"),
        on_keys("up,shift+tab", "app.focus_previous"),
        on_keys("escape", "app.focus('cards')"),
        on_keys("e", "edit_pattern"),
        on_keys("c", "resume"),
        on_keys("l", "app.learn"),
        on_keys("s", "app.saved_games"),
        on_keys("j", "next_language"),
        on_keys("question_mark,f1", "help"),
    ]

    def __init__(self, settings: Settings, computer: Computer | None) -> None:
        super().__init__()
        self._settings = settings
        self._form = SetupForm(settings, computer)
        self._form.cards.id = "cards"
        self._continue_bar, self._notice_bar = KeyBar(), KeyBar()
        self._key_bar = KeyBar(self._commands())

    def compose_content(self) -> ComposeResult:
        if not (self._settings.has_played or self._settings.lessons_done):
            invitation = _("New to the game? Learn it in five minutes.")
            self._notice_bar.show([Command("l", invitation, "app.learn")])
        title = "KREGLE SZACHOWE" if self.host.look.ascii_only else "KRĘGLE SZACHOWE"
        with Vertical(id="menu"):
            yield Text(title, "accent", classes="lead")
            yield Text(
                _("Step diagonally, capture, and be first to build your pattern in the centre."),
                classes="lead",
            )
            yield self._form
            yield self._continue_bar
            yield self._notice_bar
            yield self._key_bar

    def on_descendant_focus(self) -> None:
        self._key_bar.show(self._commands())

    def on_mount(self) -> None:
        # After the first paint and on a thread, so that no number of saved games delays launch.
        self.call_after_refresh(self.run_worker, self._look_for_unfinished, thread=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A field submits itself, once it has taken in every letter typed before Enter.
        return not (action == "start" and parameters and isinstance(self.focused, Input))

    def on_input_submitted(self) -> None:
        if self.is_on_top:
            self.action_start()

    def action_start(self, _by_key: bool = False) -> None:
        if not (rules := self._form.rules):
            self.action_edit_pattern()
            return
        self._form.remember_in(self._settings)
        self.host.new_game(rules, self._form.names, self._form.computer)

    def action_edit_pattern(self) -> None:
        from krgle.tui.screens.pattern_editor import PatternEditor

        self.app.push_screen(PatternEditor(self._form.cards.own, self._form.cards.choose_own))

    def on_pattern_cards_own_clicked(self) -> None:
        if self.is_on_top:
            self.action_edit_pattern()

    def action_resume(self) -> None:
        from krgle.tui.unfinished import session_to_continue

        if session := session_to_continue():
            self.host.play(session)
        else:
            self._continue_bar.show([])

    def action_next_language(self) -> None:
        self._form.remember_in(self._settings)
        self.host.use_language(_other_language())
        self.host.action_menu(self._form.computer)

    def action_help(self) -> None:
        from krgle.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self._form.rules or self._settings.rules))

    def _commands(self) -> list[Command]:
        play = Command("Enter", _("play"), "start")
        if isinstance(self.focused, Input):
            # Letters go into the name now, so their commands are not on offer.
            done = Command("Esc", _("done"), "app.focus('cards')")
            return [play, Command("Tab", _("next field"), "app.focus_next"), done]
        return [
            play,
            Command(_("Arrows"), _("choose")),
            Command("l", _("learn"), "app.learn"),
            Command("s", _("saved games"), "app.saved_games"),
            Command("j", LANGUAGES[_other_language()], "next_language"),
            Command("?", _("rules"), "help"),
            Command("q", _("quit"), "app.quit"),
        ]

    def _look_for_unfinished(self) -> None:
        from krgle.tui.unfinished import offers

        worker = get_current_worker()
        self.call_later(self._offer, *offers(lambda: worker.is_cancelled))

    def _offer(self, to_continue: list[Command], damage: list[Command]) -> None:
        self._continue_bar.show(to_continue)
        if damage:
            self._notice_bar.show(damage)


def _other_language() -> str:
    return next(code for code in LANGUAGES if code != current_language())
