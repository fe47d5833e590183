"""Plays the real program on a pseudo-terminal and saves its screen as docs/game.svg.

uv run python -m scripts.picture
"""

import os
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

import pyte

from tests.terminal import KRGLE, Terminal

TARGET = Path(__file__).parent.parent / "docs" / "game.svg"
GAME = ["play", "--pattern", "cross", "--limit", "40", "--white", "Ala", "--black", "Olek"]
KEYS = "g3f4 c7d6 h3g4 b7c6 g4f5 c6d5 f4e3 d6e5 e3d4 c8d7 h2g3 b8c7 g3h4 c7b6 h4g5 a7b8 g5"
WIDTH, HEIGHT, MARGIN = 10, 20, 12
# Fonts leave gaps round block glyphs, so those are drawn as left, top, width and height in halves.
BLOCKS = {
    "█": (0, 0, 2, 2),
    "▀": (0, 0, 2, 1),
    "▄": (0, 1, 2, 1),
    "▌": (0, 0, 1, 2),
    "▐": (1, 0, 1, 2),
    "▘": (0, 0, 1, 1),
    "▝": (1, 0, 1, 1),
    "▖": (0, 1, 1, 1),
    "▗": (1, 1, 1, 1),
}


def block(x: int, y: int, glyph: str, colour: str) -> str:
    left, top, width, height = BLOCKS[glyph]
    across, down = WIDTH // 2, HEIGHT // 2
    return (
        f'<path d="M{x + left * across} {y + top * down}'
        f'h{width * across}v{height * down}h-{width * across}z" fill="#{colour}"/>'
    )


def shapes(screen: pyte.Screen, paper: str) -> Iterator[str]:
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            if cell.bg != paper:
                yield block(x, y, "█", cell.bg)
            if cell.data in BLOCKS:
                yield block(x, y, cell.data, cell.fg)
            elif cell.data.strip():
                weight = ' font-weight="bold"' if cell.bold else ""
                glyph = escape(cell.data)
                yield f'<text x="{x}" y="{y + 15}" fill="#{cell.fg}"{weight}>{glyph}</text>'


def svg(screen: pyte.Screen) -> str:
    paper = screen.buffer[0][0].bg
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.5">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#{paper}"/>'
        f'<g shape-rendering="crispEdges">{"".join(shapes(screen, paper))}</g></svg>\n'
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        env |= {"KRGLE_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        with Terminal([*KRGLE, *GAME, "--lang", "en"], env=env) as terminal:
            terminal.wait_for("White to move")
            terminal.send(KEYS.replace(" ", ""))
            terminal.wait_for("(takes")
            while terminal.read(0.5):
                pass
            TARGET.write_text(svg(terminal.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
