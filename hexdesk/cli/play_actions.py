"""The actions of `hexdesk play`, which run through the same code as Play mode."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import ValidationError, convert
from msgspec.structs import replace

from hexdesk.cli.campaigns import find_place
from hexdesk.cli.choices import parse_choices
from hexdesk.errors import BadInput, Refused
from hexdesk.files.campaign.decode import normalise_name
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Party, TravelOrder
from hexdesk.model.weather import Weather
from hexdesk.play import gm_overrides, party_plan
from hexdesk.play.choices import choose
from hexdesk.play.journey import play_journey
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values

_WITH_ARGUMENT = (
    "move",
    "travel",
    "journey",
    "swim",
    "climb",
    "mount",
    "force",
    "weather",
    "chart",
    "choose",
)
_VERBS = (*_WITH_ARGUMENT, "rest", "dismount", "explore", "sense-direction")
_HOUSE_VERBS = ("force", "sense-direction")


def _verb_for(action_id: str, taken: Sequence[str]) -> str:
    """A rulebook's action that is called "rest" or the like becomes "do-rest"."""
    verb: str = normalise_name(action_id)
    return f"do-{verb}" if verb in taken else verb


class ActionRunner:
    """Runs a party's actions, given as text, and holds the campaign that results."""

    def __init__(self, campaign: Campaign, party_key: str, roll_policy: RollPolicy) -> None:
        self.campaign, self._party_key, self._roll_policy = campaign, party_key, roll_policy
        self._rulebook = rulebook = rulebook_of(campaign)
        self._orders: dict[str, int] = {}  # the standing orders for each step
        usual = [verb for verb in _VERBS if not (rulebook.actions and verb in _HOUSE_VERBS)]
        self._own_actions = {_verb_for(id, usual): id for id in rulebook.actions if id != "explore"}
        self._verbs = dict.fromkeys([*usual, *self._own_actions])

    @property
    def party(self) -> Party:
        return self.campaign.party_by_key(self._party_key)

    def choose(self, pairs: Sequence[str]) -> None:
        """Takes choices and standing orders, each as NAME=VALUE."""
        for name, value in parse_choices(self._rulebook, pairs).items():
            if name in self._rulebook.choices:
                self.campaign = choose(self.campaign, self.party, name, value)
            else:
                self._orders[name] = value

    def _starts_with_verb(self, word: str) -> bool:
        return normalise_name(word.partition(" ")[0]) in self._verbs

    def _moves_to(self, text: str) -> list[Move]:
        moves = party_plan.moves_to(
            self.campaign, self.party, find_place(self.campaign, text, self.party.map)
        )
        return [with_values(self._rulebook, move, self._orders) for move in moves]

    def play(self, words: Sequence[str]) -> None:
        """Runs each action in turn. An action and its argument may be one word, as in 'move 3,4', or two."""
        remaining = list(words)
        while remaining:
            verb, _, argument = remaining.pop(0).strip().partition(" ")
            verb = normalise_name(verb)
            if verb not in self._verbs:
                raise BadInput(f"“{verb}” is not an action ({', '.join(self._verbs)}).")
            needs_argument = verb in _WITH_ARGUMENT and verb not in self._own_actions
            takes_argument = needs_argument or verb == "explore"
            if takes_argument and not argument and remaining and not self._starts_with_verb(remaining[0]):
                argument = remaining.pop(0)
            if argument and not takes_argument:
                raise BadInput(f"“{verb}” takes no argument.")
            if needs_argument and not argument:
                raise BadInput(f"“{verb}” takes an argument.")
            self._run_action(verb, argument.strip())

    def _run_action(self, verb: str, argument: str) -> None:
        campaign, party = self.campaign, self.party
        match verb:
            case _ if verb in self._own_actions:
                self._run_moves([Move(do=self._own_actions[verb])])
            case "choose":
                self.choose([argument])
            case "move" | "travel":
                self._run_moves(self._moves_to(argument), "day" if verb == "move" else "end")
            case "journey":
                self.campaign = play_journey(campaign, party, self._moves_to(argument), self._roll_policy)
            case "rest":
                while self.party.day == party.day:  # there is no GM to run an encounter that interrupts it
                    self._run_moves([Move(do="camp")])
            case "swim" | "climb":
                self._swim_or_climb(verb, self._find_hex(argument))
            case "mount":
                self._mount(argument)
            case "dismount":
                self.campaign = gm_overrides.mount(campaign, party, None)
            case "explore":
                self._run_moves(
                    party_plan.moves_to_explore(
                        campaign, party, self._find_hex(argument) if argument else None
                    )
                )
            case "force":
                self._force_march(argument)
            case "weather":
                weather = normalise_name(argument)
                if weather not in get_args(Weather):
                    raise BadInput(f"“{argument}” is not a weather ({', '.join(get_args(Weather))}).")
                self.campaign = gm_overrides.set_weather(campaign, party, weather)
            case "chart":
                self.campaign = gm_overrides.mark_explored(campaign, party, self._find_hex(argument))
            case _:
                self._run_moves([Move(do=verb)])

    def _find_hex(self, text: str) -> Hex:
        """A hex that has to be on the party's map."""
        campaign, party = self.campaign, self.party
        place = find_place(campaign, text, party.map)
        if not campaign.same_map(place.map, party.map):
            raise Refused(
                f"{text} is not on {campaign.map_by_id(party.map).display_name}, where the party is."
            )
        return place.at

    def _run_moves(self, moves: Sequence[Move], until: Literal["day", "end"] = "end") -> None:
        party = replace(self.party, plan=tuple(moves))
        for step in run_plan(self.campaign, party, TravelOrder(until=until), self._roll_policy):
            self.campaign = step.campaign

    def _swim_or_climb(self, verb: str, target: Hex) -> None:
        party, at = self.party, party_plan.true_position(self.party)
        side = party_plan.party_planner(self.campaign, party).travel_map.side(at, target)
        if not (side.rapids if verb == "swim" else side.cliff):
            what = "are no rapids to swim" if verb == "swim" else "is no cliff to climb"
            raise Refused(f"There {what} between {at} and {target}.")
        intended = target if party.lost and rulebook_of(self.campaign).state_type.strays_when_lost else None
        using = party_plan.transport_for_step(self.campaign, party, target)
        self._run_moves([Move(to=target, using=using, intended=intended), Move(do="arrive")], "day")

    def _mount(self, name: str) -> None:
        transport = gm_overrides.transport_named(self.party, name)
        if moves := party_plan.moves_to_board(self.campaign, self.party, transport):
            self._run_moves(moves, "day")
        else:
            self.campaign = gm_overrides.mount(self.campaign, self.party, transport)

    def _force_march(self, percent: str) -> None:
        rulebook = rulebook_of(self.campaign)
        try:
            options = convert({"percent": percent.removesuffix("%")}, rulebook.sections[Move], strict=False)
        except ValidationError:
            raise BadInput(f"“force” takes a whole percentage up to 200, not “{percent}”.") from None
        self._run_moves([Move(do="force", extra={rulebook.id: options})])
