"""The dialog that adds a map to the open campaign."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexdesk.editing.maps.adding import unused_map_name
from hexdesk.editing.maps.arranging import with_parent
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import HexMiles
from hexdesk.model.map_ids import with_first_map_named, with_map_added
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.files.new_map_dialog import NewMap
from hexdesk.ui.features.maps.settings_dialog import default_scale_text
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, button, column, label, panel, row


class AddedMap(NewMap, frozen=True, kw_only=True):
    """The settings of a blank map that joins a campaign."""

    hex_miles: HexMiles = None
    parent: Annotated[str | None, Meta(title="Under", extra={"choices": "maps"})] = None


class AddMapDialog(CampaignEditor):
    """A dialog that adds a blank map, or leads on to generating or importing one."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        generate: Callable[[], object],
        import_file: Callable[[], object],
    ) -> None:
        like = session.hex_map
        settings = AddedMap(
            name=unused_map_name(session.campaign, "New map"),
            orientation=like.orientation,
            shifted=like.shifted,
        )
        self._form = RecordForm(settings, session, without=("system",))
        self._form.setMinimumWidth(self._form.fontMetrics().averageCharWidth() * 68)
        other_ways = row(
            label("Or, instead of a blank one:"),
            button("Generate…", partial(self._leave_for, generate), "earth"),
            button("Import…", partial(self._leave_for, import_file), "import"),
            STRETCH,
        )
        body = panel(column(self._form, label(default_scale_text(session), "quiet"), other_ways))
        super().__init__(window, "Add a map", body, session, verb="Add", adding=True)
        self._form.focus("name")

    def edited_campaign(self) -> Campaign:
        settings, campaign = self._form.record, with_first_map_named(self._session.campaign)
        name = unused_map_name(campaign, settings.name.strip() or "New map")
        blank = replace(settings.to_campaign().maps[0], name=name, hex_miles=settings.hex_miles)
        campaign = with_map_added(campaign, blank)
        parent = None if settings.parent is None else campaign.map_by_id(settings.parent)
        return with_parent(campaign, campaign.maps[-1], parent)

    def save(self) -> None:
        self._session.add_maps("Add a map", self.edited_campaign())
        self._session.started_blank.emit()

    def _leave_for(self, other_way: Callable[[], object]) -> None:
        self.done(self.DialogCode.Rejected)
        other_way()
