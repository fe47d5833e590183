"""A key is declared once, with its words. The footer, the help and key lists all read that."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from textual.binding import Binding

from krgle.text.language import _

_NAMES = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc"}
_NAMES |= {"pageup": "PgUp", "pagedown": "PgDn", "question_mark": "?", "shift+tab": "Shift+Tab"}
_NAMES |= {"left_square_bracket": "[", "right_square_bracket": "]", "semicolon": ";"}


def key(keys: str, action: str, label: str = "", help: str = "", shown_as: str = "") -> Binding:
    """Returns a binding of comma-separated keys, whatever the state of Caps Lock.

    `label` is for the footer and `help` for the help, both in English until they are shown.
    """
    capitals = [name.upper() for name in keys.split(",") if len(name) == 1 and name.isalpha()]
    keys = ",".join([keys, *capitals])
    return Binding(keys, action, label, False, shown_as or None, priority=True, tooltip=help)


def command(keys: str, method: Callable[..., object], label: str = "", help: str = "") -> Binding:
    """Returns a binding that calls a method of the screen's controller, and goes by its name."""
    binding = key(keys, f"tell('{method.__name__}')", label, help)
    return replace(binding, id=method.__name__)


def action_name(binding: Binding) -> str:
    """Returns what a screen calls a binding when it lists or relabels it."""
    return binding.id or binding.action


def key_name(binding: Binding) -> str:
    name = binding.key.split(",")[0]
    if name == "space":
        return _("Space")
    return binding.key_display or _NAMES.get(name, name if len(name) == 1 else name.capitalize())


def help_rows(bindings: Iterable[Binding]) -> list[tuple[str, str]]:
    """Returns the keys and their help, in one row for those that share it."""
    rows: dict[str, dict[str, None]] = {}
    for binding in bindings:
        if binding.tooltip and not binding.key.isupper():
            rows.setdefault(binding.tooltip, {})[key_name(binding)] = None
    return [(" ".join(names), _(text)) for text, names in rows.items()]
