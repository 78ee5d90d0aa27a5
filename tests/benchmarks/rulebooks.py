"""Reading a rulebook that is data, and putting it into a large campaign."""

from msgspec.structs import replace

from hexdesk.editing.rulebooks import with_rulebook, with_rulebook_chosen
from hexdesk.model.rulebook_data import SheetNumber
from hexdesk.rules.books.data import build_rulebook
from hexdesk.rules.registry import shipped_ids, shipped_rulebook
from tests.benchmarks import worlds
from tests.benchmarks.timing import timed, within


def rows(run):
    slowest = max(timed(build_rulebook, replace(shipped_rulebook(id))) for id in shipped_ids())
    yield within("Check and build a shipped rulebook: the slowest", slowest, 100)
    campaign, name = worlds.campaign(run.size, run.seed, "5e"), worlds.called(run.size)
    data = shipped_rulebook("5e")
    edited = replace(data, sheet=(*data.sheet, SheetNumber(id="luck")))
    yield within(f"{name}: put in an edited rulebook", timed(with_rulebook, campaign, edited), 200)
    yield within(f"{name}: change rulebook", timed(with_rulebook_chosen, campaign, "bx"), 200)
