"""What the GM can do to a member in Play: change their status, level them up, and let another join."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from hexdesk.errors import Refused
from hexdesk.model.party import Member, MemberStatus
from hexdesk.play.members import level_of, one_level_up
from hexdesk.play.party_edits import with_level_gained, with_member, with_newcomer
from hexdesk.ui.features.campaign.party_sheet import PartySheetDialog
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.prompt_requests import Question
from hexdesk.ui.modes.play.tracks_panel import change_track
from hexdesk.ui.widgets import escape_mnemonics

JOIN_TEXT = "Someone joins…"
_NEWCOMER_FIELDS = ("name", "level", "max_hp", "speed", "move", "rate")  # the rest wait for the sheet
_STATUSES: tuple[MemberStatus, ...] = ("active", "carried", "absent")


def member_named(controller: PlayController, name: str) -> Member:
    return next(member for member in controller.party.members if member.name == name)


def set_status(controller: PlayController, name: str, status: MemberStatus) -> None:
    member = replace(member_named(controller, name), status=status)
    controller.edit_party(f"{name} is {status}", partial(with_member, member=member, in_play=True))
    if member.has_left:
        controller.session.show_message(f"{name} is {status}. Their sheet is kept, and Undo takes it back.")


def start_joining(controller: PlayController) -> None:
    def join(member: Member) -> None:
        if not member.name.strip():
            raise Refused("Give the newcomer a name.")
        joined = with_newcomer(controller.session.campaign, controller.party, member)
        controller.apply_result(f"{member.name.strip()} joins", joined)

    controller.prompt_request = Question("Someone joins", Member(name=""), _NEWCOMER_FIELDS, "Join", join)


def fill_member_menu(menu: QMenu, controller: PlayController, name: str) -> None:
    member, rulebook = member_named(controller, name), controller.session.rulebook
    for status in _STATUSES:
        action = menu.addAction(
            status.capitalize(), controller.make_slot(set_status, controller, name, status)
        )
        action.setCheckable(True)
        action.setChecked(status == member.status)
    menu.addSeparator()
    for track in rulebook.tracks:
        if track.title and track.of == "member":
            more = getattr(rulebook.section(member), track.id) + 1
            slot = controller.make_slot(change_track, controller, track, name, more)
            menu.addAction(escape_mnemonics(f"{track.title} +1"), slot).setEnabled(more <= track.max)
    level = level_of(rulebook, one_level_up(rulebook, member))
    menu.addAction(
        "Gains a &level" if level is None else f"Reaches &level {level}",
        controller.make_slot(_level_up, controller, name),
    )
    menu.addAction("&Retires", controller.make_slot(set_status, controller, name, "retired"))
    menu.addAction("&Dies", controller.make_slot(set_status, controller, name, "dead"))
    menu.addSeparator()
    fill_joining_menu(menu, controller)
    window = menu.parentWidget().window()
    menu.addAction("Party &sheet…", lambda: PartySheetDialog(window, controller.session).open())


def fill_joining_menu(menu: QMenu, controller: PlayController) -> None:
    """Adds the ways for the party to grow: a newcomer, or one of the dead or retired."""
    menu.addAction(JOIN_TEXT, controller.make_slot(start_joining, controller))
    if gone := [member for member in controller.party.members if member.has_left]:
        back = menu.addMenu("&Bring back")
        for member in gone:
            back.addAction(
                escape_mnemonics(f"{member.name} ({member.status})"),
                controller.make_slot(set_status, controller, member.name, "active"),
            )


def _level_up(controller: PlayController, name: str) -> None:
    controller.edit_party(
        f"{name} gains a level", partial(with_level_gained, member=member_named(controller, name))
    )
    controller.session.show_message(controller.party.journal[-1].text)
