"""The patterns as pictures, easiest first, and a last card for the players' own."""

from collections.abc import Iterator
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from krgle.rules import PUBLISHED, Pattern
from krgle.text.language import _
from krgle.text.terms import pattern_name
from krgle.tui.drawing.board import line_of, pattern_tiles
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.tiles import tile_width
from krgle.tui.widgets.controls import CHANGE_THE_ROW

_OWN = len(PUBLISHED)
_CARDS = _OWN + 1
_WIDEST_GAP = 4


class PatternCards(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = CHANGE_THE_ROW

    index: reactive[int] = reactive(0, always_update=True)

    class OwnClicked(Message):
        pass

    def __init__(self, look: Look, pattern: Pattern | None, own: Pattern | None) -> None:
        super().__init__()
        self._look, self._tile_height = look, 1
        self.index = PUBLISHED.index(pattern) if pattern in PUBLISHED else _OWN
        self.own = own if pattern in PUBLISHED else pattern

    @property
    def pattern(self) -> Pattern | None:
        """None while the players' own is chosen but not yet drawn."""
        return (*PUBLISHED, self.own)[self.index]

    def choose_own(self, pattern: Pattern | None) -> None:
        """Chooses the pattern that was drawn, unless its editor was cancelled."""
        if pattern:
            self.own, self.index = pattern, _OWN

    def fit(self, width: int, spare_rows: int, look: Look) -> None:
        self._look = look
        widest = (((width - 1) // _CARDS - 1) // 3 - 1) // 2
        self._tile_height = max(1, min(widest, 1 + spare_rows // 3))
        self.styles.height = 3 * self._tile_height + 3

    def action_shift(self, by: int) -> None:
        self.index = (self.index + by) % _CARDS

    def on_click(self, event: events.Click) -> None:
        for index, left in self._places():
            if left <= event.x < left + self._card_width:
                self.index = index
                if index == _OWN:
                    self.post_message(self.OwnClicked())

    def render_line(self, y: int) -> Strip:
        """Returns one row of the cards. The chosen one's frame lies in the gaps beside it."""
        segments, x = [], 0
        for index, left in self._places():
            card = self._card_line(index, y)
            if index == self.index:
                frame = "╭─╮" if y == 0 else "╰─╯" if y == self.size.height - 1 else "│ │"
                style = self._look.styles.accent if self.has_focus else self._look.styles.quiet
                first, middle, last = (Segment(glyph, Style.parse(style)) for glyph in frame)
                card, left = [first, *(card or [middle] * self._card_width), last], left - 1
            segments += [Segment(" " * (left - x)), *card]
            x = left + Segment.get_line_length(card)
        return (
            Strip(segments)
            .adjust_cell_length(self.size.width)
            .apply_style(self.visual_style.rich_style)
        )

    @property
    def _card_width(self) -> int:
        return 3 * tile_width(self._tile_height)

    def _places(self) -> Iterator[tuple[int, int]]:
        """Returns each card in view and its left edge: if narrow, those round the chosen one."""
        width = self.size.width
        count = max(1, min(_CARDS, (width - 1) // (self._card_width + 1)))
        pitch = min((width - 1) // count, self._card_width + _WIDEST_GAP)
        first = max(0, min(self.index - count // 2, _CARDS - count))
        margin = (width - (count - 1) * pitch - self._card_width) // 2
        return ((first + place, margin + place * pitch) for place in range(count))

    def _card_line(self, index: int, y: int) -> list[Segment]:
        pattern, styles = (*PUBLISHED, self.own)[index], self._look.styles
        if 0 < y <= 3 * self._tile_height:
            squares = pattern.squares if pattern else 0
            # At one row a square, stones would be specks, and the shape is clearer without.
            tiles = pattern_tiles(squares, held=squares if self._tile_height > 1 else 0)
            return list(line_of(tiles, y - 1, self._tile_height, self._look))
        if y != 3 * self._tile_height + 1:
            return []
        name = _("your own") if index == _OWN else pattern_name(PUBLISHED[index])
        style = (
            styles.quiet
            if index != self.index
            else styles.banner
            if self.has_focus
            else styles.strong
        )
        return [Segment(name.center(self._card_width), Style.parse(style))]
