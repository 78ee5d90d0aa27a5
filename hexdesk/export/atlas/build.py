"""Builds the data and the pictures that the atlas's page shows.

For the players it is given only their view, so nothing in this package decides what is secret.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hexdesk.export.atlas.chapters import all_pages, tabs_html
from hexdesk.export.atlas.ids import map_key
from hexdesk.export.atlas.levels import FULL_DETAIL, Level, within_limit
from hexdesk.export.atlas.map_data import map_data
from hexdesk.export.atlas.overview import add_overview
from hexdesk.export.atlas.party_page import today_facts
from hexdesk.export.atlas.picture_pages import picture_views, slide_html
from hexdesk.export.atlas.pictures import PictureStore
from hexdesk.export.atlas.story_pages import Story
from hexdesk.export.atlas.tiles import MapTiles
from hexdesk.export.atlas.topic_pages import dials_html
from hexdesk.export.atlas.writer import Writer
from hexdesk.export.source import ExportSource, fogs_of
from hexdesk.grid import ACROSS
from hexdesk.knowledge.players_view import public_state
from hexdesk.knowledge.players_view.pictures import Slide
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.render.core.shapes import Floats
from hexdesk.render.core.snapshot import snapshot_of
from hexdesk.wording import join_facts

MAX_TILES = 6000  # that are files of their own
_MARGIN = 1.5 * ACROSS  # round what is known


class Atlas(NamedTuple):
    """What the page shows."""

    data: dict[str, Any]  # for JSON, without nulls
    pictures: Mapping[str, Callable[[], bytes]]  # by name; each is painted when it is first called
    has_full_detail: bool  # False if a map had too many tiles for that


class AtlasBuilder:
    """Builds one atlas after another, on one thread at a time. Unchanged pictures keep their names."""

    def __init__(
        self, prefix: str = "", max_tiles: int = MAX_TILES, checkpoint: Callable[[], object] = lambda: None
    ) -> None:
        """`prefix` starts each picture's name. `checkpoint` is called often, to let other threads run."""
        self._checkpoint = checkpoint
        self._pictures, self._max_tiles = PictureStore(prefix), max_tiles
        self._story = Story()
        self._tiles: dict[str, MapTiles] = {}

    def build(self, view: Campaign, assets: Path, slide: Slide | None = None) -> Atlas:
        """The atlas of a players' view, with any slide that they are being shown."""
        party = view.parties[0]
        source = ExportSource(
            view, view.map_by_id(party.map), party, assets, "", fogs_of(view), has_secrets=False
        )
        return self.build_from(source, slide)

    def build_from(self, source: ExportSource, slide: Slide | None = None) -> Atlas:
        """The atlas of every map of the source. It opens on the source's own."""
        writer = Writer(source, self._pictures, self._checkpoint)
        self._tiles = {
            each.id: MapTiles(
                snapshot_of(source.campaign, each, source.assets),
                source.fogs.get(each.id),
                self._tiles.get(each.id),
            )
            for each in writer.maps
        }
        wanted = {map_id: tiles.pyramid(self._max_tiles) for map_id, tiles in self._tiles.items()}
        pyramids = within_limit(wanted, self._max_tiles)
        maps, overviews = {}, {}
        for hex_map in writer.maps:
            self._checkpoint()
            tiles, data = self._tiles[hex_map.id], map_data(writer, hex_map)
            bounds = _bounds(hex_map, tiles.boxes, data["markers"])
            levels = tiles.add_to(self._pictures, pyramids[hex_map.id])
            maps[map_key(hex_map.id)] = data | {
                "bounds": bounds,
                "seen": _bounds(hex_map, tiles.seen_boxes, []),
                "ground": tiles.ground,
                "levels": levels,
            }
            # The coarsest tiles change whenever anything does.
            shown = repr((next(iter(levels.values()), None), data, hex_map.look))
            overviews[hex_map.id] = add_overview(writer, hex_map, hex_map.hex_rect.touching(*bounds), shown)
            maps.update(picture_views(writer, hex_map))
        pages = {}
        for page_id, page in all_pages(writer, self._story, overviews):
            self._checkpoint()
            pages[page_id] = str(page)
        data = {
            "status": _status(writer),
            "maps": maps,
            "tabs": str(tabs_html(pages)),
            "pages": pages,
            "dials": str(dials_html(writer)),
        }
        if writer.is_lost:
            data["message"] = "You are lost"
        else:
            data["home"] = map_key(source.hex_map.id)
        if slide:
            data["slide"] = str(slide_html(writer, slide))
        has_full_detail = all(Level(FULL_DETAIL) in pyramid for pyramid in pyramids.values() if pyramid)
        return Atlas(data, self._pictures.finish_build(), has_full_detail)


def _bounds(hex_map: Map, boxes: Floats, markers: list[dict[str, Any]]) -> list[int]:
    """The scene box that holds all that there is to see."""
    points = np.concatenate(
        [boxes.reshape(-1, 2), np.reshape([(each["x"], each["y"]) for each in markers], (-1, 2))]
    )
    whole = np.reshape(hex_map.hex_rect.bounds(), (2, 2))
    points = points.clip(*whole) if len(points) else whole
    return [round(edge) for edge in (*(points.min(0) - _MARGIN), *(points.max(0) + _MARGIN))]


def _status(writer: Writer) -> dict[str, Any]:
    party = writer.party
    *facts, moons = today_facts(writer, party) if party else ("", "", "")
    if party and party.lost and party.at:
        facts.insert(0, "Lost" if writer.for_gm else "Lost, and guessing")
    left = public_state(party).left if party else ""
    return {
        "title": " ".join(writer.campaign.name.split()) or "Untitled",
        "today": join_facts(*facts),
        "moons": moons,
        "dayLeft": f"{left} left" if left else "",
        "forGm": writer.for_gm,
    }
