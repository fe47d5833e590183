"""Setting up a game, a line at a time. An empty line starts it."""

from collections.abc import Iterable
from typing import TypeVar

from krgle.opponent.levels import Level
from krgle.plain.dialogue import ask, is_word, say
from krgle.play.computer import Computer
from krgle.play.language import _
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.play.wording import terms
from krgle.play.wording.files import damage_told
from krgle.play.wording.summary import game_summary, players_told
from krgle.records.saved import latest_unfinished
from krgle.rules import PUBLISHED, Blanks, Captures, Game, InputError, Pattern, Side
from krgle.rules.errors import N_
from krgle.rules.ruleset import parse_limit
from krgle.rules.text import excerpt

Word = TypeVar("Word", bound=str)


class PlainMenu:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._computer: Computer | None = None

    def run(self) -> Session | None:
        """The game to play, or None if the player quits."""
        saved, damaged = latest_unfinished()
        self._introduce()
        say(*map(damage_told, damaged))
        if saved:
            game = f"{players_told(saved.record, 40)}, {game_summary(saved.record.game)}"
            say(_("Type continue to go back to {game}.").format(game=game))
        while not is_word(line := ask(self._question()), N_("quit")):
            if saved and is_word(line, N_("continue")):
                return Session.from_saved(saved)
            try:
                if not self._adjust(line):
                    return self._start(line)
            except InputError as error:
                say(terms.refusal(error))
        return None

    def _introduce(self) -> None:
        say(_("Step diagonally, capture, and be first to build your pattern in the centre."))
        for number, pattern in enumerate(PUBLISHED, 1):
            name, steps = terms.pattern_name(pattern), terms.step_count(pattern.fewest_steps)
            say(f"{number}. {name}, {steps}: {terms.square_list(pattern.squares)}")
        say(
            _("To change a setting first, type a line like one of these:"),
            "limit 40; limit none; blanks lenient; captures one; white Ala; black Ola",
            f"computer {'|'.join(Level)} [white]",
        )

    def _question(self) -> str:
        rules = self._settings.rules
        choices = [terms.pattern_name(rules.pattern), terms.limit_name(rules.limit)]
        choices += [f"blanks {rules.blanks}"] * (rules.blanks is not Blanks.EMPTY)
        choices += [f"captures {rules.captures}"] * (rules.captures is not Captures.ALL)
        if self._computer:
            choices.append(
                _("computer, {level}").format(level=terms.level_name(self._computer.level))
            )
        return _("Type a pattern's name or number, or press Enter for: {choices}.").format(
            choices=", ".join(choices)
        )

    def _adjust(self, line: str) -> bool:
        """Whether the line was a setting. Settings are named as the command line's flags are."""
        name, _space, value = line.partition(" ")
        match name.lower():
            case "limit":
                self._settings.remember(limit=parse_limit(value))
            case "blanks":
                self._settings.remember(blanks=_one_of(Blanks, value))
            case "captures":
                self._settings.remember(captures=_one_of(Captures, value))
            case "white" | "black":
                self._settings.remember(**{name.lower(): value.strip()})
            case "computer":
                level, _space, side = value.strip().partition(" ")
                self._computer = Computer(_one_of(Side, side or Side.BLACK), _one_of(Level, level))
            case "help" | "?":
                self._introduce()
            case _:
                return False
        return True

    def _start(self, line: str) -> Session:
        settings = self._settings
        if line:
            named = {terms.pattern_name(pattern): pattern for pattern in PUBLISHED}
            named |= {str(number): pattern for number, pattern in enumerate(PUBLISHED, 1)}
            settings.remember(pattern=named.get(line.lower()) or Pattern.parse(line))
        return Session.new(Game(settings.rules), settings.white, settings.black, self._computer)


def _one_of(words: Iterable[Word], typed: str) -> Word:
    for word in words:
        if is_word(typed.strip(), word):
            return word
    raise InputError(
        N_('"{word}" is not one of {choices}'), word=excerpt(typed), choices=", ".join(words)
    )
