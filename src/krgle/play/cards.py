"""What stands beside the board: a card for each player, and the score where it can decide."""

from collections.abc import Mapping
from typing import NamedTuple

from krgle.play.scene import Scene
from krgle.rules import Game, Progress, Rules, Side, Ties
from krgle.text import status
from krgle.text.language import _
from krgle.text.names import SIDES, Names
from krgle.text.terms import capitalised, pattern_name

_LOW_SECONDS = 20
_LAST_MOVES = 5


class Card(NamedTuple):
    side: Side
    names: Names
    is_lit: bool
    """It is this player's turn."""
    progress: Progress
    standing: str
    """The points, and whether they would win a count."""
    is_final: bool = False
    """The game is over, so nothing is needed any more."""
    seconds: float | None = None
    wins: int | None = None
    """In this evening's match."""

    @property
    def is_short_of_time(self) -> bool:
        return self.seconds is not None and self.seconds <= _LOW_SECONDS


class Scoreboard(NamedTuple):
    names: Names
    points: tuple[int, ...]
    """White's, then Black's."""
    leader: Side | None
    """Who would win the count now."""
    title: str
    """The pattern, and the moves left."""
    is_closing: bool
    """The count is a few moves away."""


def position_cards(rules: Rules, scene: Scene, lead: Side | None = None) -> list[Card]:
    """Returns White's card and Black's for the stones on the board, with no players."""
    cards, position = [], scene.counted
    for side in Side:
        progress, is_lit = rules.progress(position, side), side is position.to_move
        standing = status.held_count(progress)
        if side is rules.ahead(position):
            standing = _("{points}, ahead").format(points=standing)
        elif side is lead and rules.ties is Ties.LEAD:
            standing = _("{points}, wins a tie").format(points=standing)
        cards.append(Card(side, SIDES, is_lit, progress, standing))
    return cards


def game_cards(
    game: Game,
    turn_count: int,
    scene: Scene,
    names: Names = SIDES,
    times: Mapping[Side, float] = {},
    wins: Mapping[Side, int] = {},
) -> list[Card]:
    """Returns White's card and Black's, after some of a game's turns."""
    is_over = game.outcome and turn_count == game.turn_count
    to_move = None if is_over else game.positions[turn_count].to_move
    cards = []
    for card in position_cards(game.rules, scene, game.lead_at(turn_count)):
        side = card.side
        card = card._replace(
            names=names, is_lit=side is to_move, seconds=times.get(side), wins=wins.get(side)
        )
        if is_over:
            card = card._replace(standing=status.held_count(card.progress), is_final=True)
        cards.append(card)
    return cards


def scoreboard(game: Game, scene: Scene, names: Names) -> Scoreboard | None:
    """Returns the score, while a count is still to come."""
    rules, turns_left = game.rules, game.turns_left
    if game.outcome or not turns_left:
        return None
    return Scoreboard(
        names,
        tuple(rules.points(scene.counted, side) for side in Side),
        rules.winner_on_points(scene.counted, game.lead),
        capitalised(f"{pattern_name(rules.pattern)}, {status.moves_left(turns_left)}"),
        turns_left <= 2 * _LAST_MOVES,
    )
