"""The commands of the Play menu: travel, actions in the party's hex, and the GM's overrides."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta

from hexdesk.model.party import Move
from hexdesk.model.record import Record, fraction_meta
from hexdesk.numbers import plural_of
from hexdesk.play import gm_overrides, party_plan
from hexdesk.play.round import Round
from hexdesk.rules.core.travel_state import PlayAction
from hexdesk.ui.core.command import Command
from hexdesk.ui.modes.play.controller import CAMP, PlayController
from hexdesk.ui.modes.play.member_actions import JOIN_TEXT, start_joining
from hexdesk.ui.modes.play.prompt_requests import Question
from hexdesk.ui.modes.play.prompts import start_action, start_encounter, start_foraging, start_resupplying

# The menu's groups, in order.
TRAVEL_GROUP, ACTIONS_GROUP, OVERRIDES_GROUP, PAGES_GROUP = -4, -3, -2, -1


class _RestFields(Record, frozen=True, kw_only=True):
    nights: Annotated[int, Meta(title="Nights", ge=1, le=365)] = 7


class _SpendFields(Record, frozen=True, kw_only=True):
    amount: Annotated[Fraction, fraction_meta("How many", 0, 48)] = Fraction(1)
    reason: Annotated[str, Meta(title="On what")] = ""


class _TimeLeftFields(Record, frozen=True, kw_only=True):
    left: Annotated[Fraction, fraction_meta("How many", 0, 999), Meta(extra={"running": True})]


def play_commands(controller: PlayController) -> list[Command]:
    session = controller.session

    def unit_name() -> str:
        return plural_of(session.rulebook.state_type.unit)

    def explore() -> None:
        actions = Round(session.campaign, controller.party).state.actions()
        refused = PlayAction(Move(do="explore"), "Explore")  # so that the rulebook says why not
        start_action(controller, next((each for each in actions if each.move.do == "explore"), refused))

    def rest() -> None:
        def apply(fields: _RestFields) -> None:
            controller.do_here(*[CAMP] * fields.nights)

        controller.prompt_request = Question("Rest here", _RestFields(), ("nights",), "Rest", apply)

    def spend() -> None:
        def apply(fields: _SpendFields) -> None:
            spent = gm_overrides.spend(
                session.campaign, controller.party, fields.amount, fields.reason.strip()
            )
            controller.apply_result("Spend time", spent)

        controller.prompt_request = Question(
            f"Spend {unit_name()}", _SpendFields(), ("amount", "reason"), "Spend", apply
        )

    def set_time_left() -> None:
        current = _TimeLeftFields(
            left=Fraction(Round(session.campaign, controller.party).state.day_budget().left)
        )

        def apply(fields: _TimeLeftFields) -> None:
            campaign = session.campaign
            if fields != current:
                campaign = gm_overrides.set_day_budget(campaign, controller.party, fields.left)
            controller.apply_result("Set what is left of the day", campaign)

        controller.prompt_request = Question(
            f"Set the {unit_name()} left today", current, ("left",), "Set", apply
        )

    def toggle_lost() -> None:
        lost = not controller.party.lost
        name = f"Declare the party {'lost' if lost else 'found'}"
        text = "The players’ screen goes dark." if lost else "The players see where they really are."
        controller.ask_to_confirm(name, text, partial(gm_overrides.set_lost, lost=lost))

    def mark_explored() -> None:
        controller.ask_to_confirm(
            "Mark explored",
            "The players’ map shows this hex as explored.",
            lambda campaign, party: gm_overrides.mark_explored(
                campaign, party, party_plan.true_position(party)
            ),
        )

    def command(group: int, text: str, run: Callable[[], object], key: str = "", icon: str = "") -> Command:
        return Command(
            "Play", text, controller.make_slot(run), key, icon, lambda: controller.party_is_placed, group
        )

    return [
        command(TRAVEL_GROUP, "Go a &step", partial(controller.go, "step"), "F5"),
        command(TRAVEL_GROUP, "Go for a &day", partial(controller.go, "day"), "F6"),
        command(TRAVEL_GROUP, "Go &all the way", partial(controller.go, "end"), "F7"),
        command(ACTIONS_GROUP, "&Camp", partial(controller.do_here, CAMP), "F8", "tent"),
        command(ACTIONS_GROUP, "&Explore or survey", explore, "Shift+F6", "magnify-scan"),
        command(
            ACTIONS_GROUP, "&Forage", partial(start_foraging, controller), "Shift+F7", "food-apple-outline"
        ),
        command(ACTIONS_GROUP, "Roll an e&ncounter", partial(start_encounter, controller), "Shift+F8", "paw"),
        command(OVERRIDES_GROUP, "Roll on a &table…", partial(start_encounter, controller, ask=True)),
        command(OVERRIDES_GROUP, JOIN_TEXT, partial(start_joining, controller)),
        command(OVERRIDES_GROUP, "Resupply…", partial(start_resupplying, controller)),
        command(OVERRIDES_GROUP, "&Rest for days…", rest),
        command(OVERRIDES_GROUP, "Spend ti&me…", spend),
        command(OVERRIDES_GROUP, "Set what is &left of the day…", set_time_left),
        command(OVERRIDES_GROUP, "Declare the party l&ost or found…", toggle_lost),
        command(OVERRIDES_GROUP, "Mark this hex e&xplored…", mark_explored),
        command(OVERRIDES_GROUP, "Redo the last move with m&y rolls", controller.redo_with_gm_rolls),
    ]
