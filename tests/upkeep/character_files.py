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
