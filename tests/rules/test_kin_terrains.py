"""The stock terrains that take their numbers from another."""

import pytest
from msgspec.structs import replace

from hexdesk.editing.house_rules import with_rules
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS, Terrain
from hexdesk.rules.books.pf2e.records import terrain_numbers
from hexdesk.rules.registry import rulebook_of

KIN = {
    "volcano": "mountains",
    "snowy-peaks": "mountains",
    "snowy-forest": "forest",
    "dead-forest": "forest",
    "scrub": "plains",
    "reef": "sea",
    "deep-sea": "sea",
}


@pytest.mark.parametrize(
    "system", ["pf2e", "gurps", "5e", "5e-2014", "bx", "hexploration", "mausritter", "wwn"]
)
def test_each_has_the_numbers_of_its_kin_and_so_has_a_terrain_based_on_it(system):
    campaign = Campaign(maps=(Map.new(2, 2),))
    numbers = rulebook_of(with_rules(campaign, replace(campaign.rules, system=system))).terrain_numbers
    for id, kin in KIN.items():
        own = replace(STOCK_TERRAINS[id], id="own", like=id)
        assert numbers(STOCK_TERRAINS[id]) == numbers(own) == numbers(STOCK_TERRAINS[kin])
        assert own.drawn_as == STOCK_TERRAINS[id].drawn_as == id


@pytest.mark.parametrize(("like", "mp"), [("", 2), ("plains", 1)])
def test_an_older_campaigns_own_volcano_keeps_its_numbers(like, mp):
    own = Campaign(maps=(Map.new(2, 2),), terrains=(Terrain(id="volcano", like=like),)).terrain_table
    assert terrain_numbers(own["volcano"]).mp == mp and not own["volcano"].is_stock


def test_a_code_that_an_older_legend_uses_is_not_taken_from_it():
    older = replace(Map.new(2, 2), legend={"v": "vineyard"})
    assert older.with_legend_for("volcano")[0].legend == {"v": "vineyard", "a": "volcano"}
