"""The moment that the GM's map shows, the selected mover, and the edits to it."""

from collections.abc import Callable, Hashable
from operator import itemgetter

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.editing import movers as mover_edits
from hexdesk.editing.topics import with_topic_changed
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import DAWN, Moment, end_of
from hexdesk.model.movers import Mover, MoverChange, Orders, with_orders
from hexdesk.model.party import LAST_DAY, Party
from hexdesk.model.topics import Topic
from hexdesk.planning.movers.interception import MAX_DAYS, interception
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.time_of_day import present_moment
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.topic_editor import TopicEditor
from hexdesk.ui.features.movers.tracker import MoverTracker


class MoverController(QObject):
    """What the movers' tool, panel and overlay and the day slider share.

    An edit to a mover's way applies from the moment shown, so that it never changes what came before.
    """

    changed = Signal()  # anything that they show
    added = Signal()  # the selected mover is a new one

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.editor = session, TopicEditor(session)
        self.tracker = MoverTracker(session)
        self.other_moment: Moment | None = None  # shown in place of the present
        self._parties = session.campaign.parties
        session.changed.connect(self._on_campaign_changed)
        session.opened.connect(self.show_present)
        session.map_changed.connect(lambda: self.select(None))
        self.tracker.caught_up.connect(self.changed)

    # The moment shown

    @property
    def present(self) -> Moment:
        return present_moment(self.session.campaign)

    @property
    def moment(self) -> Moment:
        return self.other_moment or self.present

    def show_day(self, day: int) -> None:
        """Shows the end of that day, or the present if it is today."""
        day = min(max(1, day), LAST_DAY)
        self.show_moment(self.present if day == self.session.today else end_of(day))

    def show_moment(self, moment: Moment) -> None:
        self.other_moment = None if moment == self.present else moment
        self.changed.emit()

    def show_present(self) -> None:
        self.other_moment = None
        self.changed.emit()

    def _on_campaign_changed(self) -> None:
        campaign = self.session.campaign
        if campaign.parties is not self._parties or not campaign.movers:  # play is always seen in the present
            self._parties, self.other_moment = campaign.parties, None
        self.changed.emit()

    # The selected mover

    @property
    def mover(self) -> Mover | None:
        topic = self.editor.topic
        return topic if isinstance(topic, Mover) else None

    @property
    def timetable(self) -> Timetable | None:
        return self.tracker.timetable(self.mover) if self.mover else None

    @property
    def movers_in_view(self) -> list[Mover]:
        return [mover for mover in self.session.campaign.movers if self.session.is_in_view(mover.map)]

    def select(self, mover: Mover | None) -> None:
        self.editor.hold(mover)
        self.changed.emit()

    def place_of(self, timetable: Timetable, moment: Moment) -> Hex | None:
        """Where its token is: before it sets out, where it will."""
        return timetable.at(max(moment, timetable.stints[0].orders.since))

    def nearest_others(self) -> list[Mover]:
        """The other movers that are on the map at the moment shown, nearest to the selected one first."""
        moment, layout, distances = self.moment, self.session.hex_map.layout, []
        here = self.place_of(self.timetable, moment) if self.timetable else None
        for mover in self.movers_in_view:
            timetable = self.tracker.timetable(mover)
            if here and timetable and mover is not self.mover and (at := self.place_of(timetable, moment)):
                distances.append((layout.distance(here, at), mover))
        return [mover for _, mover in sorted(distances, key=itemgetter(0))]

    def show_on_map(self, mover: Mover) -> None:
        timetable = self.tracker.timetable(mover)
        self.session.view_map(mover.map, self.place_of(timetable, self.moment) if timetable else None)
        self.select(mover)

    # Edits

    def add(self, at: Hex) -> None:
        place = MapHex(self.session.hex_map.id, at)
        self.session.edit(
            "Add a mover", mover_edits.with_mover_added(self.session.campaign, place, self.moment)
        )
        self.select(self.session.campaign.movers[-1])
        self.added.emit()

    def with_orders_changed(
        self, campaign: Campaign, mover: Mover, change: Callable[[Orders, Hex], Orders]
    ) -> Campaign:
        """`change` is given its orders from the moment shown, and where it then is."""
        timetable, moment = timetable_of(campaign, mover), self.moment
        if (here := self.place_of(timetable, moment)) is None:
            raise Refused(f"{mover.name} has ended. Take that change back first.")
        orders = timetable.orders_from(moment)
        changed = change(orders, here)
        return (
            campaign
            if changed == orders
            else with_topic_changed(campaign, mover, with_orders(mover, changed))
        )

    def change_orders(
        self, name: str, change: Callable[[Orders, Hex], Orders], merge: Hashable | None = None
    ) -> None:
        if mover := self.mover:
            try:
                campaign = self.with_orders_changed(self.session.campaign, mover, change)
            except Refused as refusal:
                self.session.show_message(str(refusal))
            else:
                self.session.edit(name, campaign, merge and (merge, mover.name))

    def remove_waypoint(self, index: int) -> None:
        self.change_orders(
            "Remove a waypoint", lambda orders, here: mover_edits.with_waypoint_removed(orders, index)
        )

    def redirect(self) -> None:
        self.change_orders("Redirect a mover", mover_edits.sent_from)
        self.session.show_message("Click where it is to go.")

    def end(self) -> None:
        self.change_orders("End a mover", lambda orders, here: orders._replace(waypoints=(), after=""))

    def send_after_party(self, party: Party) -> None:
        def change(orders: Orders, here: Hex) -> Orders:
            assert party.at
            return mover_edits.sent_from(orders, here, party.at, after=party.key)

        self.change_orders("Send a mover after a party", change)

    def send_after_mover(self, quarry: Mover) -> None:
        def change(orders: Orders, here: Hex) -> Orders:
            if (goal := interception(self.session.campaign, orders, here, quarry)) is None:
                raise Refused(f"It cannot catch {quarry.name} within {MAX_DAYS} days.")
            return mover_edits.sent_from(orders, here, goal)

        self.change_orders("Send a mover after another", change)

    def take_back(self, change: MoverChange) -> None:
        if mover := self.mover:
            kept = replace(mover, changes=tuple(each for each in mover.changes if each is not change))
            self.session.edit("Take back a change", with_topic_changed(self.session.campaign, mover, kept))

    def set_first_day(self, day: int) -> None:
        def change(campaign: Campaign, mover: Topic) -> Campaign:
            return with_topic_changed(campaign, mover, replace(mover, from_day=day, from_time=DAWN))

        self.editor.change("from_day", change)
