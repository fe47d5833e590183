"""Tries every legal turn of a task."""


def responses(task, game=None):
    game, found = (game or task.new_game()).until(), {}
    for turn in game.legal_turns():
        game.play(turn)
        found[turn] = task.respond(game)
        game.undo()
    return found


def solution(task):
    return task.solution(task.new_game())


def attempt(practice, turn):
    practice.play(turn)
    practice.accept(practice.task.respond(practice.game))
    return practice.response
