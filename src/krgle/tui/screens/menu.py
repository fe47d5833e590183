"""The first screen. Enter alone starts a game."""

from dataclasses import replace
from threading import Event
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, HorizontalGroup, VerticalGroup, VerticalScroll

from krgle.opponent.levels import Level
from krgle.play.destination import Destination, OpenGame, Page, Puzzles
from krgle.play.new_game import NewGame
from krgle.play.player import Player, computer_among
from krgle.rules import Kind, Rules, Side
from krgle.text import terms
from krgle.text.language import LANGUAGES, N_, _, current_language, use_language
from krgle.text.names import SIDES, level_name, names_in_record, side_name
from krgle.tui.compat.input import TextEditor
from krgle.tui.context import Context
from krgle.tui.keys import key
from krgle.tui.screens.base import BaseScreen, Open, bindings_for
from krgle.tui.widgets.controls import Choice, KeyList, Label, TextField
from krgle.tui.widgets.extras import Extras
from krgle.tui.widgets.patterns import PatternCards

_TITLE = (
    "█ ▄▀ █▀▀▄ █▀▀▀ ▄▀▀▀ █   █▀▀▀    ▄▀▀▀ ▀▀▀█ ▄▀▀▄ ▄▀▀▀ █  █ ▄▀▀▄ █   █ █▀▀▀\n"
    "█▀▄  █▀█  █▀▀  █ ▀█ █   █▀▀      ▀▀▄ ▄▀▀  █▀▀█ █    █▀▀█ █  █ █▄▀▄█ █▀▀ \n"
    "▀  ▀ ▀  ▀ ▀▀█▀  ▀▀▀ ▀▀▀ ▀▀▀▀    ▀▀▀  ▀▀▀▀ ▀  ▀  ▀▀▀ ▀  ▀  ▀▀  ▀   ▀ ▀▀▀▀"
)
_FORM_WIDTH, _ROWS_NEEDED, _ROWS_FOR_ROOMY = 79, 23, 7
_TIME_TO_PAINT = 0.1
_ENTRIES = ("learn", "puzzles", "saved_games", "set_up")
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
        key("l", "learn", help=N_("Learn the game")),
        key("z", "puzzles", help=N_("Puzzles")),
        key("p", "set_up", help=N_("Set up a position")),
        key("s", "saved_games", help=N_("Saved games")),
        # Each language is offered in its own words, so the catalogue has this as "English".
        key("j", "next_language", N_("Polski"), N_("Switch language")),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, styles = context.look, context.look.styles
        chosen = context.menu_choices or NewGame.remembered(context.settings)
        self._given, computer = chosen, computer_among(chosen.players)
        """The players as they were when a head start was last given."""
        self._rules = chosen.rules
        """Those of the kind of game last chosen, whatever their pattern."""
        self._own_rules = None if chosen.rules.kind else chosen.rules
        """House rules that make neither kind of game."""
        self._title = Label(id="title")
        self._cards = PatternCards(look, chosen.rules.pattern, context.settings.own_pattern)
        kinds = {kind: terms.kind_name(kind) if kind else _("More rules") for kind in (*Kind, None)}
        self._kind = Choice(_("Game"), kinds, chosen.rules.kind, styles)
        self._about_kind, self._score = Label(id="about"), Label(id="score")
        levels = {level: level_name(level) if level else _("a friend") for level in (None, *Level)}
        self._opponent = Choice(_("Opponent"), levels, computer.level if computer else None, styles)
        sides = {side: side_name(side) for side in Side}
        side = computer.side.opponent if computer else Side.WHITE
        self._side = Choice(_("You play"), sides, side, styles)
        names = {
            player.seat: player.name
            for player in (*context.settings.friends, *chosen.players)
            if not player.level
        }
        self._names_title = Label(classes="label")
        self._first, self._second = (TextField(names[side], side_name(side)) for side in Side)
        self._extras = Extras(chosen, SIDES, styles)
        self._play = Label(f"► {_('Play')} (Enter)", id="play", classes="button")
        self._continue = Label(_("Continue (c)"), id="continue", classes="button")
        self._unfinished = Label(id="unfinished")
        self._scored: object = None
        """The players whose score is shown, or is being counted."""
        self._has_left, self._stop_counting = Event(), Event()

    @property
    def rules(self) -> Rules:
        return replace(self._rules, pattern=self._cards.pattern or self._rules.pattern)

    @property
    def choices(self) -> NewGame:
        return self._choices_against(self._opponent.value)

    @property
    def _is_second_name_next(self) -> bool:
        """Whether Enter would be the end of the first name, and not of the whole form."""
        is_second_empty = self._second.display and not self._second.value.strip()
        return self.focused is self._first and is_second_empty

    def compose_content(self) -> ComposeResult:
        look, settings = self.context.look, self.context.settings
        entries = KeyList(look.styles, id="entries")
        is_new = not (settings.has_played or settings.lessons_done)
        labels = {"learn": _("New? Learn the game")} if is_new else {}
        entries.show_keys(bindings_for(self, *_ENTRIES), labels)
        self._show_choices()
        with VerticalScroll(id="menu", can_focus=False):
            yield from (self._title, self._cards)
            with Center(), VerticalGroup(id="form"):
                yield from (self._kind, self._about_kind, self._opponent, self._side)
                yield HorizontalGroup(self._names_title, self._first, self._second, classes="row")
                yield from (*self._extras, self._score)
                yield HorizontalGroup(self._play, self._continue, entries, id="doors")
                yield self._unfinished

    def footer_actions(self) -> list[str]:
        if self._is_second_name_next:
            return ["start", "leave_field"]
        if isinstance(self.focused, TextEditor):
            return ["next_field", "start", "leave_field"]
        return ["app.focus_next", "next_language"]

    def footer_labels(self) -> dict[str, str]:
        return {"start": _("next field")} if self._is_second_name_next else {}

    def fit(self, width: int, height: int) -> None:
        look, spare = self.context.look, height - _ROWS_NEEDED
        is_roomy = spare >= _ROWS_FOR_ROOMY and width >= len(_TITLE) // 3 and not look.ascii_only
        small_title = "KREGLE SZACHOWE" if look.ascii_only else "KRĘGLE SZACHOWE"
        tagline = _("Step diagonally, capture, and be first to build your pattern in the centre.")
        self._title.show(
            (_TITLE if is_roomy else small_title, look.styles.accent), (tagline, look.styles.quiet)
        )
        self._cards.fit(width, spare - _ROWS_FOR_ROOMY if is_roomy else spare, look)
        self.set_class(is_roomy, "-roomy")
        self.set_class(width < _FORM_WIDTH, "-narrow")

    def on_mount(self) -> None:
        # After the first paint and on a thread, so that no number of saved games delays launch.
        self.call_after_refresh(self.set_timer, _TIME_TO_PAINT, self._read_saved_games)

    def on_unmount(self) -> None:
        self._stop_reading()

    def on_descendant_focus(self) -> None:
        self.show_footer()

    @on(TextField.Changed)
    @on(Choice.Changed)
    def _follow_form(self, message: TextField.Changed | Choice.Changed) -> None:
        if isinstance(message, Choice.Changed) and message.row in self._extras:
            self._given = self._extras.applied_to(self.choices)
        kind = self._kind.value
        self._rules = kind.rules(self._rules.pattern) if kind else self._own_rules or self._rules
        self._show_choices()
        if self._scored:
            self._follow_players()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._play:
            self._start()
        elif event.widget is self._continue:
            self.action_resume()
        elif event.widget is self._kind and not self._kind.value:
            self.action_more_rules()

    def on_pattern_cards_own_clicked(self) -> None:
        self.action_edit_pattern()

    def action_next_field(self) -> None:
        self.app.action_focus_next()

    def action_leave_field(self) -> None:
        self._cards.focus()

    def action_start(self) -> None:
        if self._is_second_name_next:
            self._second.focus()
        else:
            self._start()

    def _start(self) -> None:
        if not (self._kind.value or self._own_rules):
            self.action_more_rules()
        elif not self._cards.pattern:
            self.action_edit_pattern()
        else:
            self._stop_reading()
            from krgle.play.match import start_game

            self._leave_for(OpenGame(start_game(self.choices)))

    def action_learn(self) -> None:
        self._leave_for(Page.LESSONS)

    def action_puzzles(self) -> None:
        self._leave_for(Puzzles())

    def action_saved_games(self) -> None:
        self._leave_for(Page.SAVED_GAMES)

    def action_set_up(self) -> None:
        from krgle.tui.screens.setup import SetupScreen

        self._remember()
        self.app.push_screen(SetupScreen(self.context, self.choices))

    def action_edit_pattern(self) -> None:
        from krgle.tui.screens.house_rules import PatternEditor

        self.app.push_screen(PatternEditor(self.context, self._cards.own), self._cards.choose_own)

    def action_more_rules(self) -> None:
        from krgle.tui.screens.house_rules import MoreRules

        self.app.push_screen(MoreRules(self.context, self.rules), self._use_rules)

    def action_resume(self) -> None:
        from krgle.play.resume import latest_unfinished

        # The game is read afresh, since another window may have played on in it.
        if session := latest_unfinished().session:
            self._leave_for(OpenGame(session))

    def action_next_language(self) -> None:
        code = next(code for code in LANGUAGES if code != current_language())
        self.context.settings.language = code
        self._remember()
        use_language(code)
        self.app.switch_screen(MenuScreen(self.context))

    def _use_rules(self, rules: Rules | None) -> None:
        rules = rules or self._rules
        self._own_rules = self._own_rules if rules.kind else rules
        self._kind.choose(rules.kind)

    def _leave_for(self, destination: Destination) -> None:
        self._remember()
        self.post_message(Open(destination))

    def _remember(self) -> None:
        """Stores the choices for later runs, and keeps them whole until a game is opened."""
        settings, choices = self.context.settings, self.choices
        settings.own_pattern = self._cards.own
        if self._second.value.strip() != settings.black:
            # That name is hidden while the computer is chosen.
            self._choices_against(None).remember(settings)
        choices.remember(settings)
        self.context.menu_choices = choices

    def _choices_against(self, level: Level | None) -> NewGame:
        first = Player(Side.WHITE, self._first.value.strip())
        second = Player(Side.BLACK, "" if level else self._second.value.strip(), level)
        players = (second, first) if level and self._side.value is Side.BLACK else (first, second)
        return replace(self._given.with_players(*players), rules=self.rules)

    def _stop_reading(self) -> None:
        self._has_left.set()
        self._stop_counting.set()

    def _show_choices(self) -> None:
        kind, summary = self._kind.value, _("House rules of your own choosing")
        if kind or self._own_rules:
            summary = terms.kind_summary(kind) if kind else terms.house_rules_summary(self.rules)
        self._about_kind.show((summary, self.context.look.styles.quiet))
        is_alone, choices = self._opponent.value is not None, self.choices
        self._side.display, self._second.display = is_alone, not is_alone
        self._names_title.show((_("Your name") if is_alone else _("Names"), ""))
        self._first.placeholder = side_name(self._side.value if is_alone else Side.WHITE)
        self._extras.show(choices, names_in_record(choices.record()))

    def _read_saved_games(self) -> None:
        self._look_for_unfinished()
        self._follow_players()

    def _follow_players(self) -> None:
        """Counts the score of the players chosen, if they are not those counted last."""
        choices = self.choices
        players = self._opponent.value or [player.name for player in choices.players]
        if players != self._scored and not self._has_left.is_set():
            self._stop_counting.set()
            self._scored, self._stop_counting = players, Event()
            self._score.show()
            self._count_score(choices, self._stop_counting)

    @work(thread=True)
    def _count_score(self, choices: NewGame, stop: Event) -> None:
        from krgle.play.standings import PastGames

        record = choices.record()
        text = PastGames.between(record, stop).describe(record)
        if not stop.is_set():
            self.call_later(self._score.show, (text, ""))

    @work(thread=True)
    def _look_for_unfinished(self) -> None:
        from krgle.play.resume import latest_unfinished
        from krgle.text.files import describe_damage, describe_players, game_kind, game_length

        session, damaged = latest_unfinished(self._has_left)
        lines = [describe_damage(file) for file in damaged[:1]]
        if session:
            record, is_rematch = session.record, session.is_new
            template = _("Rematch: {game}") if is_rematch else _("Unfinished: {game}")
            so_far = game_kind(record) if is_rematch else game_length(record)
            lines.insert(0, template.format(game=f"{describe_players(record, 12)}, {so_far}"))
            self.call_later(self._continue.add_class, "-offered")
        self.call_later(
            self._unfinished.show, *((line, self.context.look.styles.quiet) for line in lines)
        )
