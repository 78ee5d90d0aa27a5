"""People, factions, quests, rumours and notes: their links, their journal lines, and edits round them."""

import pytest
from msgspec.structs import replace

from hexdesk.editing.maps.removing import MapRemoval
from hexdesk.editing.renumbering import renumber_map
from hexdesk.editing.resizing import describe_losses, grow_rect, resize_map
from hexdesk.editing.telling import tell, with_status
from hexdesk.editing.topics import with_entry_added, with_topic_changed
from hexdesk.errors import BadInput, Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.backlinks import backlinks, broken_link_warnings
from hexdesk.model.cartography import Region
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry, open_quests, untold_rumours
from hexdesk.model.features import Site
from hexdesk.model.images import image_uses, with_image_replaced
from hexdesk.model.map import Map
from hexdesk.model.map_ids import with_map_added
from hexdesk.model.map_links import Place
from hexdesk.model.note_targets import resolve_link, target_name
from hexdesk.model.party import JournalLine, Move, PlayerPin, TravelOrder
from hexdesk.model.topics import topic_named
from hexdesk.play.party_edits import with_edited_party
from hexdesk.play.run import run_plan
from hexdesk.play.split_merge import merge_parties, remove_party, split_party
from hexdesk.rules.core.live_dice import scripted_policy
from tests.players.campaigns import grassland_campaign

FAR = Place(at=Hex(11, 9))


def story():
    campaign = grassland_campaign(
        sites=(Site(at=Hex(3, 3), name="Mill", notes="Ask for [[odo]].", gm_notes="[[Odo|He]] lies."),),
        regions=(Region(name="The March", held_by="Wardens", hexes=(Hex(3, 3),)),),
    )
    entries = (
        Entry(name="Odo", kind="person", faction="Wardens", gm_notes="Fears [[The ritual]]."),
        Entry(name="Wardens", kind="faction", notes="Led by [[Odo]]."),
        Entry(name="The bell", kind="quest", status="open", deadline=3, places=(Place(at=Hex(2, 2)), FAR)),
        Entry(name="Gold", kind="rumour", notes="Gold\nin the hills", places=(FAR,), true_place=FAR),
    )
    party = replace(campaign.parties[0], pins=(PlayerPin(at=FAR.at, text="Trolls"),))
    return replace(campaign.with_party(party), entries=entries, clocks=(Clock(name="The ritual"),))


def changed(campaign, called, **changes):
    old = topic_named(campaign, called)
    return with_topic_changed(campaign, old, replace(old, **changes))


def told(campaign, *names):
    for name in names:
        campaign = tell(campaign, campaign.parties[0], topic_named(campaign, name))
    return campaign


def journal(campaign):
    return [line.text for line in campaign.parties[0].journal if line.text]


def test_links_lead_to_entries_and_clocks_and_back():
    campaign = story()
    for name, sources in (("ODO", ["Wardens", "Mill"]), ("the ritual", ["Odo"]), ("Mill", [])):
        target = resolve_link(name, campaign, campaign.maps[0])
        assert [target_name(each) for each in backlinks(campaign, target)] == sources


def test_a_new_entry_gets_a_name_that_is_free():
    campaign = with_entry_added(with_entry_added(story(), "quest"), "quest")
    assert [(each.name, each.status) for each in campaign.entries[-2:]] == [
        ("New quest", "open"),
        ("New quest 2", "open"),
    ]


def test_renaming_a_secret_keeps_its_links_and_does_not_tell_the_players():
    campaign = changed(story(), "Odo", name="The king")
    (mill,) = campaign.maps[0].sites
    assert (mill.notes, mill.gm_notes) == ("Ask for [[The king|odo]].", "[[The king|He]] lies.")
    assert b"king" not in dumps(players_view(campaign, campaign.parties[0]))


def test_renaming_what_all_know_renames_it_in_the_journal_too():
    campaign = changed(told(story(), "Odo"), "Odo", name="Otho")
    assert journal(campaign) == ["Learned of [[Otho]]."]
    assert campaign.maps[0].sites[0].notes == "Ask for [[Otho]]."


@pytest.mark.parametrize("name", ["", "wardens", "The Ritual", "a|b", "Mill", "0304"])
def test_a_name_that_links_could_not_follow_is_refused(name):
    with pytest.raises(Refused):
        changed(story(), "Odo", name=name)


def test_a_factions_people_and_regions_follow_it():
    renamed = changed(story(), "Wardens", name="Watch")
    assert renamed.entries[0].faction == renamed.maps[0].regions[0].held_by == "Watch"
    deleted = with_topic_changed(renamed, renamed.entries[1], None)
    assert deleted.entries[0].faction == deleted.maps[0].regions[0].held_by == ""


def test_the_journal_says_what_the_party_learns():
    campaign = with_status(campaign := story(), campaign.entries[2], "under way")
    assert not journal(campaign) and len(untold_rumours(campaign.entries, "us")) == 1
    campaign = told(campaign, "Gold", "The bell", "Odo", "Odo")
    campaign = with_status(campaign, campaign.entries[0], "dead")
    campaign = with_status(campaign, campaign.entries[2], "Done, at last")
    assert journal(campaign) == [
        "Heard the rumour [[Gold]]: “Gold in the hills.”",
        "Learned of the quest [[The bell]], due by Day 3.",
        "Learned of [[Odo]].",
        "The quest [[The bell]] is now Done, at last.",
    ]
    assert not open_quests(campaign.entries) and not untold_rumours(campaign.entries, "us")


@pytest.mark.parametrize(("status", "is_known"), [("open", True), ("open", False), ("failed", True)])
def test_travel_stops_on_an_open_quests_last_day(status, is_known):
    campaign = changed(story(), "The bell", status=status, found_by=("us",) if is_known else ())
    campaign = campaign.with_party(replace(campaign.parties[0], plan=(Move(do="camp"),) * 4))
    steps = list(run_plan(campaign, campaign.parties[0], TravelOrder(), scripted_policy({})))
    stops = [(step.campaign.parties[0].day, step.stop_reason) for step in steps if step.stop_reason]
    assert stops == ([(3, "Today is the last day for the quest The bell.")] if status == "open" else [])
    assert any("The bell" in text for text in journal(steps[-1].campaign)) == (status == "open" and is_known)


def test_what_a_party_knows_and_has_pinned_follows_it():
    campaign = told(story(), "Odo")
    party = campaign.parties[0]
    campaign = with_edited_party(campaign, party, replace(party, name="The Bold"))
    campaign = split_party(campaign, campaign.parties[0], "Scouts", ["Bo"])
    first, scouts = campaign.parties
    assert campaign.entries[0].found_by == (first.key, scouts.key) and scouts.pins == first.pins
    assert remove_party(campaign, scouts).entries[0].found_by == (first.key,)
    scouts = replace(scouts, pins=(*scouts.pins, PlayerPin(at=Hex(1, 1), text="Ford")))
    campaign = tell(campaign.with_party(scouts), scouts, campaign.entries[3])
    campaign = merge_parties(campaign, *campaign.parties)
    (party,) = campaign.parties
    assert campaign.entries[0].found_by == campaign.entries[3].found_by == (party.key,)
    assert [pin.text for pin in party.pins] == ["Trolls", "Ford"]


def test_cropping_takes_only_the_places_that_go_and_says_so():
    campaign = story()
    (hex_map,) = campaign.maps
    rect = grow_rect(hex_map.hex_rect, right=-3)
    losses = describe_losses(campaign, hex_map, rect)
    assert losses[-2:] == ["a place of 2 entries: The bell, Gold", "1 players’ pin: Trolls"]
    after = resize_map(campaign, hex_map, rect)
    assert [len(entry.places) for entry in after.entries] == [0, 0, 1, 0]
    assert after.entries[3].true_place is None and not after.parties[0].pins
    assert after.entries[0] is campaign.entries[0]


def test_removing_the_first_map_leaves_no_place_on_the_next():
    campaign = with_map_added(story(), Map.new(12, 10))
    after = MapRemoval(campaign, campaign.maps[0]).result()
    assert len(after.entries) == 4 and not any(entry.places for entry in after.entries)
    assert not after.parties[0].pins


def test_renumbering_moves_each_place_once_and_none_of_another_map():
    campaign = with_map_added(changed(story(), "Odo", notes="See [[0303]]."), replace(Map.new(3, 3), id="b"))
    elsewhere, party = PlayerPin(map="b", at=Hex(1, 1), text="Door"), campaign.parties[0]
    line = JournalLine(day=1, text="Saw [[0303]].")
    campaign = campaign.with_party(replace(party, pins=(*party.pins, elsewhere), journal=(line,)))
    campaign = resize_map(campaign, campaign.maps[0], grow_rect(campaign.maps[0].hex_rect, left=2))
    after = renumber_map(campaign, campaign.maps[0])
    assert [pin.at for pin in after.parties[0].pins] == [Hex(13, 9), Hex(1, 1)]
    assert after.entries[3].places[0].at == after.entries[3].true_place.at == Hex(13, 9)
    assert after.entries[0].notes == "See [[0503]]." and journal(after) == ["Saw [[0503]]."]


def test_a_place_off_the_map_is_an_error_that_names_it():
    with pytest.raises(BadInput, match=r"entries\[3\].true_place: 40,1 is off the map"):
        loads(dumps(changed(story(), "Gold", true_place=Place(at=Hex(40, 1)))))


def test_broken_links_and_missing_factions_are_listed():
    assert not list(broken_link_warnings(story()))
    assert list(broken_link_warnings(changed(story(), "Odo", notes="[[Nobody]]", faction="Guild"))) == [
        "The link [[Nobody]] in the notes of Odo leads nowhere.",
        "The faction of Odo, Guild, is not in the key.",
    ]


def test_an_entrys_pictures_count_among_the_campaigns():
    campaign = changed(story(), "Odo", notes="![](odo.png)")
    assert image_uses(campaign) == {"odo.png": ["the notes of Odo"]}
    assert with_image_replaced(campaign, "odo.png", "new.png").entries[0].notes == "![](new.png)"
