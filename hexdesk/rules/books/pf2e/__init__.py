"""Movement points: house rules for Pathfinder 2e."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party, Transport
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import precise_text
from hexdesk.rules.books.pf2e import records
from hexdesk.rules.books.pf2e.movement_points import recovery
from hexdesk.rules.books.pf2e.settings import Settings
from hexdesk.rules.books.pf2e.state import Pf2eState
from hexdesk.rules.core.rulebook import ReferenceTable, Rulebook
from hexdesk.rules.core.scale import Scale


def _pools_by_speed(settings: Settings, scale: Scale) -> ReferenceTable:
    rates = {speed: recovery(speed, settings.pool) for speed in range(5, 65, 5)}
    rows = [[str(speed), str(rate), str(rate + settings.pool.spare)] for speed, rate in rates.items()]
    title, header = "Movement points by Speed", ["Speed", "MP a night", "Maximum"]
    if not scale.is_usual:
        title = f"Movement points for {scale.hex_text}"
        header.append("Flat hexes in a day")
        for row, rate in zip(rows, rates.values(), strict=True):
            row.append(precise_text(rate / scale.ratio))
    return ReferenceTable(title, header, rows)


RULEBOOK = Rulebook(
    id=records.KEY,
    name="Movement points (Pathfinder 2e)",
    sections={
        Rules: Settings,
        Terrain: records.TerrainNumbers,
        HexDetail: records.HexNumbers,
        Member: records.CharacterStats,
        Transport: records.TransportPool,
        Party: records.SavedState,
        Move: records.MoveOptions,
        Waypoint: records.WaypointOptions,
    },
    state_type=Pf2eState,
    roles={"guide": "The best at Survival", "helper": "Nobody", "pilot": "The guide"},
    roll_kinds=("survival", "aid", "climb", "swim", "damage", "jump", "flat", "lore", "skill"),
    follows_experts=True,
    transport_speed="speed",
    terrain_numbers=records.terrain_numbers,
    leg_moves=lambda plan: (None, [Move(do="explore")] if plan.explore else []),
    reference=_pools_by_speed,
    is_under_way=lambda saved: bool(saved.explored or (saved.attempt and saved.attempt.under_way)),
    uses_compass=True,
)
