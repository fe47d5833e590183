"""Asks where to export a record."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input

from krgle.play.language import _
from krgle.play.wording.files import disk_trouble
from krgle.records.files import export_file, typed_path
from krgle.records.record import SUFFIX
from krgle.rules.text import printable
from krgle.tui.screens.dialog import Dialog
from krgle.tui.screens.question import confirmation
from krgle.tui.widgets.key_bar import Command, KeyBar
from krgle.tui.widgets.text import Text
from krgle.tui.widgets.text_field import TextField


class ExportDialog(Dialog):
    def __init__(self, text: str, report: Callable[[str], None], source: Path | None) -> None:
        """`source` is the file that the game came from, which is never written to."""
        super().__init__()
        self._text, self._report, self._source = text, report, source
        self._field = TextField(f"krgle-{date.today()}{SUFFIX}", selected=True)
        self._problem = Text(ink="problem")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Text(_("Export to which file?"), "strong", classes="question")
            yield self._field
            yield self._problem
            yield KeyBar(
                [Command("Enter", _("export"), "export"), Command("Esc", _("cancel"), "close")]
            )

    def on_input_submitted(self, _message: Input.Submitted) -> None:
        if self.is_on_top:
            self.action_export()

    def action_export(self, overwrite: bool = False) -> None:
        path = typed_path(self._field.value.strip())
        try:
            if self._is_source(path):
                self._problem.show(_("The game was opened from that file: choose another."))
                return
            export_file(path, self._text, overwrite=overwrite)
        except FileExistsError:
            question = _("{name} exists. Replace it?").format(name=path.name)
            self.app.push_screen(confirmation(question, lambda: self.action_export(True)))
        except OSError as error:
            self._problem.show(_("Not exported: {cause}.").format(cause=disk_trouble(error)))
        else:
            self.action_close()
            self._report(_("Exported to {path}").format(path=printable(str(path.absolute()))))

    def _is_source(self, path: Path) -> bool:
        with suppress(OSError):
            return self._source is not None and path.samefile(self._source)
        return False
