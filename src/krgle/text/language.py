"""The language that players read."""

import gettext
from pathlib import Path

from krgle.rules import InputError

DOMAIN = "krgle"
LOCALE_FOLDER = Path(__file__).parent / "locale"
LANGUAGES = {"en": "English", "pl": "Polski"}

_catalogue = gettext.NullTranslations()


def use_language(code: str | None) -> None:
    """Switches to a language; with None, to the locale's."""
    global _catalogue
    _catalogue = gettext.translation(DOMAIN, LOCALE_FOLDER, [code] if code else None, fallback=True)


def current_language() -> str:
    return _catalogue.info().get("language", "en")


def N_(message: str) -> str:
    """Marks a message for the catalogue, and returns it untranslated."""
    return message


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def cause_of(error: InputError) -> str:
    """Returns an error's message in the player's language."""
    return _(error.template).format(**error.values)
