from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from krgle.tui.compat.parser import WholeSequenceParser

MEANINGS = {
    "g": ["g"],
    "Ł": ["Ł"],
    "\x03": ["ctrl+c"],
    "\x1b[A": ["up"],
    "\x1bOP": ["f1"],
    "\x1b[[A": ["f1"],
    "\x1b\t": ["shift+tab"],
    "\x1b[27u": ["escape"],
    "\x1b[99;5u": ["ctrl+c"],
    "\x1b[1089;5u": ["ctrl+c"],
    "\x1b[127;2u": ["backspace"],
    "\x1b[2;5~": ["ctrl+insert"],
    "\x1b[1;3D": ["alt+left"],
    "\x1b\x7f": ["alt+backspace"],
    "\x1bq": ["alt+q"],
    "\x1b\x1b[B": ["escape", "down"],
    "\x1b\x03": ["escape", "ctrl+c"],
    "\x1b[<0;3;4M": ["MouseDown"],
    "\x1b[<128;3;4M": [],
    "\x1b[<129;3;4m": [],
    "\x1b]g3": ["alt+]", "g", "3"],
    "\x1bPq": ["alt+P", "q"],
    "\x1b_u": ["alt+_", "u"],
    "\x1bP>|kitty\x1b\\": [],
    "\x1b[?62;4c": [],
    "\x1bOz": [],
    "\x1b[" + "1;" * 30 + "c": [],
    "\x1b]11;rgb:0/0/0\x1b\\": [],
    "\x1b[200~g3-f4\r\x1b[31mq\x1b[201~": ["g3-f4\r\x1b[31mq"],
}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("krgle.tui.compat.parser.time", clock)
    return clock


def named(messages):
    return [
        it.text if isinstance(it, events.Paste) else getattr(it, "key", type(it).__name__)
        for it in messages
    ]


def parsed(*reads):
    parser = WholeSequenceParser()
    return named(it for read in filter(None, reads) for it in [*parser.feed(read), *parser.tick()])


@pytest.mark.parametrize(("text", "meaning"), MEANINGS.items(), ids=ascii)
def test_input_means_the_same_at_every_split(text, meaning):
    for split in range(len(text) + 1):
        assert parsed(text[:split], text[split:], "x") == [*meaning, "x"]


@given(st.lists(st.sampled_from(list(MEANINGS)), max_size=6), st.sets(st.integers(0, 60)))
def test_any_run_of_input_means_the_same_however_it_is_split(pieces, splits):
    text = "".join(pieces)
    reads = [text[start:end] for start, end in pairwise([0, *sorted(splits), None])]
    assert parsed(*reads) == [name for piece in pieces for name in MEANINGS[piece]]


@pytest.mark.parametrize("length", range(4083, 4092))
def test_a_paste_that_ends_at_the_end_of_a_read_leaves_the_keyboard_alive(length):
    text = f"\x1b[200~{'x' * length}\x1b[201~\x03"
    assert parsed(text[:4096], text[4096:]) == ["x" * length, "ctrl+c"]


@pytest.mark.parametrize(
    ("first", "pause", "rest", "meaning"),
    [
        ("\x1b", 0.1, "u", ["escape", "u"]),
        ("\x1b[", 0.5, "A", ["up"]),
        ("\x1b[", 2, "q", ["q"]),
        ("\x1b[", 0.2, "g", ["g"]),
        ("\x1bO", 0.2, "g", ["g"]),
        ("\x1b]2", 2, "y", ["2", "y"]),
        ("\x1b[200~g3\x03", 0.1, "q", ["ctrl+c", "q"]),
        ("\x1b[200~g3\x1b[99;5u", 0.1, "q", ["ctrl+c", "q"]),
        ("\x1b[200~q\x1b", 60, "[201~", ["q"]),
    ],
)
def test_only_esc_is_ended_by_a_short_pause(clock, first, pause, rest, meaning):
    parser = WholeSequenceParser()
    messages = list(parser.feed(first))
    clock.now += pause
    assert named([*messages, *parser.tick(), *parser.feed(rest)]) == meaning


@pytest.mark.parametrize("pixels", ["0;0", "480;800"])
def test_the_mouse_is_read_in_cells_whatever_size_is_reported(pixels):
    *_, move = WholeSequenceParser().feed(f"\x1b[48;24;80;{pixels}t\x1b[<35;10;10M")
    assert (move.x, move.y) == (9, 9)
