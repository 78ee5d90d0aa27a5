"""Reads Foundry VTT's roll tables: one exported table, a list of them, or a .db pack."""

import json
import re
from typing import Any

import msgspec
from msgspec import Struct, field

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import reporting_damage
from hexdesk.files.importers.tables.foundry_markup import call, plain_text
from hexdesk.files.importers.tables.table_draft import TableDraft
from hexdesk.files.importers.tables.usage import Clues
from hexdesk.model.encounters import Roll, TableRow

_NOT_SPACE = re.compile(r"\S")


class _FoundryResult(Struct, rename="camel"):
    """One row of a table. Different versions of Foundry fill in different fields."""

    range: list[Roll | None] | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    result_id: str | None = None
    document_id: str | None = None
    document_uuid: str | None = None


class _FoundryTable(Struct):
    results: list[_FoundryResult | str]
    id: str | None = field(name="_id", default=None)
    name: str | None = None
    formula: str | int | None = None


def read_foundry_tables(text: str, title: str, warnings: list[str]) -> list[TableDraft]:
    with reporting_damage("the JSON", ValueError):
        raw = [each for each in _read_documents(text) if isinstance(each, dict) and "results" in each]
        tables = msgspec.convert(raw, list[_FoundryTable], strict=False)
    if not tables:
        raise BadInput("the JSON holds no Foundry roll table. In Foundry, right-click one and Export Data.")
    ids = {table.id for table in tables if table.id}
    drafts = []
    for table in tables:
        name = table.name or title
        results = [result for result in table.results if isinstance(result, _FoundryResult)]
        if len(results) < len(table.results):
            raise BadInput(f"“{name}” lists only the ids of its results. Export the table from Foundry.")
        rows = []
        for result in results:
            bounds, row_text = [n for n in result.range or () if n is not None], _result_text(result, ids)
            if bounds and row_text:
                rows.append(TableRow(low=min(bounds), high=max(bounds), text=row_text))
            else:
                problem = f"“{row_text[:40]}” has no range" if row_text else "a result has no text"
                warnings.append(f"{name}: {problem}, and is left out.")
        if rows:
            drafts.append(
                TableDraft(
                    name, rows, str(table.formula or ""), Clues((name,)), [table.id] if table.id else []
                )
            )
        else:
            warnings.append(f"{name} has no results, and is left out.")
    return drafts


def _read_documents(text: str) -> list[Any]:
    """The JSON objects in the text. In a pack, a later line replaces or deletes an earlier one."""
    decoder, at = json.JSONDecoder(strict=False), 0
    found: dict[str, Any] = {}
    while start := _NOT_SPACE.search(text, at):
        value, at = decoder.raw_decode(text, start.start())
        documents = value if isinstance(value, list) else [value]
        for each in documents:
            if isinstance(each, dict):
                found[str(each.get("_id") or len(found))] = None if each.get("$$deleted") else each
    return list(found.values())


def _result_text(result: _FoundryResult, table_ids: set[str]) -> str:
    """A result's text, or a [[call]] if it points to another table."""
    parts = [result.text] if result.text else [result.name, result.description]
    texts = list(dict.fromkeys(filter(None, (plain_text(part or "") for part in parts))))
    uuid = result.document_uuid or ""
    target = result.result_id or result.document_id or uuid.rpartition(".")[2]
    kinds = (result.collection, result.document_collection, *uuid.split("."))
    if "RollTable" in kinds or target in table_ids:
        return call(target, texts[0] if texts else "")
    return ": ".join(texts)
