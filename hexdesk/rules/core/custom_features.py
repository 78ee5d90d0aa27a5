"""Checks for the custom features that a GM puts in hexes, under any rulebook."""

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.features import CustomFeature
from hexdesk.model.party import Move
from hexdesk.rules.core.checks import SUCCESS, Check
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import SingleRound, Task
from hexdesk.rules.core.travel_state import PlayAction, TravelState
from hexdesk.rules.core.trial_arithmetic import TrialMask
from hexdesk.wording import join_words


def entry_checks(state: TravelState, step: Step) -> list[Check]:
    """The checks for entering the step's target. They are secret until the party understands it."""
    feature = step.there.feature
    if not feature or not feature.skill:
        return []
    checks = [
        state.skill_check(member, feature.skill, feature.dc) for member in state.taking_part(step.options)
    ]
    checks = [replace(check, any_pass_will_do=True) for check in checks]
    return checks if state.understands(feature) else [replace(check, secret="wholly") for check in checks]


def roll_and_stop_on_failure(state: TravelState, checks: list[Check], mask: TrialMask) -> None:
    """Rolls the checks. A failure stops travel, so that the GM can say what comes of it."""
    results = state.dice.roll(*((check, mask) for check in checks))
    if state.live:
        failed: dict[str, list[str]] = {}
        for check, result in zip(checks, results, strict=True):
            if result.degree < SUCCESS:
                failed.setdefault(check.skill, []).append(check.who)
        if failed:
            news = "; ".join(f"{join_words(names)} failed {skill}" for skill, names in failed.items())
            state.interruption = f"{news}. What comes of it is yours to say."


def feature_name(feature: CustomFeature) -> str:
    return feature.name or "A strange feature"


def study_actions(state: TravelState) -> list[PlayAction]:
    """An action for each feature, here or next door, that the party does not understand."""
    nearby = (
        (at, state.travel_map.kind_at(at).feature)
        for at in (state.at, *state.travel_map.neighbours(state.at))
    )
    return [
        PlayAction(
            Move(do="study", to=at), f"Study {feature.name or state.travel_map.hex_map.hex_number(at)}"
        )
        for at, feature in nearby
        if feature and not state.understands(feature)
    ]


def study_task(state: TravelState, step: Step) -> Task:
    """The task in which the member with the best chance tries to understand a feature."""
    feature = step.there.feature
    if (
        not feature
        or state.understands(feature)
        or state.travel_map.layout.distance(step.origin, step.target) > 1
    ):
        raise Refused("There is nothing here that the party does not understand.")

    def attempt(mask: TrialMask) -> None:
        checks = [state.skill_check(i, feature.understand_skill, feature.understand_dc) for i in state.active]
        best = max(checks, key=lambda check: -1 if check.base is None else check.chance())
        if state.dice.roll((best, mask))[0].degree < SUCCESS:
            state.dice.note("The party can make nothing of it.", kind="upkeep")
            return
        state.understood.append(step.target)
        state.dice.note(f"{feature_name(feature)} {_effects_text(feature)}.", kind="action")

    return Task(state.at, "Study", [SingleRound(attempt)])


def _effects_text(feature: CustomFeature) -> str:
    effects = []
    if feature.barrier:
        effects.append("cannot be passed")
    if feature.cost:
        effects.append("slows travel")
    if feature.skill:
        effects.append(f"calls for {feature.skill}")
    return " and ".join(effects) or "is harmless"
