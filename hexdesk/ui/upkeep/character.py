"""Importing a character, with a dialog to review it before it joins the party."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput
from hexdesk.files.characters import Character, load_character
from hexdesk.model.campaign import Campaign
from hexdesk.travel.upkeep.joining import carrying_on, joined, namesake
from hexdesk.ui.file_dialogs import ask_for_file
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, column, label, message, panel, say, scrolling


def ask_for_character(parent: QWidget, session: Session) -> None:
    file_filter = "Pathbuilder 2e and GCS characters (*.json *.gcs)"
    ask_for_file(
        parent, "Import a character", file_filter, lambda file: review_character(parent, session, file)
    )


def review_character(parent: QWidget, session: Session, file: Path) -> None:
    try:
        _Review(parent, session, load_character(file)).open()
    except BadInput as error:
        message(parent, "The character could not be imported.", str(error))


class _Review(CampaignEditor):
    """The dialog that shows an imported character's sheet for editing, and adds it to the party."""

    def __init__(self, parent: QWidget, session: Session, character: Character) -> None:
        self._book = character.book
        self._form = RecordForm(carrying_on(session.party, character.member), session, book=character.book)
        self._form.edited.connect(self._update_warning)
        self._warning = label(role="warning", wrap=True)
        notes = label(" ".join(character.notes), "quiet", wrap=True)
        body = panel(column(notes, self._warning, scrolling(panel(column(self._form, STRETCH), 2))))
        super().__init__(
            parent, "Review the character", body, session, "Import a character", "Join the party", adding=True
        )
        self.resize(460, 620)
        self._update_warning()

    def _update_warning(self) -> None:
        warnings = []
        if old := namesake(self._session.party, self._form.record):
            warnings.append(f"This replaces the sheet of {old.name}. Change the name to have both.")
        if self._book is not self._session.book:
            warnings.append(f"These numbers are for {self._book.name}, which this campaign does not use.")
        say(self._warning, " ".join(warnings))

    def edited_campaign(self) -> Campaign:
        session = self._session
        return joined(session.campaign, session.party, self._form.record, session.world.id)

    def save(self) -> None:
        super().save()
        self._session.say(f"{self._form.record.name} is in the party.")
