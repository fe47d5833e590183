"""The flow of choosing among the saved games."""

from functools import cache

from krgle.play.controllers.base import Controller, View
from krgle.play.match import drop_spent_rematch
from krgle.play.scene import Scene, history_scene
from krgle.play.session import Session
from krgle.records.played_at import PlayedAt
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, load_saved, saved_files
from krgle.rules import START
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.files import (
    describe_damage,
    describe_players,
    disk_trouble,
    game_length,
)
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.names import names_in_record
from krgle.text.terms import refusal


class SavedGamesController(Controller):
    def __init__(self, chosen: str = "") -> None:
        """Lists the games, beginning at the file named `chosen` if there is one."""
        super().__init__()
        self.load, self.dates = cache(load_saved), dict[str, PlayedAt]()
        self._when_empty = Line(_("No games yet. Every game you play is saved here."))
        try:
            self.dates = {file.name: file.played_at for file in saved_files()}
        except RecordError as error:
            self._when_empty = Line(refusal(error), Tone.DANGER)
        self.names = list(self.dates)
        self.index = self.names.index(chosen) if chosen in self.names else 0

    def view(self) -> View:
        saved = self.load(self.names[self.index]) if self.names else None
        scene, lines = Scene(START), [self._when_empty]
        if isinstance(saved, DamagedFile):
            lines = [Line(describe_damage(saved), Tone.DANGER)]
        elif saved:
            game, names = saved.record.game, names_in_record(saved.record)
            scene, players = (
                history_scene(game, game.turn_count),
                describe_players(saved.record, 20),
            )
            lines = [Line(f"{players}, {game_length(saved.record)}", Tone.PROMPT)]
            if game.outcome:
                lines.append(Line(describe_outcome(game, game.outcome, names)))
            elif game.turn_count:
                lines.append(Line(describe_turn(game, game.turn_count - 1, names)))
        place = f" ({self.index + 1}/{len(self.names)})" if self.names else ""
        heading = [Line(_("Saved games") + place, Tone.PROMPT)]
        return View(scene, [self.notice] if self.notice else lines, heading)

    def move_by(self, games: int) -> None:
        self.index, self.notice = max(0, min(self.index + games, len(self.names) - 1)), None

    def open(self) -> Session | None:
        """Returns the game read afresh, since another running copy may have played on in it."""
        saved = load_saved(self.names[self.index]) if self.names else None
        if isinstance(saved, DamagedFile):
            self.refuse(describe_damage(saved))
            return None
        return saved and Session.from_saved(saved)

    def delete(self) -> None:
        drop_spent_rematch()
        try:
            self.load(self.names[self.index]).path.unlink(missing_ok=True)
        except OSError as error:
            self.refuse(_("Not deleted: {cause}.").format(cause=disk_trouble(error)))
        else:
            del self.names[self.index]
            self.move_by(0)
