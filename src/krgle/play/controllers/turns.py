"""Makes picks, typed turns and pastes into whole turns, for a game, a study or a task."""

from abc import abstractmethod
from collections.abc import Callable

from krgle.play.controllers.base import Controller
from krgle.play.entry import Entry, Phase
from krgle.records.record import RecordError
from krgle.records.scanner import written_turns
from krgle.rules import PASS, Game, IllegalTurnError, InputError, Rules, Turn
from krgle.rules.errors import OpponentsStoneError
from krgle.rules.squares import Square
from krgle.rules.text import as_notation
from krgle.rules.turn import is_square_list
from krgle.text import prompts
from krgle.text.line import Line, Tone
from krgle.text.names import SIDES, Names


class TurnController(Controller):
    def __init__(self) -> None:
        super().__init__()
        self.entry = Entry.begin(self.game)
        self._events: list[Line] = []
        self._slip: Square | None = None
        """The square that has just been refused as the start of a step."""

    @property
    @abstractmethod
    def game(self) -> Game:
        """The game in which the next turn would be made."""

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def names(self) -> Names:
        return SIDES

    @abstractmethod
    def _prepare_for_pick(self) -> bool:
        """Clears whatever a pick can brush aside. Returns whether it may then go ahead."""

    @abstractmethod
    def _play(self, turn: Turn) -> None: ...

    def take_events(self) -> list[Line]:
        """Returns, once, all that the latest change brought, for a front end that tells a story."""
        events, self._events = self._events, []
        return events

    def prompt(self, remark: str = "", has_marks: bool = True) -> Line:
        """Returns what to pick next. `remark` is added while nothing is picked."""
        entry, side = self.entry, self.names[self.entry.position.to_move]
        match entry.phase:
            case Phase.TARGET:
                text = prompts.pick_target(side, entry.turn.origin, entry.offers)
            case Phase.LINE:
                text = prompts.pick_line(side, entry.choices)
            case Phase.PLACE:
                text = prompts.pick_placement(side, entry.turn, has_marks)
            case _:
                text = prompts.to_move(side)
        if self.typed_file:
            return Line(f"{text}  > {self.typed_file}_", Tone.PROMPT)
        return Line(text, Tone.PROMPT, f": {remark}" if remark and not entry.previous else "")

    def pick(self, square: Square, was_typed: bool = False) -> None:
        super().pick(square)
        position, slip = self.entry.position, self._slip
        if slip is not None and self._is_rest_of_slip(slip, square):
            # It gets the same answer as its start. After a stone, placements may still follow.
            self._slip = slip if position.side_at(slip) else None
            self._advance(lambda entry: entry.pick(slip), was_typed)
            return
        # A click on a vacant square begins no step, but a typed one does.
        begins_a_step = self.entry.phase is Phase.STONE and (was_typed or position.side_at(square))
        self._advance(lambda entry: entry.pick(square), was_typed)
        self._slip = square if begins_a_step and self._has_refused else None

    def drag(self, origin: Square, target: Square) -> None:
        super().pick(target)
        self._advance(lambda entry: entry.carry(origin, target))

    def enter(self, text: str) -> bool:
        """Takes a written turn, or the squares still wanted. Returns whether a turn is done."""
        # A forced pass has been made by now, unasked.
        if as_notation(text) == str(PASS) and self.game.turns[-1:] == [PASS]:
            return True
        return self._advance(lambda entry: entry.enter(text))

    def paste(self, text: str) -> None:
        """Plays turns in order, as far as the first that is refused or unfinished."""
        try:
            turns = written_turns(text)
        except RecordError as error:
            if not is_square_list(text):
                self.refuse(error)
                return
            turns = [text]
        for turn in turns:
            if not self.enter(turn):
                return

    def back(self) -> None:
        if not self.typed_file:
            self._show_entry(self.entry.back())
        super().back()

    def refuse(self, reason: InputError | str, was_typed: bool = False) -> None:
        # A typist starts the turn again, and its first square must not be taken for a target.
        if was_typed and self.entry.phase is Phase.TARGET:
            self._show_entry(self.entry.back())
        if isinstance(reason, OpponentsStoneError):
            name, mover = str(reason.values["square"]), self.entry.position.to_move
            reason = prompts.whose_turn(self.names[mover], self.names[mover.opponent], name)
        super().refuse(reason)

    @property
    def _has_refused(self) -> bool:
        return self.notice is not None and self.notice.tone is Tone.REFUSAL

    def _is_rest_of_slip(self, slip: Square, square: Square) -> bool:
        """Returns whether a square goes with the refused one before it, and begins no new turn."""
        position = self.entry.position
        owner = position.side_at(square)
        return not owner or (owner is not position.to_move and not position.side_at(slip))

    def _check_step(self, step: Turn) -> None:
        """Raises `IllegalTurnError` for a step that the rules allow, but this occasion does not."""

    def _begin_turn(self) -> None:
        self.notice = None
        self._show_entry(Entry.begin(self.game))

    def _show_entry(self, entry: Entry) -> None:
        self.entry, self._slip = entry, None

    def _advance(self, next_entry: Callable[[Entry], Entry], was_typed: bool = False) -> bool:
        self.notice = None
        if not self._prepare_for_pick():
            return False
        try:
            entry = next_entry(self.entry)
            if entry.phase is not Phase.TARGET:
                self._check_step(entry.turn)
        except IllegalTurnError as error:
            self.refuse(error, was_typed)
            return False
        if entry.phase is Phase.DONE:
            self._play(entry.turn)
        else:
            self._show_entry(entry)
        return entry.phase is Phase.DONE
