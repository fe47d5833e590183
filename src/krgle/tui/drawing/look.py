"""What this terminal can show, and the colours that follow from it."""

from enum import Enum, auto
from typing import Any, NamedTuple

from krgle.text.line import Tone


class Colours(Enum):
    NONE = auto()
    SIXTEEN = auto()
    PALETTE = auto()
    """The 256 that most terminals have."""
    TRUE = auto()


class Shades(NamedTuple):
    dark: str
    light: str

    def of(self, is_dark: bool) -> str:
        return self.dark if is_dark else self.light


class Palette(NamedTuple):
    """Stones, shades and marks differ in lightness, so no kind of colour blindness merges them."""

    board: Shades
    centre: Shades
    pattern: Shades
    """White's squares, and Black's too where the two shapes are the same."""
    blacks_pattern: Shades
    picked: Shades = Shades("#edb522", "#ffd34f")
    winning: str = "#ffab00"
    white: str = "#fbf7ee"
    black: str = "#191513"
    white_captive: str = "#ff9d94"
    black_captive: str = "#8f0f12"
    moved: str = "#f0a000"
    red: str = "#c4241c"
    blue: str = "#2f7dff"


class Theme(NamedTuple):
    true: Palette
    of_256: Palette
    """Picked from the 256 by eye: the nearest to a wood colour is pink or olive."""


_MARKS_OF_256: dict[str, Any] = {
    "picked": Shades("#d7af00", "#ffd75f"),
    "winning": "#ffaf00",
    "white": "#ffffff",
    "black": "#121212",
    "white_captive": "#ffafaf",
    "black_captive": "#870000",
    "moved": "#ff8700",
    "red": "#af0000",
    "blue": "#005fff",
}


def _theme(true: str, of_256: str) -> Theme:
    """Returns a theme from dark and light colours for the board, the centre and each pattern."""

    def shades(colours: str) -> tuple[Shades, Shades, Shades, Shades]:
        board, centre, whites, blacks = (
            Shades(*(f"#{code}" for code in pair.split("/"))) for pair in colours.split()
        )
        return board, centre, whites, blacks

    return Theme(Palette(*shades(true)), Palette(*shades(of_256), **_MARKS_OF_256))


THEMES = {
    "walnut": _theme(
        "96693f/c29a68 646a6a/747a7a 2fc795/5fdcb0 9372e6/a789f2",
        "af875f/d7af87 6c6c6c/767676 00d787/5fd7af 875fff/af87ff",
    ),
    "slate": _theme(
        "626b78/939ca8 82624a/93725a 2fc795/5fdcb0 9372e6/a789f2",
        "6c6c6c/9e9e9e 875f5f/af5f5f 00d787/5fd7af 875fff/af87ff",
    ),
    "moss": _theme(
        "5f7440/95a56f 82624a/93725a 45bfe6/74d4f2 d05fae/e478c2",
        "5f875f/87af87 875f5f/af5f5f 00d7d7/5fd7ff d75faf/d75fd7",
    ),
    "high contrast": _theme(
        "6c6c6c/b2b2b2 875f5f/af5f5f 00d7d7/5fd7ff d75faf/d75fd7",
        "6c6c6c/b2b2b2 875f5f/af5f5f 00d7d7/5fd7ff d75faf/d75fd7",
    ),
}

# Terminals agree on little here but that the greys are calm. So the board is one grey, and its
# shades are a stipple.
_STIPPLED = Palette(
    Shades("bright_black", "bright_black"),
    Shades("bright_blue", "bright_blue"),
    Shades("green", "green"),
    Shades("bright_magenta", "bright_magenta"),
    Shades("bright_yellow", "bright_yellow"),
    "bright_yellow",
    white="bright_white",
    black="black",
    white_captive="bright_red",
    black_captive="red",
    moved="bright_cyan",
    red="red",
    blue="blue",
)
# For the Linux console above all, whose yellow is brown and which has no bright backgrounds.
_FLAT = _STIPPLED._replace(
    board=Shades("yellow", "white"),
    centre=Shades("blue", "blue"),
    pattern=Shades("green", "cyan"),
    blacks_pattern=Shades("magenta", "magenta"),
    winning="yellow",
)

PAPER, TEXT, ACCENT, FIELD, QUIET = "#1c1a18", "#e8e2d6", "#ffc94d", "#34302c", "#a39b8f"


class TextStyles(NamedTuple):
    """Styles for text, by what the text is for. Both Rich and Textual read these."""

    quiet: str = ""
    strong: str = "bold"
    accent: str = "bold"
    warning: str = ""
    problem: str = "bold"
    banner: str = "bold reverse"
    chosen: str = "reverse"
    card: str = ""
    alarm: str = "bold underline"

    def of(self, tone: Tone) -> str:
        return {
            Tone.NOTABLE: self.accent,
            Tone.RESULT: self.banner,
            Tone.BANNER: self.banner,
            Tone.PROMPT: self.strong,
            Tone.DETAIL: self.quiet,
            Tone.ADVICE: self.warning,
            Tone.DANGER: self.problem,
            Tone.REFUSAL: self.problem,
        }.get(tone, "")


_RICH_STYLES = TextStyles(
    quiet=QUIET,
    accent=f"bold {ACCENT}",
    warning="#ff9c7a",
    problem="bold #ff9c7a",
    banner=f"bold {PAPER} on {ACCENT}",
    chosen=f"bold {TEXT} on #57504a",
    card=f"{TEXT} on {FIELD}",
    alarm="bold #ffffff on #d23c32",
)


class Look(NamedTuple):
    colours: Colours = Colours.TRUE
    ascii_only: bool = False
    theme: str = ""
    flipped: bool = False
    initials: tuple[str, str] = ("W", "B")
    """For White's and Black's stones, where they need a letter."""

    @property
    def has_many_colours(self) -> bool:
        return self.colours in (Colours.PALETTE, Colours.TRUE)

    @property
    def is_lettered(self) -> bool:
        """Without colour or block glyphs, stones are drawn in outline and marks are signs."""
        return self.ascii_only or self.colours is Colours.NONE

    @property
    def theme_name(self) -> str:
        return self.theme if self.theme in THEMES else next(iter(THEMES))

    @property
    def next_theme(self) -> str:
        names = list(THEMES)
        return names[(names.index(self.theme_name) + 1) % len(names)]

    @property
    def palette(self) -> Palette:
        if self.has_many_colours:
            theme = THEMES[self.theme_name]
            return theme.true if self.colours is Colours.TRUE else theme.of_256
        return _FLAT if self.ascii_only else _STIPPLED

    @property
    def styles(self) -> TextStyles:
        """With few colours the terminal keeps its own background, which may be light."""
        return _RICH_STYLES if self.has_many_colours else TextStyles()
