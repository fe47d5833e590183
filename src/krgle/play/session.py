"""A record, its file and its clock."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from krgle.play.timekeeper import Timekeeper
from krgle.records.autosave import Autosave
from krgle.records.files import SourceFile
from krgle.records.history import Action
from krgle.records.record import Record
from krgle.records.saved import SavedGame
from krgle.records.writer import write_record, write_shared
from krgle.rules import PASS, Game, IllegalTurnError, Outcome, Reason, Turn

_LONGEST_LINE_DROPPED = 20
"""In actions. More than that is too much to lose to a slip of the hand."""


class Session:
    """Each change is saved before the call returns. A game gets its file with its first action."""

    def __init__(self, record: Record, saved: SavedGame | None = None) -> None:
        self.record, self.file = record, Autosave(saved)
        self.timekeeper = Timekeeper(record)
        self.is_imported = False
        """The game was not played here. It is only looked at, and no copy of it counts."""
        self.source: SourceFile | None = None
        """The user's file that it came from."""
        self._finished: list[tuple[Record, Autosave]] = []
        """Each final ending that was undone, as it stands in its own file."""

    @classmethod
    def from_saved(cls, saved: SavedGame) -> "Session":
        return cls(saved.record, saved)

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
        return next((file.error for file in self._files if file.error), None)

    @property
    def unsaved_records(self) -> list[str]:
        return [text for file in self._files for text in file.unsaved]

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
            self.file.set_aside(dropped)
        if self.game.turn_count > turn_count:
            self.timekeeper.note_turn()
        self.make_forced_turns()
        self.save()

    def undo(self) -> None:
        """Goes back to a person's last choice, past forced passes and the computer's replies.

        An ending by the board or the clock stands, so from there the game goes on as practice.
        """
        history, cursor = self.record.history, self.record.history.cursor
        finished = self.record.copy() if history.has_final_ending else None
        try:
            history.undo()
            while self._is_next_forced():
                history.undo()
        except IllegalTurnError:
            history.go_to(cursor)
            raise
        if finished:
            self._finished.append((finished, self.file))
            self.record.is_practice, self.file = True, Autosave()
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
        record = self.record
        record.last_played, record.seconds_left = datetime.now().astimezone(), None
        self.timekeeper.run()
        if self._finished and record.history.done == self._finished[-1][0].history.done:
            # Redo has led back to the ending, so there was no practice after all.
            self.file.delete()
            finished, self.file = self._finished.pop()
            record.is_practice, record.last_played = finished.is_practice, finished.last_played
            # Notes went with any turn that was dropped on the way and then made again.
            for count, note in record.notes.items():
                if note.comment:
                    finished.annotate(count, comment=note.comment)
            record.notes = finished.notes
        self.file.save(record)

    def save_notes(self) -> None:
        """Saves among the saved games: in this game's own file, if it has one there."""
        self.file.save(
            replace(self.record, is_practice=self.record.is_practice or self.is_imported)
        )

    def make_sure_saved(self) -> bool:
        """Returns whether the game is on disk now, after one more try if it was not."""
        if not self.is_imported and self.timekeeper.note_time_used():
            self.file.amend(self.record)
        for file in self._files:
            file.make_sure()
        return self.file.has_game and not self.save_error

    @property
    def _files(self) -> list[Autosave]:
        return [*(file for _record, file in self._finished), self.file]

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
        # An ending that was taken back stays so.
        record.history.actions = [it for it in history.actions if not isinstance(it, Outcome)]
        record.history.go_to(len(history.actions))
        return record
