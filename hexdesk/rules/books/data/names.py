"""The names that a rulebook's rows may use: the facts that Hexdesk supplies, and the rulebook's own."""

from typing import Literal, NamedTuple

from hexdesk.model.rulebook_data import TABLES, RulebookData
from hexdesk.model.supply_levels import SUPPLIES
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.model.weather import WEATHERS

# What a fact depends on, which decides where it may be read.
Scope = Literal["party", "ground", "changing", "overtime", "place", "day", "value"]
SHORTAGES = ("short.rations", "short.water")  # of one member
AGGREGATES = ("least", "most", "sum")


class Known(NamedTuple):
    """What a name stands for."""

    scope: Scope
    title: str
    words: tuple[str, ...] | None = None  # what it can be, if it is a word; empty for any word
    is_number: bool = True


def _word(scope: Scope, title: str, *words: str) -> Known:
    return Known(scope, title, words, is_number=False)


FACTS = {
    "hex_miles": Known("party", "miles"),
    "by": _word("party", "what carries the party", "foot", "mount", "vehicle", "ship"),
    "by_night": Known("party", "the ship sails by night"),
    "transport.speed": Known("party", "the transport’s Speed"),
    "members": Known("party", "members"),
    "compass": Known("party", "a compass"),
    "terrain": _word("ground", "the terrain", *STOCK_TERRAINS),
    "path": _word("ground", "the path", "none", "trail", "road", "river"),
    "flow": _word("ground", "the river’s flow", "none", "down", "up"),
    "crossing": _word("ground", "what is crossed", "none", "river", "rapids", "cliff"),
    "cliff_feet": Known("ground", "feet of cliff"),
    "dc": Known("ground", "the cliff’s or the rapids’ DC"),
    "explored": Known("ground", "the hex is explored"),
    "weather": _word("changing", "the weather", *WEATHERS),
    "season": _word("changing", "the season"),
    "me.hp": Known("changing", "HP"),
    "me.max_hp": Known("party", "maximum HP"),
    "overtime": Known("overtime", "past the ordinary day"),
    "visited": Known("place", "the hex has been visited"),
    "coast": Known("place", "in sight of land"),
    "settlement": Known("place", "in a settlement"),
    "lost": Known("day", "the party is lost"),
    "spent": Known("day", "what has been spent today"),
    "left": Known("day", "what is left of the day"),
    "weather_set": Known("day", "the campaign has set today’s weather"),
    **{name: Known("day", f"going short of {name.partition('.')[2]}") for name in SHORTAGES},
    **{f"share.{kind}": Known("day", f"the share of the {kind} needed") for kind in SUPPLIES},
    **{f"counted.{kind}": Known("day", f"the party counts its {kind}") for kind in SUPPLIES},
}
_TABLE_SCOPES: dict[str, Scope] = {
    "terrain": "ground",
    "weather": "changing",
    "transport": "party",
    "region": "place",
}


def title_of(id: str, title: str = "") -> str:
    return title or id.replace("_", " ").capitalize()


def known_names(data: RulebookData) -> dict[str, Known]:
    """Every name that this rulebook's rows may use."""
    names = dict(FACTS)
    own_terrains = (id for row in data.terrain.rows for id in row.ids)
    names["terrain"] = _word("ground", "the terrain", *dict.fromkeys([*STOCK_TERRAINS, *own_terrains]))
    names["doing"] = _word("day", "what the party is doing", "move", "rest", *(a.id for a in data.actions))
    for table in TABLES:
        for column in getattr(data, table).columns:
            names[f"{table}.{column.id}"] = Known(_TABLE_SCOPES[table], title_of(column.id, column.title))
    for choice in data.choices:
        names[choice.id] = Known("party", title_of(choice.id, choice.title), tuple(choice.options))
    personal = {value.id: Known("value", title_of(value.id, value.title)) for value in data.values}
    names |= personal
    personal |= {"hp": FACTS["me.hp"], "max_hp": FACTS["me.max_hp"]}
    personal |= {number.id: Known("party", title_of(number.id, number.title)) for number in data.sheet}
    for track in data.tracks:
        holder = personal if track.of == "member" else names
        holder[track.id] = Known("changing", title_of(track.id, track.title))
    for prefix in ("me", *AGGREGATES):
        names |= {f"{prefix}.{id}": known for id, known in personal.items()}
    for procedure in (*data.rules, *data.actions):
        title = title_of(procedure.id, procedure.title)
        names[f"today.{procedure.id}"] = Known("day", f"how often “{title}” has been done today")
        for effect in procedure.effects:
            if effect.mark:
                names[f"marked.{effect.mark}"] = Known("place", f"the hex is {effect.mark}")
    return names
