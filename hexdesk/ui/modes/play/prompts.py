"""The move card's prompts that are not part of the plan: questions, resupplying, foraging, encounters."""

from functools import partial

from PySide6.QtCore import Qt

from hexdesk.errors import Refused
from hexdesk.model.encounters import HandCheck, RandomTable
from hexdesk.model.party import Move, Roller
from hexdesk.play.party_edits import with_rollers
from hexdesk.play.upkeep.encounters import roll_encounter, tables_here, time_of_day
from hexdesk.play.upkeep.gm_rolled_encounters import record_hand_checks
from hexdesk.play.upkeep.supplies import forage, forage_dice, resupply
from hexdesk.rules.core.travel_state import PlayAction
from hexdesk.ui.features.upkeep.supplies_dialog import SuppliesForm
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.prompt_requests import Confirmation, HandChecks, Question, TableRoll
from hexdesk.ui.modes.play.roll_prompt import Prompt, RollField, RollPrompt
from hexdesk.ui.modes.play.typed_rolls import read_total
from hexdesk.ui.widgets import DropDown, column, label

_FORAGE_ROLL = "forage"  # the kind of roll under which each member's way of rolling is stored
# By whether a table applies to the party's hex by day, and by night.
_TABLE_SUFFIXES = {
    (True, True): " · here",
    (True, False): " · here by day",
    (False, True): " · here by night",
}


def start_foraging(controller: PlayController) -> None:
    """Asks for the foraging rolls, or forages at once if they are left to the app."""
    campaign, party = controller.session.campaign, controller.party
    if (rulebook := controller.session.rulebook).has_foraging:
        if "forage" not in rulebook.actions:
            raise Refused(f"Under {rulebook.name}, supplies are found by its own rules.")
        controller.do_here(Move(do="forage"))
        return
    forage_dice(campaign, party)  # raises Refused if the party cannot forage
    if controller.ask_all or all(member.rolls.get(_FORAGE_ROLL) != "app" for member in party.members):
        controller.prompt_request = "forage"
    else:
        controller.apply_result("Forage", *forage(campaign, party))


def start_encounter(controller: PlayController, ask: bool = False) -> None:
    """Asks for the table and the roll, or rolls an encounter at once if that is left to the app."""
    campaign, party = controller.session.campaign, controller.party
    if not campaign.tables:
        raise Refused("There are no encounter tables yet. Add some in the Campaign menu.")
    tables = tables_here(campaign, party, time_of_day(party))
    if ask or controller.ask_all or campaign.encounter_checks.by_hand or not tables:
        controller.prompt_request = "encounter"
    else:
        controller.apply_result("Roll an encounter", *roll_encounter(campaign, party, tables))


def start_action(controller: PlayController, action: PlayAction) -> None:
    """Does one of the rulebook's actions, after asking for its options if it has any."""
    if action.options:
        controller.prompt_request = Question(
            action.label, action.move, action.options, "Go", controller.do_here
        )
    else:
        controller.do_here(action.move)


def start_resupplying(controller: PlayController) -> None:
    controller.prompt_request = "resupply"


def requested_prompt(controller: PlayController) -> Prompt:
    """Builds the widget for the controller's `prompt_request`."""
    if isinstance(controller.prompt_request, Question):
        return _QuestionPrompt(controller, controller.prompt_request)
    if isinstance(controller.prompt_request, Confirmation):
        return _ConfirmationPrompt(controller, controller.prompt_request)
    if isinstance(controller.prompt_request, HandChecks):
        return _hand_check_rolls(controller, controller.prompt_request.checks)
    if isinstance(controller.prompt_request, TableRoll):
        return _encounter_rolls(controller, controller.prompt_request.table)
    if controller.prompt_request == "resupply":
        return _ResupplyPrompt(controller)
    if controller.prompt_request == "forage":
        return _forage_rolls(controller)
    return _encounter_rolls(controller)


class _QuestionPrompt(Prompt):
    """A prompt with a form for the fields of a `Question`."""

    def __init__(self, controller: PlayController, question: Question) -> None:
        form = RecordForm(question.record, controller.session, question.fields)
        super().__init__(
            question.title,
            lambda _: controller.attempt(partial(question.apply, form.record)),
            question.submit_text,
        )
        self._form, self._first_field = form, question.fields[0]
        self.setLayout(column(form))

    def take_focus(self) -> None:
        self._form.focus(self._first_field)


class _ConfirmationPrompt(Prompt):
    """A prompt that says what a change will do."""

    def __init__(self, controller: PlayController, request: Confirmation) -> None:
        def submit() -> None:
            changed = request.change(controller.session.campaign, controller.party)
            controller.apply_result(request.title, changed)

        super().__init__(request.title, lambda _: controller.attempt(submit), "Confirm")
        self.setLayout(column(label(request.text, wrap=True)))

    def take_focus(self) -> None:
        self.setFocus(Qt.FocusReason.OtherFocusReason)


class _ResupplyPrompt(Prompt):
    """A prompt with a form for the party's supplies."""

    def __init__(self, controller: PlayController) -> None:
        def submit() -> None:
            controller.apply_result("Resupply", resupply(session.campaign, controller.party, form.supplies))

        session = controller.session
        super().__init__("Resupply", lambda _: controller.attempt(submit), "Done")
        self._form = form = SuppliesForm(session, controller.party)
        self.setLayout(column(form))

    def take_focus(self) -> None:
        self._form.take_focus()


def _forage_rolls(controller: PlayController) -> RollPrompt:
    session = controller.session
    formulas = forage_dice(session.campaign, controller.party)
    fields = {
        kind: RollField(f"{kind.capitalize()} found", partial(read_total, dice))
        for kind, dice in formulas.items()
    }

    def submit() -> None:
        numbers = {kind: field.number() for kind, field in fields.items()}
        typed = {kind: number for kind, number in numbers.items() if number is not None}
        party = controller.party
        if typed or rolls.leave_to_app.isChecked():
            roller: Roller = "app" if rolls.leave_to_app.isChecked() else "total"
            party = with_rollers(party, [(member.name, _FORAGE_ROLL, roller) for member in party.members])
        controller.apply_result("Forage", *forage(session.campaign, party, typed))

    share = session.campaign.provisioning.forage_percent
    share_text = "half" if share == 50 else f"{share}% of"
    rolls = RollPrompt(
        f"Forage, for {share_text} a day",
        [(label(f"{kind.capitalize()}: {formulas[kind]}"), field) for kind, field in fields.items()],
        lambda _: controller.attempt(submit),
        "foraging",
    )
    return rolls


def _hand_check_rolls(controller: PlayController, checks: tuple[HandCheck, ...]) -> RollPrompt:
    """A field left empty is a check that the GM has settled at the table."""
    fields = [
        (check, RollField(f"Check {check.occasion}", partial(read_total, check.dice))) for check in checks
    ]
    for _, field in fields:
        field.setPlaceholderText("")
        field.setToolTip("Type what you rolled, or leave it empty to go on.")

    def submit() -> None:
        rolls = [(check, rolled) for check, field in fields if (rolled := field.number()) is not None]
        campaign, notice = controller.session.campaign, ""
        if rolls:
            campaign, notice = record_hand_checks(campaign, controller.party, rolls)
        controller.apply_result("Check for an encounter", campaign, notice)
        if tables := [check.table for check, rolled in rolls if rolled <= check.chance]:
            controller.prompt_request = TableRoll(tables[0])

    rows = [
        (label(f"{check.occasion.capitalize()}: {check.dice}, {check.chance} or less", wrap=True), field)
        for check, field in fields
    ]
    prompt = RollPrompt("Encounter check · secret", rows, lambda _: controller.attempt(submit))
    prompt.submit_text = "Go on"
    return prompt


def _encounter_rolls(controller: PlayController, table_name: str | None = None) -> RollPrompt:
    campaign, party = controller.session.campaign, controller.party
    by_day, by_night = tables_here(campaign, party, "day"), tables_here(campaign, party, "night")
    current = tables_here(campaign, party, time_of_day(party))
    tables = sorted(campaign.tables, key=lambda table: (table not in current, table not in by_day + by_night))

    def title(table: RandomTable) -> str:
        suffix = _TABLE_SUFFIXES.get((table in by_day, table in by_night), "")
        return f"{table.name} · {table.dice}{suffix}"

    def submit() -> None:
        chosen = [tables[chooser.currentIndex()]]
        outcome = roll_encounter(controller.session.campaign, controller.party, chosen, field.number())
        controller.apply_result("Roll an encounter", *outcome)

    chooser = DropDown("Table", lambda _: None)
    field = RollField("Encounter roll", lambda text: read_total(tables[chooser.currentIndex()].dice, text))
    chosen = next((index for index, table in enumerate(tables) if table.name == table_name), 0)
    chooser.set_choices(list(enumerate(map(title, tables))), chosen)
    return RollPrompt("Roll on a table", [(chooser, field)], lambda _: controller.attempt(submit))
