"""Turns a travel state back into the party's records, and into what `hexdesk play` prints."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from hexdesk.model.party import Party
from hexdesk.model.record import with_section
from hexdesk.model.supplies import MAX_SUPPLY
from hexdesk.numbers import rounded
from hexdesk.rules.core.trial_arithmetic import single_int

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState


def with_saved_state(state: DataState, party: Party) -> Party:
    def tracks_of(owner: int | None) -> dict[str, int]:
        return {id: single_int(value) for (id, each), value in state.tracks.items() if each == owner}

    members = []
    for index, member in enumerate(party.members):
        sheet = replace(state.sheets[index], **tracks_of(index))
        members.append(member if sheet == state.sheets[index] else with_section(member, state.key, sheet))
    saved = replace(
        state.saved,
        today=state.today.to_record(),
        step=state.step_progress,
        action=state.action_progress,
        enter_cover=state.enter_cover,
        marks=state.marks,
        **state.choices,
        **tracks_of(None),
    )
    supplies = party.supplies
    for kind, amount in state.gathered.items():
        if supplies and (stock := getattr(supplies, kind)) is not None:
            supplies = replace(supplies, **{kind: min(max(stock + amount, 0), MAX_SUPPLY)})
    return with_section(replace(party, members=tuple(members), supplies=supplies), state.key, saved)


def status_of(state: DataState) -> dict[str, object]:
    tracks: dict[str, Any] = {}
    for (id, member), value in state.tracks.items():
        if state.book.tracks[id].title:
            tracks[id] = value if member is None else tracks.get(id, {}) | {state.members[member].name: value}
    return {
        "left": rounded(state.day_budget().left),
        "unit": state.unit,
        "choices": state.choices,
        "tracks": tracks,
    }
