"""Who and what travels with a party, while it is on the move: its members and its transports."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Member, Party, Transport
from hexdesk.rules.checks import Table
from hexdesk.rules.land import Land
from hexdesk.rules.passage import afloat, is_ship
from hexdesk.rules.trials import Each, Mask, either, least, most, pick

MOST_POINTS = 9999  # of HP or the like, either way, that a sheet holds
_ONE_TRAVELLER = (Member(name="The party"),)


class Company:
    """Members go by their place in the party."""

    def __init__(self, party: Party, land: Land, table: Table) -> None:
        assert party.at is not None
        self.party, self.land, self.table, self.live = party, land, table, table.live
        self.at = party.at
        self.members = party.members or _ONE_TRAVELLER
        self.active = [index for index, member in enumerate(self.members) if member.status == "active"]
        if not self.active:
            raise Refused(f"Nobody in {party.name} is active. Change a member’s status on the party sheet.")
        self.hp: list[Each] = [member.hp for member in self.members]
        self.damage: Each = 0
        self.using = party.transport(party.using)
        self.left = {transport.name: transport.at for transport in party.transports if transport.at}
        self._holders: dict[str, int] = {}

    def record(self) -> Party:
        """The party as it now is."""
        party = self.party
        members = tuple(
            member if hp == member.hp else replace(member, hp=hp, max_hp=member.full_hp)
            for member, hp in zip(party.members, self.hp, strict=False)
        )
        transports = tuple(replace(each, at=self.left.get(each.name)) for each in party.transports)
        using = self.using.name if self.using else None
        return replace(party, at=self.at, using=using, members=members, transports=transports)

    # Members

    @classmethod
    def lowest(cls, vital: str, full: int) -> int:
        """How low the rulebook lets "hp", or another of its vitals, go."""
        raise NotImplementedError

    def holder(self, role: str, skill: Callable[[int], int | None]) -> int:
        """The member whom the GM gave a role, or else the best at its skill."""
        if role not in self._holders:
            named = self.named(self.party.roles.get(role))
            best = max(self.active, key=lambda member: -999 if (level := skill(member)) is None else level)
            self._holders[role] = best if named is None else named
        return self._holders[role]

    def named(self, name: str | None) -> int | None:
        return next((i for i in self.active if self.members[i].name == name), None) if name else None

    def names(self, masks: dict[int, Mask]) -> tuple[str, ...]:
        """For saving a flag that each member has."""
        return tuple(self.members[member].name for member, mask in masks.items() if mask)

    def by_name(self, counts: dict[int, Each]) -> dict[str, int]:
        return {self.members[member].name: count for member, count in counts.items() if count}

    def taking_part(self, choices: Any) -> list[int]:
        if choices.waive:
            return []
        return [member for member in self.active if self.members[member].name not in choices.excused]

    def hurt(self, member: int, amount: Each, go: Mask, how: str) -> None:
        amount = pick(go, amount, 0)
        self.damage = self.damage + amount
        if self.hp[member] is not None:
            floor = self.lowest("hp", self.members[member].full_hp or 0)
            self.hp[member] = most(self.hp[member] - amount, floor)
        if self.live and go:
            left = "" if self.hp[member] is None else f" ({self.hp[member]} HP left)"
            self.table.note(f"{self.members[member].name} {how}, and takes {amount} damage{left}.")

    def heal(self, member: int, amount: int, go: Mask) -> None:
        if (hp := self.hp[member]) is not None:
            self.hp[member] = most(hp, least(hp + pick(go, amount, 0), self.members[member].full_hp))

    def fallen(self) -> dict[int, Mask]:
        """Whether each active member who has HP is at 0 or less."""
        return {member: self.hp[member] <= 0 for member in self.active if self.hp[member] is not None}

    def down(self) -> Mask:
        return either(self.fallen().values())

    # Transports

    @property
    def afloat(self) -> bool:
        return self.using is not None and afloat(self.using, self.land.ground(self.at))

    def with_party(self) -> list[Transport]:
        return [transport for transport in self.party.transports if transport.name not in self.left]

    def ride(self, transport: Transport | None, into: Hex | None = None) -> None:
        """Changes transport, here or on stepping `into` a hex. A ship stays where the party leaves it."""
        if transport is self.using:
            return
        if self.using and is_ship(self.using):
            if not self.afloat and transport is None:  # it was still ashore, so nothing is left behind
                self.using = None
                return
            self.left[self.using.name] = self.at
        if transport:
            self.left.pop(transport.name, None)
        self.using = transport
        if transport and is_ship(transport) and not afloat(transport, self.land.ground(into or self.at)):
            return  # only chosen: the step onto the water boards it
        self.table.note(f"Went on with {transport.name}." if transport else "Went on afoot.")

    def leave(self, transports: list[Transport]) -> None:
        for transport in transports:
            self.left[transport.name] = self.at
            self.table.note(f"Left {transport.name} at {self.land.world.number(self.at)}.")
