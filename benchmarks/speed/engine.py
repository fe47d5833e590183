"""The engine, saving and the record reader, without a screen."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat, timeit
from typing import Any

import chess

from benchmarks.speed.figure import Figure
from benchmarks.speed.games import history_of, long_game
from krgle import Game, Pattern, Rules
from krgle.analysis.advice import advise
from krgle.play.coach import risky_squares
from krgle.play.entry import Entry
from krgle.play.session import Session
from krgle.records.reader import read_record
from krgle.records.record import Record
from krgle.records.writer import write_record


def perft(
    depth: int,
    turns: Callable[[], Iterable[Any]],
    play: Callable[[Any], Any],
    undo: Callable[[], Any],
) -> int:
    """Every node is played and undone, the leaves too."""
    nodes = 0
    for turn in turns():
        play(turn)
        nodes += 1 + (perft(depth - 1, turns, play, undo) if depth > 1 else 0)
        undo()
    return nodes


def seconds_a_node(*walks: Callable[[], int]) -> list[float]:
    """The best of five for each walk. They take turns, so that drift affects them alike."""
    rounds = [[timeit(walk, number=1) for walk in walks] for _ in range(5)]
    return [min(times) / walk() for walk, *times in zip(walks, *rounds, strict=True)]


def seconds_a_saved_turn(moves: int) -> float:
    session = Session(Record(history_of(long_game(2 * moves))))

    def undo_and_redo() -> None:
        session.undo()
        session.redo()

    return median(repeat(undo_and_redo, number=1, repeat=200)) / 2


def seconds_a_turn_read(turns: int) -> float:
    text = write_record(Record(history_of(long_game(turns))))
    return min(repeat(partial(read_record, text), number=1, repeat=5)) / turns


def seconds_of_coaching(position: str) -> float:
    """For every pick of a capturing turn, against a pattern that Black is one step from."""
    game = Game(Rules("---/---/-o-", "lenient"), position)
    turn = max(game.legal_turns(), key=lambda each: each.captives.bit_count())
    entries = Entry.begin(game).stages(turn)[:-1]

    def slowest_pick() -> float:
        return max(
            timeit(lambda at=it: (advise(game), risky_squares(game, at)), number=1)
            for it in entries
        )

    return min(slowest_pick() for _ in range(5))


def figures(scratch: Path) -> Iterator[Figure]:
    os.environ["KRGLE_HOME"] = str(scratch / "engine")
    game, board = Game(Rules(Pattern.parse("cross"))), chess.Board()
    ours, theirs = seconds_a_node(
        partial(perft, 5, game.legal_turns, game.play, game.undo),
        partial(perft, 4, board.generate_legal_moves, board.push, board.pop),
    )
    yield Figure("A perft node, against python-chess", ours, theirs, limit=1)
    yield Figure(
        "A turn and its save at move 2,000, against move 20",
        seconds_a_saved_turn(2000),
        seconds_a_saved_turn(20),
        limit=2,
    )
    yield Figure(
        "The coach's slowest pick with 169,911 placements, against one with 31",
        seconds_of_coaching("w8/1b7/2bb5/b2b5/4b4/b4b3/9/b6w1/wwww1w1ww w"),
        seconds_of_coaching("bbbbb4/b8/b8/b2w5/4b4/8w/6w1w/8w/5wwww w"),
    )
    yield Figure(
        "Reading a turn of 10,000, against one of 1,000",
        seconds_a_turn_read(10_000),
        seconds_a_turn_read(1000),
    )
