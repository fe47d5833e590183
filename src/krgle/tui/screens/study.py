"""Looking through a game: its review, its comments, and scratch lines from any turn."""

from typing import ClassVar

from textual.binding import BindingType

from krgle.play.controllers.base import View
from krgle.play.controllers.review import ReviewController
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.keys import command, key
from krgle.tui.screens.base import MENU_KEY
from krgle.tui.screens.comment import CommentEditor, CommentReader
from krgle.tui.screens.sharing import SHARE_KEY, share
from krgle.tui.screens.table import NEW_TERMS_KEY, TableScreen
from krgle.tui.widgets.chances import Chances, ChancesGraph
from krgle.tui.widgets.comment import CommentLabel
from krgle.tui.widgets.move_list import MoveList

_ROWS_FOR_REVIEW = 12
_ARROWS = N_("Step through the game; with a stone picked, move the cursor")


class StudyScreen(TableScreen[ReviewController]):
    BINDINGS: ClassVar[list[BindingType]] = [
        command(
            "l",
            ReviewController.review,
            N_("review"),
            N_("Review the game; then the next turning point"),
        ),
        key("y", "try_again", N_("try again"), N_("Look for a better turn at a turning point")),
        key("left", "arrow(-1)", help=_ARROWS),
        key("right", "arrow(1)", help=_ARROWS),
        key("up", "arrow(-2)", help=_ARROWS),
        key("down", "arrow(2)", help=_ARROWS),
        key("u,pageup,left_square_bracket", "look_by(-1)", N_("undo"), N_("One turn back")),
        key("r,pagedown,right_square_bracket", "look_by(1)", help=N_("One turn on")),
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("end", "look_at(None)", help=N_("Look at the latest turn")),
        command(
            "t",
            ReviewController.show_best_turn,
            N_("best turn"),
            N_("The answer, or the best turn and the chances"),
        ),
        key("w", "watch", N_("watch it"), N_("Play out a marked turn's line, then the other")),
        command(
            "x", ReviewController.return_to_line, help=N_("Back to a scratch line that you left")
        ),
        key("o", "read_comment", help=N_("Read a long comment in full")),
        key("semicolon", "comment", N_("comment"), N_("Write a comment on the turn in view")),
        command(
            "p",
            ReviewController.play_on,
            N_("play on"),
            N_("Keep what is on the board as a new game"),
        ),
        command(
            "escape,backspace",
            ReviewController.back,
            N_("back"),
            N_("Leave the pick, then the line, then the study"),
        ),
        SHARE_KEY,
        command("n", ReviewController.play_again, N_("rematch"), N_("Rematch, sides swapped")),
        NEW_TERMS_KEY,
        MENU_KEY,
    ]

    def __init__(self, context: Context, controller: ReviewController) -> None:
        look = context.look
        self._moves = MoveList(look)
        self._chances, self._comment = Chances(look), CommentLabel(key_to_open="o")
        super().__init__(context, controller, self._chances, self._comment, self._moves)
        self.table.board.is_cursor_shown = False

    def footer_actions(self) -> list[str]:
        controller = self.controller
        if controller.turning_point:
            first = "show_best_turn" if controller.is_asking else "watch"
            return [first, "review", "play_on", "back"]
        if controller.study.is_scratch:
            return ["look_by(-1)", "show_best_turn", "play_on", "back"]
        return ["review", "show_best_turn", "play_on", "back", "comment"]

    def footer_labels(self) -> dict[str, str]:
        controller = self.controller
        labels = {"watch": _("watch the other")} if controller.is_other_line_next else {}
        if controller.is_reviewing:
            labels |= {"review": _("next mark")}
        if controller.turning_point:
            labels |= {"show_best_turn": _("answer")}
        return labels

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_steering = self.table.board.is_cursor_shown or self.controller.entry.previous
        return not (action == "arrow" and is_steering)

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.tell(self.controller.look_at_listed, message.turn_count)

    def on_chances_graph_clicked(self, message: ChancesGraph.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_look_by(self, turns: int) -> None:
        self.table.board.is_cursor_shown = False
        self.tell(self.controller.look_by, turns)

    action_arrow = action_look_by

    def action_look_at(self, turn_count: int | None) -> None:
        self.table.board.is_cursor_shown = False
        self.tell(self.controller.look_at, turn_count)

    def action_try_again(self) -> None:
        self.table.board.is_cursor_shown = True
        self.tell(self.controller.try_again)

    def action_watch(self) -> None:
        self.table.board.is_cursor_shown = False
        self.tell(self.controller.watch)

    def action_read_comment(self) -> None:
        if self.controller.comment:
            self.app.push_screen(CommentReader(self.context, self.controller.comment))

    def action_share(self) -> None:
        controller = self.controller
        share(self, controller.session, controller.shared_text, controller.game.position)

    def action_comment(self) -> None:
        if draft := self.controller.begin_comment():
            self.app.push_screen(CommentEditor(self.context, draft), self.say)
        self.table.show()

    def show_panel(self, view: View) -> None:
        controller, look = self.controller, self.context.look
        self.table.rows_wanted = _ROWS_FOR_REVIEW if controller.is_reviewing else 6
        self._moves.show(controller.listed_record, controller.turn_told)
        self.set_class(controller.is_reviewing, "-reviewing")
        if controller.is_reviewing:
            self._chances.show(controller, look)
        self._comment.text = controller.comment
        self.table.rows_above_comment = Chances.HEIGHT if controller.is_reviewing else 0
        self.show_footer()
