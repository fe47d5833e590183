"""Setting up a position, to play or to study."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.play.session import Session
from krgle.records.reader import read_record
from krgle.records.record import Record, RecordError
from krgle.rules import START, Game, InputError, Position, Rules
from krgle.rules.legality import relocated
from krgle.rules.squares import Square, name_of, shade_of
from krgle.text import terms
from krgle.text.files import located
from krgle.text.language import N_, _
from krgle.tui.drawing.scene import Scene
from krgle.tui.drawing.tiles import Mark
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame, StudyOpened, bindings_for
from krgle.tui.screens.review import ReviewScreen
from krgle.tui.screens.table import TableScreen
from krgle.tui.widgets.board import Board
from krgle.tui.widgets.controls import KeyList, Label


class SetupScreen(TableScreen):
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "change_side", N_("side"), N_("Change the side to move")),
        key("u", "reset", N_("reset"), N_("Back to the usual start")),
        key("p", "play", N_("play"), N_("Play from here")),
        key("s", "study", N_("study"), N_("Study it")),
    ]

    def __init__(self, context: Context, rules: Rules, seat: Callable[[Game], Session]) -> None:
        """`seat` gives a game the players that were chosen on the menu."""
        super().__init__(context)
        self._rules, self._seat, self._position = rules, seat, START
        self._pasted: Record | None = None
        """A whole game, for as long as the board still shows where it ends."""
        self._picked: Square | None = None
        self._menus_rules = rules
        self._studied: Session | None = None
        """Kept with its comments until the position changes. None if that cannot be used."""
        self._about = Label(id="about")

    @property
    def rules(self) -> Rules:
        return self._rules

    def compose_panel(self) -> ComposeResult:
        yield self._about
        yield KeyList(self.context.look, bindings_for(self, *self.footer_actions()[:-1]))

    def on_mount(self) -> None:
        self._use(START)

    def footer_actions(self) -> list[str]:
        return ["change_side", "reset", "play", "study", "app.menu"]

    def show(self) -> None:
        position, styles, rules = self._position, self.text_styles, self._rules
        scene = Scene(
            position, rules.needed[position.to_move], choices=position.white | position.black
        )
        how = _("Pick any stone, then any vacant square of its shade.")
        if self._picked is not None:
            scene.choices = position.vacant & shade_of(self._picked)
            scene.mark(scene.choices, Mark.CHOICE)
            scene.mark(1 << self._picked, Mark.PICKED)
            how = _("Pick a square for the stone on {square}.").format(square=name_of(self._picked))
        self.board.show(scene)
        self._about.show(
            (_("Set up a position"), styles.strong),
            (
                f"{terms.pattern_name(rules.pattern)}; {terms.house_rules_summary(rules)}",
                styles.quiet,
            ),
            ("", ""),
            (_("{side} to move").format(side=terms.side_name(position.to_move)), styles.accent),
            ("", ""),
            (_("You can also paste a position or a whole record."), ""),
        )
        typed = f"  > {self.board.typed_file}_" if self.board.typed_file else ""
        self.prompt.show((how + typed, styles.strong), self.notice or (str(position), styles.quiet))

    def on_board_picked(self, message: Board.Picked) -> None:
        square, self.notice = message.square, None
        if self._position.side_at(square):
            self._picked = square
            self.show()
            return
        try:
            self._use(
                relocated(self._position, square if self._picked is None else self._picked, square)
            )
        except InputError as error:
            self.complain(terms.refusal(error))

    def on_board_mistyped(self, message: Board.Mistyped) -> None:
        self.complain(message.advice)

    def on_board_typed(self) -> None:
        self.show()

    def on_board_backed_out(self) -> None:
        if self._picked is None:
            self.dismiss()
        else:
            self._picked = None
            self.show()

    def on_board_pasted(self, message: Board.Pasted) -> None:
        try:
            if "[" not in message.text:
                self._use(Position.parse(message.text.strip().strip('"')))
            else:
                record = read_record(message.text)
                self._rules = record.game.rules
                self._use(record.game.position, record)
        except RecordError as error:
            self.complain(located(_("What you pasted"), error))
        except InputError as error:
            self.complain(terms.refusal(error))

    def action_change_side(self) -> None:
        self._use(self._position._replace(to_move=self._position.to_move.opponent))

    def action_reset(self) -> None:
        self._rules = self._menus_rules
        self._use(START)

    def action_play(self) -> None:
        try:
            game = self._game()
            game.check_open()
        except InputError as error:
            self.complain(terms.refusal(error))
        else:
            self.post_message(
                OpenGame(Session(self._pasted.unrated()) if self._pasted else self._seat(game))
            )

    def action_study(self) -> None:
        if session := self._studied:
            self.post_message(StudyOpened(session))
            self.app.push_screen(ReviewScreen(self.context, session, session.game.turn_count))

    def _use(self, position: Position, pasted: Record | None = None) -> None:
        self._position, self._pasted, self._picked = position, pasted, None
        self._studied = self.notice = None
        try:
            self._studied = Session.imported(pasted or self._seat(self._game()).record)
        except InputError as error:
            self.notice = terms.refusal(error), self.text_styles.problem
        self.show()

    def _game(self) -> Game:
        return self._pasted.game if self._pasted else Game(self._rules, self._position)
