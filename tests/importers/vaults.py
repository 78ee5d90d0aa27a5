"""Small folders of notes, as GMs and two plugins write them."""

import io

from PIL import Image


def png(colour):
    stream = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(stream, "PNG")
    return stream.getvalue()


def write_folder(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


PLAIN = {
    "Hexes/0304 Old Mill.md": "---\nterrain: forest\ntags: [haunted]\nvisibility: obvious\n"
    "image: '[[mill.png]]'\n---\n"
    "# 0304 Old Mill\nRun by [[People/Marta#Past|the miller]]. ^owner\n## Players' notes\nA wheel turns. "
    "%%By itself.%%\n\n> [!danger] Ghost\n> It wakes.\n\n![[Curse#Cure]]\n\nSee [[0305]].\n",
    "Hexes/0305.md": "---\nterreno: swamp\n---\n## Descrição\nReeds.\n## Segredos\nA sunken bell.\n",
    "Hexes/Tower.md": "---\nhex: 0102\n---\n**Terrain:** hills\n[Marta](../People/Marta.md) hides here.\n",
    "People/Marta.md": "---\nfaction: [[Reeves]]\nlocation: '[[0304 Old Mill]]'\n"
    "status: hostile\n---\n![[mill.png|200]]\n",
    "Reeves.md": "---\ntype: faction\n---\nThey want [[Nobody]].\n",
    "Quests/Bell.md": "---\nhex: 0305\n---\nRaise it.\n",
    "Curse.md": "Old.\n## Cure\nSalt. ![[Curse]]\n## Cause\nGreed.\n",
    "1492 in review.md": "A year.",
    "Templates/Hex.md": "# {{title}}",
    ".trash/0101.md": "Gone.",
    "art/mill.png": png("red"),
    "rules.pdf": "%PDF",
}
HEXMAKER = {
    ".obsidian/plugins/hexmaker/data.json": '{"hexOrientation": "pointy"}',
    "hexes/isle/_isle.md": "---\nhexmaker-map: 5\ncols: 6\nrows: 5\nbase-terrain: grass\n---\n"
    "# Isle\n## Hexes\n"
    "| Terrain | Hex | Name | Icon | GM icons | Region |\n|-|-|-|-|-|-|\n"
    "| forest heavy | 3_4 | Crow Keep | bw-castle.png | trap.png | [[Wold]] |\n## Paths\n"
    "| Path | Type |\n|-|-|\n| Salt Way | Road |\n## Path routes\n"
    "| Path | Branch | Anchors |\n|-|-|-|\n| Salt Way | main | 0, 2 → 3, 2 |\n",
    "hexes/isle/3_4.md": "---\nhexmaker-map: '[[_isle]]'\n---\n# Hex 3, 4\n### description\n"
    "*What the party sees and feels here.*\nDark firs.\n\n---\nThey are alive.\n### landmark\nA black keep.\n"
    "### hidden\nA cave.\n### secret\n\n---\n### Towns\n- [[Fenby]]\n",
    "towns/Fenby.md": "Smugglers, near [[3_4]].",
    "regions/Wold.md": "Windy.",
}
EARLY_HEXMAKER = {
    ".obsidian/plugins/hexmaker-plugin/data.json": '{"regions": [{"name": "isle",'
    '"gridSize": {"cols": 4, "rows": 3}, "gridOffset": {"x": -1, "y": 0},'
    '"pathChains": [{"typeName": "River", "hexes": ["0_0", "0_1", "0_2"]}]}]}',
    "world/hexes/isle/-1_2.md": "---\nterrain: hills\nicon: tower.png\n---\n",
}
HEXCRAWL = {
    "Map.md": "```hexcrawl\nfolder: Land\ncols: 5\nrows: 4\npaths: Ways\n```\n",
    "Land/Ashford.md": "---\nhex-q: 2\nhex-r: 0\nhex-terrain: forest\nhex-icon: village\n---\nQuiet.\n",
    "Ways/Ash.md": "---\npath-type: river\npath-hexes: [[0, 1], [1, 1], [2, 1]]\n---\n",
}
