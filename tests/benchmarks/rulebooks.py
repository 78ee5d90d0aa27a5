"""Reading a rulebook that is data, putting it into a large campaign, and editing it."""

from msgspec.structs import replace

from hexdesk.editing.rulebooks import with_rulebook, with_rulebook_chosen
from hexdesk.model.rulebook_data import SheetNumber
from hexdesk.rules.books.data import build_rulebook
from hexdesk.rules.registry import shipped_ids, shipped_rulebook
from tests.benchmarks import worlds
from tests.benchmarks.timing import median, timed, within
from tests.benchmarks.window import rest, window
from tests.ui.rulebook_steps import open_editor, tried


def rows(run):
    slowest = max(timed(build_rulebook, replace(shipped_rulebook(id))) for id in shipped_ids())
    yield within("Check and build a shipped rulebook: the slowest", slowest, 100)
    campaign, name = worlds.campaign(run.size, run.seed, "5e"), worlds.called(run.size)
    data = shipped_rulebook("5e")
    edited = replace(data, sheet=(*data.sheet, SheetNumber(id="luck")))
    yield within(f"{name}: put in an edited rulebook", timed(with_rulebook, campaign, edited), 200)
    yield within(f"{name}: change rulebook", timed(with_rulebook_chosen, campaign, "bx"), 200)
    with window(run.folder) as gm:
        gm.open(campaign)
        rest(gm)
        yield within(f"{name}: open the rulebook editor", timed(open_editor, gm), 400)
        tried(gm)
        gm.fill("Swamp: Time taken", "1.")
        yield within(f"{name}: a key in the rulebook editor", median(lambda: gm.type("1"), 3), 16)
        gm.button("Cancel")
