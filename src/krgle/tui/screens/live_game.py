"""A game in play."""

from typing import ClassVar

from textual import events
from textual.binding import BindingType

from krgle.play.controllers.base import View
from krgle.play.controllers.game import GameController
from krgle.play.endings import endings_on_offer, has_finish_come_up, is_finish_offered
from krgle.play.session import Session
from krgle.records.record import Coached
from krgle.rules import Side
from krgle.rules.outcome import Ending
from krgle.text.language import N_, _
from krgle.text.prompts import ending_offer
from krgle.tui.context import Context
from krgle.tui.keys import command, key
from krgle.tui.screens.base import MENU_KEY, bindings_for
from krgle.tui.screens.dialogs import Confirmation, Question
from krgle.tui.screens.sharing import SHARE_KEY, share
from krgle.tui.screens.table import NEW_TERMS_KEY, TableScreen
from krgle.tui.widgets.comment import CommentLabel
from krgle.tui.widgets.controls import KeyList
from krgle.tui.widgets.move_list import MoveList

_TICK_SECONDS = 0.2
_ROWS_OF_MOVES = 2
_NEXT_STEPS = ("play_again", "new_terms", "review", "look_back", "share")


class LiveGameScreen(TableScreen[GameController]):
    BINDINGS: ClassVar[list[BindingType]] = [
        command("u", GameController.undo, N_("undo"), N_("Take a turn back")),
        command("r", GameController.redo, N_("redo"), N_("Make an undone turn again")),
        command("t", GameController.hint, N_("hint"), N_("Suggest a turn, and say why")),
        key("o", "end_game", N_("end game"), N_("Resign, agree a draw or count points")),
        key(
            "left_square_bracket,pageup",
            "look_back",
            N_("look back"),
            N_("Look back over the game"),
        ),
        key("l", "review", N_("review"), N_("Review: what decided it?")),
        command(
            "w",
            GameController.set_coach,
            N_("coach"),
            N_("Whom the coach warns: both sides, one or neither"),
        ),
        command(
            "p",
            GameController.set_paused,
            N_("pause"),
            N_("Stop or start the clock, if there is one"),
        ),
        key("y", "finish", N_("finish"), N_("Ten more moves, and then count points")),
        command("x", GameController.climb, help=N_("Next level, sides swapped")),
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("left,up", "look_back_once_over"),
        key("semicolon", "comment", help=N_("Write a comment on the turn in view")),
        SHARE_KEY,
        command("n", GameController.play_again, N_("rematch"), N_("Rematch, sides swapped")),
        NEW_TERMS_KEY,
        MENU_KEY,
    ]

    def __init__(self, context: Context, session: Session, warning: str = "") -> None:
        self._session, look = session, context.look
        controller = GameController(session, context.settings, warning, context.is_animated)
        self._moves = MoveList(look)
        self._next_steps = KeyList(look.styles, id="next-steps")
        self._comment = CommentLabel(key_to_open=";")
        super().__init__(context, controller, self._comment, self._next_steps, self._moves)
        self.table.board.is_cursor_shown = not session.game.turn_count

    def footer_actions(self) -> list[str]:
        if self._session.game.outcome:
            # The panel lists what comes next, where there is room for it.
            next_steps = [] if self.table.panel.display else ["play_again", "new_terms", "review"]
            return [*next_steps, "undo", "app.menu"]
        redo = ["redo"] if self._session.record.history.next_action else []
        pause = ["set_paused"] if self._session.timekeeper.is_timed else []
        finish = ["finish"] if has_finish_come_up(self._session.game) else []
        return [*finish, "undo", *redo, "hint", "end_game", "set_coach", *pause, "app.menu"]

    def footer_labels(self) -> dict[str, str]:
        coached = self.controller.coached
        if len(coached.sides) == 1:
            return {
                "set_coach": _("coach: {side}").format(side=self.controller.names[coached.sides[0]])
            }
        labels = {
            Coached.TEACH: _("coach: rules"),
            Coached.BOTH: _("coach: warns"),
            Coached.OFF: _("coach: off"),
        }
        return {"set_coach": labels[coached]}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if parameters == ("climb",):
            return self.controller.standings.next_level is not None
        if action == "finish":
            return has_finish_come_up(self._session.game)
        return action != "look_back_once_over" or bool(self._session.game.outcome)

    def fit(self, width: int, height: int) -> None:
        self.controller.set_hidden(self.is_too_small or not self.is_active)
        super().fit(width, height)

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_screen_resume(self) -> None:
        self.tell(self.controller.set_hidden, self.is_too_small)

    def on_screen_suspend(self) -> None:
        self.tell(self.controller.set_hidden, True)

    def on_click(self, event: events.Click) -> None:
        if "banner" in event.style.meta:
            self.tell(self.controller.accept_finish)

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_finish(self) -> None:
        """Accepts the offer that is up. Unprompted, the key may be a slip, so it asks first."""
        if is_finish_offered(self._session.record):
            self.tell(self.controller.accept_finish)
        else:
            self._confirm(Ending.FINISH, self.controller.person)

    def action_share(self) -> None:
        share(self, self._session, self._session.shared_text, self._session.game.position)

    def action_comment(self) -> None:
        from krgle.tui.screens.comment import CommentEditor

        self.app.push_screen(CommentEditor(self.context, self.controller.begin_comment()), self.say)

    def action_look_back(self) -> None:
        self.action_look_at(self._session.game.turn_count - 1)

    action_look_back_once_over = action_look_back

    def action_look_at(self, turn_count: int) -> None:
        if 0 <= turn_count < self._session.game.turn_count:
            self._study(turn_count)

    def action_review(self) -> None:
        self._study(self._session.game.turn_count, with_review=True)

    def action_end_game(self) -> None:
        with_computer = self._session.record.computer is not None
        if endings := endings_on_offer(self._session.record):
            offers = {
                key: ending_offer(*ending, self.controller.names, with_computer)
                for key, ending in endings.items()
            }
            self.app.push_screen(
                # Enter would otherwise call the finish in one game, and resign in the next.
                Question(self.context, _("End the game?"), offers, default=len(offers)),
                lambda answer: self._confirm(*endings[answer]) if answer else None,
            )

    def _confirm(self, ending: Ending, side: Side) -> None:
        if question := self.controller.propose(ending, side):
            self.app.push_screen(
                Confirmation(self.context, question),
                lambda yes: self.tell(self.controller.end, ending, side) if yes else None,
            )
        self.table.show()

    def _study(self, turn_count: int, with_review: bool = False) -> None:
        from krgle.play.controllers.review import ReviewController
        from krgle.tui.screens.study import StudyScreen

        study = ReviewController(self._session, turn_count, self.controller.scratch_lines)
        if with_review:
            study.review()
        self.app.push_screen(StudyScreen(self.context, study))

    def _tick(self) -> None:
        was_running = self._session.timekeeper.is_running
        if self.controller.tick() or self._is_shown_unsaved or was_running:
            self.table.show()

    def show_panel(self, view: View) -> None:
        session, game = self._session, self._session.game
        self._is_shown_unsaved = session.save_error is not None
        self._moves.show(session.record, game.turn_count)
        self._next_steps.display, self._moves.display = bool(game.outcome), not game.outcome
        self._comment.text = self.controller.comment
        rows = _ROWS_OF_MOVES
        if game.outcome:
            steps = ("climb", *_NEXT_STEPS) if self.controller.standings.next_level else _NEXT_STEPS
            self._next_steps.show_keys(bindings_for(self, *steps))
            rows = len(steps)
        self.table.rows_wanted = rows + self._comment.rows_wanted(self.table.panel_width)
        self.show_footer()
