"""From a file's bytes to a campaign, or to one message that names the place and the cause."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.decode import Decoder, folded
from hexdesk.files.format import FOG_CODES, FORMAT, LARGEST_FILE, VERSION
from hexdesk.files.validate import validate
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.map import LONGEST_SIDE, MOST_TERRAINS


class Loaded(NamedTuple):
    campaign: Campaign
    warnings: list[str]


def load(file: Path) -> Loaded:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise BadInput(f"the file is larger than {LARGEST_FILE // 2**20} MB.")
        return loads(file.read_bytes())
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}.") from error
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from error


def loads(data: bytes) -> Loaded:
    try:
        raw = _campaign_json(data)
        _read_layers(raw)
        decoder = Decoder()
        campaign = decoder.record(raw, Campaign, "")
    except RecursionError:
        raise BadInput("the file is nested too deeply to be a Hexdesk campaign.") from None
    validate(campaign)
    return Loaded(campaign, decoder.warnings)


def _campaign_json(data: bytes) -> dict[str, Any]:
    try:
        raw = json.loads(data, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise BadInput("the file is empty.") from None
        if not error.doc.lstrip().startswith("{"):
            raise BadInput("the file is not a Hexdesk campaign.") from None
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise BadInput(f"line {error.lineno}, column {error.colno}: {cause}.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text, as a Hexdesk campaign must be.") from None
    except ValueError:
        raise BadInput("the file holds a number that is far too long.") from None
    if not isinstance(raw, dict) or folded(raw.pop("format", None)) != FORMAT:
        raise BadInput('the file is not a Hexdesk campaign: it lacks "format": "hexdesk".')
    version = raw.pop("version", None)
    if type(version) is not int or version < 1:
        raise BadInput(f'"version" must be a whole number, such as {VERSION}.')
    if version > VERSION:
        raise BadInput(f"the file is from a newer version of Hexdesk (format {version}). Upgrade to open it.")
    return raw


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise BadInput(f'the key "{key}" is given twice in one object, and one of the two would be lost.')
    return found


def _no_constant(name: str) -> None:
    raise BadInput(f"{name} is not a number that a campaign can hold.")


def _read_layers(raw: dict[str, Any]) -> None:
    """Turns rows of codes into layers, in place. Whatever has the wrong shape is left for the decoder."""
    for where, world in _objects(raw, "maps"):
        legend = world.get("legend")
        if isinstance(legend, dict) and "terrain" in world:
            if len(legend) > MOST_TERRAINS:
                raise BadInput(f"{where}.legend: a map can hold {MOST_TERRAINS} kinds of terrain at most.")
            world["legend"] = {code.strip(): folded(terrain) for code, terrain in legend.items()}
            world["terrain"] = _layer(
                world["terrain"], list(world["legend"]), f"{where}.terrain", spaced=True
            )
    for where, party in _objects(raw, "parties"):
        if party.get("fog") is not None:
            party["fog"] = _layer(party["fog"], list(FOG_CODES), f"{where}.fog", spaced=False)


def _objects(raw: dict[str, Any], key: str) -> list[tuple[str, dict[str, Any]]]:
    items = raw[key] if isinstance(raw.get(key), list) else []
    return [(f"{key}[{index}]", item) for index, item in enumerate(items) if isinstance(item, dict)]


def _layer(lines: object, codes: list[str], where: str, spaced: bool) -> Layer:
    if not isinstance(lines, list) or not lines or not all(isinstance(line, str) for line in lines):
        raise BadInput(f"{where}: expected a list of rows, each a text of codes.")
    byte_of = {code: byte for byte, code in enumerate(codes)}
    rows: list[bytes] = []
    for number, line in enumerate(lines, 1):
        cells = line.split(maxsplit=LONGEST_SIDE) if spaced else line.replace(" ", "")
        if max(len(cells), len(lines)) > LONGEST_SIDE:
            raise BadInput(f"{where}: a map can be {LONGEST_SIDE}×{LONGEST_SIDE} hexes at most.")
        if not cells:
            raise BadInput(f"{where}: row {number} is empty.")
        if rows and len(cells) != len(rows[0]):
            raise BadInput(f"{where}: row {number} has {len(cells)} hexes, but row 1 has {len(rows[0])}.")
        try:
            rows.append(bytes(map(byte_of.__getitem__, cells)))
        except KeyError as error:
            known = "in the legend" if spaced else f"one of {' '.join(codes)}"
            raise BadInput(
                f'{where}: row {number} has the code "{error.args[0]}", which is not {known}.'
            ) from None
    return Layer(tuple(rows))
