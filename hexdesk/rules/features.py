"""Checks for the custom features that a GM puts in hexes, under any rulebook."""

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.features import Feature
from hexdesk.model.party import Move
from hexdesk.rules.checks import SUCCESS, Check
from hexdesk.rules.listing import listed
from hexdesk.rules.march import Action, March
from hexdesk.rules.passage import Step
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Mask


def entry_checks(march: March, step: Step) -> list[Check]:
    """The checks for entering the step's target. They are secret until the party understands it."""
    feature = step.there.feature
    if not feature or not feature.skill:
        return []
    checks = [
        march.skill_check(member, feature.skill, feature.dc) for member in march.taking_part(step.choices)
    ]
    return checks if march.understands(feature) else [replace(check, secret="wholly") for check in checks]


def roll_and_stop_on_failure(march: March, checks: list[Check], mask: Mask) -> None:
    """Rolls the checks. A failure stops travel, so that the GM can say what comes of it."""
    results = march.table.roll(*((check, mask) for check in checks))
    if march.live:
        failed: dict[str, list[str]] = {}
        for check, result in zip(checks, results, strict=True):
            if result.degree < SUCCESS:
                failed.setdefault(check.skill, []).append(check.who)
        if failed:
            news = "; ".join(f"{listed(names)} failed {skill}" for skill, names in failed.items())
            march.interruption = f"{news}. What comes of it is yours to say."


def feature_name(feature: Feature) -> str:
    return feature.name or "A strange feature"


def study_actions(march: March) -> list[Action]:
    """An action for each feature, here or next door, that the party does not understand."""
    nearby = ((at, march.land.ground(at).feature) for at in (march.at, *march.land.neighbours(march.at)))
    return [
        Action(Move(do="study", to=at), f"Study {feature.name or march.land.world.number(at)}")
        for at, feature in nearby
        if feature and not march.understands(feature)
    ]


def study_task(march: March, step: Step) -> Task:
    """The task in which the member with the best chance tries to understand a feature."""
    feature = step.there.feature
    if not feature or march.understands(feature) or march.land.layout.distance(step.origin, step.target) > 1:
        raise Refused("There is nothing here that the party does not understand.")

    def attempt(mask: Mask) -> None:
        checks = [march.skill_check(i, feature.understand_skill, feature.understand_dc) for i in march.active]
        best = max(checks, key=lambda check: -1 if check.base is None else check.chance())
        if march.table.roll((best, mask))[0].degree < SUCCESS:
            march.table.note("The party can make nothing of it.")
            return
        march.understood.append(step.target)
        march.table.note(f"{feature_name(feature)} {_effects_text(feature)}.")

    return Task(march.at, "Study", [Once(attempt)])


def _effects_text(feature: Feature) -> str:
    effects = []
    if feature.barrier:
        effects.append("cannot be passed")
    if feature.cost:
        effects.append("slows travel")
    if feature.skill:
        effects.append(f"calls for {feature.skill}")
    return " and ".join(effects) or "is harmless"
