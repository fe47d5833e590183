"""A screen reader can reach every game."""

from tests.saves import FAULTS, saved_turns, store

HOW = "Press Enter for each turn, or type review, back or help."
END = "That is the end of the record. Type previous, review, back or quit."


def store_games(count):
    for number in range(1, count + 1):
        store(number, f'[Pattern "cross"] [White "P{number}"] [Date "{2001 - number}"] g3-f4')


def test_saved_lists_a_page_at_a_time_and_opens_a_game_by_its_number(krgle):
    store_games(12)
    first_page = krgle("--plain", lines=["saved"]).out
    assert "10. P10 - Black, cross, 1 move, unfinished, 1991. File: 10.krgle" in first_page
    assert "P11" not in first_page
    out = krgle("--plain", lines=["saved", "", "13", "x", "12", "c7d6"]).out
    assert ("11 to 12 of 12" in out, out.count("numbered from 1 to 12")) == (True, 2)
    assert ("P12 - Black: cross" in out, saved_turns()[-1]) == (True, "g3-f4 c7-d6")


def test_the_list_leads_back_to_the_menu_and_a_damaged_file_does_not_open(krgle):
    assert "No games yet" in krgle("--plain", lines=["saved"]).out
    store("broken", "[Pattern")
    for way_back in ("", "menu"):
        out = krgle("--plain", lines=["saved", "1", way_back, "ring"]).out
        assert (out.count("Damaged, left as it is"), "Black: ring" in out) == (3, True)
    assert "ring." not in krgle("--plain", lines=["saved", "quit", "ring"]).out


def test_open_tells_each_turn_with_its_comment_and_changes_nothing(krgle, tmp_path):
    path = tmp_path / "game.krgle"
    path.write_text('Cup\n[Pattern "cross"] [White "Ala"] {Cold.} g3-f4! {Bold.} c7-d6 1-0')
    ran = krgle("open", "--plain", path, lines=["", "g3f4", "next", "", "previous", "stones"])
    assert ran.out.splitlines()[:-2] == [
        "Cup",
        "Ala - Black, cross, 1 move, Ala won.",
        "Result: 1-0",
        HOW,
        "Comment: Cold.",
        "1. Ala steps g3-f4. ! (good)",
        "Comment: Bold.",
        "A turn can be tried only at a turning point: type review.",
        "1. Black steps c7-d6.",
        *["Ala wins, the record says.", END] * 2,
        "1. Ala steps g3-f4. ! (good)",
        "Comment: Bold.",
    ]
    assert ("c7" in ran.out.splitlines()[-1], ran.status, saved_turns()) == (True, 0, [])


def test_open_reaches_the_end_of_a_whole_game_in_polish(krgle):
    ran = krgle("open", "--plain", "--lang", "pl", FAULTS / "head-start.krgle", lines=[""] * 11)
    assert ("Białe mają fory: g3-f4, h3-g4, " in ran.out, "g5-f6" in ran.out) == (True, True)
    assert ran.out.count("To koniec zapisu") == 1


def test_a_finished_game_opens_with_its_result_and_asks_for_no_turn(krgle):
    store("over", '[Pattern "cross"] [Limit "30"] g3-f4 1-0')
    out = krgle("--plain", lines=["saved", "1"]).out
    assert ("Result: 1-0" in out, "Type a turn" in out, "moves left" in out) == (True, False, False)
