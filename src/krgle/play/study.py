"""Looking through a game: the turn in view, and lines away from it."""

from dataclasses import replace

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
        self.look_at(turn_count)

    @property
    def game(self) -> Game:
        return self.line.game

    @property
    def scratch_lines(self) -> list[History]:
        return unplayed_lines(self._scratch_lines, self.session.record.history)

    @property
    def is_scratch(self) -> bool:
        return self.line.cursor > self._fork

    def look_at(self, turn_count: int) -> None:
        self._put_on_board(self.session.record.history.until(max(0, turn_count)))

    def line_up(self, turns: tuple[Turn, ...]) -> None:
        """Makes these turns ready to be stepped through, from the turn in view."""
        self.line.actions += turns

    def try_turn(self, turn: Turn) -> None:
        self.line.do(turn)
        while self.game.must_pass:
            self.line.do(PASS)

    def keep_line(self) -> None:
        """Adds the line on the board to the scratch lines, unless one of them has it already."""
        if not any(_begins_with(line, self.line.done) for line in self._scratch_lines):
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
        if not lines:
            return False
        actions = [line.actions for line in lines]
        wanted = actions.index(self.line.done) - 1 if self.line.done in actions else -1
        line = lines[wanted].copy()
        line.go_to(shared_length(line.actions, self.session.record.history.done))
        self._put_on_board(line)
        line.go_to(len(line.actions))
        return True

    @property
    def has_own_turns(self) -> bool:
        """Whether the line goes away from the game, on the board or among the turns to redo."""
        return len(self.line.actions) > self._fork

    def as_practice(self, against_computer_as: Side | None = None) -> Session:
        """Returns the board as a new game, in which the rest of its line can be redone."""
        record = self.session.record.branch(self.line.copy(), self.on_view)
        if against_computer_as:
            record = _against_computer(record, against_computer_as)
        session = Session(replace(record.as_kept_line(), date=today()))
        if self.has_own_turns:
            session.make_forced_turns()
            session.save()
            self._scratch_lines[:] = unplayed_lines(self._scratch_lines, self.line)
        return session

    def _put_on_board(self, line: History) -> None:
        self.line = line
        """Up to the turn in view, then any turns away from the game."""
        self.on_view, self._fork = line.game.turn_count, line.cursor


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
    return game


def unplayed_lines(lines: list[History], history: History) -> list[History]:
    """Returns the lines that `history` does not hold."""
    return [line for line in lines if not _begins_with(history, line.actions)]


def _begins_with(history: History, actions: list[Action]) -> bool:
    return history.actions[: len(actions)] == actions
