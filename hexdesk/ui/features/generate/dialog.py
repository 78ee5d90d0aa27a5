"""The dialog that generates a world."""

import random
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.editing.worldgen.options import SLIDERS, WorldOptions
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS
from hexdesk.numbers import count_text
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.rules.registry import rulebook_ids
from hexdesk.ui.canvas.map_preview import MapPreview
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import AddMaps, Session
from hexdesk.ui.features.generate.sliders import sliders
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.dialog import ConfirmLeaving, ReplacingDialog
from hexdesk.ui.forms.typed_text import record_lines
from hexdesk.ui.widgets import STRETCH, button, column, label, panel, row, scroll_area, single_shot_timer
from hexdesk.ui.widgets.progress_bar import ProgressBar

_MAX_FULL_PREVIEW = 15_000  # hexes
_SEED_COUNT = 1_000_000
_PREVIEW_DELAY = 40  # milliseconds


class GenerateDialog(ReplacingDialog):
    """A dialog with a seed and sliders on the left, and a preview of their world on the right.

    Given `add_maps`, the world is added to the open campaign instead of replacing it.
    """

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        confirm_leaving: ConfirmLeaving,
        add_maps: AddMaps | None = None,
    ) -> None:
        body = QWidget()
        if add_maps is None:
            super().__init__(
                parent,
                "Generate a world",
                body,
                self._open,
                "Use this world",
                session.drafts,
                confirm_leaving,
            )
        else:
            add = partial(self._add, add_maps)
            super().__init__(
                parent, "Generate a map", body, add, "Add this map", session.drafts, _without_asking
            )
        self._session = session
        self._generated: tuple[WorldOptions, Campaign] | None = None
        self._job = Job(self)
        self._preview_timer = single_shot_timer(self, _PREVIEW_DELAY, self._start_preview)
        left_out = SLIDERS if add_maps is None else (*SLIDERS, "system")
        system = session.rulebook.id if session.rulebook.id in rulebook_ids() else WorldOptions().system
        self._form = RecordForm(WorldOptions(system=system), session, without=left_out)
        self._form.edited.connect(lambda: self._preview_timer.start())
        self._preview, self._status = MapPreview(), label("Raising the land…", "quiet", wrap=True)
        self._status.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._bar = ProgressBar()
        self._bar.hide()
        self._bar.step_changed.connect(lambda step: self._status.setText(f"{step}…"))
        self._earlier_seeds: list[int] = []
        another = button("Another world", self._reseed, "dice-multiple-outline")
        self._back = button("The one before", self._go_back, "arrow-left")
        seed_buttons = row(self._back, another)
        seed_buttons.setStretch(1, 1)
        self._controls = scroll_area(
            panel(
                column(
                    seed_buttons, self._form, label("The land", "heading"), sliders(self._set_option), STRETCH
                )
            )
        )
        halves = row(self._controls, column(self._preview, self._status, self._bar))
        body.setLayout(halves)
        self._controls.setMinimumWidth(self.fontMetrics().averageCharWidth() * 66)
        halves.setStretch(1, 1)
        halves.setSpacing(14)
        self.resize(parent.size() * 0.85)
        self.finished.connect(self._stop)
        self._set_seed(random.randrange(_SEED_COUNT))
        another.setFocus()  # so Space rolls again, and Enter takes the world

    @property
    def _options(self) -> WorldOptions:
        options: WorldOptions = self._form.record
        return options

    def typed_text(self) -> str:
        """The seed and the settings, sliders included, which make the same world again."""
        return "\n".join(record_lines(self._options))

    def accept(self) -> None:
        if self._generated and self._generated[0] == self._options:
            super().accept()
        elif self._controls.isEnabled():
            self._stop()
            self._controls.setEnabled(False)
            self._bar.report(0)
            self._bar.set_running(True)
            self._job.start(
                partial(_generate, self._options, self._bar.report), self._finish, self._show_error
            )

    def _reseed(self) -> None:
        self._earlier_seeds.append(self._options.seed)
        self._set_seed(random.randrange(_SEED_COUNT))

    def _go_back(self) -> None:
        self._set_seed(self._earlier_seeds.pop())

    def _set_seed(self, seed: int) -> None:
        self._back.setEnabled(bool(self._earlier_seeds))
        self._set_option("seed", seed)

    def _set_option(self, name: str, value: Any) -> None:
        self._form.show_record(replace(self._options, **{name: value}))
        if not self._job.busy and not self._preview_timer.isActive():  # so the preview keeps up with a drag
            self._preview_timer.start()

    def _start_preview(self) -> None:
        self._job.start(partial(_generate_preview, self._options), self._show_preview, self._show_error)

    def _show_preview(self, generated: tuple[WorldOptions, Campaign]) -> None:
        options, campaign = generated
        hex_map = campaign.maps[0]
        self._preview.show_campaign(campaign, self._session.assets)
        contents = "The preview shows the land alone; rivers, sites and roads come when you use it."
        if _is_small(options):
            self._generated = generated
            settlements = sum(site.kind in SETTLEMENTS for site in hex_map.sites)
            others = len(hex_map.sites) - settlements
            contents = f"{count_text(settlements, 'settlement')} and {count_text(others, 'other site')}."
        self._status.setText(f"{campaign.name}. {contents}")
        if options != self._options:
            self._start_preview()

    def _finish(self, generated: tuple[WorldOptions, Campaign]) -> None:
        self._generated = generated
        self._set_idle(f"{generated[1].name} is ready.")
        self.accept()

    def _show_error(self, error: Exception) -> None:
        self._set_idle(str(error))

    def _set_idle(self, status: str) -> None:
        self._controls.setEnabled(True)
        self._bar.set_running(False)
        self._status.setText(status)

    def _open(self) -> None:
        assert self._generated
        self._session.open(self._generated[1], saved=False)

    def _add(self, add_maps: AddMaps) -> None:
        assert self._generated
        campaign = self._session.campaign
        world = self._generated[1].with_rules_of(campaign)
        add_maps("Generate a map", with_maps_of(campaign, world))

    def _stop(self) -> None:
        self._preview_timer.stop()
        self._job.cancel()


def _without_asking(go_on: Callable[[], object]) -> None:
    go_on()


def _generate_preview(options: WorldOptions, still_needed: StillNeeded) -> tuple[WorldOptions, Campaign]:
    """The whole world if it is small, or else only its terrain."""
    from hexdesk.editing.worldgen.generate import generate_terrain_only  # SciPy is slow to import

    if _is_small(options):
        return _generate(options, lambda share, step: None, still_needed)
    return options, generate_terrain_only(options)


def _generate(
    options: WorldOptions, report: Callable[[float, str], None], still_needed: StillNeeded
) -> tuple[WorldOptions, Campaign]:
    from hexdesk.editing.worldgen.generate import generate

    def progress(share: float, step: str) -> None:
        if not still_needed():
            raise CancelledError
        report(share, step)

    return options, generate(options, progress)


def _is_small(options: WorldOptions) -> bool:
    return options.columns * options.rows <= _MAX_FULL_PREVIEW
