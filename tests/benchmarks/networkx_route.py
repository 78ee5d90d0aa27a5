"""What a GM might write in place of `hexdesk route`: corner to corner on a flat map with roads."""

import json
import sys
from itertools import pairwise
from pathlib import Path

import networkx as nx

hex_map = json.loads(Path(sys.argv[1]).read_text())["maps"][0]
usual = {"plains": 1, "grassland": 1, "farmland": 1, "mountains": 3}
costs = {
    (x, y): usual.get(hex_map["legend"][code], 2)
    for y, row in enumerate(hex_map["terrain"], 1)
    for x, code in enumerate(row.split(), 1)
}
roads = [
    [tuple(map(int, at.split(","))) for at in path["hexes"]]
    for path in hex_map["paths"]
    if "kind" not in path
]
paved = {step for road in roads for a, b in pairwise(road) for step in ((a, b), (b, a))}
graph = nx.DiGraph()
for x, y in costs:
    top = y - x % 2
    for other in ((x, y - 1), (x, y + 1), (x - 1, top), (x - 1, top + 1), (x + 1, top), (x + 1, top + 1)):
        if other in costs:
            graph.add_edge((x, y), other, weight=max(1, costs[other] - (((x, y), other) in paved)))
print(nx.single_source_dijkstra(graph, (1, 1), max(costs)))
