"""Recognises the dates that a spreadsheet makes of rolls (1-3) and hex numbers (01.03)."""

import re

# How the months start in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian.
_MONTH = (
    r"(?:jan(?:uary?|v)?|jän|ene|gen|sty|f[eé]b(?:ruary?)?|f[eé]vr?|lut|mar(?:ch|s|z)?|mär(?:z)?|mrz|mrt"
    r"|apr(?:il)?|abr|avr|kwi|ma[yijg]|mei|jun[ei]?|juin|giu|cze|jul[yi]?|juil|lug|lip|aug(?:ust)?|ago|août"
    r"|sie|sept?(?:ember)?|set|wrz|o[ck]t(?:ober)?|ott|out|paź|nov(?:ember)?|lis|d[eé][cz](?:ember)?|dic|gru"
    r"|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)\.?"
)
_DATE = re.compile(
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?(?:[ T].*)?|\d\d?([-/.])\d\d?\1(?:19|20)\d\d(?: .*)?|\d\d?/\d\d?/\d\d"
    rf"|\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}|\d\d?[月월] ?\d\d?[日일]"
    r"|\d\d?:\d\d:\d\d(?: [ap]m)?",
    re.IGNORECASE,
)


def is_date(cell: str) -> bool:
    return len(cell) < 40 and bool(_DATE.fullmatch(cell))
