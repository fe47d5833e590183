"""Whether the review can be trusted, and what it costs."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import combinations_with_replacement, islice
from random import Random
from statistics import mean, median
from threading import Event, Timer
from time import perf_counter
from unittest.mock import patch

from benchmarks.arguments import parse_with_names
from benchmarks.matches import (
    OPENING_TURNS,
    Fixture,
    collect_garbage_rarely,
    on_every_core,
    play,
    play_all,
)
from benchmarks.pairings import share_with_interval
from benchmarks.planting import planted_game
from benchmarks.players import Computer, CountingExpert, Player
from krgle import analysis
from krgle.analysis.exhaustive_proof import ExhaustiveProver
from krgle.analysis.review import FirstLook, Grade, Verdict, assess, review
from krgle.analysis.scoring import DEEPEST, TURNS_SOLVED
from krgle.analysis.story import Story
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.opponent.search import Budget
from krgle.play.endings import is_finish_due
from krgle.rules import PUBLISHED, Game, Kind, Side

PLANTED_GAMES = 100
EXPERT = CountingExpert(nodes=10_000)
EXPERT_GAMES = 18
LEVELS = (Level.BEGINNER, Level.CASUAL, Level.STRONG)
GAMES_A_LEVEL = 24
GREATER_EFFORT = 4
_BOUNDS = (
    (analysis.scoring, "MOST_NODES"),
    (analysis.scoring, "NODES_TO_BEGIN_A_DEPTH"),
    (analysis.review, "NODES_TO_CONFIRM"),
    (analysis.review, "DEPTHS_TO_CONFIRM"),
)
COUNTED_GAMES = 10
STORIES_A_KIND = 54
MOVES_TIMED = 30
STRETCHES, TURNS_IN_A_STRETCH = 4, 100


def verdicts_of(game: Game) -> list[Verdict]:
    """Returns them in the order of the game, with every mark, even those that are not shown."""
    return list(review(game))[::-1]


def measure_planted() -> None:
    planted = on_every_core("planting", planted_game, range(PLANTED_GAMES))
    reviews = on_every_core("reviewing", verdicts_of, [it.game for it in planted])
    found, found_early = [], []
    for (game, index), verdicts in zip(planted, reviews, strict=True):
        worst = max(verdicts, key=lambda verdict: verdict.loss)
        found.append(worst.index == index and bool(worst.mark))
        if game.copy(index).turns_left > DEEPEST:
            found_early.append(found[-1])
    print(f"planted: found as the worst turn of the game in {sum(found)} of {len(found)}")
    print(f"  with the count out of the search's sight: {sum(found_early)} of {len(found_early)}")


def _quick_self_play(player: Player, count: int) -> list[Game]:
    fixtures = [
        Fixture(Kind.QUICK.rules(PUBLISHED[seed % len(PUBLISHED)]), player, player, seed)
        for seed in range(count)
    ]
    return [played.game for played in play_all(str(player), fixtures)]


def measure_expert() -> None:
    games = _quick_self_play(EXPERT, EXPERT_GAMES)
    reviews = on_every_core("reviewing", verdicts_of, games)
    # The opening's turns are random, not the expert's.
    marks = Counter(it.mark for verdicts in reviews for it in verdicts[OPENING_TURNS:])
    print(f"{EXPERT}: {marks.total()} turns of {len(games)} games")
    for mark in Grade:
        print(f"  {mark}: {marks[mark]}, {share_with_interval(marks[mark], marks.total())}")


def mistakes_judged_twice(game: Game) -> list[tuple[Verdict, Verdict]]:
    """Returns each ? or ?? that is shown, and its verdict at four times the nodes."""
    points = [point for point in story_of(game).turning_points if point.mark is not Grade.SLIP]
    with _greater_effort():
        return [(point, FirstLook(game.copy(point.index)).judge(point.played)) for point in points]


@contextmanager
def _greater_effort() -> Iterator[None]:
    """Multiplies every bound on the review's search."""
    with ExitStack() as stack:
        for module, name in _BOUNDS:
            stack.enter_context(patch.object(module, name, GREATER_EFFORT * getattr(module, name)))
        yield


def story_of(game: Game) -> Story:
    return Story.of(game, review(game))


def measure_marks() -> None:
    """Measures how many marks of ? and ?? a longer search keeps, without hindsight."""
    everyone = []
    for level in LEVELS:
        games = _quick_self_play(Computer(level), GAMES_A_LEVEL)
        reviews = on_every_core("reviewing", mistakes_judged_twice, games)
        pairs = [pair for pairs in reviews for pair in pairs]
        _print_marks(f"{level}, {len(games)} games", pairs)
        everyone += pairs
    _print_marks("all", everyone)


def _print_marks(title: str, pairs: list[tuple[Verdict, Verdict]]) -> None:
    steady = sum(second.mark in (Grade.MISTAKE, Grade.BLUNDER) for _, second in pairs)
    print(f"marks: {title}: {len(pairs)} of ? and ??")
    print(f"  kept at four times the nodes: {steady}, {share_with_interval(steady, len(pairs))}")


def whole_game(job: tuple[Kind, int]) -> Game:
    """Returns a game between two of the lower levels, who accept the finish when it is offered."""
    (kind, seed), pairs = job, list(combinations_with_replacement(LEVELS, 2))
    chance = Random(seed)
    levels = dict(zip(Side, chance.sample(chance.choice(pairs), 2), strict=True))
    game = Game(kind.rules(PUBLISHED[seed % len(PUBLISHED)]))
    while not game.outcome:
        if is_finish_due(game, list(Side)):
            game.call_finish()
        game.play(choose_turn(game, levels[game.position.to_move], seed=chance.getrandbits(32)))
    return game


def measure_stories() -> None:
    """Measures how often a review names the turn that decided a game, and says why."""
    for kind in Kind:
        games = on_every_core("playing", whole_game, [(kind, it) for it in range(STORIES_A_KIND)])
        stories = on_every_core("reviewing", story_of, [it for it in games if it.outcome.winner])
        deciding = [it.deciding for it in stories if it.deciding]
        explained = sum(it.has_reason for it in deciding)
        marks = mean(len(it.turning_points) for it in stories)
        print(f"stories: {kind}: {len(stories)} games won, {marks:.1f} marks a game")
        print(f"  with a deciding turn: {len(deciding)}")
        print(f"  which has a reason: {explained}, {share_with_interval(explained, len(deciding))}")


def disagreements_near_the_count(game: Game) -> list[bool]:
    """Returns, for each of the last positions, whether the graph favours a proved loser."""
    wrong = []
    for count in range(2 * game.rules.limit - TURNS_SOLVED, game.turn_count):
        earlier = game.copy(count)
        for_white = assess(earlier).chances
        favourite = Side.WHITE if for_white > 0.5 else Side.BLACK
        prover = ExhaustiveProver(earlier, favourite.opponent, Budget())
        wrong.append(prover.wins_within(earlier.turns_left))
    return wrong


def measure_count() -> None:
    games = [game for level in LEVELS for game in _quick_self_play(Computer(level), COUNTED_GAMES)]
    wrong = [
        it for each in on_every_core("proving", disagreements_near_the_count, games) for it in each
    ]
    print(f"count: a proved loser is favoured in {sum(wrong)} of {len(wrong)} positions")


def _full_length_game(kind: Kind, level: Level, first_seed: int) -> Game:
    player, seed = Computer(level), first_seed
    while True:
        rules = kind.rules(PUBLISHED[seed % len(PUBLISHED)])
        game = play(Fixture(rules, player, player, seed, MOVES_TIMED)).game
        if game.turn_count == 2 * MOVES_TIMED:
            return game
        seed += 1


def measure_cost() -> None:
    """Measures the cost of a review. Weak players' games cost most, having most mistakes."""
    ratios = []
    for level in LEVELS:
        for kind in Kind:
            game = _full_length_game(kind, level, first_seed=len(ratios))
            started = perf_counter()
            choose_turn(game.copy(10), Level.EXPERT, seed=0)
            expert_done = perf_counter()
            verdicts_of(game)
            ratios.append((perf_counter() - expert_done) / (expert_done - started))
            print(f"cost: {level}, {kind}, {game.rules.pattern}: {ratios[-1]:.1f} expert turns")
    print(f"cost: median {median(ratios):.1f}, most {max(ratios):.1f}")


def _long_game(turn_count: int) -> Game:
    """Returns a game of random turns, so that its late positions are like its early ones."""
    chance, game = Random(0), Game(Kind.CLASSIC.rules(PUBLISHED[-1]))
    while game.turn_count < turn_count:
        game.play(chance.choice(list(game.legal_turns())))
        if game.outcome:
            game.undo()
    return game


def measure_length() -> None:
    game = _long_game(STRETCHES * TURNS_IN_A_STRETCH)
    verdicts = review(game)
    for _ in range(STRETCHES):
        started = perf_counter()
        blocks = [sys.getallocatedblocks() for _ in islice(verdicts, TURNS_IN_A_STRETCH)]
        each = 1000 * (perf_counter() - started) / TURNS_IN_A_STRETCH
        print(f"length: {each:.0f} ms a turn, {mean(blocks):,.0f} blocks of memory in use")
    slowest = max(_delay_of_stop(game, tenths / 10) for tenths in range(1, 8))
    print(f"length: ends at most {1000 * slowest:.0f} ms after it is told to")


def _delay_of_stop(game: Game, seconds: float) -> float:
    stop, stopped_at = Event(), []
    Timer(seconds, lambda: (stopped_at.append(perf_counter()), stop.set())).start()
    list(review(game, stop))
    return perf_counter() - stopped_at[0]


MEASURES = {
    "planted": measure_planted,
    "expert": measure_expert,
    "marks": measure_marks,
    "stories": measure_stories,
    "count": measure_count,
    "cost": measure_cost,
    "length": measure_length,
}


def main() -> None:
    names = parse_with_names(ArgumentParser(description=__doc__), "measure", MEASURES).names
    collect_garbage_rarely()
    for name in names:
        MEASURES[name]()


if __name__ == "__main__":
    main()
