"""Which map is in view, which were before it, and how each was left."""

from typing import NamedTuple

from hexdesk.grid import Point
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_changes import renamed_ids

_LONGEST = 100


class Camera(NamedTuple):
    """How a map was being looked at."""

    scale: float
    centre: Point


class MapHistory:
    """The maps that the GM has viewed in one campaign, by id."""

    def __init__(self, current: str) -> None:
        self.current = current
        self.cameras: dict[str, Camera | None] = {}  # None for a map that was left fitted to the window
        self._earlier: list[str] = []

    def visit(self, map_id: str) -> None:
        self._earlier = [*self._earlier[-_LONGEST:], self.current]
        self.current = map_id

    def previous(self, campaign: Campaign) -> str | None:
        """The map that Back leads to, passing over any that have been removed."""
        others = {hex_map.id for hex_map in campaign.maps} - {self.current}
        return next((map_id for map_id in reversed(self._earlier) if map_id in others), None)

    def go_back(self, campaign: Campaign) -> None:
        """Returns to the previous map or, if there is none, to the first."""
        previous = self.previous(campaign)
        while self._earlier and self._earlier.pop() != previous:
            pass
        self.current = campaign.maps[0].id if previous is None else previous

    def follow_edit(self, before: Campaign, after: Campaign) -> bool:
        """Keeps up with the maps' ids, and goes back if the map in view is gone. Returns whether it was."""
        if after.maps is before.maps:
            return False
        if renamed := renamed_ids(before, after):
            self.current = renamed.get(self.current, self.current)
            self._earlier = [renamed.get(map_id, map_id) for map_id in self._earlier]
            self.cameras = {renamed.get(map_id, map_id): each for map_id, each in self.cameras.items()}
        if any(hex_map.id == self.current for hex_map in after.maps):
            return False
        self.cameras.pop(self.current, None)
        self.go_back(after)
        return True
