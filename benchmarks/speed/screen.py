"""Launch and repaint. The two sides of a ratio take turns, so that drift affects both."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import sleep

from benchmarks.speed.figure import Figure
from benchmarks.speed.games import fill, long_game, play_quietly
from benchmarks.speed.stopwatch import KRGLE, ONE_LABEL, Program, launched
from krgle.rules import Turn
from krgle.rules.squares import name_of

_LAUNCHES = 21
_TURNS = 30
_LAST_WORD_OF_MENU = "quit"


def figures(scratch: Path) -> Iterator[Figure]:
    yield from _launches(scratch)
    yield from _repaints(scratch)
    yield _while_reviewing(scratch)


def _launches(scratch: Path) -> Iterator[Figure]:
    # Finished games are the worst case: the search for one to continue has to pass them all.
    finished = long_game(80)
    finished.agree_draw()
    homes = {count: fill(scratch / f"saved-{count}", finished, count) for count in (20, 2000)}
    label: list[float] = []
    menu: dict[int, list[float]] = {count: [] for count in homes}
    listing: dict[int, list[float]] = {count: [] for count in homes}
    for _ in range(_LAUNCHES):
        with launched(ONE_LABEL, scratch, "ready") as program:
            label.append(program.launch_seconds)
        for count, home in homes.items():
            with launched(KRGLE, home, _LAST_WORD_OF_MENU) as program:
                menu[count].append(program.launch_seconds)
                program.settle()
                listing[count].append(program.seconds_until("s", "40 moves"))
    yield Figure("Launch to menu, against a one-label app", min(menu[20]), min(label), 1.4)
    yield Figure("Launch with 2,000 saved games, against 20", min(menu[2000]), min(menu[20]))
    yield Figure(
        "Listing 2,000 saved games, against 20", median(listing[2000]), median(listing[20]), 3
    )


def _repaints(scratch: Path) -> Iterator[Figure]:
    early, late = long_game(40), long_game(4000)
    with (
        launched(ONE_LABEL, scratch, "ready") as label,
        launched([*KRGLE, "resume"], fill(scratch / "early", early), "to move") as at_20,
        launched([*KRGLE, "resume"], fill(scratch / "late", late), "to move") as at_2000,
    ):
        for program in (label, at_20, at_2000):
            program.settle()
        yardstick, cursor, early_keys, late_keys = [], [], [], []
        for number in range(_TURNS):
            yardstick.append(label.repaint_seconds("x"))
            cursor.append(at_20.repaint_seconds("\t"))
            early_keys.append(_type(at_20, play_quietly(early, 1, number).turns[-1]))
            late_keys.append(_type(at_2000, play_quietly(late, 1, number).turns[-1]))
    select, finish = map(median, zip(*early_keys, strict=True))
    for what, seconds in [
        ("Moving the cursor", median(cursor)),
        ("Picking a stone", select),
        ("Finishing a turn, save included", finish),
    ]:
        yield Figure(f"{what}, against a key in the one-label app", seconds, median(yardstick), 2.5)
    late_finish = median(seconds for _, seconds in late_keys)
    yield Figure(
        "Finishing a turn on screen at move 2,000, against move 20", late_finish, finish, 2
    )


def _while_reviewing(scratch: Path) -> Figure:
    """The graph repaints all the while, so a key is timed to the words that it brings."""
    game = long_game(400)
    home = fill(scratch / "reviewed", game)
    with launched([*KRGLE, "open", str(home / "games" / "0.krgle")], home, "arrows") as program:
        program.settle()
        seconds = []
        for count, turn in enumerate(game.turns[: 2 * _TURNS]):
            if count == _TURNS:
                program.seconds_until("l", "Reviewing")
            sleep(0.1)
            seconds.append(program.seconds_until("]", f"steps {turn.step}"))
    busy, idle = median(seconds[_TURNS:]), median(seconds[:_TURNS])
    return Figure("Stepping through a game while it is reviewed, against before", busy, idle)


def _type(program: Program, turn: Turn) -> tuple[float, float]:
    """The repaints that picking the stone and picking its target take."""
    seconds = [program.repaint_seconds(key) for key in name_of(turn.origin) + name_of(turn.target)]
    return seconds[1], seconds[3]
