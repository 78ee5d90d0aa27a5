"""Miles and hours: house rules for GURPS."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.gurps import records
from hexdesk.rules.gurps.march import GurpsMarch
from hexdesk.rules.gurps.pace import move_from_speed, pace_table
from hexdesk.rules.gurps.settings import Settings
from hexdesk.rules.rulebook import Rulebook


def _leg_moves(plan: records.LegPlan) -> tuple[records.Choices | None, list[Move]]:
    choices = records.Choices(percent=plan.force) if plan.force else None
    survey = Move(do="explore", extra={records.KEY: choices} if choices else {})
    return choices, [survey] * plan.survey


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
    march=GurpsMarch,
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
