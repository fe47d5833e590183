"""What playing a game and looking through it have in common: leaving it, and the next game."""

from functools import partial

from krgle.play.controllers.base import Departure
from krgle.play.controllers.turns import TurnController
from krgle.play.match import (
    Proposal,
    UpcomingGame,
    game_after,
    propose,
    start_game,
    terms_as_they_stand,
    with_sides_swapped,
)
from krgle.play.new_game import NewGame
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.play.study import unplayed_lines
from krgle.records.history import History
from krgle.rules import InputError
from krgle.text.language import _
from krgle.text.names import Names, names_in_record


class SessionController(TurnController):
    session: Session
    scratch_lines: list[History]
    """Those tried while looking back, which last for as long as the game is open."""

    @property
    def names(self) -> Names:
        return names_in_record(self.session.record)

    def question_before_leaving(self, kept: History | None = None) -> str:
        self.session.make_sure_saved()
        if self.session.save_error:
            return _("This game could not be saved. Leave it anyway?")
        lines = unplayed_lines(self.scratch_lines, self.session.record.history)
        if unplayed_lines(lines, kept) if kept else lines:
            return _("Leave, and lose your scratch line? To keep it: look back, x, then p.")
        return ""

    def play_again(self) -> Session | Departure | None:
        """Returns a rematch on the same terms, or refuses and returns None."""
        record = self.session.record
        if not record.game.outcome:
            self._refuse_rematch()
            return None
        if record.is_set_up and not record.is_practice:
            return self._begin(with_sides_swapped(record))
        return self._begin(game_after(self.session).terms)

    def next_game(self) -> UpcomingGame | None:
        """Returns the game whose terms can be changed now, or refuses and returns None.

        That is this one until its first turn, and its rematch once it is over.
        """
        if self.session.game.outcome:
            return game_after(self.session)
        if not self.session.game.turn_count:
            return UpcomingGame(terms_as_they_stand(self.session.record))
        self._refuse_rematch()
        return None

    def propose_terms(self) -> Proposal | None:
        """Returns terms for the players to change, or refuses and returns None."""
        next_game = self.next_game()
        if next_game and not self.session.game.outcome:
            return Proposal(next_game.terms, _("The terms of this game"), self.names)
        return propose(next_game) if next_game else None

    def accept_terms(self, terms: NewGame, settings: Settings) -> Session | Departure | None:
        """Returns the game on these terms, or None if they are refused or are this game's own."""
        if not self.session.game.outcome and terms == terms_as_they_stand(self.session.record):
            return None
        try:
            history = terms.record().history
        except InputError as error:
            self.refuse(error)
            return None
        return self._leave_for(history, partial(self._change_terms, terms, settings))

    def _begin(self, terms: NewGame) -> Session | Departure:
        return self._leave_for(terms.record().history, partial(start_game, terms))

    def _change_terms(self, terms: NewGame, settings: Settings) -> Session:
        old = self.session
        is_replaced = not old.game.outcome and (old.file.has_game or old.record.is_set_up)
        if is_replaced and old.file.has_game:
            old.give_way()
        session = start_game(terms)
        terms.remember_for_own_pair(settings)
        # It takes this game's place, so it can be come back to as this one could.
        if is_replaced and not terms.match_id:
            session.save()
        return session

    def _refuse_rematch(self) -> None:
        self.refuse(_("A rematch follows the end of this game."))
