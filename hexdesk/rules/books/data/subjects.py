"""The members whom a rule concerns. Usually they share one mask, which is then worked on only once."""

from hexdesk.model.rulebook_data import Condition
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.core.trial_arithmetic import TrialMask, any_, any_of

Subjects = dict[int, TrialMask]  # by member, the trials in which it concerns them; no mask is empty


def _distinct(subjects: Subjects) -> dict[int, TrialMask]:
    return {id(mask): mask for mask in subjects.values()}


def anyone(subjects: Subjects) -> TrialMask:
    """The trials in which it concerns somebody."""
    return any_of(_distinct(subjects).values())


def narrowed(subjects: Subjects, mask: TrialMask) -> Subjects:
    if isinstance(mask, bool):
        return subjects if mask else {}
    if len(distinct := _distinct(subjects)) == 1:
        (old,) = distinct.values()
        shared = both(old, mask)
        return dict.fromkeys(subjects, shared) if any_(shared) else {}
    kept = {key: each for key, old in distinct.items() if any_(each := both(old, mask))}
    return {member: kept[id(old)] for member, old in subjects.items() if id(old) in kept}


def satisfying(subjects: Subjects, facts: Facts, condition: Condition) -> Subjects:
    """Those for whom a condition holds."""
    if not facts.book.is_personal_condition(condition):
        return narrowed(subjects, facts.holds(condition))
    masks = {member: both(mask, facts.of(member).holds(condition)) for member, mask in subjects.items()}
    return {member: mask for member, mask in masks.items() if any_(mask)}
