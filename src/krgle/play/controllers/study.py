"""The flow of looking through a game: stepping, scratch lines, the review and second tries."""

from collections.abc import Iterator
from functools import partial
from threading import Event

from krgle.analysis.review import Assessment, Verdict, assess, judge, review
from krgle.analysis.story import Story
from krgle.play.cards import game_cards
from krgle.play.comment import CommentDraft
from krgle.play.controllers.base import Job, View
from krgle.play.controllers.session import SessionController
from krgle.play.scene import Mark, Scene, entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.study import Study
from krgle.records.history import History
from krgle.records.notes import Note
from krgle.records.writer import write_shared
from krgle.rules import PASS, Game, IllegalTurnError, Turn
from krgle.text import review as words
from krgle.text.events import describe_outcome, headline
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.status import game_title

SECONDS_A_TURN = 1.0


class StudyController(SessionController):
    def __init__(
        self,
        session: Session,
        turn_count: int,
        with_review: bool = False,
        scratch_lines: list[History] | None = None,
    ) -> None:
        """Opens the study. Given the `scratch_lines` of a game in play, it leads back there."""
        self.is_looking_back = scratch_lines is not None
        self.scratch_lines = [] if scratch_lines is None else scratch_lines
        self.session, self.study = session, Study(session, turn_count, self.scratch_lines)
        super().__init__()
        self.is_reviewing = self._is_summary_due = self._is_point_due = False
        self._best: Turn | None = None
        self._last_point: Verdict | None = None
        self._watched: tuple[Turn, ...] = ()
        """The review's line that is being played out."""
        if with_review:
            self.review()

    @property
    def game(self) -> Game:
        return self.study.game

    @property
    def comment(self) -> str:
        """What is written beside the turn that the text is about, unless it could be an answer."""
        study = self.study
        point = self._marked_turn
        if study.is_scratch or (point and study.is_secret(point)):
            return ""
        note = self.session.record.notes.get(study.turns_listed, Note())
        return note.comment if self.is_reviewing else f"{note.comment}\n{note.review}".strip()

    @property
    def is_better_line_next(self) -> bool:
        """Whether `watch` would play out the better turn's line, rather than the played one's."""
        point = self.study.turning_point
        return point is not None and self._watched == point.finding.line

    @property
    def shared_text(self) -> str:
        if self.study.story:
            return write_shared(words.with_review(self.session.record, self.study.story))
        return self.session.shared_text

    def view(self) -> View:
        whole_game = self.game if self.study.is_scratch else self.session.game
        turn_count, scene = self.game.turn_count, self._scene(whole_game)
        lines = self._lines(headline(whole_game, turn_count, self.names))
        times = {} if self.study.is_scratch else self.session.timekeeper.times_left(turn_count)
        cards = game_cards(whole_game, turn_count, scene, self.names, times)
        lines = [lines[0], self.notice, *lines[1:2]] if self.notice else lines
        heading = [Line(game_title(whole_game, turn_count), Tone.PROMPT)]
        return View(scene, lines, heading, cards)

    def look_by(self, turns: int) -> None:
        study = self.study
        if turns > 0 and study.line.next_action:
            study.step_line_on()
        elif not (study.is_scratch or self.entry.is_half_made):
            self.look_at(study.on_view + turns)
        elif turns < 0 and not self.entry.is_half_made:
            study.step_line_back()
        self._begin_turn()

    def look_at(self, turn_count: int | None) -> None:
        """Shows the board after so many turns, or all. The latest leads back to a game in play."""
        latest = self.session.game.turn_count
        self.study.look_at(latest if turn_count is None else turn_count)
        self._moved()
        is_at_latest = self.study.on_view == latest
        self.is_closed = is_at_latest and self.is_looking_back and not self.is_reviewing

    def look_at_listed(self, turn_count: int) -> None:
        if not self.study.is_scratch or turn_count <= self.study.on_view:
            self.look_at(turn_count)

    def return_to_line(self) -> None:
        if self.study.return_to_line():
            self._moved()

    def back(self) -> None:
        study = self.study
        # A refusal drops the pick unasked, and an Esc that was meant for it should cost no more.
        was_refused = self.notice and self.notice.tone is Tone.REFUSAL and not study.is_scratch
        if self.entry.previous or self.typed_file or was_refused:
            super().back()
        elif study.turning_point and (study.is_scratch or self._watched):
            self._show(study.turning_point)
        elif study.is_scratch:
            study.look_at(study.on_view)
            self._moved()
        else:
            self.is_closed = True

    def review(self) -> None:
        """Starts the review, or goes to its next turning point, beginning with the decisive one."""
        if not self.is_reviewing:
            self.is_reviewing = self._is_summary_due = True
            stop = Event()
            self._review_next(review(self.session.game.copy(), stop), stop)
        elif not self.study.story:
            self._is_point_due = True
            self.say(_("The review is not done yet. The turning point will follow."))
        elif points := self.study.turning_points:
            last = self._last_point
            self._last_point = points[(points.index(last) + 1) % len(points) if last else 0]
            self._show(self._last_point)
        else:
            self.say(words.no_turning_points())

    def try_again(self) -> None:
        """Asks for a better turn than the marked one in view, or else at the next turning point."""
        if point := self._marked_turn:
            self._show(point)
        else:
            self.review()
        if point := self.study.turning_point:
            self.study.answered.discard(point.index)

    def show_best_turn(self) -> None:
        """Gives a turning point's answer, or else looks for the best turn on the board."""

        def show(assessment: Assessment) -> None:
            self._best = assessment.best if assessment.best != PASS else None
            self.say(words.describe_assessment(self.game, assessment, self.names))

        point, count = self._marked_turn, self.game.turn_count
        if point and (
            count == point.index or (count == point.index + 1 and self.study.is_secret(point))
        ):
            self._show(point)
            self.study.answered.add(point.index)
        elif self._prepare_for_pick():
            self.say(_("Looking for a good turn..."))
            self.jobs["search"] = Job(partial(assess, self.game.copy()), show)

    def watch(self) -> None:
        """Plays out what is expected after a marked turn; asked again, after the better one."""
        if point := self._marked_turn:
            line = point.finding.better_line if self.is_better_line_next else point.finding.line
            self.study.answered.add(point.index)
            self.study.show(point, line)
            self._watched = line
            self._play_out()

    def play_on(self) -> Session | None:
        """Returns what is on the board as a new game, or refuses and returns None."""
        try:
            return self.study.as_practice()
        except IllegalTurnError:
            self.refuse(_("The game ends here: step back first, then play on."))
            return None

    def question_before_closing(self) -> str:
        return "" if self.is_looking_back else self.question_before_leaving()

    def begin_comment(self) -> CommentDraft | None:
        """Returns the comment on the turn in view, or refuses and returns None."""
        if self.study.is_scratch:
            self.refuse(_("A scratch line has no comments: p keeps it as a game."))
            return None
        return CommentDraft(self.session, self.study.turns_listed)

    def _check_step(self, step: Turn) -> None:
        self.study.line.check_step(step)

    def _prepare_for_pick(self) -> bool:
        if self.game.must_pass:
            self.study.try_turn(PASS)
            self._begin_turn()
        if self.game.outcome:
            self.refuse(_("The game ends here: step back first, then play on."))
        return not self.game.outcome

    def _play(self, turn: Turn) -> None:
        study, before = self.study, self.game.copy()
        first = None if study.is_scratch else study.turning_point
        study.try_turn(turn)
        self._moved()
        if first:
            self.jobs["search"] = Job(partial(judge, before, turn), partial(self._judge, first))

    def _judge(self, first: Verdict, verdict: Verdict) -> None:
        tone = Tone.DANGER if verdict.mark else Tone.NOTABLE
        self.say(words.describe_second_try(verdict, first, self.names), tone)

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self.jobs.pop("search", None)
        self._best, self._is_summary_due = None, False

    def _moved(self) -> None:
        self._watched, self._is_point_due = (), False
        self._begin_turn()

    def _show(self, point: Verdict) -> None:
        self.study.show(point)
        self._moved()

    def _play_out(self) -> None:
        self._begin_turn()
        if self.study.line.next_action:
            self.jobs["search"] = Job.pause(SECONDS_A_TURN, self._play_next)

    def _play_next(self) -> None:
        self.study.step_line_on()
        self._play_out()

    def _review_next(self, verdicts: Iterator[Verdict], stop: Event) -> None:
        def keep(verdict: Verdict | None) -> None:
            if verdict:
                self.study.verdicts.append(verdict)
                self._review_next(verdicts, stop)
                return
            self.study.story = Story.of(self.session.game, self.study.verdicts)
            if self._is_point_due:
                self.review()

        self.jobs["review"] = Job(lambda _stop: next(verdicts, None), keep, stop=stop)

    @property
    def _marked_turn(self) -> Verdict | None:
        """The turning point in view, or else the marked turn that has just been stepped over."""
        verdict = self.study.last_verdict
        return self.study.turning_point or (verdict if verdict and verdict.mark else None)

    def _scene(self, whole_game: Game) -> Scene:
        study, is_picking = self.study, self.entry.previous
        if whole_game.outcome and self.game.turn_count == whole_game.turn_count and not is_picking:
            return history_scene(whole_game, whole_game.turn_count)
        scene, point = entry_scene(self.game, self.entry), study.turning_point
        if self._best:
            scene.mark_hint(self._best, self.entry)
        elif point and not (study.is_scratch or is_picking):
            scene.turn = PASS
            if not self._watched or self._watched == point.finding.line:
                scene.mark_turn(point.played, Mark.HARMFUL)
            if point.better and not study.is_asking and self._watched != point.finding.line:
                scene.mark_turn(point.better, Mark.SUGGESTED)
        return scene

    def _lines(self, news: Line) -> list[Line]:
        study, game, names = self.study, self.session.game, self.names
        point = study.turning_point
        if self.entry.previous or self.typed_file:
            return [news, self.prompt()]
        if point and self._watched:
            title = _("What is expected after {turn}:").format(turn=self._watched[0])
            return [Line(title, Tone.NOTABLE), *[news] * study.is_scratch]
        if study.is_scratch:
            remark = (
                _("u tries again; p plays on against the computer")
                if point
                else _("a scratch line")
            )
            return [news] if self.game.outcome else [news, self.prompt(remark)]
        if point and study.is_asking:
            question = _(
                "Move {number}: {side} plays {turn} here. Can you find a better turn?"
            ).format(
                number=game.move_number(point.index), side=names[point.side], turn=point.played
            )
            how = _("Make it on the board, or press t for the answer.")
            if point in (points := study.turning_points):
                place = _("Turning point {number} of {count}.")
                how = f"{place.format(number=points.index(point) + 1, count=len(points))} {how}"
            return [Line(question, Tone.PROMPT), Line(how, Tone.DETAIL)]
        if point:
            fault = Line(words.describe_turning_point(game, point, names), Tone.DANGER)
            return [fault, self._better(point)]
        if self._is_summary_due and study.story:
            onward = _("Press l for the turning points.")
            onward = onward if study.turning_points else words.no_turning_points()
            return [
                Line(words.describe_game(game, study.story, names)),
                *(Line(it, Tone.DETAIL) for it in [onward, *words.meaning_of_chances(game)]),
            ]
        return self._lines_in_passing(news)

    def _better(self, verdict: Verdict) -> Line:
        how = _("w plays out one line, and then the other.")
        return Line(words.describe_better(verdict, self.names) or how, Tone.PROMPT)

    def _lines_in_passing(self, news: Line) -> list[Line]:
        game, verdict = self.session.game, self._marked_turn
        if verdict and self.study.is_secret(verdict):
            return [
                news,
                Line(_("A turning point: y asks for a better turn, t tells it."), Tone.DANGER),
            ]
        if verdict:
            fault = Line(f"{verdict.mark} {words.describe_fault(verdict, self.names)}", Tone.DANGER)
            return [news, fault, self._better(verdict)]
        if (verdict := self.study.last_verdict) and verdict.better:
            # A swing that is no turning point is told, but quietly.
            return [news, Line(_("Better was {turn}.").format(turn=verdict.better), Tone.DETAIL)]
        if not self.study.on_view and game.outcome:
            outcome = describe_outcome(game, game.outcome, self.names)
            news = Line(_("A replay. {outcome}").format(outcome=outcome))
        if self.study.scratch_lines:
            return [news, Line(_("x goes back to your scratch line."), Tone.PROMPT)]
        how = _("Step through with the arrows, or click a move. Move a stone to try a line.")
        return [news, Line(how, Tone.PROMPT)]
