"""From a file's bytes to a campaign, or to one message that names the place and the cause."""

from pathlib import Path
from typing import Any, NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.decode import Decoder, folded
from hexdesk.files.format import FOG_CODES, read_limited
from hexdesk.files.syntax import campaign_json
from hexdesk.files.validate import validate
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.map import LONGEST_SIDE, MOST_TERRAINS

_HALF_A_MESSAGE = 300


class Loaded(NamedTuple):
    campaign: Campaign
    warnings: list[str]


def load(file: Path, data: bytes | None = None) -> Loaded:
    """`data` is the file's content, if that has been read already."""
    data = read_limited(file) if data is None else data
    try:
        return loads(data)
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from error


def loads(data: bytes) -> Loaded:
    decoder = Decoder()
    try:
        raw = campaign_json(data)
        _read_layers(raw)
        campaign = decoder.record(raw, Campaign, "")
        validate(campaign)
    except RecursionError:
        raise BadInput("the file is nested too deeply to be a Hexdesk campaign.") from None
    except BadInput as error:
        raise BadInput(_printable(str(error))) from None
    return Loaded(campaign, [_printable(warning) for warning in decoder.warnings])


def _printable(message: str) -> str:
    """Messages quote the file, which may hold a megabyte in one word, or codes that steer a terminal."""
    if len(message) > 2 * _HALF_A_MESSAGE:
        message = f"{message[:_HALF_A_MESSAGE]}…{message[-_HALF_A_MESSAGE:]}"
    return (
        message
        if message.isprintable()
        else "".join(c if c.isprintable() else repr(c)[1:-1] for c in message)
    )


def _read_layers(raw: dict[str, Any]) -> None:
    """Turns rows of codes into layers, in place. Whatever has the wrong shape is left for the decoder."""
    for where, world in _objects(raw, "maps"):
        legend = world.get("legend")
        if isinstance(legend, dict) and "terrain" in world:
            if len(legend) > MOST_TERRAINS:
                raise BadInput(f"{where}.legend: a map can hold {MOST_TERRAINS} kinds of terrain at most.")
            world["legend"] = {code.strip(): folded(terrain) for code, terrain in legend.items()}
            if len(world["legend"]) < len(legend):
                raise BadInput(f"{where}.legend: a code is given twice, with and without spaces.")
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
