"""Saves the atlas from the recap, in the background."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import Reader, source_for
from hexdesk.model.party import Party
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets.progress_bar import while_wanted


class AtlasSaver(QObject):
    """One saving. It belongs to the session, so that closing the recap does not stop it."""

    finished = Signal(str)  # what to tell the GM

    def __init__(self, session: Session, party: Party, reader: Reader, file: Path) -> None:
        super().__init__(session)
        self._session, self._file, self._reader = session, file, reader
        campaign, assets = session.campaign, session.assets

        def save(wanted: StillNeeded) -> dict[str, Any]:
            from hexdesk.export.run import export

            source = source_for(reader, campaign, campaign.map_by_id(party.map), party, assets)
            return export(source, ExportOptions(".html", atlas=True), file, while_wanted(wanted))

        Job(self).start(save, self._on_saved, lambda error: self._finish(str(error)))

    def _on_saved(self, facts: dict[str, Any]) -> None:
        advice = "It holds your secrets." if self._reader == "gm" else "Post it for the players."
        if not facts["full_detail"]:
            advice += " A vast map has less detail in it."
        self._finish(f"Saved {self._file.name}, {facts['bytes'] / 1e6:.1f} MB. {advice}")

    def _finish(self, message: str) -> None:
        self._session.show_message(message)
        self.finished.emit(message)
        self.deleteLater()
