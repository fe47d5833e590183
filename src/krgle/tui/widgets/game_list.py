"""The saved games. A file is read only when its row comes into view."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from krgle.play.controllers.saved import SavedGamesController
from krgle.records.saved import DamagedFile, SavedGame
from krgle.rules.text import printable
from krgle.text.files import describe_players, game_kind, game_state
from krgle.text.language import N_, _, cause_of
from krgle.tui.drawing.cards import fitted
from krgle.tui.drawing.look import Look
from krgle.tui.keys import key

_ROWS_EACH, _LONGEST_NAME = 4, 12
_MOVING = N_("Move through the list")


class GameList(ScrollView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up", "move_by(-1)", help=_MOVING),
        key("down", "move_by(1)", help=_MOVING),
        key("pageup", "page_by(-1)", help=_MOVING),
        key("pagedown", "page_by(1)", help=_MOVING),
        key("home", "page_by(-1000000)", help=_MOVING),
        key("end", "page_by(1000000)", help=_MOVING),
    ]

    class Moved(Message):
        pass

    class Opened(Message):
        pass

    def __init__(self, controller: SavedGamesController, look: Look) -> None:
        super().__init__()
        self._saved, self._text_styles = controller, look.styles

    def show(self) -> None:
        self.virtual_size = Size(0, _ROWS_EACH * len(self._saved.names))
        self.scroll_to_region(
            Region(0, _ROWS_EACH * self._saved.index, 1, _ROWS_EACH), animate=False
        )
        self.refresh()

    def on_resize(self) -> None:
        self.show()

    def action_move_by(self, games: int) -> None:
        self._saved.move_by(games)
        self.post_message(self.Moved())

    def action_page_by(self, pages: int) -> None:
        self.action_move_by(pages * max(1, self.size.height // _ROWS_EACH))

    def on_click(self, event: events.Click) -> None:
        index = (self.scroll_offset.y + event.y) // _ROWS_EACH
        if index < len(self._saved.names):
            self.action_move_by(index - self._saved.index)
            if event.chain > 1:
                self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        index, line = divmod(self.scroll_offset.y + y, _ROWS_EACH)
        width = self.scrollable_content_region.width
        if index >= len(self._saved.names) or line == _ROWS_EACH - 1:
            return Strip.blank(width, self.visual_style.rich_style)
        text, name = self._lines(self._saved.load(self._saved.names[index]))[line]
        pointer = "►" if index == self._saved.index and not line else " "
        style = self.visual_style.rich_style + Style.parse(
            self._text_styles.banner if index == self._saved.index else name
        )
        return Strip([Segment(fitted(f"{pointer} {text}", width), style)])

    def _lines(self, saved: SavedGame | DamagedFile) -> list[tuple[str, str]]:
        styles = self._text_styles
        if isinstance(saved, DamagedFile):
            heading = _("Damaged: {name}").format(name=printable(saved.path.name))
            return [
                (heading, styles.problem),
                (cause_of(saved.error), styles.quiet),
                ("", ""),
            ]
        record = saved.record
        return [
            (describe_players(record, _LONGEST_NAME), styles.strong),
            (f"{game_state(record, _LONGEST_NAME)}, {game_kind(record)}", ""),
            (str(self._saved.dates[saved.path.name]), styles.quiet),
        ]
