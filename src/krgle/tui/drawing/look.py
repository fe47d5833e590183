"""What this terminal can show, and the colours that follow from it."""

from enum import Enum, auto
from typing import NamedTuple

from krgle.text.language import N_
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


class Tint(NamedTuple):
    """The colour that a mark gives its square. The square's shade still shows."""

    true: str
    strength: float
    of_256: Shades
    of_16: str


GLOW = Tint("#ffc81e", 0.88, Shades("#d7af00", "#ffd75f"), "bright_yellow")
DANGER = Tint("#e5342b", 0.45, Shades("#af5f5f", "#d78787"), "red")
HINT = Tint("#3f9bff", 0.6, Shades("#5f87d7", "#87afff"), "cyan")
TRAIL = Tint("#c4d63c", 0.32, Shades("#afaf5f", "#d7d787"), "yellow")


class Palette(NamedTuple):
    """Stones and shades differ in lightness, so no kind of colour blindness merges them."""

    board: Shades
    centre: Shades
    pattern: Shades
    """The centre's squares that are to be filled. Both are lighter than either of the others."""
    white: str = "#fbf7ee"
    black: str = "#191513"
    red: str = "#d23c32"
    blue: str = "#1f6fe0"


class Theme(NamedTuple):
    true: Palette
    of_256: Palette
    """Picked from the 256 by eye: the nearest to a wood colour is pink or olive."""


def _theme(true: str, of_256: str) -> Theme:
    """Returns a theme from dark and light colours for the board, the centre and the pattern."""

    def shades(colours: str) -> tuple[Shades, Shades, Shades]:
        hexes = [f"#{colour}" for colour in colours.split()]
        return Shades(*hexes[:2]), Shades(*hexes[2:4]), Shades(*hexes[4:])

    return Theme(
        Palette(*shades(true)),
        Palette(*shades(of_256), "#ffffff", "#121212", "#d70000", "#005fff"),
    )


THEMES = {
    N_("walnut"): _theme(
        "96693f c29a68 28544d 3f7569 27b389 5fd9ad", "af875f d7af87 005f5f 008787 00af87 5fd7af"
    ),
    N_("slate"): _theme(
        "626b78 939ca8 28467e 3c62a3 45a4ec 8cccff", "6c6c6c 9e9e9e 0000d7 5f5fd7 00afff 87d7ff"
    ),
    N_("moss"): _theme(
        "5f7440 95a56f 6e3526 96503a e58a45 ffb878", "5f875f 87af87 870000 af5f00 d7875f ffaf87"
    ),
    N_("high contrast"): _theme(
        "585858 949494 5f00af 875fd7 00afd7 5fd7ff", "585858 949494 5f00af 875fd7 00afd7 5fd7ff"
    ),
}

# Terminals agree on little here but that the greys are calm. So the board is one grey, and its
# shades are a stipple.
_STIPPLED = Palette(
    Shades("bright_black", "bright_white"),
    Shades("blue", "bright_white"),
    Shades("green", "bright_white"),
    white="bright_white",
    black="black",
    red="red",
    blue="blue",
)
# For the Linux console above all, whose yellow is brown and which has no bright backgrounds.
_FLAT = _STIPPLED._replace(
    board=Shades("yellow", "white"),
    centre=Shades("blue", "magenta"),
    pattern=Shades("green", "cyan"),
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
