"""The rulebook editor's dialog: which rulebook is being edited, and its import and export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.problems import campaign_under, problem_in
from hexdesk.editing.rulebook_draft.starters import blank_rulebook
from hexdesk.errors import BadInput, HexdeskError
from hexdesk.files.file_names import safe_file_name
from hexdesk.files.rulebook_file import load_rulebook, save_rulebook
from hexdesk.model.campaign import Campaign
from hexdesk.model.rulebook_data import RulebookData
from hexdesk.model.unique_names import numbered
from hexdesk.rules.registry import (
    differs_from_shipped,
    is_edited,
    own_copy,
    rulebook_names,
    shipped_ids,
    shipped_rulebook,
)
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.campaign.rulebook_editor.history import DraftHistory
from hexdesk.ui.features.campaign.rulebook_editor.pickers import add_entries, pop_up_button
from hexdesk.ui.features.campaign.rulebook_editor.workbench import Workbench
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import EmptyState, button, clear_layout, column, label, message_box, panel, row
from hexdesk.ui.widgets.file_dialogs import ask_for_file, ask_where_to_write, folder_beside

_FILES = "Rulebooks (*.json)"
_SUFFIX = ".rulebook.json"
_MAX_WARNINGS = 5


class RulebookEditor(CampaignEditor):
    """Edits the campaign's rulebook, or makes another that then takes its place."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._body = column()
        super().__init__(parent, "Edit the rulebook", panel(self._body), session)
        self._history: DraftHistory | None = None
        self.workbench: Workbench | None = None
        if data := own_copy(session.campaign, session.campaign.rules.system):
            self._start(RulebookDraft.of(data))
        else:
            self._offer_starts()
        self.resize(1240, 680)

    def edited_campaign(self) -> Campaign:
        campaign = self._session.campaign
        if self._history is None:
            return campaign
        draft = self._history.draft
        if problem := problem_in(campaign, draft):
            raise BadInput(problem.with_place(draft.data))
        return campaign_under(campaign, draft)

    def accept(self) -> None:
        if not self._shows_mistake():
            super().accept()

    def _shows_mistake(self) -> bool:
        """Goes to the first mistake, if there is one."""
        return bool(self.workbench and self.workbench.show_problem())

    @property
    def _draft(self) -> RulebookDraft:
        assert self._history
        return self._history.draft

    def _finished(self) -> RulebookData:
        return self._draft.finished(self._session.campaign)

    # The head of the dialog

    def _offer_starts(self) -> None:
        text = (
            "Its numbers are under Campaign > House rules. For rules of your own, start a rulebook here: "
            "the campaign changes to it when you press OK, and can change back with nothing lost."
        )
        title = f"{self._session.rulebook.name} is built in"
        buttons = self._start_buttons()
        self._body.addWidget(EmptyState("book-edit-outline", title, text, *buttons))
        buttons[0].setFocus()

    def _start_buttons(self) -> list[QWidget]:
        return [
            pop_up_button("New rulebook", self._list_starts),
            button(
                "Import…",
                lambda: ask_for_file(self, "Import a rulebook", _FILES, self._import, self._folder()),
            ),
        ]

    def _start(self, draft: RulebookDraft) -> None:
        if self._history:
            self._history.reshape(draft, ())
            return
        self._history = history = DraftHistory(draft)
        history.setParent(self)
        self.workbench = Workbench(self._session.campaign, history)
        self._name = QLineEdit()
        self._name.setAccessibleName("Rulebook’s name")
        self._name.setMaxLength(80)
        self._name.textEdited.connect(
            lambda text: history.edit(self._draft.with_value(("name",), text), ("name",))
        )
        self._edited = label("Edited", "quiet")
        self._exported = label("Exported", "quiet")
        self._restore = button("Restore the original", self._restore_shipped)
        self._undo = button("Undo", history.undo, "undo")
        QShortcut(QKeySequence.StandardKey.Undo, self, history.undo)
        export = button("Export…", self._ask_where_to_export)
        head = row(label("Rulebook"), self._name, self._edited, self._restore, self._undo)
        clear_layout(self._body)
        self._body.addLayout(row(head, *self._start_buttons(), export, self._exported))
        self._body.addWidget(self.workbench, 1)
        history.changed.connect(self._show_head)
        self._show_head()
        self.workbench.focus_first()

    def _show_head(self) -> None:
        assert self._history
        if self._name.text() != self._draft.data.name:
            self._name.setText(self._draft.data.name)
        self._undo.setEnabled(self._history.can_undo)
        data = None if self._draft.is_new else self._finished()
        edited = bool(data and is_edited(data))
        self._exported.hide()
        self._edited.setVisible(edited)
        self._restore.setText("Restore the original" if edited else "Update to this release’s")
        self._restore.setVisible(bool(data and differs_from_shipped(data)))

    def _restore_shipped(self) -> None:
        self._start(RulebookDraft.of(shipped_rulebook(self._draft.data.id)))

    # Starting another

    def _list_starts(self, menu: QMenu) -> None:
        campaign = self._session.campaign
        if self._history:
            menu.addAction("A copy of this one", self._copy_draft)
        menu.addAction("A small, plain one", partial(self._start_new, blank_rulebook()))
        menu.addSeparator()
        names = rulebook_names()
        add_entries(
            menu,
            {
                f"A copy of {names[id]}": partial(self._start_new, shipped_rulebook(id), id)
                for id in shipped_ids()
                if id != campaign.rules.system
            },
        )

    def _unused_name(self, stem: str) -> str:
        taken = rulebook_names(self._session.campaign).values()
        return next(name for name in numbered(stem) if name not in taken)

    def _copy_draft(self) -> None:
        draft = self._draft
        copy = replace(draft, is_new=True, copy_of=draft.copy_of if draft.is_new else draft.data.id)
        self._start(
            copy.with_value(("name",), self._unused_name(f"My {draft.data.name.removeprefix('My ')}"))
        )
        self._offer_name()

    def _start_new(self, data: RulebookData, copy_of: str = "") -> None:
        def start() -> None:
            name = self._unused_name(f"My {data.name}" if copy_of else data.name)
            self._start(RulebookDraft.of(replace(data, name=name), True, copy_of))
            self._offer_name()

        self._after_asking(start)

    def _offer_name(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def _after_asking(self, leave_draft: Callable[[], object]) -> None:
        if self._history and self._history.can_undo and self._would_lose_work():
            detail = "To keep them, press OK first."
            answers = {"Drop them": leave_draft, "Go on editing": None}
            message_box(self, f"Drop your changes to “{self._draft.data.name}”?", detail, answers)
        else:
            leave_draft()

    # Files

    def _folder(self) -> Path:
        return folder_beside(self._session.file)

    def _import(self, file: Path) -> None:
        try:
            data, warnings = load_rulebook(file)
        except HexdeskError as error:
            message_box(self, "The rulebook could not be imported.", str(error))
            return
        self._after_asking(partial(self._ask_if_held, data, warnings))

    def _ask_if_held(self, data: RulebookData, warnings: list[str]) -> None:
        def start(draft: RulebookDraft) -> None:
            self._start(draft)
            if warnings:
                message_box(
                    self, "Parts of the file mean nothing to Hexdesk.", "\n".join(warnings[:_MAX_WARNINGS])
                )

        held = own_copy(self._session.campaign, data.id)
        if held is None or held == data:
            start(RulebookDraft.of(data))
            return
        beside = RulebookDraft.of(replace(data, name=self._unused_name(data.name)), True, data.id)
        answers = {
            "Keep both": partial(start, beside),
            "Replace it": partial(start, RulebookDraft.of(data)),
            "Cancel": None,
        }
        text = f"This campaign has another version of this rulebook, “{held.name or held.id}”."
        message_box(self, text, "Either way, the members keep their numbers.", answers, "help-circle-outline")

    def _ask_where_to_export(self) -> None:
        if not self._shows_mistake():
            suggested = self._folder() / f"{safe_file_name(self._draft.data.name) or 'Rulebook'}{_SUFFIX}"
            ask_where_to_write(
                self, "Export the rulebook", _FILES, self._export, suggested, [_SUFFIX, ".json"]
            )

    def _export(self, file: Path) -> None:
        try:
            save_rulebook(self._finished(), file)
        except HexdeskError as error:
            message_box(self, "The rulebook could not be exported.", str(error))
        else:
            self._exported.show()
