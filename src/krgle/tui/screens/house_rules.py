"""What the menu keeps off its first screen: the house rules, and a pattern of your own."""

from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, HorizontalGroup

from krgle.analysis.walkover import is_walkover
from krgle.rules import InputError, Pattern, Rules, Side
from krgle.rules.clock import TimeControl
from krgle.rules.head_start import MOST_STEPS, HeadStart
from krgle.rules.ruleset import WORD_RULES, parse_limit
from krgle.rules.squares import CENTRE_ROWS
from krgle.text import terms
from krgle.text.language import N_, _
from krgle.text.names import Names
from krgle.tui.context import Context
from krgle.tui.drawing.board import pattern_tiles
from krgle.tui.drawing.tiles import tile_width
from krgle.tui.keys import key
from krgle.tui.screens.dialogs import Dialog
from krgle.tui.widgets.board import Miniature
from krgle.tui.widgets.controls import Choice, Label, TextField
from krgle.tui.widgets.patterns import PatternCards

_CLOCKS = (TimeControl(3, 2), TimeControl(5, 3), TimeControl(10, 5))
_LABEL_WIDTH = 16
_DONE = key("enter", "accept", help=N_("Done"))


class Terms(NamedTuple):
    rules: Rules
    clock: TimeControl | None
    head_start: HeadStart | None


class MoreRules(Dialog[Terms]):
    BINDINGS: ClassVar[list[BindingType]] = [
        _DONE,
        key("down", "app.focus_next"),
        key("up", "app.focus_previous"),
    ]

    def __init__(self, context: Context, chosen: Terms, names: Names) -> None:
        rules, clock, head_start = chosen
        super().__init__(context, _("More rules"))
        self._pattern = rules.pattern
        self._limit = TextField(str(rules.limit or ""), _("none"), selected=True)
        styles = context.look.styles
        self._choices = {
            name: Choice(
                _(terms.RULE_LABELS[name]),
                {it: _(terms.RULE_WORDS[it].choice) for it in words},
                getattr(rules, name),
                styles,
                _LABEL_WIDTH,
            )
            for name, words in WORD_RULES.items()
        }
        clocks = {it: str(it or _("none")) for it in (None, *_CLOCKS, clock)}
        self._clock = Choice(_("Clock for two"), clocks, clock, styles, _LABEL_WIDTH)
        players = {side: str(names[side]) if side else _("none") for side in (None, *Side)}
        self._weaker = Choice(
            _("Head start"), players, head_start.side if head_start else None, styles, _LABEL_WIDTH
        )
        counts = {count: str(count) for count in range(1, MOST_STEPS + 1)}
        self._steps = Choice(
            _("Free steps"), counts, head_start.steps if head_start else 4, styles, _LABEL_WIDTH
        )
        self._meaning = Label(id="meaning")

    def compose_answers(self) -> ComposeResult:
        yield HorizontalGroup(Label(_("Move limit"), classes="label"), self._limit, classes="row")
        yield from self._choices.values()
        yield from (self._clock, self._weaker, self._steps)
        yield self._meaning
        yield self.key_list("accept")

    def on_mount(self) -> None:
        self._explain()

    def on_input_changed(self) -> None:
        self._explain()

    def on_choice_changed(self) -> None:
        self._explain()

    def action_accept(self) -> None:
        with suppress(InputError):
            weaker = self._weaker.value
            head_start = HeadStart(weaker, self._steps.value) if weaker else None
            self.dismiss(Terms(self._rules(), self._clock.value, head_start))

    def _rules(self) -> Rules:
        limit = parse_limit(self._limit.value.strip() or "none")
        words: dict[str, Any] = {name: choice.value for name, choice in self._choices.items()}
        return Rules(self._pattern, limit=limit, **words)

    def _explain(self) -> None:
        styles = self.context.look.styles
        try:
            rules = self._rules()
        except InputError as error:
            self._meaning.show((terms.refusal(error), styles.problem))
            return
        in_force = [(line, "") for line in terms.rules_in_force(rules)]
        if clock := self._clock.value:
            template = _("Each side has {minutes} min, and gains {increment} s with each turn.")
            in_force.append((template.format(**clock._asdict()), ""))
        self._steps.display = self._weaker.value is not None
        if self._weaker.value:
            in_force.append((_("The weaker player makes these steps before the game."), ""))
        self._meaning.show(*in_force)


class PatternPicker(Dialog[Pattern]):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "accept", help=N_("Play"))]
    STANDS_OVER_PANEL = False

    def __init__(self, context: Context, question: str, pattern: Pattern) -> None:
        super().__init__(context, question)
        self._cards = PatternCards(context.look, pattern, context.settings.own_pattern)
        self._cards.fit(0, 0, context.look)

    def compose_answers(self) -> ComposeResult:
        yield from (self._cards, self.key_list("accept"))

    def action_accept(self) -> None:
        if self._cards.pattern:
            self.dismiss(self._cards.pattern)
        else:
            self.on_pattern_cards_own_clicked()

    def on_pattern_cards_own_clicked(self) -> None:
        self.app.push_screen(
            PatternEditor(self.context, self._cards.own),
            lambda pattern: self._cards.choose_own(pattern) if pattern else None,
        )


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
            self.dismiss(Pattern(self._squares))

    def _show(self) -> None:
        squares, cursor = self._squares, CENTRE_ROWS[self._row][self._column]
        self._grid.show(pattern_tiles(squares, squares, cursor=cursor))
        text, warning = _("Put down at least one stone: click, or use the arrows."), ""
        if squares:
            steps = terms.step_count(Pattern(squares).fewest_steps)
            text = _("Unopposed, this takes {steps}.").format(steps=steps)
            if is_walkover(Pattern(squares)):
                warning = _("Hardly a game: White simply walks there.")
        self._steps.show((text, ""), (warning, self.context.look.styles.problem))
