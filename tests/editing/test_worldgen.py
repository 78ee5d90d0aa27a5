"""Generated worlds, and `hexdesk generate`."""

import json
import re
from itertools import pairwise

import networkx
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from hexdesk.cli import main
from hexdesk.editing.crossings import crossings_by_slot, slots_at
from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import NoiseGrid
from hexdesk.editing.worldgen.options import SLIDERS, WorldOptions
from hexdesk.editing.worldgen.rivers_and_cliffs import Drainage
from hexdesk.editing.worldgen.terrain import generate_terrain
from hexdesk.files.campaign.load import load, loads
from hexdesk.files.storage.save import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import SETTLEMENTS
from hexdesk.model.map import Map
from hexdesk.model.note_targets import find_links

SEAS = ("sea", "deep-sea", "reef")
WATER = (*SEAS, "lake")
any_options = st.builds(
    WorldOptions,
    extra=st.just({}),
    seed=st.integers(0, 10**6),
    columns=st.integers(8, 50),
    rows=st.integers(8, 40),
    orientation=st.sampled_from(("flat", "pointy")),
    shifted=st.sampled_from(("even", "odd")),
    system=st.sampled_from(("pf2e", "gurps")),
    **dict.fromkeys(SLIDERS, st.sampled_from((50, 0, 100, 20, 80))),
)


def generated_map(**choices):
    return generate(WorldOptions(**choices)).maps[0]


def mask_of(hex_map, *terrains):
    return np.isin(hex_map.terrain.array, [hex_map.terrain_ids.index(id) for id in terrains])


def share(hex_map, *terrains):
    return mask_of(hex_map, *terrains).mean()


@given(any_options)
@example(WorldOptions(columns=8, rows=8, sea=100, islands=100, mountains=100, people=100))
@example(WorldOptions(columns=8, rows=300))
def test_any_options_make_a_valid_file_whose_links_hold(options):
    campaign = generate(options)
    data, hex_map = dumps(campaign), campaign.maps[0]
    assert loads(data) == (campaign, [])
    assert dumps(generate(options)) == data
    assert len({site.name for site in hex_map.sites}) == len(hex_map.sites)
    assert all(
        link.target
        for site in hex_map.sites
        for link in find_links(site.gm_notes, Campaign(maps=(hex_map,)), hex_map)
    )


@given(any_options)
def test_every_river_reaches_water_without_a_loop_or_a_fork(options):
    hex_map = generate(options).maps[0]
    steps = [step for river in hex_map.rivers for step in pairwise(map(hex_map.layout.node, river.points))]
    below = dict(steps)
    assert len(below) == len(steps)
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(steps))
    for mouth in set(below.values()) - set(below):
        assert any(
            at in hex_map.hex_rect and hex_map.terrain_at(at) in WATER
            for at in hex_map.layout.hexes_at(mouth)
        )


def test_rivers_run_downhill():
    hex_rect = Map.new(60, 40).hex_rect
    waters = Drainage(generate_terrain(NoiseGrid(hex_rect, 3), WorldOptions()), 50)
    rivers = list(waters.rivers(NameGenerator(3)))
    assert len(rivers) > 10
    for river in rivers:
        corners = [(hex_rect.layout.compass.index(p.corner), *hex_rect.cell(p.hex)) for p in river.points]
        heights = [waters.height.reshape(2, 40, 60)[corner] for corner in corners]
        assert all(above > below for above, below in pairwise(heights))


@given(any_options)
def test_roads_join_each_island_s_settlements_and_cross_by_bridges(options):
    hex_map = generate(options).maps[0]
    dry = {at for at in hex_map.hex_rect if hex_map.terrain_at(at) not in WATER}
    land = networkx.Graph(
        (at, other) for at in dry for other in hex_map.layout.neighbours(at) if other in dry
    )
    roads = networkx.Graph(step for path in hex_map.paths for step in pairwise(path.hexes))
    settlements = {site.at for site in hex_map.sites if site.kind in SETTLEMENTS}
    assert settlements <= dry and set(roads) <= dry
    for island in networkx.connected_components(land):
        if len(there := settlements & island) > 1:
            assert there <= networkx.node_connected_component(roads, min(there))
    assert {gap for a, b in roads.edges for gap in slots_at(hex_map, a, b)} == set(
        crossings_by_slot(hex_map.crossings)
    )


def test_a_usual_world_has_everything():
    hex_map = generated_map(seed=7)
    assert {river.rapid for river in hex_map.rivers} == {True, False}
    assert {site.visibility for site in hex_map.sites} == {"obvious", "hidden", "secret"}
    assert {site.kind for site in hex_map.sites} >= set(SETTLEMENTS)
    assert hex_map.cliffs and hex_map.regions and hex_map.labels
    assert any(crossing.kind == "bridge" for crossing in hex_map.crossings)


@pytest.mark.parametrize(
    ("slider", "measure"),
    [
        ("sea", lambda hex_map: share(hex_map, *SEAS)),
        (
            "islands",
            lambda hex_map: np.count_nonzero(np.diff(mask_of(hex_map, *SEAS))),
        ),
        ("mountains", lambda hex_map: share(hex_map, "mountains")),
        ("rain", lambda hex_map: share(hex_map, "forest", "dense-forest", "jungle")),
        ("warmth", lambda hex_map: -share(hex_map, "tundra", "snow")),
        ("rivers", lambda hex_map: sum(len(river.points) for river in hex_map.rivers)),
        ("people", lambda hex_map: sum(site.kind in SETTLEMENTS for site in hex_map.sites)),
    ],
)
def test_each_slider_does_what_it_says(slider, measure):
    low, middle, high = (measure(generated_map(**{slider: value})) for value in (0, 45, 100))
    assert low < middle <= high


@pytest.mark.parametrize("seed", range(4))
def test_no_sentence_of_a_usual_world_s_key_comes_twice(seed):
    sites = generated_map(seed=seed).sites
    sentences = [each for site in sites for each in site.notes.split(". ")]
    hooks = [re.sub(r"\[\[.*\]\]", "", site.gm_notes) for site in sites]
    assert len(sites) > 40
    assert len(set(sentences)) == len(sentences) and len(set(hooks)) == len(hooks)


def test_two_worlds_share_few_names():
    first, second = ({site.name for site in generated_map(seed=seed).sites} for seed in (1, 2))
    assert len(first & second) <= 1


def test_realms_hold_their_seats_and_share_no_hex():
    hex_map = generated_map(seed=7)
    realms = [region for region in hex_map.regions if region.realm]
    held = [at for realm in realms for at in realm.hexes]
    assert len(realms) > 1 and len(set(held)) == len(held)
    assert not any(hex_map.terrain_at(at) in WATER for at in held)
    for realm in realms:
        (link,) = find_links(realm.notes, Campaign(maps=(hex_map,)), hex_map)
        assert link.target.thing.at in realm.hexes
    assert {region.shown_as for region in hex_map.regions if not region.realm} == {"name"}


def test_lakes_and_islands_are_named():
    hex_map = generated_map(seed=7, sea=60, islands=70)
    assert any(hex_map.terrain_at(label.at) == "lake" for label in hex_map.labels)

    def is_island(hexes):
        around = {other for at in hexes for other in hex_map.layout.neighbours(at)} - set(hexes)
        return all(at in hex_map.hex_rect and hex_map.terrain_at(at) in WATER for at in around)

    assert any(is_island(region.hexes) for region in hex_map.regions if not region.realm)


@pytest.mark.parametrize("seed", [1, 5, 6])
def test_a_world_is_painted_and_its_waters_names_lie_on_water(seed):
    hex_map = generated_map(seed=seed, columns=40, rows=30)
    assert hex_map.look.style == "painted"
    nouns = [label.text.split()[-1] for label in hex_map.labels if hex_map.terrain_at(label.at) in SEAS]
    assert nouns and len(set(nouns)) == len(nouns)
    for label in hex_map.labels:
        x, y = np.add(hex_map.layout.centre(label.at), label.offset)
        reach = 0.2 * label.size * max(map(len, label.text.splitlines()))  # most of the way to each end
        ends = [(x, y + step) if label.angle else (x + step, y) for step in (-reach, reach)]
        assert all(hex_map.terrain_at(hex_map.layout.hex_at(*end)) in WATER for end in ends), label.text


def test_a_large_world_has_the_rarer_terrains():
    hex_map = generated_map(seed=1, columns=90, rows=90, people=0)
    rarer = "volcano", "snowy-peaks", "snowy-forest", "scrub", "dead-forest", "reef", "deep-sea"
    assert all(0 < share(hex_map, terrain) < 0.3 for terrain in rarer)


def test_names_do_not_run_out():
    namer = NameGenerator(1)
    assert len({namer.settlement("coast", False) for _ in range(6000)}) == 6000


def run(*arguments):
    return CliRunner().invoke(main, ["generate", *map(str, arguments)])


def test_the_command_repeats_a_seed_and_keeps_an_existing_file(tmp_path):
    one, two = tmp_path / "one.json", tmp_path / "two.json"
    options = "--size", "24x16", "--rules", "gurps", "--orientation", "pointy", "--sea", 10
    output = json.loads(run(one, *options, "--json").stdout)
    assert run(two, *options, "--seed", output["seed"]).exit_code == 0
    assert one.read_bytes() == two.read_bytes()
    campaign = load(one).campaign
    hex_map = campaign.maps[0]
    assert (campaign.rules.system, hex_map.orientation, hex_map.terrain.shape) == (
        "gurps",
        "pointy",
        (16, 24),
    )
    assert output["sites"] == len(hex_map.sites)
    refused = run(one, "--seed", 1)
    assert refused.exit_code == 2 and "exists already" in refused.stderr
    assert one.read_bytes() == two.read_bytes()
    assert run(one, "--seed", 1, "--force").exit_code == 0
    assert one.read_bytes() != two.read_bytes()


@pytest.mark.parametrize("size", ["big", "60", "0x5", "2001x10", "-3x9"])
def test_a_bad_size_is_named(tmp_path, size):
    result = run(tmp_path / "w.json", f"--size={size}")
    assert result.exit_code == 2 and size in result.stderr and not (tmp_path / "w.json").exists()


@pytest.mark.parametrize("seed", range(8))
def test_islands_go_from_one_mainland_to_an_archipelago_with_the_usual_sea(seed):
    def share_of_the_largest(islands):
        grid = NoiseGrid(Map.new(60, 40).hex_rect, seed)
        dry = ~generate_terrain(grid, WorldOptions(seed=seed, islands=islands)).water
        return grid.components(dry)[1].max() / dry.sum()

    assert share_of_the_largest(0) > 0.9
    assert share_of_the_largest(100) < 0.5
