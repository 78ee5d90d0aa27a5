"""Miles and hours: house rules for GURPS."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.gurps import records
from hexdesk.rules.gurps.hikers import Hikers
from hexdesk.rules.gurps.pace import move_from_speed, pace_table
from hexdesk.rules.gurps.settings import Settings
from hexdesk.rules.rulebook import Rulebook


def _leg_moves(plan: records.LegPlan) -> tuple[records.Choices | None, list[Move]]:
    options = records.Choices(percent=plan.force) if plan.force else None
    if not plan.survey:
        return options, []
    return options, [Move(do="explore", extra={records.KEY: options} if options else {})]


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
    march=Hikers,
    roles={
        "navigator": "The best at Navigation",
        "cartographer": "The best at Cartography",
        "leader": "The best at Leadership",
        "pilot": "The navigator",
    },
    roll_kinds=("hiking", "navigation", "cartography", "effort", "swim", "climb", "skill"),
    vitals=("fp",),
    follows_experts=False,
    transport_speed="move",
    from_speed=move_from_speed,
    move_choices=("halt",),
    terrain_numbers=records.terrain_numbers,
    leg_moves=_leg_moves,
    explores_on_entry=True,
    reference=pace_table,
)
