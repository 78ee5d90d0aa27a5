"""Whatever the party does not know can change, and not a byte of its atlas does."""

import base64
import io
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, PngImagePlugin

from hexdesk.export.atlas.build import AtlasBuilder
from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import source_for
from hexdesk.export.run import export
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.features import Site
from hexdesk.model.pins import Pin
from tests.export.sample_campaign import vale
from tests.export.test_export_secrets import with_secrets
from tests.players.campaigns import SECRET, half_explored, with_other_secrets
from tests.players.many_maps import three_half_explored, with_other_secret_maps
from tests.players.test_secret_entries import with_known_entries, with_secret_entries
from tests.players.test_secret_record import with_other_rate, with_public_lines, with_secret_lines

pytestmark = pytest.mark.usefixtures("qapp")
SEEDS = st.integers(0, 10**6)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("atlas")


def atlas_of(campaign, folder, reader="players"):
    source = source_for(reader, campaign, None, campaign.parties[0], folder)
    export(source, ExportOptions(".html", atlas=True), folder / "atlas.html")
    return (folder / "atlas.html").read_bytes()


def with_and_without_secrets(seed, lost):
    rng = random.Random(seed)
    campaign = with_public_lines(with_known_entries(half_explored(seed, lost=lost), rng))
    other = replace(with_other_secrets(campaign, seed), entries=campaign.entries)
    other = with_secret_lines(with_secret_entries(other, rng), rng)
    clocks = tuple(with_other_rate(clock, other.parties[0].day, rng) for clock in other.clocks)
    return campaign, replace(other, clocks=clocks)


@settings(max_examples=2)
@given(st.lists(SEEDS, min_size=2, max_size=2, unique=True), st.booleans())
def test_no_secret_changes_a_byte_at_any_zoom(folder, seeds, lost):
    first, second = (atlas_of(with_secrets(seed, lost), folder) for seed in seeds)
    is_same = first == second
    assert is_same


@pytest.fixture
def few_tiles(monkeypatch):
    """The finest levels would take most of the time."""
    monkeypatch.setattr("hexdesk.export.atlas.files.MAX_TILES_IN_ONE_FILE", 16)


@pytest.mark.usefixtures("few_tiles")
@settings(max_examples=3)
@given(SEEDS, st.booleans())
def test_no_secret_of_the_map_or_the_record_changes_a_byte(folder, seed, lost):
    plain, secretive = (atlas_of(each, folder) for each in with_and_without_secrets(seed, lost))
    is_same = plain == secretive
    assert is_same and SECRET.encode() not in secretive and b"So it went." in secretive


@pytest.mark.usefixtures("few_tiles")
@settings(max_examples=2)
@given(SEEDS, st.booleans())
def test_no_secret_of_another_map_changes_a_byte(folder, seed, lost):
    campaign = three_half_explored(seed, lost=lost)
    is_same = atlas_of(campaign, folder) == atlas_of(with_other_secret_maps(campaign, seed), folder)
    assert is_same


@settings(max_examples=8)
@given(SEEDS, st.booleans(), st.booleans())
def test_no_secret_changes_the_data_of_the_next_build(folder, seed, lost, believed):
    builder = AtlasBuilder()
    views = (players_view(each, each.parties[0], believed) for each in with_and_without_secrets(seed, lost))
    first, second = (builder.build(view, folder).data for view in views)
    assert first == second


def test_it_has_none_of_the_gms_files_and_no_name_that_only_the_gm_sees(tmp_path):
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Comment", SECRET)
    Image.new("RGB", (64, 48), "blue").save(tmp_path / f"{SECRET}-players.png", pnginfo=texts)
    Image.new("RGB", (77, 33), "red").save(tmp_path / "plan.png")
    pins = Pin(name="Gate"), Pin(name=SECRET, visibility="secret")
    keep = Site(
        at=Hex(2, 2), name="Keep", picture="plan.png", players_picture=f"{SECRET}-players.png", pins=pins
    )
    campaign = vale(id=SECRET, sites=(keep,))

    def pictures_in(page):
        return [base64.b64decode(each) for each in re.findall(rb"data:image/webp;base64,([^\"]+)", page)]

    def sizes_in(page):
        return {Image.open(io.BytesIO(each)).size for each in pictures_in(page)}

    page, pocket_copy = atlas_of(campaign, tmp_path), atlas_of(campaign, tmp_path, "gm")
    assert b"Gate" in page and not any(SECRET.encode() in each for each in (page, *pictures_in(page)))
    assert (64, 48) in sizes_in(page) and (77, 33) in sizes_in(pocket_copy) - sizes_in(page)
