"""How a command fails."""

FAILURE = 1


class CommandError(Exception):
    """The message is the whole line for standard error."""
