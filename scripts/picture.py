"""Plays the real program on a pseudo-terminal and saves its screen as docs/game.svg.

uv run python -m scripts.picture
"""

import os
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

from tests.terminal import KRGLE, Terminal

TARGET = Path(__file__).parent.parent / "docs" / "game.svg"
GAME = ["play", "--pattern", "angle", "--quick", "--white", "Ala", "--black", "Olek"]
KEYS = "g3f4 c7d6 h3g4 b7c6 g4f5 c6d5 f4e3 d6e5 e3d4 c8d7 h2g3 b8c7 g3h4 c7b6 h4g5 a7b8 g5"
COLUMNS, ROWS = 110, 34
WIDTH, HEIGHT, MARGIN = 10, 22, 4
# Fonts leave gaps round block glyphs, so those are drawn as left, top, width and height in eighths.
BLOCKS = {"█": (0, 0, 8, 8), "▀": (0, 0, 8, 4), "▐": (4, 0, 4, 8)}
BLOCKS |= {glyph: (0, 8 - n, 8, n) for n, glyph in enumerate("▁▂▃▄▅▆▇", 1)}
BLOCKS |= {glyph: (0, 0, n, 8) for n, glyph in enumerate("▏▎▍▌▋▊▉", 1)}
BLOCKS |= {glyph: (n % 2 * 4, n // 2 * 4, 4, 4) for n, glyph in enumerate("▘▝▖▗")}


def block(x: int, y: int, glyph: str, colour: str, cells: int = 1) -> str:
    left, top, width, height = BLOCKS[glyph]
    across, down = WIDTH / 8, HEIGHT / 8
    width *= across * cells
    return (
        f'<path d="M{x + left * across:g} {y + top * down:g}'
        f'h{width:g}v{height * down:g}h-{width:g}z" fill="#{colour}"/>'
    )


def shapes(screen: pyte.Screen, paper: str) -> Iterator[str]:
    for row in range(screen.lines):
        cells, y = [screen.buffer[row][n] for n in range(screen.columns)], MARGIN + row * HEIGHT
        for colour, run in groupby(enumerate(cells), lambda numbered: numbered[1].bg):
            columns = [column for column, _cell in run]
            if colour != paper:
                yield block(MARGIN + columns[0] * WIDTH, y, "█", colour, len(columns))
        for column, cell in enumerate(cells):
            x = MARGIN + column * WIDTH
            if cell.data in BLOCKS:
                yield block(x, y, cell.data, cell.fg)
            elif cell.data.strip():
                weight = ' font-weight="bold"' if cell.bold else ""
                glyph = escape(cell.data)
                yield f'<text x="{x}" y="{y + 16}" fill="#{cell.fg}"{weight}>{glyph}</text>'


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
        with Terminal([*KRGLE, *GAME, "--lang", "en"], COLUMNS, ROWS, env) as terminal:
            terminal.wait_for("Ala to move")
            terminal.send(KEYS.replace(" ", ""))
            terminal.wait_for("from g5")
            while terminal.read(0.5):
                pass
            TARGET.write_text(svg(terminal.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
