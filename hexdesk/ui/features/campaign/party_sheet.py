"""The party sheet: members, transports and roles."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFormLayout, QLineEdit, QTabWidget, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import record_fields
from hexdesk.model.party import Member, Party, Transport
from hexdesk.play.members import pace_summary
from hexdesk.play.party_edits import with_edited_party
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.dice.random_tables import unused_name
from hexdesk.rules.sheets import values_of, with_values
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.controls import drop_down_control
from hexdesk.ui.forms.list_editor import ListEditor, Maker
from hexdesk.ui.widgets import (
    STRETCH,
    button,
    clear_layout,
    column,
    icon,
    label,
    panel,
    row,
    set_text_or_hide,
)

_FOLLOW = ""  # the expert to follow is listed with the roles, under this key
# The fields that do not apply to each kind of transport.
_HIDDEN_FIELDS = {
    "mount": ("waters", "by_night"),
    "vehicle": ("waters", "by_night", "tended", "animals"),
    "ship": ("tended", "animals"),
}


def _member_icon(member: Member) -> QIcon:
    return icon({"dead": "grave-stone", "retired": "home-outline"}.get(member.status, "account-outline"))


def _party_fields(rulebook: Rulebook) -> tuple[str, ...]:
    tracks = (track.id for track in rulebook.tracks if track.of == "party")
    return ("sight", *(("compass",) if rulebook.uses_compass else ()), *tracks)


def _with_stock_numbers(rulebook: Rulebook, transport: Transport) -> Transport:
    """Writes in the numbers that a camel, say, has by its name, so that it keeps them when it is renamed."""
    if not rulebook.usual_numbers:
        return transport
    named, unnamed = map(rulebook.usual_numbers, (transport, replace(transport, name="")))
    return with_values(rulebook, transport, dict(named.items() - unnamed.items()))


def _hidden_transport_fields(rulebook: Rulebook, transport: Transport) -> set[str]:
    hidden = {"mp", "speed", "move", *_HIDDEN_FIELDS[transport.kind]} - {rulebook.transport_speed}
    if rulebook.usual_numbers:
        hidden |= {field.name for field in record_fields(rulebook.sections[Transport])}
        hidden -= {*rulebook.usual_numbers(transport), *values_of(rulebook.section(transport))}
    return hidden


class PartySheetDialog(CampaignEditor):
    """The dialog that edits the party in view, or makes a new one with `new` or if there is none."""

    def __init__(self, parent: QWidget, session: Session, new: bool = False) -> None:
        self._session = session
        self._original = None if new else session.party
        names = [each.name for each in session.campaign.parties]
        self._party = party = self._original or Party(
            name=unused_name("The party", names), map=session.hex_map.id
        )
        self._members = self._make_members_editor()
        self._transports = self._make_transports_editor()
        self._name = QLineEdit(party.name)
        self._name.setAccessibleName("Party’s name")
        self._gear_form = RecordForm(party, session, only=_party_fields(session.rulebook))
        self._roles = QFormLayout()
        self._ask_again_button = button("Ask me about every kind of roll again", self._reset_roll_choices)
        self._ask_again = False
        self._ask_again_button.setVisible(any(member.rolls for member in party.members))
        self._pace = label(wrap=True)
        self._pace.setAccessibleName("Pace")
        tabs = QTabWidget()
        tabs.addTab(self._members, "Members")
        tabs.addTab(self._transports_page(), "Transports")
        parts = self._roles, self._gear_form, STRETCH, self._ask_again_button
        tabs.addTab(panel(column(*parts), margin=12), "Roles and gear")
        tabs.currentChanged.connect(self._show_roles)
        body = panel(column(row(label("Party’s name"), self._name), tabs, self._pace))
        super().__init__(parent, "Party sheet", body, session, adding=not self._original)
        self.resize(600, 660)
        for editor in (self._members, self._transports):
            editor.changed.connect(self._show_pace)
        self._show_pace()
        if not self._original:
            self._name.setFocus()
            self._name.selectAll()

    def _make_members_editor(self) -> ListEditor:
        def new_member() -> Member:
            return Member(name=self._members.unused_name("Traveller"))

        members = self._party.members if self._original else (Member(name="Traveller"),)
        return ListEditor(
            "Members", members, self._session, {"&Add a member": new_member}, icon_for=_member_icon
        )

    def _make_transports_editor(self) -> ListEditor:
        session = self._session
        speeds = session.campaign.rules.stock_speeds
        usual = {
            "&Add a mount": Transport(name="Horses", speed=speeds.horse),
            "Add a vehicle": Transport(name="Wagon", kind="vehicle"),
            "Add a ship": Transport(
                name="Sailing ship", kind="ship", speed=speeds.sailing_ship, waters=("lake", "sea")
            ),
        }
        return ListEditor(
            "Transports",
            [self._with_rulebook_speed(each) for each in self._party.transports],
            session,
            {text: self._makers_like(transport) for text, transport in usual.items()},
            empty="The party goes on foot. Add horses, a wagon or a ship with the buttons on the left.",
            without=partial(_hidden_transport_fields, session.rulebook),
        )

    def _makers_like(self, usual: Transport) -> Maker | dict[str, Maker]:
        """The rulebook's own transports of that kind, if it lists any."""
        stock = [each for each in self._session.rulebook.stock_transports if each.kind == usual.kind]
        if len(stock) < 2:
            return partial(self._new_transport, next(iter(stock), usual))
        return {each.name: partial(self._new_transport, each) for each in stock}

    def _transports_page(self) -> QWidget:
        """The editor, and below it the transports that were left on other maps, if there are any."""
        elsewhere = []
        for other in self._party.other_maps:
            hex_map = self._session.campaign.map_by_id(other.map)
            elsewhere += [
                f"{each.name}, in {hex_map.hex_number(each.at)} of {hex_map.display_name}"
                for each in other.transports
                if each.at
            ]
        if not elsewhere:
            return self._transports
        note = label(f"Left on other maps: {'; '.join(elsewhere)}.", wrap=True)
        note.setMargin(8)
        page = column(self._transports, note)
        page.setStretch(0, 1)
        return panel(page)

    def _new_transport(self, template: Transport) -> Transport:
        animals = len(self._members.records) if template.kind == "mount" else template.animals
        others = [*self._party.transports_elsewhere, *self._transports.records]
        name = unused_name(template.name, [each.name for each in others])
        template = _with_stock_numbers(self._session.rulebook, template)
        return self._with_rulebook_speed(replace(template, name=name, animals=animals))

    def _with_rulebook_speed(self, transport: Transport) -> Transport:
        """A copy with the rulebook's own speed field filled in from Speed, as the form shows only that."""
        rulebook = self._session.rulebook
        field = rulebook.transport_speed
        if transport.speed is None or not field or getattr(transport, field):
            return transport
        return replace(transport, **{field: rulebook.from_speed(transport.speed)})

    def _show_pace(self) -> None:
        members, transports = tuple(self._members.records), tuple(self._transports.records)
        party = Party(map=self._party.map, members=members, transports=transports)
        set_text_or_hide(self._pace, pace_summary(self._session.campaign, party))

    def _reset_roll_choices(self) -> None:
        self._ask_again = True
        self._ask_again_button.setEnabled(False)

    def _show_roles(self) -> None:
        """Roles are kept under the names that members had when the sheet was opened, until it is saved."""
        clear_layout(self._roles)
        pairs = zip(self._members.originals, self._members.records, strict=True)
        members = [((old or new).name, new.name) for old, new in pairs if not new.has_left]
        rulebook = self._session.rulebook
        roles = {role: (role.capitalize(), default_text) for role, default_text in rulebook.roles.items()}
        if rulebook.follows_experts:
            roles[_FOLLOW] = ("Expert to follow", "Nobody")
        for role, (title, default_text) in roles.items():
            widget, show = drop_down_control(
                [(None, default_text), *members], partial(self._assign_role, role)
            )
            show(self._party.follow if role == _FOLLOW else self._party.roles.get(role))
            widget.setAccessibleName(title)
            self._roles.addRow(title, widget)

    def _assign_role(self, role: str, name: str | None) -> None:
        if role == _FOLLOW:
            self._party = replace(self._party, follow=name)
            return
        roles = {other: holder for other, holder in self._party.roles.items() if other != role}
        if name:
            roles[role] = name
        self._party = replace(self._party, roles=roles)

    def edited_campaign(self) -> Campaign:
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
            self._gear_form.record,
            name=self._name.text().strip() or party.name,
            members=tuple(members),
            transports=tuple(self._transports.records),
            roles={role: renamed.get(name, name) for role, name in party.roles.items()},
            follow=renamed.get(party.follow or "", party.follow),
        )
        return with_edited_party(
            self._session.campaign, self._original, party, self._transports.renamed(), renamed_members=renamed
        )

    def save(self) -> None:
        super().save()
        if not self._original:
            self._session.view_party(self._session.campaign.parties[-1].key)
