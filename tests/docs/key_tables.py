"""The tables of docs/file-format.md. The schema gives all but the last column, which is kept."""

import json
import re

HEADING = "## Every key\n"
_WORDS = {"Hex": "hex", "GridPoint": "point", "Fraction": "fraction", "ByteGrid": "rows"}
_TYPES = {"string": "text", "integer": "whole number", "number": "decimal", "boolean": "true, false"}
_TOP = "The campaign"


def with_tables(page, schema):
    prose, _, old = page.partition(HEADING)
    meanings = {}
    for block in old.split("### ")[1:]:
        for key, meaning in re.findall(r"^\| `(.+?)` \|.*\|(.*)\|$", block, re.MULTILINE):
            meanings[block.split("\n")[0], key] = meaning.strip()
    lines = []
    for title, rows in _tables(schema, "", schema["$defs"]):
        lines += ["", f"### {title}", "", "| key | value | if left out | meaning |", "|---|---|---|---|"]
        for key, value, default, said in rows:
            lines.append(f"| `{key}` | {value} | {default} | {meanings.get((title, key)) or said} |")
    return prose + HEADING + "\n".join(lines) + "\n"


def _tables(record, path, known):
    """A list's records, and each part of the rules, get a table; other records join their owner's."""
    rows, inner = [], []

    def add(record, prefix, defaults):
        for name, field in record["properties"].items():
            key, kind = prefix + name, field.get("anyOf", [field])[0]
            full = f"{path}.{key}".lstrip(".")
            usual = defaults.get(name, field.get("default"))
            default = "required" if name in record.get("required", ()) else _default(usual)
            said = ". ".join(filter(None, (field.get("title"), field.get("description", "").rstrip("."))))
            own = _record(kind, known)
            item = _record(kind.get("items") or kind.get("additionalProperties") or {}, known)
            if full == "rulebooks":  # it has a page of its own
                rows.append((key, "list", default, said))
            elif name.endswith("lettering"):  # which many things have, and the prose describes once
                rows.append(
                    (key, "[lettering](#lettering)", default, "Its name, if that is hidden or pinned")
                )
            elif item or (own and (not path or path == "rules") and full != "dice"):
                full += "" if own else "[]" if "items" in kind else "[hex]"
                shape = "object" if own else "list" if "items" in kind else "object, by hex"
                rows.append((key, f"[{shape}](#{re.sub(r'[][.]', '', full)})", default, said))
                inner.extend(_tables(own or item, full, known))
            elif own:
                add(own, f"{key}.", usual or {})
            else:
                rows.append((key, _value(kind), default, said))

    add(record, "", {})
    return [(f"`{path}`" if path else _TOP, rows), *inner]


def _record(kind, known):
    target = known.get(kind.get("$ref", "").rpartition("/")[2], {})
    return target if "properties" in target else None


def _default(value):
    if value is None or value in ("", [], {}):
        return ""
    return ", ".join(f"`{each}`" for each in value) if isinstance(value, list) else _code(value)


def _code(value):
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def _value(kind):
    if "enum" in kind or "const" in kind:
        return " ".join(map(_code, kind.get("enum") or [kind["const"]]))
    if "prefixItems" in kind:
        return f"list of two: {_value(kind['prefixItems'][0])}"
    if kind.get("type") == "array":
        return f"list: {_value(kind['items'])}"
    if kind.get("type") == "object":
        return f"object: {_value(kind['additionalProperties'])}"
    word = _WORDS[kind["$ref"].rpartition("/")[2]] if "$ref" in kind else _TYPES[kind["type"]]
    if "maximum" in kind:
        low = f"{kind['minimum']:.10g}" if "minimum" in kind else f"over {kind['exclusiveMinimum']}"
        span = f"{low} to {kind['maximum']:.10g}".replace("-", "−")
        return span if word == "whole number" else f"{word}, {span}"
    return f"{word} from {kind['minimum']}" if "minimum" in kind else word
