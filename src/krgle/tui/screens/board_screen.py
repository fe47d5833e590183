"""A screen with a board to play on: mouse, cursor and typing all end in `pick`."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from krgle.play.entry import Entry, Phase
from krgle.play.language import _
from krgle.play.wording import prompts
from krgle.play.wording.terms import refusal
from krgle.records.record import RecordError
from krgle.records.scanner import written_turns
from krgle.rules import PASS, Game, IllegalTurnError, Side, Turn
from krgle.rules.squares import (
    FILES,
    RANKS,
    SIZE,
    Square,
    contains,
    distance,
    file_of,
    name_of,
    parse_square,
    rank_of,
    square_at,
    squares_in,
)
from krgle.rules.turn import is_square_list
from krgle.tui.drawing.board import BoardLayout
from krgle.tui.drawing.look import Colours
from krgle.tui.drawing.scene import Scene, entry_scene
from krgle.tui.host import on_keys
from krgle.tui.screens.base import FullScreen
from krgle.tui.screens.help import HelpScreen
from krgle.tui.widgets.board import Board
from krgle.tui.widgets.key_bar import KeyBar
from krgle.tui.widgets.prompt import Line, Prompt

_MIDDLE = parse_square("e5")
_NEAR_MISSES = "j0"
_PANEL_WIDTH, _WIDEST_PANEL = 31, 48
_FULL_WIDTH = 80
_STANDARD_HEIGHT = BoardLayout(2).height


class BoardScreen(FullScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(on_keys(key, f"type('{key}')") for key in FILES + RANKS + _NEAR_MISSES),
        on_keys("left", "move_cursor(-1, 0)"),
        on_keys("right", "move_cursor(1, 0)"),
        on_keys("up", "move_cursor(0, 1)"),
        on_keys("down", "move_cursor(0, -1)"),
        on_keys("tab", "next_choice(1)"),
        on_keys("shift+tab", "next_choice(-1)"),
        on_keys("enter,space", "pick_cursor"),
        on_keys("escape,backspace", "back"),
        on_keys("v", "flip"),
        on_keys("k", "next_theme"),
        on_keys("m", "app.menu"),
        on_keys("question_mark,f1", "help"),
    ]

    def __init__(self, game: Game, player: Side) -> None:
        super().__init__()
        self.game = game
        self.entry = Entry.begin(game)
        self.cursor = min(
            squares_in(game.position.stones(player)), key=lambda square: distance(square, _MIDDLE)
        )
        self.message: Line | None = None
        """Shown in place of the usual news until the next pick."""
        self._cursor_in_use = True
        self._typed_file = ""
        self.board, self.prompt, self.key_bar = Board(), Prompt(), KeyBar()
        self._panel = Vertical(id="panel")
        self._table = Vertical(id="table")

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def show(self) -> None:
        """Bring every widget up to date."""
        raise NotImplementedError

    def turn_entered(self, turn: Turn) -> None:
        raise NotImplementedError

    def reason_to_wait(self) -> str:
        """Why no square may be picked just now, if that is so."""
        return ""

    def compose_content(self) -> ComposeResult:
        self._fit()
        self.show()
        with self._table:
            with Horizontal(id="top"):
                yield self.board
                with self._panel:
                    yield from self.compose_panel()
            yield self.prompt
            yield self.key_bar

    def on_resize(self) -> None:
        self._fit()

    def pick(self, square: Square) -> None:
        self.cursor = square
        self.advance(lambda entry: entry.pick(square))

    def advance(self, next_entry: Callable[[Entry], Entry]) -> bool:
        """Take the half-entered turn further. True if that completed it."""
        self._typed_file, self.message = "", None
        if reason := self.reason_to_wait():
            self.complain(reason)
            return False
        try:
            entry = next_entry(self.entry)
        except IllegalTurnError as error:
            self.complain(refusal(error))
            return False
        if entry.phase is Phase.DONE:
            self.turn_entered(entry.turn)
        else:
            self.entry = entry
            self.show()
        return entry.phase is Phase.DONE

    def begin_turn(self) -> None:
        self.entry, self._typed_file, self.message = Entry.begin(self.game), "", None

    def complain(self, text: str) -> None:
        self.say(text, "problem")

    def say(self, text: str, ink: str = "accent") -> None:
        self.message, self._typed_file = Line(text, ink), ""
        self.show()

    def entry_scene(self) -> Scene:
        # Someone who types or clicks has no use for a cursor over the last turn's marks.
        return entry_scene(self.game, self.entry, self.cursor if self._cursor_in_use else None)

    def instruction(self) -> Line:
        text = prompts.instruction(self.entry)
        if self._typed_file:
            text += f"  > {self._typed_file}_"
        elif self.entry.phase is Phase.STONE:
            text = _("{whose_turn}: click a stone, type its square, or use the arrows").format(
                whose_turn=text
            )
        return Line(text, "urgent" if self.entry.phase in (Phase.LINE, Phase.PLACE) else "strong")

    def action_type(self, key: str) -> None:
        if key in FILES:
            self._typed_file = key
            self.show()
        elif self._typed_file and key in RANKS:
            self._pick_directly(parse_square(self._typed_file + key))
        else:
            self.complain(_("Type a square as its letter, a to i, then its number: g3."))

    def on_paste(self, event: events.Paste) -> None:
        """Pasted turns are played in order, as far as the first that is refused or unfinished."""
        try:
            turns = written_turns(event.text)
        except RecordError as error:
            if not is_square_list(event.text):
                self.complain(refusal(error))
                return
            turns = [event.text]
        for turn in turns:
            if turn == str(PASS) and self.game.turns[-1:] == [PASS]:
                continue
            if not self.advance(partial(Entry.enter, text=turn)):
                return

    def action_move_cursor(self, right: int, up: int) -> None:
        if self.host.settings.flipped:
            right, up = -right, -up
        file, rank = file_of(self.cursor) + right, rank_of(self.cursor) + up
        if 0 <= file < SIZE and 0 <= rank < SIZE:
            self._put_cursor(square_at(file, rank))

    def action_next_choice(self, direction: int) -> None:
        # In the prompt's order, which for a captive begins at the edge and not in the centre.
        choices = sorted(squares_in(self.entry.choices), key=name_of)[::direction]
        if self._cursor_in_use and self.cursor in choices:
            self._put_cursor(choices[(choices.index(self.cursor) + 1) % len(choices)])
        elif choices:
            self._put_cursor(choices[0])

    def action_pick_cursor(self) -> None:
        # Enter out of habit, after a typed turn, only brings the cursor back.
        if self._cursor_in_use:
            self.pick(self.cursor)
        else:
            self._put_cursor(self.cursor)

    def action_back(self) -> None:
        if not self._typed_file:
            self.entry = self.entry.back()
        self._typed_file, self.message = "", None
        self.show()

    def action_flip(self) -> None:
        self.host.settings.remember(flipped=not self.host.settings.flipped)
        self._fit()
        self.show()

    def action_next_theme(self) -> None:
        if self.host.look.colours is not Colours.MANY:
            self.complain(_("Board themes need a terminal with 256 colours or more."))
            return
        self.host.use_theme(self.host.look.next_theme())
        self.say(_("Board: {theme}").format(theme=_(self.host.look.theme_name)))

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.game.rules))

    def on_board_picked(self, message: Board.Picked) -> None:
        if not message.is_repeat or contains(self.entry.choices, message.square):
            self._pick_directly(message.square)

    def on_board_backed_out(self) -> None:
        self.action_back()

    def on_board_hovered(self, message: Board.Hovered) -> None:
        # Resting the mouse on a target previews its capture, as the cursor does.
        on_target = self.entry.phase is Phase.TARGET and contains(
            self.entry.choices, message.square
        )
        if on_target and message.square != self.cursor:
            self._put_cursor(message.square)

    def _pick_directly(self, square: Square) -> None:
        self._cursor_in_use = False
        self.pick(square)

    def _put_cursor(self, square: Square) -> None:
        self.cursor, self._cursor_in_use, self._typed_file = square, True, ""
        self.show()

    def _fit(self) -> None:
        """Give the board all the room that the panel and the prompt can spare."""
        width, height = self.app.size
        prompt_height = 2 if width >= _FULL_WIDTH else 3
        self._panel.display = width >= BoardLayout(1).width + _PANEL_WIDTH
        room = height - prompt_height - 1
        self.board.fit(width - _PANEL_WIDTH * self._panel.display, room)
        self.prompt.styles.height = prompt_height
        self._table.styles.width = min(width, self.board.geometry.width + _WIDEST_PANEL)
        top_height = min(room, max(self.board.geometry.height, _STANDARD_HEIGHT))
        self._table.styles.height = top_height + prompt_height + 1
