"""A record, its file and its clock."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from krgle.play.counting import counts, match_id, match_to_join
from krgle.play.new_game import today
from krgle.play.timekeeper import Timekeeper
from krgle.records.autosave import Autosave
from krgle.records.files import SourceFile
from krgle.records.head import Head
from krgle.records.history import Action
from krgle.records.record import Record, new_id
from krgle.records.saved import DamagedFile, SavedGame, load_saved, readable_files
from krgle.records.versions import Dater, order_just_after, other_copies
from krgle.records.waiting import drop_waiting, is_waiting, load_waiting, store_waiting
from krgle.records.writer import write_record, write_shared
from krgle.rules import PASS, Game, IllegalTurnError, Outcome, Reason, Turn

_LONGEST_LINE_DROPPED = 20
"""In actions. More than that is too much to lose to a slip of the hand."""


class Session:
    """Each change is saved before the call returns.

    A new game gets its file, its id and its match with its first action. Whatever branches from a
    game is practice, and gets a file of its own with its first new action. A twin is another file
    of the same game, which the board or the clock has ended after the same moves.
    """

    def __init__(
        self, record: Record, saved: SavedGame | None = None, is_new: bool = False
    ) -> None:
        self.record, self.file = record, Autosave(saved)
        self.timekeeper = Timekeeper(record)
        self.is_new = is_new
        """The game is only its terms so far."""
        self.is_imported = False
        """The game was not played here. It is only looked at, and no copy of it counts."""
        self.source: SourceFile | None = None
        """The user's file that it came from."""
        self._dater = Dater()
        self._waiting_error: OSError | None = None
        """Why the terms of a rematch are not on disk."""

    @classmethod
    def from_saved(cls, saved: SavedGame) -> "Session":
        return cls(saved.record, saved)

    @classmethod
    def from_waiting(cls, record: Record) -> "Session":
        return cls(replace(record, date=today()), is_new=True)

    @classmethod
    def imported(cls, record: Record, source: Path | None = None) -> "Session":
        session = cls(record)
        session.is_imported, session.source = True, SourceFile(source) if source else None
        return session

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def counts(self) -> bool:
        """Whether this kind of game counts. Another copy of it may still overrule it."""
        return counts(self.record) and not self.is_imported

    @property
    def save_error(self) -> OSError | None:
        """Why something of this game is not on disk."""
        return self.file.error or self._waiting_error

    @property
    def unsaved(self) -> list[str]:
        """The records that would be lost if the program ended now."""
        return [write_record(self.record)] if self._waiting_error else self.file.unsaved

    @property
    def shared_text(self) -> str:
        """The record to export. Undone turns go with it only if they are kept nowhere else."""
        return write_record(self.record) if self.save_error else write_shared(self.record)

    def do(self, action: Action) -> None:
        """Makes the action and whatever follows unasked, or raises `IllegalTurnError`."""
        self.catch_up()
        record, turn_count = self.record, self.game.turn_count
        is_redo = action == record.history.next_action
        dropped = None if is_redo else self._line_worth_keeping()
        record.do(action)
        if dropped:
            self.file.wait_for(_branch_off(dropped))
        if self.game.turn_count > turn_count:
            self.timekeeper.note_turn()
        self.make_forced_turns()
        self._save_change(is_play=not (is_redo and self._is_only_retraced))

    def undo(self) -> None:
        """Goes back to a person's last choice, past forced passes and the computer's replies.

        An ending by the board or the clock stands, so from there the game goes on as practice.
        """
        self.catch_up()
        history, cursor = self.record.history, self.record.history.cursor
        turn_count, has_final_ending = self.game.turn_count, history.has_final_ending
        try:
            history.undo()
            while self._is_next_forced():
                history.undo()
        except IllegalTurnError:
            history.go_to(cursor)
            raise
        if has_final_ending:
            finished, self.file = self.file, Autosave()
            self.file.wait_for(finished)
            self._become(self.record.as_kept_line())
        if has_final_ending or self.game.turn_count != turn_count:
            self.timekeeper.wind_back()
        self._save_change(is_play=not self._is_only_retraced)

    def redo(self) -> None:
        self.catch_up()
        turn_count = self.game.turn_count
        self.record.history.redo()
        self.make_forced_turns()
        if self.game.turn_count != turn_count:
            self.timekeeper.wind_back()
        self._save_change(is_play=not self._is_only_retraced)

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
        self.catch_up()
        if self.file.has_gone_on_elsewhere():
            # Nobody was thinking here, so no time is lost and no file is made.
            self.file.fall_behind()
            self.file.mark_if_behind(self.record)
            self.record.is_set_aside = True
            self.timekeeper.wind_back()
            self.timekeeper.pause(True)
            return False
        self.do(Outcome(self.game.position.to_move.opponent, Reason.TIME))
        return True

    def catch_up(self) -> None:
        """Takes in comments made in another window, and whatever a retried save has found."""
        self.file.take_in_remarks(self.record)
        self.file.mark_if_behind(self.record)

    def save(self) -> None:
        """Saves as after play: the game becomes the latest."""
        self._save_change(is_play=True)

    def save_notes(self) -> None:
        """Saves after a comment, in a new file if need be. The game does not become the latest."""
        if self.is_new:
            self._write_as_latest()
        else:
            self._write_unplayed()

    def save_details(self) -> None:
        """Saves a change such as whom the coach warns, if the game has a file to keep it in."""
        if self._is_waiting:
            self._store_waiting()
        self.catch_up()
        self.file.amend(self.record)
        self.make_sure_saved()

    def store_as_waiting(self) -> None:
        """Makes this game, which has not begun, the rematch that was agreed last."""
        self._dater.date(self.record)
        self._store_waiting()

    def give_way(self) -> None:
        """Sets the game aside, now that another has its place. Bare terms are not worth keeping."""
        self.catch_up()
        if self.file.has_gone_on_elsewhere():
            return
        if not (self._holds_only_free_steps and self.file.delete()):
            self.record.is_set_aside = True
            self._write_unplayed()

    def make_sure_saved(self) -> bool:
        """Returns whether the game is on disk now, after one more try if it was not."""
        self.catch_up()
        if self._waiting_error:
            self._store_waiting()
        if not self.is_imported and self.timekeeper.note_time_used():
            self.file.amend(self.record)
        self.file.make_sure()
        return (self._is_waiting or self.file.has_game) and not self.save_error

    @property
    def _is_waiting(self) -> bool:
        return self.is_new and is_waiting(self.record)

    @property
    def _is_only_retraced(self) -> bool:
        """Whether undo and redo only look through a game that was finished or set aside."""
        ended = any(isinstance(action, Outcome) for action in self.record.history.actions[-1:])
        return ended or self.record.is_set_aside

    @property
    def _holds_only_free_steps(self) -> bool:
        """Whether krgle made the game's file, and it has no more than terms and a head start."""
        record, history = self.record, self.record.history
        has_remarks = record.title or record.other_tags or record.notes
        return (
            bool(record.game_id) and len(history.actions) <= history.free_steps and not has_remarks
        )

    def _store_waiting(self) -> None:
        try:
            store_waiting(self.record)
            self._waiting_error = None
        except OSError as error:
            self._waiting_error = error

    def _save_change(self, is_play: bool) -> None:
        """Saves after the history has changed, and lets the clock follow the turn."""
        record = self.record
        record.seconds_left = None
        self.timekeeper.run()
        self.timekeeper.note_time_used()
        is_practice_not_begun = record.is_set_aside and not self.file.has_game
        if is_play or self.is_new:
            self._write_as_latest()
            self._spend_rematch()
        elif not is_practice_not_begun:
            self._write_unplayed(other_copies(self.file.name, record))
        if record.is_practice and not self.save_error:
            self._return_to_finished_twin()

    def _write_as_latest(self) -> None:
        """Writes the game as the one last played, and gives it any ids that it lacks."""
        record, files = self.record, None
        if self.is_new:
            files = readable_files()
            record.match, record.game_id = match_to_join(record, files), new_id()
            self.is_new, self._waiting_error = False, None
        if record.is_practice and not record.practice_id:
            record.practice_id = new_id()
        record.is_set_aside = False
        self._dater.date(record, files)
        self._write()

    def _spend_rematch(self) -> None:
        """Deletes the waiting rematch, if it is this game's match that has gone on."""
        waiting = load_waiting()
        if waiting and self.counts and match_id(waiting) == match_id(self.record):
            drop_waiting()

    def _write_unplayed(self, copies: Iterable[Head] = ()) -> None:
        """Writes the game as later than its last save and equal `copies`, but not as the latest."""
        if not self.is_imported:
            self.record.save_order = order_just_after(self.file.name, self.record, copies)
        was_behind = self.file.is_behind
        self._write()
        if self.file.is_behind and not was_behind:
            # Only writing showed that this is a copy, and nobody has played in it.
            self.record.is_set_aside = True
            self._write()

    def _write(self) -> None:
        record = self.record
        self.file.save(record.as_kept_line() if self.is_imported else record)
        self.file.mark_if_behind(record)

    def _return_to_finished_twin(self) -> None:
        """Deletes this practice file and goes back to its twin, if it has one."""
        twin = _finished_twin(self.record, self.file.path)
        if not twin:
            return
        file = _save_comments_into(twin, self.record)
        if not file.error:
            self.file.delete()
            self.file = file
            self._become(replace(twin.record, history=self.record.history))

    def _become(self, record: Record) -> None:
        """Changes the record in place, since the clock and the controllers hold on to it."""
        vars(self.record).update(vars(record))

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
        line = record.copy()
        line.history.actions = [
            action for action in history.actions if not _is_declared_by_players(action)
        ]
        line.history.go_to(len(history.actions))
        return line


def _is_declared_by_players(action: Action) -> bool:
    return isinstance(action, Outcome) and action.reason is not Reason.TIME


def _branch_off(line: Record) -> Autosave:
    """Saves a line as a practice game, unless a file has it already, and returns its file."""
    if twin := _finished_twin(line):
        return _save_comments_into(twin, line)
    file = Autosave()
    file.save(replace(line.as_kept_line(), seconds_left=None))
    return file


def _finished_twin(record: Record, own: Path | None = None) -> SavedGame | None:
    """Returns the record's earliest twin, leaving out the file `own`."""
    if not record.history.has_final_ending:
        return None
    for file in reversed(readable_files()):
        if file.head.game_id == record.game_id and _players(file.head) == _players(record):
            saved = load_saved(file.name)
            if isinstance(saved, DamagedFile) or saved.path == own:
                continue
            if _moves_and_rules(saved.record) == _moves_and_rules(record):
                return saved
    return None


def _players(game: Record | Head) -> object:
    return game.white, game.black, game.computer


def _moves_and_rules(record: Record) -> object:
    return record.history.rules, record.game.start, record.history.done


def _save_comments_into(twin: SavedGame, record: Record) -> Autosave:
    """Adds the record's comments to those of its twin, and returns the twin's file."""
    file, notes = Autosave(twin), dict(twin.record.notes)
    twin.record.add_comments(record.notes)
    if twin.record.notes != notes:
        twin.record.save_order = order_just_after(twin.path.name, twin.record)
        file.save(twin.record)
    return file
