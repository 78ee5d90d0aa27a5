"""What the card asks apart from the plan: a question, the stores, or the rolls of foraging and encounters."""

from functools import partial

from hexdesk.errors import Refused
from hexdesk.model.encounters import RandomTable
from hexdesk.model.party import Roller
from hexdesk.rules.march import Action
from hexdesk.rules.notation import check_total
from hexdesk.travel.sheets import with_rollers
from hexdesk.travel.upkeep.encounters import roll_encounter, tables_here, time_of_day
from hexdesk.travel.upkeep.supplies import forage, forage_dice, resupply
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.proposer import Question
from hexdesk.ui.play.rolls import Prompt, RollField, Rolls
from hexdesk.ui.upkeep.supplies import StoresForm
from hexdesk.ui.widgets import Chooser, column, label

_FORAGE = "forage"  # as a kind of roll, which the members' sheets remember
_USES = {(True, True): " · here", (True, False): " · here by day", (False, True): " · here by night"}


def start_foraging(conductor: Conductor) -> None:
    campaign, party = conductor.session.campaign, conductor.party
    forage_dice(campaign, party)
    if conductor.ask_all or all(member.rolls.get(_FORAGE) != "app" for member in party.members):
        conductor.aside = "forage"
    else:
        conductor.conclude("Forage", *forage(campaign, party))


def start_encounter(conductor: Conductor, ask: bool = False) -> None:
    campaign, party = conductor.session.campaign, conductor.party
    if not campaign.tables:
        raise Refused("There are no encounter tables yet. Add some in the Campaign menu.")
    tables = tables_here(campaign, party, time_of_day(party))
    if ask or conductor.ask_all or campaign.encounter_checks.by_hand or not tables:
        conductor.aside = "encounter"
    else:
        conductor.conclude("Roll an encounter", *roll_encounter(campaign, party, tables))


def start_action(conductor: Conductor, action: Action) -> None:
    if action.choices:
        conductor.aside = Question(action.label, action.move, action.choices, "Go", conductor.act)
    else:
        conductor.act(action.move)


def start_resupplying(conductor: Conductor) -> None:
    conductor.aside = "resupply"


def aside_prompt(conductor: Conductor) -> Prompt:
    if isinstance(conductor.aside, Question):
        return _Asking(conductor, conductor.aside)
    if conductor.aside == "resupply":
        return _Resupplying(conductor)
    return _forage_rolls(conductor) if conductor.aside == "forage" else _encounter_rolls(conductor)


class _Asking(Prompt):
    def __init__(self, conductor: Conductor, question: Question) -> None:
        form = RecordForm(question.record, conductor.session, question.fields)
        super().__init__(
            question.title, lambda _: conductor.attempt(partial(question.apply, form.record)), question.verb
        )
        self._form, self._first = form, question.fields[0]
        self.setLayout(column(form))

    def take_focus(self) -> None:
        self._form.focus(self._first)


class _Resupplying(Prompt):
    def __init__(self, conductor: Conductor) -> None:
        def submit() -> None:
            conductor.conclude("Resupply", resupply(session.campaign, conductor.party, form.supplies))

        session = conductor.session
        super().__init__("Resupply", lambda _: conductor.attempt(submit), "Done")
        self._form = form = StoresForm(session, conductor.party)
        self.setLayout(column(form))

    def take_focus(self) -> None:
        self._form.take_focus()


def _forage_rolls(conductor: Conductor) -> Rolls:
    session = conductor.session
    formulas = forage_dice(session.campaign, conductor.party)
    fields = {
        kind: RollField(f"{kind.capitalize()} found", partial(check_total, dice))
        for kind, dice in formulas.items()
    }

    def submit() -> None:
        typed = {kind: n for kind, field in fields.items() if (n := field.number()) is not None}
        party = conductor.party
        if typed or rolls.always.isChecked():
            how: Roller = "app" if rolls.always.isChecked() else "total"
            party = with_rollers(party, [(member.name, _FORAGE, how) for member in party.members])
        conductor.conclude("Forage", *forage(session.campaign, party, typed))

    share = session.campaign.provisioning.forage_percent
    rolls = Rolls(
        f"Forage, for {'half' if share == 50 else f'{share}% of'} a day",
        [(label(f"{kind.capitalize()}: {formulas[kind]}"), field) for kind, field in fields.items()],
        lambda _: conductor.attempt(submit),
        "foraging",
    )
    return rolls


def _encounter_rolls(conductor: Conductor) -> Rolls:
    campaign, party = conductor.session.campaign, conductor.party
    by_day, by_night = tables_here(campaign, party, "day"), tables_here(campaign, party, "night")
    now = tables_here(campaign, party, time_of_day(party))
    tables = sorted(campaign.tables, key=lambda table: (table not in now, table not in by_day + by_night))

    def title(table: RandomTable) -> str:
        return f"{table.name} · {table.dice}{_USES.get((table in by_day, table in by_night), '')}"

    def submit() -> None:
        chosen = [tables[chooser.currentIndex()]]
        outcome = roll_encounter(conductor.session.campaign, conductor.party, chosen, field.number())
        conductor.conclude("Roll an encounter", *outcome)

    chooser = Chooser("Table", lambda _: None)
    field = RollField("Encounter roll", lambda total: check_total(tables[chooser.currentIndex()].dice, total))
    chooser.offer(list(enumerate(map(title, tables))), 0)
    return Rolls("Roll on a table", [(chooser, field)], lambda _: conductor.attempt(submit))
