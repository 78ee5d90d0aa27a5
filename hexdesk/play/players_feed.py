"""The players' feed: what is on the players' screen now. The player window and the live view both read it."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import known_version, players_view
from hexdesk.knowledge.players_view.pictures import Slide
from hexdesk.knowledge.players_view.rolls import AskedRoll
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.movers import Mover
from hexdesk.model.party import Party
from hexdesk.planning.movers.whereabouts import known_places
from hexdesk.play.players_screen import asked_rolls


class ScreenOptions(NamedTuple):
    """The GM's settings for the players' screen."""

    blank: bool = False
    frozen: bool = False
    follows_gm: bool = False
    believed: bool = False  # a lost party is shown where it believes that it is
    preview: bool = False


class ScreenContent(NamedTuple):
    """All that the players' screen shows at one moment. The default is a blank screen."""

    view: Campaign | None = None  # a players' view
    other_map: Map | None = None  # one of the view's, shown in place of the party's own
    rolls: tuple[AskedRoll, ...] = ()
    slide: Slide | None = None  # covers all the rest
    assets: Path = Path()

    @property
    def shown_map(self) -> Map | None:
        """None for a party that stands nowhere, as a lost one may."""
        if self.view is None:
            return None
        party = self.view.parties[0]
        return self.other_map or (self.view.map_by_id(party.map) if party.at else None)


class Cue(NamedTuple):
    """A hex that the GM points out with rings, or that the GM's view has come to while it is followed."""

    kind: Literal["ping", "look"]
    map: str
    at: Hex


class PlayersFeed:
    """Turns the GM's campaign into the content of the players' screen, and hands that to its readers."""

    def __init__(self) -> None:
        self.options = ScreenOptions()
        self.view: Campaign | None = None  # kept behind a blank screen, as is the slide
        self.slide: Slide | None = None
        self.other_map_id: str | None = None  # shown in place of the party's own map, until it moves
        self.content_readers: list[Callable[[ScreenContent], object]] = []
        self.cue_readers: list[Callable[[Cue], object]] = []
        self._rolls: tuple[AskedRoll, ...] = ()
        self._assets = Path()
        self._last_mover_places: dict[str, Hex] = {}
        self._last_movers_for: tuple[object, ...] = ()

    @property
    def party(self) -> Party | None:
        """The party whose map is shown, as it is in the players' view."""
        return self.view.parties[0] if self.view else None

    @property
    def other_map(self) -> Map | None:
        if self.view is None or self.other_map_id is None:
            return None
        return known_version(self.view, self.other_map_id)

    @property
    def content(self) -> ScreenContent:
        if self.options.blank:
            return ScreenContent()
        return ScreenContent(self.view, self.other_map, self._rolls, self.slide, self._assets)

    def set_campaign(self, campaign: Campaign, assets: Path) -> None:
        """Takes the view of the party that is on the screen, unless the screen is frozen."""
        if self.options.frozen:
            return
        party, before = party_choices.on_screen(campaign), _whereabouts(self.party)
        self.view, self._rolls, self._assets = None, (), assets
        if party:
            movers = self._mover_places(campaign, party)
            self.view = players_view(campaign, party, self.options.believed, movers)
            self._rolls = asked_rolls(campaign, party)
        if _whereabouts(self.party) != before or not self.other_map:
            self.other_map_id = None

    def set_slide(self, slide: Slide | None) -> None:
        """Puts up a picture or a note, or takes it down, unless the screen is frozen."""
        if not self.options.frozen:
            self.slide = slide

    def publish(self) -> None:
        """Gives the present content to every reader."""
        content = self.content
        for reader in self.content_readers:
            reader(content)

    def give_cue(self, cue: Cue) -> None:
        """Gives it to every reader, if its map is on the screen."""
        content = self.content
        if content.shown_map and content.shown_map.id == cue.map and not content.slide:
            for reader in self.cue_readers:
                reader(cue)

    def _mover_places(self, campaign: Campaign, party: Party) -> list[tuple[Mover, Hex]]:
        """A mover stays put while its way is worked out anew: a blink would tell of a secret edit."""
        now = party.day, _whereabouts(party)
        meanwhile = self._last_mover_places if now == self._last_movers_for else None
        places = list(known_places(campaign, party, meanwhile))
        self._last_mover_places, self._last_movers_for = {mover.name: at for mover, at in places}, now
        return places


def _whereabouts(party: Party | None) -> tuple[str, str, Hex | None] | None:
    return (party.key, party.map, party.at) if party else None
