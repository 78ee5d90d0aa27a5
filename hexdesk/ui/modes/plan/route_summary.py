"""The summary card at the top of Plan mode's dock."""

from PySide6.QtWidgets import QFrame, QLabel

from hexdesk.model.campaign import Campaign
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning import odds_text
from hexdesk.planning.itinerary import Itinerary
from hexdesk.planning.itinerary_text import can_be_beaten, cost_text, place_name_on
from hexdesk.planning.odds import Odds
from hexdesk.planning.own_way import titles_text
from hexdesk.play.race_text import race_text
from hexdesk.ui.modes.plan import route_actions
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.forecast import Outlook
from hexdesk.ui.modes.plan.route_result import RouteResult
from hexdesk.ui.widgets import (
    STRETCH,
    button,
    column,
    escape_mnemonics,
    label,
    row,
    set_text_or_hide,
    single_shot_timer,
)

RACES_IN_SUMMARY = 2  # the others are on the Odds tab
_OUTDATED_MS = 250  # figures stay until the next are known, and are greyed if that takes longer


def _unused_transports(result: RouteResult) -> list[str]:
    """A note for each transport that the GM chose but the journey does as well without."""
    chosen = {waypoint.using for waypoint in result.route.waypoints[1:] if waypoint.using}
    used = {move.using for move in result.journey.moves} if result.journey else chosen
    return [f"{name} is not used" for name in sorted(chosen - used)]


def _figures_text(itinerary: Itinerary, odds: Odds) -> str:
    days = f"typically {count_text(odds.typical_days, 'day')}" if odds.typical_days else "most never arrive"
    facts = [days, cost_text(itinerary.cost, itinerary.unit)]
    if odds.lost:
        facts.append(f"{percent_text(odds.lost)} get lost")
    return " · ".join(facts)


def _chances(odds: Odds) -> list[str]:
    risks = (odds.lost, "get lost"), (odds.stopped, odds_text.stopped_words(odds))
    facts = [f"{percent_text(chance)} {what}" for chance, what in risks if chance]
    if odds.encounters:
        facts.append(f"{odds.encounters:.1f} encounters")
    return facts


def _races_text(campaign: Campaign, outlook: Outlook) -> str:
    text = "\n".join(race_text(campaign, race) for race in outlook.races[:RACES_IN_SUMMARY])
    more = len(outlook.races) - RACES_IN_SUMMARY
    return f"{text} {count_text(more, 'more race')} under Odds." if more > 0 else text


class RouteSummary(QFrame):
    """A card with the route's typical days in large type, its risks and its races."""

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self._headline, self._best_case = label(role="headline"), label(role="quiet")
        self._headline.setObjectName("headline")
        self._best_case.setObjectName("best case")
        self._facts, self._races = label(wrap=True), label(role="strong", wrap=True)
        self._warning, self._secrets = label(role="warning", wrap=True), label(wrap=True)
        self._note = label(role="quiet", wrap=True)
        self._from_party = button("", lambda: route_actions.start_at_party(controller), "map-marker-account")
        self._from_party.setFlat(True)
        self._from_party.setToolTip(
            "The figures are from the route’s start, which the party has yet to reach."
        )
        layout = column(
            row(self._headline, STRETCH, self._best_case),
            *(self._facts, self._warning, self._races, self._secrets, self._note),
            row(self._from_party, STRETCH),
        )
        self.setLayout(layout)
        layout.setContentsMargins(10, 6, 10, 8)
        layout.setSpacing(2)
        controller.session.opened.connect(self._forget_history)
        self._odds: Odds | None = None  # those shown, which may be the last route's
        self._outlook = Outlook([], None)
        self._outdated_timer = single_shot_timer(self, _OUTDATED_MS, self._grey_outdated)
        self._ends: object = None
        self._history: list[tuple[object, str]] = []  # the last two journeys between them, with their texts
        self._dragged: tuple[object, str] | None = None  # the same for a journey that is being dragged

    def refresh(self) -> None:
        controller, forecast = self._controller, self._controller.forecast
        result = controller.result
        if not result.itinerary or forecast.has_failed:
            self._odds, self._outlook = None, Outlook([], None)
        if result.itinerary:
            self._odds = forecast.odds or self._odds
        self._outlook = forecast.outlook or self._outlook
        shown = result if result.itinerary or result.problem else controller.preview or result
        if shown.itinerary:
            self._show_journey(shown, shown.itinerary)
        else:
            self._show_no_journey(shown)
        if forecast.outlook:  # the last route's may name a map that is gone
            set_text_or_hide(self._races, _races_text(controller.session.campaign, forecast.outlook))
        elif not self._outlook.races:
            self._races.hide()
        set_text_or_hide(self._secrets, self._secrets_text(result))
        before = self._update_history(result)
        set_text_or_hide(self._note, self._start_hint() or before)
        self._show_way_from_party()
        for each in set(self._figures()) - set(self._outdated()):
            each.setEnabled(True)
        if not self._outdated():
            self._outdated_timer.stop()
        elif not self._outdated_timer.isActive():
            self._outdated_timer.start()

    def _show_no_journey(self, result: RouteResult) -> None:
        controller = self._controller
        self._headline.setText("No route" if result.problem else "Plan a route")
        self._best_case.clear()
        anywhere = ", on any map" if len(controller.session.campaign.maps) > 1 else ""
        if result.route.waypoints:
            hint = f"Now click where it ends{anywhere}."
        elif controller.party_place:
            hint = f"Click where the party is to go{anywhere}."
        else:
            hint = "Click the hex where it starts."
        set_text_or_hide(self._facts, "" if result.problem else hint)
        set_text_or_hide(self._warning, result.problem)

    def _show_journey(self, result: RouteResult, itinerary: Itinerary) -> None:
        controller, odds = self._controller, self._odds
        case = "planned" if can_be_beaten(itinerary, odds) else "at best"
        on_paper = f"{count_text(itinerary.days, 'day')} {case}"
        self._headline.setText(odds_text.headline(odds) if odds else on_paper)
        self._best_case.setText(on_paper if odds else "")
        facts = [
            f"{itinerary.totals_text()} on paper",
            *(_chances(odds) if odds else ()),
            *_unused_transports(result),
        ]
        set_text_or_hide(self._facts, " · ".join(facts))
        if odds is controller.forecast.odds or odds is None:
            warnings = odds_text.warnings(controller.session.campaign, odds) if odds else []
            set_text_or_hide(self._warning, " ".join(warnings))

    def _secrets_text(self, result: RouteResult) -> str:
        if result.hidden_ways:
            return f"Travel it reveals {titles_text(result.hidden_ways)} to the party."
        return self._outlook.shortcut.text if self._outlook.shortcut and not result.route.secrets else ""

    def _start_hint(self) -> str:
        controller = self._controller
        if not controller.may_start_elsewhere:
            return ""
        end = place_name_on(controller.session.campaign, *controller.places[-1])
        return f"From the party. Click again for a route from {end} instead, or Shift+click to go on."

    def _show_way_from_party(self) -> None:
        controller, party = self._controller, self._controller.party_place
        is_elsewhere = bool(party and controller.result.journey and party not in controller.places[:1])
        self._from_party.setVisible(is_elsewhere and party not in controller.places[-1:])
        if party:
            place = controller.session.campaign.map_by_id(party.map).hex_number(party.at)
            self._from_party.setText(escape_mnemonics(f"Start from the party, at {place}"))

    def _figures(self) -> list[QLabel]:
        return [self._headline, self._facts, self._warning, self._races, self._secrets]

    def _outdated(self) -> list[QLabel]:
        forecast = self._controller.forecast
        if self._odds and not forecast.odds:
            return self._figures()
        return [self._races, self._secrets] if any(self._outlook) and not forecast.outlook else []

    def _grey_outdated(self) -> None:
        for each in self._outdated():
            each.setEnabled(False)

    def _forget_history(self) -> None:
        self._ends = None

    def _update_history(self, result: RouteResult) -> str:
        """The "Before:" line. A journey is remembered once its odds are known and any drag has ended."""
        controller, waypoints = self._controller, result.route.waypoints
        ends = [(result.route.map_of(end), end.at) for end in (*waypoints[:1], *waypoints[-1:])]
        if ends != self._ends:
            self._ends, self._history, self._dragged = ends, [], None
        moves, drag = result.journey and result.journey.moves, controller.session.transaction
        dragging = bool(drag and drag.is_open)
        if self._dragged and not dragging:  # letting go changes nothing, so nothing was refreshed then
            self._history = [*self._history, self._dragged]
        others = [each for each in self._history if each[0] != moves]
        self._dragged, now = None, ""
        if result.itinerary and (odds := controller.forecast.settled_odds):
            now = _figures_text(result.itinerary, odds)
            if dragging:
                self._dragged = moves, now
            else:
                self._history = [*others[-1:], (moves, now)]
        if not others:
            return ""
        return "The same figures as before." if others[-1][1] == now else f"Before: {others[-1][1]}"
