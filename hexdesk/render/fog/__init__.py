"""Fog, and the other marks of what a party knows."""

from hexdesk.render.fog.mist import draw_fog
from hexdesk.render.fog.page import fogged, paint_fogged_page

__all__ = ["draw_fog", "fogged", "paint_fogged_page"]
