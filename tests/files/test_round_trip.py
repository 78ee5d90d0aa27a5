"""Saving a campaign and loading it again gives the same campaign."""

import difflib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

from hexdesk.bundled import CAMPAIGNS
from hexdesk.files.campaign.hex_lists import read_hexes, write_hexes
from hexdesk.files.campaign.load import load, loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label
from hexdesk.model.features import Site
from hexdesk.model.fields import record_fields
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.record import Record
from hexdesk.rules.registry import HOUSE_RULEBOOKS
from tests.benchmarks import worlds
from tests.files.campaigns import FORMAT_1, campaign_named, handwritten_file

texts = st.text(max_size=12)
decimals = st.floats(-100, 100)
unknown_values = st.recursive(
    st.none() | st.booleans() | st.integers() | decimals | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
unknown_keys = st.dictionaries(texts.map("x-{}".format), unknown_values, max_size=2)
FORMAT_1_FILES = sorted(FORMAT_1.parent.glob("1*.json"))


@st.composite
def campaigns(draw):
    seed, columns, rows = draw(st.integers(0, 999)), draw(st.integers(4, 9)), draw(st.integers(4, 9))
    layout = draw(st.sampled_from(["flat", "pointy"])), draw(st.sampled_from(["even", "odd"]))
    origin = Hex(draw(st.integers(-9, 9)), draw(st.integers(-9, 9)))
    hex_map = replace(worlds.terrain(columns, rows, seed, *layout), origin=origin, extra=draw(unknown_keys))
    hex_map = worlds.furnished(hex_map, seed, sites=3, segments=10)
    site = Site(at=origin, name=draw(texts), gm_notes=draw(texts), extra=draw(unknown_keys))
    label = Label(at=origin, text=draw(texts), offset=(draw(decimals), draw(decimals)))
    rng = random.Random(seed)
    fog = ByteGrid(tuple(bytes(rng.choices(range(6), k=columns)) for _ in range(rows)))
    party = Party(name=draw(texts), at=origin, fog=fog, journal=(JournalLine(day=1, text=draw(texts)),))
    hex_map = replace(hex_map, sites=(*hex_map.sites, site), labels=(label,))
    return Campaign(name=draw(texts), maps=(hex_map,), parties=(party,), extra=draw(unknown_keys))


@given(campaigns())
def test_loading_undoes_saving_and_saving_again_changes_no_byte(campaign):
    data = dumps(campaign)
    again = loads(data).campaign
    assert again == campaign
    assert dumps(again) == data


@given(campaigns(), st.randoms())
def test_text_reused_from_the_last_save_is_never_stale(campaign, rng):
    hex_map = campaign.maps[0]
    edits = [
        lambda edited_map: edited_map.with_terrain([worlds.anywhere(edited_map.hex_rect, rng)], "snow"),
        lambda edited_map: replace(edited_map, sites=edited_map.sites[::-1]),
        lambda edited_map: replace(edited_map, sites=edited_map.sites[1:]),
        lambda edited_map: replace(edited_map, sites=edited_map.sites[:1] * 2 + edited_map.sites),
        lambda edited_map: replace(
            edited_map, sites=tuple(replace(site, name="New") for site in edited_map.sites)
        ),
        lambda edited_map: replace(
            edited_map, legend={f"{code}'": terrain for code, terrain in edited_map.legend.items()}
        ),
        lambda edited_map: replace(edited_map, hexes={}),
    ]
    for _ in range(5):
        hex_map = rng.choice(edits)(hex_map)
        edited = replace(campaign, maps=(hex_map,))
        assert loads(dumps(edited)).campaign == edited


def changed_lines(before, after):
    lines = (dumps(campaign).decode().splitlines() for campaign in (before, after))
    return [line[0] for line in difflib.ndiff(*lines) if line[0] in "+-"]


def test_painting_one_hex_changes_one_line():
    campaign = load(FORMAT_1).campaign
    hex_map = campaign.maps[0]
    painted = campaign.with_map(hex_map, hex_map.with_terrain([Hex(1, 1)], "sea"))
    assert sorted(changed_lines(campaign, painted)) == ["+", "-"]


def test_uncovering_one_hex_changes_one_line():
    campaign = load(FORMAT_1).campaign
    party, hex_rect = campaign.parties[0], campaign.maps[0].hex_rect
    uncovered = campaign.with_party(replace(party, fog=party.fog.with_cells(hex_rect.cells([Hex(4, 2)]), 2)))
    assert sorted(changed_lines(campaign, uncovered)) == ["+", "-"]


@pytest.mark.parametrize(
    "file", [*FORMAT_1_FILES, *sorted(CAMPAIGNS.glob("*.json"))], ids=lambda file: file.name
)
def test_a_kept_file_opens_without_warnings_and_saves_as_it_was(file):
    campaign, warnings = load(file)
    assert warnings == []
    assert dumps(campaign) == file.read_bytes().replace(b"\r\n", b"\n")


def record_types(kind):
    if isinstance(kind, inspect.StructType):
        yield kind.cls
        parts = [each.type for each in record_fields(kind.cls)]
        parts += [
            inspect.type_info(rulebook.sections[kind.cls])
            for rulebook in HOUSE_RULEBOOKS.values()
            if kind.cls in rulebook.sections
        ]
    else:
        parts = [getattr(kind, name) for name in ("type", "item_type", "value_type") if hasattr(kind, name)]
    for part in parts:
        yield from record_types(part)


def fields_set_in(value):
    if isinstance(value, Record):
        for each in record_fields(type(value)):
            if getattr(value, each.name) != each.default:
                yield type(value), each.key
                yield from fields_set_in(getattr(value, each.name))
        yield from fields_set_in(value.extra)
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from fields_set_in(item)


def test_the_format_1_fixture_uses_every_field():
    """When a record gains a field, give it a value other than its default in the fixture."""
    every = {
        (kind, each.key) for kind in record_types(inspect.type_info(Campaign)) for each in record_fields(kind)
    }
    campaigns = tuple(load(file).campaign for file in FORMAT_1_FILES)
    missing = every - set(fields_set_in(campaigns))
    assert sorted(f"{kind.__module__}.{kind.__name__}.{key}" for kind, key in missing) == []


def test_an_unknown_key_is_reported_and_kept():
    site = {"at": "1,1", "nmae": "Oakhollow", "extra": {"a": [1, None]}}
    campaign, warnings = loads(handwritten_file({"sites": [site]}, mood="grim"))
    assert [warning.partition(":")[0] for warning in warnings] == [
        "maps[0].sites[0].nmae",
        "maps[0].sites[0].extra",
        "mood",
    ]
    assert 'Did you mean "name"?' in warnings[0]
    data = dumps(campaign)
    assert b'{"at": "1,1", "extra": {"a": [1, null]}, "nmae": "Oakhollow"}' in data
    assert b'"mood": "grim"' in data


@pytest.mark.parametrize("name", ["Дубрава", "橡树", "وادي", "🐉", "<b>A</b> & B"])
def test_names_are_readable_in_the_file(name):
    assert name.encode() in dumps(campaign_named(name))


def test_half_of_an_emoji_does_not_spoil_a_save():
    assert loads(dumps(campaign_named("Oak\ud83d"))).campaign.name == "Oak?"


def test_a_hand_edited_file_means_the_same():
    tidy = handwritten_file(
        {
            "legend": {"g": "light-forest", "f": "forest"},
            "orientation": "pointy",
            "paths": [{"kind": "trail", "hexes": ["1,1", "2,1"]}],
            "rivers": [{"points": ["1,1:n", "1,1:ne"]}],
            "sites": [{"at": "1,1", "kind": "village", "visibility": "secret"}],
        },
        rules={"system": "gurps", "sight": 2},
        weather="light-rain",
    )
    untidy = handwritten_file(
        {
            "legend": {" g": " Light Forest", "f": "FOREST"},
            "terrain": ["  g   g ", "g\tf"],
            "orientation": "Pointy",
            "paths": [{"kind": "Trail ", "hexes": [" 1, 1", "2 ,1"]}],
            "rivers": [{"points": ["1,1:N", "1,1: NE"]}],
            "sites": [{"at": "1,1", "kind": "Village", "visibility": "SECRET"}],
        },
        version=1.0,
        rules={"system": "GURPS", "sight": 2.0},
        weather="Light Rain",
    )
    assert loads(b"\xef\xbb\xbf" + untidy.replace(b"\n", b"  \r\n")) == loads(tidy)


@pytest.mark.parametrize("codes", [("g", "f"), ("gg", "f"), ("é", "f"), ("🌲", '"'), ("\\", "\0")])
def test_any_word_can_be_a_code(codes):
    a, rulebook = codes
    campaign = loads(
        handwritten_file(
            {
                "legend": {a: "sea", rulebook: "lake"},
                "terrain": [f"{a} {rulebook}", f"{rulebook} {rulebook} "],
            }
        )
    ).campaign
    assert campaign.maps[0].terrain.rows == (b"\0\1", b"\1\1")
    assert loads(dumps(campaign)).campaign == campaign


def test_a_long_list_of_hexes_reads_and_writes_as_each_hex_does():
    hexes = [Hex(column, row) for column in (-9999, -1, 0, 7, 9999) for row in (-9999, 0, 12, 9999)]
    assert write_hexes(hexes) == list(map(repr, hexes))
    assert list(map(repr, read_hexes(write_hexes(hexes)))) == list(map(repr, hexes))
    assert read_hexes(write_hexes(hexes)) == hexes
    for odd in ("1, 2", "1,2;3,4", "10000,1", 5, "1,2\n"):
        assert read_hexes(texts := [*write_hexes(hexes), odd]) is texts
