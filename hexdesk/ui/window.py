"""The main window, which builds all the other parts and connects them."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QSizePolicy, QWidget

from hexdesk.files.campaign.format import stem
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.ui.canvas.minimap import Minimap
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.theme import THEMES
from hexdesk.ui.features.campaign.commands import campaign_commands
from hexdesk.ui.features.campaign.party_tokens import show_tokens
from hexdesk.ui.features.exporting.commands import export_commands
from hexdesk.ui.features.files.file_menu import FileMenu
from hexdesk.ui.features.generate.commands import generate_commands
from hexdesk.ui.features.help.commands import help_commands
from hexdesk.ui.features.help.welcome_notice import WelcomeNotice
from hexdesk.ui.features.importing.commands import import_commands
from hexdesk.ui.features.key.commands import key_commands
from hexdesk.ui.features.maps.commands import map_commands
from hexdesk.ui.features.maps.navigator import MapNavigator
from hexdesk.ui.features.movers.feature import Movers
from hexdesk.ui.features.pictures.commands import picture_commands
from hexdesk.ui.features.players.commands import player_commands
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.features.players.showing_notice import ShowingNotice
from hexdesk.ui.features.safety.commands import safety_commands
from hexdesk.ui.features.safety.crash_handler import CrashHandler
from hexdesk.ui.features.standing.controller import StandingController
from hexdesk.ui.features.upkeep.commands import upkeep_commands
from hexdesk.ui.modes.design.mode import design_mode
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.mode import plan_mode
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.mode import play_mode
from hexdesk.ui.shell.keyboard_cursor import KeyboardCursor
from hexdesk.ui.shell.link_follower import LinkFollower
from hexdesk.ui.shell.map_display import display_maps
from hexdesk.ui.shell.menus import Menus
from hexdesk.ui.shell.mode_switch import ModeSwitch
from hexdesk.ui.shell.restore_state import restore_state
from hexdesk.ui.shell.status_bar import StatusBar
from hexdesk.ui.shell.toast import Toast
from hexdesk.ui.shell.tool_host import ToolHost
from hexdesk.ui.shell.top_bar import top_bar
from hexdesk.ui.shell.typing_guard import TypingGuard
from hexdesk.ui.shell.undo_commands import UndoKeys, undo_commands
from hexdesk.ui.shell.view_menu import STRIP_COMMANDS, view_commands
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import column, escape_mnemonics, panel, plain_tooltip, row, strip_height, tool_bar
from hexdesk.ui.widgets.tab_order import set_tab_order

_WINDOW_FRAME = QSize(8, 40)  # room for the title bar, whose size is not known before it is shown


class MainWindow(QMainWindow):
    """The GM's window: the map, with the modes' tools and docks and every feature's commands."""

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.settings = settings
        self.session = session = Session(Campaign(maps=(Map.new(30, 20),)))
        session.setParent(self)  # so that its timers and jobs end with the window
        self.view = MapView()
        display_maps(session, self.view)
        self.minimap = Minimap(self.view)
        self.toast = Toast(self.view)
        self.tool_host = ToolHost(session, self.view)
        self.keyboard_cursor = KeyboardCursor(session, self.view, self.tool_host)
        self.link_follower = LinkFollower(session, self.view, self.tool_host, self.keyboard_cursor)
        self.navigator = MapNavigator(session, self.view, settings)
        self.files = FileMenu(self, session, settings)
        self.plan_controller = PlanController(session)
        self.player_screen = PlayerScreenController(session, self.view)
        self.movers = Movers(session, self.view, self.tool_host)
        play_controller = PlayController(session, self.movers.controller.tracker)
        self.movers.controller.tracker.caught_up.connect(self.player_screen.schedule_refresh)
        modes = (
            self.movers.with_tool(design_mode(session, self.view)),
            plan_mode(self.plan_controller, self.view, play_controller.travel_route),
            self.movers.with_tool(play_mode(play_controller, self.view, self.player_screen)),
        )
        self.modes = ModeSwitch(self, modes, self.tool_host)
        self.typing = TypingGuard(self, self.view, self.modes, self.tool_host, self.keyboard_cursor)
        self.movers.hide_on_other_days(show_tokens(session, self.view))
        self.menus = Menus(self.menuBar(), self.modes.run_command)
        self.menus.build(self._commands())
        self.navigator.use_commands(self.menus)
        self._welcome = WelcomeNotice(session, self.menus.actions["Manual"].trigger)
        self._closing = False
        UndoKeys(self)
        self._lay_out()
        session.message_posted.connect(self.toast.show_message)
        session.history_changed.connect(self._update_undo_and_title)
        session.inspect_requested.connect(self.modes.enter_design)
        self.movers.use_modes(self.modes)
        self.modes.tool_changed.connect(self._show_route_in_design)
        session.about_to_close_campaign.connect(self.modes.reset_tools)
        restore_state(self.modes, settings)
        self._update_undo_and_title()
        self.view.setFocus()

    def install_crash_handler(self) -> None:
        """Takes over the handling of unexpected exceptions, for the whole process."""
        CrashHandler(self, self.session, self.tool_host, self.files.autosave).install()

    def welcome_newcomer(self) -> None:
        """The sample's map is left clear, since its story means nothing to a newcomer yet."""
        self._standing.skip_greeting()
        self._welcome.greet()

    def _show_route_in_design(self) -> None:
        self.plan_controller.shows_line_when_inactive = self.modes.designing

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.modes.rail.fit_to_width(self.width())
        super().resizeEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        set_tab_order(self.centralWidget(), self.modes.docks)
        # Qt also calls this when the focused control is hidden or disabled, and reports that as a Tab.
        control = self.focusWidget()
        self.keyboard_cursor.shows_on_tab = not control or (control.isVisible() and control.isEnabled())
        return super().focusNextPrevChild(forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.tool_host.end_drag()
        if not self._closing and self.files.has_unsaved_work():
            event.ignore()
            self.files.confirm_leaving(self._close_without_asking)
            return
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("layout", self.saveState())
        self.settings.setValue("minimap", not self.minimap.isHidden())

    def _close_without_asking(self) -> None:
        self._closing = True
        self.close()

    def _commands(self) -> list[Command]:
        context = WindowContext(
            window=self,
            session=self.session,
            settings=self.settings,
            view=self.view,
            modes=self.modes,
            tool_host=self.tool_host,
            keyboard_cursor=self.keyboard_cursor,
            menus=self.menus,
            confirm_leaving=self.files.confirm_leaving,
            open_file=self.files.confirm_and_open,
        )
        self._standing = StandingController(context, self.movers.controller.tracker)
        return [
            *self.files.commands(),
            *import_commands(context),
            *generate_commands(context),
            *export_commands(context, self.plan_controller),
            *safety_commands(self.files.restorer),
            *undo_commands(self.session),
            *view_commands(context, self.minimap),
            self.link_follower.command(),
            *map_commands(context, self.navigator),
            *key_commands(context),
            self._standing.command(),
            *campaign_commands(self, self.session),
            *self.movers.commands(),
            *upkeep_commands(self, self.session),
            *player_commands(context, self.player_screen),
            *picture_commands(context, self.minimap),  # after importing, so that it sees a drop first
            *help_commands(context),
            *(command for mode in self.modes.modes for command in mode.commands),
        ]

    def _lay_out(self) -> None:
        self._finish_menus()
        self.addToolBar(top_bar(self.menus, self.modes.mode_actions))
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self.modes.rail)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        showing = ShowingNotice(self.session, self.player_screen)
        maps = row(self.navigator.panel, self.view)
        maps.setSpacing(0)
        notices = self._welcome, showing, *self.files.notices
        centre = column(self._options_strip(), self.navigator.bar, maps, self.movers.slider, *notices)
        centre.setSpacing(0)
        centre.setStretchFactor(maps, 1)
        self.setCentralWidget(panel(centre))

        dock = QDockWidget("Dock")
        dock.setObjectName("dock")
        dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(self.modes.docks)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        self.resizeDocks([dock], [380], Qt.Orientation.Horizontal)

        status = StatusBar(self.session)
        self.setStatusBar(status)
        self.modes.tool_changed.connect(status.show_tool)
        self.tool_host.pointed.connect(status.show_pointer)

        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - _WINDOW_FRAME))
        geometry, layout = (self.settings.value(key) for key in ("geometry", "layout"))
        # Qt refuses a geometry that was saved on a screen of another size.
        self.geometry_restored = isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)
        if isinstance(layout, QByteArray):
            self.restoreState(layout)
        self.minimap.setVisible(bool(self.settings.value("minimap", True, bool)))

    def _finish_menus(self) -> None:
        """Adds the entries that are not commands."""
        file_menu, view_menu = self.menus.menus["File"], self.menus.menus["View"]
        after_open = file_menu.actions()[file_menu.actions().index(self.menus.actions["Open…"]) + 1]
        file_menu.insertMenu(after_open, self.files.recent)
        file_menu.insertMenu(after_open, self.files.samples_menu)
        view_menu.insertActions(view_menu.actions()[0], self.modes.mode_actions.actions())
        self.menus.make_exclusive(THEMES.values())
        self.menus.assign_mnemonics()
        self.menus.align_entries()

    def _options_strip(self) -> QWidget:
        """The strip above the map, with the tool's options and the zoom buttons."""
        buttons = tool_bar("view", 18)
        buttons.addActions([self.menus.actions[name] for name in STRIP_COMMANDS])
        self.modes.options.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(self.modes.options, buttons)
        layout.setStretch(0, 1)
        strip = panel(layout)
        strip.setObjectName("strip")
        strip.setFixedHeight(strip_height(self))
        return strip

    def _update_undo_and_title(self) -> None:
        document, file = self.session.document, self.session.file
        transaction = self.session.transaction
        for verb, name in (("Undo", document.undo_name), ("Redo", document.redo_name)):
            action = self.menus.actions[verb]
            # A drag in progress is not in the history yet, but Ctrl+Z must reach it.
            mid_drag = verb == "Undo" and bool(transaction and transaction.is_open)
            action.setEnabled(bool(name) or mid_drag)
            action.setText(f"&{verb}: {escape_mnemonics(name)}" if name else f"&{verb}")
            action.setToolTip(plain_tooltip(f"{verb}: {name}" if name else verb))
        name = self.session.campaign.name or "Untitled"
        title = f"{name} ({file.name})" if file and stem(file) != name else name
        self.setWindowTitle(f"{title.replace('[*]', '[*][*]')}[*] – Hexdesk")
        self.setWindowModified(document.modified)
