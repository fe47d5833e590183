"""Setting up a game, a line at a time. An empty line starts it."""

from dataclasses import replace

from krgle.opponent.levels import Computer, Level
from krgle.plain import reports
from krgle.plain.dialogue import LONGEST_NAME, ask, is_word, one_of, say
from krgle.play.destination import Destination, OpenGame, Page, Puzzles
from krgle.play.match import start_game
from krgle.play.new_game import NewGame
from krgle.play.player import computer_among, seated
from krgle.play.resume import latest_unfinished
from krgle.play.session import Session
from krgle.play.settings import Settings
from krgle.rules import PUBLISHED, InputError, Kind, Pattern, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import HeadStart
from krgle.rules.ruleset import HOUSE_RULES, WORD_RULES, parse_limit
from krgle.text import terms
from krgle.text.files import describe_damage, describe_players, game_kind, record_summary
from krgle.text.language import N_, _
from krgle.text.names import level_name, names_in_record

_SETTINGS = (
    *HOUSE_RULES,
    *Kind,
    "clock",
    N_("head-start"),
    "white",
    "black",
    N_("computer"),
    "ladder",
    "help",
)
_WAYS_OUT: dict[str, Destination | None] = {
    N_("saved"): Page.SAVED_GAMES,
    N_("learn"): Page.LESSONS,
    N_("puzzles"): Puzzles(),
    N_("quit"): None,
}
# Words of the rules and settings that no screen shows under these names.
WORDS = (
    *(N_("limit"), N_("blanks"), N_("captures"), N_("ties"), N_("all"), N_("one"), N_("lead")),
    *(N_("classic"), N_("quick"), N_("clock"), N_("white"), N_("black")),
    *(N_("empty"), N_("lenient")),
)


class PlainMenu:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._choices = settings, NewGame.remembered(settings)
        self._names = {Side.WHITE: settings.white, Side.BLACK: settings.black}
        """Those typed, even for a side that the computer has for now."""

    def greet(self) -> None:
        unfinished, damaged = latest_unfinished()
        self._introduce()
        say(*map(describe_damage, damaged))
        if unfinished and unfinished.is_new:
            record = unfinished.record
            game = f"{describe_players(record, LONGEST_NAME)}, {game_kind(record)}"
            say(_("Type continue for the rematch: {game}.").format(game=game))
        elif unfinished:
            game = record_summary(unfinished.record, LONGEST_NAME)
            say(_("Type continue to go back to {game}.").format(game=game))

    def run(self) -> Destination | None:
        """Returns what the player chose, or None to quit."""
        while True:
            line = ask(self._question())
            if way_out := next((word for word in _WAYS_OUT if is_word(line, word)), None):
                return _WAYS_OUT[way_out]
            # The game is read afresh, since another window may have played on in it.
            if is_word(line, N_("continue")) and (session := latest_unfinished().session):
                return OpenGame(session)
            try:
                if not self._adjust(line):
                    return OpenGame(self._start(line))
            except InputError as error:
                say(terms.refusal(error))

    def _introduce(self) -> None:
        say(_("Step diagonally, capture, and be first to build your pattern in the centre."))
        for number, pattern in enumerate(PUBLISHED, 1):
            name, steps = terms.pattern_name(pattern), terms.step_count(pattern.fewest_steps)
            say(f"{number}. {name}, {steps}: {terms.square_list(pattern.squares)}")
        say(
            *(f"{terms.kind_name(kind)}: {terms.kind_summary(kind)}" for kind in Kind),
            _("To change a setting first, type a line like one of these:"),
            _("quick; classic; ties lead; clock 5+3; clock none"),
            _("head-start white 4; head-start none"),
            _("limit 40; limit none; blanks lenient; captures one; white Ala; black Ola"),
            _("computer casual; computer expert white (or beginner, strong)"),
            _("Or type saved, learn, puzzles or ladder."),
        )

    def _question(self) -> str:
        rules, record = self._choices.rules, self._choices.record()
        parts = [terms.pattern_name(rules.pattern), terms.house_rules_summary(rules)]
        parts += terms.extras(record.clock, record.head_start, names_in_record(record))
        if record.computer:
            parts.append(_("computer, {level}").format(level=level_name(record.computer.level)))
        return _("Type a pattern's name or number, or press Enter for: {choices}.").format(
            choices=", ".join(parts)
        )

    def _adjust(self, line: str) -> bool:
        """Takes a setting, named as its flag is. Returns whether the line was one."""
        name, _space, value = line.partition(" ")
        setting = next((word for word in _SETTINGS if is_word(name, word)), name)
        chosen, is_none = self._choices, is_word(value, N_("none"))
        match setting:
            case "limit":
                chosen = chosen.with_rules(limit=None if is_none else parse_limit(value))
            case _ if setting in WORD_RULES:
                chosen = chosen.with_rules(**{setting: one_of(WORD_RULES[setting], value)})
            case Kind.CLASSIC | Kind.QUICK:
                chosen = replace(chosen, rules=Kind(setting).rules(chosen.rules.pattern))
            case "clock":
                chosen = replace(chosen, clock=None if is_none else TimeControl.parse(value))
            case "head-start":
                side, _space, steps = value.replace(":", " ").strip().partition(" ")
                head_start = None if is_none else HeadStart.parse(f"{one_of(Side, side)}:{steps}")
                chosen = chosen.with_head_start(*head_start or (None, 0))
            case Side.WHITE | Side.BLACK:
                self._names[Side(setting)] = value.strip()
                chosen = self._with_opponent(computer_among(chosen.players))
            case "computer":
                level, _space, side = value.strip().partition(" ")
                computer = Computer(one_of(Side, side or Side.BLACK), one_of(Level, level))
                chosen = self._with_opponent(computer)
            case "ladder":
                say(*reports.whole_ladder())
            case "help" | "?":
                self._introduce()
            case _:
                return False
        self._choices = chosen
        chosen.remember(self._settings)
        return True

    def _with_opponent(self, computer: Computer | None) -> NewGame:
        white, black = self._names.values()
        return self._choices.with_players(*seated(white, black, computer))

    def _start(self, line: str) -> Session:
        chosen = self._choices
        if line:
            numbered = enumerate(PUBLISHED, 1)
            named = (each for n, each in numbered if line == str(n) or is_word(line, str(each)))
            chosen = chosen.with_rules(pattern=next(named, None) or Pattern.parse(line))
            chosen.remember(self._settings)
        return start_game(chosen)
