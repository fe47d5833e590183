import pytest

from krgle import IllegalTurnError
from krgle.opponent.levels import Computer, Level
from krgle.play.resume import latest_unfinished
from krgle.records.reader import read_record
from krgle.records.writer import write_record
from krgle.rules import Side
from krgle.rules.outcome import Ending
from tests.flow import tally
from tests.games import WHITE_STUCK, game_of
from tests.saves import branch, control, end, new_session, play, saved_turns, session_of

COMPUTER = Computer(Side.BLACK, Level.STRONG)


def turns(session):
    return " ".join(map(str, session.game.turns))


def test_forced_passes_are_made_and_undone_without_asking():
    session = session_of("a9-b8", start=WHITE_STUCK)
    assert turns(session) == "pass a9-b8 pass"
    session.undo()
    assert turns(session) == "pass"
    with pytest.raises(IllegalTurnError, match="no turn to undo"):
        session.undo()


def test_redo_lasts_until_another_turn_is_made():
    session = session_of("g3-f4 c7-d6")
    session.undo()
    session.undo()
    session.redo()
    assert turns(session) == "g3-f4"
    play(session, "c7-b6")
    with pytest.raises(IllegalTurnError, match="no turn to redo"):
        session.redo()


def test_undo_takes_back_the_computers_reply_with_the_players_turn():
    session = session_of("g3-f4 c7-d6 f4-e5 d6-c5", COMPUTER)
    session.undo()
    assert turns(session) == "g3-f4 c7-d6"


def test_a_saved_game_resumes_with_the_same_opponent():
    session_of("g3-f4", COMPUTER)
    session = latest_unfinished().session
    assert (session.record.computer, control(session).is_persons_turn) == (COMPUTER, False)


def test_another_programs_computer_tag_means_two_people():
    record = read_record('[Pattern "cross"] [Computer "Deep Blue"]')
    assert (record.computer, '[Computer "Deep Blue"]' in write_record(record)) == (None, True)


def test_against_the_computer_it_is_always_the_person_who_resigns():
    session = session_of("g3-f4", COMPUTER)
    end(session, Ending.RESIGN)
    assert session.game.outcome.winner is Side.BLACK


@pytest.mark.parametrize(
    ("played", "ending"),
    [("g3-h4 c7-d6 h4-g5 d6-e5", Ending.DRAW), ("g3-f4 c7-d6 f4-e5", Ending.COUNT)],
)
def test_the_computer_does_not_agree_to_its_own_loss(played, ending):
    game = control(session_of(played, COMPUTER))
    game.end(ending, Side.WHITE)
    assert ("declines" in game.notice.text, game.game.outcome) == (True, None)


def test_a_rematch_swaps_sides_and_the_tally_follows_the_players():
    session = new_session(game_of(), "Ala", "Ola")
    for ending in (Ending.RESIGN, Ending.DRAW, Ending.RESIGN):
        end(session, ending)
        session = control(session).play_again()
    assert (session.record.white, session.record.black) == ("Ola", "Ala")
    assert tally(session) == "Wins: Ola 2, Ala 0, 1 draw"


def test_playing_on_from_an_earlier_turn_leaves_the_original():
    play(branch(session_of("g3-f4 c7-d6 f4-e5"), 1), "c7-b6")
    assert saved_turns() == ["g3-f4 c7-b6", "g3-f4 c7-d6 f4-e5"]
