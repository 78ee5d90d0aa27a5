"""Small rulebooks that are data, and campaigns under them, for tests."""

import json
from pathlib import Path

from msgspec.structs import replace

from hexdesk.model.party import Move, TravelOrder
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy, scripted_policy
from hexdesk.rules.registry import rulebook_of
from tests import builders

WATCHES = json.loads(Path(__file__).with_name("watches.json").read_text("utf-8"))
EFFORT = {
    "columns": [{"id": "effort", "default": 1}],
    "rows": [{"ids": ["forest"], "with": {"effort": 2}}, {"ids": ["mountains"], "with": {"effort": 3}}],
}


def rulebook(day=4, step="terrain.effort", values=None, **parts):
    """Four watches a day. A value is given as its rows, or as one term."""
    ladders = {"day": day, "step": step} | (values or {})
    values = [
        {"id": id, "rows": rows if isinstance(rows, list) else [{"set": rows}]}
        for id, rows in ladders.items()
    ]
    return {"id": "own", "unit": "watch", "terrain": EFFORT, "values": values} | parts


def under(book, *rows, sheets=({},), top=None, **options):
    """A campaign under this rulebook. Its members are Ana, Bo and Cy, as far as there are sheets."""
    names = ("Ana", "Bo", "Cy")
    members = [
        {"name": name, "hp": 10, book["id"]: sheet} for name, sheet in zip(names, sheets, strict=False)
    ]
    top = {"rulebooks": [book], "dice": {"seed": 1}} | (top or {})
    return builders.campaign(*rows, system=book["id"], members=members, top=top, **options)


class Table:
    """Plays a campaign without a window, and keeps why travel last stopped."""

    def __init__(self, campaign, gm=False, **dice):
        self.campaign, self.stop = campaign, ""
        naturals = {kind: each if isinstance(each, list) else [each] for kind, each in dice.items()}
        self.policy = RollPolicy(gm=gm, script=scripted_policy(naturals).script)

    @property
    def party(self):
        return self.campaign.parties[0]

    def play(self, *moves, until="end", **options):
        """A move is a hex to step to, or else the name of an action. With none, the plan goes on."""
        book = rulebook_of(self.campaign)
        extra = {book.id: book.sections[Move](**options)} if options else {}
        plan = [Move(to=builders.at(each), extra=extra) if "," in each else Move(do=each) for each in moves]
        return self.go_on(TravelOrder(until=until), tuple(plan) or self.party.plan)

    def go_on(self, order, plan=None):
        self.stop, party = "", replace(self.party, plan=plan or self.party.plan)
        for step in run_plan(self.campaign, party, order, self.policy):
            self.campaign, self.stop = step.campaign, step.stop_reason
        return self

    def track(self, name):
        return [getattr(rulebook_of(self.campaign).section(member), name) for member in self.party.members]

    @property
    def state(self):
        return builders.Round(self.campaign, self.party).state

    @property
    def left(self):
        return self.state.day_budget().left

    @property
    def where(self):
        """The hex and the day."""
        return str(self.party.at), self.party.day

    def journal(self, *parts):
        return "\n".join(
            getattr(line, part) for line in self.party.journal for part in parts or ("text", "gm")
        )
