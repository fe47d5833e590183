"""Launch and repaint. The two sides of a ratio take turns, so that drift affects both."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import sleep

from benchmarks.speed.figure import Figure
from benchmarks.speed.games import fill, fill_undated, long_game, play_quietly
from benchmarks.speed.stopwatch import KRGLE, ONE_LABEL, Program, launched
from krgle.opponent.levels import Computer, Level
from krgle.rules import Game, Side, Turn
from krgle.rules.squares import name_of

_LAUNCHES, _VISITS = 21, 7
_FEW, _MANY = 20, 5000
_DOWN, _RIGHT = "\x1b[B", "\x1b[C"
_TO_A_NAME_AGAINST_CASUAL = 2 * _DOWN + 2 * _RIGHT + 2 * _DOWN
_HOME = "\x1b[H"
_TURNS = 30
_LAST_WORD_OF_MENU = "quit"


def figures(scratch: Path) -> Iterator[Figure]:
    yield from _launches(scratch)
    yield from _with_many_games(scratch)
    yield _start_among_undated(scratch)
    yield _tally(scratch)
    yield from _repaints(scratch)
    yield _while_reviewing(scratch)


def _launches(scratch: Path) -> Iterator[Figure]:
    homes = {n: fill(scratch / f"listed-{n}", _finished_game(), n) for n in (_FEW, 2000)}
    label, menu, listing = [], [], {count: [] for count in homes}
    for _ in range(_LAUNCHES):
        with launched(ONE_LABEL, scratch, "ready") as program:
            label.append(program.launch_seconds)
        for count, home in homes.items():
            with launched(KRGLE, home, _LAST_WORD_OF_MENU) as program:
                menu += [program.launch_seconds] * (count == _FEW)
                program.settle()
                listing[count].append(program.seconds_until("s", "40 moves"))
    yield Figure("Launch to menu, against a one-label app", min(menu), min(label), 1.4)
    few, many = map(median, listing.values())
    yield Figure(f"Listing 2,000 saved games, against {_FEW}", many, few, 3)


def _with_many_games(scratch: Path) -> Iterator[Figure]:
    """Finished games on the ladder are the worst case, since all must be read."""
    computer = Computer(Side.BLACK, Level.CASUAL)
    homes = [fill(scratch / f"saved-{n}", _finished_game(), n, computer) for n in (_MANY, _FEW)]
    rounds = [[_visit(home) for home in homes] for _ in range(_VISITS)]
    many, few = ([*map(median, zip(*it, strict=True))] for it in zip(*rounds, strict=True))
    steps = "Launch", "The computer's first reply", "Quitting"
    for what, *seconds in zip(steps, many, few, strict=True):
        yield Figure(f"{what}, with {_MANY:,} saved games against {_FEW}", *seconds, 1.5)


def _visit(home: Path) -> tuple[float, float, float]:
    """Returns the seconds to launch, from Enter to the computer's reply, and to quit."""
    stored = set(home.rglob("*.*"))
    with launched(KRGLE, home, _LAST_WORD_OF_MENU) as program:
        launch = program.launch_seconds
        program.seconds_until(_TO_A_NAME_AGAINST_CASUAL + "Żółw", "Żółw")
        reply = program.seconds_until("\rg3f4", "Casual steps")
        quitting = program.seconds_to_exit("q")
    for path in set(home.rglob("*.*")) - stored:
        path.unlink()
    return launch, reply, quitting


def _start_among_undated(scratch: Path) -> Figure:
    """From `krgle play` to the board, with records that were typed and have just been copied in."""
    homes = [fill_undated(scratch / f"undated-{n}", _finished_game(), n) for n in (_MANY, _FEW)]
    rounds = [[_seconds_to_start(home) for home in homes] for _ in range(_VISITS)]
    many, few = map(median, zip(*rounds, strict=True))
    return Figure(f"Starting a game, with {_MANY:,} undated records against {_FEW}", many, few, 1.5)


def _seconds_to_start(home: Path) -> float:
    with launched([*KRGLE, "play", "--white", "Ala", "--black", "Ola"], home, "to move") as program:
        return program.launch_seconds


def _tally(scratch: Path) -> Figure:
    """From a resignation to the wins on the cards, for friends who have played every game."""
    homes = [fill(scratch / f"friends-{n}", _finished_game(), n) for n in (_MANY, _FEW)]
    rounds = [[_seconds_to_tally(home) for home in homes] for _ in range(_VISITS)]
    many, few = map(median, zip(*rounds, strict=True))
    return Figure(f"The tally, with {_MANY:,} games of one pair against {_FEW}", many, few)


def _seconds_to_tally(home: Path) -> float:
    stored = set(home.rglob("*.*"))
    with launched([*KRGLE, "play", "--white", "Ala", "--black", "Ola"], home, "to move") as program:
        program.seconds_until("g3f4o2", "resign, and")
        program.settle()
        seconds = program.seconds_until("y", "★ 1")
    for path in set(home.rglob("*.*")) - stored:
        path.unlink()
    return seconds


def _finished_game() -> Game:
    game = long_game(80)
    game.agree_draw()
    return game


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
        idle = _step_from_the_start(program, game)
        program.seconds_until("l", "Reviewing")
        program.seconds_until(_HOME, "To win")
        busy = _step_from_the_start(program, game)
    return Figure("Stepping through a game while it is reviewed, against before", busy, idle)


def _step_from_the_start(program: Program, game: Game) -> float:
    seconds = []
    for turn in game.turns[:_TURNS]:
        sleep(0.1)
        seconds.append(program.seconds_until("]", f"steps {turn.step}"))
    return median(seconds)


def _type(program: Program, turn: Turn) -> tuple[float, float]:
    """The repaints that picking the stone and picking its target take."""
    seconds = [program.repaint_seconds(key) for key in name_of(turn.origin) + name_of(turn.target)]
    return seconds[1], seconds[3]
