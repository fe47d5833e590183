"""The flow of looking through a game: stepping, scratch lines, the review and second tries."""

from collections.abc import Iterator
from functools import partial
from threading import Event

from krgle.analysis.review import Assessment, Verdict, assess, judge, review, turning_points
from krgle.play.cards import game_cards
from krgle.play.controllers.base import Job, View
from krgle.play.controllers.turns import TurnController
from krgle.play.scene import Mark, Scene, entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.study import Study
from krgle.records.notes import Note
from krgle.records.writer import write_shared
from krgle.rules import PASS, Game, IllegalTurnError, Side, Turn
from krgle.text import review as words
from krgle.text.events import describe_outcome, headline
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.names import Names
from krgle.text.status import game_title


class StudyController(TurnController):
    def __init__(self, session: Session, turn_count: int, with_review: bool = False) -> None:
        self.session, self.study = session, Study(session, turn_count)
        super().__init__()
        self.is_reviewing = self._is_summary_due = False
        self._best: Turn | None = None
        if with_review:
            self.review()

    @property
    def game(self) -> Game:
        return self.study.game

    @property
    def names(self) -> Names:
        return self.session.names

    @property
    def is_entering(self) -> bool:
        """Whether the player is making turns, rather than stepping through the game's."""
        return bool(self.study.is_scratch or self.study.is_retrying or self.entry.previous)

    @property
    def comment(self) -> str:
        """What is written beside the turn in view. A review in hand hides an earlier one."""
        if self.study.is_scratch:
            return ""
        note = self.session.record.notes.get(self.study.on_view, Note())
        return note.comment if self.is_reviewing else f"{note.comment}\n{note.review}".strip()

    @property
    def shared_text(self) -> str:
        if self.is_reviewing and self.study.is_reviewed:
            return write_shared(words.with_review(self.session.record, self.study.verdicts))
        return self.session.shared_text

    def view(self) -> View:
        whole_game = self.game if self.study.is_scratch else self.session.game
        turn_count, scene = self.game.turn_count, self._scene(whole_game)
        lines = self._lines(headline(whole_game, turn_count, self.names))
        cards = game_cards(whole_game, turn_count, scene, self.session)
        heading = [Line(game_title(whole_game, turn_count), Tone.PROMPT)]
        return View(scene, [*lines[:2], self.notice] if self.notice else lines, heading, cards)

    def look_by(self, turns: int) -> None:
        if self.entry.is_half_made:
            self._begin_turn()
        elif not self.study.is_scratch:
            self.look_at(self.study.on_view + turns)
        elif turns < 0:
            self.study.take_back()
            self._begin_turn()

    def look_at(self, turn_count: int | None) -> None:
        """With None, at the latest turn. That leads back to a game in play."""
        latest = self.session.game.turn_count
        self.study.look_at(latest if turn_count is None else turn_count)
        self._begin_turn()
        is_live = not (self.session.is_replay or self.is_reviewing)
        self.is_closed = is_live and self.study.on_view == latest

    def look_at_listed(self, turn_count: int) -> None:
        if not self.study.is_scratch or turn_count <= self.study.on_view:
            self.look_at(turn_count)

    def back(self) -> None:
        # A refusal drops the pick unasked, and an Esc that was meant for it should cost no more.
        was_refused = self.notice and self.notice.tone is Tone.REFUSAL and not self.study.is_scratch
        if self.entry.previous or self.typed_file or was_refused:
            super().back()
        elif self.is_entering:
            self.study.look_at(self.study.on_view)
            self._begin_turn()
        else:
            self.is_closed = True

    def review(self) -> None:
        """Starts the review, or goes to its next turning point."""
        if not self.is_reviewing:
            self.is_reviewing = self._is_summary_due = True
            stop = Event()
            self._review_next(review(self.session.game.copy(), stop), stop)
            return
        shown = None if self.study.is_retrying else self.study.turning_point
        self._follow(self.study.go_to_next_turning_point())
        if shown and shown is self.study.turning_point and self.study.is_reviewed:
            self.say(_("That is the only turning point."))

    def try_again(self) -> None:
        if self.is_reviewing:
            self._follow(self.study.try_again())
        else:
            self.review()

    def show_best_turn(self) -> None:
        def show(assessment: Assessment) -> None:
            self._best = assessment.best if assessment.best != PASS else None
            self.say(words.describe_assessment(assessment, self.names))

        if self._prepare_for_pick():
            self.say(_("Looking for a good turn..."))
            self.jobs["search"] = Job(partial(assess, self.game.copy()), show)

    def play_on(self) -> Session | None:
        """Returns what is on the board as a new game, or refuses and returns None."""
        try:
            return self.study.as_new_game()
        except IllegalTurnError:
            self.refuse(_("The game ends here: step back first, then play on."))
            return None

    def rematch(self) -> Session | None:
        """Returns the next game, or refuses and returns None."""
        if self.session.game.outcome:
            return self.session.rematch()
        self.refuse(_("A rematch follows the end of this game."))
        return None

    def turn_to_comment_on(self) -> int | None:
        """Returns the count of turns in view, or refuses and returns None."""
        if self.study.is_scratch:
            self.refuse(_("A scratch line has no comments: p keeps it as a game."))
            return None
        return self.study.on_view

    def _prepare_for_pick(self) -> bool:
        if self.game.must_pass:
            self.study.try_turn(PASS)
            self._begin_turn()
        if self.game.outcome:
            self.refuse(_("The game ends here: step back first, then play on."))
        return not self.game.outcome

    def _play(self, turn: Turn) -> None:
        study, before = self.study, self.game.copy()
        first = study.turning_point if study.is_retrying and not study.is_scratch else None
        study.try_turn(turn)
        self._begin_turn()
        if first:
            self.jobs["search"] = Job(partial(judge, before, turn), partial(self._judge, first))

    def _judge(self, first: Verdict, verdict: Verdict) -> None:
        tone = Tone.DANGER if verdict.mark else Tone.NOTABLE
        self.say(words.describe_second_try(verdict, first, self.names), tone)

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self.jobs.pop("search", None)
        self._best, self._is_summary_due = None, False

    def _review_next(self, verdicts: Iterator[Verdict], stop: Event) -> None:
        def keep(verdict: Verdict | None) -> None:
            if verdict:
                self.study.verdicts.append(verdict)
                self._review_next(verdicts, stop)

        self.jobs["review"] = Job(lambda _stop: next(verdicts, None), keep, stop=stop)

    def _follow(self, has_turning_point: bool) -> None:
        if has_turning_point:
            self._begin_turn()
        else:
            self.say(self._no_turning_points if self.study.is_reviewed else _("None so far."))

    @property
    def _no_turning_points(self) -> str:
        return words.no_turning_points(self.session.game, self.study.verdicts)

    def _scene(self, whole_game: Game) -> Scene:
        study, is_picking = self.study, self.entry.previous
        if whole_game.outcome and self.game.turn_count == whole_game.turn_count and not is_picking:
            return history_scene(whole_game, whole_game.turn_count)
        scene = entry_scene(self.game, self.entry)
        if self._best:
            scene.mark_hint(self._best, self.entry)
        elif (point := study.turning_point) and not (study.is_scratch or is_picking):
            scene.turn = PASS
            scene.mark_turn(point.played, Mark.HARMFUL)
            if point.better and not study.is_retrying:
                scene.mark_hint(point.better, self.entry)
        return scene

    def _lines(self, news: Line) -> list[Line]:
        study, game = self.study, self.session.game
        point, verdict = study.turning_point, study.last_verdict
        if study.is_scratch or self.entry.previous or self.typed_file:
            remark = (
                _("u tries again; p plays on against the computer")
                if study.is_retrying
                else _("a scratch line")
            )
            return [news] if self.game.outcome else [news, self.prompt(remark)]
        if point and study.is_retrying:
            played = _("{turn}{mark} was played here.").format(turn=point.played, mark=point.mark)
            return [Line(played), self.prompt(_("find a better turn"))]
        if point:
            keys = _("y: look for it yourself; l: the next turning point")
            fault = Line(words.describe_turning_point(game, point, self.names), Tone.DANGER)
            return [fault, Line(words.describe_better(point), Tone.PROMPT, f" {keys}")]
        if self._is_summary_due and study.is_reviewed:
            onward = _("Press l for the turning points, or y to look for the better turn yourself.")
            onward = onward if turning_points(study.verdicts) else self._no_turning_points
            return [
                *(Line(words.summary(study.verdicts, it, self.names)) for it in Side),
                Line(onward, Tone.NOTABLE),
            ]
        if verdict and verdict.mark:
            fault = Line(f"{verdict.mark} {words.describe_fault(verdict, self.names)}", Tone.DANGER)
            return [news, fault, Line(words.describe_better(verdict), Tone.PROMPT)]
        if not study.on_view and game.outcome:
            news = Line(
                _("A replay. {outcome}").format(
                    outcome=describe_outcome(game, game.outcome, self.names)
                )
            )
        how = _("The arrows step through the game. Move a stone to try a line.")
        return [news, Line(how, Tone.PROMPT)]
