"""A comment while it is being written, and the file that it goes to."""

from krgle.play.session import Session
from krgle.records.notes import joined_comments
from krgle.records.writer import write_record
from krgle.rules.text import printable, printable_lines
from krgle.text.files import disk_trouble, not_saved
from krgle.text.language import _


class CommentDraft:
    """It is saved as it is typed, since a closing terminal gives no time to."""

    def __init__(self, session: Session, turn_count: int) -> None:
        session.catch_up()
        self._session, self._turn_count = session, turn_count
        self._had_file = session.file.has_game
        self._before = self._written = self.text
        self._from_elsewhere = ""
        """What another window has written on the same turn meanwhile. It is kept too."""

    @property
    def text(self) -> str:
        return self._session.record.note_after(self._turn_count).comment

    @property
    def is_changed(self) -> bool:
        return self.text != self._before

    @property
    def question(self) -> str:
        """What to ask before `commit`, if the comment could go into a file of the user's."""
        source = self._session.source
        if not source or self._had_file:
            return ""
        question = _("Write your notes into {name}? If not, a copy goes to Saved games.")
        return question.format(name=printable(source.path.name))

    def write(self, text: str) -> None:
        self._session.catch_up()
        if self.text != self._written:
            self._from_elsewhere = self.text
        typed = "\n".join(map(str.strip, printable_lines(text).strip().split("\n")))
        self._written = joined_comments(self._from_elsewhere, typed)
        if self._written != self.text:
            self._session.record.annotate(self._turn_count, comment=self._written)
            self._session.save_notes()

    def cancel(self) -> None:
        self.write(self._before)
        if not self._had_file:
            self._session.file.delete()

    def commit(self, into_source: bool = False) -> str:
        """Returns a report of where the comment went."""
        session, report = self._session, _("The comment is saved.")
        try:
            if into_source and session.source:
                session.source.overwrite(write_record(session.record))
                session.file.delete()
        except OSError as error:
            report = _("Saved as a copy instead: {cause}.").format(cause=disk_trouble(error))
        return not_saved(session.save_error) if session.save_error else report
