"""Answers to the commands that only look."""

from krgle.opponent.levels import Level
from krgle.play import scores
from krgle.play.coach import risky_squares
from krgle.play.entry import Entry
from krgle.rules import Game, Rules, Side
from krgle.rules.legal_turns import capturing_steps
from krgle.rules.squares import DARK, LIGHT, name_of, squares_in
from krgle.text import status
from krgle.text.events import describe_rung, describe_suggestion, describe_turn
from krgle.text.hints import describe_risks
from krgle.text.language import _
from krgle.text.names import Names
from krgle.text.prompts import steps_on_offer
from krgle.text.status import diagram
from krgle.text.terms import (
    capitalised,
    finer_points,
    rules_in_brief,
    rules_in_force,
    square_list,
    strategy,
)


def board(game: Game, entry: Entry, names: Names) -> list[str]:
    return [diagram(entry.board), _("w is White, b is Black, + is a vacant centre square.")]


def stones(game: Game, entry: Entry, names: Names) -> list[str]:
    return [
        _("{side}: on dark {dark}; on light {light}.").format(
            side=names[side],
            dark=square_list(entry.board.stones(side) & DARK),
            light=square_list(entry.board.stones(side) & LIGHT),
        )
        for side in Side
    ]


def legal_steps(game: Game, entry: Entry, names: Names) -> list[str]:
    game.check_open()
    if entry.previous:
        return [
            _("Type one of these squares: {squares}.").format(squares=square_list(entry.choices))
        ]
    return [
        f"{name_of(origin)}: {steps_on_offer(entry.pick(origin).offers)}"
        for origin in sorted(squares_in(entry.choices), key=name_of)
    ]


def losing_steps(game: Game, entry: Entry, names: Names) -> list[str]:
    stones = map(entry.pick, sorted(squares_in(entry.choices), key=name_of))
    opponent = names[game.position.to_move.opponent]
    return [
        f"{name_of(picked.turn.origin)}: {describe_risks(risky, picked.choices, opponent)}"
        for picked in stones
        if (risky := risky_squares(game, picked))
    ]


def captures(game: Game, entry: Entry, names: Names) -> list[str]:
    game.check_open()
    offers = [
        _("{step} captures {squares}.").format(step=step.step, squares=square_list(step.captives))
        for step in capturing_steps(game.position, game.rules.captures)
    ]
    return offers or [_("There is no capture on offer.")]


def shapes(game: Game, names: Names) -> list[str]:
    return [status.side_progress(game.rules, game.position, side, names) for side in Side]


def progress(game: Game, entry: Entry, names: Names) -> list[str]:
    lines = shapes(game, names)
    lines.append(_("On points: {standing}.").format(standing=status.standing(game, names)))
    if game.turns_left is not None:
        lines.append(f"{capitalised(status.moves_left(game.turns_left))}.")
    return lines


def last_turn(game: Game, entry: Entry, names: Names) -> list[str]:
    return [
        describe_turn(game, game.turn_count - 1, names)
        if game.turns
        else _("Nobody has moved yet.")
    ]


def rules(in_force: Rules) -> list[str]:
    brief = [f"{heading}: {text}" for heading, text in rules_in_brief()]
    return brief + finer_points() + rules_in_force(in_force)


def how_to_win() -> list[str]:
    return [f"{heading}. {text}" for heading, text in strategy()]


def whole_ladder() -> list[str]:
    ladder = scores.ladder()
    rungs = (describe_rung(level, *ladder.scores[level]) for level in Level)
    return [*rungs, describe_suggestion(ladder.suggestion)]
