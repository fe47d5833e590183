"""Writes a record in the one clean form."""

import re
from dataclasses import replace
from functools import cache
from itertools import groupby, zip_longest
from typing import cast

from krgle.records.history import Action
from krgle.records.misspelt import without_stale_rules
from krgle.records.record import NEWEST_FORMAT, Record
from krgle.records.tags import UNDONE, rule_tags
from krgle.rules import START, Outcome, Side, Turn
from krgle.rules.text import printable

_LEFT_UNSAID = (None, "", START)
_DETAIL = re.compile(r'^\[(?:LastPlayed|SaveOrder|TimeLeft|CoachWarns) ".*"\]\n', re.MULTILINE)
# Every turn is written at every save.
_notation = cache(Turn.__str__)


def write_record(record: Record) -> str:
    record = without_stale_rules(record)
    tags = [*_own_tags(record).items(), *record.other_tags]
    tags += [(UNDONE, line) for line in _undone(record).splitlines()]
    head = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags)
    title = f"{record.title}\n\n" if record.title else ""
    first_note = str(record.notes.get(0, "")).removeprefix(" ")
    opening = f"\n{first_note}" if first_note else ""
    moves = _moves(record, record.game.turns, earlier=0)
    return f"{title}{head}{opening}{moves}\n{record.result}\n"


def write_shared(record: Record) -> str:
    """Returns the game as it stands, without what was taken back or concerns only this folder."""
    history = record.history.copy()
    history.actions = history.done
    notes = record.notes_until(record.game.turn_count)
    record = replace(record, is_set_aside=False, split_from="", save_order=0)
    return write_record(replace(record, history=history, notes=notes))


def differ_only_in_details(first: str, second: str) -> bool:
    """Returns whether two written records are one, but for what changes with nothing played."""
    return first == second or _DETAIL.sub("", first) == _DETAIL.sub("", second)


def _moves(record: Record, turns: list[Turn], earlier: int) -> str:
    """Returns the turns with their notes, a numbered move to a line. So many came `earlier`."""
    words = list(map(_notation, turns))
    for count, note in record.notes.items():
        if earlier < count <= earlier + len(words):
            words[count - earlier - 1] += str(note)
    # During Black's head start Black is to move, but the game itself will begin with White.
    black_began = record.game.start.to_move is Side.BLACK and not record.history.free_steps_left
    moves_done, is_blacks_turn = divmod(earlier + 1 if black_began else earlier, 2)
    text = ""
    if words and is_blacks_turn:
        text = f" {words.pop(0)}" if earlier else f"\n1... {words.pop(0)}"
        moves_done += 1
    moves = enumerate(zip_longest(words[::2], words[1::2], fillvalue=""), moves_done + 1)
    lines = [f"\n{number}. {white} {black}" for number, (white, black) in moves]
    return text + "".join(lines).rstrip(" ")


def _undone(record: Record) -> str:
    """Returns what was taken back, in order: free steps, moves, and the rest in angle brackets."""
    actions, free_steps = record.history.undone, record.history.free_steps_left
    text, turn_count = " ".join(map(str, actions[:free_steps])), record.game.turn_count
    for is_turn, run in groupby(actions[free_steps:], lambda action: isinstance(action, Turn)):
        if is_turn:
            turns = cast(list[Turn], list(run))
            text += _moves(record, turns, earlier=turn_count)
            turn_count += len(turns)
        else:
            text += "".join(f" <{_declared(action)}>" for action in run)
    return text.strip()


def _declared(action: Action) -> str:
    if not isinstance(action, Outcome):
        return "finish"
    return action.result if action.is_stated else f"{action.result} {action.reason}"


def _own_tags(record: Record) -> dict[str, str]:
    """Returns those that this program works out, in the order that it writes them."""
    history, game, call = record.history, record.game, record.game.finish_call
    played, seconds = record.last_played, record.seconds_left
    tags = {
        "Format": NEWEST_FORMAT,
        "Date": record.date,
        "White": record.white,
        "Black": record.black,
        "Computer": record.computer,
        **rule_tags(game),
        "Clock": record.clock,
        "FinishCalled": call and f"{call.turn_count} {call.earlier_rules.ties}",
        "Result": record.result,
        "Termination": game.outcome.reason if game.outcome and not game.outcome.is_stated else None,
        "GameId": record.game_id,
        "MatchId": record.match,
        "Unrated": "yes" if record.is_practice else None,
        "PracticeId": record.practice_id,
        "SetAside": "yes" if record.is_set_aside else None,
        "SplitFrom": record.split_from,
        "LastPlayed": played and played.isoformat(" ", "milliseconds"),
        "SaveOrder": record.save_order or None,
        "CoachWarns": record.coach,
        "HeadStart": record.head_start,
        "FreeSteps": " ".join(map(str, history.free_steps_made)),
        "FreeStepsLeft": history.free_steps_left or None,
        "TimeLeft": None if seconds is None else f"{game.turn_count} {seconds}",
    }
    return {name: str(value) for name, value in tags.items() if value not in _LEFT_UNSAID}


def _escaped(value: str) -> str:
    return printable(value).replace("\\", "\\\\").replace('"', '\\"')
