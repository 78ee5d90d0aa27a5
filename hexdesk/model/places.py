"""One walk over the places that a campaign's records name, for when maps or their hexes change.

It goes by the annotations, so a new field that holds a `Place` is followed without any code. Parties, routes
and the maps themselves have hexes whose map depends on more than one field, and are followed by hand.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, cast

from msgspec import inspect
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.map_links import Place
from hexdesk.model.movers import Mover
from hexdesk.model.party import Party
from hexdesk.model.record import Record

# Every hex in one of these records, however deep, is on the record's `map`.
ON_ONE_MAP = (Place, Mover)


def with_places_changed(
    campaign: Campaign,
    new_map: Callable[[str], str | None] = lambda map_id: map_id,
    new_hex: Callable[[str, Hex], Hex | None] = lambda map_id, at: at,
) -> Campaign:
    """The campaign with each place's map and hex changed. What is unchanged is not copied.

    None means that it is gone: it leaves its list, empties an optional field, or takes its record with it.
    """

    def changed(value: Any, map_id: str | None) -> Any:
        if isinstance(value, Hex):
            return value if map_id is None else new_hex(map_id, value)
        if isinstance(value, tuple):
            items = [changed(item, map_id) for item in value]
            is_same = all(new is old for new, old in zip(items, value, strict=True))
            return value if is_same else tuple(item for item in items if item is not None)
        return changed_record(value, map_id)

    def changed_record(record: Record, map_id: str | None) -> Record | None:
        changes: dict[str, Any] = {}
        if isinstance(record, ON_ONE_MAP):
            map_id, new_id = record.map, new_map(record.map)
            if new_id is None:
                return None
            if new_id != map_id:
                changes["map"] = new_id
        for field in _fields_with_places(type(record), map_id is not None):
            old = getattr(record, field.name)
            if old is not None and (new := changed(old, map_id)) is not old:
                if new is None and not field.optional:
                    return None
                changes[field.name] = new
        if isinstance(record, Party):  # a rulebook's section is in no annotation
            sections = {
                key: changed(each, None) for key, each in record.extra.items() if isinstance(each, Record)
            }
            if any(each is not record.extra[key] for key, each in sections.items()):
                changes["extra"] = record.extra | sections
        return replace(record, **changes) if changes else record

    return cast(Campaign, changed_record(campaign, None))


def places_in(record: Record, where: str = "") -> Iterator[tuple[str, Place]]:
    """Each `Place` in a record, after its path in the file."""
    if isinstance(record, Place):
        yield where, record
    for field in _fields_with_places(type(record), False):
        if value := getattr(record, field.name):
            path = f"{where}.{field.key}" if where else field.key
            if isinstance(value, tuple):
                for index, item in enumerate(value):
                    yield from places_in(item, f"{path}[{index}]")
            else:
                yield from places_in(value, path)


@cache
def _fields_with_places(record: type[Record], with_hexes: bool) -> tuple[RecordField, ...]:
    def has_places(kind: inspect.Type) -> bool:
        match kind:
            case inspect.VarTupleType(item_type=item):
                return has_places(item)
            case inspect.StructType(cls=cls) if issubclass(cls, Record):
                return issubclass(cls, ON_ONE_MAP) or bool(_fields_with_places(cls, with_hexes))
        return with_hexes and isinstance(kind, inspect.CustomType) and kind.cls is Hex

    return tuple(field for field in record_fields(record) if has_places(field.type))
