"""The dialog that starts the live view, and shows its address."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QSizePolicy, QWidget

from hexdesk.errors import HexdeskError
from hexdesk.live.addresses import NO_NETWORK, THIS_COMPUTER, USUAL_PORT, network_addresses
from hexdesk.ui.features.players.qr_code import QrCode
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.features.players.share_controller import ShareController
from hexdesk.ui.widgets import (
    STRETCH,
    DropDown,
    button,
    column,
    label,
    message_box,
    number_box,
    panel,
    row,
    set_text_or_hide,
)

_WIDTH = 480
_INTRODUCTION = (
    "Phones, tablets and televisions on your network can follow the players’ screen in a browser. "
    "They get only what the party knows, and can change nothing."
)


class ShareDialog(QDialog):
    """Before sharing it has the network and the port; while sharing, the address and who is watching."""

    def __init__(self, parent: QWidget, share: ShareController, screen: PlayerScreenController) -> None:
        super().__init__(parent)
        self._share, self._screen = share, screen
        self.setWindowTitle("Live view")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._settings_page, self._address_page = self._make_settings_page(), self._make_address_page()
        self._warning = label(role="warning", wrap=True)
        self._warning.setFixedWidth(_WIDTH)
        self._start = button("&Share", lambda: self._attempt(self._start_sharing))
        self._stop = button("S&top sharing", share.stop)
        self._replace = button("&New address…", self._ask_before_replacing)
        self._close = button("Close", self.reject)
        buttons = row(self._stop, self._replace, STRETCH, self._start, self._close)
        layout = column(self._settings_page, self._address_page, self._warning, buttons)
        layout.setContentsMargins(14, 14, 14, 12)
        layout.setSpacing(12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        share.changed.connect(self._refresh)
        self._refresh()

    def _make_settings_page(self) -> QWidget:
        self._host = self._share.last_host  # the GM's choice, which counts while this computer has it
        self._shown_host = THIS_COMPUTER
        self._network = DropDown("Network", self._choose_host)
        self._port = number_box("Port", 1024, 65535, self._share.last_port or USUAL_PORT)
        self._port.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        form = QFormLayout()
        form.addRow("Net&work", self._network)
        form.addRow("&Port", self._port)
        layout = column(label(_INTRODUCTION, wrap=True), form)
        layout.setSpacing(12)
        page = panel(layout)
        page.setFixedWidth(_WIDTH)
        return page

    def _make_address_page(self) -> QWidget:
        self._code = QrCode()
        self._viewers = label(role="title")
        self._address = label(role="strong")
        self._address.setAccessibleName("Address")
        self._address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._copy = button("&Copy the address", self._copy_address, "content-copy")
        words = column(
            self._viewers,
            label("Players join the same Wi-Fi, and point a camera at the code.", wrap=True),
            label("If a phone cannot connect, let Hexdesk through your firewall.", "quiet", wrap=True),
            label("Sharing goes on when you close this.", "quiet", wrap=True),
            STRETCH,
            row(self._copy, STRETCH),
        )
        top = row(self._code, words)
        top.setSpacing(14)
        layout = column(top, self._address)
        layout.setSpacing(12)
        page = panel(layout)
        page.setMinimumWidth(_WIDTH)
        return page

    def _refresh(self) -> None:
        server, was_sharing = self._share.server, self._stop.isVisible()
        for widget in (self._settings_page, self._start):
            widget.setVisible(server is None)
        for widget in (self._address_page, self._stop, self._replace):
            widget.setVisible(server is not None)
        if server:
            self._viewers.setText(self._share.viewers_text)
            self._address.setText(server.url)
            self._code.set_text(server.url)
        else:
            self._list_networks()
        set_text_or_hide(self._warning, self._warning_text())
        if was_sharing != bool(server) or not self.isVisible():
            usual = self._close if server else self._start
            usual.setDefault(True)
            usual.setFocus()

    def _list_networks(self) -> None:
        choices = {each.host: f"{each.interface} ({each.host})" for each in network_addresses()}
        choices[THIS_COMPUTER] = "This computer only"
        self._shown_host = self._host if self._host in choices else next(iter(choices))
        self._network.set_choices(list(choices.items()), self._shown_host)

    def _warning_text(self) -> str:
        server, hosts = self._share.server, [each.host for each in network_addresses()]
        if server and server.host not in (*hosts, THIS_COMPUTER):
            return f"This computer no longer has the address {server.host}. Stop sharing, and share again."
        if not hosts:
            return f"{NO_NETWORK} Until then only this computer can open the live view."
        if server and server.host == THIS_COMPUTER:
            return "Only this computer can open this address. For phones, stop and choose a network."
        if server and not self._screen.party:
            return "No party is on the players’ screen, so they see nothing yet."
        return ""

    def _choose_host(self, host: str) -> None:
        self._host = self._shown_host = host

    def _start_sharing(self) -> None:
        self._share.start(self._shown_host, self._port.value())
        self._share.remember(self._host, self._port.value())

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except HexdeskError as error:
            set_text_or_hide(self._warning, str(error))

    def _copy_address(self) -> None:
        QGuiApplication.clipboard().setText(self._address.text())

    def _ask_before_replacing(self) -> None:
        message_box(
            self,
            "Replace the address?",
            "The old one stops working at once, for everyone. Each player then scans the new code.",
            {"Replace": lambda: self._attempt(self._share.replace_address), "Cancel": None},
            "help-circle-outline",
        )
