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
ROUTE = HINT._replace(strength=0.4)
TRAIL = Tint("#c4d63c", 0.32, Shades("#afaf5f", "#d7d787"), "yellow")


class Palette(NamedTuple):
    """Stones and shades differ in lightness, so no kind of colour blindness merges them."""

    board: Shades
    centre: Shades
    white: str = "#fbf7ee"
    black: str = "#191513"
    badge: str = "#d23c32"


class Theme(NamedTuple):
    true: Palette
    of_256: Palette
    """Picked from the 256 by eye: the nearest to a wood colour is pink or olive."""


def _theme(true: str, of_256: str) -> Theme:
    """Each is four colours: the dark and light squares, then those of the centre."""

    def shades(colours: str) -> tuple[Shades, Shades]:
        hexes = [f"#{colour}" for colour in colours.split()]
        return Shades(*hexes[:2]), Shades(*hexes[2:])

    return Theme(
        Palette(*shades(true)),
        Palette(*shades(of_256), "#ffffff", "#121212", "#d70000"),
    )


THEMES = {
    N_("walnut"): _theme("96693f c29a68 3a6f5c 5f987b", "af875f d7af87 5f875f 87af87"),
    N_("slate"): _theme("626b78 939ca8 35689c 6497c8", "6c6c6c 9e9e9e 005f87 5f87af"),
    N_("moss"): _theme("5f7440 95a56f 8f5a3c bd875c", "5f875f 87af87 af5f5f d7875f"),
    N_("high contrast"): _theme("585858 949494 005fd7 00afd7", "585858 949494 005fd7 00afd7"),
}

# Terminals agree on little here but that the greys are calm. So the board is one grey, and its
# shades are a stipple.
_STIPPLED = Palette(
    Shades("bright_black", "bright_white"),
    Shades("green", "bright_white"),
    white="bright_white",
    black="black",
    badge="red",
)
# For the Linux console above all, whose yellow is brown and which has no bright backgrounds.
_FLAT = _STIPPLED._replace(board=Shades("yellow", "white"), centre=Shades("green", "cyan"))

PAPER, TEXT, ACCENT, FIELD, QUIET = "#1c1a18", "#e8e2d6", "#ffc94d", "#34302c", "#a39b8f"


class TextStyles(NamedTuple):
    """Styles for text, by what the text is for. Both Rich and Textual read these."""

    quiet: str = ""
    strong: str = "bold"
    accent: str = "bold"
    problem: str = "bold"
    banner: str = "bold reverse"
    chosen: str = "reverse"
    card: str = ""
    detail: str = "not bold not reverse"
    """Quiet even inside something that is highlighted."""

    def of(self, tone: Tone) -> str:
        return {
            Tone.NOTABLE: self.accent,
            Tone.RESULT: self.banner,
            Tone.PROMPT: self.strong,
            Tone.DETAIL: self.quiet,
            Tone.DANGER: self.problem,
            Tone.REFUSAL: self.problem,
        }.get(tone, "")


_RICH_STYLES = TextStyles(
    quiet=QUIET,
    accent=f"bold {ACCENT}",
    problem="bold #ff9c7a",
    banner=f"bold {PAPER} on {ACCENT}",
    chosen=f"bold {TEXT} on #57504a",
    card=f"{QUIET} on {FIELD}",
    detail=f"not bold {QUIET} on {PAPER}",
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
