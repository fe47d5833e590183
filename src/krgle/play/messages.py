"""What a game in play says to its players, and in which order."""

from krgle.analysis.hints import Hint
from krgle.play.coach import Dangers, coaching, is_coached, rules_at_hand
from krgle.play.endings import is_finish_offered
from krgle.play.entry import Entry, Phase
from krgle.play.player import is_persons_turn
from krgle.play.scene import Scene
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.record import Coached
from krgle.text import events, prompts, status
from krgle.text.files import not_saved
from krgle.text.hints import describe_hint
from krgle.text.language import _, ngettext
from krgle.text.line import Line, Tone
from krgle.text.names import Names, names_in_record

_TURNS_WITH_ADVICE_ON_PICKING = 2


class GameMessages:
    """A screen asks for `lines`, as things stand. A front end that tells a story asks for news."""

    def __init__(self, session: Session, settings: Settings, warning: str = "") -> None:
        self._session, self._record, self._settings = session, session.record, settings
        self.warning = warning
        """Stays up through the computer's reply, until the player next does something."""
        self.hint: Hint | None = None
        self.turns_entered = 0
        rules = self._record.history.rules
        self.is_goal_news = not self._record.match or settings.explained.get("goal") != rules
        """A rematch does not repeat how to win, unless that has changed."""
        settings.explained["goal"] = rules
        self._lesson: list[Line] = []
        self._was_unsaved = self._was_behind = False

    def lines(
        self, entry: Entry, scene: Scene, notice: Line | None, prompt: Line | None, scores: str
    ) -> list[Line]:
        """Returns what stands under the board, in order. The coach and a hint mark the scene."""
        answer = self._answer(notice)
        advice = self.advice(entry, scene)
        if answer:
            # Only a warning of defeat is never covered.
            advice = [line for line in advice if line.tone is Tone.DANGER]
        if self.hint:
            scene.mark_hint(self.hint.turn, entry, self.hint.route)
        in_order = [
            *self._latest(entry),
            answer,
            *advice,
            prompt,
            Line(scores) if scores else None,
            self._pause(),
        ]
        return [line for line in in_order if line]

    def advice(self, entry: Entry, scene: Scene | None = None) -> list[Line]:
        """Returns the coach's warning and lesson, and any warning of a draw."""
        game, warning = self._record.game, None
        if is_coached(self._record, self._settings) and not self._record.history.free_steps_left:
            dangers = Dangers.at(game, entry)
            warning = dangers.warning(self._names)
            # A hint has the board to itself until a stone is picked.
            if scene and not (self.hint and not entry.previous):
                dangers.mark(scene)
        is_choosing = is_persons_turn(self._record) and not entry.previous
        repetition = status.repetition_warning(game) if is_choosing else ""
        in_order = [warning, *self._lesson, Line(repetition, Tone.NOTABLE) if repetition else None]
        return [line for line in in_order if line]

    def remark(self) -> str:
        """Returns what to add to the prompt for the first turns after the game is opened."""
        if self.turns_entered >= _TURNS_WITH_ADVICE_ON_PICKING:
            return ""
        if self._record.history.next_action:
            return _("r brings back the turns that were undone")
        is_first_move = self._record.game.turn_count < 2
        return prompts.how_to_pick() if self.is_goal_news and is_first_move else ""

    def choose_lesson(self, entry: Entry) -> None:
        """Picks a rule that is due. Each is explained for one move, so that both players see it."""
        record, game, self._lesson = self._record, self._record.game, []
        is_off = coaching(record, self._settings) is Coached.OFF
        if is_off or not is_persons_turn(record) or record.history.free_steps_left:
            return
        this_move = self._session, game.move_number(game.turn_count)
        for rule, text in rules_at_hand(game, entry, self._names):
            if rule == "blocking" and is_coached(record, self._settings):
                # The warnings say as much.
                continue
            first_explained_at = self._settings.explained.setdefault(rule, this_move)
            if first_explained_at == this_move:
                self._lesson = [Line(text, Tone.NOTABLE)]
                return

    def news_since(self, told: int) -> list[Line]:
        """Returns what has happened since the first `told` turns, and a save that newly failed."""
        texts = [*events.news_since(self._record.game, told, self._names), self._head_start()]
        news = [Line(text) for text in texts if text]
        error = self._session.save_error
        if error and not self._was_unsaved:
            news.append(Line(not_saved(error), Tone.DANGER))
        self._was_unsaved = error is not None
        return news

    def news_of_another_window(self) -> list[Line]:
        """Returns, once, that the game has gone on elsewhere. That also becomes the warning."""
        was_behind, self._was_behind = self._was_behind, self._session.file.is_behind
        if self._was_behind == was_behind:
            return []
        text = _("This game has gone on in another window, so here it is practice.")
        self.warning = "" if was_behind else text
        return [] if was_behind else [Line(text, Tone.DANGER)]

    def hint_line(self, hint: Hint) -> Line:
        opponent = self._names[self._record.game.position.to_move.opponent]
        return Line(describe_hint(hint, opponent), Tone.NOTABLE)

    @property
    def _names(self) -> Names:
        return names_in_record(self._record)

    def _latest(self, entry: Entry) -> list[Line]:
        """Returns the first of these that applies, and with it the goal if that is still due.

        They are a capture in hand, a head start, the offer of the finish, and the last turn.
        """
        game = self._record.game
        if entry.phase is Phase.PLACE:
            return [Line(prompts.capture_in_hand(entry.turn.captives))]
        how_to_win, more = self._goal()
        if head_start := self._head_start():
            return [Line(head_start, Tone.NOTABLE), *how_to_win]
        last_turn = events.headline(game, game.turn_count, self._names)
        if is_finish_offered(self._record) and not entry.previous:
            how = _("Press y or click here to agree, or just play on.")
            return [Line(f"{prompts.finish_offer()}\n{how}", Tone.BANNER), last_turn]
        is_ordinary_opening = game.turn_count < 2 and last_turn.tone is Tone.NEWS
        if not is_ordinary_opening:
            return [last_turn]
        return [last_turn, *how_to_win] if game.turn_count else [*how_to_win, *more]

    def _goal(self) -> tuple[list[Line], list[Line]]:
        """Returns how to win, and how a count goes or else how stones step; or neither."""
        if not self.is_goal_news:
            return [], []
        rules = self._record.game.rules
        texts = [*status.goal(rules, status.pattern_in_view(rules)), _("Stones step diagonally.")]
        return [Line(texts[0])], [Line(texts[1])]

    def _head_start(self) -> str:
        """Returns what is left of the head start or that it has just ended, or an empty string."""
        history, side = self._record.history, self._names[self._record.game.position.to_move]
        count = history.free_steps_left
        if 0 < history.free_steps == history.cursor:
            return _("The head start is over, and {side} makes the first move.").format(side=side)
        template = ngettext(
            "Head start: {side} has {count} free step left.",
            "Head start: {side} has {count} free steps left.",
            count,
        )
        return template.format(side=side, count=count) if count else ""

    def _answer(self, notice: Line | None) -> Line | None:
        """Returns the answer to the last key, or else a warning that stands, or else the hint."""
        if notice:
            return notice
        error = self._session.save_error
        if warning := not_saved(error) if error else self.warning:
            return Line(warning, Tone.DANGER)
        return self.hint_line(self.hint) if self.hint else None

    def _pause(self) -> Line | None:
        if self._session.timekeeper.is_paused:
            return Line(_("Paused. Press p, or pick a stone, to go on."), Tone.NOTABLE)
        return None
