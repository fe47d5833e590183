"""Dialogs that set up a game: the house rules, a pattern of your own, and a rematch's terms."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, HorizontalGroup

from krgle.analysis.walkover import is_walkover
from krgle.play.match import Proposal
from krgle.play.new_game import NewGame
from krgle.rules import InputError, Kind, Pattern, Rules
from krgle.rules.ruleset import WORD_RULES, parse_limit
from krgle.rules.squares import CENTRE_ROWS, DARK, contains
from krgle.text import terms
from krgle.text.language import N_, _
from krgle.tui.context import Context
from krgle.tui.drawing.board import pattern_tiles
from krgle.tui.drawing.tiles import tile_width
from krgle.tui.keys import key
from krgle.tui.screens.dialogs import Dialog
from krgle.tui.widgets.board import Miniature
from krgle.tui.widgets.controls import Choice, Label, TextField
from krgle.tui.widgets.extras import Extras
from krgle.tui.widgets.patterns import PatternCards

_LABEL_WIDTH = 32
_DONE = key("enter", "accept", help=N_("Done"))
_BETWEEN_ROWS = [key("down", "app.focus_next"), key("up", "app.focus_previous")]


class MoreRules(Dialog[Rules]):
    BINDINGS: ClassVar[list[BindingType]] = [_DONE, *_BETWEEN_ROWS]

    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context, _("More rules"))
        self._pattern = rules.pattern
        self._limit = TextField(str(rules.limit or ""), _("never"), selected=True)
        self._choices = {
            name: Choice(
                _(terms.RULE_LABELS[name]),
                {word: _(terms.RULE_WORDS[word].choice) for word in words},
                getattr(rules, name),
                context.look.styles,
                _LABEL_WIDTH,
            )
            for name, words in WORD_RULES.items()
        }
        self._meaning = Label(id="meaning")

    def compose_answers(self) -> ComposeResult:
        label = Label(_("Count points after move"), classes="label")
        yield HorizontalGroup(label, self._limit, classes="row")
        yield from (*self._choices.values(), self._meaning, self.key_list("accept"))

    @on(events.Mount)
    @on(TextField.Changed)
    @on(Choice.Changed)
    def _explain(self) -> None:
        try:
            self._meaning.show(*((line, "") for line in terms.rules_in_force(self._rules())))
        except InputError as error:
            self._meaning.show((terms.refusal(error), self.context.look.styles.problem))

    def action_accept(self) -> None:
        with suppress(InputError):
            self.dismiss(self._rules())

    def _rules(self) -> Rules:
        limit = parse_limit(self._limit.value.strip() or "none")
        words: dict[str, Any] = {name: choice.value for name, choice in self._choices.items()}
        return Rules(self._pattern, limit=limit, **words)


class NextGame(Dialog[NewGame]):
    """Sets the pattern, the kind, the clock and the head start of a game that has not begun."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "accept", help=N_("Play")),
        *_BETWEEN_ROWS,
    ]
    STANDS_OVER_PANEL = False

    def __init__(self, context: Context, proposal: Proposal) -> None:
        super().__init__(context, proposal.question)
        look, choices = context.look, proposal.choices
        self._proposal, self._extras = proposal, Extras(choices, proposal.names, look.styles)
        rules = choices.rules
        kinds = {kind.rules(rules.pattern): terms.kind_name(kind) for kind in Kind}
        kinds.setdefault(rules, _("More rules"))
        self._kind = Choice(_("Game"), kinds, rules, look.styles)
        self._reason = Label(proposal.reason, look.styles.quiet)
        self._cards = PatternCards(look, choices.rules.pattern, context.settings.own_pattern)
        self._cards.fit(0, 0, look)

    def compose_answers(self) -> ComposeResult:
        yield from (self._cards, self._kind, *self._extras, self._reason, self.key_list("accept"))

    def on_choice_changed(self) -> None:
        self._extras.show(self._extras.applied_to(self._proposal.choices), self._proposal.names)

    def action_accept(self) -> None:
        if pattern := self._cards.pattern:
            choices = self._extras.applied_to(self._proposal.choices)
            self.dismiss(replace(choices, rules=replace(self._kind.value, pattern=pattern)))
        else:
            self.on_pattern_cards_own_clicked()

    def on_pattern_cards_own_clicked(self) -> None:
        self.app.push_screen(PatternEditor(self.context, self._cards.own), self._cards.choose_own)


class PatternEditor(Dialog[Pattern]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left", "move(-1, 0)"),
        key("right", "move(1, 0)"),
        key("up", "move(0, -1)"),
        key("down", "move(0, 1)"),
        key("space", "toggle_stone", help=N_("Put down or lift a stone")),
        _DONE,
    ]
    STANDS_OVER_PANEL = False
    _TILE_HEIGHT = 2

    def __init__(self, context: Context, pattern: Pattern | None) -> None:
        super().__init__(context, _("Your own pattern, as White sees it"))
        self._squares = pattern.squares if pattern else 0
        self._column = self._row = 1
        self._grid = Miniature(pattern_tiles(0, 0), self._TILE_HEIGHT, context.look)
        self._steps = Label(id="steps")

    def compose_answers(self) -> ComposeResult:
        self._show()
        yield from (Center(self._grid), self._steps, self.key_list("toggle_stone", "accept"))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._grid:
            x, y = event.screen_offset - self._grid.region.offset
            self._column, self._row = x // tile_width(self._TILE_HEIGHT), y // self._TILE_HEIGHT
            self.action_toggle_stone()

    def action_move(self, right: int, down: int) -> None:
        self._column = max(0, min(self._column + right, 2))
        self._row = max(0, min(self._row + down, 2))
        self._show()

    def action_toggle_stone(self) -> None:
        self._squares ^= 1 << CENTRE_ROWS[self._row][self._column]
        self._show()

    def action_accept(self) -> None:
        if self._squares:
            self.context.settings.own_pattern = Pattern(self._squares)
            self.context.settings.save()
            self.dismiss(Pattern(self._squares))

    def _show(self) -> None:
        squares, cursor = self._squares, CENTRE_ROWS[self._row][self._column]
        rows = zip(pattern_tiles(squares, squares), CENTRE_ROWS, strict=True)
        self._grid.show(
            [
                [
                    tile._replace(dark=contains(DARK, square), cursor=square == cursor)
                    for tile, square in zip(*row, strict=True)
                ]
                for row in rows
            ]
        )
        text, warning = _("Put down at least one stone: click, or use the arrows."), ""
        if squares:
            steps = terms.step_count(Pattern(squares).fewest_steps)
            text = _("Unopposed, this takes {steps}.").format(steps=steps)
            if is_walkover(Pattern(squares)):
                warning = _("Hardly a game: White simply walks there.")
        self._steps.show((text, ""), (warning, self.context.look.styles.problem))
