"""What is related to a place or a topic, as lines of links: its places, people, regions and backlinks."""

import html
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy

from hexdesk.grid import Hex
from hexdesk.model.backlinks import backlinks, journal_mentions
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import Place
from hexdesk.model.note_links import without_links
from hexdesk.model.note_targets import LinkTarget, target_name
from hexdesk.model.relations import Relation, relations
from hexdesk.planning.itinerary_text import place_name_on
from hexdesk.play.upkeep.dates import date_text
from hexdesk.ui.core.session import Session

_MAX_LINKS = 30  # in a line
_MAX_JOURNAL_LINES = 5


class RelatedLinks(QLabel):
    """A line of links for each way in which other things are related to one. It hides if there are none."""

    target_clicked = Signal(object)  # a LinkTarget

    def __init__(self, session: Session, with_relations: bool) -> None:
        super().__init__()
        self._session = session
        self._subject: LinkTarget | None = None
        self._with_relations = with_relations
        self._targets: list[LinkTarget] = []
        self.setAccessibleName("Related")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.linkActivated.connect(lambda index: self.target_clicked.emit(self._targets[int(index)]))
        self.hide()

    def show_for(self, subject: LinkTarget | None) -> None:
        """Call it once the label is in a layout."""
        self._subject, self._targets = subject, []
        lines = []
        if subject:
            campaign = self._session.campaign
            related = relations(campaign, subject) if self._with_relations else []
            found = [*related, Relation("Linked from", backlinks(campaign, subject))]
            lines = [self._line_html(*relation) for relation in found if relation.targets]
            lines += self._journal_html(subject)
        self.setText("".join(f'<p style="margin: 2px 0">{line}</p>' for line in lines))
        self.setVisible(bool(lines))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():  # the text holds its colours
            self.show_for(self._subject)

    def _line_html(self, lead: str, targets: Sequence[LinkTarget]) -> str:
        links = []
        for target in targets[:_MAX_LINKS]:
            text = html.escape(_target_text(self._session.campaign, target))
            colour = self.palette().link().color().name()
            links.append(f'<a href="{len(self._targets)}" style="color: {colour}">{text}</a>')
            self._targets.append(target)
        more = f" and {len(targets) - _MAX_LINKS:,} more" if len(targets) > _MAX_LINKS else ""
        return f"{self._quiet(lead + ':')} {', '.join(links)}{more}"

    def _journal_html(self, subject: LinkTarget) -> Iterator[str]:
        campaign, party = self._session.campaign, self._session.party
        for line in journal_mentions(campaign, party, subject)[-_MAX_JOURNAL_LINES:] if party else ():
            text = " ".join(filter(None, (line.text, line.gm and f"GM: {line.gm}")))
            day = date_text(campaign, line.day, weekday=False)
            yield f"{self._quiet(day + ':')} {html.escape(without_links(text))}"

    def _quiet(self, text: str) -> str:
        colour = self.palette().placeholderText().color().name()
        return f'<span style="color: {colour}">{html.escape(text)}</span>'


def place_text(campaign: Campaign, place: Place) -> str:
    return place_name_on(campaign, place.map, place.at, with_map=len(campaign.maps) > 1)


def _target_text(campaign: Campaign, target: LinkTarget) -> str:
    if isinstance(target.thing, Hex):
        return place_text(campaign, Place(map=target.hex_map.id, at=target.thing))
    return target_name(target) or "Unnamed"
