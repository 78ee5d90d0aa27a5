"""Movement points: house rules for Pathfinder 2e."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party, Transport
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.pf2e import records
from hexdesk.rules.pf2e.pools import recovery
from hexdesk.rules.pf2e.settings import Settings
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.rulebook import Reference, Rulebook


def _pools_by_speed(settings: Settings) -> Reference:
    rates = {speed: recovery(speed, settings.pool) for speed in range(5, 65, 5)}
    rows = [[str(speed), str(rate), str(rate + settings.pool.spare)] for speed, rate in rates.items()]
    return Reference("Movement points by Speed", ["Speed", "MP a night", "Maximum"], rows)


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
    march=Walkers,
    roles={"guide": "The best at Survival", "helper": "Nobody", "pilot": "The guide"},
    roll_kinds=("survival", "aid", "climb", "swim", "damage", "jump", "flat", "lore", "skill"),
    vitals=(),
    follows_experts=True,
    transport_speed="speed",
    from_speed=int,
    move_choices=(),
    terrain_numbers=records.terrain_numbers,
    leg_moves=lambda plan: (None, [Move(do="explore")] if plan.explore else []),
    explores_on_entry=False,
    reference=_pools_by_speed,
)
