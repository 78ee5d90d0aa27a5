"""The dialogs for splitting and merging parties."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.numbers import count_text
from hexdesk.play import split_merge
from hexdesk.play.party_plan import true_position
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import (
    STRETCH,
    DropDown,
    column,
    escape_mnemonics,
    label,
    panel,
    scroll_area,
    tick_box,
)
from hexdesk.wording import mid_sentence

_NEARBY = 3  # hexes


def _tick_boxes(
    form: QFormLayout, title: str, names: Iterable[str], on_toggle: Callable[[], object]
) -> dict[str, QCheckBox]:
    boxes = {name: tick_box(escape_mnemonics(name), lambda _: on_toggle()) for name in names}
    if boxes:
        listed = panel(column(*boxes.values(), STRETCH))
        listed.setContentsMargins(0, 2, 0, 10)
        form.addRow(title, scroll_area(listed) if len(boxes) > 8 else listed)
    return boxes


def _ticked(boxes: dict[str, QCheckBox]) -> list[str]:
    return [name for name, box in boxes.items() if box.isChecked()]


def others_on_map(campaign: Campaign, party: Party) -> list[Party]:
    """The other parties on this one's map, which need not be the map in view."""
    return [each for each in campaign.parties if each is not party and campaign.same_map(each.map, party.map)]


class SplitDialog(Dialog):
    """The dialog that sends some members and transports off as a new party."""

    def __init__(self, parent: QWidget, session: Session, party: Party) -> None:
        self._session, self._party, self._home = session, party, true_position(party)
        self._hex_map = session.campaign.map_by_id(party.map)
        self._picked: Hex | None = None
        form, self._name = QFormLayout(), QLineEdit()
        self._name.setAccessibleName("New party’s name")
        self._where = DropDown("Where", self._pick)
        self._members = _tick_boxes(
            form, "Who leaves", (each.name for each in party.current_members), self._update_suggestions
        )
        self._transports = _tick_boxes(
            form, "They take", (t.name for t in party.transports), self._update_suggestions
        )
        for each in party.transports:
            if each.at and each.at != self._home:
                self._transports[each.name].setText(
                    escape_mnemonics(f"{each.name} (left at {self._hex_map.hex_number(each.at)})")
                )
        form.addRow("New party’s &name", self._name)
        form.addRow("&Where", self._where)
        form.addRow(
            label(
                "They keep the party’s map and take their share of supplies. Feed goes with the mounts.",
                "quiet",
                True,
            )
        )
        super().__init__(parent, "Split the party", panel(form), self._split, "Split", session.drafts)
        self._update_suggestions()

    def _pick(self, at: Hex) -> None:
        self._picked = at

    def _downstream_hex(self) -> Hex | None:
        return split_merge.washed_to(self._session.campaign, self._party, _ticked(self._members))

    def _update_suggestions(self) -> None:
        hex_map, home, washed = self._hex_map, self._home, self._downstream_hex()
        leaving = _ticked(self._members)
        self._name.setPlaceholderText(f"{leaving[0]}’s party" if leaving else "")
        near = sorted(
            hex_map.layout.disc(home, _NEARBY), key=lambda at: (hex_map.layout.distance(home, at), at)
        )
        ahead = self._party.plan[0].to if self._party.plan else None
        notes = {ahead: "the next step", washed: "washed downstream", home: "here"}
        places = dict.fromkeys(
            at for at in (home, washed, ahead, *near, self._picked) if at and at in hex_map.hex_rect
        )
        terrains = self._session.campaign.terrain_table

        def title(at: Hex) -> str:
            return " · ".join(
                filter(None, (hex_map.hex_number(at), terrains[hex_map.terrain_at(at)].name, notes.get(at)))
            )

        options = [(at, title(at)) for at in places]
        self._where.set_choices(options, self._picked or washed or home)

    def _split(self) -> None:
        name = self._name.text().strip() or self._name.placeholderText()
        members, transports = _ticked(self._members), _ticked(self._transports)
        at = self._picked or self._downstream_hex()
        campaign = split_merge.split_party(self._session.campaign, self._party, name, members, transports, at)
        self._session.edit("Split the party", campaign)
        self._session.show_message(
            f"{name} is a party of its own. Switch between parties at the top of the dock."
        )


class MergeDialog(Dialog):
    """The dialog that merges another party with this one, and says what that will do."""

    def __init__(self, parent: QWidget, session: Session, party: Party) -> None:
        self._session, self._party = session, party
        self._hex_map = session.campaign.map_by_id(party.map)
        others = sorted(others_on_map(session.campaign, party), key=lambda other: other.at != party.at)
        self._key, self._outcome = others[0].key, label(wrap=True)
        form, chooser = QFormLayout(), DropDown("Merge with", self._pick)
        chooser.set_choices([(other.key, other.name) for other in others], self._key)
        form.addRow("Merge &with", chooser)
        self._survivor = DropDown("Keep the name", self._pick_survivor)
        form.addRow("&Keep the name", self._survivor)
        form.addRow(self._outcome)
        super().__init__(parent, "Merge parties", panel(form), self._merge, "Merge", session.drafts)
        self._pick(self._key)

    def _pick(self, key: str) -> None:
        self._key, campaign = key, self._session.campaign
        both = self._party, campaign.party_by_key(key)
        usual = split_merge.usual_survivor(campaign, *both).key
        self._survivor.set_choices([(each.key, each.name) for each in both], usual)
        self._pick_survivor(usual)

    def _pick_survivor(self, key: str) -> None:
        self._survivor_key, party, hex_map = key, self._party, self._hex_map
        other = self._session.campaign.party_by_key(self._key)
        kept, joining = (party, other) if key == party.key else (other, party)
        lines = [
            f"{joining.name} joins {mid_sentence(kept.name)}, with its map, finds, supplies and journal."
        ]
        if party.at and other.at and party.at != other.at:
            away = count_text(hex_map.layout.distance(party.at, other.at), "hex", "hexes")
            lines.append(
                f"{other.name} is {away} away, and will be brought to "
                f"{hex_map.hex_number(party.at)} at no cost."
            )
        if party.day != other.day:
            behind = min(party, other, key=lambda each: each.day)
            days = count_text(abs(party.day - other.day), "day")
            lines.append(
                f"{behind.name} is {days} behind and waits, with no supplies used or encounters rolled."
            )
        self._outcome.setText("\n\n".join(lines))

    def _merge(self) -> None:
        campaign = self._session.campaign
        other = campaign.party_by_key(self._key)
        merged = split_merge.merge_parties(campaign, self._party, other, self._survivor_key)
        self._session.edit("Merge parties", merged)
