"""Looking through a game: the turn in view, lines away from it, and the review so far."""

from dataclasses import replace

from krgle.analysis.review import Verdict
from krgle.analysis.story import Story
from krgle.opponent.levels import Computer, Level
from krgle.play.new_game import NewGame, today
from krgle.play.player import Player, by_side, players_in
from krgle.play.session import Session
from krgle.records.history import Action, History
from krgle.records.record import Record
from krgle.rules import PASS, Game, Side, Turn
from krgle.rules.text import shared_length


class Study:
    """The game itself is never changed."""

    def __init__(self, session: Session, turn_count: int, scratch_lines: list[History]) -> None:
        """Lines that are tried go into `scratch_lines`, oldest first. They are not saved."""
        self.session, self._scratch_lines = session, scratch_lines
        self.verdicts: list[Verdict] = []
        """Those that have come in so far."""
        self.story: Story | None = None
        """None until every turn has been reviewed."""
        self.answered: set[int] = set()
        """The turning points, by index, whose better turn has been shown."""
        self.turning_point: Verdict | None = None
        """The one that is being shown, from just before its turn."""
        self.look_at(turn_count)

    @property
    def game(self) -> Game:
        return self.line.game

    @property
    def scratch_lines(self) -> list[History]:
        return unplayed_lines(self._scratch_lines, self.session.record.history)

    @property
    def turning_points(self) -> list[Verdict]:
        return self.story.turning_points if self.story else []

    @property
    def is_scratch(self) -> bool:
        return self.line.cursor > self._fork

    @property
    def is_asking(self) -> bool:
        """Whether a turning point is in view, with its answer still hidden."""
        return self.turning_point is not None and self.is_secret(self.turning_point)

    def is_secret(self, verdict: Verdict) -> bool:
        """Returns whether the answer to this turning point is still hidden."""
        return verdict.index not in self.answered

    @property
    def last_verdict(self) -> Verdict | None:
        """The verdict on the turn that led to the position in view, if there is one yet."""
        is_on_a_turn = self.on_view and not self.is_scratch
        return self.story.verdicts[self.on_view - 1] if self.story and is_on_a_turn else None

    @property
    def turns_listed(self) -> int:
        """The count of turns up to the one that the text is about."""
        return self.game.turn_count + bool(self.turning_point and not self.is_scratch)

    @property
    def record(self) -> Record:
        """The moves to list: the line on the board, or else the game with the review's marks."""
        record = replace(self.session.record, notes=dict(self.session.record.notes))
        for verdict in self.story.verdicts if self.story else ():
            record.annotate(verdict.index + 1, mark="", review_mark=verdict.mark or "")
        if self.is_scratch:
            return record.branch(self.line, self.on_view)
        if self.is_asking:
            # What was played next may be the answer.
            return record.branch(record.history.until(self.turns_listed), self.turns_listed)
        return record

    def look_at(self, turn_count: int) -> None:
        self._put_on_board(self.session.record.history.until(max(0, turn_count)))

    def show(self, point: Verdict, turns: tuple[Turn, ...] = ()) -> None:
        """Goes to just before a marked turn, with `turns` ready to be stepped through."""
        self.look_at(point.index)
        self.turning_point = point
        self.line.actions += turns

    def try_turn(self, turn: Turn) -> None:
        # A single turn at a turning point is an answer, and no line worth keeping.
        is_answer = self.turning_point and not self.is_scratch
        self.line.do(turn)
        while self.game.must_pass:
            self.line.do(PASS)
        if not is_answer and not any(_begins(it, self.line.done) for it in self._scratch_lines):
            line = self.line.until(self.game.turn_count)
            self._scratch_lines[:] = [*unplayed_lines(self._scratch_lines, line), line]

    def step_line_on(self) -> None:
        self.line.redo()
        while self.line.next_action == PASS:
            self.line.redo()

    def step_line_back(self) -> None:
        self.line.undo()
        while self.is_scratch and self.line.next_action == PASS:
            self.line.undo()

    def return_to_line(self) -> bool:
        """Goes to the end of the latest scratch line, or from that to the one before.

        Returns whether there is one.
        """
        lines = self.scratch_lines
        if lines:
            shown = next((n for n, it in enumerate(lines) if it.actions == self.line.done), 0)
            line, done = lines[shown - 1].copy(), self.session.record.history.done
            line.go_to(shared_length(line.actions, done))
            self._put_on_board(line)
            line.go_to(len(line.actions))
        return bool(lines)

    def as_practice(self) -> Session:
        """Returns the board as a new game, in which the rest of its line can be redone.

        From a turning point it is against the computer.
        """
        record = self.session.record.branch(self.line.copy(), self.on_view)
        record.is_practice, record.date = True, today()
        if self.turning_point and (self.is_scratch or self.is_asking):
            record = _against_computer(record, self.turning_point.side)
        session = Session(record)
        if len(self.line.actions) > self._fork:
            session.make_forced_turns()
            session.save()
            self._scratch_lines[:] = unplayed_lines(self._scratch_lines, record.history)
        else:
            record.game.check_open()
        return session

    def _put_on_board(self, line: History) -> None:
        self.line = line
        """Up to the turn in view, then any turns away from the game."""
        self.on_view, self._fork = line.game.turn_count, line.cursor
        self.turning_point = None


def _against_computer(record: Record, side: Side) -> Record:
    """Returns the game with a person on this side, and on the other the computer, given no help."""
    players = by_side(players_in(record))
    person = players[side.opponent] if players[side].is_computer else players[side]
    level = record.computer.level if record.computer else Level.CASUAL
    if record.computer == Computer(side.opponent, level):
        return record
    rival = Player(person.seat.opponent, level=level)
    seating = (person, rival) if side is Side.WHITE else (rival, person)
    game = replace(NewGame.of(record), players=seating).record()
    if game.head_start == record.head_start:
        game.history = record.history
    else:
        game.history, game.head_start = record.history.without_free_steps(), None
    game.title, game.other_tags, game.notes = record.title, record.other_tags, record.notes
    game.is_practice = True
    return game


def unplayed_lines(lines: list[History], history: History) -> list[History]:
    """Returns the lines that `history` does not hold."""
    return [line for line in lines if not _begins(history, line.actions)]


def _begins(history: History, actions: list[Action]) -> bool:
    return history.actions[: len(actions)] == actions
