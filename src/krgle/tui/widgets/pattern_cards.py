"""The patterns as pictures, easiest first, and a last card for the players' own."""

from rich.segment import Segment
from textual import events
from textual.message import Message

from krgle.play.language import _
from krgle.play.wording.terms import pattern_name, step_count
from krgle.rules import PUBLISHED, Pattern
from krgle.tui.drawing.miniatures import MINIATURE_WIDTH, pattern_picture
from krgle.tui.drawing.rows import Row, beside
from krgle.tui.widgets.chooser import Chooser

_CARD_WIDTH = MINIATURE_WIDTH + 2
_OWN = len(PUBLISHED)


class PatternCards(Chooser):
    class OwnClicked(Message):
        pass

    def __init__(self, pattern: Pattern | None, own: Pattern | None) -> None:
        super().__init__(_OWN + 1, PUBLISHED.index(pattern) if pattern in PUBLISHED else _OWN)
        self.own = own if pattern in PUBLISHED else pattern

    @property
    def pattern(self) -> Pattern | None:
        return (*PUBLISHED, self.own)[self.index]

    @property
    def is_own_chosen(self) -> bool:
        return self.index == _OWN

    def choose_own(self, pattern: Pattern) -> None:
        self.own = pattern
        self.choose(_OWN)

    def draw(self, width: int, height: int) -> list[Row]:
        cards = [self._card(index) for index in self._in_view(width)]
        return beside(cards, [_CARD_WIDTH] * len(cards))

    def on_click(self, event: events.Click) -> None:
        in_view = self._in_view(self.size.width)
        if event.x // _CARD_WIDTH < len(in_view):
            self.choose(in_view[event.x // _CARD_WIDTH])
            if self.is_own_chosen:
                self.post_message(self.OwnClicked())

    def _in_view(self, width: int) -> range:
        count = max(1, min(_OWN + 1, width // _CARD_WIDTH))
        first = max(0, min(self.index - count // 2, _OWN + 1 - count))
        return range(first, first + count)

    def _card(self, index: int) -> list[Row]:
        look, chosen = self.look, index == self.index
        pattern = (*PUBLISHED, self.own)[index]
        name = _("your own") if index == _OWN else pattern_name(PUBLISHED[index])
        steps = step_count(pattern.fewest_steps) if pattern else _("draw it")
        name_ink = look.inks.banner if self.has_focus else look.inks.accent
        inside = [
            *pattern_picture(pattern.squares if pattern else 0, look),
            [Segment(name.center(MINIATURE_WIDTH), name_ink if chosen else look.inks.strong)],
            [Segment(steps.center(MINIATURE_WIDTH), look.inks.quiet)],
        ]
        box = look.glyphs.heavy_box if chosen else " " * 6
        top_left, top_right, bottom_right, bottom_left, across, down = tuple(box)
        edge = Segment(down, look.inks.accent)
        return [
            [Segment(top_left + across * MINIATURE_WIDTH + top_right, look.inks.accent)],
            *([edge, *row, edge] for row in inside),
            [Segment(bottom_left + across * MINIATURE_WIDTH + bottom_right, look.inks.accent)],
        ]
