"""The board's colours.

Within a theme, the shades and stones differ in lightness, and marks set blue against orange, so
that no common kind of colour blindness merges them. Every mark has a glyph as well.
"""

from dataclasses import dataclass

from krgle.rules.errors import N_


@dataclass(frozen=True)
class Palette:
    light: str | None
    dark: str | None
    white: str | None = "#fffaf0"
    black: str | None = "#14110f"
    line: str | None = "#ffd75f"
    cursor: str | None = "#ffffff"
    choice: str | None = "#2f7fd0"
    danger: str | None = "#d7500f"
    hint: str | None = "#b0409c"
    trail: str | None = "#8a9648"
    lettered: bool = False
    """Stones carry their side's initial, and do not rely on standing out from the tiles."""


THEMES = {
    N_("walnut"): Palette(light="#b98d58", dark="#82562e"),
    N_("slate"): Palette(light="#939ba5", dark="#565e69", trail="#9a8a4c"),
    N_("moss"): Palette(light="#9ba371", dark="#52682e", trail="#a5854a"),
    N_("high contrast"): Palette(
        light="#8a8a8a",
        dark="#303030",
        white="#ffffff",
        black="#000000",
        line="#ffff00",
        cursor="#ffff00",
        choice="#005fff",
        danger="#d75f00",
        hint="#af00af",
        trail="#5f5f00",
        lettered=True,
    ),
}

# Terminals disagree about these sixteen, merge close shades, and some have no bright backgrounds.
SIXTEEN_COLOURS = Palette(
    light="cyan",
    dark="blue",
    white="bright_white",
    black="black",
    line="bright_yellow",
    cursor="bright_yellow",
    choice="green",
    danger="red",
    hint="magenta",
    trail="black",
    lettered=True,
)
NO_COLOURS = Palette(None, None, None, None, None, None, None, None, None, None, lettered=True)
