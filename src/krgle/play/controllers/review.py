"""The flow of a review: its summary, the tour of its turning points, and second tries."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from threading import Event

from krgle.analysis.facts import Slide
from krgle.analysis.review import SecondTry, TryResult, Verdict, judge_second_try, review
from krgle.analysis.story import Story
from krgle.play.controllers.base import Job
from krgle.play.controllers.study import StudyController
from krgle.play.scene import Mark, Scene
from krgle.play.session import Session
from krgle.records.history import History
from krgle.records.record import Record
from krgle.records.writer import write_shared
from krgle.rules import PASS, Game, Side, Turn
from krgle.text import review as words
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.status import standing

SECONDS_A_TURN = 1.0


class ReviewController(StudyController):
    """A study that can be reviewed. Until `review` is called, it is no more than a study."""

    def __init__(
        self, session: Session, turn_count: int, scratch_lines: list[History] | None = None
    ) -> None:
        super().__init__(session, turn_count, scratch_lines)
        self.is_reviewing = False
        self.verdicts: list[Verdict] = []
        """Those that have come in so far."""
        self.story: Story | None = None
        """None until every turn has been reviewed."""
        self._place: Slide | Verdict | None = None
        """The place on the tour that is in view. The board shows the position just before it."""
        self._places_visited = 0
        self._answered: set[int] = set()
        """The turning points, by index, whose better turn has been shown."""
        self._watched: tuple[Turn, ...] = ()
        """The review's line that is being played out."""
        self._is_summary_due = False
        self._is_tour_due = False
        """The tour was asked for before the review was done."""

    @property
    def turning_point(self) -> Verdict | None:
        return self._place if isinstance(self._place, Verdict) else None

    @property
    def is_asking(self) -> bool:
        """Whether a turning point is on the board, with its answer still hidden."""
        return self.turning_point is not None and self._is_secret(self.turning_point)

    @property
    def is_better_line_next(self) -> bool:
        """Whether `watch` would play out the better turn's line, rather than the played one's."""
        return self.turning_point is not None and self._watched == self.turning_point.finding.line

    @property
    def turn_told(self) -> int:
        if self.turning_point and not self.study.is_scratch:
            return self.turning_point.index + 1
        return super().turn_told

    @property
    def listed_record(self) -> Record:
        record = super().listed_record
        if self.is_asking and not self.study.is_scratch:
            # What was played next may be the answer.
            record = record.branch(record.history.until(self.turn_told), self.turn_told)
        record = replace(record, notes=dict(record.notes))
        reviewed_turns = self.study.on_view if self.study.is_scratch else record.game.turn_count
        for verdict in self.story.verdicts[:reviewed_turns] if self.story else ():
            record.annotate(verdict.index + 1, mark="", review_mark=verdict.mark or "")
        return record

    @property
    def comment(self) -> str:
        """In a review it leaves out an earlier review's words, and whatever could be an answer."""
        if not self.is_reviewing:
            return super().comment
        marked = self._marked_turn
        return "" if marked and self._is_secret(marked) else self._note.comment

    @property
    def shared_text(self) -> str:
        if self.story:
            return write_shared(words.with_review(self.session.record, self.story))
        return self.session.shared_text

    def review(self) -> None:
        """Starts the review, or goes to the next place on its tour."""
        if not self.is_reviewing:
            self.is_reviewing = self._is_summary_due = True
            stop = Event()
            self._review_next(review(self.session.game.copy(), stop), stop)
        elif not self.story:
            self._is_tour_due = True
            self.say(_("The review is not done yet. The turning point will follow."))
        elif tour := self.story.tour:
            self._visit(tour[self._places_visited % len(tour)])
            self._places_visited += 1
        else:
            self._begin_turn()
            self._is_summary_due = True

    def try_again(self) -> None:
        """Asks for a better turn than the marked one in view, or else at the next place."""
        if marked := self._marked_turn:
            self._visit(marked)
        else:
            self.review()
        if self.turning_point:
            self._answered.discard(self.turning_point.index)

    def show_best_turn(self) -> None:
        """Gives a turning point's answer, or else looks for the best turn on the board."""
        marked = self._marked_turn
        turns_since = self.game.turn_count - marked.index if marked else None
        if marked and (turns_since == 0 or (turns_since == 1 and self._is_secret(marked))):
            self._visit(marked)
            self._answered.add(marked.index)
        else:
            super().show_best_turn()

    def watch(self) -> None:
        """Plays out what is expected after a marked turn; asked again, after the better one."""
        if marked := self._marked_turn:
            line = marked.finding.better_line if self.is_better_line_next else marked.finding.line
            self._visit(marked)
            self._answered.add(marked.index)
            self.study.line_up(line)
            self._watched = line
            self._play_out()

    def back(self) -> None:
        has_left_the_point = self.study.is_scratch or self._watched
        if self.turning_point and has_left_the_point and not self._has_pick_to_drop:
            self._visit(self.turning_point)
        else:
            super().back()

    @property
    def _closes_at_latest_turn(self) -> bool:
        return self.is_looking_back and not self.is_reviewing

    @property
    def _side_against_computer(self) -> Side | None:
        return self.turning_point.side if self.turning_point else None

    @property
    def _last_verdict(self) -> Verdict | None:
        """The verdict on the game's turn that led to the position in view."""
        if self.story and self.study.on_view and not self.study.is_scratch:
            return self.story.verdicts[self.study.on_view - 1]
        return None

    @property
    def _marked_turn(self) -> Verdict | None:
        """The turning point on the board, or else a marked turn that has just been stepped over."""
        last = self._last_verdict
        return self.turning_point or (last if last and last.mark else None)

    def _is_secret(self, verdict: Verdict) -> bool:
        return verdict.index not in self._answered

    def _review_next(self, verdicts: Iterator[Verdict], stop: Event) -> None:
        def keep(verdict: Verdict | None) -> None:
            if verdict:
                self.verdicts.append(verdict)
                self._review_next(verdicts, stop)
                return
            self.story = Story.of(self.session.game, self.verdicts)
            if self._is_tour_due:
                self.review()

        self.jobs["review"] = Job(lambda _stop: next(verdicts, None), keep, stop=stop)

    def _visit(self, place: Slide | Verdict) -> None:
        self.study.look_at(place.turns_before if isinstance(place, Slide) else place.index)
        self._follow_jump()
        self._place = place

    def _follow_jump(self) -> None:
        self._place, self._watched, self._is_tour_due = None, (), False
        super()._follow_jump()

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self._is_summary_due = False

    def _play(self, turn: Turn) -> None:
        point, before = self.turning_point, self.game.copy()
        self._watched, self._is_tour_due = (), False
        if not point or self.study.is_scratch:
            super()._play(turn)
            return
        # A single turn at a turning point is an answer, and no line worth keeping.
        self.study.try_turn(turn)
        self._begin_turn()
        self.jobs["search"] = Job(partial(judge_second_try, before, turn, point), self._answer_try)

    def _answer_try(self, second_try: SecondTry) -> None:
        is_wrong = second_try.result in (TryResult.SAME_TURN, TryResult.FAULTY)
        text = words.describe_second_try(second_try, self.names)
        self.say(text, Tone.DANGER if is_wrong else Tone.NOTABLE)

    def _play_out(self) -> None:
        self._begin_turn()
        if self.study.line.next_action:
            self.jobs["search"] = Job.pause(SECONDS_A_TURN, self._play_next)

    def _play_next(self) -> None:
        self.study.step_line_on()
        self._play_out()

    def _scene(self, whole_game: Game) -> Scene:
        scene, point = super()._scene(whole_game), self.turning_point
        if not point or self.study.is_scratch or self.entry.previous:
            return scene
        scene.turn = PASS
        if self._watched in ((), point.finding.line):
            scene.mark_turn(point.played, Mark.HARMFUL)
        if point.better and not self.is_asking and self._watched != point.finding.line:
            scene.mark_turn(point.better, Mark.SUGGESTED)
        return scene

    def _lines(self, news: Line) -> list[Line]:
        story, point = self.story, self.turning_point
        if not story:
            return super()._lines(news)
        if point and self._watched:
            return self._lines_of_watching(point, news)
        if point:
            return self._lines_at(point, story, news)
        if self._is_summary_due:
            return self._summary(story)
        if isinstance(self._place, Slide) and not self.study.is_scratch:
            how = _("It begins here: step on with the arrows, and watch the graph.")
            return [Line(words.describe_fact(self._place, self.names)), Line(how, Tone.PROMPT)]
        return self._lines_in_passing(story, news) or super()._lines(news)

    def _summary(self, story: Story) -> list[Line]:
        game = self.session.game
        onward = (
            _("Press l for the turning points.") if story.tour else _("No single turn stands out.")
        )
        details = [Line(text, Tone.DETAIL) for text in [onward, *words.meaning_of_chances(game)]]
        return [Line(words.describe_game(game, story, self.names)), *details]

    def _lines_of_watching(self, point: Verdict, news: Line) -> list[Line]:
        title = Line(
            _("What is expected after {turn}:").format(turn=self._watched[0]), Tone.NOTABLE
        )
        if not self.study.is_scratch:
            return [title]
        # A line that ends the game has that as its news.
        if self.study.line.next_action or self.game.outcome:
            return [title, news]
        end = _("The line ends at {standing}.").format(standing=standing(self.game, self.names))
        lines = [title, news, Line(end, Tone.PROMPT)]
        if not point.has_reason and self._watched == point.finding.better_line:
            # It may even end worse than the other.
            lines.append(Line(_("These lines do not prove that it is stronger."), Tone.DETAIL))
        return lines

    def _lines_at(self, point: Verdict, story: Story, news: Line) -> list[Line]:
        game = self.session.game
        if self.study.is_scratch:
            how = _("u tries again; p plays on against the computer")
            return [news] if self.game.outcome else [news, self.prompt(how)]
        if not self.is_asking:
            fault = words.describe_turning_point(game, point, self.names)
            return [Line(fault, Tone.DANGER), self._rest_of(point, story)]
        question = _("Move {number}: {side} plays {turn} here. Can you find a better turn?").format(
            number=game.move_number(point.index), side=self.names[point.side], turn=point.played
        )
        place = _("Turning point {number} of {count}.").format(
            number=story.turning_points.index(point) + 1, count=len(story.turning_points)
        )
        how = _("Make it on the board, or press t for the answer.")
        return [Line(question, Tone.PROMPT), Line(f"{place} {how}", Tone.DETAIL)]

    def _lines_in_passing(self, story: Story, news: Line) -> list[Line]:
        """Returns what the review says of the turn just stepped over, if it says anything."""
        verdict = self._last_verdict
        if not (verdict and verdict.better):
            return []
        if not verdict.mark:
            # A swing that is no turning point is told, but quietly.
            template = _("Better for {side} was {turn}.")
            text = template.format(side=self.names[verdict.side], turn=verdict.better)
            return [news, Line(text, Tone.DETAIL)]
        if self._is_secret(verdict):
            offer = _("A turning point: y asks for a better turn, t tells it.")
            return [news, Line(offer, Tone.DANGER)]
        fault = f"{verdict.mark} {words.describe_fault(verdict, self.names)}"
        return [news, Line(fault, Tone.DANGER), self._rest_of(verdict, story)]

    def _rest_of(self, verdict: Verdict, story: Story) -> Line:
        how = _("w plays out one line, and then the other.")
        return Line(words.describe_rest(verdict, story, self.names) or how, Tone.PROMPT)
