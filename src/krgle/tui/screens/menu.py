"""The first screen. It asks three things, and Enter alone starts a game."""

import asyncio
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content

from krgle.opponent.levels import Computer, Level
from krgle.play.destination import OpenGame
from krgle.play.new_game import NewGame
from krgle.rules import Kind, Pattern, Rules, Side
from krgle.text import terms
from krgle.text.ladder import describe_suggestion
from krgle.text.language import LANGUAGES, N_, _, current_language, use_language
from krgle.text.names import Names, side_name
from krgle.tui.compat.input import TextEditor
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import BaseScreen, Open, bindings_for
from krgle.tui.widgets.controls import Choice, KeyList, Label, TextField
from krgle.tui.widgets.patterns import PatternCards

if TYPE_CHECKING:
    from krgle.play.scores import Ladder
    from krgle.tui.screens.house_rules import Terms

_TITLE = (
    "█ ▄▀ █▀▀▄ █▀▀▀ ▄▀▀▀ █   █▀▀▀    ▄▀▀▀ ▀▀▀█ ▄▀▀▄ ▄▀▀▀ █  █ ▄▀▀▄ █   █ █▀▀▀\n"
    "█▀▄  █▀█  █▀▀  █ ▀█ █   █▀▀      ▀▀▄ ▄▀▀  █▀▀█ █    █▀▀█ █  █ █▄▀▄█ █▀▀ \n"
    "▀  ▀ ▀  ▀ ▀▀█▀  ▀▀▀ ▀▀▀ ▀▀▀▀    ▀▀▀  ▀▀▀▀ ▀  ▀  ▀▀▀ ▀  ▀  ▀▀  ▀   ▀ ▀▀▀▀"
)
_FORM_WIDTH, _ROWS_NEEDED, _ROWS_FOR_ROOMY = 79, 23, 7
_TIME_TO_PAINT = 0.1
_ENTRIES = ("app.learn", "app.puzzles", "app.saved_games", "set_up")
_BETWEEN_ROWS = N_("Move between the rows")


class MenuScreen(BaseScreen):
    """Whatever reads or plays a game is imported after the first paint, when it is needed."""

    AUTO_FOCUS = "PatternCards"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "start", N_("play"), N_("Play")),
        key("down", "app.focus_next", N_("choose"), _BETWEEN_ROWS, shown_as="↑↓←→"),
        key("tab", "next_field", N_("next field")),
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

    def __init__(self, context: Context, choices: NewGame | None = None) -> None:
        super().__init__(context)
        settings, look = context.settings, context.look
        chosen = self._chosen = choices or NewGame.remembered(settings)
        """As the dialogs left them. The rows of the form have the rest."""
        computer = chosen.computer
        self._title = Label(id="title")
        self._cards = PatternCards(look, chosen.rules.pattern, settings.own_pattern)
        self._other_rules = None if chosen.rules.kind else chosen.rules
        """House rules that make neither kind of game, whatever their pattern."""
        styles = look.styles
        kinds = {kind: terms.kind_name(kind) if kind else _("More rules") for kind in (*Kind, None)}
        self._kind = Choice(_("Game"), kinds, chosen.rules.kind, styles)
        self._about_kind, self._rungs = Label(classes="about"), Label(classes="about")
        levels = {it: terms.level_name(it) if it else _("a friend") for it in (None, *Level)}
        self._opponent = Choice(_("Opponent"), levels, computer.level if computer else None, styles)
        sides = {side: side_name(side) for side in Side}
        side = computer.side.opponent if computer else Side.WHITE
        self._side = Choice(_("You play"), sides, side, styles)
        self._ladder: Ladder | None = None
        self._is_ladder_asked_for = False
        self._has_left = Event()
        """Stops the reading of saved games."""
        self._white = TextField(chosen.white, side_name(Side.WHITE))
        self._black = TextField(chosen.black, side_name(Side.BLACK))
        self._starts, self._extras = KeyList(styles, id="starts"), Label(id="extras")
        self._play = Label(f"► {_('Play')}  (Enter)", id="play")

    @property
    def rules(self) -> Rules:
        pattern, kind = self._cards.pattern or self.context.settings.rules.pattern, self._kind.value
        if self._other_rules and not kind:
            return replace(self._other_rules, pattern=pattern)
        # More rules starts from the kind that was last played.
        return (kind or self.context.settings.rules.kind or Kind.CLASSIC).rules(pattern)

    @property
    def choices(self) -> NewGame:
        level = self._opponent.value
        return replace(
            self._chosen,
            rules=self.rules,
            white=self._white.value,
            black=self._black.value,
            computer=Computer(self._side.value.opponent, level) if level else None,
        )

    @property
    def _names(self) -> Names:
        return Names(self._white.value.strip(), self._black.value.strip())

    def compose_content(self) -> ComposeResult:
        look, settings = self.context.look, self.context.settings
        entries = KeyList(look.styles, id="entries")
        is_new = not (settings.has_played or settings.lessons_done)
        labels = {"app.learn": _("New? Learn the game")} if is_new else {}
        entries.show_keys(bindings_for(self, *_ENTRIES), labels)
        self._show_choices()
        with VerticalScroll(id="menu", can_focus=False):
            yield from (self._title, self._cards)
            with Center(), VerticalGroup(id="form"):
                yield from (self._kind, self._about_kind, self._opponent, self._side, self._rungs)
                yield HorizontalGroup(
                    Label(_("Names"), classes="label"), self._white, self._black, classes="row"
                )
                yield self._extras
                yield HorizontalGroup(
                    VerticalGroup(self._play, self._starts, id="start"), entries, id="doors"
                )

    def footer_actions(self) -> list[str]:
        if isinstance(self.focused, TextEditor):
            return ["next_field", "start", "leave_field"]
        return ["app.focus_next", "next_language"]

    def fit(self, width: int, height: int) -> None:
        look, spare = self.context.look, height - _ROWS_NEEDED
        is_roomy = spare >= _ROWS_FOR_ROOMY and width >= len(_TITLE) // 3 and not look.ascii_only
        small_title = "KREGLE SZACHOWE" if look.ascii_only else "KRĘGLE SZACHOWE"
        tagline = _("Step diagonally, capture, and be first to build your pattern in the centre.")
        self._title.show(
            (_TITLE if is_roomy else small_title, look.styles.accent), (tagline, look.styles.quiet)
        )
        self._cards.fit(width, spare - _ROWS_FOR_ROOMY * is_roomy, look)
        self.set_class(is_roomy, "-roomy")
        self.set_class(width < _FORM_WIDTH, "-narrow")

    def on_mount(self) -> None:
        # After the first paint and on a thread, so that no number of saved games delays launch.
        self.call_after_refresh(self.set_timer, _TIME_TO_PAINT, self._look_for_unfinished)

    def on_unmount(self) -> None:
        self._has_left.set()

    def on_descendant_focus(self) -> None:
        self.show_footer()

    def on_input_changed(self) -> None:
        self._show_choices()

    def on_choice_changed(self) -> None:
        self._show_choices()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._play:
            self.action_start()
        elif event.widget is self._kind and not self._kind.value:
            self.action_more_rules()

    def on_pattern_cards_own_clicked(self) -> None:
        self.action_edit_pattern()

    def action_next_field(self) -> None:
        self.focus_next()

    def action_leave_field(self) -> None:
        self._cards.focus()

    def action_start(self) -> None:
        if not (self._kind.value or self._other_rules):
            self.action_more_rules()
        elif not self._cards.pattern:
            self.action_edit_pattern()
        else:
            self._has_left.set()
            from krgle.play.match import start_game

            self._remember()
            self.post_message(Open(OpenGame(start_game(self.choices, self.context.settings))))

    def action_set_up(self) -> None:
        from krgle.tui.screens.setup import SetupScreen

        self.app.push_screen(SetupScreen(self.context, self.choices))

    def action_edit_pattern(self) -> None:
        from krgle.tui.screens.house_rules import PatternEditor

        self.app.push_screen(PatternEditor(self.context, self._cards.own), self._use_pattern)

    def action_more_rules(self) -> None:
        from krgle.tui.screens.house_rules import MoreRules, Terms

        self.app.push_screen(
            MoreRules(
                self.context,
                Terms(self.rules, self._chosen.clock, self._chosen.head_start),
                self._names,
            ),
            self._use_rules,
        )

    def action_resume(self) -> None:
        from krgle.play.session import Session
        from krgle.records.saved import latest_unfinished

        # Read afresh: another running copy may have played on since the menu appeared.
        if saved := latest_unfinished()[0]:
            self.post_message(Open(OpenGame(Session.from_saved(saved))))

    def action_next_language(self) -> None:
        code = next(code for code in LANGUAGES if code != current_language())
        self.context.settings.language = code
        self._remember()
        use_language(code)
        self.app.switch_screen(MenuScreen(self.context, self.choices))

    def _use_pattern(self, pattern: Pattern | None) -> None:
        if pattern:
            self._cards.choose_own(pattern)

    def _use_rules(self, answer: "Terms | None") -> None:
        rules = answer.rules if answer else self.rules
        if answer:
            self._chosen = replace(self._chosen, clock=answer.clock, head_start=answer.head_start)
        if not rules.kind:
            self._other_rules = rules
        self._kind.choose(rules.kind)

    def _remember(self) -> None:
        self.context.settings.own_pattern = self._cards.own
        self.choices.remember(self.context.settings)

    def _show_choices(self) -> None:
        kind, level, styles = self._kind.value, self._opponent.value, self.context.look.styles
        summary = _("House rules of your own choosing")
        if kind or self._other_rules:
            summary = terms.kind_summary(kind) if kind else terms.house_rules_summary(self.rules)
        self._about_kind.show((summary, styles.quiet))
        extras = terms.extras(
            None if level else self._chosen.clock, self._chosen.head_start, self._names
        )
        self._extras.show((_("With").ljust(12) + "; ".join(extras), ""))
        self._extras.display = bool(extras)
        self._side.display = level is not None
        self._rungs.display = bool(
            level and self._ladder and any(map(sum, self._ladder.scores.values()))
        )
        if level and not self._is_ladder_asked_for:
            self._is_ladder_asked_for = True
            self._load_ladder()
        elif self._ladder:
            self._show_ladder(self._ladder)

    def _show_ladder(self, ladder: "Ladder") -> None:
        styles = self.context.look.styles
        rungs = Content("  ").join(
            Content.styled(
                "{} {}-{}-{}".format(terms.level_name(it), *ladder.scores[it]),
                "" if it is self._opponent.value else styles.quiet,
            )
            for it in Level
        )
        advice = describe_suggestion(ladder.suggestion), styles.accent
        self._rungs.show(rungs, Content.assemble((_("won-drawn-lost"), styles.quiet), "  ", advice))

    @work
    async def _load_ladder(self) -> None:
        from krgle.play.scores import ladder

        self._ladder = await asyncio.to_thread(ladder, self._has_left)
        self._show_choices()

    @work(thread=True)
    def _look_for_unfinished(self) -> None:
        from krgle.records.saved import latest_unfinished
        from krgle.text.files import describe_damage, describe_players, game_length

        saved, damaged = latest_unfinished(self._has_left)
        labels = {}
        if saved:
            game = f"{describe_players(saved.record, 8)}, {game_length(saved.record)}"
            labels["resume"] = _("Continue: {game}").format(game=game)
        if damaged:
            labels["app.saved_games"] = describe_damage(damaged[0])
        if labels:
            self.call_later(self._starts.show_keys, bindings_for(self, *labels), labels)
