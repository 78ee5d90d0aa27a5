"""Success rolls on 3d6, and skills' defaults."""

from typing import NamedTuple

from hexdesk.rules.books.gurps.records import CharacterStats
from hexdesk.rules.books.gurps.settings import RollRules
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, RollResult

# The attribute that each skill defaults from, and how much easier than Hiking that is.
_DEFAULTS = {
    "hiking": ("ht", 0),
    "swimming": ("ht", 1),
    "navigation": ("iq", 0),
    "cartography": ("iq", 0),
    "leadership": ("iq", 0),
}
_SISTERS = {"navigation": "cartography", "cartography": "navigation"}
_ROLLABLE = (*_DEFAULTS, "climbing", "ht", "iq", "will")


class ThreeD6(NamedTuple):
    """A success roll on 3d6. A result's amount is the margin of failure, and 0 for a success."""

    critical_margin: int = 10
    dice: tuple[int, int] = (3, 6)
    adds_score: bool = False

    def grade(self, natural: int, score: int) -> RollResult:
        if score >= 3 and natural <= min(max(4, score - 10), 6):
            return RollResult(CRITICAL_SUCCESS, 0)
        if natural <= min(score, 16):
            return RollResult(SUCCESS, 0)
        margin = max(1, natural - score)
        critical = natural == 18 or (natural == 17 and score <= 15) or margin >= self.critical_margin
        return RollResult(CRITICAL_FAILURE if critical else FAILURE, margin)

    def declared(self, degree: int) -> RollResult:
        margins = {CRITICAL_FAILURE: self.critical_margin, FAILURE: 1, SUCCESS: 0, CRITICAL_SUCCESS: 0}
        return RollResult(degree, margins[degree])

    def base_text(self, base: int) -> str:
        return str(base)

    def target_text(self, score: int) -> str:
        return f"needing {score} or less"

    def difficulty_text(self) -> str:
        return ""


def skill_level(stats: CharacterStats, skill: str, rules: RollRules) -> int | None:
    """The sheet's own level, or else its best default."""
    name = skill.partition("(")[0].strip().lower()
    if name not in _ROLLABLE:
        return None
    own: int | None = getattr(stats, name)
    if own is not None or name not in _DEFAULTS:
        return own
    attribute, easier = _DEFAULTS[name]
    sources = [(attribute, rules.from_attribute + easier)]
    if name in _SISTERS:
        sources.append((_SISTERS[name], rules.from_sister_skill))
    levels = []
    for source, penalty in sources:
        if (level := getattr(stats, source)) is not None:
            levels.append(level + penalty)
    return max(levels, default=None)
