"""The party sheet: members, transports and roles."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QLineEdit, QTabWidget, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Member, Party, Transport
from hexdesk.rules.random_tables import unused_name
from hexdesk.travel.sheets import with_sheet
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.controls import combo
from hexdesk.ui.forms.list_editor import ListEditor
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, button, clear, column, label, panel, row

_NOT_FOR = {
    "mount": ("waters", "by_night"),
    "vehicle": ("waters", "by_night", "tended", "animals"),
    "ship": ("tended", "animals"),
}


class PartySheet(CampaignEditor):
    """For the party in view; or, with `new` or where there is none, for a new one."""

    def __init__(self, parent: QWidget, session: Session, new: bool = False) -> None:
        self._session = session
        self._old = None if new else session.party
        names = [each.name for each in session.campaign.parties]
        self._party = party = self._old or Party(name=unused_name("The party", names), map=session.world.id)
        self._members: ListEditor = ListEditor(
            "Members",
            party.members or ([] if self._old else [Member(name="Traveller")]),
            session,
            {"&Add a member": lambda: Member(name=self._members.unused_name("Traveller"))},
        )
        speeds, unused = (
            session.campaign.rules.stock_speeds,
            {"speed", "move"} - {session.book.transport_speed},
        )
        stock = {
            "&Add a mount": Transport(name="Horses", speed=speeds.horse),
            "Add a vehicle": Transport(name="Wagon", kind="vehicle"),
            "Add a ship": Transport(
                name="Sailing ship", kind="ship", speed=speeds.sailing_ship, waters=("lake", "sea")
            ),
        }
        self._transports: ListEditor = ListEditor(
            "Transports",
            [self._with_speed_shown(each) for each in party.transports],
            session,
            {text: partial(self._new_transport, transport) for text, transport in stock.items()},
            empty="The party goes on foot. Add horses, a wagon or a ship with the buttons on the left.",
            without=lambda transport: ("mp", *unused, *_NOT_FOR[transport.kind]),
        )
        self._name = QLineEdit(party.name)
        self._name.setAccessibleName("Party’s name")
        self._general = RecordForm(party, session, only=("compass", "sight"))
        self._roles = QFormLayout()
        self._forget = button("Ask me about every kind of roll again", self._forget_rollers)
        self._ask_again = False
        self._forget.setVisible(any(member.rolls for member in party.members))
        tabs = QTabWidget()
        tabs.addTab(self._members, "Members")
        tabs.addTab(self._transports, "Transports")
        parts = self._roles, self._general, STRETCH, self._forget
        tabs.addTab(panel(column(*parts), margin=12), "Roles and gear")
        tabs.currentChanged.connect(self._list_roles)
        body = panel(column(row(label("Party’s name"), self._name), tabs))
        super().__init__(parent, "Party sheet", body, session, adding=not self._old)
        self.resize(600, 660)
        if not self._old:
            self._name.setFocus()
            self._name.selectAll()

    def _new_transport(self, like: Transport) -> Transport:
        animals = len(self._members.records) if like.kind == "mount" else like.animals
        name = self._transports.unused_name(like.name)
        return self._with_speed_shown(replace(like, name=name, animals=animals))

    def _with_speed_shown(self, transport: Transport) -> Transport:
        """The form has only the rulebook's own measure, which a Speed may stand in for."""
        book = self._session.book
        if transport.speed is None or getattr(transport, book.transport_speed):
            return transport
        return replace(transport, **{book.transport_speed: book.from_speed(transport.speed)})

    def _forget_rollers(self) -> None:
        self._ask_again = True
        self._forget.setEnabled(False)

    def _list_roles(self) -> None:
        """Roles are kept under the names that members had when the sheet was opened, until it is saved."""
        clear(self._roles)
        pairs = zip(self._members.originals, self._members.records, strict=True)
        members = [((old or new).name, new.name) for old, new in pairs]
        book = self._session.book
        roles = {role: (role.capitalize(), usual) for role, usual in book.roles.items()}
        if book.follows_experts:
            roles[""] = ("Expert to follow", "Nobody")
        for role, (title, usual) in roles.items():
            widget, show = combo([(None, usual), *members], partial(self._give_role, role))
            show(self._party.roles.get(role) if role else self._party.follow)
            widget.setAccessibleName(title)
            self._roles.addRow(title, widget)

    def _give_role(self, role: str, name: str | None) -> None:
        others = {other: holder for other, holder in self._party.roles.items() if other != role}
        change: dict[str, Any] = (
            {"roles": others | ({role: name} if name else {})} if role else {"follow": name}
        )
        self._party = replace(self._party, **change)

    def edited(self) -> Campaign:
        renamed, party = self._members.renamed(), self._party
        members = (
            replace(
                member,
                hp=member.max_hp if member.hp is None else member.hp,
                rolls={} if self._ask_again else member.rolls,
            )
            for member in self._members.records
        )
        party = replace(
            self._general.record,
            name=self._name.text().strip() or party.name,
            members=tuple(members),
            transports=tuple(self._transports.records),
            roles={role: renamed.get(name, name) for role, name in party.roles.items()},
            follow=renamed.get(party.follow or "", party.follow),
        )
        return with_sheet(self._session.campaign, self._old, party, self._transports.renamed())

    def save(self) -> None:
        super().save()
        if not self._old:
            self._session.view_party(self._session.campaign.parties[-1].key)
