"""What has happened: turns, endings and the scores of past games."""

from krgle.opponent.levels import Level
from krgle.rules import PASS, Game, Outcome, Reason, Side
from krgle.rules.squares import name_of
from krgle.text.language import _, ngettext
from krgle.text.line import Line, Tone
from krgle.text.names import SIDES, Names, level_name
from krgle.text.status import goal, pattern_in_view
from krgle.text.terms import pattern_name, squares_with_and


def describe_turn(game: Game, index: int, names: Names = SIDES) -> str:
    turn, side = game.turns[index], names[game.positions[index].to_move]
    if turn == PASS:
        return _("{side} has no step and passes.").format(side=side)
    template = (
        ngettext(
            "{side} steps {origin}-{target}, captures {captives} and places it on {squares}.",
            "{side} steps {origin}-{target}, captures {captives} and places them on {squares}.",
            turn.captives.bit_count(),
        )
        if turn.captives
        else _("{side} steps {origin}-{target}.")
    )
    return template.format(
        side=side,
        origin=name_of(turn.origin),
        target=name_of(turn.target),
        captives=squares_with_and(turn.captives),
        squares=squares_with_and(turn.placements),
    )


def finish_called(game: Game) -> str:
    return _("The finish is called: points are counted after move {limit}.").format(
        limit=game.rules.limit
    )


def describe_outcome(game: Game, outcome: Outcome, names: Names = SIDES) -> str:
    low, high = sorted(game.rules.points(game.position, side) for side in Side)
    if outcome.is_stated:
        template = (
            _("{winner} wins, the record says") if outcome.winner else _("A draw, the record says")
        )
        return template.format(winner=outcome.winner and names[outcome.winner])
    if outcome.winner is None:
        template = {
            Reason.POINTS: _("Draw: level on points, {high} each"),
            Reason.REPETITION: _("Draw: the same position for the third time"),
            Reason.AGREEMENT: _("Draw: agreed by both players"),
        }[outcome.reason]
        return template.format(high=high)
    if outcome.reason is Reason.POINTS and high == low:
        template = _("{high} each. {winner} wins the tie, having led last")
        return template.format(high=high, winner=names[outcome.winner])
    how = {
        Reason.PATTERN: _("{pattern} completed"),
        Reason.POINTS: _("on points, {high} to {low}"),
        Reason.RESIGNATION: _("{loser} resigned"),
        Reason.TIME: _("{loser} ran out of time"),
    }[outcome.reason].format(
        loser=names[outcome.winner.opponent],
        pattern=pattern_name(game.rules.pattern),
        high=high,
        low=low,
    )
    return _("{winner} wins: {how}").format(winner=names[outcome.winner], how=how)


def headline(game: Game, turn_count: int, names: Names = SIDES) -> Line:
    """Returns what has just happened, after at least one of the game's turns or at its end."""
    is_latest = turn_count == game.turn_count
    if is_latest and game.outcome:
        return Line(describe_outcome(game, game.outcome, names) + ".", Tone.BANNER)
    if is_latest and game.is_finish_just_called:
        return Line(finish_called(game), Tone.NOTABLE)
    if not turn_count:
        return Line(goal(game.rules, pattern_in_view(game.rules))[0])
    tone = Tone.NOTABLE if game.turns[turn_count - 1] == PASS else Tone.NEWS
    return Line(describe_turn(game, turn_count - 1, names), tone)


def describe_result(outcome: Outcome) -> str:
    """Returns the result as a record gives it, for scripts to read."""
    return _("Result: {result}").format(result=outcome.result)


def news_since(game: Game, told: int, names: Names) -> list[str]:
    """Returns all that has happened since the first `told` turns, a sentence each."""
    texts = [describe_turn(game, index, names) for index in range(told, game.turn_count)]
    if game.outcome:
        texts += [f"{describe_outcome(game, game.outcome, names)}.", describe_result(game.outcome)]
    elif game.is_finish_just_called:
        texts.append(finish_called(game))
    return texts


def describe_tally(names: Names, white_wins: int, draws: int, black_wins: int) -> str:
    parts = [f"{names[Side.WHITE]} {white_wins}", f"{names[Side.BLACK]} {black_wins}"]
    if draws:
        parts.append(ngettext("{count} draw", "{count} draws", draws).format(count=draws))
    return ", ".join(parts)


def describe_rung(level: Level, won: int, drawn: int, lost: int) -> str:
    template = _("Against {level}: {won} won, {drawn} drawn, {lost} lost.")
    return template.format(level=level_name(level), won=won, drawn=drawn, lost=lost)


def describe_suggestion(level: Level | None) -> str:
    return _("Two wins running: try {level}.").format(level=level_name(level)) if level else ""
