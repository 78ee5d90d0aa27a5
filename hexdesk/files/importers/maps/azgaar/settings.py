"""Reads a world's name and units, which the generator has kept in three shapes."""

from typing import Any

from msgspec import Struct

from hexdesk.files.importers.common.json_records import parse_json, to_record
from hexdesk.files.importers.maps.azgaar.records import Amount, FreeLabel, Length, Units

# Where each setting is among the bars of an older save's second line.
_BAR_POSITIONS = {"distanceUnit": 0, "distanceScale": 1, "populationRate": 12, "urbanization": 13}


class _Distance(Struct, frozen=True):
    unit: str
    scale: Length


class _Urbanization(Struct, frozen=True):
    rate: Amount = 1


class _Population(Struct, frozen=True):
    scale: Amount = 1000
    urbanization: _Urbanization = _Urbanization()


class _Units(Struct, frozen=True):
    distance: _Distance
    population: _Population = _Population()


class _Lore(Struct, frozen=True):
    name: str = ""


class _LabelGroup(Struct, frozen=True):
    name: str = ""
    active: Any = True


class _Labels(Struct, frozen=True):
    groups: tuple[_LabelGroup, ...] = ()


class _Options(Struct, frozen=True):
    labels: _Labels = _Labels()


class Settings(Struct, rename="camel"):
    """Newer files have `units`, `lore` and `labels`, and older ones the rest."""

    units: _Units | None = None
    lore: _Lore = _Lore()
    labels: _Labels = _Labels()
    map_name: str = ""
    distance_unit: str = ""
    distance_scale: Length | None = None
    population_rate: Amount = 1000
    urbanization: Amount = 1
    options: _Options = _Options()

    def __post_init__(self) -> None:
        if not self.units and not self.distance_scale:
            raise ValueError("it has no scale")

    @property
    def name(self) -> str:
        return self.lore.name or self.map_name

    def to_units(self) -> Units:
        if self.units:
            distance, people = self.units.distance, self.units.population
            return Units(distance.unit, distance.scale, people.scale * people.urbanization.rate)
        assert self.distance_scale
        return Units(self.distance_unit, self.distance_scale, self.population_rate * self.urbanization)

    def hide_labels(self, labels: list[FreeLabel]) -> None:
        """Marks the labels whose group is switched off."""
        groups = (*self.labels.groups, *self.options.labels.groups)
        switched_off = {group.name for group in groups if not group.active}
        for label in labels:
            label.hidden = label.hidden or label.label.group in switched_off


def read_settings(value: Any) -> Settings:
    settings: Settings = to_record(value, Settings, "the record of settings")
    return settings


def read_settings_line(line: str) -> Settings:
    """The second line of a save."""
    if line.startswith("{"):
        return read_settings(parse_json(line, "the record of settings"))
    # The JSON of options, between the bars, may itself hold bars.
    start, end = line.find("|{"), line.rfind("}|")
    has_options = 0 <= start < end
    parts = line.split("|", 21)
    fields: dict[str, Any] = {
        key: parts[index] for key, index in _BAR_POSITIONS.items() if index < len(parts) and parts[index]
    }
    if has_options:
        fields["options"] = parse_json(line[start + 1 : end + 1], "the record of settings")
        fields["mapName"] = line[end + 2 :].partition("|")[0]
    return read_settings(fields)
