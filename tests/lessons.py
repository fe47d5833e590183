"""Solves lessons by trying every legal turn."""


def verdicts(task):
    game, found = task.new_game(), {}
    for turn in game.legal_turns():
        game.play(turn)
        found[turn] = task.miss(game)
        game.undo()
    return found


def solution(task):
    return next(turn for turn, miss in verdicts(task).items() if miss is None)
