"""One game being played: its players, passes, undo and redo, endings and saving."""

from datetime import date
from enum import Enum, auto
from pathlib import Path
from typing import Self

from krgle.play.computer import Computer
from krgle.play.match import Match
from krgle.records.autosave import Autosave
from krgle.records.record import Record
from krgle.records.saved import SavedGame
from krgle.rules import PASS, Game, IllegalTurnError, Side, Turn
from krgle.rules.errors import N_
from krgle.rules.text import printable


class Ending(Enum):
    RESIGN = auto()
    DRAW = auto()
    COUNT = auto()


class Session:
    """Every change goes through here, and is saved before the call returns."""

    def __init__(
        self, record: Record, *, resumed: SavedGame | None = None, replay_of: Path | None = None
    ) -> None:
        self.record = record
        self.game = record.game
        self.computer = Computer.from_tag(record.computer)
        self.match = Match()
        self.replay_of = replay_of
        """The file being replayed, if the game is only to be looked at."""
        self.save_error: OSError | None = None
        """Why the game as it stands is not on disk."""
        self._autosave = Autosave(resumed)
        self._undone: list[list[Turn]] = []
        self._warned = False
        if not replay_of:
            self._pass_while_forced()

    @classmethod
    def new(
        cls, game: Game, white: str = "", black: str = "", computer: Computer | None = None
    ) -> Self:
        white, black = (printable(name).strip() for name in (white, black))
        return cls(Record(game, white, black, f"{date.today():%Y.%m.%d}", str(computer or "")))

    @classmethod
    def from_saved(cls, saved: SavedGame) -> Self:
        """Continue an unfinished game; replay a finished one."""
        if saved.record.game.outcome:
            return cls(saved.record, replay_of=saved.path)
        return cls(saved.record, resumed=saved)

    @property
    def is_live(self) -> bool:
        return not self.replay_of and not self.game.outcome

    @property
    def tally(self) -> Match:
        """The match so far, with this game if it has ended."""
        return self.match.including(self.game.outcome)

    @property
    def is_on_file(self) -> bool:
        return self._autosave.has_file and not self.save_error

    @property
    def computer_to_move(self) -> bool:
        return self.is_live and self.is_computer(self.game.position.to_move)

    @property
    def person(self) -> Side:
        """The side whose player is at the keyboard."""
        return self.computer.side.opponent if self.computer else self.game.position.to_move

    def is_computer(self, side: Side) -> bool:
        return self.computer is not None and self.computer.side is side

    def play(self, turn: Turn) -> None:
        self.game.play(turn)
        self._pass_while_forced()
        self._undone.clear()
        self._save()

    def undo(self) -> None:
        """Go back to a person's last choice, past forced passes and the computer's replies."""
        game = self.game
        if game.ended_by_players:
            game.undo()
        else:
            index = self._last_choice()
            self._undone.append(list(game.turns[index:]))
            while len(game.turns) > index:
                game.undo()
        self._save()

    def redo(self) -> None:
        if not self._undone:
            raise IllegalTurnError(N_("there is no turn to redo"))
        self.game.check_open()
        for turn in self._undone.pop():
            self.game.play(turn)
        self._save()

    def check_ending(self, ending: Ending) -> None:
        """Raise unless the game can end this way. The computer gives up no lead by agreement."""
        self.game.check_open()
        leader = self.game.rules.leader(self.game.position)
        if self.computer and leader:
            if ending is Ending.DRAW and self.is_computer(leader):
                raise IllegalTurnError(N_("the computer declines a draw: it leads on points"))
            if ending is Ending.COUNT and not self.is_computer(leader):
                raise IllegalTurnError(N_("the computer declines to count: it is behind"))

    def end(self, ending: Ending) -> None:
        self.check_ending(ending)
        match ending:
            case Ending.RESIGN:
                self.game.resign(self.person)
            case Ending.DRAW:
                self.game.agree_draw()
            case Ending.COUNT:
                self.game.count_points()
        self._save()

    def branch(self, turn_count: int) -> "Session":
        """A new game that plays on from an earlier point and leaves this one whole."""
        game = self.game.until(turn_count)
        game.check_open()
        return Session.new(game, self.record.white, self.record.black, self.computer)

    def rematch(self) -> "Session":
        computer = self.computer and self.computer._replace(side=self.computer.side.opponent)
        session = Session.new(self.game.until(0), self.record.black, self.record.white, computer)
        session.match = self.tally.swapped()
        return session

    def take_warning(self) -> OSError | None:
        """The saving failure, the first time that it is asked for."""
        if self._warned or not self.save_error:
            return None
        self._warned = True
        return self.save_error

    def _last_choice(self) -> int:
        turns, positions = self.game.turns, self.game.positions
        for index in reversed(range(len(turns))):
            if turns[index] != PASS and not self.is_computer(positions[index].to_move):
                return index
        raise IllegalTurnError(N_("there is no turn to undo"))

    def _pass_while_forced(self) -> None:
        while self.game.must_pass:
            self.game.play(PASS)

    def _save(self) -> None:
        try:
            self._autosave.save(self.record)
        except OSError as error:
            self.save_error = error if self.game.turns else None
        else:
            self.save_error = None
