"""Menus, dialogs and panels that belong to no single mode."""
