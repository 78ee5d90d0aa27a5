"""A campaign of three maps whose notes link to each other. Only a secret stair leads to the last."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import FogState
from hexdesk.model.pins import Pin
from tests.builders import campaign


def linked_maps() -> Campaign:
    base, blank = campaign("gggg"), Map.new(5, 5, terrain="grassland")
    inn = Site(
        at=Hex(2, 2),
        name="Oak Inn",
        notes="Ask at [[Deepwell]], by [[deep/0202]], or in [[tomb/0303]].",
        gm_notes="See [[The Underroad]], [[The Underroad/0202]], [[Cellar]] and [[The cave]].",
        players_picture="inn.png",
        pins=(Pin(name="Taproom", notes="Smoky."), Pin(name="Cellar", visibility="secret", gm_notes="Rats.")),
    )
    well = Site(at=Hex(2, 2), name="Deepwell", notes="Under [[Oak Inn]].")
    noted = {Hex(3, 3): HexDetail(notes="Dust.")}
    maps = (
        replace(blank, id="vale", name="The Vale", sites=(inn,), hexes=noted),
        replace(blank, id="deep", name="The Underroad", sites=(well,)),
        replace(blank, id="tomb", name="Lich Halls", hexes=noted),
    )
    links = (
        MapLink(name="The cave", start=Place(map="vale", at=Hex(4, 2)), end=Place(map="deep", at=Hex(1, 1))),
        MapLink(
            name="Bone stair",
            kind="stair",
            visibility="secret",
            start=Place(map="deep", at=Hex(5, 5)),
            end=Place(map="tomb", at=Hex(1, 1)),
        ),
    )
    fog = ByteGrid.filled(blank.terrain.shape, FogState.SEEN)
    party = replace(base.parties[0], map="vale", at=Hex(2, 2), fog=fog)
    return replace(base, maps=maps, links=links, parties=(party,))
