"""The flow of setting up a position, to play or to study."""

from dataclasses import replace
from typing import NamedTuple

from krgle.play.cards import position_cards
from krgle.play.controllers.base import Controller, Departure, View
from krgle.play.controllers.review import ReviewController
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.scene import Mark, Scene
from krgle.play.session import Session
from krgle.records.history import History
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.rules import START, InputError, Position, Rules
from krgle.rules.legality import relocated
from krgle.rules.squares import Square, name_of, shade_of
from krgle.text.files import located
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.terms import house_rules_summary, pattern_name


class _Stage(NamedTuple):
    """The set-up after one change."""

    position: Position
    rules: Rules
    pasted: Record | None = None
    """The record that the position is the end of, until the position is changed."""
    studied: Session | None = None
    """The position as a game to look at, with its comments. None if it is already won."""


class SetupController(Controller):
    def __init__(self, choices: NewGame) -> None:
        super().__init__()
        self._choices = choices.with_head_start(None, 0)
        self._picked: Square | None = None
        self._done: list[_Stage] = []
        self._undone: list[_Stage] = []
        self._use(START, choices.rules)

    @property
    def position(self) -> Position:
        return self._stage.position

    @property
    def rules(self) -> Rules:
        return self._stage.rules

    def view(self) -> View:
        position = self.position
        scene = Scene(position, self.rules.needed, choices=position.white | position.black)
        how = _("Pick any stone, then any vacant square of its shade.")
        if self._picked is not None:
            scene.choices = position.vacant & shade_of(self._picked)
            scene.mark(scene.choices, Mark.CHOICE)
            scene.mark(1 << self._picked, Mark.PICKED)
            how = _("Pick a square for the stone on {square}.").format(square=name_of(self._picked))
        typed = f"  > {self.typed_file}_" if self.typed_file else ""
        lines = [Line(how + typed, Tone.PROMPT), self.notice or Line(str(position), Tone.DETAIL)]
        rules = f"{pattern_name(self.rules.pattern)}; {house_rules_summary(self.rules)}"
        heading = [Line(_("Set up a position"), Tone.PROMPT), Line(rules, Tone.DETAIL)]
        lines.append(Line(_("You can also paste a position or a whole record."), Tone.DETAIL))
        return View(scene, lines, heading, position_cards(self.rules, scene))

    def pick(self, square: Square, was_typed: bool = False) -> None:
        super().pick(square)
        if self.position.side_at(square):
            self._picked = square
            return
        origin = square if self._picked is None else self._picked
        try:
            self._use(relocated(self.position, origin, square), self.rules)
        except InputError as error:
            self.refuse(error)

    def back(self) -> None:
        if not self.typed_file:
            self.is_closed, self._picked = self._picked is None, None
        super().back()

    def paste(self, text: str) -> None:
        try:
            if "[" in text:
                record = read_record(text)
                self._use(record.game.position, record.game.rules, record)
            else:
                self._use(Position.parse(text.strip().strip('"')), self.rules)
        except RecordError as error:
            self.refuse(located(_("What you pasted"), error))
        except InputError as error:
            self.refuse(error)

    def change_side(self) -> None:
        self._use(self.position._replace(to_move=self.position.to_move.opponent), self.rules)

    def reset(self) -> None:
        self._use(START, self._choices.rules)

    def undo(self) -> None:
        self._picked = self.notice = None
        if len(self._done) > 1:
            self._undone.append(self._done.pop())
        else:
            self.refuse(_("There is no change to undo."))

    def redo(self) -> None:
        self._picked = self.notice = None
        if self._undone:
            self._done.append(self._undone.pop())
        else:
            self.refuse(_("There is no change to redo."))

    def study(self) -> "SetupStudy | None":
        """Returns a study of the position, or refuses and returns None."""
        if session := self._stage.studied:
            return SetupStudy(session, self)
        self._check_playable()
        return None

    def play(self) -> Session | None:
        """Returns a game from here, or refuses and returns None."""
        return self.open_game() if self._check_playable() else None

    def open_game(self) -> Session:
        """Returns a game from a position that is still open, saved so that it is kept."""
        _position, _rules, pasted, studied = self._stage
        session = Session(pasted.copy().as_kept_line()) if pasted else start_game(self._terms)
        if studied:
            session.record.add_comments(studied.record.notes)
        if not session.counts or session.record.notes:
            session.save()
        if studied and not session.save_error:
            # The game has its comments now.
            studied.file.delete()
        return session

    def question_before_leaving(self, kept: History | None = None) -> str:
        is_kept = self.position == START or (kept and self.position in kept.game.positions)
        return "" if is_kept else _("Leave this position? It is not kept.")

    @property
    def _stage(self) -> _Stage:
        return self._done[-1]

    @property
    def _terms(self) -> NewGame:
        return replace(self._choices, rules=self.rules, position=self.position)

    def _record(self) -> Record:
        """Returns the position as a game. Raises `InputError` if it is already won."""
        return self._stage.pasted or self._terms.record()

    def _check_playable(self) -> bool:
        """Returns whether a game can go on from here. If not, says why."""
        try:
            self._record().game.check_open()
        except InputError as error:
            self.refuse(error)
            return False
        return True

    def _use(self, position: Position, rules: Rules, pasted: Record | None = None) -> None:
        self._picked = self.notice = None
        self._done.append(_Stage(position, rules, pasted))
        self._undone.clear()
        try:
            self._done[-1] = self._stage._replace(studied=Session.imported(self._record()))
        except InputError as error:
            self.refuse(error)


class SetupStudy(ReviewController):
    """A study of a position that is being set up, and so is in no file yet."""

    def __init__(self, session: Session, setup: SetupController) -> None:
        super().__init__(session, session.game.turn_count)
        self._setup = setup

    def play_on(self) -> Session | Departure | None:
        """Returns the same game as the set-up's own `play`, unless another position is in view."""
        study = self.study
        is_at_the_position = study.on_view == self.session.game.turn_count
        if is_at_the_position and not (study.has_own_turns or self.game.outcome):
            return self._leave_for(study.line, self._setup.open_game)
        return super().play_on()

    def question_before_leaving(self, kept: History | None = None) -> str:
        return super().question_before_leaving(kept) or self._setup.question_before_leaving(kept)

    def question_before_closing(self) -> str:
        return super().question_before_leaving()
