"""Keeps the message catalogues in step with the source.

uv run --group tools python scripts/translations.py

It adds new messages, drops stale ones and compiles. With --check it fails if that is needed.
"""

import argparse
import io
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import krgle
from krgle.learn.lessons import load_lessons
from krgle.text.language import DOMAIN, LANGUAGES, LOCALE_FOLDER

# The first argument of each is a message.
ERRORS = dict.fromkeys(
    ["InputError", "IllegalTurnError", "OpponentsStoneError", "UnreadableTurnError", "RecordError"]
)


def source_messages() -> Catalog:
    template = Catalog()
    found = extract_from_dir(Path(krgle.__file__).parent, keywords=DEFAULT_KEYWORDS | ERRORS)
    for _file, _line, message, _comments, context in found:
        template.add(message, context=context)
    for lesson in load_lessons():
        for text in (lesson.title, lesson.text):
            template.add(text)
        for task in lesson.tasks:
            template.add(task.ask)
            template.add(task.praise)
    return template


def english(template: Catalog) -> Catalog:
    """Without a catalogue of its own, English would lose to Polish in LANGUAGE=en:pl."""
    catalog = Catalog(locale="en", fuzzy=False)
    for message in template:
        if message.id:
            catalog.add(message.id, message.id, context=message.context)
    return catalog


def compiled(catalog: Catalog) -> bytes:
    # Babel stamps the time of the run, which would make every compiled file look out of date.
    catalog.creation_date = catalog.revision_date = datetime(2000, 1, 1, tzinfo=UTC)
    stream = io.BytesIO()
    write_mo(stream, catalog)
    return stream.getvalue()


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def fields(text: str) -> set[str]:
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def faults_in(message: Message) -> Iterator[str]:
    if message.fuzzy or not all(forms(message.string)):
        yield f"untranslated: {message.id!r}"
    elif any(fields(form) != fields(forms(message.id)[0]) for form in forms(message.string)):
        yield f"placeholders differ: {message.id!r}"


def refresh(language: str, template: Catalog, *, check: bool) -> Iterator[str]:
    path = LOCALE_FOLDER / language / "LC_MESSAGES" / f"{DOMAIN}.po"
    if language == "en":
        catalog = english(template)
    else:
        catalog = read_po(io.BytesIO(path.read_bytes()))
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        yield from (fault for message in catalog if message.id for fault in faults_in(message))
        if check:
            yield from (f"stale: {key!r}" for key in catalog.obsolete)
        else:
            with path.open("wb") as stream:
                write_po(stream, catalog, width=100, ignore_obsolete=True, sort_output=True)
    target = path.with_suffix(".mo")
    if not check:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(compiled(catalog))
    elif target.read_bytes() != compiled(catalog):
        yield f"{target.name} is out of date"


def main() -> int:
    parser = argparse.ArgumentParser(description="Update and compile the message catalogues.")
    parser.add_argument("--check", action="store_true", help="change nothing; fail on any fault")
    check, template = parser.parse_args().check, source_messages()
    faults = [
        f"{code}: {fault}" for code in LANGUAGES for fault in refresh(code, template, check=check)
    ]
    print("\n".join(faults) or f"{len(template)} messages, all translated and compiled")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
