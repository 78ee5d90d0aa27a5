"""What exporting needs to know of Plan mode."""

from typing import Protocol

from hexdesk.model.route import Route


class RouteSource(Protocol):
    """The routes on the map in view, and the one that is being planned."""

    @property
    def routes(self) -> list[Route]: ...

    @property
    def route(self) -> Route: ...
