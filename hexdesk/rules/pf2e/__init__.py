"""Movement points (Pathfinder 2e)."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party, Transport
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.pf2e import records
from hexdesk.rules.pf2e.settings import Settings
from hexdesk.rules.rulebook import Rulebook

BOOK = Rulebook(
    id=records.KEY,
    name="Movement points (Pathfinder 2e)",
    sections={
        Rules: Settings,
        Terrain: records.TerrainNumbers,
        HexDetail: records.HexNumbers,
        Member: records.Sheet,
        Transport: records.TransportPool,
        Party: records.State,
        Move: records.Choices,
        Waypoint: records.LegPlan,
    },
    terrain_numbers=records.terrain_numbers,
)
