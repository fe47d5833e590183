"""What this terminal can show, and the styles and glyphs that follow from it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from rich.style import Style

from krgle.tui.drawing.themes import NO_COLOURS, SIXTEEN_COLOURS, THEMES, Palette


class Colours(Enum):
    NONE = auto()
    SIXTEEN = auto()
    MANY = auto()


class Inks(NamedTuple):
    """Styles for text, by what the text is for."""

    plain: Style
    quiet: Style
    strong: Style
    accent: Style
    problem: Style
    banner: Style
    urgent: Style


class Glyphs(NamedTuple):
    """Boxes are six glyphs: the corners clockwise from top left, then horizontal and vertical."""

    thin_box: str
    heavy_box: str
    arrows: str
    """Clockwise from north-east."""
    texture: str
    dot: str
    stone: str
    pointer: str
    tick: str
    ellipsis: str
    left_right: str


PAPER, TEXT, ACCENT, FIELD = "#1c1a18", "#e8e2d6", "#ffc94d", "#3a3632"

_UNICODE = Glyphs("╭╮╯╰─│", "┏┓┛┗━┃", "↗↘↙↖", "░", "·", "■", "►", "✓", "…", "←→")
_ASCII = Glyphs("..''-|", "++++=|", "/\\/\\", ":", ".", "#", ">", "v", "...", "Left/Right")

_BOLD, _BANNER = Style(bold=True), Style(bold=True, reverse=True)
_INKS = {
    Colours.MANY: Inks(
        plain=Style(),
        quiet=Style(color="#a39b8f"),
        strong=_BOLD,
        accent=Style(color=ACCENT, bold=True),
        problem=Style(color="#ff9c66", bold=True),
        banner=Style(color=PAPER, bgcolor=ACCENT, bold=True),
        urgent=Style(color="#ffffff", bgcolor="#1f65b0", bold=True),
    ),
    # These keep the terminal's own background, which may be light, so text stays uncoloured.
    Colours.SIXTEEN: Inks(
        Style(), Style(), _BOLD, _BOLD, Style.parse("bold red"), _BANNER, _BANNER
    ),
    Colours.NONE: Inks(Style(), Style(), _BOLD, _BOLD, _BOLD, _BANNER, _BANNER),
}


@dataclass(frozen=True)
class Look:
    colours: Colours = Colours.MANY
    ascii_only: bool = False
    theme: str = ""
    initials: tuple[str, str] = ("W", "B")
    """For White's and Black's lettered stones."""

    @cached_property
    def theme_name(self) -> str:
        return self.theme if self.theme in THEMES else next(iter(THEMES))

    @cached_property
    def palette(self) -> Palette:
        if self.colours is Colours.MANY:
            return THEMES[self.theme_name]
        return SIXTEEN_COLOURS if self.colours is Colours.SIXTEEN else NO_COLOURS

    @cached_property
    def inks(self) -> Inks:
        return _INKS[self.colours]

    @cached_property
    def glyphs(self) -> Glyphs:
        return _ASCII if self.ascii_only else _UNICODE

    @cached_property
    def round_stones(self) -> bool:
        return not (self.ascii_only or self.palette.lettered)

    def next_theme(self) -> str:
        names = list(THEMES)
        return names[(names.index(self.theme_name) + 1) % len(names)]
