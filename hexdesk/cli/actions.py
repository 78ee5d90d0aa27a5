"""The actions of `hexdesk play`, as orders to the code that the window uses."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import ValidationError, convert
from msgspec.structs import replace

from hexdesk.cli.campaigns import hex_called
from hexdesk.errors import BadInput, Refused
from hexdesk.files.decode import folded
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign, Weather
from hexdesk.model.party import Move, Order, Party
from hexdesk.rules.registry import rulebook
from hexdesk.travel import course, decrees
from hexdesk.travel.live_table import Hands
from hexdesk.travel.play import carry_out

_WITH_ARGUMENT = ("move", "travel", "swim", "climb", "mount", "force", "weather", "chart")
_PLAIN = ("rest", "dismount", "explore", "sense-direction")


class Player:
    def __init__(self, campaign: Campaign, key: str, hands: Hands) -> None:
        self.campaign, self._key, self._hands = campaign, key, hands

    @property
    def party(self) -> Party:
        return self.campaign.party(self._key)

    def play(self, words: Sequence[str]) -> None:
        """An action and its argument may be one word, as in 'move 3,4', or two."""
        rest = list(words)
        while rest:
            verb, _, argument = rest.pop(0).strip().partition(" ")
            verb = verb.lower()
            if verb not in (*_WITH_ARGUMENT, *_PLAIN):
                raise BadInput(f"“{verb}” is not an action ({', '.join((*_WITH_ARGUMENT, *_PLAIN))}).")
            follows = rest and rest[0].partition(" ")[0].lower() not in (*_WITH_ARGUMENT, *_PLAIN)
            if not argument and follows and verb in (*_WITH_ARGUMENT, "explore"):
                argument = rest.pop(0)
            if verb != "explore" and bool(argument) != (verb in _WITH_ARGUMENT):
                raise BadInput(f"“{verb}” takes {'no' if argument else 'an'} argument.")
            self._act(verb, argument.strip())

    def _act(self, verb: str, argument: str) -> None:
        campaign, party = self.campaign, self.party
        match verb:
            case "move" | "travel":
                self._order(
                    course.moves_to(campaign, party, self._hex(argument)), "day" if verb == "move" else "end"
                )
            case "rest":
                while self.party.day == party.day:  # there is no GM to run an encounter that interrupts it
                    self._order([Move(do="camp")])
            case "swim" | "climb":
                self._cross(verb, self._hex(argument))
            case "mount":
                self._mount(argument)
            case "dismount":
                self.campaign = decrees.mount(campaign, party, None)
            case "explore":
                self._order(
                    course.moves_to_explore(campaign, party, self._hex(argument) if argument else None)
                )
            case "force":
                self._force(argument)
            case "weather":
                if (weather := folded(argument)) not in get_args(Weather):
                    raise BadInput(f"“{argument}” is not a weather ({', '.join(get_args(Weather))}).")
                self.campaign = decrees.set_weather(campaign, party, weather)
            case "chart":
                self.campaign = decrees.chart(campaign, party, self._hex(argument))
            case _:
                self._order([Move(do=verb)])

    def _hex(self, text: str) -> Hex:
        return hex_called(self.campaign.map_called(self.party.map), text)

    def _order(self, moves: Sequence[Move], until: Literal["day", "end"] = "end") -> None:
        party = replace(self.party, plan=tuple(moves))
        for beat in carry_out(self.campaign, party, Order(until=until), self._hands):
            self.campaign = beat.campaign

    def _cross(self, verb: str, target: Hex) -> None:
        party, at = self.party, course.true_place(self.party)
        side = course.party_planner(self.campaign, party).land.side(at, target)
        if not (side.rapids if verb == "swim" else side.cliff):
            what = "are no rapids to swim" if verb == "swim" else "is no cliff to climb"
            raise Refused(f"There {what} between {at} and {target}.")
        intended = target if party.lost and rulebook(self.campaign).march.strays_when_lost else None
        using = course.transport_for_step(self.campaign, party, target)
        self._order([Move(to=target, using=using, intended=intended), Move(do="arrive")], "day")

    def _mount(self, name: str) -> None:
        transport = decrees.transport_called(self.party, name)
        if moves := course.moves_to_board(self.campaign, self.party, transport):
            self._order(moves, "day")
        else:
            self.campaign = decrees.mount(self.campaign, self.party, transport)

    def _force(self, percent: str) -> None:
        book = rulebook(self.campaign)
        try:
            choices = convert({"percent": percent.removesuffix("%")}, book.sections[Move], strict=False)
        except ValidationError:
            raise BadInput(f"“force” takes a whole percentage up to 200, not “{percent}”.") from None
        self._order([Move(do="force", extra={book.id: choices})])
