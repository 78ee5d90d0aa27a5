"""The field for an entry's status."""

from PySide6.QtWidgets import QComboBox, QSizePolicy

from hexdesk.editing.telling import with_status
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import STATUS_SUGGESTIONS, Entry
from hexdesk.model.topics import Topic
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.features.key.topic_editor import TopicEditor
from hexdesk.ui.widgets import WheelNeedsFocus, plain_tooltip

_TIPS = {
    "quest": "Parties that know of it are told. Done, failed or abandoned ends it.",
    "rumour": "Confirmed or disproved takes it off the map, and those who heard it are told.",
}


class StatusBox(QComboBox):
    """Suggests what fits the kind, and takes any text. That applies once finished, as players may be told."""

    def __init__(self, editor: TopicEditor) -> None:
        super().__init__()
        self._editor = editor
        self._shown: tuple[str, str] | None = None
        self.setAccessibleName("Status")
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        WheelNeedsFocus(self)
        edit = self.lineEdit()
        assert edit
        edit.setPlaceholderText("Status")
        edit.textEdited.connect(self._store_draft)
        edit.editingFinished.connect(self.apply)
        self.activated.connect(self.apply)
        editor.session.drafts.finish_wanted.connect(self.apply)

    def show_entry(self, entry: Entry | None) -> None:
        shown = (entry.kind, entry.status) if entry else None
        if shown != self._shown:
            self._shown = shown
            self._drop_draft()
            self.clear()
            if entry:
                self.addItems(STATUS_SUGGESTIONS[entry.kind])
                self.setCurrentIndex(self.findText(entry.status))
                self.setEditText(entry.status)
                self.setToolTip(plain_tooltip(_TIPS.get(entry.kind, "The players are never told this.")))

    def apply(self) -> None:
        status = self.currentText().strip()

        def change(campaign: Campaign, topic: Topic) -> Campaign:
            assert isinstance(topic, Entry)
            return with_status(campaign, topic, status)

        if self._shown and status != self._shown[1]:
            self._editor.change("status", change)
        self._drop_draft()

    def _store_draft(self) -> None:
        if topic := self._editor.topic:
            self._editor.session.drafts.keep(
                self, Draft(text=f"Status of {topic.name}: {self.currentText()}")
            )

    def _drop_draft(self) -> None:
        self._editor.session.drafts.keep(self, Draft())
