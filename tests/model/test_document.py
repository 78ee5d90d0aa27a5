import pytest
from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.document import Document
from hexdesk.model.map import Map


@pytest.fixture
def document():
    return Document(Campaign(name="a", maps=(Map.new(3, 3),)))


def named(document, name):
    return replace(document.campaign, name=name)


def test_a_stroke_is_one_step_however_many_updates_it_shows(document):
    seen = []
    document.subscribe(lambda change: seen.append(change.after.name))
    stroke = document.begin("Stroke")
    for name in "bcd":
        stroke.update(named(document, name))
    stroke.commit()
    document.undo()
    assert (seen[:3], document.campaign.name, document.undo_name, document.redo_name) == (
        ["b", "c", "d"],
        "a",
        None,
        "Stroke",
    )


def test_a_cancelled_stroke_leaves_no_trace(document):
    stroke = document.begin("Stroke")
    stroke.update(named(document, "b"))
    stroke.cancel()
    stroke.update(named(document, "c"))
    assert (document.campaign.name, document.undo_name, document.modified) == ("a", None, False)


def test_an_edit_that_changes_nothing_is_no_step_and_no_modification(document):
    document.edit("Nothing", named(document, "a"))
    assert (document.undo_name, document.modified) == (None, False)


def test_edits_with_one_key_merge_but_not_across_an_undo(document):
    for name in "bc":
        document.edit("Type", named(document, name), merge="field")
    document.edit("Other", named(document, "d"))
    document.undo()
    document.edit("Type", named(document, "e"), merge="field")
    document.undo()
    assert document.campaign.name == "c"
    document.undo()
    assert document.campaign.name == "a"


def test_merged_edits_that_cancel_out_are_no_step_and_no_modification(document):
    for name in "ba":
        document.edit("Type", named(document, name), merge="field")
    assert (document.undo_name, document.modified) == (None, False)


def test_undoing_back_to_the_saved_version_is_unmodified(document):
    document.edit("One", named(document, "b"))
    document.mark_saved()
    document.undo()
    assert document.modified
    document.redo()
    assert not document.modified
