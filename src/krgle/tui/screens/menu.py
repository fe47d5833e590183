"""The first screen. It asks three things, and Enter alone starts a game."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Input
from textual.worker import get_current_worker

from krgle.learn.ladder import Ladder
from krgle.opponent.levels import Level
from krgle.play.players import Computer
from krgle.play.session import Session
from krgle.records.saved import latest_unfinished
from krgle.rules import Game, Kind, Pattern, Rules, Side
from krgle.rules.clock import TimeControl
from krgle.text import terms
from krgle.text.files import describe_damage, describe_players, game_length
from krgle.text.ladder import describe_rung_briefly, describe_suggestion
from krgle.text.language import LANGUAGES, N_, _, current_language, use_language
from krgle.tui.keys import key
from krgle.tui.screens.base import Context, FullScreen, OpenGame, bindings_for
from krgle.tui.widgets.controls import Choice, FormRow, KeyList, Label, TextField
from krgle.tui.widgets.patterns import PatternCards

_TITLE = (
    "█ ▄▀ █▀▀▄ █▀▀▀ ▄▀▀▀ █   █▀▀▀    ▄▀▀▀ ▀▀▀█ ▄▀▀▄ ▄▀▀▀ █  █ ▄▀▀▄ █   █ █▀▀▀\n"
    "█▀▄  █▀█  █▀▀  █ ▀█ █   █▀▀      ▀▀▄ ▄▀▀  █▀▀█ █    █▀▀█ █  █ █▄▀▄█ █▀▀ \n"
    "▀  ▀ ▀  ▀ ▀▀█▀  ▀▀▀ ▀▀▀ ▀▀▀▀    ▀▀▀  ▀▀▀▀ ▀  ▀  ▀▀▀ ▀  ▀  ▀▀  ▀   ▀ ▀▀▀▀"
)
_FORM_WIDTH, _ROWS_NEEDED, _ROWS_FOR_ROOMY = 79, 23, 7
_TIME_TO_PAINT = 0.1
_ENTRIES = ("app.learn", "app.puzzles", "app.saved_games", "set_up")
_BETWEEN_ROWS = N_("Move between the rows")


class MenuScreen(FullScreen):
    AUTO_FOCUS = "PatternCards"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "start", N_("play"), N_("Play")),
        key("down,tab", "app.focus_next", N_("choose"), _BETWEEN_ROWS, shown_as="↑↓←→"),
        key("up,shift+tab", "app.focus_previous"),
        key("escape", "leave_field", N_("done")),
        key("e", "edit_pattern", help=N_("Draw a pattern of your own")),
        key("o", "more_rules", help=N_("More rules")),
        key("c", "resume", help=N_("Continue the last game")),
        key("l", "app.learn", help=N_("Learn the game")),
        key("z", "app.puzzles", help=N_("Puzzles")),
        key("p", "set_up", help=N_("Set up a position")),
        key("s", "app.saved_games", help=N_("Saved games")),
        # Each language is offered in its own words, so the catalogue has this as "English".
        key("j", "next_language", N_("Polski"), N_("Switch language")),
    ]

    def __init__(self, context: Context, computer: Computer | None = None) -> None:
        super().__init__(context)
        settings, look = context.settings, context.look
        self._title = Label(id="title")
        self._cards = PatternCards(look, settings.rules.pattern, settings.own_pattern)
        self._clock = settings.clock
        self._other_rules = None if settings.rules.kind else settings.rules
        """House rules that make neither kind of game, whatever their pattern."""
        kinds = {kind: self._kind_label(kind) for kind in (*Kind, None)}
        self._kind = Choice(kinds, settings.rules.kind, id="kind")
        levels: dict[Level | None, str] = {level: terms.level_name(level) for level in Level}
        self._opponent = Choice(
            {None: _("a friend")} | levels, computer.level if computer else None
        )
        sides = {side: terms.side_name(side) for side in Side}
        self._side = Choice(sides, computer.side.opponent if computer else Side.WHITE)
        self._side_row = FormRow(_("You play"), self._side)
        self._ladder: Ladder | None = None
        self._rungs = Label(id="rungs")
        self._ladder_row = FormRow(_("Ladder"), self._rungs, id="ladder-row")
        self._white = TextField(settings.white, terms.side_name(Side.WHITE))
        self._black = TextField(settings.black, terms.side_name(Side.BLACK))
        self._starts = KeyList(look, id="starts")

    @property
    def rules(self) -> Rules:
        pattern, kind = self._cards.pattern or self.context.settings.rules.pattern, self._kind.value
        if self._other_rules and not kind:
            return replace(self._other_rules, pattern=pattern)
        return (kind or Kind.CLASSIC).rules(pattern)

    @property
    def _computer(self) -> Computer | None:
        level = self._opponent.value
        return Computer(self._side.value.opponent, level) if level else None

    def compose_content(self) -> ComposeResult:
        look, settings = self.context.look, self.context.settings
        tagline = _("Step diagonally, capture, and be first to build your pattern in the centre.")
        entries = KeyList(look, id="entries")
        is_new = not (settings.has_played or settings.lessons_done)
        entries.show(
            bindings_for(self, *_ENTRIES), {"app.learn": _("New? Learn the game")} if is_new else {}
        )
        self._starts.show(bindings_for(self, "start"))
        with VerticalScroll(id="menu", can_focus=False):
            yield from (self._title, Label(tagline, look.styles.quiet, id="tagline"), self._cards)
            with Center(), VerticalGroup(id="form"):
                yield FormRow(_("Game"), self._kind, id="kind-row")
                yield FormRow(_("Opponent"), self._opponent)
                yield FormRow(_("Names"), self._white, self._black)
                yield HorizontalGroup(self._starts, entries, id="doors")

    def footer_actions(self) -> list[str]:
        if isinstance(self.focused, Input):
            return ["start", "leave_field"]
        return ["app.focus_next", "next_language"]

    def fit(self, width: int, height: int) -> None:
        look, spare = self.context.look, height - _ROWS_NEEDED
        is_roomy = spare >= _ROWS_FOR_ROOMY and width >= len(_TITLE) // 3 and not look.ascii_only
        small_title = "KREGLE SZACHOWE" if look.ascii_only else "KRĘGLE SZACHOWE"
        self._title.show((_TITLE if is_roomy else small_title, look.styles.accent))
        self._cards.fit(width, spare - _ROWS_FOR_ROOMY * is_roomy)
        self.set_class(is_roomy, "-roomy")
        self.set_class(width < _FORM_WIDTH, "-narrow")

    def on_mount(self) -> None:
        # After the first paint and on a thread, so that no number of saved games delays launch.
        self.call_after_refresh(self.set_timer, _TIME_TO_PAINT, self._look_for_unfinished)
        self.on_radio_set_changed()

    def on_radio_set_changed(self) -> None:
        is_asked = self._side_row.display = self._opponent.value is not None
        if is_asked and not self._side_row.parent:
            self.query_one("#form").mount(self._side_row, self._ladder_row, after=1)
            self._load_ladder()
        self._show_ladder()

    def on_click(self, event: events.Click) -> None:
        if self._kind.value_of(event.widget) == [None]:
            self.action_more_rules()

    def on_pattern_cards_own_clicked(self) -> None:
        self.action_edit_pattern()

    def action_leave_field(self) -> None:
        self._cards.focus()

    def action_start(self) -> None:
        if not (self._kind.value or self._other_rules):
            self.action_more_rules()
        elif not self._cards.pattern:
            self.action_edit_pattern()
        else:
            self._remember()
            self.post_message(OpenGame(self._seat(Game(self.rules))))

    def action_set_up(self) -> None:
        from krgle.tui.screens.setup import SetupScreen

        self.app.push_screen(SetupScreen(self.context, self.rules, self._seat))

    def action_edit_pattern(self) -> None:
        from krgle.tui.screens.house_rules import PatternEditor

        self.app.push_screen(PatternEditor(self.context, self._cards.own), self._use_pattern)

    def action_more_rules(self) -> None:
        from krgle.tui.screens.house_rules import MoreRules

        self.app.push_screen(MoreRules(self.context, self.rules, self._clock), self._use_rules)

    def action_resume(self) -> None:
        # Read afresh: another running copy may have played on since the menu appeared.
        if saved := latest_unfinished()[0]:
            self.post_message(OpenGame(Session.from_saved(saved)))

    def action_next_language(self) -> None:
        code = next(code for code in LANGUAGES if code != current_language())
        self._remember()
        self.context.settings.remember(language=code)
        use_language(code)
        self.app.switch_screen(MenuScreen(self.context, self._computer))

    def _seat(self, game: Game) -> Session:
        return Session.new(game, self._white.value, self._black.value, self._computer, self._clock)

    def _kind_label(self, kind: Kind | None) -> Content:
        name, summary = _("More rules"), _("House rules of your own choosing")
        if kind:
            name, summary = terms.kind_name(kind), terms.kind_summary(kind)
        elif self._other_rules:
            summary = terms.house_rules_summary(self._other_rules, self._clock)
        elif self._clock:
            summary = terms.clock_name(self._clock)
        return Content.assemble(name, "\n", (summary, self.context.look.styles.detail))

    def _use_pattern(self, pattern: Pattern | None) -> None:
        if pattern:
            self._cards.choose_own(pattern)

    def _use_rules(self, answer: tuple[Rules, TimeControl | None] | None) -> None:
        rules, self._clock = answer or (self.rules, self._clock)
        if not rules.kind:
            self._other_rules = rules
        self._kind.relabel(None, self._kind_label(None))
        self._kind.value = rules.kind

    def _remember(self) -> None:
        self.context.settings.remember(
            rules=self.rules,
            clock=self._clock,
            own_pattern=self._cards.own,
            white=self._white.value,
            black=self._black.value,
        )

    def _show_ladder(self) -> None:
        """Only to someone who is choosing a level, and has played one."""
        ladder, chosen, styles = self._ladder, self._opponent.value, self.context.look.styles
        self._ladder_row.display = bool(chosen and ladder and ladder.games)
        if ladder:
            rungs = Content("  ").join(
                Content.styled(
                    describe_rung_briefly(ladder, it), "" if it is chosen else styles.quiet
                )
                for it in Level
            )
            key_to_rungs = _("won-drawn-lost"), styles.quiet
            advice = describe_suggestion(ladder), styles.accent
            self._rungs.show(rungs, Content.assemble(key_to_rungs, "  ", advice))

    @work
    async def _load_ladder(self) -> None:
        self._ladder = await asyncio.to_thread(Ladder.load)
        self._show_ladder()

    @work(thread=True)
    def _look_for_unfinished(self) -> None:
        worker = get_current_worker()
        saved, damaged = latest_unfinished(lambda: worker.is_cancelled)
        labels = {}
        if saved:
            game = f"{describe_players(saved.record, 8)}, {game_length(saved.record)}"
            labels["resume"] = _("Continue: {game}").format(game=game)
        if damaged:
            labels["app.saved_games"] = describe_damage(damaged[0])
        if labels:
            self.call_later(lambda: self._starts.show(bindings_for(self, "start", *labels), labels))
