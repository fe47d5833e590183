"""What stands beside the board: a card for each player."""

from dataclasses import replace
from typing import NamedTuple

from krgle.play.scene import Scene
from krgle.play.session import Session
from krgle.rules import Game, Progress, Rules, Side, Ties
from krgle.text import prompts, status
from krgle.text.language import _
from krgle.text.names import SIDES

_LOW_SECONDS = 20


class Card(NamedTuple):
    side: Side
    title: str
    is_lit: bool
    """It is this player's turn, or they have won."""
    progress: Progress
    standing: str
    """The points, and whether they would win a count."""
    is_on_board: bool
    """The board shows this card's pattern."""
    seconds: float | None = None

    @property
    def is_short_of_time(self) -> bool:
        return self.seconds is not None and self.seconds <= _LOW_SECONDS


def position_cards(rules: Rules, scene: Scene, lead: Side | None = None) -> list[Card]:
    """Returns White's card and Black's for the stones on the board, with no players."""
    cards = []
    for side in Side:
        progress, is_lit = rules.progress(scene.position, side), side is scene.position.to_move
        standing = status.held_count(progress)
        if side is rules.ahead(scene.position):
            standing = _("{points}, ahead").format(points=standing)
        elif side is lead and rules.ties is Ties.LEAD:
            standing = _("{points}, wins a tie").format(points=standing)
        title = prompts.to_move(SIDES[side]) if is_lit else str(SIDES[side])
        cards.append(
            Card(side, title, is_lit, progress, standing, progress.needed == scene.pattern)
        )
    return cards


def game_cards(
    game: Game, turn_count: int, scene: Scene, session: Session | None = None
) -> list[Card]:
    """Returns White's card and Black's, after some of a game's turns."""
    outcome = game.outcome if turn_count == game.turn_count else None
    lit = outcome.winner if outcome else game.positions[turn_count].to_move
    is_own_game = session and game is session.game
    times = session.timekeeper.times_left(turn_count) if session and is_own_game else {}
    cards = []
    for card in position_cards(game.rules, scene, game.lead_at(turn_count)):
        name = session.names[card.side] if session else SIDES[card.side]
        if session and name.is_side and (role := session.role_of(card.side)):
            name = replace(name, text=f"{name} ({role})")
        title = str(name)
        if card.side is lit:
            title = _("{side} wins").format(side=name) if outcome else prompts.to_move(name)
        card = card._replace(title=title, is_lit=card.side is lit, seconds=times.get(card.side))
        cards.append(card._replace(standing=status.held_count(card.progress)) if outcome else card)
    return cards
