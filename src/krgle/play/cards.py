"""What stands beside the board: a card for each player, and the score where it can decide."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from krgle.play.match import match_of
from krgle.play.scene import Scene
from krgle.records.record import Record
from krgle.rules import Game, Progress, Reason, Rules, Side, Ties
from krgle.text import prompts, status
from krgle.text.language import _
from krgle.text.names import SIDES, Names
from krgle.text.terms import level_name

_LOW_SECONDS = 20
_LAST_MOVES = 5


class Card(NamedTuple):
    side: Side
    title: str
    is_lit: bool
    """It is this player's turn, or they have won."""
    progress: Progress
    standing: str
    """The points, and whether they would win a count."""
    is_final: bool = False
    """The game is over, so nothing is needed any more."""
    seconds: float | None = None

    @property
    def is_short_of_time(self) -> bool:
        return self.seconds is not None and self.seconds <= _LOW_SECONDS


class Scoreboard(NamedTuple):
    names: Names
    points: tuple[int, ...]
    """White's, then Black's."""
    leader: Side | None
    """Who would win the count now."""
    moves_left: str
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
        title = prompts.to_move(SIDES[side]) if is_lit else str(SIDES[side])
        cards.append(Card(side, title, is_lit, progress, standing))
    return cards


def game_cards(
    game: Game,
    turn_count: int,
    scene: Scene,
    names: Names = SIDES,
    roles: Mapping[Side, str] = {},
    times: Mapping[Side, float] = {},
) -> list[Card]:
    """Returns White's card and Black's, after some of a game's turns."""
    outcome = game.outcome if turn_count == game.turn_count else None
    lit = outcome.winner if outcome else game.positions[turn_count].to_move
    cards = []
    for card in position_cards(game.rules, scene, game.lead_at(turn_count)):
        name = names[card.side]
        if name.is_side and (role := roles.get(card.side)):
            name = replace(name, text=f"{name} ({role})")
        title = str(name)
        if card.side is lit:
            title = _("{side} wins").format(side=name) if outcome else prompts.to_move(name)
        card = card._replace(title=title, is_lit=card.side is lit, seconds=times.get(card.side))
        if outcome:
            card = card._replace(standing=status.held_count(card.progress), is_final=True)
        cards.append(card)
    return cards


def scoreboard(game: Game, turn_count: int, scene: Scene, names: Names) -> Scoreboard | None:
    """Returns the score after some of a game's turns, if a count can end it or has."""
    rules, outcome = game.rules, game.outcome if turn_count == game.turn_count else None
    if not (outcome.reason is Reason.POINTS if outcome else rules.limit):
        return None
    turns_left = 0 if outcome else 2 * (rules.limit or 0) - turn_count
    return Scoreboard(
        names,
        tuple(rules.points(scene.counted, side) for side in Side),
        rules.winner_on_points(scene.counted, game.lead_at(turn_count)),
        status.until_the_count(turns_left),
        0 < turns_left <= 2 * _LAST_MOVES,
    )


def roles_in(record: Record, has_tally: bool = False) -> dict[Side, str]:
    """Returns who plays each side, for those with no name. Friends get letters for a tally."""
    if record.computer:
        return {record.computer.side: level_name(record.computer.level)}
    first = match_of(record).first_player
    letters = {first: "A", first.opponent: "B"} if has_tally else {}
    return {side: _("Player {letter}").format(letter=it) for side, it in letters.items()}
