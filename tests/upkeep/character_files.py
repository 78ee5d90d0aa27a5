"""Small character files."""

PATHBUILDER = {
    "success": True,
    "build": {
        "name": " Ana ",
        "level": 5,
        "abilities": {"str": 18, "con": 14, "wis": 9},
        "attributes": {"ancestryhp": 8, "classhp": 10, "bonushpPerLevel": 1, "speed": 25, "speedBonus": -5},
        "proficiencies": {"athletics": 4, "survival": 2, "nature": 0},
        "mods": {"Athletics": {"Item Bonus": 1}},
        "armor": [{"prof": "heavy", "worn": True}, {"prof": "shield", "worn": True}],
        "equipment": [["Climbing Kit", 1]],
        "feats": [["Untrained Improvisation", None]],
    },
}

_VALUES = {"st": 10, "dx": 11, "iq": 12, "ht": 11, "will": 13, "basic_move": 5, "fp": 11}
GCS = {
    "version": 2,
    "profile": {"name": "Cy"},
    "attributes": [
        *({"attr_id": name, "calc": {"value": value}} for name, value in _VALUES.items()),
        {"attr_id": "hp", "calc": {"value": 10, "current": 7}},
    ],
    "skills": [
        {"name": "Navigation", "specialization": "Sea", "calc": {"level": 18}},
        {"name": "Outdoors", "children": [{"name": "Cartography", "calc": {"level": 14}}]},
    ],
    "equipment": [{"weight": "3 lb", "children": [{"weight": "5 kg", "quantity": 4}]}],
    "other_equipment": [{"weight": "900 lb", "quantity": 1}],
}


def _class(die, *levels):
    advancement = [{"type": "HitPoints", "value": {str(n): each for n, each in enumerate(levels, 1)}}]
    system = {"levels": len(levels), "hd": {"denomination": die}, "advancement": advancement}
    return {"name": "A class", "type": "class", "system": system}


def foundry_item(name, key, value, mode=2, **system):
    effect = {"transfer": True, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}]}
    return {"name": name, "type": "equipment", "system": system, "effects": [effect]}


# Level 5, so proficiency is +3.
FOUNDRY = {
    "name": "Wren",
    "type": "character",
    "_stats": {"systemId": "dnd5e"},
    "system": {
        "abilities": {
            "str": {"value": 8},
            "dex": {"value": 16},
            "con": {"value": 14, "proficient": 1},
            "int": {"value": 10},
            "wis": {"value": 17},
        },
        "skills": {"sur": {"value": 2, "ability": "wis"}, "ath": {"value": 0.5, "ability": "str"}},
        "attributes": {"hp": {"value": 30, "max": None}, "movement": {"walk": None}},
    },
    "items": [
        _class("d10", "max", "avg", 3),
        _class("d8", "avg", "avg"),
        {"name": "Elfe", "type": "race", "system": {"movement": {"walk": "10.5", "units": "m"}}},
    ],
}
