"""The bar that tells the GM what the players are being shown."""

from hexdesk.editing.pictures import SiteOnMap
from hexdesk.knowledge.players_view.pictures import Slide
from hexdesk.model.note_images import without_images
from hexdesk.model.note_links import without_links
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.shown_to_players import ShownNote
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.forms.show_buttons import TAKE_DOWN
from hexdesk.ui.widgets.notice import Notice

_MAX_QUOTED = 40  # characters


class ShowingNotice(Notice):
    """A bar under the map for as long as a picture or a note is up, with a button that takes it down."""

    def __init__(self, session: Session, controller: PlayerScreenController) -> None:
        super().__init__("Showing the players", TAKE_DOWN, self._take_down, "monitor-eye")
        self._showing, self._controller = session.showing, controller
        controller.changed.connect(self._refresh)
        self._showing.changed.connect(self._refresh)

    def _take_down(self) -> None:
        if self._showing.subject:
            self._showing.take_down()
        else:
            self._controller.set_options(frozen=False)

    def _refresh(self) -> None:
        self.button.setText(TAKE_DOWN if self._showing.subject else "Unfreeze")
        self.warn(self._sentence())

    def _sentence(self) -> str:
        subject, options, slide = self._showing.subject, self._controller.options, self._controller.slide
        if subject is None:
            is_held = slide and options.frozen
            return f"The players’ screen is frozen on {_slide_text(slide)}." if slide and is_held else ""
        what = _subject_text(subject)
        if options.frozen and slide != self._controller.wanted_slide():
            held = _slide_text(slide) if slide else "their map"
            return f"The players’ screen is frozen on {held}. Unfreeze it to show {what}."
        if options.blank:
            return f"The players’ screen is blank. Behind it is {what}."
        if not self._controller.is_in_use:
            return f"The player window is closed. It will open on {what}."
        return f"The players are being shown {what}."


def _subject_text(subject: ShownNote | SiteOnMap) -> str:
    if isinstance(subject, ShownNote):
        return _note_text(subject.text)
    return f"the picture of {_shortened(subject.site.name) or 'a site'}"


def _slide_text(slide: Slide) -> str:
    return (
        f"the picture of {_shortened(slide.title) or 'a site'}" if slide.picture else _note_text(slide.note)
    )


def _note_text(note: str) -> str:
    words = _shortened(without_links(without_images(note)).replace("*", "").replace("#", ""))
    return f"the note “{words}”" if words else "a note’s picture"


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED].rstrip()}…"
