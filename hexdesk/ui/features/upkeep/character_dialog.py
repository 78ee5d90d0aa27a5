"""Importing a character, with a dialog to review it before it joins the party."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters import Character, load_character
from hexdesk.model.campaign import Campaign
from hexdesk.play.imported_members import member_with_same_name, with_current_condition, with_imported_member
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, column, label, message_box, panel, scroll_area, set_text_or_hide
from hexdesk.ui.widgets.file_dialogs import ask_for_file


def ask_for_character(parent: QWidget, session: Session) -> None:
    file_filter = "Pathbuilder 2e, GCS and Foundry VTT characters (*.json *.gcs)"
    ask_for_file(
        parent, "Import a character", file_filter, lambda file: review_character(parent, session, file)
    )


def review_character(parent: QWidget, session: Session, file: Path) -> None:
    try:
        _CharacterDialog(parent, session, load_character(file, session.campaign)).open()
    except BadInput as error:
        message_box(parent, "The character could not be imported.", str(error))


class _CharacterDialog(CampaignEditor):
    """The dialog that shows an imported character's sheet for editing, and adds it to the party."""

    def __init__(self, parent: QWidget, session: Session, character: Character) -> None:
        self._rulebook = character.rulebook
        self._form = RecordForm(
            with_current_condition(session.party, character.member, character.kept),
            session,
            rulebook=character.rulebook,
        )
        self._form.edited.connect(self._update_warning)
        self._warning = label(role="warning", wrap=True)
        notes = label(" ".join(character.notes), "quiet", wrap=True)
        body = panel(column(notes, self._warning, scroll_area(panel(column(self._form, STRETCH), 2))))
        super().__init__(
            parent, "Review the character", body, session, "Import a character", "Join the party", adding=True
        )
        self.resize(460, 620)
        self._update_warning()

    def _update_warning(self) -> None:
        warnings = []
        if old := member_with_same_name(self._session.party, self._form.record):
            warnings.append(f"This replaces the sheet of {old.name}. Change the name to have both.")
        if self._rulebook is not self._session.rulebook:
            warnings.append(f"These numbers are for {self._rulebook.name}, which this campaign does not use.")
        set_text_or_hide(self._warning, " ".join(warnings))

    def edited_campaign(self) -> Campaign:
        session = self._session
        return with_imported_member(session.campaign, session.party, self._form.record, session.hex_map.id)

    def save(self) -> None:
        super().save()
        self._session.show_message(f"{self._form.record.name} is in the party.")
