"""The flow of looking through a game: stepping, scratch lines, the best turn and comments."""

from functools import partial

from krgle.analysis.review import Assessment, assess
from krgle.play.cards import game_cards
from krgle.play.comment import CommentDraft
from krgle.play.controllers.base import Departure, Job, View
from krgle.play.controllers.session import SessionController
from krgle.play.scene import Scene, entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.study import Study
from krgle.records.history import History
from krgle.records.notes import Note
from krgle.records.record import Record
from krgle.rules import PASS, Game, Side, Turn
from krgle.text.events import describe_outcome, headline
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.review import describe_assessment
from krgle.text.status import game_title


class StudyController(SessionController):
    def __init__(
        self, session: Session, turn_count: int, scratch_lines: list[History] | None = None
    ) -> None:
        """Opens the study. Given the `scratch_lines` of a game in play, it leads back there."""
        self.is_looking_back = scratch_lines is not None
        self.scratch_lines = [] if scratch_lines is None else scratch_lines
        self.session, self.study = session, Study(session, turn_count, self.scratch_lines)
        super().__init__()
        self._best: Turn | None = None

    @property
    def game(self) -> Game:
        return self.study.game

    @property
    def turn_told(self) -> int:
        """The count of turns up to the one that the text is about."""
        return self.game.turn_count

    @property
    def listed_record(self) -> Record:
        """The moves to list: the scratch line on the board, or else the game."""
        study, record = self.study, self.session.record
        return record.branch(study.line, study.on_view) if study.is_scratch else record

    @property
    def comment(self) -> str:
        """What is written beside the turn that the text is about."""
        return f"{self._note.comment}\n{self._note.review}".strip()

    def view(self) -> View:
        whole_game = self.game if self.study.is_scratch else self.session.game
        turn_count, scene = self.game.turn_count, self._scene(whole_game)
        news = headline(whole_game, turn_count, self.names)
        is_entering = self.entry.previous or self.typed_file
        lines = [news, self.prompt()] if is_entering else self._lines(news)
        if self.notice:
            lines = [lines[0], self.notice, *lines[1:2]]
        times = {} if self.study.is_scratch else self.session.timekeeper.times_left(turn_count)
        cards = game_cards(whole_game, turn_count, scene, self.names, times)
        heading = [Line(game_title(whole_game, turn_count), Tone.PROMPT)]
        return View(scene, lines, heading, cards)

    def look_by(self, turns: int) -> None:
        """Steps through the scratch line, if there is one, or else through the game.

        A step whose captives are still to be placed is only taken back.
        """
        study, is_half_made = self.study, self.entry.is_half_made
        if turns > 0 and study.line.next_action:
            study.step_line_on()
        elif not (study.is_scratch or is_half_made):
            self.look_at(study.on_view + turns)
        elif turns < 0 and not is_half_made:
            study.step_line_back()
        self._begin_turn()

    def look_at(self, turn_count: int | None) -> None:
        """Shows the board after so many turns, or all. The latest leads back to a game in play."""
        latest = self.session.game.turn_count
        self.study.look_at(latest if turn_count is None else turn_count)
        self._follow_jump()
        self.is_closed = self.study.on_view == latest and self._closes_at_latest_turn

    def look_at_listed(self, turn_count: int) -> None:
        if not self.study.is_scratch or turn_count <= self.study.on_view:
            self.look_at(turn_count)

    def return_to_line(self) -> None:
        if self.study.return_to_line():
            self._follow_jump()

    def back(self) -> None:
        if self._has_pick_to_drop:
            super().back()
        elif self.study.is_scratch:
            self.study.look_at(self.study.on_view)
            self._follow_jump()
        else:
            self.is_closed = True

    def show_best_turn(self) -> None:
        def show(assessment: Assessment) -> None:
            assessment = self._with_hindsight(assessment)
            self._best = assessment.best if assessment.best != PASS else None
            self.say(describe_assessment(self.game, assessment, self.names))

        if self.game.outcome:
            self.refuse(_("The game is over here, so there is no best turn."))
        elif self._prepare_for_pick():
            self.say(_("Looking for a good turn..."))
            self.jobs["search"] = Job(partial(assess, self.game.copy()), show)

    def play_on(self) -> Session | Departure | None:
        """Returns what is on the board as a new game, or refuses and returns None."""
        study = self.study
        if self.game.outcome and not study.has_own_turns:
            self._refuse_at_the_end()
            return None
        return self._leave_for(study.line, partial(study.as_practice, self._side_against_computer))

    def question_before_closing(self) -> str:
        return "" if self.is_looking_back else self.question_before_leaving()

    def begin_comment(self) -> CommentDraft | None:
        """Returns the comment on the turn in view, or refuses and returns None."""
        if self.study.is_scratch:
            self.refuse(_("A scratch line has no comments: p keeps it as a game."))
            return None
        return CommentDraft(self.session, self.turn_told)

    @property
    def _note(self) -> Note:
        if self.study.is_scratch:
            return Note()
        return self.session.record.note_after(self.turn_told)

    @property
    def _closes_at_latest_turn(self) -> bool:
        return self.is_looking_back

    @property
    def _side_against_computer(self) -> Side | None:
        """The side on which `play_on` meets the computer, or None to keep the game's players."""
        return None

    @property
    def _has_pick_to_drop(self) -> bool:
        # A refusal drops the pick unasked, and an Esc that was meant for it should cost no more.
        is_entering = bool(self.entry.previous or self.typed_file)
        return is_entering or (self._has_refused and not self.study.is_scratch)

    def _with_hindsight(self, assessment: Assessment) -> Assessment:
        """Returns an assessment of the board, corrected by whatever else is known of it."""
        return assessment

    def _check_step(self, step: Turn) -> None:
        self.study.line.check_step(step)

    def _prepare_for_pick(self) -> bool:
        if self.game.must_pass:
            self._play(PASS)
        if self.game.outcome:
            self._refuse_at_the_end()
        return not self.game.outcome

    def _refuse_at_the_end(self) -> None:
        self.refuse(_("The game ends here: step back first, then play on."))

    def _play(self, turn: Turn) -> None:
        self.study.try_turn(turn)
        self.study.keep_line()
        self._begin_turn()

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self.jobs.pop("search", None)
        self._best = None

    def _follow_jump(self) -> None:
        """Starts afresh, now that the board shows another place in the game or another line."""
        self._begin_turn()

    def _scene(self, whole_game: Game) -> Scene:
        is_at_the_end = whole_game.outcome and self.game.turn_count == whole_game.turn_count
        if is_at_the_end and not self.entry.previous:
            return history_scene(whole_game, whole_game.turn_count)
        scene = entry_scene(self.game, self.entry)
        if self._best:
            scene.mark_hint(self._best, self.entry)
        return scene

    def _lines(self, news: Line) -> list[Line]:
        """Returns the text for when no turn is being entered."""
        game = self.session.game
        if self.study.is_scratch:
            return [news] if self.game.outcome else [news, self.prompt(_("a scratch line"))]
        if not self.study.on_view and game.outcome:
            outcome = describe_outcome(game, game.outcome, self.names)
            news = Line(_("A replay. {outcome}").format(outcome=outcome))
        if self.study.scratch_lines:
            return [news, Line(_("x goes back to your scratch line."), Tone.PROMPT)]
        how = _("Step through with the arrows, or click a move. Move a stone to try a line.")
        return [news, Line(how, Tone.PROMPT)]
