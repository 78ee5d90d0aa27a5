"""The page of the House rules dialog where the GM deletes rulebooks of their own."""

from PySide6.QtWidgets import QCheckBox, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.rulebook_data import RulebookData
from hexdesk.rules.registry import shipped_ids
from hexdesk.ui.widgets import STRETCH, column, escape_mnemonics, label

_HINT = (
    "On OK, a ticked rulebook is deleted, with the members’ sheets and tracks under it. "
    "To delete the one in use, first pick another under Travel."
)


class OwnRulebooks(QWidget):
    """A tick box for each of the campaign's rulebooks that does not ship."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.listed = [data for data in campaign.rulebooks if data.id not in shipped_ids()]
        self._boxes = {data.id: QCheckBox() for data in self.listed}
        layout = column(*self._boxes.values(), label(_HINT, "quiet", wrap=True), STRETCH)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

    @property
    def to_delete(self) -> list[RulebookData]:
        return [data for data in self.listed if self._boxes[data.id].isChecked()]

    def show_in_use(self, id: str) -> None:
        for data in self.listed:
            box, is_in_use = self._boxes[data.id], data.id == id
            box.setText(
                escape_mnemonics(f"Delete “{data.name or data.id}”{' (in use)' if is_in_use else ''}")
            )
            box.setEnabled(not is_in_use)
            box.setChecked(box.isChecked() and not is_in_use)
