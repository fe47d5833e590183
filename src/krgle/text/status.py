"""How the game stands."""

from krgle.rules import Blanks, Game, Position, Progress, Rules, Side, Ties
from krgle.rules.game import REPETITIONS_TO_DRAW
from krgle.rules.squares import CENTRE, FILES, RANKS, SIZE, Square, contains, square_at
from krgle.text.language import _, ngettext
from krgle.text.names import Names
from krgle.text.terms import capitalised, pattern_name, square_list


def pattern_in_view(rules: Rules, side: Side | None = None) -> str:
    """Returns what to call a pattern's squares on the board: one side's, or each player's own."""
    if len(set(rules.needed.values())) == 1:
        return _("the bright squares")
    return square_list(rules.needed[side]) if side else _("the squares on your card")


def goal(rules: Rules, squares: str) -> list[str]:
    """Returns how to win. `squares` is what the pattern's squares are called on this screen."""
    template = (
        _("To win, fill {squares}, with the rest of the centre empty.")
        if rules.blanks is Blanks.EMPTY
        else _("To win, fill {squares}, with no other stone of yours in the centre.")
    )
    if rules.pattern.squares == CENTRE:
        template = _("To win, fill {squares}.")
    lines = [template.format(squares=squares)]
    if rules.limit:
        template = (
            _("Or hold more of them after move {limit}; if level, the last to lead wins.")
            if rules.ties is Ties.LEAD
            else _("Or hold more of them after move {limit}; if level, it is a draw.")
        )
        lines.append(template.format(limit=rules.limit))
    return lines


def _score(game: Game, names: Names) -> str:
    """Returns each player's points, White's first."""
    return ", ".join(f"{names[side]} {game.rules.points(game.position, side)}" for side in Side)


def standing(game: Game, names: Names, ties: Ties | None = None) -> str:
    """Returns the points and who would win a count, by the game's rule for `ties` or this one."""
    if ahead := game.rules.ahead(game.position):
        template, side = _("{score}, so {side} is ahead"), ahead
    elif game.lead and (ties or game.rules.ties) is Ties.LEAD:
        template, side = _("{score}, and {side} wins a tie"), game.lead
    else:
        return _score(game, names)
    return template.format(score=_score(game, names), side=names[side])


def held_count(progress: Progress) -> str:
    return _("{held} of {count}").format(held=progress.points, count=progress.needed.bit_count())


def still_needed(progress: Progress, room: int = 99) -> str:
    missing, count = progress.missing, progress.missing.bit_count()
    in_full = _("needs {squares}").format(squares=square_list(missing))
    in_short = ngettext("needs {count} more", "needs {count} more", count).format(count=count)
    return _fitting(in_full, in_short, room) if missing else ""


def to_clear(progress: Progress, room: int = 99) -> str:
    """Returns the stones in the way, apart from those on squares that are needed anyway."""
    blockers = progress.blockers & ~progress.needed
    count = blockers.bit_count()
    in_full = _("must clear {squares}").format(squares=square_list(blockers))
    in_short = ngettext("{count} in the way", "{count} in the way", count).format(count=count)
    return _fitting(in_full, in_short, room) if blockers else ""


def _fitting(in_full: str, in_short: str, room: int) -> str:
    return next(
        (text for text in (in_full, in_full.replace(",", "")) if len(text) <= room), in_short
    )


def game_title(game: Game, turn_count: int) -> str:
    """Returns the pattern, the move, and when the points will be counted."""
    # A finished game stays on its last move instead of announcing one that will not come.
    is_over = bool(game.outcome) and turn_count == game.turn_count
    number = game.move_number(max(0, turn_count - 1) if is_over else turn_count)
    limit = game.rules.limit
    template = _("{pattern}, move {number} of {limit}") if limit else _("{pattern}, move {number}")
    return capitalised(
        template.format(pattern=pattern_name(game.rules.pattern), number=number, limit=limit)
    )


def moves_left(turns_left: int) -> str:
    count = (turns_left + 1) // 2
    template = ngettext("{count} move left", "{count} moves left", count)
    return _("last move") if count == 1 else template.format(count=count)


def repetition_warning(game: Game) -> str:
    if game.outcome or game.times_seen(game.position) != REPETITIONS_TO_DRAW - 1:
        return ""
    return _("This position has stood twice: a third time is a draw.")


def side_progress(rules: Rules, position: Position, side: Side, names: Names) -> str:
    progress = rules.progress(position, side)
    parts = (held_count(progress), still_needed(progress), to_clear(progress))
    return f"{names[side]}: {'; '.join(filter(None, parts))}."


def diagram(position: Position) -> str:
    """Returns the board as plain text, lettered as a position is in any language."""

    def cell(square: Square) -> str:
        if side := position.side_at(square):
            return side[0]
        return "+" if contains(CENTRE, square) else "."

    rows = [
        f"{RANKS[rank]}  {' '.join(cell(square_at(file, rank)) for file in range(SIZE))}"
        for rank in reversed(range(SIZE))
    ]
    return "\n".join([*rows, f"   {' '.join(FILES)}"])
