"""Turns Foundry VTT's inline rolls, links and tags into the words that it would show."""

import re

from hexdesk.files.importers.tables.table_draft import without_html

# Brackets may hold two more levels: @Damage[(2d6+4)[fire]], [[/r {2d6}[persistent,fire]]].
_INSIDE = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
_LABEL = r"(?:\{(?P<label>[^{}]*)\})?"
_MARKUP = re.compile(
    rf"(?:\[\[(?:/(?P<command>\w+)\s*)?(?P<roll>{_INSIDE})\]\]|[@&](?P<tag>\w+)\[(?P<body>{_INSIDE})\]){_LABEL}"
)
_ROLL_COMMANDS = (None, "r", "roll", "br", "gmr", "gmroll", "blindroll", "sr", "selfroll", "pr")
_SETTING = re.compile(r"(\w+)[:=](\S+)")
_SHOWN_SETTINGS = ("type", "ability", "skill", "tool", "formula")


def call(id: str, name: str) -> str:
    """A [[call]] of another table, by its id or else its name."""
    return f"[[{id}|{name.replace('[', '(').replace(']', ')')}]]" if id or name else ""


def plain_text(text: str) -> str:
    return " ".join(_MARKUP.sub(_shown, without_html(text)).split())


def _shown(found: re.Match[str]) -> str:
    label, tag = found["label"] or "", found["tag"]
    if not tag and found["command"] in _ROLL_COMMANDS:
        formula = _formula_text(found["roll"].partition("#")[0])
        dice = formula.partition(" ")[0]
        return label if dice in label else f"{dice} {label}" if label else formula
    body = found["body"] if tag else found["roll"]
    if "RollTable" in f"{tag}{body}":
        return call(body.partition(" ")[0].rpartition(".")[2], label)
    if label:
        return label
    kind = (tag or found["command"]).lower()
    if kind in ("damage", "heal", "healing") and tag:
        return _formula_text(body.partition("|")[0])
    if kind in ("check", "save", "skill", "tool", "template", "damage", "heal"):
        return _settings_text(body, "save" if kind == "save" else "")
    return body.rpartition(".")[2] if kind in ("uuid", "compendium") else body


def _formula_text(formula: str) -> str:
    """2d6[persistent,fire] becomes "2d6 persistent fire"."""
    text = re.sub(r"\[([^\[\]]*)\]", lambda kind: f" {kind[1].replace(',', ' ')}", formula)
    text = re.sub(r"(?<=\d) ?([-+*]) ?(?=\d)", r"\1", re.sub(r"[(){}\[\]]", "", text))
    return " ".join(text.split())


def _settings_text(body: str, suffix: str) -> str:
    """So "reflex|dc:20|basic" becomes "DC 20 basic reflex", and "type:cone|distance:15" "15-foot cone"."""
    parts = [part for part in re.split(r"[|\s]+", body) if part]
    settings = {found[1].lower(): found[2] for part in parts if (found := _SETTING.fullmatch(part))}
    loose = [part for part in parts if not _SETTING.fullmatch(part) and part != "basic"]
    words = [
        f"DC {settings['dc']}" if "dc" in settings else "",
        f"{settings['distance']}-foot" if "distance" in settings else "",
        "basic" if "basic" in parts or settings.get("basic") == "true" else "",
        *loose,
        *(settings[name] for name in _SHOWN_SETTINGS if name in settings),
        suffix,
    ]
    return " ".join(filter(None, words))
