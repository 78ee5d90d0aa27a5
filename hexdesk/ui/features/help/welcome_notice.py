"""The bar that greets a newcomer."""

from collections.abc import Callable

from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import icon_button
from hexdesk.ui.widgets.notice import Notice

_WELCOME = "This is a sample: change what you like. New, Import and Generate start a map of your own."


class WelcomeNotice(Notice):
    """A bar under the map, until it is closed or another campaign is opened."""

    def __init__(self, session: Session, open_manual: Callable[[], object]) -> None:
        super().__init__("Welcome", "Open the manual", open_manual, "hand-wave-outline")
        self.setProperty("role", "welcome")
        self.add_button(icon_button("Close this message", self.hide, "close"))
        session.opened.connect(self.hide)

    def greet(self) -> None:
        self.warn(_WELCOME)
