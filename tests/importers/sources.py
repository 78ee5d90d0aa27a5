"""Builders of small files in other tools' formats, and a helper that imports one."""

import base64
import gzip
import io
import zlib

import numpy as np
import openpyxl

from hexdesk.files.campaign.load import loads
from hexdesk.files.importers.build_campaign import build_campaign
from hexdesk.files.importers.common.map_draft import ImportOptions
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.detect_format import read_source
from hexdesk.files.importers.maps.tiled.layers import zstd
from hexdesk.files.storage.save import dumps

NAMES = ("Classic/Flat Grassland", "Classic/Water Sea", "Classic/Mountains Forest Mixed", "Blank", "Ash Sea")


def import_file(folder, name, content, choices=None, into=None, **options):
    """Writes a file, imports it, and checks that the campaign survives saving and loading."""
    file = folder / name
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return import_path(file, choices, into, **options)


def import_path(file, choices=None, into=None, **options):
    result = build_campaign(
        read_source(SourceFile(file, options.get("encoding", "")), ImportOptions(**options)),
        ImportOptions(**options),
        choices or {},
        into,
    )
    assert loads(dumps(result.campaign)).campaign == result.campaign
    return result


def workbook(**sheets):
    document, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = document.create_sheet(name)
        for row in rows:
            sheet.append(row)
    document.save(data)
    return data.getvalue()


def report_text(result):
    return "\n".join(f"{cause}: {'; '.join(cases)}" for cause, cases in result.report.items())


def numbers(hexes):
    return " ".join(map(str, hexes))


def wxx_text(rows, body="", shape="COLUMNS", names=NAMES, root=""):
    """Each of `rows` has a digit for a hex, or is a list of whole tile lines."""
    terrains = "\t".join(f"{name}\t{index}" for index, name in reversed(list(enumerate(names))))
    columns = (
        "\n".join(tile if "\t" in tile else f"{tile}\t1000\t0\t0\t0\tZ" for tile in column)
        for column in zip(*rows, strict=True)
    )
    return (
        "<?xml version='1.1' encoding='utf-16'?>\n"
        f'<map type="WORLD" lastViewLevel="WORLD" hexOrientation="{shape}" {root}>\n'
        f"<terrainmap>{terrains}</terrainmap>\n"
        f'<tiles viewLevel="WORLD" tilesWide="{len(rows[0])}" tilesHigh="{len(rows)}">\n'
        + "".join(f"<tilerow>\n{column}\n</tilerow>\n" for column in columns)
        + f"</tiles>\n{body}</map>"
    )


def wxx(*args, **options):
    return gzip.compress(("\ufeff" + wxx_text(*args, **options)).encode("utf-16-be"), 1)


def two_levels():
    """A world of 2×2 hexes and its continent level of 6×6, each with a village."""
    fine = wxx_text(["111111"] * 6)
    tiles = fine[fine.index("<tiles") : fine.index("</map>")].replace("WORLD", "CONTINENT")
    capital = feature("Settlement Village", centre(0, 0), "Capital")
    hamlet = feature("Settlement Village", centre(4, 4), "Hamlet", level="CONTINENT")
    return wxx(["11", "11"], f"{tiles}<features>{capital}{hamlet}</features>")


def centre(column, row):
    return 150 + 225 * column, 150 + 300 * row + 150 * (column % 2)


def location(point, level="WORLD"):
    return f'<location viewLevel="{level}" x="{point[0]}" y="{point[1]}"/>'


def feature(type, point, caption="", more="", caption_more="", level="WORLD"):
    label = f"<label {caption_more}>{location((0, 0))}{caption}</label>"
    return f'<feature type="{type}" {more}>{location(point, level)}{label}</feature>'


def shape(tags, *points, type="Path", more=""):
    steps = "".join(
        each if isinstance(each, str) else f'<p x="{each[0]}" y = "{each[1]}"/>' for each in points
    )
    return f'<shape type="{type}" tags="{tags}" currentShapeViewLevel="WORLD" {more}>{steps}</shape>'


_CLASSIC = {
    "plains": "Flat Steppe", "grassland": "Flat Grassland", "farmland": "Flat Farmland",
    "light-forest": "Flat Forest Light", "forest": "Flat Forest Deciduous",
    "dense-forest": "Flat Forest Evergreen Heavy", "hills": "Hills", "forested-hills": "Hills Forest Mixed",
    "mountains": "Mountains", "swamp": "Flat Forest Dead Wetlands", "sea": "Water Sea",
}  # fmt: skip


def as_worldographer(hex_map):
    """One of Hexdesk's maps, whose origin is 1,1, as that program would have saved it."""
    layout, (x0, y0) = hex_map.layout, hex_map.layout.hex_node(hex_map.origin)

    def point(node):
        return 150 + 75 * (node[0] - x0), 150 + 150 * (node[1] - y0)

    sites = (feature(site.kind, point(layout.hex_node(site.at)), site.name) for site in hex_map.sites)
    roads = (shape(path.kind, *(point(layout.hex_node(at)) for at in path.hexes)) for path in hex_map.paths)
    rivers = (shape("river", *(point(layout.node(at)) for at in river.points)) for river in hex_map.rivers)
    shapes = "".join([*roads, *rivers, shape("shipping", centre(0, 0), centre(0, 3))])
    return wxx(
        [[f"{byte}\t0\t0\t0\t0\tZ" for byte in row] for row in hex_map.terrain.rows],
        f"<features>{''.join(sites)}</features><shapes>{shapes}</shapes>",
        names=[f"Classic/{_CLASSIC.get(id, id.capitalize())}" for id in hex_map.terrain_ids],
    )


TILESET = """<tileset firstgid="1" name="land" tilewidth="60" tileheight="52">
<tile id="0" type="Grass"/>
<tile id="1"><properties><property name="terrain" value="Ocean"/></properties></tile>
<tile id="2"><image source="art/hexForestPine03.png"/></tile>
<tile id="3" class="Village"/>
<tile id="4"><image source="hexRoad-010010-00.png"/></tile>
<wangsets><wangset><wangcolor name="Swamp"/>
<wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
</tileset>"""
_COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(gids, compression=""):
    return base64.b64encode(_COMPRESSORS[compression](np.array(gids, "<u4").tobytes())).decode()


def layer(rows, encoding="csv", compression="", more=""):
    gids = [gid for row in rows for gid in row]
    cells = {
        "csv": ",\n".join(map(str, gids)),
        "base64": packed(gids, compression),
        "": "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids),
    }[encoding]
    data = f'<data encoding="{encoding}" compression="{compression}">\n{cells}\n</data>'
    return f'<layer width="{len(rows[0])}" height="{len(rows)}" {more}>{data}</layer>'


def tmx(body, size=(3, 2), axis="x", index="odd", tileset=TILESET, more=""):
    width, height = (60, 52) if axis == "x" else (52, 60)
    return (
        f'<?xml version="1.0"?><map orientation="hexagonal" width="{size[0]}" height="{size[1]}" {more} '
        f'tilewidth="{width}" tileheight="{height}" hexsidelength="30" staggeraxis="{axis}" '
        f'staggerindex="{index}">{tileset}{body}</map>'
    )
