"""Errors that explain themselves, in a form that a front end can translate."""


def check_type(name: str, value: object, wanted: type) -> None:
    """Raises at once for an argument of the wrong type, rather than where it is first used."""
    if not isinstance(value, wanted):
        raise TypeError(f"{name} must be {wanted.__name__}, not {type(value).__name__}")


class InputError(ValueError):
    """Something a person typed or chose cannot be used, and the message says why.

    The template and its values stay apart so that the template can be looked up in a catalogue.
    It is always a literal first argument, which is how the catalogue finds it.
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


class OpponentsStoneError(IllegalTurnError):
    """The stone on the `square` among its values belongs to the side that is not to move."""
