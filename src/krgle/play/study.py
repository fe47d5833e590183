"""Looking through a game: the turn in view, lines away from it, and the review so far."""

from dataclasses import replace
from itertools import takewhile

from krgle.analysis.review import Verdict, turning_points
from krgle.opponent.levels import Computer, Level
from krgle.play.session import Session
from krgle.records.record import Record
from krgle.rules import PASS, Game, Turn


class Study:
    """The game itself is never changed. Scratch lines are kept in its session."""

    def __init__(self, session: Session, turn_count: int) -> None:
        self.session = session
        self.verdicts: list[Verdict] = []
        self.answered: set[int] = set()
        """The turning points, by index, whose better turn has been shown."""
        self.look_at(turn_count)

    @property
    def is_reviewed(self) -> bool:
        return len(self.verdicts) == self.session.game.turn_count

    @property
    def turning_points(self) -> list[Verdict]:
        return turning_points(self.session.game, self.verdicts)

    @property
    def is_scratch(self) -> bool:
        return self.game.turn_count > self.on_view

    @property
    def is_asking(self) -> bool:
        """Whether a turning point is in view, with its answer still hidden."""
        return self.turning_point is not None and self.turning_point.index not in self.answered

    @property
    def last_verdict(self) -> Verdict | None:
        """The verdict on the turn that led to the position in view, if there is one yet."""
        is_known = 0 < self.on_view <= len(self.verdicts) and not self.is_scratch
        return self.verdicts[self.on_view - 1] if is_known else None

    @property
    def turns_listed(self) -> int:
        """The count of turns up to the one that the text is about."""
        return self.game.turn_count + bool(self.turning_point and not self.is_scratch)

    @property
    def record(self) -> Record:
        """The moves to list: the line on the board, or else the game with the review's marks."""
        record = replace(self.session.record, notes=dict(self.session.record.notes), undone=[])
        for verdict in self.verdicts:
            record.annotate(verdict.index + 1, mark="", review_mark=verdict.mark or "")
        if self.is_scratch:
            return replace(record, game=self.game, notes=record.notes_until(self.on_view))
        # What was played next may be the answer.
        return record.copy(self.turns_listed) if self.is_asking else record

    def look_at(self, turn_count: int) -> None:
        self.on_view = max(0, min(turn_count, self.session.game.turn_count))
        self.game: Game = self.session.game.copy(self.on_view)
        """As it stands on the board: up to the turn in view, then any line."""
        self.ahead: list[Turn] = []
        """The turns of that line which are not on the board just now."""
        self.turning_point: Verdict | None = None
        """The one that is being shown, from just before its turn."""

    def show(self, point: Verdict, line: tuple[Turn, ...] = ()) -> None:
        """Goes to just before a marked turn, with `line` ready to be stepped through."""
        self.look_at(point.index)
        self.turning_point, self.ahead = point, list(line)

    def try_turn(self, turn: Turn) -> None:
        # A single turn at a turning point is an answer, and no line worth keeping.
        is_answer = self.turning_point and not self.is_scratch
        self.ahead = self.ahead[1:] if self.ahead[:1] == [turn] else []
        self.game.play(turn)
        while self.game.must_pass:
            self.try_turn(PASS)
        if not is_answer:
            self.session.keep_scratch_line(self.game)

    def step_line_on(self) -> None:
        self.game.play(self.ahead.pop(0))
        while self.ahead[:1] == [PASS]:
            self.game.play(self.ahead.pop(0))

    def step_line_back(self) -> None:
        while self.is_scratch:
            self.ahead.insert(0, self.game.turns[-1])
            self.game.undo()
            if self.ahead[0] != PASS:
                break

    def return_to_line(self) -> bool:
        """Goes to the end of the latest scratch line, or from that to the one before.

        Returns whether there is one.
        """
        lines = self.session.scratch_lines
        if not lines:
            return False
        line = lines[lines.index(self.game.turns) - 1] if self.game.turns in lines else lines[-1]
        pairs = zip(line, self.session.game.turns, strict=False)
        self.look_at(sum(1 for _same in takewhile(lambda pair: pair[0] == pair[1], pairs)))
        for turn in line[self.on_view :]:
            if not self.game.outcome:
                self.game.play(turn)
        return True

    def as_new_game(self) -> Session:
        """Returns the board as a game to play on. From a turning point, against the computer."""
        computer, point = self.session.computer, self.turning_point
        level = computer.level if computer else Level.CASUAL
        rival = (
            Computer(point.side.opponent, level)
            if point and (self.is_scratch or self.is_asking)
            else None
        )
        session = self.session.branch(self.on_view, self.game.turns[self.on_view :], rival)
        self.session.drop_scratch_line(self.game.turns + self.ahead)
        return session
