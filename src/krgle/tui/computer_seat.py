"""The computer's side of the table: it thinks, plays, and retells its turn."""

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

from krgle.opponent import choose_turn
from krgle.play.session import Session
from krgle.rules import PASS, Turn
from krgle.tui.drawing.playback import Frame, frames_of
from krgle.tui.drawing.scene import Scene
from krgle.tui.thinker import Thinker

_PASS_SECONDS = 1.5


class ComputerSeat:
    def __init__(
        self, owner: Widget, session: Session, played: Callable[[], None], show: Callable[[], None]
    ) -> None:
        self._owner, self._session, self._played, self._show = owner, session, played, show
        self._thinker = Thinker(owner)
        self._frames: list[Frame] = []
        self._timer: Timer | None = None

    @property
    def retelling(self) -> Scene | None:
        """The stage of its turn to show, if it is still being retold."""
        return self._frames[0].scene if self._frames else None

    def skip_retelling(self) -> None:
        self._frames = []

    def stop(self) -> None:
        self._thinker.stop()
        self._frames = []
        if self._timer:
            self._timer.stop()

    def take_turn_if_due(self) -> None:
        """Call after each change that a person makes to the game."""
        self.stop()
        self._carry_on()

    def _carry_on(self) -> None:
        if self._frames:
            self._timer = self._owner.set_timer(self._frames[0].seconds, self._next_frame)
        elif self._session.computer_to_move and self._session.game.turns[-1:] == [PASS]:
            # Leave time to read that the person had to pass.
            self._timer = self._owner.set_timer(_PASS_SECONDS, self._think)
        else:
            self._think()

    def _next_frame(self) -> None:
        del self._frames[:1]
        self._show()
        self._carry_on()

    def _think(self) -> None:
        if (computer := self._session.computer) and self._session.computer_to_move:
            self._thinker.start(
                self._session.game,
                lambda game, stop: choose_turn(game, computer.level, stop=stop),
                self._play,
            )

    def _play(self, turn: Turn) -> None:
        """The turn is played and saved at once, so a quick player need not wait for the frames."""
        self.stop()
        self._frames = frames_of(self._session.game, turn)
        self._session.play(turn)
        self._played()
        self._carry_on()
