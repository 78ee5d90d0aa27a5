"""The window's own parts: menus, bars, the tool rail and keyboard handling."""
