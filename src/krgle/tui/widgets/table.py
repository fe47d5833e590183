"""A board, a panel beside it and lines of text below, all showing what one controller answers."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from rich.segment import Segment
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget
from textual.worker import Worker

from krgle.play.controllers.base import Controller, Job, View
from krgle.text.language import N_
from krgle.text.line import Line, Tone
from krgle.tui.context import Context
from krgle.tui.drawing.board import BoardLayout
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.cards import card_rows, score_rows
from krgle.tui.drawing.lines import line_rows
from krgle.tui.keys import key
from krgle.tui.widgets.board import Board
from krgle.tui.widgets.comment import MOST_ROWS, CommentLabel
from krgle.tui.widgets.rows import Rows

_PANEL_WIDTH, _WIDEST_PANEL = 29, 44
_FULL_WIDTH = 79
_ROOM_FOR_LARGE_CARDS = 36
_ROWS_A_CARD_SIZE = 6
_URGENCY = {
    Tone.DETAIL: 0,
    Tone.NEWS: 1,
    Tone.ADVICE: 2,
    Tone.NOTABLE: 3,
    Tone.RESULT: 3,
    Tone.DANGER: 3,
    Tone.REFUSAL: 4,
    Tone.PROMPT: 4,
    Tone.BANNER: 5,
}
_STANDARD_HEIGHT = BoardLayout(2).height


class Table(Horizontal):
    BINDINGS: ClassVar[list[BindingType]] = [key("v", "flip", help=N_("Flip the board"))]

    class Closed(Message):
        """The player has backed out altogether."""

    def __init__(
        self,
        context: Context,
        controller: Controller,
        show_panel: Callable[[View], None],
        *panel: Widget,
    ) -> None:
        """Makes the table. `show_panel` brings the widgets of the `panel` up to date."""
        self.board, self.lines = Board(context.look), Rows(id="lines")
        self._between_cards = Vertical(*panel, id="between-cards")
        self.panel = Rows(self._between_cards, id="panel")
        super().__init__(self.board, self.panel, self.lines)
        self._game_context, self._controller, self._show_panel = context, controller, show_panel
        self.panel_width, self._text_width, self._text_height = _PANEL_WIDTH, _FULL_WIDTH, 2
        self._panel_height = 0
        self._comment = next((it for it in panel if isinstance(it, CommentLabel)), CommentLabel(""))
        self.panel_region = Region()
        """Where the panel stands in the window. It is known before Textual has laid that out."""
        self._workers: dict[Job[Any], Worker[None]] = {}
        self.rows_wanted = 0
        """How much of the panel its own widgets need. The cards shrink to leave that."""
        self.rows_above_comment = 0

    def fit(self, width: int, height: int) -> None:
        """Gives the board all the room that the panel, the text and the footer can spare."""
        self._window = width, height
        has_panel = self.panel.display = width >= BoardLayout(1).width + _PANEL_WIDTH + 2
        room, look = height - (3 if width >= _FULL_WIDTH else 4), self._game_context.look
        board_width = width - (_PANEL_WIDTH + 2) if has_panel else width
        layout = BoardLayout.fitting(board_width, room, look.flipped)
        self.board.fit(layout, look)
        top = max(layout.height, min(room - 1, _STANDARD_HEIGHT) if has_panel else 0)
        most_rows = 4 if width >= _FULL_WIDTH else 7
        self.lines.styles.height = self._text_height = min(height - 1 - top, most_rows)
        beside = width - layout.width - 2 - (width > _FULL_WIDTH)
        self.panel_width = min(beside, _WIDEST_PANEL) if has_panel else _PANEL_WIDTH
        self.panel.styles.height = self._panel_height = top
        table_width = layout.width + 2 + self.panel_width if has_panel else width
        self.styles.width, self._text_width = table_width, table_width - 1
        self.styles.height = top + self._text_height
        # In the middle of the window, above the footer.
        left, above = (width - table_width) // 2, (height - 1 - top - self._text_height) // 2
        self.panel_region = Region(left + layout.width + 2, above, self.panel_width, top)
        if self.is_mounted:
            self.show()

    def on_mount(self) -> None:
        self.show()

    def tell(self, command: Callable[..., object], *arguments: object) -> None:
        """Tells the controller what the player did, and shows its answer."""
        command(*arguments)
        self.show()

    def show(self) -> None:
        if self._controller.is_closed:
            self.post_message(self.Closed())
            return
        view = self._controller.view()
        self.board.show(view.scene, self._controller.focus)
        self._show_panel(view)
        room = self._show_cards(view) - self.rows_above_comment if self.panel.display else 0
        self._comment.show(self._comment_rows(self.panel_width, min(room, MOST_ROWS)))
        self._show_lines(view, is_comment_below=room < 1)
        self._run_jobs()

    def on_board_picked(self, message: Board.Picked) -> None:
        self.tell(self._controller.pick, message.square)

    def on_board_dragged(self, message: Board.Dragged) -> None:
        self.tell(self._controller.drag, message.origin, message.target)

    def on_board_typed(self, message: Board.Typed) -> None:
        self.tell(self._controller.type, message.character)

    def on_board_pasted(self, message: Board.Pasted) -> None:
        self.tell(self._controller.paste, message.text)

    def on_board_backed_out(self) -> None:
        self.tell(self._controller.back)

    def action_flip(self) -> None:
        settings = self._game_context.settings
        settings.flipped = not settings.flipped
        settings.save()
        self.fit(*self._window)

    def _comment_rows(self, width: int, height: int) -> list[Row]:
        return self._comment.rows_within(width, height, self._game_context.look.styles)

    def _show_cards(self, view: View) -> int:
        """Puts the score on top and each card on its player's side, as large as they fit.

        Returns how many rows are left between them.
        """
        look, width = self._game_context.look, self.panel_width
        above = [row for line in view.heading for row in line_rows(line, width, look)]
        below = _room_for_a_banner(view)
        spare = self._panel_height - len(above) - len(below) - self.rows_wanted - 2
        if view.scoreboard:
            score = score_rows(view.scoreboard, width, True, look)
            if spare - len(score) < _ROWS_A_CARD_SIZE:
                score = score_rows(view.scoreboard, width, False, look)
            score = [*score, ()] if spare - len(score) >= _ROWS_A_CARD_SIZE + 3 else score
            above, spare = [*score, *above], spare - len(score)
        if view.cards:
            largest = 2 if width >= _ROOM_FOR_LARGE_CARDS else 1
            size = max(0, min(spare // _ROWS_A_CARD_SIZE, largest))
            near, far = view.cards[:: -1 if look.flipped else 1]
            gap: list[Row] = [()] * (spare - _ROWS_A_CARD_SIZE * size >= 2)
            above += [*card_rows(far, width, size, look), *gap]
            below = [*gap, *card_rows(near, width, size, look), *below]
        self._between_cards.styles.margin = len(above), 0, len(below), 0
        between = self._panel_height - len(above) - len(below)
        self.panel.show_rows([*above, *[()] * between, *below])
        return between

    def _show_lines(self, view: View, is_comment_below: bool) -> None:
        """Shows the lines under the board. Where they will not all fit, the least pressing go."""
        look, width, lines = self._game_context.look, self._text_width, list(view.lines)
        panel = []
        if not self.panel.display:
            # The cards give the points, so of the scoreboard only the moves left are needed.
            panel = [card_rows(card, width, 0, look)[0] for card in view.cards]
            if view.scoreboard:
                panel += score_rows(view.scoreboard, width, False, look)[1:]
        comment = self._comment_rows(width, 1) if is_comment_below else []

        def rows(is_roomy: bool) -> list[Row]:
            text = [row for line in lines for row in line_rows(line, width, look, is_roomy)]
            return [*panel, *text, *comment]

        while len(rows(False)) > self._text_height and len(lines) > 1:
            lines.remove(min(reversed(lines), key=_urgency))
        if panel:
            panel += _room_for_a_banner(view)
        if len(rows(False)) > self._text_height:
            # A sentence that is cut short is worse than a moment with only the cards.
            del panel[len(view.cards) :]
        shown = rows(is_roomy=len(rows(True)) <= self._text_height)
        self.lines.show_rows([(Segment(" "), *row) for row in shown])

    def _run_jobs(self) -> None:
        wanted = list(self._controller.jobs.values())
        for job in [job for job in self._workers if job not in wanted]:
            self._workers.pop(job).cancel()
        for job in wanted:
            if job not in self._workers:
                self._workers[job] = self.run_worker(partial(self._run, job))

    async def _run(self, job: Job[Any]) -> None:
        try:
            answer = await asyncio.to_thread(job.work, job.stop)
        except asyncio.CancelledError:
            job.stop.set()
            raise
        del self._workers[job]
        self.tell(self._controller.take_answer, job, answer)


def _room_for_a_banner(view: View) -> list[Row]:
    """Returns the blank row that keeps a banner off the card above it, if there is one."""
    return [()] if any(line.tone is Tone.BANNER for line in view.lines) else []


def _urgency(line: Line) -> int:
    """Returns how much a line would be missed. A prompt with a remark says least."""
    return 0 if line.remark and line.tone is Tone.PROMPT else _URGENCY[line.tone]
