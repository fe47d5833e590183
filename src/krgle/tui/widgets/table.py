"""A board, a panel beside it and lines of text below, all showing what one controller answers."""

import asyncio
from collections.abc import Callable
from functools import partial
from textwrap import wrap
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.worker import Worker

from krgle.play.controllers.base import Controller, Job, View
from krgle.text.language import N_
from krgle.text.line import Line, Tone
from krgle.tui.context import Context
from krgle.tui.drawing.board import BoardLayout
from krgle.tui.keys import key
from krgle.tui.widgets.board import Board
from krgle.tui.widgets.controls import Label

_PANEL_WIDTH, _WIDEST_PANEL = 29, 44
_FULL_WIDTH = 79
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
        """`show_panel` brings the widgets of the `panel` up to date."""
        self.board, self._lines = Board(context.look), Label(id="lines")
        self.panel = Vertical(*panel, id="panel")
        super().__init__(self.board, self.panel, self._lines)
        self._game_context, self._controller, self._show_panel = context, controller, show_panel
        self.panel_width, self._text_width, self._text_height = _PANEL_WIDTH, _FULL_WIDTH, 2
        self._workers: dict[Job[Any], Worker[None]] = {}

    def fit(self, width: int, height: int) -> None:
        """Gives the board all the room that the panel, the text and the footer can spare."""
        text_height = 2 if width >= _FULL_WIDTH else 3
        has_panel = self.panel.display = width >= BoardLayout(1).width + _PANEL_WIDTH + 2
        room, look = height - text_height - 1, self._game_context.look
        layout = BoardLayout.fitting(width - (_PANEL_WIDTH + 2) * has_panel, room, look.flipped)
        self.board.fit(layout, look)
        self.panel.set_class(layout.tile_height > 2, "-spacious")
        top = min(room, max(layout.height, _STANDARD_HEIGHT))
        # Spare rows go to a third line of text, then above the board, then below it.
        third_line, above, below = (int(room - top > used) for used in range(3))
        self.panel_width = min(width - layout.width - 2 - (width > _FULL_WIDTH), _WIDEST_PANEL)
        self._lines.styles.height = self._text_height = text_height + third_line
        self.panel.styles.height, self.styles.padding = top, (above, 0, 0, 0)
        table_width = layout.width + 2 + self.panel_width if has_panel else width
        self.styles.width, self._text_width = table_width, table_width - 1
        self.styles.height = above + top + below + text_height + third_line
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
        self._show_lines(view.lines)
        self._show_panel(view)
        self._run_jobs()

    def on_board_picked(self, message: Board.Picked) -> None:
        self.tell(self._controller.pick, message.square)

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
        self.fit(*self.app.size)

    def _show_lines(self, lines: list[Line]) -> None:
        """Where they will not all fit, remarks go first, and then the least pressing lines."""
        if self._rows_for(lines) > self._text_height:
            lines = [line._replace(remark="") for line in lines]
        while len(lines) > 1 and self._rows_for(lines) > self._text_height:
            lines.remove(min(reversed(lines), key=self._urgency))
        self._lines.show(*map(self._content, lines))

    def _urgency(self, line: Line) -> int:
        is_picking = self.board.scene.is_half_made or self._controller.typed_file
        return {Tone.PROMPT: 4 if is_picking else 0, Tone.ADVICE: 1, Tone.NEWS: 2}.get(line.tone, 3)

    def _rows_for(self, lines: list[Line]) -> int:
        return sum(len(wrap(line.text + line.remark, max(1, self._text_width))) for line in lines)

    def _content(self, line: Line) -> Content:
        styles = self._game_context.look.styles
        text = f" {line.text} " if line.tone is Tone.RESULT else line.text
        is_in_hand = line.tone is Tone.PROMPT and self.board.scene.is_half_made
        style = styles.accent if is_in_hand else styles.of(line.tone)
        return Content.assemble((text, style), (line.remark, styles.quiet))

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
        self.tell(self._controller.finish, job, answer)
