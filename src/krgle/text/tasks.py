"""What lessons and puzzles say of a try."""

from itertools import cycle

from krgle.rules import Blanks, Game, Rules, Side, Turn
from krgle.rules.squares import name_of
from krgle.text.events import describe_outcome
from krgle.text.language import _
from krgle.text.names import SIDES
from krgle.text.terms import pattern_name, square_list


def describe_refutation(game: Game, line: tuple[Turn, ...]) -> str:
    """Returns why the last turn of `game` fails. `line` is what follows from it."""
    opponent, after = SIDES[game.position.to_move], game.copy()
    for turn in line:
        after.play(turn)
    if after.outcome:
        ending = f"{describe_outcome(after, after.outcome)}."
    else:
        ending = _describe_lack_of_time(after) if line else describe_shortfall(game)
    if not line:
        return ending
    sides = cycle([game.position.to_move.opponent, game.position.to_move])
    rest = ", ".join(f"{SIDES[side]} {turn}" for side, turn in zip(sides, line[1:], strict=False))
    template = _("{side} answers {turn}; then {rest}.") if rest else _("{side} answers {turn}.")
    answer = template.format(side=opponent, turn=line[0], rest=rest)
    return f"{answer} {ending}"


def _describe_lack_of_time(game: Game) -> str:
    """Returns what the side to move still has to do, in turns that are known to be too few."""
    progress = game.rules.progress(game.position, game.position.to_move)
    if progress.missing and progress.blockers:
        template = _("Now you cannot clear {blockers} and fill {missing} in time.")
    elif progress.missing:
        template = _("Now you cannot fill {missing} in time.")
    else:
        template = _("Now you cannot clear {blockers} in time.")
    return template.format(
        blockers=square_list(progress.blockers), missing=square_list(progress.missing)
    )


def describe_shortfall(game: Game) -> str:
    """Returns why the turn just made has not completed the pattern."""
    progress = game.rules.progress(game.position, game.position.to_move.opponent)
    if progress.holds_all:
        return _("Not yet: {squares} must be empty.").format(squares=square_list(progress.blockers))
    return _("Not yet: you need a stone on {squares}.").format(
        squares=square_list(progress.missing)
    )


def describe_task_hint(turn: Turn, is_whole: bool) -> str:
    if is_whole:
        return _("Hint: play {turn}.").format(turn=turn)
    template = _("Hint: move the stone on {square}. Ask again for the whole turn.")
    return template.format(square=name_of(turn.origin))


def describe_setting(game: Game) -> str:
    """Returns the player's side and the pattern."""
    side = _("You play White") if game.start.to_move is Side.WHITE else _("You play Black")
    return _("{side}; pattern: {name}").format(side=side, name=pattern_name(game.rules.pattern))


def describe_danger(rules: Rules, opponent: Side, squares: str) -> str:
    template = (
        _("{side} wins by filling {squares}, with the rest of the centre empty.")
        if rules.blanks is Blanks.EMPTY
        else _("{side} wins by filling {squares}; your stones elsewhere do not count.")
    )
    return template.format(side=SIDES[opponent], squares=squares)


def describe_count(squares: str) -> str:
    template = _("Fill {squares}: each is a point. If level, the last to lead wins.")
    return template.format(squares=squares)
