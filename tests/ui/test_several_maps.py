"""A campaign with two maps, and a party on each."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.ui.core.session import Session

SURFACE = replace(Map.new(3, 3, terrain="grassland"), id="surface")
CAVES = replace(Map.new(2, 2, terrain="hills"), id="caves")
WALKERS = Party(name="Walkers", at=Hex(1, 1))
CAVERS = Party(name="Cavers", map="caves", at=Hex(2, 2))
CAMPAIGN = Campaign(maps=(SURFACE, CAVES), parties=(WALKERS, CAVERS))


def test_a_map_is_found_by_its_id_and_an_empty_id_means_the_first():
    assert CAMPAIGN.map_by_id("caves") is CAVES
    assert CAMPAIGN.map_by_id("surface") is SURFACE
    assert CAMPAIGN.map_by_id("") is SURFACE


def test_the_party_in_play_stays_so_whichever_map_is_in_view(qapp):
    session = Session(CAMPAIGN)
    assert (session.parties, session.party, session.party_here) == ([WALKERS], WALKERS, WALKERS)
    session.view_map("caves")
    assert (session.parties, session.party, session.party_here) == ([CAVERS], WALKERS, None)
    assert (session.party_as_in_view.map, session.party_as_in_view.at) == ("caves", None)
