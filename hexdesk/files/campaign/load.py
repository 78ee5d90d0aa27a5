"""Loads a campaign file. A bad file raises one error that names the place and the cause."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.campaign.decode import Decoder, normalise_name
from hexdesk.files.campaign.format import FOG_CODES, VERSION
from hexdesk.files.campaign.old_journals import with_journals_classified
from hexdesk.files.campaign.parse_json import campaign_json
from hexdesk.files.campaign.validate import validate
from hexdesk.files.size_limits import check_json_size, naming_file, read_limited
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import MAX_MAP_SIDE, MAX_TERRAINS
from hexdesk.model.map_ids import with_later_maps_identified
from hexdesk.rules.registry import with_own_copy

_HALF_A_MESSAGE = 300
_TOO_BIG = f"a map can be {MAX_MAP_SIDE}×{MAX_MAP_SIDE} hexes at most."


class Loaded(NamedTuple):
    """A loaded campaign, and warnings such as those for unknown keys."""

    campaign: Campaign
    warnings: list[str]


class _MapOutline(msgspec.Struct):
    terrain: list[msgspec.Raw]


class _Outline(msgspec.Struct):
    version: int
    maps: list[_MapOutline]


def load(file: Path, data: bytes | None = None) -> Loaded:
    """`data` is the file's content, if that has been read already."""
    data = read_limited(file) if data is None else data
    with naming_file(file):
        return loads(data)


def loads(data: bytes) -> Loaded:
    decoder = Decoder()
    try:
        check_json_size(data)
        _check_map_sizes(data)
        raw = campaign_json(data)
        _read_layers(raw)
        _read_rulebooks(raw, decoder)
        campaign = replace(decoder.record(raw, Campaign, ""), rulebooks=tuple(decoder.rulebooks.values()))
        validate(campaign)
        campaign = with_own_copy(campaign)
    except RecursionError:
        raise BadInput("the file is nested too deeply to be a Hexdesk campaign.") from None
    except BadInput as error:
        raise BadInput(printable(str(error))) from None
    campaign = with_journals_classified(with_later_maps_identified(campaign))
    return Loaded(campaign, [printable(warning) for warning in decoder.warnings])


def _check_map_sizes(data: bytes) -> None:
    """Counts rows without copying them, since parsing a vast file takes several times its size."""
    with suppress(msgspec.DecodeError, UnicodeError):  # the full parse says more
        outline = msgspec.json.decode(data, type=_Outline)
        for index, hex_map in enumerate(outline.maps):
            if len(hex_map.terrain) > MAX_MAP_SIDE and outline.version <= VERSION:
                raise BadInput(f"maps[{index}].terrain: {_TOO_BIG}")


def printable(message: str) -> str:
    """Shortens and escapes a message, which may quote a huge word or terminal codes from the file."""
    if len(message) > 2 * _HALF_A_MESSAGE:
        message = f"{message[:_HALF_A_MESSAGE]}…{message[-_HALF_A_MESSAGE:]}"
    if message.isprintable():
        return message
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)


def _read_rulebooks(raw: dict[str, Any], decoder: Decoder) -> None:
    """Takes the rulebooks out and reads them first, since they say what their sections hold."""
    if isinstance(raw.get("rulebooks"), list):
        for index, rulebook in enumerate(raw.pop("rulebooks")):
            decoder.rulebook(rulebook, f"rulebooks[{index}]")


def _read_layers(raw: dict[str, Any]) -> None:
    """Turns rows of codes into layers, in place. Whatever has the wrong shape is left for the decoder."""
    for where, hex_map in _objects(raw, "maps"):
        legend = hex_map.get("legend")
        if isinstance(legend, dict) and "terrain" in hex_map:
            if len(legend) > MAX_TERRAINS:
                raise BadInput(f"{where}.legend: a map can hold {MAX_TERRAINS} kinds of terrain at most.")
            hex_map["legend"] = {code.strip(): normalise_name(terrain) for code, terrain in legend.items()}
            if len(hex_map["legend"]) < len(legend):
                raise BadInput(f"{where}.legend: a code is given twice, with and without spaces.")
            hex_map["terrain"] = _read_layer(
                hex_map["terrain"], list(hex_map["legend"]), f"{where}.terrain", spaced=True
            )
    for where, party in _objects(raw, "parties"):
        _read_fog(party, where)
        for inner, other_map in _objects(party, "other_maps"):
            _read_fog(other_map, f"{where}.{inner}")


def _read_fog(owner: dict[str, Any], where: str) -> None:
    if owner.get("fog") is not None:
        owner["fog"] = _read_layer(owner["fog"], list(FOG_CODES), f"{where}.fog", spaced=False)


def _objects(raw: dict[str, Any], key: str) -> list[tuple[str, dict[str, Any]]]:
    """The JSON objects in the list under `key`, each with its place for error messages."""
    items = raw[key] if isinstance(raw.get(key), list) else []
    return [(f"{key}[{index}]", item) for index, item in enumerate(items) if isinstance(item, dict)]


def _read_layer(lines: object, codes: list[str], where: str, spaced: bool) -> ByteGrid:
    if not isinstance(lines, list) or not lines or not all(isinstance(line, str) for line in lines):
        raise BadInput(f"{where}: expected a list of rows, each a text of codes.")
    byte_of = {code: byte for byte, code in enumerate(codes)}
    letters = "".join(code for code in codes if len(code) == 1 and "!" <= code <= "~").encode()
    bytes_of = bytes.maketrans(letters, bytes(byte_of[chr(letter)] for letter in letters))
    rows: list[bytes] = []
    for number, line in enumerate(lines, 1):
        cells = _split_codes(line) if spaced else line.replace(" ", "")
        if max(len(cells), len(lines)) > MAX_MAP_SIDE:
            raise BadInput(f"{where}: {_TOO_BIG}")
        if not cells:
            raise BadInput(f"{where}: row {number} is empty.")
        if rows and len(cells) != len(rows[0]):
            raise BadInput(f"{where}: row {number} has {len(cells)} hexes, but row 1 has {len(rows[0])}.")
        if isinstance(cells, str) and not cells.encode().translate(None, letters):
            rows.append(cells.encode().translate(bytes_of))
            continue
        try:
            rows.append(bytes(map(byte_of.__getitem__, cells)))
        except KeyError as error:
            known = "in the legend" if spaced else f"one of {' '.join(codes)}"
            raise BadInput(
                f'{where}: row {number} has the code "{error.args[0]}", which is not {known}.'
            ) from None
    return ByteGrid(tuple(rows))


def _split_codes(line: str) -> str | list[str]:
    """Splits a row into codes. One-letter codes come back as one string, which is far quicker to look up."""
    letters, gaps = line[::2], line[1::2]
    if gaps.count(" ") == len(gaps) and letters.split(maxsplit=1) == [letters]:
        return letters
    return line.split(maxsplit=MAX_MAP_SIDE)
