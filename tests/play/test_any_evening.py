"""Every kind of action, mixed at random with restarts. The file and the score must keep up."""

import os
import random
from collections import Counter

import pytest

from krgle.opponent.levels import Computer, Level
from krgle.play import scores
from krgle.play.comment import CommentDraft
from krgle.play.controllers.study import StudyController
from krgle.play.endings import endings_on_offer
from krgle.play.match import resume_game, start_game
from krgle.play.new_game import NewGame
from krgle.play.player import players_in, seated
from krgle.play.session import Session
from krgle.records.saved import games_folder, load_saved, saved_files
from krgle.rules import Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from tests.flow import finish_jobs
from tests.games import random_turn
from tests.saves import control, saved_names


def state(record):
    game, history = record.game, record.history
    return history.actions, history.cursor, game.positions, game.rules, game.outcome, record.notes


def terms(record):
    return players_in(record), record.game.rules, record.clock, record.match, record.game_id


class Evening:
    """Ala's results are kept here as a person with a pencil would keep them."""

    def __init__(self, seed, wall_clock):
        self.chance = chance = random.Random(seed)
        self.clock, self.results, self.comments = wall_clock, [], set()
        self.choices = NewGame(
            Rules(chance.choice(["cross", "---/-o-/---"]), limit=chance.choice([None, 2, 3])),
            seated(
                "Ala",
                "Olek",
                Computer(Side.BLACK, Level.BEGINNER) if seed % 3 == 0 else None,
                HeadStart(chance.choice(list(Side)), 2) if seed % 2 else None,
            ),
            chance.choice([None, TimeControl(5)]),
        )
        self.from_the_menu()

    def open(self, session, counts):
        self.game = finish_jobs(control(session))
        if counts is not None:
            self.counts = counts
            self.results.append(None)

    def from_the_menu(self):
        self.open(start_game(self.choices), counts=True)

    def rematch(self):
        if session := self.game.rematch():
            if self.chance.random() < 0.5:
                # They quit before its first turn.
                before, session = terms(session.record), resume_game()
                assert terms(session.record) == before
            self.open(session, counts=True)

    def restart(self):
        session = self.game.session
        if session.make_sure_saved() and session.file.has_game:
            self.open(Session.from_saved(load_saved(session.file.path.name)), counts=None)

    def look_at_every_file(self):
        """Each is opened in a second window, which is then closed."""
        self.game.session.make_sure_saved()
        before = {name: state(load_saved(name).record) for name in saved_names()}
        for name in before:
            other = control(Session.from_saved(load_saved(name)))
            other.set_paused(False)
            self.clock.now += 1
            other.session.make_sure_saved()
        assert {name: state(load_saved(name).record) for name in saved_names()} == before

    def turn(self):
        self.game.enter(str(random_turn(self.game.game, self.chance)))

    def undo(self):
        self.game.undo()

    def redo(self):
        self.game.redo()

    def undo_and_redo(self):
        before, files = state(self.game.record.copy()), len(saved_names())
        self.game.undo()
        if self.game.record.history.cursor < before[1]:
            self.check()
            self.restart()
            self.game.redo()
            assert (state(self.game.record), len(saved_names())) == (before, files)

    def declare(self):
        if endings := endings_on_offer(self.game.record):
            self.game.end(*self.chance.choice(list(endings.values())))

    def dawdle(self):
        self.clock.now += 200
        self.game.tick()

    def comment(self):
        count, text = self.chance.randint(0, self.game.game.turn_count), f"<{self.chance.random()}>"
        draft = CommentDraft(self.game.session, count)
        self.comments -= set(draft.text.split())
        self.comments.add(text)
        draft.write(text)

    def scratch(self):
        game, chance = self.game, self.chance
        count = chance.randint(0, game.game.turn_count)
        study = StudyController(game.session, count, scratch_lines=game.scratch_lines)
        study.return_to_line()
        for _ in range(chance.randrange(4)):
            study.enter(str(random_turn(study.game, chance)))
            study.look_by(chance.choice([0, 0, -1]))
            study.view()
        if chance.random() < 0.3 and (session := study.play_on()):
            self.open(session, counts=False)

    def touch_files(self):
        for name in saved_names():
            os.utime(games_folder() / name, (0, 10**9 + self.chance.randrange(1000)))

    def check(self):
        record, session = finish_jobs(self.game).record, self.game.session
        self.game.view()
        if session.file.has_game:
            assert state(load_saved(session.file.path.name).record) == state(record)
        on_file = "".join(file.text for file in saved_files())
        assert [it for it in self.comments if it not in on_file] == []
        ala = Side.WHITE if record.white == "Ala" else Side.BLACK
        outcome = record.game.outcome
        # An ending by the board or the clock is in ink.
        if self.counts:
            self.results[-1] = outcome and {ala: 0, None: 1, ala.opponent: 2}[outcome.winner]
            self.counts = not record.history.has_final_ending
        count = Counter(self.results)
        alas = (count[0], count[1], count[2])
        whites = alas if ala is Side.WHITE else alas[::-1]
        assert scores.tally(record) == whites
        if record.computer:
            on_ladder = (0, 0, 0) if record.head_start else alas
            assert scores.ladder().scores[Level.BEGINNER] == on_ladder
        else:
            assert scores.all_time_score(record) == whites


ACTIONS = {
    Evening.turn: 12,
    Evening.undo: 4,
    Evening.redo: 3,
    Evening.undo_and_redo: 2,
    Evening.declare: 3,
    Evening.restart: 4,
    Evening.rematch: 3,
    Evening.from_the_menu: 1,
    Evening.dawdle: 2,
    Evening.comment: 4,
    Evening.look_at_every_file: 1,
    Evening.scratch: 2,
    Evening.touch_files: 1,
}


@pytest.mark.parametrize("seed", range(18))
def test_the_file_and_the_score_are_right_after_every_action(seed, wall_clock, monkeypatch):
    monkeypatch.setattr("krgle.play.controllers.game.choose_turn", random_reply(seed))
    evening = Evening(seed, wall_clock)
    for action in evening.chance.choices(list(ACTIONS), list(ACTIONS.values()), k=90):
        action(evening)
        evening.check()


def random_reply(seed):
    chance = random.Random(seed)
    return lambda game, _level, stop: random_turn(game, chance)
