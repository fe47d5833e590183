"""Games and folders of games to measure with."""

import random
from datetime import datetime, timedelta
from pathlib import Path

from krgle import Game, Pattern, Rules
from krgle.opponent.levels import Computer
from krgle.records.history import History
from krgle.records.record import Record
from krgle.records.writer import write_record
from krgle.rules.legal_turns import steps


def play_quietly(game: Game, turns: int, seed: int) -> Game:
    """Add random steps that neither capture nor end the game."""
    chance, wanted = random.Random(seed), game.turn_count + turns
    while game.turn_count < wanted:
        options = steps(game.position, game.rules.captures)
        game.play(chance.choice([step for step in options if not step.captives]))
        if game.outcome:
            game.undo()
    return game


def long_game(turns: int) -> Game:
    return play_quietly(Game(Rules(Pattern.parse("block"))), turns, seed=1)


def history_of(game: Game) -> History:
    history = History(game.rules, game.start)
    for action in [*game.turns, *filter(None, [game.outcome])]:
        history.do(action)
    return history


def fill(home: Path, game: Game, copies: int = 1, computer: Computer | None = None) -> Path:
    """Saves the game so many times, each as a game of its own, an hour apart."""
    (home / "games").mkdir(parents=True)
    history = history_of(game)
    for number in range(copies):
        played = datetime.now().astimezone() - timedelta(hours=number)
        record = Record(history, "Ala", "Ola", f"{played:%Y.%m.%d}", computer)
        record.game_id, record.last_played = f"{number:012}", played
        (home / "games" / f"{number}.krgle").write_text(write_record(record), encoding="utf-8")
    return home


def fill_undated(home: Path, game: Game, copies: int) -> Path:
    """Saves the game so many times, with no date, id or result."""
    (home / "games").mkdir(parents=True)
    text = f'[White "Ala"] [Black "Ola"] [Pattern "{game.rules.pattern}"]\n'
    text += " ".join(map(str, game.turns))
    for number in range(copies):
        (home / "games" / f"{number}.krgle").write_text(text, encoding="utf-8")
    return home
