"""Beside the board: whose turn it is, who is ahead, and how the game can end."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content

from krgle.play.session import Session
from krgle.rules import Game, Position, Side, Ties
from krgle.text import status
from krgle.text.language import _
from krgle.text.prompts import move_counter
from krgle.text.terms import capitalised, clock_face, level_name, pattern_name, side_name
from krgle.tui.drawing.board import Tiles, pattern_tiles, progress_tiles
from krgle.tui.drawing.look import Look
from krgle.tui.widgets.board import Miniature
from krgle.tui.widgets.controls import Label

_LONGEST_IN_TALLY = 8
_ROOM_FOR_LARGE_PATTERNS = 33


class PointsBoard(VerticalGroup):
    """Each side's pattern and points, and how the game can end."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._patterns, self._score = Miniature(pattern_tiles(0), 1, look), Label(id="score")
        self._width = self._tile_height = 1

    def compose(self) -> ComposeResult:
        yield from (self._patterns, self._score)

    def fit(self, width: int, boards_tile_height: int) -> None:
        is_large = boards_tile_height > 2 and width >= _ROOM_FOR_LARGE_PATTERNS
        self._width, self._tile_height = width, 1 + is_large

    def show(self, game: Game, turn_count: int, stones: Position, look: Look) -> None:
        """`stones` is what the board shows, which may be halfway through a turn."""
        styles = look.styles
        progress = {side: game.rules.progress(stones, side) for side in Side}
        pictures: list[Tiles] = [
            progress_tiles(progress[side], side, look.flipped) for side in Side
        ]
        self._patterns.show(pictures, self._tile_height, look)
        points = f" {progress[Side.WHITE].points} - {progress[Side.BLACK].points} "
        white, black = self._names(self._width - len(points))
        self._score.show(
            (_("points"), styles.quiet),
            Content.assemble(white, (points, styles.accent), black).stylize_before(styles.strong),
            *_how_it_ends(game, turn_count, stones, look),
        )

    def _name_of(self, side: Side) -> str:
        return side_name(side)

    def _names(self, room: int) -> tuple[Content, Content]:
        """A long name takes the room that the other leaves."""
        white, black = map(self._name_of, Side)
        return (
            Content(white).truncate(max(room // 2, room - cell_len(black)), ellipsis=True),
            Content(black).truncate(max(room // 2, room - cell_len(white)), ellipsis=True),
        )


class Scoreboard(PointsBoard):
    """Adds the players: their names, whose turn it is, their clocks and the match."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session, self._heading = session, Label(id="heading")

    def compose(self) -> ComposeResult:
        yield from (self._heading, *super().compose())

    def show(self, game: Game, turn_count: int, stones: Position, look: Look) -> None:
        styles = look.styles
        title = f"{pattern_name(game.rules.pattern)}, {move_counter(game, turn_count)}"
        tabs = [self._tab(game, side, turn_count, look) for side in Side]
        tally = self._session.describe_tally(_LONGEST_IN_TALLY) if self._session.match.games else ""
        self._heading.show(
            (capitalised(title), styles.strong),
            (_("Not saved"), styles.problem) if self._session.save_error else (tally, styles.quiet),
            Content(" " * (2 - self._width % 2)).join(tabs),
        )
        super().show(game, turn_count, stones, look)

    def _name_of(self, side: Side) -> str:
        return self._session.name_of(side) or side_name(side)

    def _tab(self, game: Game, side: Side, turn_count: int, look: Look) -> Content:
        session = self._session
        is_over = game.outcome and turn_count == game.turn_count
        to_move = side is game.positions[turn_count].to_move and not is_over
        text = side_name(side)
        if session.computer and session.is_computer(side):
            text = capitalised(level_name(session.computer.level))
        if game is session.game and (times := session.timekeeper.times_left(turn_count)):
            text += f" {clock_face(times[side])}"
        width = (self._width - 1) // 2
        text = f"► {text}" if to_move else text
        tab = Content(text.center(width))
        return tab.truncate(width, ellipsis=True, pad=True).stylize(
            look.styles.banner if to_move else look.styles.card
        )


def _how_it_ends(
    game: Game, turn_count: int, stones: Position, look: Look
) -> list[tuple[str, str]]:
    """Who would win a count, and when there will be one."""
    styles = look.styles
    if game.outcome and turn_count == game.turn_count:
        return []
    lead = game.lead_at(turn_count) if game.rules.ties is Ties.LEAD else None
    first = status.who_is_ahead(game.rules, stones, lead), ""
    if game.turns_left is None:
        return [first, (_("the first full pattern wins"), styles.quiet)]
    turns_left = game.turns_left + game.turn_count - turn_count
    if countdown := status.countdown(turns_left):
        return [first, (f" {countdown} ", styles.banner)]
    return [first, (status.moves_left(turns_left), styles.quiet)]
