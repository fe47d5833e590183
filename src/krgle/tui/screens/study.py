"""Looking through a game: its review, its comments, and scratch lines from any turn."""

from functools import partial
from textwrap import wrap
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.play.controllers.base import View
from krgle.play.controllers.study import StudyController
from krgle.play.destination import OpenGame, Page
from krgle.play.session import Session
from krgle.rules import Rules
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import MENU_KEY, BaseScreen, Open
from krgle.tui.screens.comment import CommentEditor, CommentReader
from krgle.tui.screens.sharing import SHARE_KEY, share
from krgle.tui.widgets.chances import Chances, ChancesGraph
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.move_list import MoveList
from krgle.tui.widgets.table import TABLE_CSS, Table

_ROWS_FOR_REVIEW, _ROWS_OF_COMMENT = 14, 4
_ARROWS = N_("Step through the game; with a stone picked, move the cursor")


class StudyScreen(BaseScreen):
    CSS_PATH = TABLE_CSS
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("l", "review", N_("review"), N_("Review the game; then the next turning point")),
        key("y", "try_again", N_("try again"), N_("Look for a better turn at a turning point")),
        key("left", "arrow(-1)", help=_ARROWS),
        key("right", "arrow(1)", help=_ARROWS),
        key("up", "arrow(-2)", help=_ARROWS),
        key("down", "arrow(2)", help=_ARROWS),
        key("u,pageup,left_square_bracket", "look_by(-1)", N_("undo"), N_("One turn back")),
        key("r,pagedown,right_square_bracket", "look_by(1)", help=N_("One turn on")),
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("end", "look_at(None)", help=N_("Look at the latest turn")),
        key("t", "best_turn", N_("best turn"), N_("The answer, or the best turn and the chances")),
        key("w", "watch", N_("watch it"), N_("Play out a marked turn's line, then the better one")),
        key("x", "return_to_line", help=N_("Back to a scratch line that you left")),
        key("z", "read_comment", help=N_("Read a long comment in full")),
        key("semicolon", "comment", N_("comment"), N_("Write a comment on the turn in view")),
        key("p", "play_on", N_("play on"), N_("Keep what is on the board as a new game")),
        key(
            "escape,backspace",
            "back",
            N_("back"),
            N_("Leave the pick, then the line, then the study"),
        ),
        SHARE_KEY,
        key("n", "rematch", N_("rematch"), N_("Rematch, sides swapped")),
        MENU_KEY,
    ]

    def __init__(
        self, context: Context, session: Session, turn_count: int, with_review: bool = False
    ) -> None:
        super().__init__(context)
        self.session, look = session, context.look
        self.controller = StudyController(session, turn_count, with_review)
        self._moves = MoveList(look)
        self._chances, self._comment = Chances(look), Label(id="comment")
        panel = self._chances, self._comment, self._moves
        self.table = Table(context, self.controller, self._show_panel, *panel)
        self.table.board.is_cursor_shown = False
        self._say = partial(self.table.tell, self.controller.say)

    @property
    def rules(self) -> Rules:
        return self.controller.game.rules

    def compose_content(self) -> ComposeResult:
        yield self.table

    def footer_actions(self) -> list[str]:
        study = self.controller.study
        if study.turning_point:
            return ["best_turn" if study.is_asking else "watch", "review", "play_on", "back"]
        if study.is_scratch:
            return ["look_by(-1)", "best_turn", "play_on", "back"]
        return ["review", "best_turn", "play_on", "back", "comment"]

    def footer_labels(self) -> dict[str, str]:
        controller = self.controller
        labels = {"watch": _("watch the better one")} if controller.is_better_line_next else {}
        if controller.study.turning_point:
            labels |= {"best_turn": _("answer"), "review": _("next one")}
        return labels

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_steering = self.table.board.is_cursor_shown or self.controller.entry.previous
        return not (action == "arrow" and is_steering)

    def fit(self, width: int, height: int) -> None:
        self.table.fit(width, height)

    def on_table_closed(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.dismiss()
        else:
            self.controller.is_closed = False
            self.post_message(Open(Page.MENU))

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.table.tell(self.controller.look_at_listed, message.turn_count)

    def on_chances_graph_clicked(self, message: ChancesGraph.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_look_by(self, turns: int) -> None:
        self.table.board.is_cursor_shown = False
        self.table.tell(self.controller.look_by, turns)

    action_arrow = action_look_by

    def action_look_at(self, turn_count: int | None) -> None:
        self.table.board.is_cursor_shown = False
        self.table.tell(self.controller.look_at, turn_count)

    def action_back(self) -> None:
        self.table.tell(self.controller.back)

    def action_review(self) -> None:
        self.table.tell(self.controller.review)

    def action_try_again(self) -> None:
        self.table.board.is_cursor_shown = True
        self.table.tell(self.controller.try_again)

    def action_watch(self) -> None:
        self.table.board.is_cursor_shown = False
        self.table.tell(self.controller.watch)

    def action_return_to_line(self) -> None:
        self.table.tell(self.controller.return_to_line)

    def action_read_comment(self) -> None:
        if self.controller.comment:
            self.app.push_screen(CommentReader(self.context, self.controller.comment))

    def action_best_turn(self) -> None:
        self.table.tell(self.controller.show_best_turn)

    def action_play_on(self) -> None:
        self._open(self.controller.play_on())

    def action_rematch(self) -> None:
        self._open(self.controller.rematch())

    def action_share(self) -> None:
        record, position = self.controller.shared_text, self.controller.game.position
        source = self.session.source.path if self.session.source else None
        share(self.app, self.context, record, source, position, self._say)

    def action_comment(self) -> None:
        if (turn_count := self.controller.turn_to_comment_on()) is not None:
            editor = CommentEditor(self.context, self.session, turn_count)
            self.app.push_screen(editor, lambda report: self._say(report) if report else None)
        self.table.show()

    def _open(self, session: Session | None) -> None:
        if session:
            self.post_message(Open(OpenGame(session)))
        self.table.show()

    def _show_panel(self, view: View) -> None:
        controller, look = self.controller, self.context.look
        self.table.rows_wanted = _ROWS_FOR_REVIEW if controller.is_reviewing else 6
        self._moves.show(controller.study.record, controller.study.turns_listed)
        self.set_class(controller.is_reviewing, "-reviewing")
        if controller.is_reviewing:
            self._chances.show(controller.study, look)
        rows = [
            row
            for it in controller.comment.splitlines()
            for row in wrap(it, self.table.panel_width)
        ]
        shown = [(row, "italic") for row in rows]
        if len(rows) > _ROWS_OF_COMMENT:
            shown[_ROWS_OF_COMMENT - 1 :] = [(_("z reads the whole comment"), look.styles.accent)]
        self._comment.show(*shown)
        self._comment.display = bool(rows)
        self.show_footer()
