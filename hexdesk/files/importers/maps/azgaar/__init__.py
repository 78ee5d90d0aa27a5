"""Imports worlds from Azgaar's Fantasy Map Generator: its `.map` save and its Full JSON export.

Only recognising a file is done here. The rest needs SciPy, which is slow to load, and is imported on use.
"""

import base64
import re
from contextlib import suppress
from urllib.parse import unquote

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.json_records import to_record
from hexdesk.files.importers.common.limits import reporting_damage
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps.azgaar.records import NEWEST_VERSION, parse_version
from hexdesk.files.progress import Progress, sub_progress

_SAVE = re.compile(r"\s{0,9}([^|\s]{1,20})\|File can be loaded in azgaar")
_LONGEST_BASE64 = 30_000_000


def evidence(file: SourceFile) -> Evidence:
    if _SAVE.match(file.text) or _is_base64_save(file.text):
        return Evidence.CERTAIN
    return certain_if(_info(file, "description").startswith("Azgaar's Fantasy Map Generator"))


def read(file: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    from hexdesk.files.importers.maps.azgaar.convert import to_draft
    from hexdesk.files.importers.maps.azgaar.full_json import read_export
    from hexdesk.files.importers.maps.azgaar.save_file import read_save

    text = _decode_base64(file.text) if _is_base64_save(file.text) else file.text
    save = _SAVE.match(text)
    written = save[1] if save else _info(file, "version")
    version = parse_version(written)
    is_newer = version > NEWEST_VERSION
    newer = f"version {written[:20]} of Azgaar’s generator, which is newer than any that Hexdesk knows"
    try:
        source = read_save(text, version, sub_progress(progress, 0, 0.3)) if save else read_export(file.json)
    except BadInput as error:
        if is_newer:
            raise BadInput(f"it is from {newer}, and could not be read: {error}") from error
        raise
    if is_newer:
        source.remarks.append(f"It is from {newer}, so compare the map with the original")
    return to_draft(source, options, sub_progress(progress, 0.3, 1))


def _info(file: SourceFile, key: str) -> str:
    """A field of what an export says about itself."""
    info = file.json.get("info")
    value = info.get(key) if isinstance(info, dict) else None
    return str(to_record(value, str | float, "its description")) if isinstance(value, str | float) else ""


def _is_base64_save(text: str) -> bool:
    """Some older saves are base64 of URI-encoded text."""
    with suppress(ValueError):
        return bool(_SAVE.match(unquote(base64.b64decode(text[:120], validate=True))))
    return False


def _decode_base64(text: str) -> str:
    if len(text) > _LONGEST_BASE64:
        raise BadInput(f"it is an encoded save of more than {_LONGEST_BASE64:,} characters.")
    with reporting_damage("the file", ValueError):
        return unquote(base64.b64decode(text))
