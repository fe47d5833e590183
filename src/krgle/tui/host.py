"""What screens and widgets may ask of the running app."""

from typing import TYPE_CHECKING, cast

from textual.binding import Binding
from textual.dom import DOMNode

if TYPE_CHECKING:
    from krgle.tui.app import KrgleApp


class Hosted(DOMNode):
    @property
    def host(self) -> "KrgleApp":
        return cast("KrgleApp", self.app)

    @property
    def is_on_top(self) -> bool:
        """A queued click or Enter can reach a screen after an earlier one has covered it."""
        return self.is_attached and self.app.screen is self.screen


def on_keys(keys: str, action: str) -> Binding:
    """Bind comma-separated keys, whatever the state of Caps Lock.

    Priority bindings run in the order typed. Others bubble through message queues, where a later
    key can overtake an earlier one, or land on a screen that is about to be replaced.
    """
    capitals = [key.upper() for key in keys.split(",") if len(key) == 1 and key.isalpha()]
    return Binding(",".join([keys, *capitals]), action, priority=True, show=False)
