"""Looking through a game: the turn in view, a scratch line from it, and the review so far."""

from dataclasses import replace

from krgle.analysis.review import Verdict, turning_points
from krgle.opponent.levels import Computer, Level
from krgle.play.session import Session
from krgle.records.record import Record
from krgle.rules import PASS, Game, Turn


class Study:
    """The game itself is never changed."""

    def __init__(self, session: Session, turn_count: int) -> None:
        self.session = session
        self.verdicts: list[Verdict] = []
        self.look_at(turn_count)

    @property
    def is_reviewed(self) -> bool:
        return len(self.verdicts) == self.session.game.turn_count

    @property
    def is_scratch(self) -> bool:
        return self.game.turn_count > self.on_view

    @property
    def last_verdict(self) -> Verdict | None:
        """On the turn that led to the position in view, if the review has come that far."""
        is_known = 0 < self.on_view <= len(self.verdicts) and not self.is_scratch
        return self.verdicts[self.on_view - 1] if is_known else None

    @property
    def record(self) -> Record:
        """The moves to list: the scratch line, or else the game with the review's marks."""
        record = self.session.record
        if self.is_scratch:
            notes = record.notes_until(self.on_view)
            return replace(record, game=self.game, undone=[], notes=notes)
        record = replace(record, notes=dict(record.notes))
        for verdict in self.verdicts:
            record.annotate(verdict.index + 1, review_mark=verdict.mark or "", review="")
        return record

    def look_at(self, turn_count: int) -> None:
        self.on_view = max(0, min(turn_count, self.session.game.turn_count))
        self.game: Game = self.session.game.copy(self.on_view)
        """As it stands on the board: up to the turn in view, then any scratch line."""
        self.turning_point: Verdict | None = None
        """The one that is being shown, from just before its turn."""
        self.is_retrying = False

    def go_to_next_turning_point(self) -> bool:
        """Round and round. False if there are none."""
        points = turning_points(self.verdicts)
        if not points:
            return False
        after = self.on_view + bool(self.turning_point)
        point = next((each for each in points if each.index >= after), points[0])
        self.look_at(point.index)
        self.turning_point = point
        return True

    def try_again(self) -> bool:
        """From the turning point or marked turn in view, or else the next. False if none."""
        marked = self.last_verdict if self.last_verdict and self.last_verdict.mark else None
        if point := self.turning_point or marked:
            self.look_at(point.index)
            self.turning_point = point
        elif not self.go_to_next_turning_point():
            return False
        self.is_retrying = True
        return True

    def try_turn(self, turn: Turn) -> None:
        self.game.play(turn)
        while self.game.must_pass:
            self.game.play(PASS)

    def take_back(self) -> None:
        while self.is_scratch:
            last = self.game.turns[-1]
            self.game.undo()
            if last != PASS:
                break

    def as_new_game(self) -> Session:
        """The board as it stands, to play on from. After a second try, against the computer."""
        computer, point = self.session.computer, self.turning_point
        level = computer.level if computer else Level.CASUAL
        rival = Computer(point.side.opponent, level) if point and self.is_retrying else None
        return self.session.branch(self.on_view, self.game.turns[self.on_view :], rival)
