"""Decodes an imported file's bytes to text, and names the code pages that the GM can choose from."""

import chardet

from hexdesk.errors import BadInput

# The choices in the Accents list and for --encoding: what spreadsheets write when it is not Unicode.
CODE_PAGES = {
    "cp1252": "Western European",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp949": "Korean",
}


def detect_encoding(data: bytes) -> str:
    """The likeliest encoding, as a Python codec's name."""
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # A few accents cannot tell these from Western European: Faerûn would become Faerűn.
        exclude_encodings=("cp1250", "cp1257", "cp1258"),
    )["encoding"]
    if not encoding:
        raise BadInput("the file is not text.")
    return encoding


def is_unicode(encoding: str) -> bool:
    return encoding == "ascii" or encoding.startswith("utf-")


def code_page_choices(current: str) -> dict[str, str]:
    """`CODE_PAGES`, followed by the one in use if it is a rarer one."""
    return CODE_PAGES | {current: CODE_PAGES.get(current, current)}


def code_page_notice(code_page: str) -> str:
    """The report's line for a file that is not Unicode."""
    name = f"{code_page} ({CODE_PAGES[code_page]})" if code_page in CODE_PAGES else code_page
    return f"The file is not Unicode, and was read as {name}."


def read_text(data: bytes, encoding: str = "") -> str:
    """Decodes `data`, detecting its encoding if none is given."""
    try:
        return data.decode(encoding or detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not {CODE_PAGES.get(encoding, error.encoding)} text.") from None


def without_surrogates(text: str) -> str:
    """The escapes of JSON, YAML and XLSX can name half of a character, which could not be saved."""
    return text.encode(errors="replace").decode()
