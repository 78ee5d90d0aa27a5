"""Fog, and the other marks of what a party knows."""

from hexdesk.render.fog.players_page import paint_fogged_page, split_at_fog
from hexdesk.render.fog.unseen_hexes import draw_fog

__all__ = ["draw_fog", "paint_fogged_page", "split_at_fog"]
