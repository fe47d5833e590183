"""One game being played: its players, passes, undo and redo, endings and saving."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Self

from krgle.opponent.levels import Computer, Level
from krgle.play.match import Match
from krgle.play.timekeeper import Timekeeper
from krgle.records.autosave import Autosave
from krgle.records.files import SourceFile
from krgle.records.notes import Note
from krgle.records.record import FREE_STEPS_LEFT, GAME_ID, HEAD_START, TIME_LEFT, Record
from krgle.records.saved import SavedGame
from krgle.records.writer import write_record, write_shared
from krgle.rules import PASS, START, Game, IllegalTurnError, Pattern, Side, Turn
from krgle.rules.clock import TimeControl
from krgle.rules.game import MOVES_TO_FINISH
from krgle.rules.head_start import MOST_STEPS, HeadStart, after_free_step
from krgle.rules.outcome import Ending
from krgle.rules.text import printable
from krgle.text.events import describe_tally
from krgle.text.language import _
from krgle.text.names import Names, names_in_record
from krgle.text.terms import level_name

_LONGEST_LINE_DROPPED = 20
"""In turns. More than that is too much to lose to a slip of the hand."""


class Session:
    """A record and its file. Each change to the game is saved before the call returns."""

    def __init__(
        self,
        record: Record,
        *,
        resumed: SavedGame | None = None,
        source: Path | None = None,
        is_replay: bool = False,
    ) -> None:
        self.record = record
        self.computer = Computer.from_tag(record.computer)
        self.match = Match()
        self._scratch_lines: list[list[Turn]] = []
        self._before_free_steps: list[Game] = []
        """The game before each step of a head start that can still be taken back."""
        self.is_replay = is_replay
        """The game is only to be looked at, though notes may be added."""
        source = resumed.path if resumed and is_replay else source
        self.source = SourceFile(source) if source else None
        """The file that a replay came from."""
        self._autosave = Autosave(resumed)
        self._is_imported = False
        self.timekeeper = Timekeeper(record, may_run=not (self.computer or is_replay))
        if not is_replay:
            self._pass_while_forced()

    @classmethod
    def new(
        cls,
        game: Game,
        white: str = "",
        black: str = "",
        computer: Computer | None = None,
        clock: TimeControl | None = None,
        head_start: HeadStart | None = None,
    ) -> Self:
        white, black = (printable(name).strip() for name in (white, black))
        clock = None if computer else clock
        record = Record(game, white, black, _today(), str(computer or ""), clock)
        record.set_tag(GAME_ID, uuid.uuid4().hex[:12])
        if head_start:
            record.set_tag(HEAD_START, str(head_start))
            record.game = Game(game.rules, START._replace(to_move=head_start.side))
            record.set_tag(FREE_STEPS_LEFT, str(head_start.steps))
        return cls(record)

    @classmethod
    def imported(cls, record: Record, source: Path | None = None) -> Self:
        """Returns a replay of a game that was not played here, so that no copy of it counts."""
        session = cls(record, source=source, is_replay=True)
        session._is_imported = True
        return session

    @classmethod
    def from_saved(cls, saved: SavedGame, is_replay: bool = False) -> Self:
        """Returns the game to play on, or a replay if it is finished."""
        return cls(
            saved.record, resumed=saved, is_replay=is_replay or bool(saved.record.game.outcome)
        )

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def names(self) -> Names:
        return names_in_record(self.record)

    @property
    def free_steps_left(self) -> int:
        """How many steps of the head start are still to be made."""
        count = self.record.tag(FREE_STEPS_LEFT)
        is_due = self.record.head_start and self.is_live and not self.game.turn_count
        return int(count) if is_due and count in map(str, range(MOST_STEPS + 1)) else 0

    @property
    def is_live(self) -> bool:
        return not self.is_replay and not self.game.outcome

    @property
    def tally(self) -> Match:
        """The match so far, with this game if it has ended."""
        return self.match.including(self.game.outcome)

    @property
    def save_error(self) -> OSError | None:
        """Why the game as it stands is not on disk."""
        return self._autosave.error

    @property
    def has_file(self) -> bool:
        """Whether the game is among the saved games, or is waiting to be."""
        return self._autosave.has_game

    @property
    def unsaved_records(self) -> list[str]:
        return self._autosave.unsaved

    @property
    def shared_text(self) -> str:
        """The record to export. Undone turns go with it only if they are kept nowhere else."""
        return write_record(self.record) if self.save_error else write_shared(self.record)

    @property
    def has_just_passed(self) -> bool:
        return self.game.turns[-1:] == [PASS]

    @property
    def computer_to_move(self) -> bool:
        return self.is_live and self.is_computer(self.game.position.to_move)

    @property
    def person(self) -> Side:
        """The side whose player is at the keyboard."""
        return self.computer.side.opponent if self.computer else self.game.position.to_move

    @property
    def people(self) -> list[Side]:
        """The sides that people play, the one at the keyboard first."""
        return [side for side in (self.person, self.person.opponent) if not self.is_computer(side)]

    def role_of(self, side: Side) -> str:
        """Returns who plays a side that has no name. Friends get letters once there is a tally."""
        if self.computer:
            return level_name(self.computer.level) if self.is_computer(side) else ""
        letter = "A" if side is self.match.first_player else "B"
        return _("Player {letter}").format(letter=letter) if self.match.games else ""

    def describe_tally(self, longest_name: int) -> str:
        tally, wins = self.tally, []
        for side in (tally.first_player, tally.first_player.opponent):
            name = (
                self.role_of(side) or _("You")
                if self.names[side].is_side
                else str(self.names[side])
            )
            wins.append((name[:longest_name], tally.wins_of(side)))
        return _("Wins: {tally}").format(tally=describe_tally(wins, tally.draws))

    def keep_tally_of(self, earlier: "Session") -> None:
        """Goes on with the earlier game's tally, if the same two are playing."""
        seats, earlier_seats = self._seats, earlier._seats
        if self.match.games or sorted(seats) != sorted(earlier_seats):
            return
        is_same_game = self.record.tag(GAME_ID) == earlier.record.tag(GAME_ID)
        if seats[0] != seats[1]:
            self.match = earlier.tally if seats == earlier_seats else earlier.tally.swapped()
        else:
            # Nameless friends sit down at the menu as they did for their first game.
            first_player = earlier.match.first_player if is_same_game else Side.WHITE
            self.match = earlier.tally._replace(first_player=first_player)

    @property
    def _seats(self) -> list[tuple[str, str]]:
        level = self.computer.level if self.computer else ""
        return [
            ("", level) if self.is_computer(it) else (self.record.name(it).casefold(), "")
            for it in Side
        ]

    def is_computer(self, side: Side) -> bool:
        return self.computer is not None and self.computer.side is side

    def play(self, turn: Turn) -> None:
        if left := self.free_steps_left:
            position = after_free_step(self.game.rules, self.game.position, turn)
            position = position if left > 1 else position._replace(to_move=Side.WHITE)
            self._before_free_steps.append(self.game)
            self._restart_from(Game(self.game.rules, position), left - 1)
            return
        self._before_free_steps = []
        self._make(turn)
        self.timekeeper.note_turn()
        self._pass_while_forced()
        self._save()

    def undo(self) -> None:
        """Goes back to a person's last choice, past forced passes and the computer's replies."""
        game, earlier = self.game, self._before_free_steps
        if earlier and not self.is_computer(earlier[0].start.to_move):
            self._restart_from(earlier.pop(), self.free_steps_left + 1)
            return
        if game.ended_by_players:
            game.undo()
        else:
            index, is_call = self._last_choice()
            self.record.undone[:0] = game.turns[index:]
            self.record.undone_call = index if is_call else self.record.undone_call
            for _each in range(game.turn_count - index + is_call):
                game.undo()
        self.timekeeper.wind_back()
        self._save()

    def redo(self) -> None:
        undone = self.record.undone
        if self._is_call_next:
            self.game.call_finish()
            self.record.undone_call = None
        elif undone:
            self._make(undone[0])
        else:
            raise IllegalTurnError("there is no turn to redo")
        while undone and (undone[0] == PASS or self.computer_to_move) and not self._is_call_next:
            self._make(undone[0])
        self._pass_while_forced()
        self.timekeeper.wind_back()
        self._save()

    def judge_clock(self) -> bool:
        """Ends the game if the side to move has run out of time. Returns whether it did."""
        if not (self.is_live and self.timekeeper.has_run_out):
            return False
        self.game.lose_on_time(self.game.position.to_move)
        self._save()
        return True

    def check_ending(self, ending: Ending) -> None:
        """Raises unless the game can end this way. The computer gives up no lead by agreement."""
        self.game.check_open()
        if self.free_steps_left:
            raise IllegalTurnError("make the steps of the head start first")
        if ending is Ending.FINISH:
            self.game.check_finish_call()
        leader = self.game.winner_on_points
        if self.computer and leader:
            if ending is Ending.DRAW and self.is_computer(leader):
                raise IllegalTurnError("the computer declines a draw: it leads on points")
            if ending is Ending.COUNT and not self.is_computer(leader):
                raise IllegalTurnError("the computer declines to count: it is behind")

    def end(self, ending: Ending, side: Side | None = None) -> None:
        """`side` is who resigns, if it is not the person at the keyboard."""
        self.check_ending(ending)
        self._before_free_steps = []
        # Redo may never reach these turns again.
        if len(self.record.undone) >= 2 * MOVES_TO_FINISH - 1:
            self._autosave.set_aside(self.record.copy(len(self.record.line)))
            self._drop_undone(self.game.turn_count)
        match ending:
            case Ending.RESIGN:
                self.game.resign(side or self.person)
            case Ending.DRAW:
                self.game.agree_draw()
            case Ending.COUNT:
                self.game.count_points()
            case Ending.FINISH:
                self.game.call_finish()
                self.record.undone_call = None
        self._save()

    def branch(
        self, turn_count: int, line: Sequence[Turn] = (), computer: Computer | None = None
    ) -> "Session":
        """Returns a new game that leaves this one whole: its first turns, then those of `line`."""
        record = replace(self.record.copy(turn_count), date=_today())
        record.game.check_open()
        record.drop_review_summary()
        is_study = bool(self._is_imported or self.game.outcome or computer)
        for turn in line:
            is_study = is_study or self.is_computer(record.game.position.to_move)
            record.game.play(turn)
        record = record.unrated() if is_study else record
        session = Session(
            replace(record, computer=str(computer), clock=None) if computer else record
        )
        if line:
            session._save()
        return session

    def set_comment(self, turn_count: int, comment: str) -> None:
        """Saves it among the saved games: in this game's own file, if it has one there."""
        if comment != self.record.notes.get(turn_count, Note()).comment:
            self.record.annotate(turn_count, comment=comment)
            self._autosave.amend(self.record.unrated() if self._is_imported else self.record)

    @property
    def scratch_lines(self) -> list[list[Turn]]:
        """The lines tried in a study, each from the start, oldest first. They are not saved."""
        turns = self.game.turns
        return [line for line in self._scratch_lines if line != turns[: len(line)]]

    def keep_scratch_line(self, game: Game) -> None:
        """Adds the game's turns as a line, in place of any that they extend."""
        turns = game.turns
        if not any(line[: len(turns)] == turns for line in self._scratch_lines):
            others = [line for line in self._scratch_lines if line != turns[: len(line)]]
            self._scratch_lines = [*others, turns]

    def drop_scratch_line(self, turns: list[Turn]) -> None:
        self._scratch_lines = [line for line in self._scratch_lines if line != turns]

    def delete_file(self) -> None:
        self._autosave.delete()

    def rematch(self, level: Level | None = None, pattern: Pattern | None = None) -> "Session":
        """Returns the next game. Against another `level` of the computer, it begins a new match."""
        computer = self.computer and Computer(
            self.computer.side.opponent, level or self.computer.level
        )
        record, call = self.record, self.game.finish_call
        rules = call.earlier_rules if call else self.game.rules
        game = Game(replace(rules, pattern=pattern)) if pattern else Game(rules, self.game.start)
        head_start = record.head_start and record.head_start._replace(
            side=record.head_start.side.opponent
        )
        session = Session.new(game, record.black, record.white, computer, record.clock, head_start)
        if not (self.computer and level and level is not self.computer.level):
            session.match = self.tally.swapped()
        return session

    def make_sure_saved(self) -> bool:
        """Returns whether the game is on disk now, after one more try if it was not."""
        if self.timekeeper.note_time_used():
            self._autosave.save(self.record)
        return self._autosave.make_sure(self.record)

    def _restart_from(self, game: Game, free_steps_left: int) -> None:
        """Saves the position that a head start has come to, as the start of the game."""
        self.record.game = game
        self.record.set_tag(FREE_STEPS_LEFT, str(free_steps_left or ""))
        self._autosave.amend(self.record)

    def _make(self, turn: Turn) -> None:
        """The turn that redo would make keeps the undone line; any other ends it."""
        record, count = self.record, self.game.turn_count
        is_redo = record.undone[:1] == [turn]
        abandoned = None if is_redo else self._long_undone_line()
        self.game.play(turn)
        if record.undone_call == count:
            record.undone_call = None
        if is_redo:
            del record.undone[0]
        else:
            self._drop_undone(count)
            record.drop_review_summary()
        if abandoned:
            self._autosave.set_aside(abandoned)

    @property
    def _is_call_next(self) -> bool:
        return self.record.undone_call == self.game.turn_count

    def _drop_undone(self, turn_count: int) -> None:
        record = self.record
        if record.undone:
            record.undone, record.undone_call = [], None
            record.notes = record.notes_until(turn_count)

    def _long_undone_line(self) -> Record | None:
        is_long = len(self.record.undone) > _LONGEST_LINE_DROPPED
        return self.record.copy(len(self.record.line)) if is_long else None

    def _last_choice(self) -> tuple[int, bool]:
        """Returns how many turns came before it, and whether it was to call the finish."""
        turns, positions, call = self.game.turns, self.game.positions, self.game.finish_call
        for index in reversed(range(call.turn_count if call else 0, len(turns))):
            if turns[index] != PASS and not self.is_computer(positions[index].to_move):
                return index, False
        if not call:
            raise IllegalTurnError("there is no turn to undo")
        return call.turn_count, True

    def _pass_while_forced(self) -> None:
        while self.game.must_pass:
            self._make(PASS)

    def _save(self) -> None:
        self.record.set_tag(TIME_LEFT, "")
        self.timekeeper.run()
        self._autosave.save(self.record)


def _today() -> str:
    return f"{date.today():%Y.%m.%d}"
