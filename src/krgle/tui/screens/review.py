"""Looking through a game: its review, its comments, and scratch lines from any turn."""

import asyncio
from threading import Event
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from krgle.analysis.review import Verdict, assess, judge, review, turning_points
from krgle.play.session import Session
from krgle.play.study import Study
from krgle.records.notes import Note
from krgle.records.writer import write_shared
from krgle.rules import PASS, Game, IllegalTurnError, Side, Turn
from krgle.text import review as words
from krgle.text.events import describe_outcome
from krgle.text.language import N_, _
from krgle.tui.drawing.scene import Scene, entry_scene, history_scene
from krgle.tui.drawing.tiles import Mark
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame
from krgle.tui.screens.comment import CommentEditor
from krgle.tui.screens.game import GameScreen
from krgle.tui.screens.table import Line, in_background
from krgle.tui.widgets.chances import Chances, ChancesGraph
from krgle.tui.widgets.controls import Label
from krgle.tui.widgets.move_list import MoveList

_ARROWS = N_("Step through the game; with a stone picked, move the cursor")


class ReviewScreen(GameScreen):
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
        key("t", "best_turn", N_("best turn"), N_("The best turn here, and the chances")),
        key("semicolon", "comment", N_("comment"), N_("Write a comment on the turn in view")),
        key("p", "play_on", N_("play on"), N_("Keep what is on the board as a new game")),
        key("escape,backspace", "back", N_("back"), N_("Drop the pick, then the line; then leave")),
    ]

    def __init__(
        self, context: Context, session: Session, turn_count: int, is_review_wanted: bool = False
    ) -> None:
        super().__init__(context, session)
        self.study = Study(session, turn_count)
        self.game = self.study.game
        self.begin_turn()
        self.board.is_cursor_shown = False
        self._best: Turn | None = None
        self._chances, self._comment = Chances(context.look), Label(id="comment")
        self._is_reviewing, self._is_summary_due = False, is_review_wanted

    @property
    def shared_text(self) -> str:
        if self._is_reviewing and self.study.is_reviewed:
            return write_shared(words.with_review(self.session.record, self.study.verdicts))
        return super().shared_text

    def compose_panel(self) -> ComposeResult:
        yield from (self.scoreboard, self.aside, self._chances, self._comment, self.move_list)

    def on_mount(self) -> None:
        if self._is_summary_due:
            self.action_review()

    def footer_actions(self) -> list[str]:
        if self.study.is_scratch:
            return ["look_by(-1)", "best_turn", "play_on", "back"]
        second = "try_again" if self._is_reviewing else "best_turn"
        return ["review", second, "play_on", "back", "comment"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_entering = self.study.is_scratch or self.study.is_retrying or self.entry.previous
        return not (action == "arrow" and is_entering)

    def show(self) -> None:
        study = self.study
        record, turn_count = study.record, study.game.turn_count
        self.show_game(self._scene(record.game), record, turn_count)
        news, instruction, remark = self._prompt_lines(self.news(record.game, turn_count))
        self.show_prompt(news, instruction, self.notice or remark)
        if self._is_reviewing:
            self._chances.show(study)
        note = Note() if study.is_scratch else record.notes.get(study.on_view, Note())
        comment = f"{note.comment}\n{'' if self._is_reviewing else note.review}".strip()
        self._comment.show((comment, "italic"))
        self._comment.display = bool(comment)

    def _scene(self, whole_game: Game) -> Scene:
        study, is_entering = self.study, self.entry.previous
        if (
            whole_game.outcome
            and study.game.turn_count == whole_game.turn_count
            and not is_entering
        ):
            return history_scene(whole_game, whole_game.turn_count)
        scene = entry_scene(study.game, self.entry)
        if self._best:
            scene.mark_hint(self._best, self.entry)
        elif (point := study.turning_point) and not (study.is_scratch or is_entering):
            scene.turn, scene.marks = PASS, {}
            if point.played != PASS:
                scene.mark(1 << point.played.target, Mark.MISTAKE)
            if point.better and not study.is_retrying:
                scene.mark_hint(point.better, self.entry)
        return scene

    def _prompt_lines(self, news: Line) -> tuple[Line, Line | Content, Line]:
        study, styles, game, nothing = self.study, self.text_styles, self.session.game, ("", "")
        point, verdict = study.turning_point, study.last_verdict
        if study.is_scratch or self.entry.previous or self.board.typed_file:
            remark = (
                _("u tries again; p plays on against the computer")
                if study.is_retrying
                else _("a scratch line")
            )
            return news, nothing if study.game.outcome else self.instruction(remark), nothing
        if point and study.is_retrying:
            played = _("{turn}{mark} was played here.").format(turn=point.played, mark=point.mark)
            return (played, ""), self.instruction(_("find a better turn")), nothing
        if point:
            fault = words.describe_turning_point(game, point), styles.problem
            keys = _("y: look for it yourself; l: the next turning point")
            better = Content.assemble(
                (words.describe_better(point), styles.strong), (f" {keys}", styles.quiet)
            )
            return fault, better, nothing
        if self._is_summary_due and study.is_reviewed:
            white, black = ((words.summary(study.verdicts, side), "") for side in Side)
            has_points = turning_points(study.verdicts)
            onward = _("Press l for the turning points, or y to look for the better turn yourself.")
            return white, black, (onward if has_points else self._no_turning_points, styles.accent)
        if verdict and verdict.mark:
            fault = f"{verdict.mark} {words.describe_fault(verdict)}", styles.problem
            return news, fault, (words.describe_better(verdict), styles.strong)
        if not study.on_view and game.outcome:
            news = _("A replay. {outcome}").format(outcome=describe_outcome(game, game.outcome)), ""
        return (
            news,
            (_("The arrows step through the game. Move a stone to try a line."), styles.strong),
            nothing,
        )

    def may_pick(self) -> bool:
        if self.study.game.must_pass:
            self.study.try_turn(PASS)
            self._moved()
        if self.study.game.outcome:
            self.complain(_("The game ends here: step back first, then play on."))
        return not self.study.game.outcome

    def turn_entered(self, turn: Turn) -> None:
        study = self.study
        is_second_try = study.is_retrying and not study.is_scratch
        study.try_turn(turn)
        self._moved()
        if is_second_try and study.turning_point:
            self._judge_second_try(turn, study.turning_point)

    def action_arrow(self, turns: int) -> None:
        self.action_look_by(turns)

    def action_look_by(self, turns: int) -> None:
        if self.board.scene.is_half_made:
            self._moved()
        elif not self.study.is_scratch:
            self.action_look_at(self.study.on_view + turns)
        elif turns < 0:
            self.study.take_back()
            self._moved()

    def action_look_at(self, turn_count: int | None) -> None:
        latest = self.session.game.turn_count
        self.board.is_cursor_shown = False
        self.study.look_at(latest if turn_count is None else turn_count)
        if self.study.on_view == latest and not (self.session.is_replay or self._is_reviewing):
            self.dismiss()
        else:
            self._moved()

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        if not self.study.is_scratch or message.turn_count <= self.study.on_view:
            self.action_look_at(message.turn_count)

    def on_chances_graph_clicked(self, message: ChancesGraph.Clicked) -> None:
        self.action_look_at(message.turn_count)

    async def action_back(self) -> None:
        # A refusal drops the pick unasked, and an Esc that was meant for it should cost no more.
        was_refused = (
            self.notice and self.notice[1] == self.text_styles.problem and not self.study.is_scratch
        )
        if self.entry.previous or self.board.typed_file or was_refused:
            self.board.action_back()
        elif self.study.is_scratch or self.study.is_retrying:
            self.study.look_at(self.study.on_view)
            self._moved()
        elif len(self.app.screen_stack) > 2:
            self.dismiss()
        else:
            await self.app.run_action("menu")

    def action_review(self) -> None:
        if not self._is_reviewing:
            self._is_reviewing = self._is_summary_due = True
            self.add_class("-reviewing")
            self._review()
            self.refresh_bindings()
            self.show()
        else:
            shown = None if self.study.is_retrying else self.study.turning_point
            self._to_turning_point(self.study.go_to_next_turning_point())
            if shown and shown is self.study.turning_point and self.study.is_reviewed:
                self.say(_("That is the only turning point."))

    def action_try_again(self) -> None:
        if self._is_reviewing:
            self._to_turning_point(self.study.try_again())
        else:
            self.action_review()

    def action_best_turn(self) -> None:
        if self.may_pick():
            self.say(_("Looking for a good turn..."))
            self._find_best_turn()

    def action_play_on(self) -> None:
        try:
            self.post_message(OpenGame(self.study.as_new_game()))
        except IllegalTurnError:
            self.complain(_("The game ends here: step back first, then play on."))

    def action_comment(self) -> None:
        if self.study.is_scratch:
            self.complain(_("A scratch line has no comments: p keeps it as a game."))
        else:
            editor = CommentEditor(self.context, self.session, self.study.on_view)
            self.app.push_screen(editor, lambda report: self.say(report) if report else None)

    @property
    def _no_turning_points(self) -> str:
        return words.no_turning_points(self.session.game, self.study.verdicts)

    def _to_turning_point(self, is_found: bool) -> None:
        if is_found:
            self._moved()
        else:
            self.say(self._no_turning_points if self.study.is_reviewed else _("None so far."))

    def _moved(self) -> None:
        self.workers.cancel_group(self, "search")
        self.game, self._best, self._is_summary_due = self.study.game, None, False
        self.begin_turn()
        self.refresh_bindings()
        self.show()

    @work(group="review")
    async def _review(self) -> None:
        stop = Event()
        verdicts = review(self.session.game.copy(), stop)
        try:
            while verdict := await asyncio.to_thread(next, verdicts, None):
                self.study.verdicts.append(verdict)
                self.show()
        finally:
            stop.set()

    @work(group="search", exclusive=True)
    async def _find_best_turn(self) -> None:
        game = self.study.game.copy()
        assessment = await in_background(lambda stop: assess(game, stop))
        self._best = assessment.best if assessment.best != PASS else None
        self.say(words.describe_assessment(assessment))

    @work(group="search", exclusive=True)
    async def _judge_second_try(self, turn: Turn, first: Verdict) -> None:
        game = self.session.game.copy(first.index)
        verdict = await in_background(lambda stop: judge(game, turn, stop))
        self.say(
            words.describe_second_try(verdict, first),
            self.text_styles.problem if verdict.mark else "",
        )
