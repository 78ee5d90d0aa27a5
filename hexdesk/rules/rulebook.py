"""The seam between Hexdesk and a game system. A new rulebook is one package that fills this in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from hexdesk.model.campaign import Campaign
from hexdesk.model.record import Record
from hexdesk.model.terrain import Terrain


@dataclass(frozen=True)
class Rulebook:
    id: str
    name: str
    # For each of the model's records, the type of this rulebook's section in it.
    sections: Mapping[type[Record], type[Record]]
    terrain_numbers: Callable[[Terrain], Record]

    def section(self, record: Record) -> Any:
        """This rulebook's section of a record, or its defaults."""
        return record.extra.get(self.id) or self.sections[type(record)]()

    def hex_miles(self, campaign: Campaign) -> float:
        return float(self.section(campaign.rules).hex_miles)
