"""The flow of a game in play: turns, the computer, hints, the coach, clocks and endings."""

import time
from collections.abc import Callable
from functools import partial

from krgle.analysis.hints import Hint, suggest
from krgle.opponent.search import choose_turn
from krgle.play.cards import game_cards, scoreboard
from krgle.play.coach import coaching, remember_coaching, rules_at_hand, warnings
from krgle.play.comment import CommentDraft
from krgle.play.controllers.base import Departure, Job, View
from krgle.play.controllers.session import SessionController
from krgle.play.endings import action_for, is_finish_due
from krgle.play.entry import Entry, Phase
from krgle.play.match import game_after
from krgle.play.scene import Scene, entry_scene, history_scene
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.play.standings import MatchScore, PastGames, Standings
from krgle.records.record import Coached
from krgle.rules import PASS, Game, IllegalTurnError, Side, Turn
from krgle.rules.head_start import free_steps
from krgle.rules.outcome import Ending
from krgle.text import events, prompts, status
from krgle.text.files import not_saved
from krgle.text.hints import describe_coaching, describe_hint
from krgle.text.language import _, ngettext
from krgle.text.line import Line, Tone

# Long enough to see one's own turn land, or to read that one had to pass.
PAUSE_SECONDS, _PAUSE_AFTER_A_PASS = 0.5, 1.5
_TURNS_WITH_ADVICE_ON_PICKING = 2


class GameController(SessionController):
    def __init__(
        self,
        session: Session,
        settings: Settings,
        warning: str = "",
        is_paced: bool = False,
        shows_wins: bool = True,
    ) -> None:
        """Opens the game. With `is_paced`, the computer waits a moment before it replies.

        Without `shows_wins`, the tally is not counted before a new game has ended.
        """
        self.session, self._settings, self._is_paced = session, settings, is_paced
        self.record = session.record
        session.make_forced_turns()
        super().__init__()
        self.scratch_lines = []
        self.standings = Standings(self.record)
        self._warning = warning
        """Stays up through the computer's reply, until the player next does something."""
        self._hint: Hint | None = None
        self._lesson: list[Line] = []
        """A rule that is being explained."""
        # A rematch does not repeat how to win, unless that has changed.
        rules = self.record.history.rules
        self.is_goal_news = not self.record.match or settings.explained.get("goal") != rules
        settings.explained["goal"] = rules
        self._turns_entered = 0
        self._was_unsaved = self._was_behind = False
        self._state_last_counted: object = None
        if session.is_new and not shows_wins:
            self._state_last_counted = self._score_state
        settings.has_played = True
        settings.save()
        self._follow_change(told=max(0, self.game.turn_count - 1))

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def person(self) -> Side:
        """The side whose player is at the keyboard."""
        computer = self.record.computer
        return computer.side.opponent if computer else self.game.position.to_move

    @property
    def people(self) -> list[Side]:
        """The sides that people play, the one at the keyboard first."""
        return [self.person] if self.record.computer else [self.person, self.person.opponent]

    @property
    def is_persons_turn(self) -> bool:
        return not self.game.outcome and self.person is self.game.position.to_move

    @property
    def coached(self) -> Coached:
        return coaching(self.record, self._settings)

    @property
    def is_finish_offered(self) -> bool:
        """Whether the players are being asked to call the finish. Making a turn declines."""
        is_at_end = self.is_persons_turn and not self.record.history.next_action
        return is_at_end and is_finish_due(self.game, self.people)

    @property
    def is_coached(self) -> bool:
        """Whether a person is to move, and has the coach's help."""
        return self.is_persons_turn and self.game.position.to_move in self.coached.sides

    @property
    def comment(self) -> str:
        """What is written beside the latest turn, or the start."""
        return self.record.note_after(self.game.turn_count).comment

    def begin_comment(self) -> CommentDraft:
        return CommentDraft(self.session, self.game.turn_count)

    def view(self) -> View:
        game, standings = self.game, self.standings
        if self.is_persons_turn:
            scene = entry_scene(game, self.entry)
            lines = [*self._news(), *self._guidance(scene)]
        else:
            scene = history_scene(game, game.turn_count)
            past_games = filter(None, [standings.describe_past_games()])
            lines = [*self._news(), *self._notices(), *map(Line, past_games)]
        if self.session.timekeeper.is_paused:
            lines.append(Line(_("Paused. Press p, or pick a stone, to go on."), Tone.NOTABLE))
        score = scoreboard(game, scene, self.names)
        heading = [] if score else [Line(status.game_title(game, game.turn_count), Tone.PROMPT)]
        if standings.why_it_does_not_count:
            heading.append(Line(standings.why_it_does_not_count, Tone.DETAIL))
        times = self.session.timekeeper.times_left(game.turn_count)
        cards = game_cards(game, game.turn_count, scene, self.names, times, standings.wins)
        return View(scene, lines, heading, cards, score)

    def advise(self, scene: Scene | None = None) -> list[Line]:
        """Returns the coach's lines and any warning of a draw. The coach marks `scene`."""
        game, lines = self.game, []
        if self.is_coached and not self.record.history.free_steps_left:
            scene = scene or Scene(game.position, is_half_made=self.entry.is_half_made)
            lines = warnings(game, self.entry, self.names, scene)
        lines += self._lesson
        repetition = "" if self.entry.previous else status.repetition_warning(game)
        if repetition:
            lines.append(Line(repetition, Tone.NOTABLE))
        return lines

    def accept_finish(self) -> None:
        if self.is_finish_offered:
            self.end(Ending.FINISH, self.person)

    def head_start_news(self) -> str:
        """Returns what is left of the head start or that it has just ended, or an empty string."""
        history, side = self.record.history, self.names[self.game.position.to_move]
        count = history.free_steps_left
        if 0 < history.free_steps == history.cursor:
            return _("The head start is over, and {side} makes the first move.").format(side=side)
        template = ngettext(
            "Head start: {side} has {count} free step left.",
            "Head start: {side} has {count} free steps left.",
            count,
        )
        return template.format(side=side, count=count) if count else ""

    def undo(self) -> None:
        if self.entry.is_half_made:
            # The step is on the board already, so it is what the player means to take back.
            self._begin_turn()
            return
        result_stands = self.session.counts and self.record.history.has_final_ending
        self._change(self.session.undo)
        if result_stands and self.record.is_practice:
            self.say(_("That result stands, so from here on this game is practice."))

    def redo(self) -> None:
        self._change(self.session.redo)

    def hint(self) -> None:
        if self._prepare_for_pick():
            game = self.game.copy()
            self.say(_("Looking for a good turn..."))
            found = partial(self._show_hint, self.entry)
            self.jobs["search"] = Job(lambda stop: suggest(game, stop=stop), found)

    def set_coach(self, coached: Coached | None = None) -> None:
        """Sets whom the coach warns. With no argument, cycles through the choices."""
        coached = self.record.coach = coached or self.coached.next
        self.session.save_details()
        if self.session.counts:
            remember_coaching(self.record, self._settings)
        self.say(describe_coaching(coached, self.names))

    def propose(self, ending: Ending, side: Side) -> str | None:
        """Returns the question to ask before `end`, or refuses and returns None."""
        try:
            action_for(self.record, ending, side)
        except IllegalTurnError as error:
            self.refuse(error)
            return None
        return prompts.ending_question(
            self.game, ending, side, self.names, bool(self.record.computer)
        )

    def end(self, ending: Ending, side: Side) -> None:
        """Ends the game, or calls its finish. `side` is who would resign."""
        self._change(lambda: self.session.do(action_for(self.record, ending, side)))

    def climb(self) -> Session | Departure | None:
        """Returns a rematch against the level that the ladder suggests."""
        level = self.standings.next_level
        return self._begin(game_after(self.session).terms.with_level(level)) if level else None

    def tick(self) -> bool:
        """Ends the game if the side to move has run out of time. Returns whether it did."""
        has_fallen = self.session.judge_clock()
        if has_fallen:
            self._follow_change(told=self.game.turn_count)
        self._tell_if_behind()
        # A save that had failed may have come through.
        self._count_scores()
        return has_fallen

    def set_paused(self, is_paused: bool | None = None) -> None:
        """Stops or starts the clock. With no argument, does the other of the two."""
        timekeeper = self.session.timekeeper
        timekeeper.pause(not timekeeper.is_paused if is_paused is None else is_paused)

    def set_hidden(self, is_hidden: bool) -> None:
        """Stops the clock and the computer while the players cannot see the board."""
        if is_hidden != self.session.timekeeper.is_hidden:
            self.session.timekeeper.hide(is_hidden)
            if self.jobs.pop("search", None):
                self.notice = None
            self._let_the_computer_move()

    def _prepare_for_pick(self) -> bool:
        self._warning = ""
        self.set_paused(False)
        self._skip_pauses()
        if not (self.is_persons_turn or self.game.outcome):
            self._warning = _("That came while the computer was thinking, so it did not count.")
        return self.is_persons_turn

    def _check_step(self, step: Turn) -> None:
        self.record.history.check_step(step)

    def _play(self, turn: Turn) -> None:
        self._turns_entered += 1
        self._change(partial(self.session.do, turn))

    def _change(self, change: Callable[[], None]) -> None:
        """Applies the change, unless the mover has run out of time."""
        told = self.game.turn_count
        try:
            if not self.tick():
                change()
                self._follow_change(told)
        except IllegalTurnError as error:
            self.refuse(error)

    def _follow_change(self, told: int) -> None:
        """Starts whatever comes next. The players have heard of the first `told` turns."""
        self._hint = None
        self.jobs.pop("search", None)
        self._begin_turn()
        self._events = [
            Line(text)
            for text in [*events.news_since(self.game, told, self.names), self.head_start_news()]
            if text
        ]
        error = self.session.save_error
        if error and not self._was_unsaved:
            self._events.append(Line(not_saved(error), Tone.DANGER))
        self._was_unsaved = error is not None
        self._tell_if_behind()
        self._count_scores()
        self._let_the_computer_move()

    def _tell_if_behind(self) -> None:
        is_behind = self.session.file.is_behind
        if is_behind and not self._was_behind:
            self._warning = _("This game has gone on in another window, so here it is practice.")
            self._events.append(Line(self._warning, Tone.DANGER))
        elif self._was_behind and not is_behind:
            self._warning = ""
        self._was_behind = is_behind

    @property
    def _score_state(self) -> object:
        """All that can change the scores from here. A failed save may yet come through."""
        return self.game.outcome, self.record.is_practice, self.session.save_error is None

    def _count_scores(self) -> None:
        """Counts the tally if that is due, and only then all past games, which can take long."""
        if self._state_last_counted == self._score_state:
            return
        self._state_last_counted = self._score_state
        standings, record = self.standings, self.record.copy()
        standings.past_games = PastGames()

        def show_match(score: MatchScore) -> None:
            standings.match = score
            if record.game.outcome or score.is_overruled:
                self._events.append(Line(standings.describe_match()))
            if standings.are_past_games_due:
                self.jobs["scores"] = Job(partial(PastGames.between, record), show_past_games)

        def show_past_games(past_games: PastGames) -> None:
            standings.past_games = past_games
            self._events.append(Line(standings.describe_past_games()))

        if self.session.is_new:
            count = partial(MatchScore.of_new_game, record)
        else:
            count = partial(MatchScore.of_game, record, self.session.file.name)
        self.jobs["scores"] = Job(count, show_match)

    def _show_entry(self, entry: Entry) -> None:
        super()._show_entry(entry)
        self._lesson = self._choose_lesson()

    def _choose_lesson(self) -> list[Line]:
        """Returns a rule that is due. Each is explained for one move, so both players see it."""
        is_in_head_start = self.record.history.free_steps_left > 0
        if self.coached is Coached.OFF or not self.is_persons_turn or is_in_head_start:
            return []
        this_move = self.session, self.game.move_number(self.game.turn_count)
        for rule, text in rules_at_hand(self.game, self.entry, self.names):
            if rule == "blocking" and self.is_coached:
                # The warnings say as much.
                continue
            first_explained_at = self._settings.explained.setdefault(rule, this_move)
            if first_explained_at == this_move:
                return [Line(text, Tone.NOTABLE)]
        return []

    def _let_the_computer_move(self) -> None:
        computer, game = self.record.computer, self.game
        if (
            not computer
            or self.is_persons_turn
            or game.outcome
            or self.session.timekeeper.is_hidden
        ):
            return
        pause = PAUSE_SECONDS if self._is_paced else 0
        if game.turns[-1:] == [PASS]:
            pause = _PAUSE_AFTER_A_PASS
        due, game = time.monotonic() + pause, game.copy()

        def reply(turn: Turn) -> None:
            if self.record.history.free_steps_left:
                allowed = free_steps(game.rules, game.position)
                turn = turn if turn in allowed else allowed[0]
            play = partial(self._change, partial(self.session.do, turn))
            self.jobs["search"] = Job.pause(due - time.monotonic(), play)

        self.jobs["search"] = Job(lambda stop: choose_turn(game, computer.level, stop=stop), reply)

    def _show_hint(self, asked_at: Entry, hint: Hint) -> None:
        self._hint, self.notice = hint, None
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn.step != hint.turn.step:
            self._show_entry(Entry.begin(self.game))
            self.focus = hint.turn.origin
        self._events = [self._hint_line(hint)]

    def _hint_line(self, hint: Hint) -> Line:
        return Line(
            describe_hint(hint, self.names[self.game.position.to_move.opponent]), Tone.NOTABLE
        )

    def _news(self) -> list[Line]:
        """Returns what has just happened and, before each side's first turn, the goal."""
        game = self.game
        if self.entry.phase is Phase.PLACE:
            return [Line(prompts.capture_in_hand(self.entry.turn.captives))]
        goal = self._goal() if self.is_goal_news else []
        if head_start := self.head_start_news():
            return [Line(head_start, Tone.NOTABLE), *goal[:1]]
        news = events.headline(game, game.turn_count, self.names)
        if self.is_finish_offered and not self.entry.previous:
            how = _("Press y or click here to agree, or just play on.")
            return [Line(f"{prompts.finish_offer()}\n{how}", Tone.BANNER), news]
        if game.turn_count > 1 or news.tone is not Tone.NEWS:
            return [news]
        return [news, *goal[:1]] if game.turn_count else goal

    def _goal(self) -> list[Line]:
        """Returns two lines: how to win, and then how a count goes or else how stones step."""
        rules = self.game.rules
        texts = [*status.goal(rules, status.pattern_in_view(rules)), _("Stones step diagonally.")]
        return [Line(text) for text in texts[:2]]

    def _guidance(self, scene: Scene) -> list[Line]:
        """Marks the scene, and returns the lines that follow the news on a person's turn."""
        notices, hint = self._notices(), self._hint
        advice = self.advise(None if hint and not self.entry.previous else scene)
        if hint:
            scene.mark_hint(hint.turn, self.entry, hint.route)
            notices = notices or [self._hint_line(hint)]
        if notices:
            # A warning of defeat is never covered.
            advice = notices + [line for line in advice if line.tone is Tone.DANGER]
        # The lit card says whose turn it is, so the prompt comes only with more to say.
        remark = self._remark()
        is_prompted = remark or self.entry.previous or self.typed_file
        return [*advice, self.prompt(remark)] if is_prompted else advice

    def _notices(self) -> list[Line]:
        error = self.session.save_error
        warning = not_saved(error) if error else self._warning
        if self.notice:
            return [self.notice]
        return [Line(warning, Tone.DANGER)] if warning else []

    def _remark(self) -> str:
        if self._turns_entered >= _TURNS_WITH_ADVICE_ON_PICKING:
            return ""
        if self.record.history.next_action:
            return _("r brings back the turns that were undone")
        return prompts.how_to_pick() if self.is_goal_news and self.game.turn_count < 2 else ""
