"""Squares what a record says about the end of its game with what the board says."""

import re
from functools import partial

from krgle.records.record import UNFINISHED, RecordError
from krgle.records.scanner import Token
from krgle.records.tags import Tags
from krgle.rules import Game, InputError, Outcome, Reason, Result, Side
from krgle.rules.ruleset import parse_word
from krgle.rules.text import as_notation, excerpt


def parse_result(text: str) -> Result | None:
    notation = re.sub(r"-+|:", "-", as_notation(text).replace(" ", ""))
    if notation == UNFINISHED:
        return None
    if notation not in list(Result):
        raise InputError('"{word}" is not a result: use 1-0, 0-1, 1/2-1/2 or *', word=excerpt(text))
    return Result(notation)


def settle(game: Game, tags: Tags, closing: Token | None) -> None:
    """Ends a game that the board leaves open as the record says, then checks the two agree."""
    claims = []
    if tags.text("Result").strip():
        claims.append((tags.parsed("Result", parse_result), tags.line("Result")))
    if closing:
        claims.append((parse_result(closing.text), closing.line))
    reason = tags.parsed("Termination", partial(parse_word, "Termination", Reason))

    judged_by_board = game.outcome is not None or reason is Reason.POINTS
    if game.outcome:
        # A * that was left in place does not undo an ending that the board shows.
        claims = [(result, line) for result, line in claims if result]
    elif declared := declared_outcome(game, claims[0][0] if claims else None, reason):
        game.declare(declared)
    outcome = game.outcome
    actual = outcome.result if outcome else None
    for result, line in claims:
        if result is not actual:
            values = {"stated": result or UNFINISHED, "actual": actual or UNFINISHED}
            if judged_by_board:
                raise RecordError(
                    "the result is given as {stated}, but the board says {actual}", line, **values
                )
            raise RecordError(
                "the result is given as {stated} here, but the tags make it {actual}",
                line,
                **values,
            )
    if reason and not (outcome and outcome.reason is reason):
        raise RecordError(
            "Termination says {reason}, but the moves and the result do not end that way",
            tags.line("Termination"),
            reason=reason,
        )


def declared_outcome(game: Game, result: Result | None, reason: Reason | None) -> Outcome | None:
    """Returns the ending that a result and a reason give an open game, if they give one."""
    if reason is Reason.POINTS:
        return Outcome(game.winner_on_points, reason)
    if result in (Result.WHITE_WINS, Result.BLACK_WINS):
        winner = Side.WHITE if result is Result.WHITE_WINS else Side.BLACK
        how = Reason.TIME if reason is Reason.TIME else Reason.RESIGNATION
        return Outcome(winner, how, is_stated=not reason)
    if result or reason is Reason.AGREEMENT:
        return Outcome(None, Reason.AGREEMENT, is_stated=not reason)
    return None
