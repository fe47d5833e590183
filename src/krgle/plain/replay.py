"""A game told a turn at a time, with its review."""

from functools import partial
from typing import ClassVar

from krgle.plain.dialogue import LONGEST_NAME, ask, say
from krgle.plain.prompt import Command, PlainPrompt
from krgle.play.controllers.review import Cue, ReviewController
from krgle.play.session import Session
from krgle.rules import Turn
from krgle.text.events import describe_outcome, describe_result, describe_turn
from krgle.text.files import record_summary
from krgle.text.language import N_, _
from krgle.text.line import Line
from krgle.text.terms import clock_face, mark_in_words

GAME_COMMANDS = {
    "rematch": N_("play again with sides swapped; add a pattern, quick, classic or a level"),
    "undo": N_("go back into the game, and take back the last thing done there"),
    "ladder": N_("tell your results against each level"),
}
"""Those that a replay hands on to its game, each with its help."""

_CUES = {
    Cue.FOLLOW_SLIDE: N_("It begins here: press Enter for each turn, or type review to go on."),
    Cue.FIND_BETTER: N_("Type a turn, or answer. Type review for the next turning point."),
    Cue.ASK_OR_TELL: N_("Type answer to hear why."),
    Cue.WATCH: N_("Type line to hear how play might go, or review for the next turning point."),
    Cue.NEXT_TURN: N_("Press Enter for each turn of it."),
    Cue.WATCH_OTHER: N_("Type line for the other turn, or review for the next turning point."),
    Cue.NEXT_POINT: N_("Type review for the next turning point."),
}


class PlainReplay(PlainPrompt):
    controller: ReviewController
    _SHORT_COMMANDS: ClassVar = {
        **PlainPrompt._SHORT_COMMANDS,
        "t": "answer",
        "hint": "answer",
        "u": "previous",
        "r": "next",
    }

    def __init__(self, session: Session, ways_out: dict[str, str]) -> None:
        """`ways_out` has the words, besides quit, that end the replay, each with its help."""
        self._record, self._ways_out = session.record, ways_out
        self.controller = ReviewController(session, 0, is_paced=False)
        self._last_line = "quit"

    def run(self) -> str:
        """Tells the game from its start. Returns the line that left; raises `EOFError` if none."""
        record = self._record
        say(record.title, f"{record_summary(record, LONGEST_NAME)}.")
        say(describe_result(record.game.outcome) if record.game.outcome else "")
        if steps := record.history.free_steps_made:
            side = self.controller.names[record.history.start.to_move]
            template = _("{side} has a head start: {steps}.")
            say(template.format(side=side, steps=", ".join(map(str, steps))))
        self._say_how()
        self._tell_place()
        return self._take_commands()

    def run_review(self) -> str:
        """Does as `run` does, but begins with the review."""
        self._review()
        return self._take_commands()

    def _take_commands(self) -> str:
        while self._is_playing:
            is_picking = self.controller.entry.previous
            question = f"{self.controller.prompt(has_marks=False).text}." if is_picking else ""
            self._handle_line(ask(question) or "next")
        return self._last_line

    def _say_how(self) -> None:
        say(_("Press Enter for each turn, or type review, back or help."))

    def _tell_place(self, heard: str = "") -> str:
        """Says and returns the words on the place in view, apart from those just `heard`."""
        controller = self.controller
        news = Line(self._turn_in_view())
        lines, cue = controller.telling(news) or ([news], None)
        texts = [line.text for line in lines if line.text not in heard]
        if news in lines and controller.comment:
            texts.append(_("Comment: {text}").format(text=controller.comment))
        say(*texts, _(_CUES[cue]) if cue in _CUES else "")
        if news in lines and not controller.study.is_scratch and self._is_at_the_end:
            self._tell_end()
        return " ".join(texts)

    def _turn_in_view(self) -> str:
        """Returns the turn just made with its mark and time left, and any ending of a line."""
        controller, game = self.controller, self.controller.game
        if not game.turn_count:
            return ""
        index, note = game.turn_count - 1, controller.listed_record.note_after(game.turn_count)
        parts = [f"{game.move_number(index)}.", describe_turn(game, index, controller.names)]
        if note.shown_mark:
            parts.append(mark_in_words(note.shown_mark))
        if note.clock is not None:
            parts.append(_("Time left: {time}.").format(time=clock_face(note.clock)))
        if controller.study.is_scratch and game.outcome:
            parts.append(f"{describe_outcome(game, game.outcome, controller.names)}.")
        return " ".join(parts)

    @property
    def _is_at_the_end(self) -> bool:
        return self.controller.study.on_view == self._record.game.turn_count

    def _tell_end(self) -> None:
        game = self._record.game
        if game.outcome:
            say(f"{describe_outcome(game, game.outcome, self.controller.names)}.")
        say(_("That is the end of the record. Type previous, review, back or quit."))

    def _next(self) -> None:
        study = self.controller.study
        if study.is_scratch and not study.line.next_action:
            say(_("That is the end of the line. Type line, review or back."))
        elif self._is_at_the_end:
            self._tell_end()
        else:
            self.controller.look_by(1)
            self._tell_place()

    def _previous(self) -> None:
        self.controller.look_by(-1)
        if not self.controller.turn_told:
            say(_("Nobody has moved yet."))
        self._tell_place()

    def _review(self) -> None:
        """Gives the summary the first time, and goes to the next place on the tour."""
        controller, summary = self.controller, ""
        if not controller.is_reviewing:
            say(_("Reviewing the game..."))
            controller.review()
            self._catch_up()
            summary = self._tell_place()
            if not (controller.story and controller.story.tour):
                self._say_how()
                return
        elif controller.has_seen_whole_tour:
            say(_("That was the last one, so here is the first again. Type back to leave."))
        controller.review()
        self._tell_place(heard=summary)

    def _answer(self) -> None:
        controller = self.controller
        controller.return_to_point()
        controller.show_best_turn()
        if not (controller.jobs or controller.notice):
            self._tell_place()
            return
        self._catch_up()
        if controller.study.is_scratch:
            # A forced pass was made on the way to the best turn.
            controller.look_at(controller.study.on_view)

    def _line(self) -> None:
        self.controller.watch()
        if self.controller.notice:
            self._catch_up()
        else:
            self._tell_place()

    def _enter(self, line: str) -> None:
        controller = self.controller
        if not controller.entry.previous:
            # A mistyped command must not cost the place in a line.
            Turn.read(line)
            controller.return_to_point()
        if not controller.turning_point:
            say(_("A turn can be tried only at a turning point: type review."))
            return
        super()._enter(line)
        self._catch_up()
        if controller.study.is_scratch:
            controller.return_to_point()
            say(_("That turn is taken back."), _(_CUES[Cue.FIND_BETTER]))

    def _leave(self, word: str, rest: str = "") -> None:
        if word == "undo" and self.controller.has_left_the_record:
            # It is meant for the try or the line, and not for the game's ending.
            self.controller.return_to_point()
            self._tell_place()
        else:
            self._last_line, self._is_playing = f"{word} {rest}".strip(), False

    def _help(self) -> None:
        say(*self._command_list())

    def _own_commands(self) -> list[Command]:
        return [
            Command(N_("next"), N_("tell the next turn, as Enter does"), self._next),
            Command(N_("previous"), N_("go to the one before"), self._previous),
            Command(
                N_("review"),
                N_("tell what decided the game; then the next turning point"),
                self._review,
            ),
            Command(
                N_("answer"),
                N_("tell a turning point's answer, or else the best turn"),
                self._answer,
            ),
            Command(
                N_("line"),
                N_(
                    "tell how play might go after a marked turn or the better one; again, the other"
                ),
                self._line,
            ),
            *(
                Command(word, help, partial(self._leave, word), takes_a_word=word == "rematch")
                for word, help in self._ways_out.items()
            ),
        ]
