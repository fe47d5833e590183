"""Which words and commands the game screen offers in each state."""

from krgle.play.entry import Entry, Phase
from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording import status
from krgle.play.wording.events import outcome_told, tally_told, turn_told
from krgle.rules import PASS, Game
from krgle.tui.drawing.look import Look
from krgle.tui.widgets.key_bar import Command
from krgle.tui.widgets.prompt import Line


def news(session: Session, turn_count: int) -> Line:
    """The one most pressing thing to know about the position on view."""
    game, latest = session.game, turn_count == session.game.turn_count
    if latest and game.outcome:
        return Line(outcome_told(game, game.outcome), "banner")
    if turn_count and game.turns[turn_count - 1] == PASS:
        return Line(turn_told(game, turn_count - 1), "accent")
    repetition = status.repetition_warning(game) if latest else ""
    if warning := repetition or status.blocked_win(game.rules, game.positions[turn_count]):
        return Line(warning, "accent")
    if turn_count:
        return Line(turn_told(game, turn_count - 1))
    if session.replay_of and game.outcome:
        return Line(_("A replay. {outcome}").format(outcome=outcome_told(game, game.outcome)))
    return Line(_("Stones step diagonally. Fill the outlined squares to win; ? tells you more."))


def last_choice(game: Game) -> Line:
    return Line(turn_told(game, game.turn_count - 1 - (game.turns[-1] == PASS)))


def looking_on(session: Session, turn_count: int, look: Look) -> Line:
    if turn_count == session.game.turn_count and not session.replay_of:
        text = _("{tally}. Rematch: n").format(tally=tally_told(session, 16))
    else:
        text = _("{arrows} step through the game; Home and End jump to its ends.").format(
            arrows=look.glyphs.left_right
        )
    return Line(text, "strong")


def commands(session: Session, turn_count: int, entry: Entry) -> list[Command]:
    latest = turn_count == session.game.turn_count
    undo, share = Command("u", _("undo"), "undo"), Command("s", _("share"), "share")
    earlier = Command("PgUp", _("earlier"), "look_by(-1)")
    if not latest or session.replay_of:
        first = [
            earlier,
            Command("PgDn", _("later"), "look_by(1)"),
            Command("p", _("play on"), "play_on"),
            Command("Esc", _("back"), "back") if session.is_live else share,
        ]
    elif session.game.outcome:
        first = [Command("n", _("rematch, sides swapped"), "rematch"), undo, share]
    elif entry.phase is Phase.STONE:
        first = [
            undo,
            Command("r", _("redo"), "redo"),
            Command("t", _("hint"), "hint"),
            Command("o", _("resign/draw"), "end_game"),
            share,
        ]
    else:
        first = [*picking_commands(), Command("t", _("hint"), "hint")]
    return first + leaving_commands()


def picking_commands() -> list[Command]:
    return [
        Command("Tab", _("next choice"), "next_choice(1)"),
        Command("Enter", _("pick"), "pick_cursor"),
        Command("Esc", _("back"), "back"),
    ]


def leaving_commands() -> list[Command]:
    return [
        Command("m", _("menu"), "app.menu"),
        Command("?", _("help"), "help"),
        Command("q", _("quit"), "app.quit"),
    ]
