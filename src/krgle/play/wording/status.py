"""How the game stands."""

from krgle.play.language import _, ngettext
from krgle.play.wording.terms import side_name, square_list
from krgle.rules import Game, Position, Progress, Rules, Side
from krgle.rules.game import REPETITIONS_TO_DRAW
from krgle.rules.squares import CENTRE, FILES, RANKS, SIZE, Square, contains, square_at


def goal() -> str:
    return _("The first to build their pattern in the centre, d4 to f6, wins.")


def held_count(progress: Progress) -> str:
    return _("{held} of {count}").format(held=progress.points, count=progress.needed.bit_count())


def still_needed(progress: Progress) -> str:
    missing = progress.missing
    return _("needs {squares}").format(squares=square_list(missing)) if missing else ""


def in_the_way(progress: Progress) -> str:
    blockers = progress.blockers
    return _("in the way: {squares}").format(squares=square_list(blockers)) if blockers else ""


def moves_left(turns_left: int) -> str:
    count = (turns_left + 1) // 2
    return ngettext("{count} move left", "{count} moves left", count).format(count=count)


def blocked_win(rules: Rules, position: Position) -> str:
    """Why a side that holds all its squares has not won; empty if there is no such side."""
    for side in (position.to_move.opponent, position.to_move):
        progress = rules.progress(position, side)
        if progress.holds_all and progress.blockers:
            return ngettext(
                "{side} holds the whole pattern, but the stone on {squares} must leave.",
                "{side} holds the whole pattern, but the stones on {squares} must leave.",
                progress.blockers.bit_count(),
            ).format(side=side_name(side), squares=square_list(progress.blockers))
    return ""


def repetition_warning(game: Game) -> str:
    if game.outcome or game.times_seen(game.position) != REPETITIONS_TO_DRAW - 1:
        return ""
    return _("This position has stood twice: a third time is a draw.")


def side_progress(rules: Rules, position: Position, side: Side) -> str:
    progress = rules.progress(position, side)
    parts = (held_count(progress), still_needed(progress), in_the_way(progress))
    return f"{side_name(side)}: {'; '.join(filter(None, parts))}."


def diagram(position: Position) -> str:
    """The board as plain text, lettered as a position is in any language."""

    def cell(square: Square) -> str:
        if side := position.side_at(square):
            return side[0]
        return "+" if contains(CENTRE, square) else "."

    rows = [
        f"{RANKS[rank]}  {' '.join(cell(square_at(file, rank)) for file in range(SIZE))}"
        for rank in reversed(range(SIZE))
    ]
    return "\n".join([*rows, f"   {' '.join(FILES)}"])
