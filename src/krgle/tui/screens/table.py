"""The screens with a board: how they are laid out, and how a turn is entered on them."""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import Event
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from krgle.play.entry import Entry, Phase
from krgle.records.record import RecordError
from krgle.records.scanner import written_turns
from krgle.rules import PASS, Game, IllegalTurnError, Rules, Turn
from krgle.rules.turn import is_square_list
from krgle.text import prompts
from krgle.text.language import N_, _
from krgle.text.terms import refusal
from krgle.tui.drawing.board import BoardLayout
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, FullScreen
from krgle.tui.widgets.board import Board
from krgle.tui.widgets.controls import Label

Answer = TypeVar("Answer")
Line = tuple[str, str]
"""Text and its style."""

_PANEL_WIDTH, _WIDEST_PANEL = 29, 44
_FULL_WIDTH = 79
_STANDARD_HEIGHT = BoardLayout(2).height


async def in_background(search: Callable[[Event], Answer]) -> Answer:
    """For a worker to await. Cancelling the worker sets the event, which stops the search."""
    stop = Event()
    try:
        return await asyncio.to_thread(search, stop)
    finally:
        stop.set()


class TableScreen(FullScreen):
    """A board, a panel beside it and a prompt below."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("v", "flip", help=N_("Flip the board")),
        key(
            "k", "next_theme", help=N_("Change the colours, or use ASCII if stones look like boxes")
        ),
        key("m", "app.menu", N_("menu"), N_("Back to the menu")),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.text_styles = context.look.styles
        self.board, self.prompt = Board(context.look), Label(id="prompt")
        self.panel_width, self.prompt_width, self.prompt_height = _PANEL_WIDTH, _FULL_WIDTH, 2
        self.notice: Line | None = None
        """Shown in place of the usual news until the player next does something."""
        self.panel, self._table = Vertical(id="panel"), Horizontal(id="table")

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def show(self) -> None:
        """Bring every widget up to date."""
        raise NotImplementedError

    def compose_content(self) -> ComposeResult:
        with self._table:
            yield self.board
            with self.panel:
                yield from self.compose_panel()
            yield self.prompt

    def fit(self, width: int, height: int) -> None:
        """Give the board all the room that the panel, the prompt and the footer can spare."""
        prompt_height = 2 if width >= _FULL_WIDTH else 3
        has_panel = self.panel.display = width >= BoardLayout(1).width + _PANEL_WIDTH + 2
        room, look = height - prompt_height - 1, self.context.look
        layout = BoardLayout.fitting(width - (_PANEL_WIDTH + 2) * has_panel, room, look.flipped)
        self.board.fit(layout, look)
        self.panel.set_class(layout.tile_height > 2, "-spacious")
        top = min(room, max(layout.height, _STANDARD_HEIGHT))
        # Spare rows go to a third line of prompt, then above the board, then below it.
        third_line, above, below = (int(room - top > used) for used in range(3))
        self.panel_width = min(width - layout.width - 2 - (width > _FULL_WIDTH), _WIDEST_PANEL)
        self.prompt.styles.height = self.prompt_height = prompt_height + third_line
        self.panel.styles.height, self._table.styles.padding = top, (above, 0, 0, 0)
        table_width = layout.width + 2 + self.panel_width if has_panel else width
        self._table.styles.width, self.prompt_width = table_width, table_width - 1
        self._table.styles.height = above + top + below + prompt_height + third_line

    def on_mount(self) -> None:
        self.show()

    def refit(self) -> None:
        super().refit()
        if self.is_mounted:
            self.show()

    def on_screen_resume(self) -> None:
        """The screen above may have flipped the board or changed its colours."""
        if self.board.look != self.context.look:
            self.refit()

    def say(self, text: str, style: str = "") -> None:
        self.notice = text, style or self.text_styles.accent
        self.show()

    def complain(self, text: str) -> None:
        self.say(text, self.text_styles.problem)

    def action_flip(self) -> None:
        self.context.settings.remember(flipped=not self.context.settings.flipped)
        self.refit()

    def action_next_theme(self) -> None:
        self.context.choose_next_look()
        self.refit()
        # The ASCII filter is applied as a widget is drawn.
        for widget in self.query("*"):
            widget.refresh()
        look = self.context.look
        names = [_(look.theme_name)] * look.has_many_colours + ["ASCII"] * look.ascii_only
        self.say(_("Board: {theme}").format(theme=", ".join(names) or _("standard")))


class EntryScreen(TableScreen):
    """Turns the board's picks into whole turns."""

    AUTO_FOCUS = "Board"

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context)
        self.game, self.entry = game, Entry.begin(game)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    def turn_entered(self, turn: Turn) -> None:
        raise NotImplementedError

    def may_pick(self) -> bool:
        """If no square may be picked just now, this says why."""
        return True

    def begin_turn(self) -> None:
        self.entry, self.notice = Entry.begin(self.game), None

    def instruction(self, remark: str = "") -> Content:
        """`remark` is added, quietly, while no stone is picked."""
        text = prompts.instruction(self.entry)
        if self.board.typed_file:
            text += f"  > {self.board.typed_file}_"
        is_half_made = self.entry.phase in (Phase.LINE, Phase.PLACE)
        line = Content.styled(
            text, self.text_styles.accent if is_half_made else self.text_styles.strong
        )
        if remark and self.entry.phase is Phase.STONE and not self.board.typed_file:
            line += Content.styled(f": {remark}", self.text_styles.quiet)
        return line

    def on_board_picked(self, message: Board.Picked) -> None:
        self._advance(lambda entry: entry.pick(message.square), message.was_typed)

    def on_board_mistyped(self, message: Board.Mistyped) -> None:
        self._refuse(message.advice, was_typed=True)

    def on_board_typed(self) -> None:
        self.show()

    def on_board_backed_out(self) -> None:
        self.entry, self.notice = self.entry.back(), None
        self.show()

    def on_board_pasted(self, message: Board.Pasted) -> None:
        """Pasted turns are played in order, as far as the first that is refused or unfinished."""
        try:
            turns = written_turns(message.text)
        except RecordError as error:
            if not is_square_list(message.text):
                self.complain(refusal(error))
                return
            turns = [message.text]
        for turn in turns:
            # A forced pass has been made by now, unasked.
            is_made = turn == str(PASS) and self.game.turns[-1:] == [PASS]
            if not (is_made or self._advance(partial(Entry.enter, text=turn))):
                return

    def _advance(self, next_entry: Callable[[Entry], Entry], was_typed: bool = False) -> bool:
        """Take the half-entered turn further. True if that completed it."""
        self.notice = None
        if not self.may_pick():
            return False
        try:
            entry = next_entry(self.entry)
        except IllegalTurnError as error:
            self._refuse(refusal(error), was_typed)
            return False
        if entry.phase is Phase.DONE:
            self.turn_entered(entry.turn)
        else:
            self.entry = entry
            self.show()
        return entry.phase is Phase.DONE

    def _refuse(self, reason: str, was_typed: bool) -> None:
        # A typist starts the turn again, and its first square must not be taken for a target.
        if was_typed and self.entry.phase is Phase.TARGET:
            self.entry = self.entry.back()
        self.complain(reason)
