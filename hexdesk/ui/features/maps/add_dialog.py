"""The dialog that adds a map to the open campaign."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexdesk.editing.maps.adding import unused_map_name, with_new_map_named
from hexdesk.editing.maps.arranging import with_parent, with_scale
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import HexMiles
from hexdesk.model.map_ids import with_map_added
from hexdesk.model.terrain import BLANK
from hexdesk.ui.core.session import AddMaps, Session
from hexdesk.ui.features.files.new_map_dialog import NewMap
from hexdesk.ui.features.maps.settings_dialog import default_scale_text
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, button, column, label, panel, row

_OtherWay = Callable[[AddMaps], object]  # opens the generator or the importer


class AddedMap(NewMap, frozen=True, kw_only=True):
    """The settings of a blank map that joins a campaign."""

    terrain: Annotated[str, Meta(title="Covered in", extra={"choices": "terrains"})] = BLANK
    hex_miles: HexMiles = None
    parent: Annotated[str | None, Meta(title="Under", extra={"choices": "maps"})] = None


class AddMapDialog(CampaignEditor):
    """A dialog that adds a blank map, or leads on to generating or importing one."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        generate: _OtherWay,
        import_file: _OtherWay,
    ) -> None:
        like = session.hex_map
        settings = AddedMap(
            name=unused_map_name(session.campaign, "New map"),
            orientation=like.orientation,
            shifted=like.shifted,
        )
        self._suggested_name = settings.name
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
        style = self._session.hex_map.look.style
        blank = replace(self._form.record.to_campaign(style).maps[0], name=self._suggested_name)
        campaign = with_map_added(self._session.campaign, blank)
        return _with_settings(campaign, len(campaign.maps) - 1, self._entered_settings())

    def save(self) -> None:
        self._session.add_maps("Add a map", self.edited_campaign())
        self._session.started_blank.emit()

    def _entered_settings(self) -> AddedMap:
        """The settings, with no name unless the GM typed one."""
        settings: AddedMap = self._form.record
        return replace(settings, name="" if settings.name == self._suggested_name else settings.name.strip())

    def _leave_for(self, other_way: _OtherWay) -> None:
        """A generated or imported map still gets the name, the scale and the parent entered here."""
        session, settings = self._session, self._entered_settings()

        def add_maps(undo_name: str, campaign: Campaign) -> None:
            session.add_maps(undo_name, _with_settings(campaign, len(session.campaign.maps), settings))

        self.done(self.DialogCode.Rejected)
        other_way(add_maps)


def _with_settings(campaign: Campaign, index: int, settings: AddedMap) -> Campaign:
    """Gives a map that has just been added those of a name, a scale and a parent that were entered."""
    if settings.name:
        campaign = with_new_map_named(campaign, index, settings.name)
    if settings.hex_miles:
        campaign = with_scale(campaign, campaign.maps[index], settings.hex_miles)
    if settings.parent is not None:
        campaign = with_parent(campaign, campaign.maps[index], campaign.map_by_id(settings.parent))
    return campaign
