"""The flow of choosing among the saved games."""

from functools import cache

from krgle.play.controllers.base import Controller, View
from krgle.play.scene import Scene, history_scene
from krgle.play.session import Session
from krgle.records.record import RecordError
from krgle.records.saved import DamagedFile, load_saved, saved_names
from krgle.rules import START
from krgle.text.events import describe_outcome, describe_turn
from krgle.text.files import describe_damage, disk_trouble, record_summary
from krgle.text.language import _
from krgle.text.line import Line, Tone
from krgle.text.names import names_in_record
from krgle.text.terms import refusal


class SavedGamesController(Controller):
    def __init__(self) -> None:
        super().__init__()
        self.index, self.load = 0, cache(load_saved)
        self._when_empty = Line(_("No games yet. Every game you play is saved here."))
        try:
            self.names = saved_names()
        except RecordError as error:
            self.names, self._when_empty = [], Line(refusal(error), Tone.DANGER)

    def view(self) -> View:
        saved = self.load(self.names[self.index]) if self.names else None
        scene, lines = Scene(START), [self._when_empty]
        if isinstance(saved, DamagedFile):
            lines = [Line(describe_damage(saved), Tone.DANGER)]
        elif saved:
            game, names = saved.record.game, names_in_record(saved.record)
            scene = history_scene(game, game.turn_count)
            lines = [Line(record_summary(saved.record, 20), Tone.PROMPT)]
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
        try:
            self.load(self.names[self.index]).path.unlink(missing_ok=True)
        except OSError as error:
            self.refuse(_("Not deleted: {cause}.").format(cause=disk_trouble(error)))
        else:
            del self.names[self.index]
            self.move_by(0)
