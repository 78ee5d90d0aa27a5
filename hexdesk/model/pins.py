"""Pins: the keyed places on a site's picture."""

from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import GmNotes, Name, Notes, Record, Visibility

Share = Annotated[float, Meta(ge=0, le=1)]


class Pin(Record, frozen=True, kw_only=True):
    """A place on a site's picture, such as a room. It lies at the same shares of the players' picture."""

    name: Name = ""
    x: Share = 0.5  # of the picture's width, from the left
    y: Share = 0.5  # of its height, from the top
    visibility: Annotated[
        Visibility,
        Meta(
            description="Obvious: on the players’ picture. Hidden or secret: only once you reveal it.",
            extra={"choices": "pin visibilities"},
        ),
    ] = "obvious"
    found_by: tuple[str, ...] = ()
    notes: Notes = ""
    gm_notes: GmNotes = ""
