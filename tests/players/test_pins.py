"""What players get of a site's pictures and pins, and of the images in notes."""

import random
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import source_for
from hexdesk.export.run import make
from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import new_lost_state, true_fog
from hexdesk.knowledge.players_view import players_view
from hexdesk.knowledge.players_view.pictures import picture_slide
from hexdesk.model.features import Site
from hexdesk.model.images import image_uses, with_image_replaced
from hexdesk.model.pins import Pin
from tests.players.campaigns import (
    SECRET,
    grassland_campaign,
    new_party_at,
    with_known_pins,
    with_secret_pins,
)

TOMB = with_known_pins(Site(at=Hex(3, 3), name="Tomb", notes="A door.\n\n![A](door.png)\n\nIt is shut."))
COLOURS = {"theirs.png": (0, 0, 255), "door.png": (0, 255, 0), f"{SECRET}.png": (255, 0, 0)}
REPORTS = (
    ExportOptions(".html", hex_size=20),
    ExportOptions(".md", hex_size=20),
    ExportOptions(".pdf", gazetteer=True),
)


@pytest.fixture
def assets(tmp_path, qapp):
    for name, colour in COLOURS.items():
        Image.new("RGB", (80, 60), colour).save(tmp_path / name)
    return tmp_path


def exported(site, reader, options, assets):
    campaign = grassland_campaign(sites=(site,))
    return make(source_for(reader, campaign, campaign.maps[0], campaign.parties[0], assets), options)


def pictures_in(site, reader, assets):
    """The assets in the Markdown gazetteer, told by the colour of their corners."""
    files = exported(site, reader, REPORTS[1], assets).extra_files
    corners = [
        Image.open(BytesIO(data)).getpixel((0, 0)) for name, data in files.items() if "picture" in name
    ]
    return {
        name
        for name, colour in COLOURS.items()
        for corner in corners
        if corner == pytest.approx(colour, abs=4)
    }


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(), st.booleans())
def test_no_secret_changes_a_shown_picture(seed, has_party):
    party = new_party_at(TOMB.at) if has_party else None
    slide = picture_slide(with_secret_pins(TOMB, random.Random(seed)), party, None)
    assert slide == picture_slide(TOMB, party, None)
    assert [pin.name for pin in slide.pins] == (["Gate", "Well"] if has_party else ["Gate"])


@pytest.mark.parametrize("reader", ["players", "anyone"])
@pytest.mark.parametrize("options", REPORTS, ids=lambda options: options.suffix)
def test_no_secret_changes_a_gazetteer_with_pictures_by_a_byte(assets, reader, options):
    secretive = replace(with_secret_pins(TOMB, random.Random(1)), gm_notes=f"![x]({SECRET}.png)")
    plain = exported(TOMB, reader, options, assets)
    assert plain == exported(secretive, reader, options, assets)
    assert plain != exported(replace(TOMB, players_picture="door.png"), reader, options, assets)


def test_the_gms_picture_reaches_players_only_once_it_is_theirs(assets):
    site = replace(TOMB, picture=f"{SECRET}.png")
    assert pictures_in(site, "gm", assets) == {"door.png", f"{SECRET}.png"}
    assert pictures_in(site, "players", assets) == {"door.png", "theirs.png"}
    assert pictures_in(replace(site, players_picture=""), "players", assets) == {"door.png"}
    assert pictures_in(replace(site, players_picture=site.picture), "players", assets) == {
        "door.png",
        site.picture,
    }


def test_a_pin_revealed_while_lost_is_held_back():
    campaign = grassland_campaign(sites=(TOMB,))
    party = replace(campaign.parties[0], fog=true_fog(campaign, campaign.parties[0]))
    party = replace(party, lost=new_lost_state(campaign, party, Hex(4, 4)))
    site = replace(TOMB, pins=(*TOMB.pins, Pin(name="Pit", visibility="secret", found_by=("us",))))
    view = players_view(grassland_campaign(sites=(site,), party=party), party)
    assert [pin.name for pin in view.maps[0].sites[0].pins] == ["Gate", "Well"]


def test_a_missing_picture_is_replaced_or_removed_wherever_it_is_used():
    site = replace(TOMB, picture="door.png", pins=(Pin(name="Pit", gm_notes="Deep. ![B](door.png)"),))
    campaign = grassland_campaign(sites=(site,))
    assert image_uses(campaign)["door.png"] == [
        "the picture of Tomb at 0303",
        "the notes of Tomb at 0303",
        "the notes of Pit in Tomb at 0303",
    ]
    replaced = with_image_replaced(campaign, "door.png", "new door.png")
    assert image_uses(replaced)["new door.png"] == image_uses(campaign)["door.png"]
    removed = with_image_replaced(campaign, "door.png", "")
    assert (
        list(image_uses(removed)) == ["theirs.png"] and removed.maps[0].sites[0].pins[0].gm_notes == "Deep. "
    )
