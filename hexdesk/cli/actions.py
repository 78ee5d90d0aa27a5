"""The actions of `hexdesk play`, which run through the same code as Play mode."""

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
_VERBS = (*_WITH_ARGUMENT, "rest", "dismount", "explore", "sense-direction")


def _starts_with_verb(word: str) -> bool:
    return word.partition(" ")[0].lower() in _VERBS


class Player:
    """Runs a party's actions, given as text, and holds the campaign that results."""

    def __init__(self, campaign: Campaign, party_key: str, hands: Hands) -> None:
        self.campaign, self._party_key, self._hands = campaign, party_key, hands

    @property
    def party(self) -> Party:
        return self.campaign.party(self._party_key)

    def play(self, words: Sequence[str]) -> None:
        """Runs each action in turn. An action and its argument may be one word, as in 'move 3,4', or two."""
        remaining = list(words)
        while remaining:
            verb, _, argument = remaining.pop(0).strip().partition(" ")
            verb = verb.lower()
            if verb not in _VERBS:
                raise BadInput(f"“{verb}” is not an action ({', '.join(_VERBS)}).")
            needs_argument = verb in _WITH_ARGUMENT
            takes_argument = needs_argument or verb == "explore"
            if takes_argument and not argument and remaining and not _starts_with_verb(remaining[0]):
                argument = remaining.pop(0)
            if argument and not takes_argument:
                raise BadInput(f"“{verb}” takes no argument.")
            if needs_argument and not argument:
                raise BadInput(f"“{verb}” takes an argument.")
            self._run_action(verb, argument.strip())

    def _run_action(self, verb: str, argument: str) -> None:
        campaign, party = self.campaign, self.party
        match verb:
            case "move" | "travel":
                self._run_moves(
                    course.moves_to(campaign, party, self._find_hex(argument)),
                    "day" if verb == "move" else "end",
                )
            case "rest":
                while self.party.day == party.day:  # there is no GM to run an encounter that interrupts it
                    self._run_moves([Move(do="camp")])
            case "swim" | "climb":
                self._swim_or_climb(verb, self._find_hex(argument))
            case "mount":
                self._mount(argument)
            case "dismount":
                self.campaign = decrees.mount(campaign, party, None)
            case "explore":
                self._run_moves(
                    course.moves_to_explore(campaign, party, self._find_hex(argument) if argument else None)
                )
            case "force":
                self._force_march(argument)
            case "weather":
                weather = folded(argument)
                if weather not in get_args(Weather):
                    raise BadInput(f"“{argument}” is not a weather ({', '.join(get_args(Weather))}).")
                self.campaign = decrees.set_weather(campaign, party, weather)
            case "chart":
                self.campaign = decrees.chart(campaign, party, self._find_hex(argument))
            case _:
                self._run_moves([Move(do=verb)])

    def _find_hex(self, text: str) -> Hex:
        return hex_called(self.campaign.map_called(self.party.map), text)

    def _run_moves(self, moves: Sequence[Move], until: Literal["day", "end"] = "end") -> None:
        party = replace(self.party, plan=tuple(moves))
        for step in carry_out(self.campaign, party, Order(until=until), self._hands):
            self.campaign = step.campaign

    def _swim_or_climb(self, verb: str, target: Hex) -> None:
        party, at = self.party, course.true_place(self.party)
        side = course.party_planner(self.campaign, party).land.side(at, target)
        if not (side.rapids if verb == "swim" else side.cliff):
            what = "are no rapids to swim" if verb == "swim" else "is no cliff to climb"
            raise Refused(f"There {what} between {at} and {target}.")
        intended = target if party.lost and rulebook(self.campaign).march.strays_when_lost else None
        using = course.transport_for_step(self.campaign, party, target)
        self._run_moves([Move(to=target, using=using, intended=intended), Move(do="arrive")], "day")

    def _mount(self, name: str) -> None:
        transport = decrees.transport_called(self.party, name)
        if moves := course.moves_to_board(self.campaign, self.party, transport):
            self._run_moves(moves, "day")
        else:
            self.campaign = decrees.mount(self.campaign, self.party, transport)

    def _force_march(self, percent: str) -> None:
        book = rulebook(self.campaign)
        try:
            options = convert({"percent": percent.removesuffix("%")}, book.sections[Move], strict=False)
        except ValidationError:
            raise BadInput(f"“force” takes a whole percentage up to 200, not “{percent}”.") from None
        self._run_moves([Move(do="force", extra={book.id: options})])
