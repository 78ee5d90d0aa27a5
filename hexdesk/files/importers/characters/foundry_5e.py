"""Reads a 5e character that Foundry VTT has exported. The file holds choices, so totals are worked out."""

import math
import re
from collections.abc import Iterator
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters.foundry_actor import Actor, Change, Item, find

RULEBOOK = "5e"
_SKILLS = {
    "survival": ("sur", "wis"),
    "perception": ("prc", "wis"),
    "athletics": ("ath", "str"),
    "nature": ("nat", "int"),
    "stealth": ("ste", "dex"),
}
_ADD, _LOWER_TO, _RAISE_TO, _OVERRIDE = 2, 3, 4, 5  # the modes of an effect's change
_FEET_IN = {"ft": 1, "m": 10 / 3}  # the game counts 1.5 m to 5 ft
_TERM = re.compile(r"([-+]*)(\d{1,4}(?:\.\d+)?|@[\w.]+)")
_PROFICIENCY = ("@prof", "@attributes.prof")
_MODIFIER = re.compile(r"@abilities\.(\w+)\.mod")


def read_member(actor: Actor, notes: list[str]) -> dict[str, Any]:
    """The member's fields, with every number that a sheet may want. Appends to `notes` what is left out."""
    if find(actor.system, "abilities.con.value") is None:
        raise BadInput("it has no 5e ability scores. Export it from Foundry 10 or later.")
    sheet = _Sheet(actor, notes)
    numbers = {
        "speed": sheet.speed(),
        "level": sheet.level,
        "con": sheet.modifier("con"),
        "con_save": sheet.save("con"),
        "exhaustion": int(sheet.number("attributes.exhaustion")),
        **{name: sheet.skill(*keys) for name, keys in _SKILLS.items()},
    }
    max_hp, hp = sheet.max_hp(), find(actor.system, "attributes.hp.value")
    return {"name": actor.name, "hp": max_hp if hp is None else hp, "max_hp": max_hp, RULEBOOK: numbers}


class _Sheet:
    """An actor's numbers, with its active effects applied."""

    def __init__(self, actor: Actor, notes: list[str]) -> None:
        self._actor, self._notes = actor, notes
        self._classes = actor.items_of("class")
        self.level = max(1, sum(int(item.system.get("levels") or 0) for item in self._classes))
        self._proficiency = (self.level + 7) // 4

    def speed(self) -> int | None:
        races = [item.system for item in self._actor.items_of("race")]
        movements = [find(self._actor.system, "attributes.movement"), *(find(r, "movement") for r in races)]
        movement: dict[str, Any] = next(
            (each for each in movements if find(each, "walk") not in (None, "")), {}
        )
        walk = self._with_effects("attributes.movement.walk", self._sum(movement.get("walk"), "Speed"))
        feet = (walk + self.number("attributes.movement.bonus")) * _FEET_IN.get(
            movement.get("units") or "ft", 0
        )
        if feet < 1:
            self._notes.append("Speed could not be worked out: fill it in.")
            return None
        return round(feet)

    def modifier(self, ability: str) -> int:
        return (int(self.number(f"abilities.{ability}.value", is_score=True)) - 10) // 2

    def save(self, ability: str) -> int:
        bonuses = f"abilities.{ability}.bonuses.save", "bonuses.abilities.save"
        return self._total(ability, f"abilities.{ability}.proficient", bonuses)

    def skill(self, key: str, usual_ability: str) -> int:
        ability = find(self._actor.system, f"skills.{key}.ability") or usual_ability
        bonuses = (
            f"skills.{key}.bonuses.check",
            f"abilities.{ability}.bonuses.check",
            "bonuses.abilities.check",
            "bonuses.abilities.skill",
        )
        return self._total(ability, f"skills.{key}.value", bonuses)

    def _total(self, ability: str, multiplier: str, bonuses: tuple[str, ...]) -> int:
        proficiency = math.floor(self.number(multiplier) * self._proficiency)
        return self.modifier(ability) + proficiency + int(sum(map(self.number, bonuses)))

    def max_hp(self) -> int | None:
        if find(self._actor.system, "attributes.hp.max") is not None:
            return int(self.number("attributes.hp.max"))
        levels = [
            max(1, points + self.modifier("con")) for item in self._classes for points in _hit_points(item)
        ]
        if not levels:
            self._notes.append("Maximum HP could not be worked out: fill it in.")
            return None
        each_level, once = (self.number(f"attributes.hp.bonuses.{key}") for key in ("level", "overall"))
        return int(sum(levels) + each_level * self.level + once)

    def number(self, path: str, is_score: bool = False) -> float:
        stored = self._sum(find(self._actor.system, path), "the sheet", is_score)
        return self._with_effects(path, stored, is_score)

    def _with_effects(self, path: str, value: float, is_score: bool = False) -> float:
        for source, change in sorted(self._changes_to(path), key=lambda each: each[1].mode):
            amount = self._formula(change.value, is_score)
            if amount is None or change.mode not in (_ADD, _LOWER_TO, _RAISE_TO, _OVERRIDE):
                self._notes.append(f"Left out: “{change.value}” from {source}.")
            else:
                results = {_ADD: value + amount, _LOWER_TO: min(value, amount), _RAISE_TO: max(value, amount)}
                value = results.get(change.mode, amount)
        return value

    def _changes_to(self, path: str) -> Iterator[tuple[str, Change]]:
        """Each change that an active effect makes to a number, after the name of what causes it."""
        effects = [(effect.name, effect) for effect in self._actor.effects]
        for item in self._actor.items:
            effects += [
                (item.name, effect) for effect in item.effects if effect.transfer and _is_in_use(item)
            ]
        for source, effect in effects:
            if not effect.disabled:
                yield from ((source, each) for each in effect.changes if each.key == f"system.{path}")

    def _sum(self, stored: Any, source: str, is_score: bool = False) -> float:
        if (amount := self._formula(stored, is_score)) is None:
            self._notes.append(f"Left out: “{stored}” from {source}.")
        return amount or 0

    def _formula(self, formula: Any, is_score: bool) -> float | None:
        """A sum of numbers, modifiers and proficiency, or None. A score may not refer to a modifier."""
        text = "" if formula is None else str(formula).replace(" ", "")
        if _TERM.sub("", text):
            return None
        total = 0.0
        for signs, term in _TERM.findall(text):
            if term in _PROFICIENCY:
                amount: float = self._proficiency
            elif (ability := _MODIFIER.fullmatch(term)) and not is_score:
                amount = self.modifier(ability[1])
            elif term.startswith("@"):
                return None
            else:
                amount = float(term)
            total += -amount if signs.count("-") % 2 else amount
        return total


def _is_in_use(item: Item) -> bool:
    needs_attuning = item.system.get("attunement") in ("required", 1) and not item.system.get("attuned")
    return item.system.get("equipped") is not False and not needs_attuning


def _hit_points(class_item: Item) -> list[int]:
    """What each of a class's levels gave, before Constitution."""
    system = class_item.system
    die = int(str(find(system, "hd.denomination") or system.get("hitDice") or "d8").removeprefix("d"))
    advancements = system.get("advancement") or []
    if isinstance(advancements, dict):  # by id, in later versions
        advancements = advancements.values()
    taken = next((find(each, "value") for each in advancements if find(each, "type") == "HitPoints"), None)
    rolls = [find(taken, str(level + 1)) for level in range(min(int(system.get("levels") or 0), 30))]
    return [int({"max": die, "avg": die // 2 + 1}.get(roll, roll)) for roll in rolls if roll is not None]
