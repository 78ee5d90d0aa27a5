"""The fields that only some kinds of entry have, and which parties know of one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QSizePolicy, QWidget

from hexdesk.editing.telling import tell
from hexdesk.editing.topics import with_topic_changed
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import ENTRY_KINDS, Entry
from hexdesk.model.map_links import Place
from hexdesk.model.note_links import folded_name
from hexdesk.model.record import with_item_replaced
from hexdesk.model.relations import places_title
from hexdesk.model.topics import Topic
from hexdesk.ui.features.key.places_input import PlacesInput
from hexdesk.ui.features.key.topic_editor import TopicEditor
from hexdesk.ui.forms.choice_lists import choice_list, literal_choices
from hexdesk.ui.forms.day_input import DayInput
from hexdesk.ui.widgets import DropDown, clear_layout, column, escape_mnemonics, panel, tick_box

_TRUTHS = [("true", "True"), ("false", "False"), ("misplaced", "True, but of another place")]
_TELLS = "Ticking it tells them, and their journal says so."
_CORRECTS = "Unlike the Tell button, this writes nothing in their journal."
_GM_ONLY = "The players are never told this."


class EntryForm(QFormLayout):
    """The rows of an entry's form between its name and its notes. Each kind shows those that it has."""

    def __init__(self, parent: QWidget, editor: TopicEditor, in_play: bool) -> None:
        super().__init__(parent)
        self._editor, self._session, self._in_play = editor, editor.session, in_play
        session, set_field = editor.session, editor.set_field
        self.setContentsMargins(0, 0, 0, 0)
        self.setVerticalSpacing(5)
        self.setHorizontalSpacing(10)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._kind = DropDown("Kind", partial(set_field, "kind"))
        self._visibility = DropDown("Visibility", partial(set_field, "visibility"))
        self._known_to = panel(column())
        self._party_boxes: dict[tuple[str, str], QCheckBox] = {}  # by key and name
        self._places = PlacesInput(session, partial(set_field, "places"))
        self._faction = DropDown("Faction", partial(set_field, "faction"))
        self._regions = DropDown("Holds", self._toggle_region)
        self._deadline = DayInput(session, partial(set_field, "deadline"), optional=True)
        self._truth = DropDown("Truth", partial(set_field, "truth"))
        self._true_place = PlacesInput(session, self._set_true_place)
        rows = {
            "Kind": self._kind,
            "Visibility": self._visibility,
            "Known to": self._known_to,
            "Places": self._places,
            "Faction": self._faction,
            "Holds": self._regions,
            "Deadline": self._deadline,
            "Truth": self._truth,
            "Really at": self._true_place,
        }
        for title, widget in rows.items():
            widget.setAccessibleName(title)
            self.addRow(title, widget)
        for widget in (self._faction, self._truth, self._true_place):
            widget.setToolTip(_GM_ONLY)

    def show_entry(self, entry: Entry) -> None:
        session, kind = self._session, entry.kind
        self._kind.set_choices(literal_choices(ENTRY_KINDS), kind)
        visibility = "obvious" if entry.visibility == "obvious" else "secret"
        visibilities = dict(choice_list("entry visibilities", session))
        if entry.found_by:
            visibilities["secret"] = "Told: only those ticked know"
        self._visibility.set_choices(list(visibilities.items()), visibility)
        self._show_parties(entry)
        title, title_label = places_title(kind), self.labelForField(self._places)
        assert isinstance(title_label, QLabel)
        title_label.setText(title)
        self._places.setAccessibleName(title)
        self._places.setToolTip(
            "On the players’ map once they know of it." if kind in ("quest", "rumour") else _GM_ONLY
        )
        self._places.takes_several = kind not in ("person", "rumour") or len(entry.places) > 1
        self._places.show_places(entry.places)
        factions = choice_list("factions", session) if kind == "person" else []
        self._faction.set_choices(factions, entry.faction)
        regions = self._region_choices(entry) if kind == "faction" else []
        self._regions.set_choices(regions, None)
        self._deadline.show_day(entry.deadline)
        self._truth.set_choices(_TRUTHS, entry.truth)
        self._true_place.show_places((entry.true_place,) if entry.true_place else ())
        shown = {
            self._known_to: visibility == "secret" and bool(session.campaign.parties),
            self._faction: len(factions) > 1,
            self._regions: len(regions) > 1,
            self._deadline: kind == "quest",
            self._truth: kind == "rumour",
            self._true_place: kind == "rumour" and entry.truth == "misplaced",
        }
        for widget, is_shown in shown.items():
            self.setRowVisible(widget, is_shown)

    def _set_true_place(self, places: tuple[Place, ...]) -> None:
        self._editor.set_field("true_place", places[0] if places else None)

    def _show_parties(self, entry: Entry) -> None:
        parties = [(party.key, party.name) for party in self._session.campaign.parties]
        if parties != list(self._party_boxes):
            layout = self._known_to.layout()
            assert layout
            clear_layout(layout)
            self._party_boxes = {}
            for key, name in parties:
                tip = _TELLS if self._in_play else _CORRECTS
                box = tick_box(escape_mnemonics(name), partial(self._set_known, key), tip)
                box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                layout.addWidget(box)
                self._party_boxes[key, name] = box
        for (key, _), box in self._party_boxes.items():
            box.setChecked(key in entry.found_by)

    def _set_known(self, key: str, is_known: bool) -> None:
        def change(campaign: Campaign, entry: Topic) -> Campaign:
            assert isinstance(entry, Entry)
            if is_known and self._in_play and (party := campaign.party_by_key(key)):
                return tell(campaign, party, entry)
            others = tuple(each for each in entry.found_by if each != key)
            found_by = (*others, key) if is_known else others
            return with_topic_changed(campaign, entry, replace(entry, found_by=found_by))

        self._editor.change(f"found_by {key}", change)  # so that unticking at once takes the line back

    def _region_choices(self, faction: Entry) -> list[tuple[tuple[int, int] | None, str]]:
        """What it holds, in words; then each region to take or give up, by its map's index and its own."""
        held, choices = [], []
        for map_index, hex_map in enumerate(self._session.campaign.maps):
            for index, region in enumerate(hex_map.regions):
                name = region.name or "an unnamed region"
                if folded_name(region.held_by) == folded_name(faction.name):
                    held.append(name)
                    text = f"Give up {name}"
                else:
                    text = f"Take {name} from {region.held_by}" if region.held_by else f"Take {name}"
                choices.append(((map_index, index), text))
        return [(None, ", ".join(held) or "No region"), *sorted(choices, key=lambda pair: pair[1].casefold())]

    def _toggle_region(self, indexes: tuple[int, int] | None) -> None:
        campaign, faction = self._session.campaign, self._editor.topic
        if indexes and faction:
            hex_map = campaign.maps[indexes[0]]
            region = hex_map.regions[indexes[1]]
            holder = "" if folded_name(region.held_by) == folded_name(faction.name) else faction.name
            regions = with_item_replaced(hex_map.regions, region, replace(region, held_by=holder))
            self._session.edit("Edit faction", campaign.with_map(hex_map, replace(hex_map, regions=regions)))
