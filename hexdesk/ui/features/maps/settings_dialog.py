"""The dialog for a map's name, scale and parent."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexdesk.editing.maps.arranging import renamed, with_parent, with_scale
from hexdesk.editing.renamed_note_links import update_links
from hexdesk.errors import Refused
from hexdesk.model import map_tree
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import HexMiles, Underground
from hexdesk.model.record import Name, Record
from hexdesk.numbers import count_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import column, label, panel, set_text_or_hide


class MapSettings(Record, frozen=True, kw_only=True):
    """A map's settings, as the dialog's form shows them."""

    name: Name = ""
    hex_miles: HexMiles = None
    underground: Underground = False
    parent: Annotated[str | None, Meta(title="Under", extra={"choices": "parent maps"})] = None


class MapSettingsDialog(CampaignEditor):
    """A dialog that edits the name, the scale and the parent of the map in view."""

    def __init__(self, window: QWidget, session: Session) -> None:
        hex_map, self._is_alone = session.hex_map, len(session.campaign.maps) == 1
        parent = map_tree.parent_of(session.campaign, hex_map)
        name = hex_map.name if self._is_alone else hex_map.display_name
        self._before = MapSettings(
            name=name,
            hex_miles=hex_map.hex_miles,
            underground=hex_map.underground,
            parent=parent.id if parent else None,
        )
        self._form = RecordForm(self._before, session, without=("parent",) if self._is_alone else ())
        self._warning = label(role="warning", wrap=True)
        self._warning.hide()
        body = panel(column(self._form, label(default_scale_text(session), "quiet"), self._warning))
        super().__init__(window, "Name and scale", body, session, "Change the map’s name and scale")
        self._form.edited.connect(self._warn)
        self._form.focus("name")

    def edited_campaign(self) -> Campaign:
        campaign, settings = self._session.campaign, self._form.record
        index = campaign.index_of_map(self._session.hex_map)
        if not (settings.name.strip() or self._is_alone):
            raise Refused("Give the map a name.")
        if settings.name != self._before.name:
            old = campaign.maps[index]
            new = renamed(old, settings.name.strip())
            campaign = update_links(campaign, campaign.with_map(old, new), old.id, old, new)
        if settings.underground != self._before.underground:
            old = campaign.maps[index]
            campaign = campaign.with_map(old, replace(old, underground=settings.underground))
        campaign = with_scale(campaign, campaign.maps[index], settings.hex_miles)
        parent = None if settings.parent is None else campaign.map_by_id(settings.parent)
        return with_parent(campaign, campaign.maps[index], parent)

    def _warn(self) -> None:
        parent, text = self._session.hex_map.parent, ""
        if parent and parent.hexes and self._form.record.parent != self._before.parent:
            name = self._session.campaign.map_by_id(parent.map).display_name
            text = f"A party will no longer step between this map and {name}."
        set_text_or_hide(self._warning, text)


def default_scale_text(session: Session) -> str:
    miles = float(session.rulebook.section(session.campaign.rules).hex_miles)
    return f"With no scale of its own, a hex is the rulebook’s {count_text(miles, 'mile')}."
