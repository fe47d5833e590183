"""What has happened: turns, endings and the match score."""

from krgle.rules import PASS, Game, Outcome, Reason, Side, Ties
from krgle.rules.squares import name_of
from krgle.text.language import _, ngettext
from krgle.text.line import Line, Tone
from krgle.text.status import goal
from krgle.text.terms import pattern_name, side_name, square_list


def describe_turn(game: Game, index: int) -> str:
    turn, side = game.turns[index], side_name(game.positions[index].to_move)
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
        captives=square_list(turn.captives),
        squares=square_list(turn.placements),
    )


def describe_turn_briefly(game: Game, index: int) -> str:
    return f"{side_name(game.positions[index].to_move)}: {game.turns[index]}."


def change_of_lead(game: Game, turn_count: int) -> str:
    """If the turn that led here gave a side the lead, under rules where that matters."""
    if game.rules.ties is Ties.DRAW or not turn_count:
        return ""
    lead = game.lead_at(turn_count)
    if not lead or lead is game.lead_at(turn_count - 1):
        return ""
    # The lead is settled only after a whole move, so it may come with the other side's turn.
    is_movers = lead is game.positions[turn_count - 1].to_move
    template = (
        _("{side} takes the lead.") if is_movers else _("The move ends: {side} has the lead.")
    )
    return template.format(side=side_name(lead))


def finish_called(game: Game) -> str:
    return _("The finish is called: points are counted after move {limit}.").format(
        limit=game.rules.limit
    )


def describe_outcome(game: Game, outcome: Outcome, winners_name: str = "") -> str:
    low, high = sorted(game.rules.points(game.position, side) for side in Side)
    if outcome.is_stated:
        template = (
            _("{winner} wins, the record says") if outcome.winner else _("A draw, the record says")
        )
        return template.format(winner=outcome.winner and side_name(outcome.winner))
    if outcome.winner is None:
        template = {
            Reason.POINTS: _("Draw: level on points, {high} each"),
            Reason.REPETITION: _("Draw: the same position for the third time"),
            Reason.AGREEMENT: _("Draw: agreed by both players"),
        }[outcome.reason]
        return template.format(high=high)
    how = {
        Reason.PATTERN: _("{pattern} completed"),
        Reason.POINTS: _("on points, {high} to {low}")
        if high > low
        else _("by the lead, at {high} each"),
        Reason.RESIGNATION: _("{loser} resigned"),
        Reason.TIME: _("{loser} ran out of time"),
    }[outcome.reason].format(
        loser=side_name(outcome.winner.opponent),
        pattern=pattern_name(game.rules.pattern),
        high=high,
        low=low,
    )
    how = f"{winners_name}, {how}" if winners_name else how
    return _("{winner} wins: {how}").format(winner=side_name(outcome.winner), how=how)


def describe_result(game: Game, outcome: Outcome) -> str:
    """With the result as a record gives it, for scripts that read plain output."""
    return f"{describe_outcome(game, outcome)}, {outcome.result}"


def headline(game: Game, turn_count: int, winners_name: str = "") -> Line:
    """Returns what has just happened, after at least one of the game's turns or at its end."""
    is_latest = turn_count == game.turn_count
    if is_latest and game.outcome:
        return Line(describe_outcome(game, game.outcome, winners_name), Tone.RESULT)
    if is_latest and game.is_finish_just_called:
        return Line(finish_called(game), Tone.NOTABLE)
    if not turn_count:
        return Line(goal(game.rules, _("the pale circles"))[0])
    lead = change_of_lead(game, turn_count)
    tone = Tone.NOTABLE if lead or game.turns[turn_count - 1] == PASS else Tone.NEWS
    return Line(f"{describe_turn(game, turn_count - 1)} {lead}".strip(), tone)


def story(game: Game, told: int) -> list[str]:
    """Returns all that has happened since the first `told` turns, a sentence each."""
    texts = []
    for index in range(told, game.turn_count):
        texts += [describe_turn(game, index), change_of_lead(game, index + 1)]
    if game.outcome:
        texts.append(describe_result(game, game.outcome))
    elif game.is_finish_just_called:
        texts.append(finish_called(game))
    return list(filter(None, texts))


def describe_tally(wins: list[tuple[str, int]], draws: int) -> str:
    """Returns each player's wins in a run of rematches, and any draws."""
    parts = [f"{name} {count}" for name, count in wins]
    if draws:
        parts.append(ngettext("{count} draw", "{count} draws", draws).format(count=draws))
    return _("Wins: {tally}").format(tally=", ".join(parts))
