"""Everything to agree on before a game."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll

from krgle.opponent.levels import Level
from krgle.play.computer import Computer
from krgle.play.language import _
from krgle.play.settings import OFFERED_LIMIT, Settings
from krgle.play.wording import terms
from krgle.play.wording.patterns import expectation
from krgle.rules import Blanks, Captures, Rules, Side
from krgle.tui.widgets.option_row import OptionRow
from krgle.tui.widgets.pattern_cards import PatternCards
from krgle.tui.widgets.text import Text
from krgle.tui.widgets.text_field import TextField


class SetupForm(VerticalScroll, can_focus=False, inherit_bindings=False):
    def __init__(self, settings: Settings, computer: Computer | None) -> None:
        super().__init__()
        self.cards = PatternCards(settings.pattern, settings.own_pattern)
        self._white = TextField(settings.white, _("name, if you like"))
        self._black = TextField(settings.black, _("name, if you like"))
        levels: dict[Level | None, str] = {level: terms.level_name(level) for level in Level}
        self._opponent = OptionRow(
            _("Opponent"),
            {None: _("a friend")} | levels,
            computer.level if computer else None,
            lambda level: (
                "" if level else _("Two at one keyboard. The other four are the computer's levels.")
            ),
        )
        self._side = OptionRow(
            _("You play"),
            {side: terms.side_name(side) for side in Side},
            computer.side.opponent if computer else Side.WHITE,
        )
        limits = (None, OFFERED_LIMIT, settings.limit)
        self._limit = OptionRow(
            _("Length"),
            {limit: terms.limit_name(limit) for limit in limits},
            settings.limit,
            lambda _limit: _("Good defence can last for ever; a limit makes sure of an end."),
        )
        self._blanks = OptionRow(
            _("Blanks"),
            {Blanks.EMPTY: _("empty"), Blanks.LENIENT: _("lenient")},
            settings.blanks,
            terms.blanks_rule,
        )
        self._captures = OptionRow(
            _("Captures"),
            {Captures.ALL: _("all lines"), Captures.ONE: _("one line")},
            settings.captures,
            terms.captures_rule,
        )
        self._side.display = computer is not None
        self._expectation = Text(self._expectation_text(), classes="expectation")

    @property
    def rules(self) -> Rules | None:
        """None while the players' own pattern is chosen but not yet drawn."""
        if not self.cards.pattern:
            return None
        return Rules(
            self.cards.pattern, self._blanks.value, self._captures.value, self._limit.value
        )

    @property
    def names(self) -> tuple[str, str]:
        return self._white.value, self._black.value

    @property
    def computer(self) -> Computer | None:
        level = self._opponent.value
        return Computer(self._side.value.opponent, level) if level else None

    def remember_in(self, settings: Settings) -> None:
        settings.remember(
            pattern=self.cards.pattern or settings.pattern,
            own_pattern=self.cards.own,
            limit=self._limit.value,
            blanks=self._blanks.value,
            captures=self._captures.value,
            white=self._white.value,
            black=self._black.value,
        )

    def compose(self) -> ComposeResult:
        yield self.cards
        yield self._expectation
        yield from (self._opponent, self._side, self._limit, self._blanks, self._captures)
        with Horizontal(id="names"):
            yield Text(terms.side_name(Side.WHITE), "strong", classes="label")
            yield self._white
            yield Text(terms.side_name(Side.BLACK), "strong", classes="label second")
            yield self._black

    def on_chooser_changed(self) -> None:
        self._side.display = self._opponent.value is not None
        self._expectation.show(self._expectation_text())

    def _expectation_text(self) -> str:
        if self.cards.is_own_chosen or not self.rules:
            return _("Any shape in the centre will do. Press e to draw it.")
        return "\n".join(expectation(self.rules))
