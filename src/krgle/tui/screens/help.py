"""Rules, marks, keys and strategy, over whatever screen asked for them."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, ItemGrid, VerticalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static, TabbedContent, TabPane

from krgle.play.scene import Mark
from krgle.rules import Rules, Side
from krgle.text.language import _
from krgle.text.terms import finer_points, rules_in_brief, rules_in_force, strategy
from krgle.tui.drawing.board import Tiles, pattern_tiles
from krgle.tui.drawing.look import Look
from krgle.tui.drawing.tiles import Tile
from krgle.tui.keys import key
from krgle.tui.widgets.board import Miniature
from krgle.tui.widgets.controls import Label

_WHITE, _BLACK = Side.WHITE, Side.BLACK
_TILES = {
    ".": Tile(True),
    "w": Tile(True, stone=_WHITE),
    "+": Tile(True, mark=Mark.CHOICE),
    "p": Tile(True, stone=_WHITE, mark=Mark.PICKED),
    "x": Tile(True, stone=_BLACK, mark=Mark.CAPTIVE),
    "s": Tile(True, stone=_WHITE, has_moved=True),
    "t": Tile(True, sign="↗"),
    "@": Tile(True, stone=_BLACK, has_moved=True),
}
_SKETCHES = ("+.+ .p. +.+", "w.. .x. ..s", "w.@ .t. ..w")
_PAGES = 4


class HelpScreen(ModalScreen[None]):
    CSS_PATH = "../styles/help.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        key("escape,question_mark,f1,q", "dismiss"),
        key("left,shift+tab", "turn_by(-1)"),
        key("right,tab,space,enter", "turn_by(1)"),
        *(key(str(page + 1), f"turn_to({page})") for page in range(_PAGES)),
    ]

    def __init__(self, look: Look, rules: Rules, keys: list[tuple[str, str]]) -> None:
        """Makes the help for a screen that has these `keys`, each with its words."""
        super().__init__()
        self._look, self._rules, self._keys = look, rules, keys
        self._tabs = TabbedContent()

    def compose(self) -> ComposeResult:
        pages = {
            _("Rules"): self._rules_page,
            _("Marks"): self._marks_page,
            _("Keys"): self._keys_page,
            _("How to win"): self._strategy_page,
        }
        with self._tabs:
            for number, (title, page) in enumerate(pages.items()):
                with TabPane(f"{number + 1} {title}", id=f"page-{number}"), VerticalScroll():
                    yield from page()
        yield Label(_("←→ turn the page   Esc close"), self._look.styles.quiet, id="help-keys")

    def on_tabbed_content_tab_activated(self, message: TabbedContent.TabActivated) -> None:
        message.pane.query_one(VerticalScroll).focus()

    def action_turn_by(self, pages: int) -> None:
        self.action_turn_to((int(self._tabs.active.removeprefix("page-")) + pages) % _PAGES)

    def action_turn_to(self, page: int) -> None:
        self.set_focus(None)
        self._tabs.active = f"page-{page}"

    def _rules_page(self) -> ComposeResult:
        squares = self._rules.pattern.squares
        pictures = [*map(_sketch, _SKETCHES), pattern_tiles(squares, squares)]
        with ItemGrid(min_column_width=17, classes="sketches"):
            for number, (heading, text) in enumerate(rules_in_brief()):
                yield VerticalGroup(
                    Label(f"{number + 1}. {heading}", self._look.styles.accent),
                    Miniature(pictures[number], 2, self._look),
                    Label(text),
                )
        yield Label("\n".join(rules_in_force(self._rules) + finer_points()))

    def _marks_page(self) -> ComposeResult:
        meanings = [
            (Tile(False, stone=_WHITE), _("A white stone")),
            (Tile(False, stone=_BLACK), _("A black stone")),
            (Tile(True, True, (_WHITE,)), _("A square of the pattern")),
            (Tile(True, True, (_BLACK,), True), _("Black's, where the two differ")),
            (Tile(True, True, (_BLACK, _WHITE), True), _("Both sides need this square")),
            (Tile(True, centre=True), _("The rest of the centre")),
            (Tile(True, cursor=True), _("The cursor")),
            (_TILES["p"], _("The stone you picked")),
            (_TILES["+"], _("You may step or place here")),
            (_TILES["x"], _("A step would capture this stone")),
            (_TILES["s"], _("This stone has just moved")),
            (Tile(True, mark=Mark.LOSING), _("Coach: this would lose at once")),
            (Tile(True, mark=Mark.HARMFUL, sign="↗"), _("A threat, or a mistake")),
            (Tile(True, mark=Mark.SUGGESTED, sign="↗"), _("The hinted or better turn")),
            (Tile(True, stone=_WHITE, mark=Mark.WINNING), _("A winning stone")),
        ]
        with ItemGrid(min_column_width=23, classes="marks"):
            for tile, text in meanings:
                yield HorizontalGroup(Miniature([[tile]], 2, self._look), Label(text))
        yield Label(_("★ 2 after a name: two games won this evening"))

    def _keys_page(self) -> ComposeResult:
        table = Table.grid(padding=(0, 2))
        for keys, text in self._keys:
            table.add_row(Text(keys, self._look.styles.accent), Text(text))
        yield Static(table)

    def _strategy_page(self) -> ComposeResult:
        for number, (heading, text) in enumerate(strategy(), 1):
            yield Label(f"{number}. {heading}", self._look.styles.accent)
            yield Label(text, classes="point")


def _sketch(text: str) -> Tiles:
    return [
        [_TILES[letter]._replace(dark=(x + y) % 2 == 0) for x, letter in enumerate(row)]
        for y, row in enumerate(text.split())
    ]
