"""Keeps the GM's view showing the session's map, each map as it was last left."""

from PySide6.QtCore import QPointF

from hexdesk.grid import Hex
from hexdesk.ui.canvas.bring_into_view import show_readably
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.map_history import Camera
from hexdesk.ui.core.session import Session


def display_maps(session: Session, view: MapView) -> None:
    """Call this before connecting anything else, so that the map is updated before docks and overlays."""

    def show_map() -> None:
        view.show_snapshot(session.snapshot)

    def remember_camera() -> None:
        centre = view.visible_rect().center()
        camera = None if view.shows_opening_view else Camera(view.scale_factor, (centre.x(), centre.y()))
        session.map_history.cameras[session.hex_map.id] = camera

    def show_another_map() -> None:
        show_map()
        if camera := session.map_history.cameras.get(session.hex_map.id):
            view.look_at(QPointF(*camera.centre), camera.scale)
        else:
            view.show_opening_view()

    def show_hex(at: Hex) -> None:
        show_readably(view, session.hex_map.layout.centre(at))

    show_another_map()
    session.about_to_change_map.connect(remember_camera)
    session.map_changed.connect(show_another_map)
    session.changed.connect(show_map)
    session.hex_requested.connect(show_hex)
