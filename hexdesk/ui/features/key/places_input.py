"""The field for an entry's places."""

import re
from collections.abc import Callable

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.note_links import folded_name
from hexdesk.model.note_targets import LinkTarget, hex_of_target, name_of, named_places, resolve_link
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.related import place_text
from hexdesk.ui.forms.checked_line_edit import CheckedLineEdit
from hexdesk.ui.widgets import column, icon_button, label, row, set_text_or_hide
from hexdesk.wording import join_words

_MAX_NAMED = 4  # of the places that some words could mean


class PlacesInput(QWidget):
    """Takes hex numbers and the names of places, or a click on the map. It shows their names back."""

    def __init__(self, session: Session, on_change: Callable[[tuple[Place, ...]], None]) -> None:
        super().__init__()
        self._session, self._on_change = session, on_change
        self.takes_several = False
        self._places: tuple[Place, ...] = ()
        self._before_typing: tuple[Place, ...] = ()
        self._edit, self._meaning = CheckedLineEdit(), label(role="quiet", wrap=True)
        self._edit.setPlaceholderText("A hex or a site")
        self._edit.textEdited.connect(self._on_text_edited)
        self._edit.editingFinished.connect(self._finish_typing)
        self._pick = icon_button("Pick it on the map", self._toggle_picking, "crosshairs")
        self._pick.setCheckable(True)
        layout = column(row(self._edit, self._pick), self._meaning)
        layout.setSpacing(1)
        self.setLayout(layout)
        self.setFocusProxy(self._edit)

    def setAccessibleName(self, name: str) -> None:
        self._edit.setAccessibleName(name)

    def show_places(self, places: tuple[Place, ...]) -> None:
        """Leaves alone what is being typed, if it means these places."""
        if places != self._places or not self._edit.isModified():
            self._places = self._before_typing = places
            self._show_text()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._pick.isChecked():
            self._session.hex_wanted.emit(None)

    def _toggle_picking(self) -> None:
        self._session.hex_wanted.emit(self._on_picked if self._pick.isChecked() else None)

    def _on_picked(self, place: Place | None) -> None:
        self._pick.setChecked(False)
        if place:
            others = (each for each in self._places if self.takes_several and each != place)
            self._on_change((*others, place))
            self._pick.setFocus()

    def _on_text_edited(self, text: str) -> None:
        try:
            places = parse_places(text, self._session.campaign, self._session.hex_map)
            if len(places) > 1 and not self.takes_several:
                raise BadInput("Give one place.")
        except BadInput as error:
            self._edit.show_problem(str(error))
            set_text_or_hide(self._meaning, str(error))
            return
        self._edit.show_problem("")
        self._set_places(places)
        self._show_meaning()

    def _finish_typing(self) -> None:
        if self._edit.has_problem:
            self._set_places(self._before_typing)
        self._before_typing = self._places
        self._show_text()

    def _set_places(self, places: tuple[Place, ...]) -> None:
        if places != self._places:
            self._places = places
            self._on_change(places)

    def _show_text(self) -> None:
        def address(place: Place) -> str:
            hex_map = self._session.campaign.map_by_id(place.map)
            number = hex_map.hex_number(place.at)
            return (
                number
                if hex_map is self._session.hex_map
                else f"{hex_map.id or hex_map.display_name}/{number}"
            )

        self._edit.show_problem("")
        self._edit.setText(", ".join(map(address, self._places)))
        self._show_meaning()

    def _show_meaning(self) -> None:
        names = ", ".join(place_text(self._session.campaign, place) for place in self._places)
        set_text_or_hide(self._meaning, "" if names == self._edit.text() else names)


def parse_places(text: str, campaign: Campaign, hex_map: Map) -> tuple[Place, ...]:
    """Reads a list such as "0304, Oakhollow, deep/0101". A bare number is on `hex_map`."""

    def places_of(words: str) -> list[Place]:
        target = resolve_link(words, campaign, hex_map) or _place_with_words(words, campaign, hex_map)
        if target and (at := hex_of_target(target.thing)) is not None:
            return [Place(map=target.hex_map.id, at=at)]
        if "," in words:  # with no space after it, a comma may have been that of "3,4"
            return [place for part in words.split(",") if part.strip() for place in places_of(part)]
        raise BadInput(f"No hex or place is called “{words.strip()}”.")

    places = [place for part in re.split(r";|,\s", text) if part.strip() for place in places_of(part)]
    return tuple(place for index, place in enumerate(places) if place not in places[:index])


def _place_with_words(words: str, campaign: Campaign, hex_map: Map) -> LinkTarget | None:
    """The one place whose name is these words, "the" aside, or else has them. This map comes first."""
    wanted = set(folded_name(words).split()) - {"the"}
    for maps in ([hex_map], campaign.maps) if wanted else ():
        places = [(each, place) for each in maps for place in named_places(campaign, each)]
        named = [(set(folded_name(name_of(place)).split()) - {"the"}, each, place) for each, place in places]
        found = [each for each in named if wanted == each[0]] or [each for each in named if wanted < each[0]]
        if len(found) == 1:
            return LinkTarget(*found[0][1:])
        if found:
            names = [name_of(place) for *_, place in found[:_MAX_NAMED]]
            others = ["another"] if len(found) > _MAX_NAMED else []
            raise BadInput(f"“{words.strip()}” could be {join_words([*names, *others], 'or')}.")
    return None
