"""The saved games. A file is read only when its row comes into view."""

from rich.segment import Segment
from textual import events
from textual.message import Message

from krgle.play.language import _, cause_of
from krgle.play.wording.summary import game_summary, players_told
from krgle.records.saved import DamagedFile, SavedGame, load_saved
from krgle.rules.text import printable
from krgle.tui.drawing.rows import Row, padded
from krgle.tui.widgets.drawn import Drawn

_ROWS_EACH = 2


class GameList(Drawn):
    class Moved(Message):
        pass

    class Opened(Message):
        pass

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names
        self.index = self._top = 0
        self._loaded: dict[str, SavedGame | DamagedFile] = {}

    @property
    def current(self) -> SavedGame | DamagedFile | None:
        return self._load(self.index) if self.names else None

    @property
    def page(self) -> int:
        return max(1, self.size.height // _ROWS_EACH)

    def move_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.names) - 1))
        self.redraw()
        self.post_message(self.Moved())

    def drop_current(self) -> None:
        del self.names[self.index]
        self.move_to(self.index)

    def draw(self, width: int, height: int) -> list[Row]:
        count = max(1, height // _ROWS_EACH)
        self._top = min(max(self._top, self.index - count + 1), self.index)
        in_view = range(self._top, min(self._top + count, len(self.names)))
        return [row for index in in_view for row in self._entry(index, width)]

    def on_click(self, event: events.Click) -> None:
        index = self._top + event.y // _ROWS_EACH
        if index < len(self.names):
            self.move_to(index)
            if event.chain > 1:
                self.post_message(self.Opened())

    def on_mouse_scroll_up(self) -> None:
        self.move_to(self.index - 1)

    def on_mouse_scroll_down(self) -> None:
        self.move_to(self.index + 1)

    def _load(self, index: int) -> SavedGame | DamagedFile:
        name = self.names[index]
        if name not in self._loaded:
            self._loaded[name] = load_saved(name)
        return self._loaded[name]

    def _entry(self, index: int, width: int) -> list[Row]:
        saved, look = self._load(index), self.look
        if isinstance(saved, DamagedFile):
            heading = _("Damaged: {name}").format(name=printable(saved.path.name))
            detail, inks = cause_of(saved.error), (look.inks.problem, look.inks.quiet)
        else:
            heading = f"{padded(saved.record.date, 10, look)}  {players_told(saved.record, 15)}"
            detail, inks = game_summary(saved.record), (look.inks.strong, look.inks.quiet)
        pointer = " "
        if index == self.index:
            pointer, inks = look.glyphs.pointer, (look.inks.banner, look.inks.banner)
        lines = (f"{pointer} {heading}", f"    {detail}")
        return [
            [Segment(padded(line, width, look), ink)] for line, ink in zip(lines, inks, strict=True)
        ]
