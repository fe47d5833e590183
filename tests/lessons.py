"""Right and wrong tries at lessons and puzzles."""

from krgle.learn.puzzles import load_puzzles


def responses(task, game=None):
    game, found = (game or task.new_game()).copy(), {}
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


def first_of(kind):
    """The easiest puzzle of a kind, after its number."""
    return next((number, it) for number, it in enumerate(load_puzzles(), 1) if it.kind is kind)


def wrong_try(puzzle):
    """A first turn that the computer has to refute."""
    game = puzzle.new_game()
    for turn in game.legal_turns():
        game.play(turn)
        if turn[:2] != puzzle.turns[0][:2] and not game.outcome:
            return turn
        game.undo()
    raise AssertionError("every wrong turn ends the game")
