"""What the key in the Play dock is showing."""

from typing import NamedTuple

from hexdesk.editing.key_edits import Keyed, KeyRecord, key_record, track_keyed
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.note_targets import hex_of_target, name_of


class KeySubject(NamedTuple):
    """A hex, a site, a region or a link, as it is in one version of the campaign."""

    campaign: Campaign
    map_id: str
    thing: Keyed

    @property
    def hex_map(self) -> Map:
        return self.campaign.map_by_id(self.map_id)

    @property
    def at(self) -> Hex | None:
        return hex_of_target(self.thing)

    @property
    def record(self) -> KeyRecord:
        return key_record(self.hex_map, self.thing)

    @property
    def title(self) -> str:
        if isinstance(self.thing, Hex):
            return f"Hex {self.hex_map.hex_number(self.thing)}"
        return name_of(self.thing) or "Unnamed"

    def as_in(self, campaign: Campaign) -> "KeySubject | None":
        """The same subject in another version, unless it is gone."""
        thing = track_keyed(self.campaign, campaign, self.map_id, self.thing)
        return None if thing is None else KeySubject(campaign, self.map_id, thing)
