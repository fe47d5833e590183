"""A record, its file and its clock."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from krgle.play.new_game import today
from krgle.play.timekeeper import Timekeeper
from krgle.records.autosave import Autosave
from krgle.records.files import SourceFile
from krgle.records.history import Action
from krgle.records.record import Record
from krgle.records.saved import (
    SavedGame,
    finished_twin,
    forget_unplayed,
    keep_unplayed,
    unplayed_path,
)
from krgle.records.writer import write_record, write_shared
from krgle.rules import PASS, Game, IllegalTurnError, Outcome, Reason, Turn

_LONGEST_LINE_DROPPED = 20
"""In actions. More than that is too much to lose to a slip of the hand."""


class Session:
    """Each change is saved before the call returns. A game gets its file with its first action.

    Whatever branches from a game is practice, with a file of its own.
    """

    def __init__(self, record: Record, saved: SavedGame | None = None) -> None:
        self.record, self.file = record, Autosave(saved)
        self.timekeeper = Timekeeper(record)
        self.is_imported = False
        """The game was not played here. It is only looked at, and no copy of it counts."""
        self.source: SourceFile | None = None
        """The user's file that it came from."""
        self._is_rematch = False

    @classmethod
    def from_saved(cls, saved: SavedGame) -> "Session":
        if saved.path == unplayed_path():
            return cls.rematch(replace(saved.record, date=today()))
        return cls(saved.record, saved)

    @classmethod
    def rematch(cls, record: Record) -> "Session":
        """Returns a game that can be come back to even before its first action."""
        record.last_played = datetime.now().astimezone()
        session = cls(record)
        session._is_rematch = True
        keep_unplayed(record)
        return session

    @classmethod
    def imported(cls, record: Record, source: Path | None = None) -> "Session":
        session = cls(record)
        session.is_imported, session.source = True, SourceFile(source) if source else None
        return session

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def save_error(self) -> OSError | None:
        """Why something of this game is not on disk."""
        return self.file.error

    @property
    def shared_text(self) -> str:
        """The record to export. Undone turns go with it only if they are kept nowhere else."""
        return write_record(self.record) if self.save_error else write_shared(self.record)

    def do(self, action: Action) -> None:
        """Makes the action and whatever follows unasked, or raises `IllegalTurnError`."""
        record, turn_count = self.record, self.game.turn_count
        dropped = None if action == record.history.next_action else self._line_worth_keeping()
        record.do(action)
        if dropped:
            self.file.wait_for(_branch_off(dropped))
        if self.game.turn_count > turn_count:
            self.timekeeper.note_turn()
        self.make_forced_turns()
        self.save()

    def undo(self) -> None:
        """Goes back to a person's last choice, past forced passes and the computer's replies.

        An ending by the board or the clock stands, so from there the game goes on as practice.
        """
        history, cursor = self.record.history, self.record.history.cursor
        has_final_ending = history.has_final_ending
        try:
            history.undo()
            while self._is_next_forced():
                history.undo()
        except IllegalTurnError:
            history.go_to(cursor)
            raise
        if has_final_ending:
            finished, self.file, self.record.is_practice = self.file, Autosave(), True
            self.file.wait_for(finished)
        self.timekeeper.wind_back()
        self.save()

    def redo(self) -> None:
        self.record.history.redo()
        self.make_forced_turns()
        self.timekeeper.wind_back()
        self.save()

    def make_forced_turns(self) -> None:
        """Passes for a side with no step, and redoes the computer's undone replies."""
        while self._is_next_forced() or self.game.must_pass:
            if self._is_next_forced():
                self.record.history.redo()
            else:
                self.record.do(PASS)

    def judge_clock(self) -> bool:
        """Ends the game if the side to move has run out of time. Returns whether it did."""
        if self.game.outcome or not self.timekeeper.has_run_out:
            return False
        if self.file.is_taken_over():
            # The game has gone on in another running copy, so nobody was thinking here.
            self.timekeeper.wind_back()
            self.timekeeper.pause(True)
            return False
        self.do(Outcome(self.game.position.to_move.opponent, Reason.TIME))
        return True

    def save(self) -> None:
        """Saves the game as having just been played."""
        record, is_new = self.record, not self.file.has_game
        record.last_played, record.seconds_left = datetime.now().astimezone(), None
        self.timekeeper.run()
        self.file.save(record)
        if is_new and not record.is_practice:
            forget_unplayed()
        if record.is_practice and not self.save_error:
            self._rejoin_twin()

    def save_notes(self) -> None:
        """Saves among the saved games: in this game's own file, if it has one there."""
        self.file.save(
            replace(self.record, is_practice=self.record.is_practice or self.is_imported)
        )

    def save_details(self) -> None:
        """Saves a change that is not worth a new file, such as whom the coach warns."""
        self.file.amend(self.record)
        self.make_sure_saved()

    def make_sure_saved(self) -> bool:
        """Returns whether the game is on disk now, after one more try if it was not."""
        if self._is_rematch and not self.file.has_game:
            return keep_unplayed(self.record)
        if not self.is_imported and self.timekeeper.note_time_used():
            self.file.amend(self.record)
        self.file.make_sure()
        return self.file.has_game and not self.save_error

    def _rejoin_twin(self) -> None:
        """Goes back to the file of an ending that play has only come round to again."""
        record = self.record
        if twin := _add_to_twin(record, self.file.path):
            file, finished = twin
            if not file.error:
                self.file.delete()
                self.file, record.is_practice = file, finished.is_practice
                record.notes, record.last_played = finished.notes, finished.last_played
                record.date = finished.date

    def _is_next_forced(self) -> bool:
        action = self.record.history.next_action
        is_computers = self.record.is_computer(self.game.position.to_move)
        return isinstance(action, Turn) and (action == PASS or is_computers)

    def _line_worth_keeping(self) -> Record | None:
        """Returns the game with all redone, if what was undone is long or has a comment."""
        record, history = self.record, self.record.history
        has_comment = any(
            note.comment for count, note in record.notes.items() if count > self.game.turn_count
        )
        if len(history.undone) <= _LONGEST_LINE_DROPPED and not has_comment:
            return None
        record = record.copy()
        # An ending that the players took back stays so.
        record.history.actions = [
            it for it in history.actions if not isinstance(it, Outcome) or it.reason is Reason.TIME
        ]
        record.history.go_to(len(history.actions))
        return record


def _branch_off(line: Record) -> Autosave:
    """Saves a line as a practice game, unless a file has it already, and returns its file."""
    if twin := _add_to_twin(line):
        return twin[0]
    file = Autosave()
    file.save(replace(line, is_practice=True, seconds_left=None))
    return file


def _add_to_twin(record: Record, own: Path | None = None) -> tuple[Autosave, Record] | None:
    """Gives the comments to another file with the same final ending, and returns it, if any."""
    twin = finished_twin(record, own) if record.history.has_final_ending else None
    if not twin:
        return None
    file, notes = Autosave(twin), dict(twin.record.notes)
    twin.record.add_comments(record.notes)
    if twin.record.notes != notes:
        file.save(twin.record)
    return file, twin.record
