"""Looking through a game: one from a file, or the one in play."""

from typing import ClassVar

from textual.binding import BindingType

from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.wording.events import describe_outcome
from krgle.rules import IllegalTurnError, Position
from krgle.rules.errors import N_
from krgle.tui.drawing.scene import history_scene
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame
from krgle.tui.screens.game import GameScreen
from krgle.tui.widgets.move_list import MoveList

_BY_A_MOVE = N_("Back or forward by a whole move")


class ReviewScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,pageup,left_square_bracket,u", "look_by(-1)", N_("earlier"), N_("One turn back")),
        key("right,pagedown,right_square_bracket,r", "look_by(1)", N_("later"), N_("One turn on")),
        key("up", "look_by(-2)", help=_BY_A_MOVE),
        key("down", "look_by(2)", help=_BY_A_MOVE),
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("end", "look_at(None)", help=N_("Look at the latest turn")),
        key("p", "play_on", N_("play on"), N_("Play on from the turn in view, as a new game")),
        key("escape,backspace", "leave", N_("back"), N_("Go back")),
    ]

    def __init__(self, context: Context, session: Session, turn_count: int) -> None:
        super().__init__(context, session)
        self._on_view = turn_count

    @property
    def position_on_view(self) -> Position:
        return self.game.positions[self._on_view]

    def footer_actions(self) -> list[str]:
        return ["look_by(-1)", "look_by(1)", "play_on", "leave", "share"]

    def show(self) -> None:
        game, news = self.game, self.news(self._on_view)
        if not self._on_view and game.outcome:
            news = _("A replay. {outcome}").format(outcome=describe_outcome(game, game.outcome)), ""
        how = _("The arrows step through the game; Home and End jump to its ends.")
        self.prompt.show(self.notice or news, (how, self.inks.strong))
        self.show_game(history_scene(game, self._on_view), self._on_view)

    def may_pick(self) -> bool:
        self.complain(_("You are only looking. Press p to play on from here, as a new game."))
        return False

    def action_look_by(self, turns: int) -> None:
        self.action_look_at(max(0, self._on_view + turns))

    def action_look_at(self, turn_count: int | None) -> None:
        latest = self.game.turn_count
        self._on_view, self.notice = latest if turn_count is None else min(turn_count, latest), None
        if self._on_view == latest and not self.session.replay_of:
            self.dismiss()
        else:
            self.show()

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_play_on(self) -> None:
        try:
            self.post_message(OpenGame(self.session.branch(self._on_view)))
        except IllegalTurnError:
            self.complain(_("The game ends here: step back first, then play on."))

    async def action_leave(self) -> None:
        if self.session.replay_of:
            await self.app.run_action("menu")
        else:
            self.dismiss()
