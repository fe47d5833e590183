"""The flow of a review: its summary, the tour of its turning points, and second tries."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from threading import Event
from typing import NamedTuple

from krgle.analysis.chances import FORESEEN_WIN
from krgle.analysis.facts import Slide
from krgle.analysis.review import (
    Assessment,
    SecondTry,
    TryResult,
    Verdict,
    judge_second_try,
    review,
)
from krgle.analysis.story import Story
from krgle.play.controllers.base import Job
from krgle.play.controllers.study import StudyController
from krgle.play.scene import Mark, Scene
from krgle.play.session import Session
from krgle.records.history import History
from krgle.records.record import Record
from krgle.records.writer import write_shared
from krgle.rules import PASS, Game, Side, Turn
from krgle.text import reasons
from krgle.text import review as words
from krgle.text.language import N_, _
from krgle.text.line import Line, Tone
from krgle.text.status import standing

SECONDS_A_TURN = 1.0


class Cue(Enum):
    """What the player can do next. Each front end says so in its own words, if it need."""

    BEGIN_TOUR = auto()
    FOLLOW_SLIDE = auto()
    FIND_BETTER = auto()
    TRY_AGAIN = auto()
    ASK_OR_TELL = auto()
    WATCH = auto()
    NEXT_TURN = auto()
    WATCH_OTHER = auto()
    NEXT_POINT = auto()


_CUES_ON_SCREEN = {
    Cue.BEGIN_TOUR: N_("Press l for the turning points."),
    Cue.FOLLOW_SLIDE: N_("It begins here: step on with the arrows, and watch the graph."),
    Cue.FIND_BETTER: N_("Make it on the board, or press t for the answer."),
    Cue.ASK_OR_TELL: N_("y asks for a better turn, t tells it."),
    Cue.WATCH: N_("w plays it out."),
}


class Telling(NamedTuple):
    """What the review says of the place in view. It names no key, so any front end can say it."""

    lines: list[Line]
    cue: Cue | None = None


class ReviewController(StudyController):
    """A study that can be reviewed. Until `review` is called, it is no more than a study."""

    def __init__(
        self,
        session: Session,
        turn_count: int,
        scratch_lines: list[History] | None = None,
        is_paced: bool = True,
    ) -> None:
        """Opens the study. With `is_paced`, a line that is watched plays itself out."""
        super().__init__(session, turn_count, scratch_lines)
        self._is_paced = is_paced
        self.is_reviewing = False
        self.verdicts: list[Verdict] = []
        """Those that have come in so far."""
        self.story: Story | None = None
        """None until every turn has been reviewed."""
        self._place: Slide | Verdict | None = None
        """The place on the tour that is in view. The board shows the position just before it."""
        self._places_visited = 0
        self._last_point: Verdict | None = None
        """The turning point last visited, even if the player has stepped away from it."""
        self._last_tried: Verdict | None = None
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
    def is_other_line_next(self) -> bool:
        """Whether `watch` has played out the line of the reason, and would play the other."""
        point = self.turning_point
        return point is not None and bool(self._watched) and self._watched == point.finding.lines[0]

    @property
    def has_seen_whole_tour(self) -> bool:
        """Whether `review` would begin the tour again."""
        places = len(self.story.tour) if self.story else 0
        return 0 < places <= self._places_visited and not self._places_visited % places

    @property
    def has_left_the_record(self) -> bool:
        """Whether a turn has been tried, or a line shown, at the turning point in view."""
        point = self.turning_point
        is_away = self._watched or self.entry.previous
        return point is not None and bool(point is self._last_tried or is_away)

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
            self.is_reviewing, stop = True, Event()
            self._go_to_summary()
            self._review_next(review(self.session.game.copy(), stop), stop)
        elif not self.story:
            self._is_tour_due = True
            self.say(_("The review is not done yet. The turning point will follow."))
        elif tour := self.story.tour:
            self._visit(tour[self._places_visited % len(tour)])
            self._places_visited += 1
        else:
            self._go_to_summary()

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
        """Plays out the line that a marked turn's reason is about; asked again, the other."""
        if marked := self._marked_turn:
            first, other = marked.finding.lines
            line = other if self.is_other_line_next else first
            self._visit(marked)
            self._answered.add(marked.index)
            self.study.line_up(line)
            self._watched = line
            self._play_out()
        else:
            self.refuse(_("Only a turn that the review has marked has a line."))

    def return_to_point(self) -> None:
        """Takes back any try or line at the turning point."""
        if self.turning_point:
            self._visit(self.turning_point)

    def back(self) -> None:
        has_left_the_point = self.study.is_scratch or self._watched
        if self.turning_point and has_left_the_point and not self._has_pick_to_drop:
            self.return_to_point()
        else:
            super().back()

    def telling(self, news: Line) -> Telling | None:
        """Returns what the review says here, if anything. `news` tells the turn just made."""
        story, point = self.story, self.turning_point
        if not story:
            return None
        if point and self._watched:
            return self._tell_watched_line(point, news)
        if point:
            return self._tell_turning_point(point, story, news)
        if self._is_summary_due:
            return self._tell_summary(story)
        if isinstance(self._place, Slide) and not self.study.is_scratch:
            return Telling([Line(words.describe_fact(self._place, self.names))], Cue.FOLLOW_SLIDE)
        return self._tell_in_passing(story, news)

    @property
    def _closes_at_latest_turn(self) -> bool:
        return self.is_looking_back and not self.is_reviewing

    @property
    def _side_against_computer(self) -> Side | None:
        point = self._marked_turn or self._last_point
        return point.side if point else None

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
            self.story = Story.of(self.session.game, self.verdicts, self.session.record.head_start)
            if self._is_tour_due:
                self.review()

        self.jobs["review"] = Job(lambda _stop: next(verdicts, None), keep, stop=stop)

    def _visit(self, place: Slide | Verdict) -> None:
        self.study.look_at(place.turns_before if isinstance(place, Slide) else place.index)
        self._follow_jump()
        self._place = place
        self._last_point = self.turning_point or self._last_point

    def _go_to_summary(self) -> None:
        """Shows the last position, since that is the board which the summary speaks of."""
        self.look_at(None)
        self._is_summary_due = True

    def _with_hindsight(self, assessment: Assessment) -> Assessment:
        """Gives the graph's chances, and the game's own turn where only that is known to win."""
        if (
            not self.story
            or self.study.is_scratch
            or self.study.on_view == len(self.story.verdicts)
        ):
            return assessment
        verdict = self.story.verdicts[self.study.on_view]
        is_known_to_win = verdict.chances_kept >= FORESEEN_WIN and not assessment.forced_for
        best = verdict.played if is_known_to_win else assessment.best
        return assessment._replace(chances=verdict.before, best=best)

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
        self._last_tried = point
        self._begin_turn()
        self.jobs["search"] = Job(partial(judge_second_try, before, turn, point), self._answer_try)

    def _answer_try(self, second_try: SecondTry) -> None:
        is_wrong = second_try.result in (TryResult.SAME_TURN, TryResult.FAULTY)
        text = reasons.describe_second_try(second_try, self.names)
        self.say(text, Tone.DANGER if is_wrong else Tone.NOTABLE)

    def _play_out(self) -> None:
        self._begin_turn()
        if self._is_paced and self.study.line.next_action:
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
        telling = self.telling(news)
        if not telling:
            return super()._lines(news)
        lines, cue = telling
        if self._watched and self.study.is_scratch:
            lines.insert(0, self._title_of_line)
        if cue is Cue.TRY_AGAIN:
            return [*lines, self.prompt(_("u tries again; p plays on against the computer"))]
        if cue in _CUES_ON_SCREEN:
            lines[-1] = lines[-1]._replace(remark=f" {_(_CUES_ON_SCREEN[cue])}")
        return lines

    def _tell_summary(self, story: Story) -> Telling:
        game = self.session.game
        calm = [] if story.tour else [_("No single turn stands out.")]
        details = [Line(text, Tone.DETAIL) for text in [*calm, *words.meaning_of_chances(game)]]
        summary = Line(words.describe_game(game, story, self.names))
        return Telling([summary, *details], Cue.BEGIN_TOUR if story.tour else None)

    @property
    def _title_of_line(self) -> Line:
        title = _("What is expected after {turn}:").format(turn=self._watched[0])
        return Line(title, Tone.NOTABLE)

    def _tell_watched_line(self, point: Verdict, news: Line) -> Telling:
        if not self.study.is_scratch:
            return Telling([self._title_of_line], Cue.NEXT_TURN)
        lines = [news]
        if self.study.line.next_action:
            return Telling(lines)
        # A line that ends the game has that as its news.
        if not self.game.outcome:
            end = _("The line ends at {standing}.").format(standing=standing(self.game, self.names))
            lines.append(Line(end, Tone.PROMPT))
            if not point.has_reason and self._watched == point.finding.better_line:
                # It may even end worse than the other.
                lines.append(Line(_("These lines do not prove that it is stronger."), Tone.DETAIL))
        return Telling(lines, Cue.WATCH_OTHER if self.is_other_line_next else Cue.NEXT_POINT)

    def _tell_turning_point(self, point: Verdict, story: Story, news: Line) -> Telling:
        game = self.session.game
        if self.study.is_scratch:
            return Telling([news], None if self.game.outcome else Cue.TRY_AGAIN)
        if not self.is_asking:
            fault = reasons.describe_turning_point(game, point, self.names)
            return self._tell_answer([Line(fault, Tone.DANGER)], point, story)
        question = _("Move {number}: {side} plays {turn} here. Can you find a better turn?").format(
            number=game.move_number(point.index), side=self.names[point.side], turn=point.played
        )
        place = _("Turning point {number} of {count}.").format(
            number=story.turning_points.index(point) + 1, count=len(story.turning_points)
        )
        return Telling([Line(question, Tone.PROMPT), Line(place, Tone.DETAIL)], Cue.FIND_BETTER)

    def _tell_in_passing(self, story: Story, news: Line) -> Telling | None:
        """Returns what the review says of the turn just stepped over, if it says anything."""
        verdict = self._last_verdict
        if not (verdict and verdict.better):
            return None
        if not verdict.mark:
            # A swing that is no turning point is told, but quietly.
            template = _("Better for {side} was {turn}.")
            text = template.format(side=self.names[verdict.side], turn=verdict.better)
            return Telling([news, Line(text, Tone.DETAIL)])
        if self._is_secret(verdict):
            return Telling([news, Line(_("A turning point."), Tone.DANGER)], Cue.ASK_OR_TELL)
        fault = reasons.describe_fault(verdict, self.names, self.session.game)
        return self._tell_answer([news, Line(fault, Tone.DANGER)], verdict, story)

    def _tell_answer(self, lines: list[Line], verdict: Verdict, story: Story) -> Telling:
        rest = reasons.describe_rest(verdict, story, self.names)
        return Telling([*lines, Line(rest, Tone.NOTABLE)] if rest else lines, Cue.WATCH)
