"""Beside the board: whose turn it is and how near each side is to its pattern."""

import textwrap

from rich.segment import Segment

from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording import status
from krgle.play.wording.events import player_name, win_count
from krgle.play.wording.prompts import move_counter
from krgle.play.wording.terms import capitalised, pattern_name, side_name
from krgle.rules import Position, Progress, Side
from krgle.tui.drawing.miniatures import MINIATURE_WIDTH, progress_picture, tile_picture
from krgle.tui.drawing.rows import Row, beside, clipped, padded
from krgle.tui.drawing.tiles import Tile
from krgle.tui.widgets.drawn import Drawn


class Standing(Drawn):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._turn_count, self._position = session.game.turn_count, session.game.position

    def show(self, turn_count: int, stones: Position) -> None:
        """`stones` is what the board shows, which may be halfway through a turn."""
        self._turn_count, self._position = turn_count, stones
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        game, inks = self._session.game, self.look.inks
        heading = f"{pattern_name(game.rules.pattern)}, {move_counter(game, self._turn_count)}"
        rows = [[Segment(clipped(capitalised(heading), width, self.look), inks.strong)]]
        rows.append(self._notice(width))
        for side in Side:
            rows += self._player(side, width)
        return rows

    def _notice(self, width: int) -> Row:
        session, inks = self._session, self.look.inks
        if session.save_error:
            return [Segment(_("Not saved"), inks.problem)]
        turns_left = session.game.turns_left
        if turns_left is not None:
            looked_back = session.game.turn_count - self._turn_count
            return [Segment(status.moves_left(turns_left + looked_back), inks.accent)]
        return []

    def _player(self, side: Side, width: int) -> list[Row]:
        game, look = self._session.game, self.look
        over = game.outcome and self._turn_count == game.turn_count
        to_move = side is game.positions[self._turn_count].to_move and not over
        title = f"{look.glyphs.pointer if to_move else ' '} {side_name(side)}"
        if name := player_name(self._session, side):
            title += f": {name}"
        tally = self._session.tally
        wins = f" {win_count(tally.wins_of(side))} " if self._session.match.games else ""
        stone = tile_picture([[Tile(dark=False, stone=side)]], 1, look)[0]
        ink = look.inks.banner if to_move else look.inks.strong
        progress = game.rules.progress(self._position, side)
        picture = progress_picture(progress, self.host.settings.flipped, look)
        text_width = width - MINIATURE_WIDTH - 1
        return [
            [*stone, Segment(padded(title, width - 3 - len(wins), look) + wins, ink)],
            *beside(
                [picture, self._words(progress, text_width)], [MINIATURE_WIDTH + 1, text_width]
            ),
            [],
        ]

    def _words(self, progress: Progress, width: int) -> list[Row]:
        inks, ellipsis = self.look.inks, self.look.glyphs.ellipsis
        blockers = textwrap.wrap(
            status.in_the_way(progress).replace(",", ""), width, max_lines=2, placeholder=ellipsis
        )
        needs = textwrap.wrap(status.still_needed(progress).replace(",", ""), width)
        rows = [[Segment(status.held_count(progress), inks.strong)]]
        # The picture shows what is needed too, so that is the part to leave out.
        if len(needs) + len(blockers) <= 2:
            rows += [[Segment(line, inks.quiet)] for line in needs]
        ink = inks.problem if progress.holds_all else inks.plain
        return rows + [[Segment(line, ink)] for line in blockers]
