"""What has happened: turns, endings and the match score."""

from krgle.play.language import _, ngettext
from krgle.play.session import Session
from krgle.play.wording.terms import level_name, pattern_name, side_name, square_list
from krgle.rules import PASS, Game, Outcome, Reason, Side
from krgle.rules.squares import name_of


def turn_told(game: Game, index: int) -> str:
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


def score(game: Game) -> str:
    """Points now, White's first."""
    return ":".join(str(game.rules.progress(game.position, side).points) for side in Side)


def outcome_told(game: Game, outcome: Outcome) -> str:
    low, high = sorted(game.rules.progress(game.position, side).points for side in Side)
    if outcome.winner is None:
        template = {
            Reason.POINTS: _("Draw: level on points, {high} each, {result}"),
            Reason.REPETITION: _("Draw: the same position for the third time, {result}"),
            Reason.AGREEMENT: _("Draw: agreed by both players, {result}"),
        }[outcome.reason]
        return template.format(high=high, result=outcome.result)
    template = {
        Reason.PATTERN: _("{winner} wins: {pattern} completed, {result}"),
        Reason.POINTS: _("{winner} wins: on points, {high} to {low}, {result}"),
        Reason.RESIGNATION: _("{winner} wins: {loser} resigned, {result}"),
    }[outcome.reason]
    return template.format(
        winner=side_name(outcome.winner),
        loser=side_name(outcome.winner.opponent),
        pattern=pattern_name(game.rules.pattern),
        high=high,
        low=low,
        result=outcome.result,
    )


def player_name(session: Session, side: Side) -> str:
    """Who plays `side`. Nameless friends are numbered once there is a tally to keep."""
    if session.computer and session.computer.side is side:
        return _("computer, {level}").format(level=level_name(session.computer.level))
    if session.record.name(side) or session.replay_of or not session.tally.games:
        return session.record.name(side)
    if session.computer:
        return _("You")
    return _("Player {number}").format(number=1 if side is session.match.first_player else 2)


def win_count(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=count)


def tally_told(session: Session, longest_name: int) -> str:
    tally, parts = session.tally, []
    for side in (tally.first_player, tally.first_player.opponent):
        name = _("computer") if session.is_computer(side) else player_name(session, side)
        parts.append(f"{name[:longest_name]}: {win_count(tally.wins_of(side))}")
    if tally.draws:
        draws = ngettext("{count} draw", "{count} draws", tally.draws)
        parts.append(draws.format(count=tally.draws))
    return ", ".join(parts)
