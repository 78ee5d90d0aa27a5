"""The clocks that players know of."""

from msgspec.structs import replace

from hexdesk.knowledge.players_view.copying import copy_fields, reuse_if_equal
from hexdesk.model.clocks import Clock


def known_clocks(clocks: tuple[Clock, ...], today: int) -> tuple[Clock, ...]:
    """Sorted by name. An open one is as full on every day as it is today, so it tells no rate."""
    known = (_known_part(clock, today) for clock in clocks if clock.visibility != "secret")
    return reuse_if_equal("clocks", tuple(sorted(known, key=lambda clock: clock.name)))


def _known_part(clock: Clock, today: int) -> Clock:
    finished_day = 1 if clock.is_finished_on(today) else None
    known = copy_fields(clock, "name", "visibility", "notes", finished_day=finished_day)
    if clock.visibility == "named":
        return known
    return replace(known, steps=clock.steps).with_filled(1, clock.filled_on(today))
