"""How the game stands."""

from krgle.rules import Blanks, Game, Position, Progress, Rules, Side, Ties
from krgle.rules.game import MOVES_TO_FINISH, REPETITIONS_TO_DRAW
from krgle.rules.squares import CENTRE, FILES, RANKS, SIZE, Square, contains, square_at
from krgle.text.language import _, ngettext
from krgle.text.terms import side_name, square_list

_MOVES_COUNTED_DOWN = 5
_FIRST_SUGGESTION = 30


def goal(rules: Rules, squares: str) -> list[str]:
    """The whole of it. `squares` is what the pattern's squares are called on this screen."""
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


def who_is_ahead(rules: Rules, position: Position, lead: Side | None) -> str:
    """Who would win if the points were counted now."""
    ahead = rules.ahead(position)
    if rules.ties is Ties.DRAW or not lead:
        if ahead:
            return _("{side} is ahead").format(side=side_name(ahead))
        return _("level") if rules.ties is Ties.DRAW else _("nobody has led yet")
    if ahead is lead.opponent:
        return _("{side} ahead, {leader} led").format(side=side_name(ahead), leader=side_name(lead))
    return _("{side} has the lead").format(side=side_name(lead))


def score(game: Game) -> str:
    """Points now, White's first."""
    return " - ".join(str(game.rules.points(game.position, side)) for side in Side)


def points_and_lead(game: Game) -> str:
    return f"{score(game)}, {who_is_ahead(game.rules, game.position, game.lead)}"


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


def countdown(turns_left: int | None) -> str:
    """Empty until the count is near."""
    if not turns_left or turns_left > 2 * _MOVES_COUNTED_DOWN:
        return ""
    return _("last move") if turns_left <= 2 else moves_left(turns_left)


def is_time_to_suggest_finishing(game: Game) -> bool:
    move = game.move_number(game.turn_count)
    return not game.rules.limit and move >= _FIRST_SUGGESTION and move % MOVES_TO_FINISH == 0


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
