"""White's chances through a game, as an area that White fills from below."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from krgle.analysis.review import Grade
from krgle.tui.drawing.canvas import Row
from krgle.tui.drawing.look import ACCENT, FIELD, Look

_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Graph(NamedTuple):
    turn_count: int
    """Of the whole game."""
    chances: Mapping[int, float] = {}
    """By the number of turns made, as far as they are known."""
    marks: Mapping[int, Grade] = {}
    """The marked turns, by the number of turns after which they show."""
    on_view: int = 0

    def turn_under(self, x: int, width: int) -> int:
        """Returns the count of turns that a column stands for, preferring a marked turn."""
        marked = (count for count in self.marks if self.column_of(count, width) == x)
        return next(marked, round(x * self.turn_count / max(1, width - 1)))

    def turn_clicked(self, x: int, width: int) -> int:
        """Returns the turn whose mark is drawn in a column, or else the one that it stands for."""
        signs = self._mark_signs(width)
        return signs[x][1] if x in signs else self.turn_under(x, width)

    def column_of(self, turn_count: int, width: int) -> int:
        return round(turn_count * (width - 1) / max(1, self.turn_count))

    def line(self, y: int, width: int, height: int, look: Look) -> Row:
        """Returns one row. The last is the axis, with the marked turns and the turn in view."""
        if y == height - 1:
            return self._axis(width, look)
        return tuple(self._cell(x, height - 2 - y, width, height - 1, look) for x in range(width))

    def _cell(self, x: int, floor: int, width: int, rows: int, look: Look) -> Segment:
        turn_count = self.turn_under(x, width)
        if turn_count not in self.chances:
            return Segment("·" if floor == rows // 2 else " ", Style.parse(look.styles.quiet))
        eighths = max(0, min(8, round(8 * (self.chances[turn_count] * rows - floor))))
        glyph = " .#"[(eighths + 2) // 4] if look.ascii_only else _EIGHTHS[eighths]
        if not look.has_many_colours:
            return Segment(glyph)
        is_on_view = x == self.column_of(self.on_view, width)
        white = ACCENT if is_on_view else look.palette.white
        if glyph == "█":
            return Segment(" ", Style(bgcolor=white))
        return Segment(glyph, Style(color=white, bgcolor="#5f5f5f" if is_on_view else FIELD))

    def _axis(self, width: int, look: Look) -> Row:
        styles, row = look.styles, [Segment(" ")] * width
        for x, (sign, count) in self._mark_signs(width).items():
            style = styles.quiet if self.marks[count] is Grade.SLIP else styles.problem
            row[x] = Segment(sign, Style.parse(style))
        row[self.column_of(self.on_view, width)] = Segment("▲", Style.parse(styles.accent))
        return tuple(row)

    def _mark_signs(self, width: int) -> dict[int, tuple[str, int]]:
        """Returns, by column, each sign of a mark and its turn. One with no room is a dot."""
        pointer = self.column_of(self.on_view, width)
        signs: dict[int, tuple[str, int]] = {}
        dots: dict[int, tuple[str, int]] = {}
        for count, mark in sorted(self.marks.items(), key=lambda item: list(Grade).index(item[1])):
            column = self.column_of(count, width)
            start = min(column, width - len(mark))
            stop = start + len(mark)
            if pointer in range(start, stop) or any(x in signs for x in range(start - 1, stop + 1)):
                dots.setdefault(column, ("·", count))
            else:
                signs |= {x: (sign, count) for x, sign in enumerate(mark, start)}
        return dots | signs
