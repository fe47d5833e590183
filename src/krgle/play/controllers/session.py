"""What playing a game and looking through it have in common: leaving it, and the next game."""

from krgle.play.controllers.turns import TurnController
from krgle.play.match import Proposal, game_before, propose_terms, rematch
from krgle.play.new_game import NewGame
from krgle.play.session import Session
from krgle.play.study import unplayed_lines
from krgle.records.history import History
from krgle.records.record import Record
from krgle.text.language import _
from krgle.text.names import Names, names_in_record


class SessionController(TurnController):
    session: Session
    scratch_lines: list[History]
    """Those tried while looking back, which last for as long as the game is open."""

    @property
    def names(self) -> Names:
        return names_in_record(self.session.record)

    def question_before_leaving(self) -> str:
        self.session.make_sure_saved()
        if self.session.save_error:
            return _("This game could not be saved. Leave it anyway?")
        if unplayed_lines(self.scratch_lines, self.session.record.history):
            return _("Leave, and lose your scratch line? To keep it: look back, x, then p.")
        return ""

    def rematch(self, choices: NewGame | None = None) -> Session | None:
        """Returns the next game, by default on the same terms, or refuses and returns None."""
        last = self._last_game()
        return Session.rematch((choices or rematch(last)).record()) if last else None

    def propose_terms(self) -> Proposal | None:
        """Returns new terms for the next game, or refuses and returns None."""
        last = self._last_game()
        return propose_terms(last) if last else None

    def _last_game(self) -> Record | None:
        """Returns this game once it is over, or the one before until this has begun."""
        record = self.session.record
        last = record if record.game.outcome else game_before(record)
        if not last:
            self.refuse(_("A rematch follows the end of this game."))
        return last
