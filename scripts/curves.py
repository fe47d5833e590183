"""Fits the winning chances to self-play, and prints the constants for analysis/chances.py."""

import math
from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import mean, median_low

from benchmarks.chances import Sample, self_play
from krgle.analysis.chances import CountKind, Curve, without_tempo
from krgle.opponent.levels import Level

GAMES = {CountKind.COUNT_OR_LEAD: 216, CountKind.COUNT: 96, CountKind.CALLED: 1500}
BANDS_OF_TURNS_LEFT = (range(1, 17), range(17, 35), range(35, 61))
# Pulls towards no effect the terms that a few hundred games can barely tell from noise.
_COST_OF_A_SIDE_TERM = 10.0


def fitted_tempo(samples: list[Sample]) -> int:
    """Returns half of what a score swings by from one depth to the next."""
    swings = [(it.result.score - it.shallower.score) * -((-1) ** it.result.depth) for it in samples]
    return round(mean(swings) / 2)


def log_loss(curve: Curve, samples: list[Sample], tempo: int) -> float:
    """Returns the negative log-likelihood of the results, plus a penalty on the side terms."""
    total = _COST_OF_A_SIDE_TERM * (curve.lead**2 + curve.last_turn**2 + (curve.power - 1) ** 2)
    for sample in samples:
        score = (without_tempo(sample.result, tempo) + without_tempo(sample.shallower, tempo)) / 2
        win, loss = curve.win_and_loss(sample.outlook, score)
        likelihood = {1.0: win, 0.0: loss, 0.5: 1 - win - loss}[sample.scored]
        total -= math.log(max(likelihood, 1e-9))
    return total


def fitted_curve(samples: list[Sample], tempo: int) -> Curve:
    """Returns the best curve by compass search, which suits five numbers and a smooth cost."""
    curve, stride = Curve(1.0, 1.0, 0.0, 0.0, 1.0), 0.64
    while stride >= 0.01:
        best = min(_neighbours(curve, stride), key=lambda it: log_loss(it, samples, tempo))
        curve, stride = best, stride / 2 if best == curve else stride
    return curve


def _neighbours(curve: Curve, stride: float) -> Iterator[Curve]:
    yield curve
    for name, value in curve._asdict().items():
        for moved in (value - stride, value + stride):
            if moved >= 0 or name not in ("power", "draw_margin"):
                yield curve._replace(**{name: round(moved, 2) + 0.0})


def print_fit(samples: dict[CountKind, list[Sample]]) -> None:
    estimates = {finish: [it for it in samples[finish] if it.is_estimate] for finish in samples}
    tempo = fitted_tempo([sample for finish in estimates for sample in estimates[finish]])
    print(f"TEMPO = {tempo}")
    print("CURVES = {")
    for finish, of_finish in estimates.items():
        print(f"    {finish}: {{")
        for band in BANDS_OF_TURNS_LEFT:
            in_band = [it for it in of_finish if it.outlook.turns_left in band]
            if in_band:
                middle = median_low(it.outlook.turns_left for it in in_band)
                print(f"        {middle}: {fitted_curve(in_band, tempo)},")
        print("    },")
    print("}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=["casual", "strong"], default="strong")
    level = Level(parser.parse_args().level)
    print_fit({finish: self_play(finish, range(games), level) for finish, games in GAMES.items()})


if __name__ == "__main__":
    main()
