"""The rulebooks that a campaign can use: two in code, those that ship as data, and its own."""

from functools import cache
from hashlib import sha256

from msgspec.structs import replace

from hexdesk.bundled import RESOURCES
from hexdesk.errors import BadInput
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.fields import record_fields
from hexdesk.model.record import SET_ASIDE, Record
from hexdesk.model.rulebook_data import RulebookData, read_rulebook
from hexdesk.rules.books import gurps, pf2e
from hexdesk.rules.core.rulebook import Rulebook

HOUSE_RULEBOOKS = {rulebook.id: rulebook for rulebook in (pf2e.RULEBOOK, gurps.RULEBOOK)}
_FOLDER = RESOURCES / "rulebooks"

_built_by_content: dict[str, Rulebook] = {}


@cache
def shipped_ids() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _FOLDER.glob("*.json")))


@cache
def shipped_rulebook(id: str) -> RulebookData:
    return read_rulebook((_FOLDER / f"{id}.json").read_bytes())


@identity_cache(16)
def built(data: RulebookData) -> Rulebook:
    """Equal data gives the same object, since records are equal only if their types are the same."""
    from hexdesk.rules.books.data import build_rulebook

    content = repr(data)
    if content not in _built_by_content:
        rulebook = build_rulebook(data)
        _check_id(rulebook)
        _built_by_content.setdefault(content, rulebook)
    return _built_by_content[content]


def _check_id(rulebook: Rulebook) -> None:
    """The id is the key of the rulebook's sections, so it must not be one that a record has already."""
    keys = {field.key for record in rulebook.sections for field in record_fields(record)}
    if rulebook.id in {*HOUSE_RULEBOOKS, *keys, "extra", SET_ASIDE}:
        raise BadInput(f'id: "{rulebook.id}" is taken. Give the rulebook another id.')


def own_copy(campaign: Campaign | None, id: str) -> RulebookData | None:
    return next((data for data in campaign.rulebooks if data.id == id), None) if campaign else None


def rulebook_data(campaign: Campaign | None, id: str) -> RulebookData | None:
    """The campaign's own copy, or else the one that ships. None for a rulebook in code."""
    if id in HOUSE_RULEBOOKS:
        return None
    return own_copy(campaign, id) or shipped_rulebook(id)


def rulebook_by_id(campaign: Campaign | None, id: str) -> Rulebook:
    data = rulebook_data(campaign, id)
    return built(data) if data else HOUSE_RULEBOOKS[id]


def rulebook_of(campaign: Campaign) -> Rulebook:
    return rulebook_by_id(campaign, campaign.rules.system)


def rulebook_ids(campaign: Campaign | None = None) -> list[str]:
    """Every rulebook that this campaign, or a new one, could use."""
    own = (data.id for data in campaign.rulebooks) if campaign else ()
    return list(dict.fromkeys([*HOUSE_RULEBOOKS, *shipped_ids(), *own]))


def rulebook_names(campaign: Campaign | None = None) -> dict[str, str]:
    """The name of each of `rulebook_ids`."""
    every_data = (*map(shipped_rulebook, shipped_ids()), *(campaign.rulebooks if campaign else ()))
    house = {rulebook.id: rulebook.name for rulebook in HOUSE_RULEBOOKS.values()}
    return house | {data.id: _listed_name(data) for data in every_data}


def _listed_name(data: RulebookData) -> str:
    name = data.name or data.id
    return f"{name}, edited" if is_edited(data) and name == shipped_rulebook(data.id).name else name


def is_edited(data: RulebookData) -> bool:
    """Whether a rulebook ships with this id, and no release has had it as it is here."""
    return differs_from_shipped(data) and fingerprint(data) not in released_fingerprints()


def differs_from_shipped(data: RulebookData) -> bool:
    return data.id in shipped_ids() and data != shipped_rulebook(data.id)


@cache
def released_fingerprints() -> frozenset[str]:
    return frozenset((_FOLDER / "released.txt").read_text("utf-8").splitlines())


def fingerprint(data: RulebookData) -> str:
    """Its id and a hash of its contents. Defaults are left out, so a new optional key changes nothing."""
    return f"{data.id} {sha256(repr(_contents(data)).encode()).hexdigest()[:16]}"


def _contents(value: object) -> object:
    if isinstance(value, Record):
        fields = ((each, getattr(value, each.name)) for each in record_fields(type(value)))
        return _contents({each.key: own for each, own in fields if own not in (each.default, {})})
    if isinstance(value, dict):
        return [(key, _contents(value[key])) for key in sorted(value)]
    return [*map(_contents, value)] if isinstance(value, tuple) else str(value)


def with_own_copy(campaign: Campaign, id: str = "") -> Campaign:
    """Copies in a shipped rulebook, by default the one in use, so that no later release changes it."""
    id = id or campaign.rules.system
    if id in HOUSE_RULEBOOKS or own_copy(campaign, id):
        return campaign
    return replace(campaign, rulebooks=(*campaign.rulebooks, shipped_rulebook(id)))
