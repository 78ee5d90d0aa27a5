"""Builds small files in the two formats of Azgaar's generator.

The world is drawn in letters, one for each point of a grid 10 pixels apart, at 0.6 miles a pixel.
"""

import json
import random

import numpy as np

from hexdesk.files.importers.maps.azgaar.pack_cells import rebuild_cells

ISLAND = (
    "................",
    "................",
    "..ggggfffffggg..",
    "..ggggffHHfggg..",
    "..gglgfHMMhggg..",
    "..ggggfhMShgdd..",
    "..ggggggggggdd..",
    "..wwggggggggcc..",
    "................",
    "................",
)
SPACING = 10
BIOMES = {0: "Marine", 1: "Hot desert", 4: "Grassland", 6: "Temperate deciduous forest", 11: "Glacier"}
BIOMES |= {12: "Wetland", 13: "Crystal fields"}
BIOME_NAMES = [BIOMES.get(number, "Unused") for number in range(14)]
# Each letter's height and biome.
LETTERS = {
    ".": (5, 0), "l": (19, 0), "g": (25, 4), "f": (30, 6), "d": (25, 1), "w": (21, 12), "c": (55, 13),
    "h": (50, 4), "H": (70, 6), "M": (71, 4), "S": (90, 11),
}  # fmt: skip
WEST, EAST = (25, 65), (131, 26)  # where the two capitals are


def burg(i, name, x, y, population=3, **more):
    return {"i": i, "name": name, "x": x, "y": y, "population": population, "culture": 1, **more}


class World:
    """Its lists can be changed before it is written. The western half is one state, the eastern another."""

    def __init__(self, rows=ISLAND):
        self.columns, self.rows = len(rows[0]), len(rows)
        self.size = (self.columns * SPACING, self.rows * SPACING)
        self._lay_out(np.array([list(row) for row in rows]))
        self.name, self.unit, self.scale = "Testland", "mi", 0.6
        self.burgs = [
            {},
            burg(1, "Westhold", *WEST, 30, capital=1, walls=1),
            burg(2, "Éastgate", *EAST, capital=1),
            burg(3, "Shorewick", 75, 80.4, 0.5, port=1),
            burg(4, "Gone", 55, 25, removed=True),
        ]
        self.states = [
            {"i": 0, "name": "Neutrals"},
            {"i": 1, "name": "Westmark", "fullName": "Duchy of Westmark", "color": "#66c2a5", "capital": 1},
            {"i": 2, "name": "Eastmark", "color": "url(#hatch3)", "capital": 2},
        ]
        self.rivers = [
            {"i": 7, "name": "Tell", "type": "Creek", "parent": 3, "discharge": 40},
            {"i": 3, "name": "Amber", "type": "River", "parent": 0, "discharge": 300},
        ]
        self.rivers[0]["cells"] = self.cells_at((65, 55), (75, 55), (85, 65), (95, 65))
        self.rivers[1]["cells"] = self.cells_at((95, 35), (95, 45), (95, 55), (95, 65), (95, 75), (95, 85))
        self.markers = [{"i": 5, "type": "dungeons", "x": 65, "y": 35}]
        self.routes = [
            {"i": 0, "group": "roads", "points": [[*WEST, 0], [75, 72, 0], [115, 65, 0], [*EAST, 0]]},
            {"i": 1, "group": "trails", "points": [[75, 72, 0], [75, 80.4, 0]]},
            {"i": 2, "group": "searoutes", "points": [[75, 85, 0], [145, 85, 0]]},
        ]
        self.notes = [
            {"id": "marker5", "name": "The Pit", "legend": "<p>A <b>deep</b> hole.</p>"},
            {"id": "burg1", "name": "Westhold", "legend": "The duke is dead."},
            {"id": "regiment1-0", "name": "1st Foot", "legend": "Marching."},
        ]
        self.labels = []  # from 1.140
        self.drawing = ""  # more SVG

    def _lay_out(self, letters):
        dice = random.Random(1)
        self.points = [
            [round(SPACING * (at + dice.uniform(0.4, 0.6)), 2) for at in (x, y)]
            for y, x in np.ndindex(letters.shape)
        ]
        width, height = self.size
        self.boundary = [[x, y] for x in range(1, width, 20) for y in (-10, height + 10)]
        self.boundary += [[x, y] for y in range(1, height, 20) for x in (-10, width + 10)]
        self.heights, biomes = np.array([LETTERS[letter] for letter in letters.flat]).T
        land = (self.heights >= 20).reshape(letters.shape)
        shore = np.where(land, np.where(_beside(~land), 1, 2), np.where(_beside(land), -1, 0))
        self.coasts = np.where((shore == 0) & _beside(shore == -1), -2, shore).ravel()
        self.grid_features = np.where(letters == "l", 3, land + 1).ravel()
        self.cell_points, origins = rebuild_cells(
            np.array(self.points), np.array(self.boundary), SPACING, self.heights, self.coasts,
            self.grid_features == 3,
        )  # fmt: skip
        states = np.where(self.cell_points[:, 0] < width / 2, 1, 2) * land.ravel()[origins]
        self.cells = {"h": self.heights[origins], "biome": biomes[origins], "state": states}
        self.cells |= {"province": states, "f": self.grid_features[origins]}
        self.features = [0, {"i": 1, "type": "ocean"}, {"i": 2, "type": "island"}]
        self.features.append(
            {"i": 3, "type": "lake", "name": "Mere", "firstCell": int(np.argmax(self.cells["f"]))}
        )

    def cells_at(self, *pixels):
        return [int(np.hypot(*(self.cell_points - pixel).T).argmin()) for pixel in pixels]

    @property
    def _lists(self):
        return {
            "features": self.features,
            "cultures": [{"i": 0, "name": "Wildlands"}, {"i": 1, "name": "Vale folk"}],
            "states": self.states,
            "burgs": self.burgs,
            "provinces": [0, {"i": 1, "fullName": "West County"}, {"i": 2, "fullName": "East County"}],
            "rivers": self.rivers,
            "markers": self.markers,
        }

    def _svg(self, with_routes):
        def outline(points):
            return f"M{points[0][0]},{points[0][1]}" + "".join(f"C0,0,1,1,{x},{y}" for x, y, _ in points[1:])

        groups = "".join(
            f'<g id="{route["group"]}"><path id="route{route["i"]}" d="{outline(route["points"])}"/></g>\n'
            for route in (self.routes if with_routes else ())
        )
        return f'<svg xmlns="http://www.w3.org/2000/svg">\n<g id="routes">{groups}</g>{self.drawing}</svg>'

    def save(self, version="1.99.12", minor=99):
        """A `.map` file, laid out as version 1.`minor` does."""
        lines = dict.fromkeys(range(48 if minor >= 140 else 38 if minor >= 99 else 36), "")
        grid = {
            "spacing": SPACING,
            "boundary": self.boundary,
            "points": self.points,
            "features": self.features,
        }
        values = dict(zip((12, 13, 14, 15, 30, 32, 35), self._lists.values(), strict=True))
        values |= {4: self.notes, 6: grid, 37: self.routes, 47: self.labels}
        lines |= {
            line: json.dumps(value, ensure_ascii=False) for line, value in values.items() if line in lines
        }
        arrays = {7: self.heights, 9: self.grid_features, 10: self.coasts, 16: self.cells["biome"]}
        arrays |= {25: self.cells["state"], 27: self.cells["province"]}
        lines |= {line: ",".join(map(str, array.tolist())) for line, array in arrays.items()}
        lines[0] = (
            f"{version}|File can be loaded in azgaar.github.io|2024-1-1|1|{self.size[0]}|{self.size[1]}|1"
        )
        lines[1] = f'{self.unit}|{self.scale}|||||||||||1000|1||||||{{"era":"A|B"}}|{self.name}|0'
        lines[3] = f"{','.join(['#aabbcc'] * 14)}|0|{','.join(BIOME_NAMES)}"
        lines[5] = self._svg(minor < 99)
        if minor >= 140:
            lines[3] = json.dumps([{"i": i, "name": name, "color": "#aabbcc"} for i, name in BIOMES.items()])
        if minor >= 158:
            units = {"distance": {"unit": self.unit, "scale": self.scale}}
            lines[1], lines[4] = json.dumps({"units": units, "lore": {"name": self.name}}), ""
        return "\r\n".join(lines.values())

    def export(self, version="1.99.12"):
        """The Full JSON, before it is written."""
        columns = {key: values.tolist() for key, values in self.cells.items()}
        cells = [
            {"p": point, **{key: values[index] for key, values in columns.items()}}
            for index, point in enumerate(self.cell_points.tolist())
        ]
        description = "Azgaar's Fantasy Map Generator output"
        return {
            "info": {"version": version, "description": description, "mapName": self.name},
            "settings": {
                "distanceUnit": self.unit,
                "distanceScale": str(self.scale),
                "populationRate": "1000",
            },
            "pack": {"cells": cells, "routes": self.routes, **self._lists},
            "grid": {"spacing": SPACING, "cellsX": self.columns, "cellsY": self.rows},
            "biomesData": {"name": BIOME_NAMES, "color": ["#aabbcc"] * 14},
            "notes": self.notes,
        }


def _beside(mask):
    padded = np.pad(mask, 1)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
