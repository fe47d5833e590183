"""A game in play."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from krgle.analysis.hints import Hint, suggest
from krgle.learn.ladder import Ladder, level_at_stake
from krgle.opponent import choose_turn
from krgle.opponent.levels import Level
from krgle.play.coach import advise, is_coached, risky_squares
from krgle.play.entry import Entry, Phase
from krgle.play.session import Ending, Session
from krgle.records.autosave import RETRY_SECONDS
from krgle.rules import IllegalTurnError, Side, Turn
from krgle.text import prompts, status
from krgle.text.files import not_saved
from krgle.text.hints import (
    describe_advice,
    describe_coaching,
    describe_hint,
    describe_risks,
)
from krgle.text.ladder import describe_rung, describe_suggestion
from krgle.text.language import N_, _
from krgle.text.terms import refusal
from krgle.tui.drawing.scene import Scene, entry_scene, history_scene
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, OpenGame, bindings_for
from krgle.tui.screens.dialogs import Confirmation, Question
from krgle.tui.screens.game import GameScreen
from krgle.tui.screens.table import Line, in_background
from krgle.tui.widgets.controls import KeyList
from krgle.tui.widgets.move_list import MoveList

# Long enough to see one's own turn land, or to read that one had to pass.
_PAUSE_SECONDS, _PAUSE_AFTER_A_PASS = 0.5, 1.5
_TURNS_WITH_ADVICE_ON_PICKING = 2
_TICK_SECONDS = 0.1
_NEXT_STEPS = ("rematch", "review", "share", "app.menu")


class PlayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("u", "undo", N_("undo"), N_("Take a turn back")),
        key("r", "redo", N_("redo"), N_("Make an undone turn again")),
        key("t", "hint", N_("hint"), N_("Suggest a turn, and say why")),
        key("o", "end_game", N_("end game"), N_("Resign, agree a draw or count points")),
        key(
            "pageup,left_square_bracket",
            "look_back",
            N_("look back"),
            N_("Look back over the game"),
        ),
        key("l", "review", N_("review"), N_("Review: what decided it?")),
        key("w", "coach", N_("coach"), N_("Whom the coach warns: both sides, one or neither")),
        key("p", "pause", N_("pause"), N_("Stop or start the clock, if there is one")),
        key("x", "climb", help=N_("Next level, sides swapped")),
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("left,up", "look_back_once_over"),
    ]

    def __init__(self, context: Context, session: Session, warning: str = "") -> None:
        super().__init__(context, session)
        self._warning = warning
        """Stays up through the computer's reply, until the player next does something."""
        self._hint: Hint | None = None
        self._reply: Turn | None = None
        self._ladder: Ladder | None = None
        """Once a game against the computer has ended and been counted."""
        self._turns_entered = 0
        self._next_steps = KeyList(context.look, id="next-steps")
        self._is_shown_as_over = self._is_paused = False

    def compose_panel(self) -> ComposeResult:
        yield from (self.scoreboard, self.aside, self._next_steps, self.move_list)

    def footer_actions(self) -> list[str]:
        if self.game.outcome:
            return ["rematch", "review", "undo", "app.menu"]
        last = "pause" if self.session.timekeeper.is_timed else "coach"
        return ["undo", "redo", "hint", "end_game", last, "app.menu"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "climb":
            return bool(self._ladder and self._ladder.suggestion)
        return action != "look_back_once_over" or self.game.outcome is not None

    def show(self) -> None:
        session, game = self.session, self.game
        scene, news = history_scene(game, game.turn_count), self.news(game, game.turn_count)
        advice: Line = "", ""
        instruction = Content()
        if session.computer_to_move:
            instruction = Content.styled(
                prompts.thinking(game.position.to_move), self.text_styles.strong
            )
        elif session.is_live:
            scene, instruction = entry_scene(game, self.entry), self.instruction(self._remark())
            advice = self._coach(scene) or self._reminder()
            if self.entry.phase is Phase.PLACE:
                news = prompts.capture_in_hand(self.entry), ""
            if self._hint:
                scene.mark_hint(self._hint.turn, self.entry, self._hint.route)
        elif self._ladder and session.computer:
            rung = describe_rung(self._ladder, session.computer.level)
            suggestion = describe_suggestion(self._ladder)
            instruction = Content.assemble(rung, " ", (suggestion, self.text_styles.accent))
        warning = not_saved(session.save_error) if session.save_error else self._warning
        notice = self.notice or (warning, self.text_styles.problem)
        if self._is_paused and session.is_live:
            notice = _("Paused. Press p, or pick a stone, to go on."), self.text_styles.accent
        if notice[0]:
            # A warning of defeat is never covered.
            is_urgent = advice[1] == self.text_styles.problem
            self.show_prompt(news, instruction, notice, advice if is_urgent else ("", ""))
        elif game.turn_count or self.entry.previous:
            self.show_prompt(news, instruction, advice)
        else:
            # The second line of the goal belongs under its first.
            self.show_prompt(news, advice, instruction)
        self.show_game(scene, session.record, game.turn_count)
        if self._is_shown_as_over == session.is_live:
            self._is_shown_as_over = self._next_steps.display = not session.is_live
            self._next_steps.show(bindings_for(self, *_NEXT_STEPS))
            self.refresh_bindings()

    def _coach(self, scene: Scene) -> Line | None:
        """Marks the scene, and returns what there is to say."""
        if not is_coached(self.session, self.context.settings.coach):
            return None
        entry, advice = self.entry, advise(self.game)
        risky = risky_squares(self.game, entry)
        scene.mark_advice(0 if scene.is_half_made else advice.endangered, risky)
        lines = [describe_risks(risky, entry.choices, advice.mover)] if risky else []
        if not scene.is_half_made:
            lines += filter(None, [*describe_advice(advice), status.repetition_warning(self.game)])
        while len(lines) > 1 and len(" ".join(lines)) >= self.prompt_width:
            lines.pop()
        is_urgent = risky or advice.win or advice.threat or advice.last_blockers
        return (" ".join(lines), self.text_styles.problem if is_urgent else "") if lines else None

    def _reminder(self) -> Line:
        """The goal is given before each side's first turn; the news line has its start."""
        game = self.game
        if game.turn_count > 1 or self.entry.previous:
            return status.repetition_warning(game), self.text_styles.accent
        goal = [*status.goal(game.rules, _("the pale circles")), _("Stones step diagonally.")]
        return goal[0 if game.turn_count else 1], ""

    def _remark(self) -> str:
        if countdown := status.countdown(self.game.turns_left):
            return countdown
        if status.is_time_to_suggest_finishing(self.game):
            return _("no end in sight? o can call the finish, in ten moves")
        if self._turns_entered >= _TURNS_WITH_ADVICE_ON_PICKING:
            return ""
        if self.session.record.undone:
            return _("r brings back the turns that were undone")
        return prompts.how_to_pick()

    def refit(self) -> None:
        super().refit()
        if self.is_mounted:
            self._let_clock_run()

    def on_mount(self) -> None:
        self._watch_the_saving()
        if self.session.timekeeper.is_timed:
            self.set_interval(_TICK_SECONDS, self._tick)

    def on_screen_resume(self) -> None:
        self._let_clock_run()
        self._let_the_computer_move()

    def on_screen_suspend(self) -> None:
        self._stop_clock()
        if self.workers.cancel_group(self, "search"):
            self.notice = None
            self.show()

    def _stop_clock(self) -> None:
        self.session.timekeeper.pause(True)

    def _let_clock_run(self) -> None:
        is_hidden = self._too_small.display or not self.is_active
        self.session.timekeeper.pause(self._is_paused or is_hidden)

    def _tick(self) -> None:
        if self.session.judge_clock():
            self._change(lambda: None)
        elif self.session.timekeeper.is_running:
            game, stones = self.game, self.board.scene.position
            self.scoreboard.show(game, game.turn_count, stones, self.context.look)

    def action_pause(self) -> None:
        if self.session.timekeeper.is_timed and self.session.is_live:
            self._is_paused = not self._is_paused
            self._let_clock_run()
            self.show()

    def action_coach(self) -> None:
        settings = self.context.settings
        settings.remember(coach=settings.coach.next)
        self.say(describe_coaching(settings.coach.seen_from(self.session)))

    def may_pick(self) -> bool:
        self._warning, self._is_paused = "", False
        self._let_clock_run()
        if self._reply:
            # It has its answer, and was only pausing.
            self._change(partial(self.session.play, self._reply))
        if self.session.computer_to_move:
            self._warning = _("That came while the computer was thinking, so it did not count.")
            self.show()
        return self.session.is_live and not self.session.computer_to_move

    def turn_entered(self, turn: Turn) -> None:
        self._turns_entered += 1
        self._change(partial(self.session.play, turn))

    def action_undo(self) -> None:
        if self.entry.phase in (Phase.LINE, Phase.PLACE):
            # The step is on the board already, so it is what the player means to take back.
            self.begin_turn()
            self.show()
        else:
            self._change(self.session.undo)

    def action_redo(self) -> None:
        self._change(self.session.redo)

    def action_climb(self) -> None:
        if self._ladder:
            self.post_message(OpenGame(self.session.rematch(self._ladder.suggestion)))

    def action_look_back(self) -> None:
        self.action_look_at(self.game.turn_count - 1)

    def action_look_back_once_over(self) -> None:
        self.action_look_back()

    def action_look_at(self, turn_count: int) -> None:
        if 0 <= turn_count < self.game.turn_count:
            self._open_review(turn_count)

    def action_review(self) -> None:
        self._open_review(self.game.turn_count, is_review_wanted=True)

    def _open_review(self, turn_count: int, is_review_wanted: bool = False) -> None:
        from krgle.tui.screens.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.context, self.session, turn_count, is_review_wanted))

    def on_move_list_clicked(self, message: MoveList.Clicked) -> None:
        self.action_look_at(message.turn_count)

    def action_hint(self) -> None:
        if self.may_pick():
            self.say(_("Looking for a good turn..."))
            self._find_hint(self.entry)

    def action_end_game(self) -> None:
        if not self.session.is_live:
            return
        mover, *friend = self.session.people
        endings = [(ending, mover) for ending in (Ending.RESIGN, Ending.DRAW, Ending.COUNT)]
        endings += [(Ending.RESIGN, side) for side in friend]
        endings += [] if self.game.rules.limit else [(Ending.FINISH, mover)]
        offers = [prompts.ending_offer(self.session, *ending) for ending in endings]
        self.app.push_screen(
            Question(self.context, _("End the game?"), offers),
            lambda answer: None if answer is None else self._confirm(*endings[answer]),
        )

    def _confirm(self, ending: Ending, side: Side) -> None:
        try:
            self.session.check_ending(ending)
        except IllegalTurnError as error:
            self.complain(refusal(error))
            return
        self.app.push_screen(
            Confirmation(self.context, prompts.ending_question(self.session, ending, side)),
            lambda yes: self._change(partial(self.session.end, ending, side)) if yes else None,
        )

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except IllegalTurnError as error:
            self.complain(refusal(error))
            return
        self._hint = self._ladder = None
        self.begin_turn()
        if self.session.save_error:
            self._watch_the_saving()
        self.show()
        self._let_the_computer_move()
        if level_at_stake(self.session):
            self._load_ladder()

    def _let_the_computer_move(self) -> None:
        self.workers.cancel_group(self, "search")
        self._reply = None
        if (computer := self.session.computer) and self.session.computer_to_move:
            self._find_reply(computer.level)

    @work(group="search", exclusive=True)
    async def _find_reply(self, level: Level) -> None:
        game = self.game.copy()
        pause = _PAUSE_SECONDS if self.app.animation_level != "none" else 0
        due = time.monotonic() + (_PAUSE_AFTER_A_PASS if self.session.has_just_passed else pause)
        turn = self._reply = await in_background(lambda stop: choose_turn(game, level, stop=stop))
        await asyncio.sleep(due - time.monotonic())
        self._change(partial(self.session.play, turn))

    @work(group="search", exclusive=True)
    async def _find_hint(self, asked_at: Entry) -> None:
        game = self.game.copy()
        hint = self._hint = await in_background(lambda stop: suggest(game, stop=stop))
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn[:2] != hint.turn[:2]:
            self.entry, self.board.cursor = Entry.begin(game), hint.turn.origin
        self.say(describe_hint(hint, game.position.to_move))

    @work(group="ladder", exclusive=True)
    async def _load_ladder(self) -> None:
        ladder = await asyncio.to_thread(Ladder.load)
        if self.game.outcome:
            self._ladder = ladder
            if ladder.suggestion:
                self._next_steps.show(bindings_for(self, "climb", *_NEXT_STEPS))
            self.show()

    @work(group="saving", exclusive=True)
    async def _watch_the_saving(self) -> None:
        while self.session.save_error:
            await asyncio.sleep(RETRY_SECONDS)
        self.show()
