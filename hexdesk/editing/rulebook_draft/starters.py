"""What the editor offers to start from: a small rulebook, and ready-made rules and actions."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.model.rulebook_data import (
    Action,
    Column,
    Effect,
    LadderRow,
    NumbersRow,
    NumbersTable,
    ResultRow,
    Rule,
    RulebookData,
    RuleRoll,
    Term,
    Track,
    Value,
)
from hexdesk.rules.books.data.built_in import EXPLORE

_ONE, _NO = Term("1"), Term("0")
_WATCH = {"hour": "4", "mile": "12"}  # in units other than these, it is 1
_ANY_TRACK = "?"  # stands for the members' first track
_TIRE = Effect(track=_ANY_TRACK, add=_ONE)
_ENCOUNTER = ResultRow(on=_ONE, do=(Effect(encounter=_ONE),))
_SECRET_D6 = RuleRoll(secret=True)


def blank_rulebook() -> RulebookData:
    """Three watches a day, in which rough ground takes two and a road saves one."""
    rough = ("dense-forest", "jungle", "forested-hills", "mountains", "badlands", "swamp", "snow")
    step = (
        LadderRow(set=Term("terrain.cost")),
        LadderRow(condition={"path": Term("road"), "terrain.cost": Term("2..")}, minus=_ONE, why="road"),
        LadderRow(condition={"by": Term("ship")}, set=_ONE, why="afloat"),
    )
    return RulebookData(
        id="own",
        name="My rules",
        unit="watch",
        terrain=NumbersTable(
            columns=(Column(id="cost", title="Cost to enter", default=Fraction(1)),),
            rows=(NumbersRow(ids=rough, numbers={"cost": Fraction(2)}),),
        ),
        values=(
            Value(id="day", title="The length of a day", rows=(LadderRow(set=Term("3")),)),
            Value(id="step", title="The cost of entering a hex", rows=step),
        ),
    )


def ready_made_rules(data: RulebookData) -> dict[str, Rule | Action]:
    """By what a menu calls each."""
    watch = Term(_WATCH.get(data.unit.casefold(), "1"))
    check = Rule(id="", title="Encounter check", when=("every",), every=watch, roll=_SECRET_D6)
    check = replace(check, rows=(_ENCOUNTER,))
    hazards = (
        _ENCOUNTER,
        ResultRow(on=Term("2"), do=(Effect(stop="Signs of something nearby."),)),
        ResultRow(on=Term("3"), do=(_TIRE,)),
        ResultRow(on=Term("4"), do=(Effect(store="rations", add=Term("-1")),)),
    )
    return {
        "An encounter on 1 in 6, each watch": check,
        "An encounter on 1 in 6, by day and by night": replace(check, when=("dawn", "dusk"), every=None),
        "A hazard die, each watch": replace(check, title="Hazard die", rows=hazards),
        "Getting lost on 1 in 6, off a path": Rule(
            id="",
            title="Getting lost",
            when=("move",),
            once=True,
            condition={"path": Term("none"), "lost": _NO},
            roll=_SECRET_D6,
            rows=(ResultRow(on=_ONE, do=(Effect(lost=True),)),),
        ),
        "Going hungry is tiring": Rule(
            id="", title="Hunger", when=("camp",), each=True, condition={"short.rations": _ONE}, do=(_TIRE,)
        ),
        "A night’s rest heals": Rule(
            id="",
            title="A night’s rest",
            when=("camp",),
            each=True,
            condition={"short.rations": _NO},
            do=(Effect(hp=_ONE), replace(_TIRE, add=Term("-1"))),
        ),
        "An empty rule": Rule(id="", title="New rule", when=("dawn",)),
    }


def ready_made_actions(data: RulebookData) -> dict[str, Rule | Action]:
    """By what a menu calls each. One with an id of its own is offered until the rulebook has it."""
    actions: dict[str, Rule | Action] = {
        "A forced march": Action(
            id="force",
            title="Forced march",
            condition={"left": _NO, "today.force": _NO},
            do=(Effect(gain=_ONE), _TIRE),
            standing=1,
        ),
        "Foraging, on 3 in 6": Action(
            id="",
            title="Forage",
            cost=_ONE,
            roll=RuleRoll(under=Term("3")),
            on_pass=(Effect(store="rations", add=Term("1d6")),),
        ),
        "Exploring the hex, by your own rule": EXPLORE,
        "An empty action": Action(id="", title="New action", cost=_ONE),
    }
    taken = {each.id for each in (*data.rules, *data.actions)}
    return {text: action for text, action in actions.items() if action.id not in taken}


def with_ready_made(draft: RulebookDraft, made: Rule | Action) -> RulebookDraft:
    """Adds a rule or an action; and a track, if it tires the members and they have none."""
    if any(effect.track for effect in made.effects):
        if not _members_track(draft.data):
            draft = draft.with_added(("tracks",), Track(id="", title="Fatigue"))

        def fitted(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
            return tuple(replace(e, track=_members_track(draft.data)) if e.track else e for e in effects)

        rows = tuple(replace(row, do=fitted(row.do)) for row in made.rows)
        made = replace(made, do=fitted(made.do), rows=rows)
    return draft.with_added(("rules" if isinstance(made, Rule) else "actions",), made)


def _members_track(data: RulebookData) -> str:
    return next((track.id for track in data.tracks if track.of == "member" and track.title), "")
