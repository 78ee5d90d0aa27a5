"""Starts and ends game sessions, and remembers which journal lines are from before this evening."""

from PySide6.QtCore import QObject

from hexdesk.model.campaign import Campaign
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.party import Party
from hexdesk.play import game_sessions
from hexdesk.ui.core.session import Session


class GameSessionController(QObject):
    """The logic behind the session button and its menu entries."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._campaign = session, session.campaign
        self._unannounced: GameSession | None = None
        self._begin_evening()
        session.opened.connect(self._on_opened)
        session.changed.connect(self._on_changed)

    @property
    def under_way(self) -> GameSession | None:
        return game_sessions.session_under_way(self._session.campaign, game_sessions.real_today())

    @property
    def previous(self) -> GameSession | None:
        """The session before the one under way."""
        return self.under_way and game_sessions.session_before(self._session.campaign, self.under_way)

    def start(self) -> None:
        started = self._started(self._session.campaign)
        self._session.edit(f"Start session {started.sessions[-1].number}", started)

    def end(self) -> None:
        campaign = self._session.campaign
        self._session.edit(f"End session {campaign.sessions[-1].number}", game_sessions.end_session(campaign))
        self._begin_evening()

    def carry_on_previous(self) -> None:
        """Takes back the start of the session under way, and keeps all that has been played in it."""
        if self.under_way and self.previous:
            joined = game_sessions.delete_session(self._session.campaign, self.under_way)
            self._session.edit(f"Carry on session {self.previous.number}", joined)

    def ready_to_travel(self, party: Party) -> tuple[Campaign, Party]:
        """The campaign and the party, in a new session if the GM has forgotten to start today's."""
        campaign = self._session.campaign
        if not game_sessions.needs_new_session(campaign, game_sessions.real_today()):
            return campaign, party
        started = self._started(campaign.with_party(party))
        self._unannounced = started.sessions[-1]
        return started, started.party_by_key(party.key)

    def _started(self, campaign: Campaign) -> Campaign:
        self._follow_the_date()
        return game_sessions.start_session(campaign, self._today, self._earlier)

    def _begin_evening(self) -> None:
        self._today = game_sessions.real_today()
        self._earlier = game_sessions.journal_lengths(self._campaign)

    def _follow_the_date(self) -> None:
        if self._today != game_sessions.real_today():  # the window was left open
            self._begin_evening()

    def _on_opened(self) -> None:
        self._campaign = self._session.campaign
        self._begin_evening()

    def _on_changed(self) -> None:
        self._follow_the_date()
        before, self._campaign = self._campaign, self._session.campaign
        self._earlier = game_sessions.lengths_carried_over(self._earlier, before, self._campaign)
        if self._unannounced and self.under_way is self._unannounced:
            begun = f"It is a new day, so session {self._unannounced.number} has begun."
            self._session.show_message(f"{begun} If not, choose Play > This is still the last session.")
        self._unannounced = None
