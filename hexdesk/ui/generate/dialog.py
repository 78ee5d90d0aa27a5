"""A seed and sliders on the left, and the world that they make on the right."""

import random
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexdesk.editing.worldgen.recipe import DIALS, Recipe
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS
from hexdesk.numbers import counted
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.dialog import OnceSafe, ReplacingDialog
from hexdesk.ui.generate.dials import dials
from hexdesk.ui.jobs import Job, Wanted
from hexdesk.ui.map_preview import MapPreview
from hexdesk.ui.progress_bar import ProgressBar
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, button, column, label, later, panel, row, scrolling

_PREVIEWED_WHOLE = 15_000  # hexes
_SEEDS = 1_000_000
_PAUSE = 40  # milliseconds


class GenerateDialog(ReplacingDialog):
    def __init__(self, parent: QWidget, session: Session, once_safe: OnceSafe) -> None:
        body = QWidget()
        super().__init__(parent, "Generate a world", body, self._open, "Use this world", once_safe)
        self._session = session
        self._made: tuple[Recipe, Campaign] | None = None
        self._job = Job(self)
        self._soon = later(self, _PAUSE, self._start_preview)
        self._form = RecordForm(Recipe(system=session.book.id), session, without=DIALS)
        self._form.edited.connect(lambda: self._soon.start())
        self._preview, self._status = MapPreview(), label("Raising the land…", "quiet", wrap=True)
        self._status.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._bar = ProgressBar()
        self._bar.hide()
        self._bar.step_changed.connect(lambda step: self._status.setText(f"{step}…"))
        self._earlier: list[int] = []  # seeds
        another = button("Another world", self._reseed, "dice-multiple-outline")
        self._back = button("The one before", self._go_back, "arrow-left")
        rolling = row(self._back, another)
        rolling.setStretch(1, 1)
        self._controls = scrolling(
            panel(column(rolling, self._form, label("The land", "heading"), dials(self._set), STRETCH))
        )
        body.setLayout(halves := row(self._controls, column(self._preview, self._status, self._bar)))
        self._controls.setMinimumWidth(self.fontMetrics().averageCharWidth() * 66)
        halves.setStretch(1, 1)
        halves.setSpacing(14)
        self.resize(parent.size() * 0.85)
        self.finished.connect(self._stop)
        self._take_seed(random.randrange(_SEEDS))
        another.setFocus()  # so Space rolls again, and Enter takes the world

    @property
    def _recipe(self) -> Recipe:
        recipe: Recipe = self._form.record
        return recipe

    def accept(self) -> None:
        if self._made and self._made[0] == self._recipe:
            super().accept()
        elif self._controls.isEnabled():
            self._stop()
            self._controls.setEnabled(False)
            self._bar.report(0)
            self._bar.set_running(True)
            self._job.start(partial(_make, self._recipe, self._bar.report), self._finish, self._refuse)

    def _reseed(self) -> None:
        self._earlier.append(self._recipe.seed)
        self._take_seed(random.randrange(_SEEDS))

    def _go_back(self) -> None:
        self._take_seed(self._earlier.pop())

    def _take_seed(self, seed: int) -> None:
        self._back.setEnabled(bool(self._earlier))
        self._set("seed", seed)

    def _set(self, name: str, value: Any) -> None:
        self._form.show_record(replace(self._recipe, **{name: value}))
        if not self._job.busy and not self._soon.isActive():  # so the preview keeps up with a drag
            self._soon.start()

    def _start_preview(self) -> None:
        self._job.start(partial(_sketch, self._recipe), self._show, self._refuse)

    def _show(self, made: tuple[Recipe, Campaign]) -> None:
        recipe, campaign = made
        world = campaign.maps[0]
        self._preview.show_campaign(campaign, self._session.assets)
        holds = "The preview shows the land alone; rivers, sites and roads come when you use it."
        if _is_small(recipe):
            self._made, homes = made, sum(site.kind in SETTLEMENTS for site in world.sites)
            holds = f"{counted(homes, 'settlement')} and {counted(len(world.sites) - homes, 'other site')}."
        self._status.setText(f"{campaign.name}. {holds}")
        if recipe != self._recipe:
            self._start_preview()

    def _finish(self, made: tuple[Recipe, Campaign]) -> None:
        self._made = made
        self._stand_by(f"{made[1].name} is ready.")
        self.accept()

    def _refuse(self, error: Exception) -> None:
        self._stand_by(str(error))

    def _stand_by(self, status: str) -> None:
        self._controls.setEnabled(True)
        self._bar.set_running(False)
        self._status.setText(status)

    def _open(self) -> None:
        assert self._made
        self._session.open(self._made[1], saved=False)

    def _stop(self) -> None:
        self._soon.stop()
        self._job.cancel()


def _sketch(recipe: Recipe, wanted: Wanted) -> tuple[Recipe, Campaign]:
    from hexdesk.editing.worldgen.world import bare_land  # SciPy is slow to import

    if _is_small(recipe):
        return _make(recipe, lambda share, step: None, wanted)
    return recipe, bare_land(recipe)


def _make(recipe: Recipe, report: Callable[[float, str], None], wanted: Wanted) -> tuple[Recipe, Campaign]:
    from hexdesk.editing.worldgen.world import generate

    def progress(share: float, step: str) -> None:
        if not wanted():
            raise CancelledError
        report(share, step)

    return recipe, generate(recipe, progress)


def _is_small(recipe: Recipe) -> bool:
    return recipe.columns * recipe.rows <= _PREVIEWED_WHOLE
