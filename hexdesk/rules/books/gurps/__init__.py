"""Miles and hours: house rules for GURPS."""

from hexdesk.model.campaign import Rules
from hexdesk.model.features import HexDetail
from hexdesk.model.party import Member, Move, Party
from hexdesk.model.route import Waypoint
from hexdesk.model.terrain import Terrain
from hexdesk.rules.books.gurps import records
from hexdesk.rules.books.gurps.pace import move_from_speed, pace_table, speed_from_move
from hexdesk.rules.books.gurps.settings import Settings
from hexdesk.rules.books.gurps.state import GurpsState
from hexdesk.rules.core.rulebook import Rulebook


def _leg_moves(plan: records.WaypointOptions) -> tuple[records.MoveOptions | None, list[Move]]:
    options = records.MoveOptions(percent=plan.force) if plan.force else None
    if not plan.survey:
        return options, []
    return options, [Move(do="explore", extra={records.KEY: options} if options else {})]


RULEBOOK = Rulebook(
    id=records.KEY,
    name="Miles and hours (GURPS)",
    sections={
        Rules: Settings,
        Terrain: records.TerrainNumbers,
        HexDetail: records.HexNumbers,
        Member: records.CharacterStats,
        Party: records.SavedState,
        Move: records.MoveOptions,
        Waypoint: records.WaypointOptions,
    },
    state_type=GurpsState,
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
    to_speed=speed_from_move,
    speed_title="Move",
    speed_unit="",
    move_options=("halt",),
    terrain_numbers=records.terrain_numbers,
    leg_moves=_leg_moves,
    explores_on_entry=True,
    reference=pace_table,
    weather_sets_pace=True,
    is_under_way=lambda saved: bool(saved.side or saved.leg),
)
