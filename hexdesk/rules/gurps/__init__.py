"""Miles and hours (GURPS)."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.gurps import records
from hexdesk.rules.gurps.settings import Settings
from hexdesk.rules.rulebook import Rulebook

BOOK = Rulebook(
    id=records.KEY,
    name="Miles and hours (GURPS)",
    sections={
        Rules: Settings,
        Terrain: records.TerrainNumbers,
        HexDetail: records.HexNumbers,
        Member: records.Sheet,
        Party: records.State,
        Move: records.Choices,
        Waypoint: records.LegPlan,
    },
    terrain_numbers=records.terrain_numbers,
)
