"""What the app lends to every screen: the settings, and the look that follows from them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from krgle.play.new_game import NewGame
from krgle.play.settings import Settings
from krgle.text.terms import side_initials
from krgle.tui.drawing.look import THEMES, Colours, Look

if TYPE_CHECKING:
    from krgle.play.session import Session


@dataclass
class Context:
    settings: Settings
    colours: Colours
    ascii_only: bool
    is_animated: bool = True
    menu_choices: NewGame | None = None
    """The menu as it was left for anything but a game. The settings do not keep an opponent."""
    last_chosen: str = ""
    """The file that was last chosen in Saved games, where the list begins next time."""
    session: "Session | None" = None
    """The game on the screen. It is saved, or else printed, however the program ends."""

    def choose_next_look(self) -> None:
        """Goes through the themes, where there are colours enough, and then to ASCII."""
        look, settings, first = self.look, self.settings, next(iter(THEMES))
        if settings.ascii and not self.ascii_only:
            settings.ascii = False
        else:
            settings.theme = look.next_theme if look.has_many_colours else settings.theme
            if not self.ascii_only:
                settings.ascii = not look.has_many_colours or settings.theme == first
        settings.save()

    @property
    def look(self) -> Look:
        theme, flipped = self.settings.theme, self.settings.flipped
        return Look(
            self.colours, self.ascii_only or self.settings.ascii, theme, flipped, side_initials()
        )
