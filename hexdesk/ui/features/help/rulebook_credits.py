"""The credits of the rulebooks that ship."""

from PySide6.QtWidgets import QWidget

from hexdesk.model.rulebook_data import RulebookData
from hexdesk.rules.registry import shipped_ids, shipped_rulebook
from hexdesk.ui.widgets import STRETCH, column, label, panel, scroll_area

_UNOFFICIAL = (
    "Every rulebook in Hexdesk is unofficial. Each restates a game’s travel procedures in its own words, "
    "and fills their gaps with defaults that the manual marks. No publisher has approved or endorsed it."
)


def rulebook_credits() -> QWidget:
    page = column(label(_UNOFFICIAL, wrap=True))
    for data in map(shipped_rulebook, shipped_ids()):
        page.addWidget(label(data.name, "heading"))
        page.addWidget(label(_credit(data), wrap=True))
    return scroll_area(panel(column(page, STRETCH), margin=12))


def _credit(data: RulebookData) -> str:
    parts = {"Source": data.source, "Author": data.author, "Licence": data.licence}
    return "\n".join(f"{title}: {text}" for title, text in parts.items() if text)
