"""Every way into a game and every action in it, mixed at random. Four things must hold.

1. Only a player's choice changes the terms.
2. What does not count changes nothing that does.
3. The result on screen is the one that counts, or the screen says that it is not.
4. Continue goes to the game last played in, or to a rematch agreed after that.

Meanwhile the clock is put back, games are deleted, and older saves are put back over their files.
"""

import os
import random
import shutil
import stat
from collections import Counter

import pytest

from krgle.opponent.levels import Level
from krgle.play import scores
from krgle.play.comment import CommentDraft
from krgle.play.controllers.base import Departure
from krgle.play.controllers.saved import SavedGamesController
from krgle.play.controllers.setup import SetupController
from krgle.play.controllers.study import StudyController
from krgle.play.endings import endings_on_offer
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import sides_of_people
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.records.played_at import order_of
from krgle.records.record import Coached
from krgle.records.saved import games_folder, load_saved, saved_files
from krgle.rules import Outcome, Side
from krgle.rules.outcome import Ending
from tests.flow import finish_jobs
from tests.games import ONE_CAPTIVE, random_turn
from tests.play.evening import (
    WAITING,
    Evening,
    Window,
    command_line,
    terms_of,
    with_pattern,
    with_sides_swapped,
)
from tests.saves import control, saved_names


def state(record):
    game, history = record.game, record.history
    return history.actions, history.cursor, game.positions, game.rules, game.outcome, record.notes


def act(evening, change):
    """Does something to the game in the window, and notes in pencil what came of it."""
    window = evening.window
    was_behind, before = window.is_behind, window.place
    was_in_ink = window.record.history.has_final_ending
    has_gone_on = window.played and window.played.latest != window.played_to
    change(window.game)
    note_in_diary(evening, before, was_in_ink, has_gone_on)
    record, entry = window.record, window.entry
    if window.place[1:] == before[1:]:
        # A comment or a fallen flag is enough to find out that the game has gone on elsewhere.
        assert record.is_practice == (not entry) or was_behind
        window.entry = None if record.is_practice else entry
        return
    if was_behind or was_in_ink or not entry:
        window.entry = None
        return
    outcome, ala = record.game.outcome, Side.WHITE if record.white == "Ala" else Side.BLACK
    entry.result = outcome and {ala: "won", None: "drawn", ala.opponent: "lost"}[outcome.winner]
    entry.is_in_ink, entry.has_head_start = record.history.has_final_ending, bool(record.head_start)
    entry.latest = window.seen = window.place
    entry.level = record.computer and record.computer.level
    is_play = window.place[1] != before[1] or not had_ended(before[1])
    if is_play and is_in_waiting_match(evening, record):
        evening.waiting = None


def had_ended(actions):
    return bool(actions) and isinstance(actions[-1], Outcome)


def note_in_diary(evening, before, was_in_ink, has_gone_on):
    window, diary = evening.window, evening.diary
    path, actions, cursor = window.place
    has_changed, is_new_action = (actions, cursor) != before[1:], actions != before[1]
    if was_in_ink and has_changed:
        window.played = window.split_from = None
    elif has_gone_on and (has_changed or path != before[0]):
        window.played, window.split_from = None, window.played
    elif has_gone_on:
        return
    if window.record.history.has_final_ending and diary.in_file(path):
        # Play has ended here, or come back to an ending that stands.
        window.played = diary.in_file(path)
    is_under_way = window.played or (has_gone_on and not was_in_ink)
    if is_new_action or (has_changed and is_under_way and not had_ended(actions)):
        diary.note_play(window)
    else:
        diary.note_place(window)


def is_in_waiting_match(evening, record):
    id = record.match.id if record.match else record.game_id
    return evening.waiting and evening.waiting.match.id == id


def turn(evening):
    act(evening, lambda game: game.enter(str(random_turn(game.game, evening.chance))))


def undo(evening):
    act(evening, lambda game: game.undo())


def redo(evening):
    act(evening, lambda game: game.redo())


def declare(evening):
    if endings := endings_on_offer(evening.window.record):
        act(evening, lambda game: game.end(*evening.chance.choice(list(endings.values()))))


def dawdle(evening):
    """Time passes in both windows, and each looks at its clock."""
    evening.clock.now += 200
    for _ in range(2 if evening.other else 0):
        change_window(evening)
        act(evening, lambda game: game.tick())
    act(evening, lambda game: game.tick())


def undo_and_redo(evening):
    window = evening.window
    if window.is_behind or not window.entry:
        return
    window.session.make_sure_saved()
    before, files = state(window.record.copy()), len(saved_names())
    undo(evening)
    if window.record.history.cursor < before[1] and not window.record.game.outcome:
        restart(evening)
        redo(evening)
        assert (state(evening.window.record), len(saved_names())) == (before, files)


def comment(evening):
    window, text = evening.window, f"<{evening.chance.random()}>"
    if window.session.file.has_game:
        draft = CommentDraft(window.session, evening.chance.randint(0, window.game.game.turn_count))
        evening.comments -= set(draft.text.split())
        evening.comments.add(text)
        act(evening, lambda _game: draft.write(text))


def change_window(evening):
    if evening.other:
        evening.window, evening.other = evening.other, evening.window


def second_window(evening):
    evening.other, evening.window = evening.window, None
    if session := latest_unfinished().session:
        evening.open_saved(session)
    else:
        evening.from_the_menu()


def restart(evening):
    window, session = evening.window, evening.window.session
    is_current = window.played and window.played.latest == window.played_to
    if session.make_sure_saved() and is_current:
        evening.open_saved(SavedGamesController(session.file.path.name).open())


def resume(evening):
    if latest_unfinished().session:
        evening.open_saved(command_line("resume"))


def rematch(evening):
    """`n`, or `rematch` in plain mode."""
    window = evening.window
    is_over = window.record.game.outcome is not None
    session = window.type("rematch") if window.plain else agreed(window.game.play_again())
    assert bool(session) == is_over, "property 1"
    if session:
        if window.entry and not window.is_behind:
            assert terms_of(session.record) == with_sides_swapped(window.terms), "property 1"
        begin_next(evening, session)


def new_terms(evening):
    """`z`, or `rematch PATTERN` in plain mode."""
    window = evening.window
    others = sorted({"corners", "angle", "block"} - {str(window.record.game.rules.pattern)})
    pattern = evening.chance.choice(others)
    game, entry, has_begun = window.game, window.entry, window.record.game.turn_count > 0
    is_over, is_behind = game.game.outcome is not None, window.is_behind
    if window.plain:
        session = window.type(f"rematch {pattern}")
    else:
        proposal = game.propose_terms()
        terms = proposal and proposal.choices.with_rules(pattern=pattern)
        session = terms and agreed(game.accept_terms(terms, window.settings))
    assert bool(session) == (is_over or not has_begun), "property 1"
    if not session:
        return
    if not is_over:
        assert terms_of(session.record) == with_pattern(window.terms, pattern), "property 1"
        if window.played and window.played.latest == window.played_to:
            window.played.is_open = False
            if entry:
                entry.latest = None
    elif entry and not is_behind and window.plain:
        expected = with_pattern(with_sides_swapped(window.terms), pattern)
        assert terms_of(session.record) == expected, "property 1"
    evening.other = evening.other if is_over else None
    begin_next(evening, session)


def next_level(evening):
    window = evening.window
    if window.game.standings.next_level and not window.plain:
        begin_next(evening, agreed(window.game.climb()))


def agreed(answer):
    return answer.go() if isinstance(answer, Departure) else answer


def begin_next(evening, session):
    is_waiting = session.record.match and not session.file.has_game
    evening.waiting = session.record.copy() if is_waiting else evening.waiting
    if is_waiting:
        evening.diary.put_last(WAITING)
    evening.open_new(session)


def scratch(evening):
    game, chance = evening.window.game, evening.chance
    count = chance.randint(0, game.game.turn_count)
    study = StudyController(game.session, count, scratch_lines=game.scratch_lines)
    study.return_to_line()
    for _ in range(chance.randrange(4)):
        study.enter(str(random_turn(study.game, chance)))
        study.look_by(chance.choice([0, 0, -1]))
        study.view()
    if chance.random() < 0.3 and (session := agreed(study.play_on())):
        game.scratch_lines.clear()
        evening.open(session, None)
    game.scratch_lines[:] = [] if evening.window.plain else game.scratch_lines


def copy_the_file(evening):
    path, record = evening.window.session.file.path, evening.window.record
    if path and record.game.turn_count and not record.history.has_final_ending:
        shutil.copy(path, games_folder() / f"0-copy-{len(saved_names())}.krgle")


def lock_the_file_and_take_back_an_ending(evening):
    window = evening.window
    if window.entry and not window.is_behind and window.entry.result and not window.entry.is_in_ink:
        window.session.file.path.chmod(0o444)
        undo(evening)


def set_the_clock(evening):
    clock = evening.system_clock
    clock.offset = evening.chance.choice([0, clock.offset - 61, -3600])


def put_back_an_earlier_save(evening):
    """A sync tool does so while the game is open. The players then play on, or leave."""
    window = evening.window
    path = window.session.file.path
    saves = [content for where, content in window.earlier_saves if where == path]
    if saves and window.played and window.played.latest == window.played_to:
        window.session.make_sure_saved()
        if path.stat().st_mode & stat.S_IWUSR:
            path.write_bytes(evening.chance.choice(saves))
            evening.chance.choice([turn, undo, declare, restart])(evening)
            window.session.make_sure_saved()


def delete_the_game(evening):
    """It is left for the menu, and then deleted with its copies, here or in a file manager."""
    window, entries = evening.window, [it for it in evening.entries if it.latest]
    if not (window.entry in entries and len(entries) > 1) or window.is_behind:
        return
    evening.other = None
    evening.from_the_menu()
    for file in saved_files():
        if file.head.game_id == window.record.game_id and not file.head.is_practice:
            text = load_saved(file.name).text
            evening.comments = {comment for comment in evening.comments if comment not in text}
            if evening.chance.random() < 0.5:
                SavedGamesController(file.name).delete()
            else:
                (games_folder() / file.name).chmod(0o644)
                (games_folder() / file.name).unlink()
    evening.entries.remove(window.entry)
    window.played.is_open = False


def change_the_coach(evening):
    window = evening.window
    if window.session.is_new:
        window.game.set_coach(Coached.OFF)


def touch_files(evening):
    for name in saved_names():
        os.utime(games_folder() / name, (0, 10**9 + evening.chance.randrange(1000)))


def look_at_every_file(evening):
    """Each is opened in a third window, which is then closed."""
    before = {name: state(load_saved(name).record) for name in saved_names()}
    for name in before:
        other = control(Session.from_saved(load_saved(name)))
        other.set_paused(False)
        other.session.make_sure_saved()
    assert {name: state(load_saved(name).record) for name in saved_names()} == before


def interlude(evening):
    """A practice, set-up or guests' game is played to its end, in a third window."""
    chance, before = evening.chance, what_the_pair_has(evening)
    menu = NewGame.remembered(Settings.load())
    kind = chance.choice(["guests", "set-up", "position", "practice"])
    if kind == "guests":
        session = command_line("play", "--white", "Jan", "--black", "Ewa", "--quick")
    elif kind == "position":
        names = "--white", "Olek", "--black", "Ala"
        session = command_line("play", *names, "--pattern", "ring", "--position", ONE_CAPTIVE)
    elif kind == "set-up":
        setup = SetupController(menu.with_rules(pattern="ring"))
        setup.paste(ONE_CAPTIVE)
        session = setup.play()
    elif not (session := agreed(StudyController(evening.window.session, 0).play_on())):
        return
    game = Window(session, None, is_plain=chance.random() < 0.5).game
    while game.record.history.free_steps_left or not game.game.turn_count:
        finish_jobs(game).enter(str(random_turn(game.game, chance)))
    game.set_coach(chance.choice(list(Coached)))
    game.end(Ending.RESIGN, chance.choice(sides_of_people(game.record)))
    if kind != "guests" and not evening.computer and before["next terms"] and not evening.waiting:
        proposal = game.propose_terms()
        assert (terms_of(proposal.choices.record()), proposal.question) == before["next terms"], (
            "property 2"
        )
    assert what_the_pair_has(evening) == before, "property 2"


def what_the_pair_has(evening):
    settings = Settings.load()
    menu = NewGame.remembered(settings)
    from_the_menu = finish_jobs(control(start_game(menu)))
    waiting = latest_unfinished().session if evening.waiting else None
    return {
        "menu": (menu, settings.coach, settings.computer_coach),
        "tally": (from_the_menu.standings.wins, from_the_menu.coached),
        "next terms": next_terms(evening),
        "waiting": waiting and not waiting.file.path and terms_of(waiting.record),
    }


def next_terms(evening):
    """Returns what `z` proposes after the game that the pair played last, if that is over."""
    played = [load_saved(entry.latest[0].name) for entry in evening.entries if entry.latest]
    last = max(played, key=lambda saved: order_of(saved.record), default=None)
    if not (last and last.record.game.outcome):
        return None
    proposal = control(Session.from_saved(last)).propose_terms()
    return terms_of(proposal.choices.record()), proposal.question


def check(evening):
    window = evening.window
    finish_jobs(window.game)
    if window.entry and window.place != window.seen:
        # The computer has opened the game, or it has taken over the file of one with other terms.
        window.seen = window.entry.latest = window.place
        evening.waiting = None if is_in_waiting_match(evening, window.record) else evening.waiting
    if window.place != window.played_to:
        evening.diary.note_play(window)
    if path := window.session.file.path:
        window.earlier_saves.append((path, path.read_bytes()))
    check_files(evening)
    assert terms_of(window.record) == window.terms, "property 1"
    check_result(evening)
    check_resume(evening)


def check_files(evening):
    window, file = evening.window, evening.window.session.file
    if window.entry and file.path and not window.is_behind:
        assert state(load_saved(file.path.name).record)[:5] == state(window.record)[:5]
    on_file = "".join(load_saved(name).text for name in saved_names())
    assert [text for text in evening.comments if text not in on_file] == []


def check_result(evening):
    window = evening.window
    heading = " ".join(line.text for line in window.game.view().heading)
    if window.entry:
        assert "not count" not in heading, "property 3"
    elif "not count" not in heading:
        # Play has come back to an ending that stands, and so to its file.
        assert window.record.history.has_final_ending, "property 3"
        (window.entry,) = (it for it in evening.entries if it.latest == window.place)
        window.seen = window.place
    if evening.computer:
        for level, score in scores.ladder().scores.items():
            rated = [it for it in evening.entries if it.level is level and not it.has_head_start]
            assert score == pencilled(rated), "property 3"
        if any(entry.level not in (None, Level.BEGINNER) for entry in evening.entries):
            return
    alas = pencilled(evening.entries)
    record = window.record
    if not evening.computer:
        whites = alas if record.white == "Ala" else alas[::-1]
        assert scores.all_time_score(record) == whites, "property 3"
    if window.entry and window.entry.result and not window.is_behind:
        whites = alas if record.white == "Ala" else alas[::-1]
        assert scores.tally(record) == whites, "property 3"


def pencilled(entries):
    count = Counter(entry.result for entry in entries)
    return count["won"], count["drawn"], count["lost"]


def check_resume(evening):
    session = latest_unfinished().session
    found = session and (session.file.path or WAITING)
    assert found == evening.diary.continued(bool(evening.waiting)), "property 4"
    if found == WAITING:
        assert terms_of(session.record) == terms_of(evening.waiting), "property 4"


ACTIONS = {
    turn: 12,
    undo: 4,
    redo: 2,
    undo_and_redo: 2,
    declare: 5,
    dawdle: 2,
    comment: 3,
    restart: 2,
    resume: 2,
    second_window: 2,
    change_window: 4,
    rematch: 4,
    new_terms: 4,
    next_level: 1,
    Evening.from_the_menu: 1,
    Evening.from_the_plain_menu: 1,
    Evening.from_the_command_line: 1,
    scratch: 2,
    interlude: 3,
    copy_the_file: 1,
    lock_the_file_and_take_back_an_ending: 2,
    set_the_clock: 3,
    put_back_an_earlier_save: 3,
    delete_the_game: 1,
    change_the_coach: 2,
    touch_files: 1,
    look_at_every_file: 1,
}


@pytest.mark.parametrize("seed", range(24))
def test_terms_scores_and_resume_are_right_after_every_action(
    seed, wall_clock, system_clock, monkeypatch
):
    monkeypatch.setattr("krgle.play.controllers.game.choose_turn", random_reply(seed))
    evening = Evening(seed, wall_clock, system_clock)
    for action in evening.chance.choices(list(ACTIONS), list(ACTIONS.values()), k=80):
        action(evening)
        check(evening)


def random_reply(seed):
    chance = random.Random(seed)
    return lambda game, _level, stop: random_turn(game, chance)
