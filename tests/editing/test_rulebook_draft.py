"""Editing a rulebook without a window."""

from fractions import Fraction

import pytest

from hexdesk.editing.rulebook_draft.draft import Mistyped, RulebookDraft, as_id
from hexdesk.editing.rulebook_draft.labels import labels_of
from hexdesk.editing.rulebook_draft.paths import parts_of
from hexdesk.editing.rulebook_draft.problems import campaign_under, problem_in
from hexdesk.editing.rulebook_draft.sample import itinerary_of, sample_journey
from hexdesk.editing.rulebook_draft.sentences import COMPARISONS, Sentences, comparison_of
from hexdesk.editing.rulebook_draft.starters import (
    blank_rulebook,
    ready_made_actions,
    ready_made_rules,
    with_ready_made,
)
from hexdesk.editing.rulebook_draft.tables import FIXED_ROWS
from hexdesk.errors import Refused
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.model.rulebook_data import LadderRow, SheetNumber, Term, Value
from hexdesk.rules.books.data.book import Book
from hexdesk.rules.registry import shipped_ids, shipped_rulebook
from tests.builders import campaign

GAME = campaign("gg")
EVERY_RULEBOOK = pytest.mark.parametrize(
    "data", [*map(shipped_rulebook, shipped_ids()), blank_rulebook()], ids=lambda data: data.id
)


def fifth():
    return RulebookDraft.of(shipped_rulebook("5e"))


def index_of(parts, id):
    return [part.id for part in parts].index(id)


@EVERY_RULEBOOK
def test_every_term_is_read_back_as_it_is_shown(data):
    labels = labels_of(data)
    terms = [*labels, *(part for _, part in parts_of(data) if isinstance(part, Term))]
    for path, condition in parts_of(data):
        for name, match in condition.items() if path[-1:] == ("condition",) else ():
            comparison, other = comparison_of(match)
            assert COMPARISONS[comparison].format(other) == match
            terms += [other] if labels[name].known.is_number else []
    assert [labels.read(labels.shown(term)) for term in terms] == terms


@EVERY_RULEBOOK
def test_all_that_is_ready_made_works_together_and_is_saved(data):
    draft = RulebookDraft.of(data)
    for made in (ready_made_rules(data) | ready_made_actions(data)).values():
        draft = with_ready_made(draft, made)
    after = campaign_under(GAME, draft)
    assert loads(dumps(after)).campaign.rulebooks == after.rulebooks
    assert any("Hazard die" in line.checks_text() for line in itinerary_of(*sample_journey(after)).lines)
    for part in (*draft.data.values, *draft.data.rules, *draft.data.actions):
        assert "_" not in Sentences(draft.data).of(part)


@EVERY_RULEBOOK
def test_changing_one_cell_leaves_every_other_terrain_alone(data):
    column = data.terrain.columns[0].id
    cell = "terrain", "rows", FIXED_ROWS["terrain"].index("jungle"), "numbers", column
    before, after = Book(data), Book(RulebookDraft.of(data).with_value(cell, Fraction(7)).finished(GAME))
    for id in FIXED_ROWS["terrain"]:
        changed = {column: 7} if id == "jungle" else {}
        assert after.numbers("terrain", id) == before.numbers("terrain", id) | changed


@pytest.mark.parametrize(
    ("title", "id"), [("Épée (off hand)", "epee"), ("2nd wind", "nd_wind"), ("d6", "d6_die"), ("疲労", "")]
)
def test_an_id_is_made_from_a_title(title, id):
    assert as_id(title) == id


def test_new_parts_get_ids_that_nothing_else_has():
    draft = fifth()
    for title in ("Speed", "HP", "疲労"):
        draft = draft.with_added(("sheet",), SheetNumber(id="", title=title))
    uses = Value(id="", title="Lost", rows=(LadderRow(set=Term(f"-least.{draft.data.sheet[-2].id}")),))
    made = campaign_under(GAME, draft.with_added(("values",), uses)).rulebooks[0]
    assert [number.id for number in made.sheet[-3:]] == ["speed_2", "hp_2", "untitled"]
    assert (made.values[-1].id, made.values[-1].rows[0].set) == ("lost_2", "-least.hp_2")


@pytest.mark.parametrize("name", ["Name", "gurps", "Mausritter", "!"])
def test_a_new_rulebook_gets_an_id_that_is_free(name):
    draft = RulebookDraft.of(blank_rulebook(), is_new=True).with_value(("name",), name)
    assert campaign_under(GAME, draft).rules.system not in (name.lower(), "")


@pytest.mark.parametrize(
    ("path", "id", "user"),
    [
        (("tracks",), "unfed", "Hunger"),
        (("terrain", "columns"), "forage", "Forage"),
        (("choices",), "pace", "The pace that is kept"),
        (("actions",), "force", "DC for pressing on"),
        (("values",), "step", "Every rulebook needs"),
    ],
)
def test_what_is_in_use_is_not_removed(path, id, user):
    with pytest.raises(Refused, match=user):
        fifth().without(path, index_of(fifth()[path], id))


def test_a_value_that_only_a_custom_features_check_uses_is_not_removed():
    draft = RulebookDraft.of(blank_rulebook()).with_added(("values",), Value(id="luck"))
    with pytest.raises(Refused, match="custom feature"):
        draft.with_added(("skill_add",), Term("luck")).without(("values",), 2)


def test_a_renamed_option_is_followed():
    draft = fifth().with_value(("rules", 0, "condition", "pace"), Term("not normal, fast"))
    for old, new in (("normal", "steady"), ("fast", "h"), ("h", "hasty")):
        draft = draft.with_option_named(("choices", 0), old, new)
    after = campaign_under(campaign("gg", system="5e", party={"5e": {"pace": "fast"}}), draft)
    data = after.rulebooks[0]
    assert (data.choices[0].default, data.rules[0].condition["pace"]) == ("steady", "not steady, hasty")
    assert after.parties[0].extra["5e"].pace == "hasty"


def test_mistyped_text_moves_with_its_row():
    draft = fifth().with_mistyped(("sheet", 1, "default"), Mistyped("x", "Type a number."))
    assert list(draft.with_order(("sheet",), [1, 0]).mistyped) == [("sheet", 0, "default")]
    assert not draft.with_order(("sheet",), [0]).mistyped


@pytest.mark.parametrize(
    ("path", "term", "text"),
    [
        (("rules", 0, "on_fail", 0, "spend"), "", "Something here is still to be filled in."),
        (("rules", 0, "on_fail", 0, "spend"), "ages", "“ages” is neither a number nor in the list."),
        (("values", 2, "rows", 0, "set"), "step", "Hours to enter a hex → mph → Hours to enter a hex."),
        (("values", 0, "rows", 0, "set"), "terrain.top", "cannot depend on “the terrain’s Top pace”."),
    ],
)
def test_a_refusal_is_traced_to_its_row_and_uses_titles(path, term, text):
    problem = problem_in(GAME, fifth().with_value(path, Term(term)))
    assert problem.path == path[:-1]
    assert problem.text.endswith(text)


@pytest.mark.parametrize(
    ("path", "value", "row"),
    [
        (("rules", 0, "condition", "left"), Term("soon"), ("rules", 0, "condition")),
        (("actions", 2, "cost"), Term("ages"), ("actions", 2, "cost")),
        (("terrain", "rows", 7, "numbers", "top"), None, ("terrain", "rows", 7)),
        (("transport", "rows", 3, "ids"), ("",), ("transport", "rows", 3)),
    ],
)
def test_a_refusal_that_names_no_row_is_traced_to_one(path, value, row):
    assert problem_in(GAME, fifth().with_value(path, value)).path == row
