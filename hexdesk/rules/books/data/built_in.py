"""The rules and actions that stand in where a rulebook has none of its own, so that nothing is free."""

from msgspec.structs import replace

from hexdesk.model.rulebook_data import Action, Effect, Rule, RulebookData, RuleMoment, RuleRoll, Term

ASK = "ask"  # in a roll's `add`: a skill that no sheet has, so that the GM says how it went

EXPLORE = Action(id="explore", title="Explore", cost=Term("step"), per_hex=True, do=(Effect(reveal=True),))
_FIND_WAY = Action(
    id="find_way",
    title="Find the way",
    condition={"lost": Term("1"), "today.find_way": Term("0")},
    roll=RuleRoll(dice="1d6", under=Term("3"), secret=True),
    on_pass=(Effect(found=True),),
    on_fail=(Effect(stop="The party is still lost."),),
)


def _hazard(moment: RuleMoment, title: str) -> Rule:
    return Rule(
        id=title.lower(),
        title=title,
        when=(moment,),
        roll=RuleRoll(who="each", dice="1d20", add=(Term(ASK),), over=Term("dc")),
        on_fail=(Effect(stop=f"failed to {title.lower()}. What comes of it is yours to say."),),
    )


_HAZARDS = _hazard("cliff", "Climb"), _hazard("rapids", "Swim")


def with_built_in(data: RulebookData) -> RulebookData:
    """The rulebook with a way to explore, to be found, and to pass cliffs and rapids."""
    moments = {moment for rule in data.rules for moment in rule.when}
    rules = tuple(rule for rule in _HAZARDS if rule.when[0] not in moments)
    actions = []
    if all(action.id != EXPLORE.id for action in data.actions):
        actions.append(EXPLORE)
    if not any(action.finds_the_way for action in data.actions):
        actions.append(_FIND_WAY)
    return replace(data, rules=data.rules + rules, actions=(*data.actions, *actions))
