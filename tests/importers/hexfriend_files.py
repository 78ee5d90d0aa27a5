"""Builds small Hexfriend saves, with hexes 100 pixels across the flats."""

import json
import math

LONG = 200 / math.sqrt(3)  # from corner to corner
RIVER, PATH, TRAIL, BORDER = 10742015, 16774327, 16367733, 16711680


def centre(q, r):
    """The pixel at the centre of a flat hex."""
    return 0.75 * LONG * q, 100 * (r + q / 2)


def icon(display, x, y, **more):
    return {"display": display, "x": x, "y": y, **more}


def text(words, x, y, rotation=0, **style):
    return {"text": words, "x": x, "y": y, "rotation": rotation, "style": {"align": "center", **style}}


def line(colour, *points, **style):
    return {"points": [value for point in points for value in point], "style": {"color": colour, **style}}


def square(columns, rows, name="Plains"):
    """The tiles of a flat map whose even columns sit lower, by axial coordinates."""
    return {(q, row - (q + q % 2) // 2): name for q in range(columns) for row in range(rows)}


def hexfriend(tiles, orientation="flatTop", raised="even", gap=0, **more):
    """A tile is a name, a name and an id, or None."""

    def tile(value):
        display, id = (value, "default:x") if isinstance(value, str) else value
        return {"display": display, "id": id, "bgColor": 0x336699}

    width, height = (LONG, 100) if orientation == "flatTop" else (100, LONG)
    hexes = {
        f"{q}:{r}:{-q - r}": {"q": q, "r": r, "s": -q - r, "tile": value and tile(value)}
        for (q, r), value in tiles.items()
    }
    field = {"orientation": orientation, "raised": raised, "hexWidth": width - gap, "hexHeight": height - gap}
    field |= {"grid": {"gap": gap}, "hexes": hexes}
    return json.dumps({"saveVersion": 13, "title": "", "TerrainField": field, **more}, ensure_ascii=False)


def village_map():
    """A map with one of everything."""
    return hexfriend(
        square(5, 4) | {(4, -2): "Water", (2, 1): "Forêt"},
        title="Vale",
        icons=[icon("Village", *centre(0, 1)), icon("Castle", *centre(4, -1))],
        texts=[text("Élan", 0, 130), text("The Wilds", 200, 250, 0.3, fontSize=70)],
        paths=[
            line(PATH, centre(0, 1), centre(4, -1)),
            line(RIVER, (130, -40), (135, 330)),
            line(BORDER, (-40, 40), (120, 40), (120, 260), (-40, 260), (-40, 40)),
        ],
        path_styles=[{"display": "River", "style": {"color": RIVER}}],
        coords={"system": 1, "offsets": {"row_col": {"row": 0, "col": 0}}},
    )
