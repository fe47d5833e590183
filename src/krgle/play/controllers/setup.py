"""The flow of setting up a position, to play or to study."""

from dataclasses import replace

from krgle.play.cards import position_cards
from krgle.play.controllers.base import Controller, View
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.scene import Mark, Scene
from krgle.play.session import Session
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.rules import START, InputError, Position, Rules
from krgle.rules.legality import relocated
from krgle.rules.squares import Square, name_of, shade_of
from krgle.text.files import located
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.terms import house_rules_summary, pattern_name


class SetupController(Controller):
    def __init__(self, choices: NewGame) -> None:
        super().__init__()
        self._choices = choices.with_head_start(None, 0)
        self._picked: Square | None = None
        self._pasted_rules: Rules | None = None
        self.reset()

    @property
    def rules(self) -> Rules:
        return self._pasted_rules or self._choices.rules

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
        try:
            self._use(
                relocated(self.position, square if self._picked is None else self._picked, square)
            )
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
                self._pasted_rules = record.game.rules
                self._use(record.game.position, record)
            else:
                self._use(Position.parse(text.strip().strip('"')))
        except RecordError as error:
            self.refuse(located(_("What you pasted"), error))
        except InputError as error:
            self.refuse(error)

    def change_side(self) -> None:
        self._use(self.position._replace(to_move=self.position.to_move.opponent))

    def reset(self) -> None:
        self._pasted_rules = None
        self._use(START)

    def play(self) -> Session | None:
        """Returns a game from here, saved so that its position is kept, or refuses."""
        try:
            self._record().game.check_open()
        except InputError as error:
            self.refuse(error)
            return None
        if self._pasted:
            session = Session(replace(self._pasted.copy(), is_practice=True))
        else:
            session = start_game(self._terms)
        if self.studied:
            session.record.add_comments(self.studied.record.notes)
        if not session.counts or session.record.notes:
            session.save()
        if self.studied and not session.save_error:
            # The game has its comments now.
            self.studied.file.delete()
        self._has_unused_work = False
        return session

    def question_before_leaving(self) -> str:
        return _("Leave this position? It is not kept.") if self._has_unused_work else ""

    @property
    def _terms(self) -> NewGame:
        return replace(self._choices, rules=self.rules, position=self.position)

    def _record(self) -> Record:
        return self._pasted or self._terms.record()

    def _use(self, position: Position, pasted: Record | None = None) -> None:
        self.position, self._pasted, self.notice = position, pasted, None
        self._picked, self._has_unused_work = None, position != START
        self.studied: Session | None = None
        """Kept with its comments until the position changes. None if that cannot be used."""
        try:
            self.studied = Session.imported(self._record())
        except InputError as error:
            self.refuse(error)
