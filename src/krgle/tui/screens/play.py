"""A game in play."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from krgle.opponent import choose_turn
from krgle.opponent.hints import Hint, suggest
from krgle.opponent.levels import Level
from krgle.play.entry import Entry, Phase
from krgle.play.language import _
from krgle.play.session import Ending, Session
from krgle.play.wording import prompts
from krgle.play.wording.files import not_saved
from krgle.play.wording.hints import describe_hint
from krgle.play.wording.terms import refusal
from krgle.records.autosave import RETRY_SECONDS
from krgle.rules import IllegalTurnError, Side, Turn
from krgle.rules.errors import N_
from krgle.tui.drawing.scene import entry_scene, history_scene
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, bindings_for
from krgle.tui.screens.dialogs import Confirmation, Question
from krgle.tui.screens.game import GameScreen
from krgle.tui.screens.review import ReviewScreen
from krgle.tui.screens.table import Line, in_background
from krgle.tui.widgets.controls import KeyList
from krgle.tui.widgets.move_list import MoveList

# Long enough to see one's own turn land, or to read that one had to pass.
_PAUSE_SECONDS, _PAUSE_AFTER_A_PASS = 0.5, 1.5
_TURNS_WITH_ADVICE_ON_PICKING = 2
_NEXT_STEPS = ("rematch", "look_back", "share", "app.menu")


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
        key("home", "look_at(0)", help=N_("Look at the start")),
        key("left,up", "look_back_once_over"),
    ]

    def __init__(self, context: Context, session: Session, warning: str = "") -> None:
        super().__init__(context, session)
        self._warning = warning
        """Stays up through the computer's reply, until the player next does something."""
        self._hint: Hint | None = None
        self._turns_entered = 0
        self._next_steps = KeyList(context.look, id="next-steps")
        self._is_shown_as_over = False

    def compose_panel(self) -> ComposeResult:
        yield self.scoreboard
        yield self._next_steps
        yield self.move_list

    def footer_actions(self) -> list[str]:
        if self.game.outcome:
            return ["rematch", "undo", "app.menu"]
        return ["undo", "redo", "hint", "end_game", "app.menu", "share"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "look_back_once_over" or self.game.outcome is not None

    def show(self) -> None:
        session, game = self.session, self.game
        scene, news = history_scene(game, game.turn_count), self.news(game.turn_count)
        instruction: Line = "", ""
        if session.computer_to_move:
            instruction = prompts.thinking(game.position.to_move), self.inks.strong
        elif session.is_live:
            scene, instruction = entry_scene(game, self.entry), self._instruction()
            if self.entry.phase is Phase.PLACE:
                news = prompts.capture_in_hand(self.entry), ""
            if self._hint:
                scene.mark_hint(self._hint.turn, self.entry)
        notice = self.notice or ((self._warning, self.inks.problem) if self._warning else None)
        # Nothing covers the result.
        self.prompt.show(
            *((news, notice or instruction) if game.outcome else (notice or news, instruction))
        )
        self.show_game(scene, game.turn_count)
        if self._is_shown_as_over == session.is_live:
            self._is_shown_as_over = self._next_steps.display = not session.is_live
            self._next_steps.show(bindings_for(self, *_NEXT_STEPS))
            self.refresh_bindings()

    def _instruction(self) -> Line:
        if self._turns_entered >= _TURNS_WITH_ADVICE_ON_PICKING:
            return self.instruction()
        if self.session.record.undone:
            return self.instruction(_("r brings back the turns that were undone"))
        return self.instruction(_("click or drag a stone, type its square, or use the arrows"))

    def on_screen_resume(self) -> None:
        self._let_the_computer_move()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "search")

    def may_pick(self) -> bool:
        self._warning = ""
        if self.session.computer_to_move:
            self.complain(_("Wait: the computer is thinking."))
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

    def action_look_back(self) -> None:
        self.action_look_at(self.game.turn_count - 1)

    def action_look_back_once_over(self) -> None:
        self.action_look_back()

    def action_look_at(self, turn_count: int) -> None:
        if 0 <= turn_count < self.game.turn_count:
            self.app.push_screen(ReviewScreen(self.context, self.session, turn_count))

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
        endings = [(ending, mover) for ending in Ending] + [(Ending.RESIGN, s) for s in friend]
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
        self._hint = None
        self.begin_turn()
        if trouble := self.session.take_warning():
            self._warning = not_saved(trouble)
            self._watch_the_saving()
        self.show()
        self._let_the_computer_move()

    def _let_the_computer_move(self) -> None:
        self.workers.cancel_group(self, "search")
        if (computer := self.session.computer) and self.session.computer_to_move:
            self._find_reply(computer.level)

    @work(group="search", exclusive=True)
    async def _find_reply(self, level: Level) -> None:
        game = self.game.until()
        pause = _PAUSE_SECONDS if self.app.animation_level != "none" else 0
        turn, _paused = await asyncio.gather(
            in_background(lambda stop: choose_turn(game, level, stop=stop)),
            asyncio.sleep(_PAUSE_AFTER_A_PASS if self.session.has_just_passed else pause),
        )
        self._change(partial(self.session.play, turn))

    @work(group="search", exclusive=True)
    async def _find_hint(self, asked_at: Entry) -> None:
        game = self.game.until()
        hint = self._hint = await in_background(lambda stop: suggest(game, stop=stop))
        # A pick that the hint does not use is dropped, unless it was made while waiting.
        if self.entry is asked_at and self.entry.turn[:2] != hint.turn[:2]:
            self.entry, self.board.cursor = Entry.begin(game), hint.turn.origin
        self.say(describe_hint(hint, game.position.to_move))

    @work(group="saving", exclusive=True)
    async def _watch_the_saving(self) -> None:
        while self.session.save_error:
            await asyncio.sleep(RETRY_SECONDS)
        self._warning = ""
        self.show()
