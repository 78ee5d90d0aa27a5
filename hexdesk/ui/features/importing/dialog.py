"""The import dialog."""

import dataclasses
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QVBoxLayout

from hexdesk.errors import HexdeskError
from hexdesk.files.importers.build_campaign import ImportResult, entries_summary, summary
from hexdesk.files.importers.common.map_draft import Kind
from hexdesk.files.importers.detect_format import Unsure
from hexdesk.files.importers.formats import KIND_NAMES
from hexdesk.files.storage.assets import add_asset
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.rules.registry import rulebook_of, with_own_copy
from hexdesk.ui.canvas.map_preview import MapPreview
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import AddMaps
from hexdesk.ui.features.importing.mapping_lists import KEY_ROLE_TITLES, TerrainList, chosen_lines
from hexdesk.ui.features.importing.options_panel import Destination, ImportOptionsPanel
from hexdesk.ui.features.importing.other_campaign import open_or_add_campaign
from hexdesk.ui.features.importing.other_kinds import OPENERS
from hexdesk.ui.features.importing.report_box import ReportBox
from hexdesk.ui.features.importing.source_reader import ReadResult, SourceReader
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import DropDown, column, label, message_box, panel, row, set_text_or_hide
from hexdesk.ui.widgets.choice_list import ColumnList
from hexdesk.ui.widgets.progress_bar import ProgressBar, while_wanted
from hexdesk.wording import capitalised


class ImportDialog(QDialog):
    """A dialog that previews what a map or hex key will become. Nothing changes until it is accepted."""

    def __init__(
        self, context: WindowContext, file: Path, add_maps: AddMaps | None = None, kind: Kind | None = None
    ) -> None:
        """`kind` is what the GM has said that the file is."""
        super().__init__(context.window)
        self.setWindowTitle(f"Import {file.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._session = context, context.session
        self._add_maps = add_maps or context.session.add_maps
        self._reader, self._job = SourceReader(file), Job(self)
        self._last_read: ReadResult | None = None
        self._base_campaign = self._session.campaign
        # A key goes into the open map, unless that is a sample or the empty one that the window starts with.
        is_own = bool(self._session.file) or self._session.document.modified
        destination: Destination = "open map" if is_own else "new campaign"
        self._options = ImportOptionsPanel("new map" if add_maps else destination, self._start_reading)
        self._options.options = dataclasses.replace(self._options.options, kind=kind)
        self._terrains = TerrainList(self._start_reading)
        self._columns = ColumnList(
            KEY_ROLE_TITLES, "This key is prose, and has no columns.", self._start_reading
        )
        self._preview, self._report = MapPreview(), ReportBox()
        self._status = label(f"Reading {file.name}…", wrap=True)
        self._problem = label(role="warning", wrap=True)
        self._progress = ProgressBar()
        self._tabs = QTabWidget()
        self._tabs.addTab(self._terrains, "Terrains")
        self._tabs.addTab(self._columns, "Columns")
        self._tabs.setTabVisible(1, False)
        buttons = QDialogButtonBox()
        cancel = buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        cancel.setAutoDefault(False)  # or tabbing past it would make Enter cancel
        self._import_button = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._import_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._job.cancel)
        self.finished.connect(self._drop_draft)
        self._lay_out(buttons)
        self._start_reading()

    def accept(self) -> None:
        if not self._last_read or not self._import_button.isEnabled():
            return
        draft, result, joined = self._last_read
        session = self._session
        if not (self._options.adding or (draft.is_key and self._options.merging)):
            self._context.confirm_leaving(self._open_new)  # the dialog stays if the GM cancels
        elif session.campaign is not self._base_campaign:  # its file was reloaded meanwhile
            self._start_reading()
        elif not self._copy_pictures(result, session.assets):
            return
        elif joined:
            super().accept()
            self._add_maps(f"Import {self._reader.file.name}", joined)
        else:
            super().accept()
            if result.campaign != session.campaign:
                session.edit(f"Import {self._reader.file.name}", result.campaign)
                session.show_message("The key is merged into the map.")
            else:
                session.show_message("The map holds all of this key already.")

    def _open_new(self) -> None:
        with TemporaryDirectory(prefix="hexdesk-") as folder:
            if self._last_read and self._copy_pictures(result := self._last_read.result, Path(folder)):
                super().accept()
                self._session.open(
                    result.campaign, saved=False, images=Path(folder) if result.pictures else None
                )
                self._session.show_message(f"Imported {self._reader.file.name}")

    def _copy_pictures(self, result: ImportResult, assets: Path) -> bool:
        """Returns whether it could."""
        try:
            for picture in result.pictures:
                add_asset(assets, picture)
        except HexdeskError as error:
            set_text_or_hide(self._problem, str(error))
            return False
        return True

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        side = panel(column(self._options, self._tabs))
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 25 + 270)
        left = column(self._preview, self._report)
        left.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.addWidget(self._status)
        layout.addLayout(row(left, side), 1)
        layout.addWidget(self._problem)
        layout.addLayout(row(self._progress, buttons))
        self.resize((self._context.window.size() * 0.86).boundedTo(QSize(1560, 960)))

    def _store_draft(self) -> None:
        """Autosaves the terrains and columns that the GM has matched, as text."""
        lines = [*chosen_lines(self._terrains), *chosen_lines(self._columns)]
        text = "\n".join([self.windowTitle(), "", *lines]) if lines else ""
        self._session.drafts.keep(self, Draft(text=text))

    def _drop_draft(self) -> None:
        self._session.drafts.keep(self, Draft())

    def _start_reading(self) -> None:
        self._store_draft()
        self._base_campaign = self._session.campaign
        merge_target = (self._base_campaign, self._session.hex_map) if self._options.merging else None
        options = dataclasses.replace(self._options.options, roles=dict(self._columns.choices))
        like = self._base_campaign
        if not self._options.adding:
            like = with_own_copy(Campaign(rules=Rules(system=self._options.system), maps=like.maps))
        choices = dict(self._terrains.choices)
        work = partial(self._reader.read, options, choices, merge_target, like, self._options.adding)
        report = self._progress.report
        self._job.start(
            lambda still_needed: work(while_wanted(still_needed, report)), self._show_result, self._show_error
        )
        self._set_state(busy=True)

    def _set_state(self, busy: bool = False, problem: str = "") -> None:
        self._import_button.setEnabled(not busy and not problem)
        set_text_or_hide(self._problem, problem)
        self._progress.set_running(busy)

    def _show_result(self, read: ReadResult | Kind) -> None:
        if isinstance(read, str):
            self._open_other_kind(read)
            return
        if not self._last_read and self._options.merging and read.draft.has_own_map:
            self._options.destination = "new campaign"
            self._start_reading()
            return
        is_first, self._last_read = self._last_read is None, read
        (draft, result, _), session = read, self._session
        merging = draft.is_key and self._options.merging
        entries = entries_summary(result) if "notes" in draft.kinds else ""
        also = f" It also has {entries}." if entries else ""
        self._status.setText(f"{draft.format}. {self._outcome_text(read)}{also}")
        self._import_button.setText("Merge" if merging else "Import")
        self._options.show_for(draft)
        terrains = session.campaign.terrain_table if merging or self._options.adding else STOCK_TERRAINS
        self._terrains.show_matches(result.matches, terrains, session.assets)
        self._columns.show_roles(draft.roles)
        self._tabs.setTabVisible(1, draft.is_key and (bool(draft.roles) or "notes" not in draft.kinds))
        self._report.show_report(result.report)
        miles = float(rulebook_of(result.campaign).map_miles(result.campaign, result.hex_map))
        self._preview.show_snapshot(
            MapSnapshot(result.hex_map, result.campaign.terrain_table, session.assets, miles)
        )
        self._set_state()
        self._set_tab_order()
        if is_first:
            self._import_button.setFocus()

    def _outcome_text(self, read: ReadResult) -> str:
        draft, result, _ = read
        if draft.is_key and self._options.merging:
            return f"Merged, the open map has {summary(result.hex_map)}."
        outcome = "It joins this campaign" if self._options.adding else "It opens as a new campaign"
        if (count := len(result.campaign.maps)) > 1:
            return f"{outcome}, with {count} maps. The top one has {summary(result.hex_map)}."
        return f"{outcome}, with {summary(result.hex_map)}."

    def _set_tab_order(self) -> None:
        """The lists' rows are made last, so by default Tab would reach them after the buttons."""
        rows: list[DropDown] = [*self._terrains.findChildren(DropDown), *self._columns.findChildren(DropDown)]
        for first, second in pairwise([self._tabs, *rows]):
            self.setTabOrder(first, second)

    def _show_error(self, error: HexdeskError) -> None:
        cause, file = capitalised(str(error)), self._reader.file
        if self._last_read:  # the GM's own choice caused it, and another choice can fix it
            self._set_state(problem=cause)
            return
        self.reject()
        if isinstance(error, Unsure):
            add_maps = self._add_maps if self._options.adding else None
            _ask_for_kind(self._context, file, add_maps, error.kinds, cause)
        else:
            message_box(self._context.window, f"{file.name} could not be imported.", cause)

    def _open_other_kind(self, kind: Kind) -> None:
        """Closes, and passes a file that is no map or key to whatever handles its kind."""
        context, file = self._context, self._reader.file
        add_maps = self._add_maps if self._options.adding else None
        self.reject()
        if kind == "campaign":
            open_or_add_campaign(context, file, add_maps)
        else:
            OPENERS[kind](context, file)


def _ask_for_kind(
    context: WindowContext, file: Path, add_maps: AddMaps | None, kinds: list[Kind], cause: str
) -> None:
    def read_as(kind: Kind) -> None:
        ImportDialog(context, file, add_maps, kind).open()

    answers = {f"Read as {KIND_NAMES[kind]}": partial(read_as, kind) for kind in kinds}
    question = f"What is {file.name}?"
    message_box(context.window, question, cause, {**answers, "Cancel": None}, "help-circle-outline")
