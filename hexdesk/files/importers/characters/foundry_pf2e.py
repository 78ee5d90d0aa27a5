"""Reads a Pathfinder 2e character from Foundry VTT. The file holds choices, so totals are worked out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.characters import pf2e_rules
from hexdesk.files.importers.characters.foundry_actor import Actor, Item, find
from hexdesk.files.importers.characters.pf2e_rules import ABILITY_OF, RANKS, RULEBOOK, Armour

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_BOOST_LEVELS = (1, 5, 10, 15, 20)
_SPEED_SELECTORS = ("speed", "land-speed", "all-speeds")
_IMPROVISATION = "untrained-improvisation"
_CHOICE = re.compile(r"\{[^{}]*rulesSelections\.(\w+)\}")


def read_member(actor: Actor, notes: list[str]) -> dict[str, Any]:
    """The member's fields, with every number that a sheet may want. Appends to `notes` what is left out."""
    for kind in ("ancestry", "class"):
        if not actor.items_of(kind):
            raise BadInput(f"the character has no {kind} yet, so Speed and HP cannot be worked out.")
    sheet = _Sheet(actor, notes)
    ranks = {skill: sheet.rank(skill) for skill in ABILITY_OF}
    numbers = {
        "speed": sheet.speed(),
        "level": sheet.level,
        "con": sheet.modifiers["con"],
        **{skill: sheet.skill(skill, rank) for skill, rank in ranks.items()},
        "heavy_armor": sheet.armour is not None and sheet.armour.system.get("category") == "heavy",
        "climbing_kit": any(_slug(item).startswith("climbing-kit") for item in actor.items),
        "ranks": pf2e_rules.rank_names(ranks),
        "untrained_level": sheet.proficiency(0),
    }
    if lores := actor.items_of("lore"):
        notes.append(pf2e_rules.lores_note([lore.name for lore in lores]))
    if conditions := actor.items_of("condition"):
        notes.append(f"Conditions are left out: {', '.join(each.name for each in conditions)}.")
    max_hp, hp = sheet.max_hp(), find(actor.system, "attributes.hp.value")
    if hp is not None and hp > max_hp:
        notes.append(f"The maximum HP works out at {max_hp}, below the present {hp}, and is taken as {hp}.")
        max_hp = hp
    return {"name": actor.name, "hp": max_hp if hp is None else hp, "max_hp": max_hp, RULEBOOK: numbers}


class _Sheet:
    """An actor's numbers, with the plain bonuses of its feats and gear."""

    def __init__(self, actor: Actor, notes: list[str]) -> None:
        self._actor, self._notes = actor, notes
        self._ancestry, self._class = actor.items_of("ancestry")[0].system, actor.items_of("class")[0].system
        self._backgrounds = [item.system for item in actor.items_of("background")]
        self.level = int(find(actor.system, "details.level.value") or 1)
        self.armour = next(filter(_is_in_use, actor.items_of("armor")), None)
        self.modifiers = self._modifiers()

    def _modifiers(self) -> dict[str, int]:
        if typed := self._actor.system.get("abilities"):
            return {ability: int(find(typed, f"{ability}.mod") or 0) for ability in _ABILITIES}
        totals: dict[str, float] = defaultdict(float)
        for ability, is_boost in self._boosts_and_flaws():
            if not is_boost:
                totals[ability] -= 1
            else:
                totals[ability] += 0.5 if totals[ability] >= 4 else 1
        return {ability: int(totals[ability]) for ability in _ABILITIES}

    def _boosts_and_flaws(self) -> Iterator[tuple[str, bool]]:
        """Each one's ability and whether it is a boost, in the order in which they apply."""
        ancestry, build = self._ancestry, find(self._actor.system, "build.attributes.boosts")
        if alternate := ancestry.get("alternateAncestryBoosts"):
            boosts, flaws = list(alternate), []
        else:
            boosts, flaws = _chosen(ancestry.get("boosts")), _chosen(ancestry.get("flaws"))
        boosts += filter(None, [find(ancestry, "voluntary.boost")])
        flaws += find(ancestry, "voluntary.flaws") or []
        later = [ability for background in self._backgrounds for ability in _chosen(background.get("boosts"))]
        later += _chosen({"key": self._class.get("keyAbility") or {}})
        for level in _BOOST_LEVELS:
            if level <= self.level:
                later += find(build, str(level)) or []
        for abilities, is_boost in ((boosts, True), (flaws, False), (later, True)):
            yield from ((ability, is_boost) for ability in abilities)

    def rank(self, skill: str) -> int:
        if skill == "perception":
            ranks = [self._class.get("perception")]
            ranks += [
                find(item.system, "subfeatures.proficiencies.perception.rank") for item in self._actor.items
            ]
            paths: tuple[str, ...] = ("system.perception.rank", "system.attributes.perception.rank")
        else:
            keys = skill, skill[:3]  # old files have three letters
            ranks = [find(self._actor.system, f"skills.{key}.rank") for key in keys]
            for source in (self._class, *self._backgrounds):
                ranks.append(any(key in (find(source, "trainedSkills.value") or ()) for key in keys))
            paths = tuple(f"system.skills.{key}.rank" for key in keys)
        for item, rule in self._rules("ActiveEffectLike"):
            if _with_choices(item, str(rule.get("path"))) in paths:
                if rule.get("mode") == "upgrade" and _is_plain(rule):
                    ranks.append(rule["value"])
                else:
                    self._notes.append(
                        f"Left out: what {item.name} does to the rank in {skill.capitalize()}."
                    )
        return min(max(0, *(int(rank or 0) for rank in ranks)), len(RANKS) - 1)

    def proficiency(self, rank: int) -> int:
        improvises = any(_slug(item) == _IMPROVISATION for item in self._actor.items)
        return pf2e_rules.proficiency(rank, self.level, improvises)

    def skill(self, skill: str, rank: int) -> int:
        ability = ABILITY_OF[skill]
        selectors = [skill, f"{ability}-based", "all"]
        if skill != "perception":
            selectors += ["skill-check", f"{ability}-skill-check"]
        total = self.modifiers[ability] + self.proficiency(rank) + self._bonus(skill.capitalize(), *selectors)
        if skill == "athletics" and self.armour:
            system = self.armour.system
            is_flexible = "flexible" in (find(system, "traits.value") or ())
            armour = Armour(
                int(system.get("checkPenalty") or 0), int(system.get("strength") or 0), is_flexible
            )
            if penalty := armour.athletics_penalty(self.modifiers["str"]):
                self._notes.append(pf2e_rules.penalty_note(self.armour.name, penalty))
                total += penalty
        return total

    def speed(self) -> int:
        speed = int(self._ancestry.get("speed") or 0) + self._bonus("Speed", *_SPEED_SELECTORS)
        if self.armour and not any(_slug(item) == "unburdened-iron" for item in self._actor.items):
            is_strong_enough = self.modifiers["str"] >= int(self.armour.system.get("strength") or 0)
            penalty = int(self.armour.system.get("speedPenalty") or 0)
            speed += min(0, penalty + 5 if is_strong_enough else penalty)
        for shield in filter(_is_in_use, self._actor.items_of("shield")):
            speed += int(shield.system.get("speedPenalty") or 0)
        for item, rule in self._rules("BaseSpeed"):
            if rule.get("selector") in ("land", "land-speed"):
                self._notes.append(f"Left out: the Speed that {item.name} gives.")
        return max(5, speed)

    def max_hp(self) -> int:
        each_level = (
            int(self._class.get("hp") or 0) + self.modifiers["con"] + self._bonus("HP", "hp-per-level")
        )
        return int(self._ancestry.get("hp") or 0) + self.level * each_level + self._bonus("HP", "hp")

    def _bonus(self, title: str, *selectors: str) -> int:
        """The best bonus and the worst penalty of each type, and all that have no type."""
        by_type: dict[str, list[int]] = defaultdict(list)
        for item, rule in self._rules("FlatModifier"):
            written = rule.get("selector")
            named = [
                _with_choices(item, str(each)) for each in (written if type(written) is list else [written])
            ]
            if _slug(item) == _IMPROVISATION or not set(named) & set(selectors):
                continue
            if rule.get("value") == "@actor.level":  # as Toughness has it
                rule = rule | {"value": self.level}
            if _is_plain(rule):
                by_type[str(rule.get("type") or "untyped")].append(rule["value"])
            else:
                self._notes.append(
                    f"Left out: what {item.name} does to {title}, which depends on more than a number."
                )
        untyped = sum(by_type.pop("untyped", ()))
        return untyped + sum(max(0, *amounts) + min(0, *amounts) for amounts in by_type.values())

    def _rules(self, key: str) -> Iterator[tuple[Item, dict[str, Any]]]:
        """Those of what the character lastingly has. A spell's effect or a condition passes."""
        for item in self._actor.items:
            if item.type not in ("effect", "condition") and _is_in_use(item):
                yield from (
                    (item, rule) for rule in item.system.get("rules") or () if find(rule, "key") == key
                )


def _slug(item: Item) -> str:
    return str(item.system.get("slug") or "")


def _is_plain(rule: dict[str, Any]) -> bool:
    return type(rule.get("value")) is int and not rule.get("predicate")


def _is_in_use(item: Item) -> bool:
    """Whether it is worn or held as it should be, and invested if it needs that. A feat always is."""
    equipped = item.system.get("equipped")
    if not equipped:
        return True
    if find(equipped, "invested") is False:
        return False
    if item.type in ("shield", "weapon") or str(find(item.system, "usage.value")).startswith("held"):
        return bool(find(equipped, "carryType") == "held")
    return find(equipped, "carryType") == "worn" and find(equipped, "inSlot") is not False


def _chosen(slots: Any) -> list[str]:
    """The ability picked in each slot. One that offers no choice needs no pick."""
    picks = []
    for slot in dict(slots or {}).values():
        offered = find(slot, "value") or []
        picks.append(find(slot, "selected") or (offered[0] if len(offered) == 1 else None))
    return [str(pick) for pick in picks if pick]


def _with_choices(item: Item, text: str) -> str:
    """Fills a placeholder with what the player chose for this item."""
    rules = item.system.get("rules") or ()
    chosen = {
        find(rule, "flag"): find(rule, "selection") for rule in rules if find(rule, "key") == "ChoiceSet"
    }
    return _CHOICE.sub(lambda found: str(chosen.get(found[1])), text)
