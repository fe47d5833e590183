"""Errors that explain themselves, in a form that a front end can translate."""


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message


class InputError(ValueError):
    """Something a person typed or chose cannot be used, and the message says why.

    The template and its values stay apart so that the template can be looked up in a catalogue.
    """

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class IllegalTurnError(InputError):
    """A turn breaks the rule that the message names."""


class UnreadableTurnError(IllegalTurnError):
    """The text is not a turn in any position."""
