"""Large figures, three rows high, for the score and the clocks."""

_CHARACTERS = "0123456789:"
_FONT = (
    "█▀█|▀█ |▀▀█|▀▀█|█ █|█▀▀|█▀▀|▀▀█|█▀█|█▀█|▄",
    "█ █| █ |█▀▀| ▀█|▀▀█|▀▀█|█▀█|  █|█▀█|▀▀█|▄",
    "▀▀▀|▀▀▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀| ",
)


def large(text: str) -> list[str]:
    """Returns the rows of some digits and colons."""
    return [
        " ".join(row.split("|")[_CHARACTERS.index(character)] for character in text)
        for row in _FONT
    ]
