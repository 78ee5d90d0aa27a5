"""What the heading of a column says that it holds. Hex keys and random tables share these words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from hexdesk.files.importers.common.vocabulary import VISIBILITY_WORDS, yes_or_no
from hexdesk.grid import Hex
from hexdesk.grid.numbering import format_hex_number

Meaning = Literal[
    "hex", "column", "row", "terrain", "region", "time", "group", "name", "kind", "visibility", "hidden",
    "known", "tags", "players' notes", "description", "roll", "index", "weight", "encounter", "result",
    "amount", "quantity", "detail", "author",
]  # fmt: skip

# In lower case, without spaces, accents or a plural s.
_HEADINGS: dict[Meaning, str] = {
    "hex": "hex hexes hexkey hexno hexnr hexnum hexnumber hexid hexcode hexref hexcoord hexcoordinate "
    "hexagon hexlocation hexaddress coord coordinate ccrr xxyy gridref mapref hexfeld hexagone hexagono",
    "column": "x xindex xcoord q col column hexx hexq hexcol hexcolumn spalte",
    "row": "y yindex ycoord r row hexy hexr hexrow zeile",
    "terrain": "terrain biome landscape environment habitat land landtype gelande terreno bioma",
    "region": "region area zone realm province territory gebiet regiao",
    "time": "time timeofday hour daynight dayornight when tageszeit",
    "group": "table tablename list season tier",
    "name": "name settlement feature featureorsettlement site sitename place placename location "
    "locationname title landmark poi pointofinterest pointsofinterest hexname settlementname featurename "
    "townname mainfeature town ort nom nombre nome lieu lugar",
    "kind": "kind type sitetype featuretype category typ tipo",
    "visibility": "visibility",
    "hidden": "hidden secret gmonly dmonly",
    "known": "known discovered revealed visible explored public",
    "tags": "tag theme keyword",
    "players' notes": "playersnote playernote",
    "description": "description desc note detail content comment remark effect summary beschreibung notizen "
    "descripcion descricao descrizione",
    "roll": "roll die dice dieroll diceroll rollrange range d wurf wurfel jet de tirada rolagem",
    "index": "# no nr num number n id key code ref loc",
    "weight": "weight frequency freq chance probability prob odds likelihood percent percentage % rarity "
    "gewicht haufigkeit wahrscheinlichkeit",
    "encounter": "encounter creature monster beast enemy enemies foe begegnung begegnungen kreatur "
    "rencontre monstre encuentro encontro incontro",
    "result": "result entry entries text outcome event what ergebnis resultat resultado",
    "amount": "quantity qty count amount numberappearing noappearing appearing na howmany groupsize anzahl",
    "quantity": "cr hd hp ac xp exp level lvl page pg population pop inhabitant gp sp cp gold loot treasure "
    "value worth cost price reward bounty wage salary income year date founded elevation altitude height "
    "depth distance mile km latitude longitude lat lon total score point dc size garrison troop challenge",
    "detail": "activity doing behaviour behavior reaction attitude disposition mood motive motivation want "
    "goal sign omen track spoor lair tactic source book difficulty danger alignment stat twist complication",
    "author": "author by writer creator contributor submitter submittedby credit player owner ruler",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
# A longer heading, such as "Total XP" or "GM's notes", goes by a word that has one of these meanings.
_BY_ONE_WORD: tuple[Meaning, ...] = ("author", "description", "weight", "quantity", "terrain", "detail")


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning | None:
    if len(heading) > 60:
        return None
    plain = "".join(c for c in unicodedata.normalize("NFKD", heading) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|['’]", "", plain.casefold()))
    if not words:
        return _MEANINGS.get(heading.strip(" .:"))
    if whole := _look_up("".join(words)):
        return whole
    if len(words) > 3 or any(word.isdigit() for word in words):
        return None
    found = {_look_up(word) for word in words if word not in ("land", "by", "player", "players")}
    return next((meaning for meaning in _BY_ONE_WORD if meaning in found), None)


def marks_secret(heading: str, value: str) -> bool:
    """Whether a property or a cell says that its owner is hidden: "Secret: yes", "Discovered: no"."""
    meaning = meaning_of(heading)
    if meaning == "visibility":
        return VISIBILITY_WORDS.get(value.strip().casefold(), "obvious") != "obvious"
    return meaning in ("hidden", "known") and yes_or_no(value) == (meaning == "hidden")


def distinct_headings(header: Sequence[str]) -> list[str]:
    """A name for each column. One with no heading, or a repeated one, goes by its letter."""
    headings: list[str] = []
    for index, heading in enumerate(" ".join(each.split()) for each in header):
        lettered = f"Column {format_hex_number(Hex(index + 1, 0), 'C4')[:-1]}"
        headings.append(f"{heading} ({lettered})" if heading in headings else heading or lettered)
    return headings


def _look_up(word: str) -> Meaning | None:
    return _MEANINGS.get(word) or (_MEANINGS.get(word.removesuffix("s")) if len(word) > 3 else None)
