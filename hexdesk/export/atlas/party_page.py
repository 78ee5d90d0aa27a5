"""The atlas's page for the party: the date, where it is, its members and its supplies."""

from collections.abc import Iterator

from hexdesk.export.atlas.markup import Content, Html, element, facts_line, labelled, page, row, row_list
from hexdesk.export.atlas.writer import Writer
from hexdesk.model.map_weather import weather_over
from hexdesk.model.moons import moon_phases, moons_text
from hexdesk.model.note_targets import LinkTarget
from hexdesk.model.party import Member, Party
from hexdesk.model.weather import weather_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.wording import join_facts


def today_facts(writer: Writer, party: Party) -> tuple[str, str, str]:
    """The date, the weather and the moons. Each may be empty."""
    campaign, hex_map = writer.campaign, writer.campaign.map_by_id(party.map)
    weather = weather_text(weather_over(campaign, hex_map, party.day))
    moons = "" if hex_map.underground else moons_text(moon_phases(campaign.calendar, party.day))
    return date_text(campaign, party.day), weather.capitalize(), moons


def party_page(writer: Writer, party: Party) -> Html:
    return page(
        "party",
        party.name or "The party",
        facts_line(*today_facts(writer, party)),
        _whereabouts(writer, party),
        _supplies(party),
        row_list("Members", (_member_row(member) for member in party.members), "members"),
        labelled("Travels with", (transport.name for transport in party.transports if not transport.at)),
        class_="chapter",
    )


def _whereabouts(writer: Writer, party: Party) -> Html:
    if party.at is None:
        return element("p", "Lost.") if party.lost else Html()
    place = writer.link_to(LinkTarget(writer.campaign.map_by_id(party.map), party.at))
    lost = "Lost, and really at" if writer.for_gm else "Lost, but perhaps at"
    return labelled(lost if party.lost else "Now at", [place])


def _supplies(party: Party) -> Iterator[Content]:
    if not (supplies := party.supplies):
        return
    amounts = {"Rations": supplies.rations, "Water": supplies.water, "Feed": supplies.feed}
    counted = [
        element("div", element("dt", name), element("dd", f"{amount:,}"))
        for name, amount in amounts.items()
        if amount is not None
    ]
    if counted:
        yield element("h3", "Supplies"), element("dl", counted, class_="supplies")


def _member_row(member: Member) -> Html:
    status = "" if member.status == "active" else member.status.capitalize()
    if member.has_left or member.hp is None or not member.full_hp:
        return row("", member.name, status)
    gauge = element("progress", value=max(0, member.hp), max=member.full_hp, aria_hidden="true")
    return row("", member.name, join_facts(f"{member.hp} of {member.full_hp} HP", status), gauge)
