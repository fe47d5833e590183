"""A game, in play or being looked through."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.opponent.hints import Hint, suggest
from krgle.play.entry import Entry, Phase
from krgle.play.language import _
from krgle.play.session import Ending, Session
from krgle.play.wording import prompts
from krgle.play.wording.files import not_saved
from krgle.play.wording.hints import hint_told
from krgle.play.wording.terms import refusal
from krgle.rules import IllegalTurnError, Turn
from krgle.tui import captions
from krgle.tui.computer_seat import ComputerSeat
from krgle.tui.drawing.scene import history_scene
from krgle.tui.flows import offer_endings, offer_sharing
from krgle.tui.host import on_keys
from krgle.tui.screens.board_screen import BoardScreen
from krgle.tui.thinker import Thinker
from krgle.tui.widgets.move_list import MoveList
from krgle.tui.widgets.prompt import Line
from krgle.tui.widgets.standing import Standing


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
        super().__init__(session.game, session.person)
        self.session = session
        self._warning = warning
        """Stays up through the computer's reply, until the player's next pick."""
        self._looking_at = 0 if session.replay_of and session.game.turns else None
        """How many turns are on view, while that is fewer than all."""
        self._hint: Hint | None = None
        self._adviser = Thinker(self)
        self._seat = ComputerSeat(self, session, self._refresh_turn, self.show)
        self._standing, self._move_list = Standing(session), MoveList(session.game)

    @property
    def _turns_on_view(self) -> int:
        return self.game.turn_count if self._looking_at is None else self._looking_at

    @property
    def _only_looking(self) -> bool:
        return self._looking_at is not None or not self.session.is_live

    def compose_panel(self) -> ComposeResult:
        yield self._standing
        yield self._move_list

    def on_mount(self) -> None:
        self._seat.take_turn_if_due()

    def on_unmount(self) -> None:
        self._seat.stop()
        self._adviser.stop()

    def show(self) -> None:
        session, on_view = self.session, self._turns_on_view
        news = captions.news(session, on_view)
        if self._looking_at is None and (retelling := self._seat.retelling):
            scene, instruction = retelling, Line()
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
        if self._warning:
            news = Line(self._warning, "problem")
        self.board.show(scene)
        self.prompt.show(self.message or news, instruction)
        self._standing.show(on_view, scene.position)
        self._move_list.show(on_view)
        self.key_bar.show(captions.commands(session, on_view, self.entry))

    def advance(self, next_entry: Callable[[Entry], Entry]) -> bool:
        self._warning = ""
        self._seat.skip_retelling()
        if self.game.outcome and self._looking_at is None:
            # The banner is the answer to any pick, so nothing may cover it.
            self.action_look_at(None)
            return False
        return super().advance(next_entry)

    def reason_to_wait(self) -> str:
        if self._only_looking:
            return _("You are only looking. Press p to play on from here, as a new game.")
        return _("Wait: the computer is thinking.") if self.session.computer_to_move else ""

    def turn_entered(self, turn: Turn) -> None:
        self.session.play(turn)
        self._game_changed()

    def action_move_cursor(self, right: int, up: int) -> None:
        if self._only_looking:
            self.action_look_by(right - 2 * up)
        else:
            super().action_move_cursor(right, up)

    def action_back(self) -> None:
        if self.session.replay_of:
            self.host.action_menu()
        elif self._looking_at is None:
            super().action_back()
        else:
            self.action_look_at(None)

    def action_undo(self) -> None:
        if self.session.replay_of or self._looking_at is not None:
            self.action_look_by(-1)
        elif self.entry.phase in (Phase.LINE, Phase.PLACE):
            # The step is on the board already, so it is what the player means to take back.
            self.begin_turn()
            self.show()
        else:
            self._attempt(self.session.undo)

    def action_redo(self) -> None:
        if self.session.replay_of or self._looking_at is not None:
            self.action_look_by(1)
        else:
            self._attempt(self.session.redo)

    def action_look_by(self, turns: int) -> None:
        self.action_look_at(max(0, self._turns_on_view + turns))

    def action_look_at(self, turn_count: int | None) -> None:
        is_earlier = turn_count is not None and turn_count < self.game.turn_count
        self._looking_at = turn_count if is_earlier else None
        self.message, self._warning = None, ""
        self._seat.skip_retelling()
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
            offer_endings(self.app, self.session, self._end, self.complain)

    def action_share(self) -> None:
        position = self.game.positions[self._turns_on_view]
        offer_sharing(self.app, self.session, position, self.say)

    def action_hint(self) -> None:
        if self.game.outcome:
            return
        if reason := self.reason_to_wait():
            self.complain(reason)
            return
        self._seat.skip_retelling()
        self.say(_("Looking for a good turn..."))
        deliver = partial(self._show_hint, self.entry)
        self._adviser.start(self.game, lambda game, stop: suggest(game, stop=stop), deliver)

    def _show_hint(self, asked_at: Entry, hint: Hint) -> None:
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn[:2] != hint.turn[:2]:
            self.entry, self.cursor = Entry.begin(self.game), hint.turn.origin
        self._hint = hint
        self.message = Line(hint_told(hint, self.game.position.to_move), "accent")
        self.show()

    def _end(self, ending: Ending) -> None:
        self._attempt(lambda: self.session.end(ending))

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except IllegalTurnError as error:
            self.complain(refusal(error))
        else:
            self._game_changed()

    def _game_changed(self) -> None:
        """By a person. The computer's turns do not pull anyone away from what they look at."""
        self._looking_at, self._warning = None, ""
        self._seat.take_turn_if_due()
        self._refresh_turn()

    def _refresh_turn(self) -> None:
        self._adviser.stop()
        self._hint = None
        self.begin_turn()
        if error := self.session.take_warning():
            self._warning = not_saved(error)
        self.show()
