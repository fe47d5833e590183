"""A game, in play or being looked through."""

from collections.abc import Callable
from threading import Event
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer

from krgle.opponent import choose_turn
from krgle.opponent.hints import Hint, suggest
from krgle.play.entry import Phase
from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording import prompts
from krgle.play.wording.files import not_saved
from krgle.play.wording.hints import hint_told
from krgle.play.wording.terms import refusal
from krgle.rules import PASS, Game, IllegalTurnError, Turn
from krgle.rules.squares import Square
from krgle.tui import captions
from krgle.tui.drawing.playback import Frame, frames_of
from krgle.tui.drawing.scene import history_scene
from krgle.tui.flows import offer_endings, offer_sharing
from krgle.tui.host import on_keys
from krgle.tui.screens.board_screen import BoardScreen
from krgle.tui.thinker import Thinker
from krgle.tui.widgets.move_list import MoveList
from krgle.tui.widgets.prompt import Line
from krgle.tui.widgets.standing import Standing

_PASS_SECONDS = 1.5


class GameScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        on_keys("u", "undo"),
        on_keys("r", "redo"),
        on_keys("t", "hint"),
        on_keys("o", "end_game"),
        on_keys("n", "rematch"),
        on_keys("s", "share"),
        on_keys("p", "play_on"),
        on_keys("pageup,left_square_bracket", "look_by(-1)"),
        on_keys("pagedown,right_square_bracket", "look_by(1)"),
        on_keys("home", "look_at(0)"),
        on_keys("end", "look_at(None)"),
    ]

    def __init__(self, session: Session, warning: str = "") -> None:
        super().__init__(session.game)
        self.session = session
        self.message = Line(warning, "problem") if warning else None
        self._looking_at: int | None = None
        """How many turns are on view, while that is fewer than all."""
        self._hint: Hint | None = None
        self._frames: list[Frame] = []
        self._timer: Timer | None = None
        self._thinker = Thinker(self)
        self._standing, self._move_list = Standing(session), MoveList(session.game)

    @property
    def _turns_on_view(self) -> int:
        return len(self.game.turns) if self._looking_at is None else self._looking_at

    @property
    def _only_looking(self) -> bool:
        return self._looking_at is not None or not self.session.is_live

    def compose_panel(self) -> ComposeResult:
        yield self._standing
        yield self._move_list

    def on_mount(self) -> None:
        self._prompt_computer()

    def on_unmount(self) -> None:
        self._thinker.stop()

    def show(self) -> None:
        session, on_view = self.session, self._turns_on_view
        news = captions.news(session, on_view)
        if self._frames:
            scene, instruction = self._frames[0].scene, Line()
            news = captions.last_choice(self.game)
        elif self._only_looking:
            scene = history_scene(self.game, on_view)
            instruction = captions.looking_on(session, on_view, self.host.look)
        elif session.computer_to_move:
            scene = history_scene(self.game, on_view)
            instruction = Line(prompts.thinking(self.game.position.to_move), "strong")
        else:
            scene, instruction = self.entry_scene(), self.instruction()
            if self.entry.phase is Phase.PLACE:
                news = Line(prompts.capture_in_hand(self.entry))
            if self._hint:
                scene.mark_hint(self._hint.turn, self.entry)
        self.board.show(scene)
        self.prompt.show(self.message or news, instruction)
        self._standing.show(on_view, scene.position)
        self._move_list.show(on_view)
        self.key_bar.show(captions.commands(session, on_view, self.entry))

    def pick(self, square: Square) -> None:
        self._frames = []
        super().pick(square)

    def reason_to_wait(self) -> str:
        if self._looking_at is None and self.game.outcome:
            return captions.news(self.session, self._turns_on_view).text
        if self._only_looking:
            return _("You are only looking. Press p to play on from here, as a new game.")
        return _("Wait for the computer's turn.") if self.session.computer_to_move else ""

    def turn_entered(self, turn: Turn) -> None:
        self.session.play(turn)
        self._game_changed()

    def action_move_cursor(self, right: int, up: int) -> None:
        if self._only_looking:
            self.action_look_by(right - 2 * up)
        else:
            super().action_move_cursor(right, up)

    def action_back(self) -> None:
        if self._looking_at is None:
            super().action_back()
        else:
            self.action_look_at(None)

    def action_undo(self) -> None:
        if self.session.replay_of:
            self.action_look_by(-1)
        elif self.entry.phase in (Phase.LINE, Phase.PLACE):
            # The step is on the board already, so it is what the player means to take back.
            self.begin_turn()
            self.show()
        else:
            self._attempt(self.session.undo)

    def action_redo(self) -> None:
        if self.session.replay_of:
            self.action_look_by(1)
        else:
            self._attempt(self.session.redo)

    def action_look_by(self, turns: int) -> None:
        self.action_look_at(max(0, self._turns_on_view + turns))

    def action_look_at(self, turn_count: int | None) -> None:
        is_earlier = turn_count is not None and turn_count < len(self.game.turns)
        self._looking_at = turn_count if is_earlier else None
        self.message, self._frames = None, []
        self.show()

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_play_on(self) -> None:
        if not self._only_looking:
            return
        try:
            self.host.play(self.session.branch(self._turns_on_view))
        except IllegalTurnError:
            self.complain(_("The game ends here: step back first, then play on."))

    def action_rematch(self) -> None:
        if self.game.outcome:
            self.host.play(self.session.rematch())
        else:
            self.complain(_("A rematch follows the end of this game. For a new game, press m."))

    def action_end_game(self) -> None:
        if self.session.is_live:
            offer_endings(self.app, self.session, self._attempt)

    def action_share(self) -> None:
        position = self.game.positions[self._turns_on_view]
        offer_sharing(self.app, self.session, position, self.say)

    def action_hint(self) -> None:
        if reason := self.reason_to_wait():
            self.complain(reason)
            return
        self._frames = []
        self.say(_("Looking for a good turn..."))
        self._thinker.start(self.game, lambda game, stop: suggest(game, stop=stop), self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        self._hint = hint
        self.say(hint_told(hint, self.game.position.to_move))

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except IllegalTurnError as error:
            self.complain(refusal(error))
        else:
            self._game_changed()

    def _game_changed(self, frames: list[Frame] | None = None) -> None:
        self._thinker.stop()
        self.begin_turn()
        self._hint, self._frames = None, frames or []
        # The computer's reply does not pull a player away from the turn they are looking at.
        if frames is None:
            self._looking_at = None
        if error := self.session.take_warning():
            self.message = Line(not_saved(error), "problem")
        self._play_frames()

    def _play_frames(self) -> None:
        self.show()
        if self._timer:
            self._timer.stop()
        if self._frames:
            self._timer = self.set_timer(self._frames[0].seconds, self._next_frame)
        elif self.session.computer_to_move and self.game.turns[-1:] == [PASS]:
            self._timer = self.set_timer(_PASS_SECONDS, self._prompt_computer)
        else:
            self._prompt_computer()

    def _next_frame(self) -> None:
        del self._frames[:1]
        self._play_frames()

    def _prompt_computer(self) -> None:
        if not (self.session.computer and self.session.computer_to_move):
            return
        level = self.session.computer.level

        def search(game: Game, stop: Event) -> Turn:
            return choose_turn(game, level, stop=stop)

        self._thinker.start(self.game, search, self._computer_chose)

    def _computer_chose(self, turn: Turn) -> None:
        """The turn is played and saved at once; the frames only retell it."""
        frames = frames_of(self.game, turn) if self._looking_at is None else []
        self.session.play(turn)
        self._game_changed(frames)
