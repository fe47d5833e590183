"""The computer's turn, slowed down so that a person can follow it."""

from typing import NamedTuple

from krgle.play.entry import Entry, Phase
from krgle.rules import Game, Turn
from krgle.tui.drawing.scene import Mark, Scene, half_turn_scene, history_scene

_STEP_SECONDS = 0.35
_CAPTURE_SECONDS = 0.7


class Frame(NamedTuple):
    scene: Scene
    seconds: float


def frames_of(game: Game, turn: Turn) -> list[Frame]:
    """From the picked stone up to, but not including, the finished turn. `game` is before it."""
    picked = history_scene(game, game.turn_count)
    picked.mark(1 << turn.origin, Mark.SELECTED)
    picked.mark(1 << turn.target, Mark.CHOICE)
    frames = [Frame(picked, _STEP_SECONDS)]
    if turn.captives:
        step = Turn(turn.origin, turn.target)
        closed_in = Scene(game.position.after(step), picked.ghosts)
        closed_in.mark_turn(step)
        closed_in.mark(turn.captives, Mark.AT_STAKE)
        frames.append(Frame(closed_in, _CAPTURE_SECONDS))
        frames += [
            Frame(half_turn_scene(game.rules, entry), _CAPTURE_SECONDS)
            for entry in Entry.begin(game).stages(turn)
            if entry.phase is Phase.PLACE
        ]
    return frames
