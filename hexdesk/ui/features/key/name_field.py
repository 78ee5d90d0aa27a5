"""The field for the name of an entry, a mover or a clock."""

from hexdesk.errors import Refused
from hexdesk.model.topics import Topic
from hexdesk.ui.features.key.topic_editor import TopicEditor
from hexdesk.ui.forms.checked_line_edit import CheckedLineEdit
from hexdesk.ui.widgets import label, set_text_or_hide


class NameField(CheckedLineEdit):
    """Renames at each key. While the text is refused, the topic has its name from before the typing."""

    def __init__(self, editor: TopicEditor) -> None:
        super().__init__()
        self._editor = editor
        self._name_before_typing = ""
        self.problem_label = label(role="warning", wrap=True)  # for the page to place
        self.problem_label.hide()
        self.setAccessibleName("Name")
        self.setPlaceholderText("Name, as the players may see it")
        self.textEdited.connect(self._rename)
        self.editingFinished.connect(self._finish)

    def show_topic(self, topic: Topic) -> None:
        """Leaves alone what is being typed."""
        if not self.isModified() or not (self.has_problem or self._typed_name() == topic.name):
            self._show_name(topic.name)

    def show_problem(self, problem: str) -> None:
        super().show_problem(problem)
        set_text_or_hide(self.problem_label, problem)

    def _typed_name(self) -> str:
        return " ".join(self.text().split())

    def _show_name(self, name: str) -> None:
        self._name_before_typing = name
        self.show_problem("")
        if self.text() != name:
            self.setText(name)
        self.setModified(False)

    def _rename(self) -> None:
        try:
            self._editor.set_field("name", self._typed_name())
            self.show_problem("")
        except Refused as error:
            self.show_problem(str(error))
            if (topic := self._editor.topic) and topic.name != self._name_before_typing:
                self._editor.set_field("name", self._name_before_typing)

    def _finish(self) -> None:
        if topic := self._editor.topic:
            if self.has_problem:
                self._editor.session.show_message(self.problem_label.text())
            self._show_name(topic.name)
