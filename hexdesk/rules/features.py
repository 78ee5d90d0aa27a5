"""The checks of a GM's own feature, under any rulebook."""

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
    feature = step.there.feature
    if not feature or not feature.skill:
        return []
    checks = [
        march.skill_check(member, feature.skill, feature.dc) for member in march.taking_part(step.choices)
    ]
    return checks if march.understands(feature) else [replace(check, secret="wholly") for check in checks]


def roll_for_the_gm(march: March, checks: list[Check], go: Mask) -> None:
    """Rolls whose failure stops travel, for the GM to say what comes of it."""
    results = march.table.roll(*((check, go) for check in checks))
    if march.live:
        failed: dict[str, list[str]] = {}
        for check, result in zip(checks, results, strict=True):
            if result.degree < SUCCESS:
                failed.setdefault(check.skill, []).append(check.who)
        if news := "; ".join(f"{listed(names)} failed {skill}" for skill, names in failed.items()):
            march.interruption = f"{news}. What comes of it is yours to say."


def described(feature: Feature) -> str:
    return feature.name or "A strange feature"


def study_actions(march: March) -> list[Action]:
    nearby = ((at, march.land.ground(at).feature) for at in (march.at, *march.land.neighbours(march.at)))
    return [
        Action(Move(do="study", to=at), f"Study {feature.name or march.land.world.number(at)}")
        for at, feature in nearby
        if feature and not march.understands(feature)
    ]


def study(march: March, step: Step) -> Task:
    feature = step.there.feature
    if not feature or march.understands(feature) or march.land.layout.distance(step.origin, step.target) > 1:
        raise Refused("There is nothing here that the party does not understand.")

    def attempt(go: Mask) -> None:
        checks = [march.skill_check(i, feature.understand_skill, feature.understand_dc) for i in march.active]
        best = max(checks, key=lambda check: -1 if check.base is None else check.chance())
        if march.table.roll((best, go))[0].degree < SUCCESS:
            march.table.note("The party can make nothing of it.")
            return
        march.understood.append(step.target)
        effects = (
            "cannot be passed" * feature.barrier,
            "slows travel" * bool(feature.cost),
            f"calls for {feature.skill}" * bool(feature.skill),
        )
        march.table.note(f"{described(feature)} {' and '.join(filter(None, effects)) or 'is harmless'}.")

    return Task(march.at, "Study", [Once(attempt)])
