"""What Play can ask the GM, apart from the rolls of a move."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import HandCheck
from hexdesk.model.party import Party
from hexdesk.model.record import Record


class Question(NamedTuple):
    """A record for the GM to fill in, and the function that then receives it."""

    title: str
    record: Record
    fields: tuple[str, ...]
    submit_text: str
    apply: Callable[[Any], object]


class Confirmation(NamedTuple):
    """A change to the party that waits for the GM's Enter."""

    title: str
    text: str
    change: Callable[[Campaign, Party], Campaign]


class HandChecks(NamedTuple):
    """Encounter checks that the GM rolls with real dice."""

    checks: tuple[HandCheck, ...]


class TableRoll(NamedTuple):
    """The roll on the table that an encounter check has called for."""

    table: str


PromptRequest = Literal["forage", "encounter", "resupply"] | Question | Confirmation | HandChecks | TableRoll
