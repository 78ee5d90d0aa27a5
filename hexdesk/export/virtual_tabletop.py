"""Aligns an image with the hex grid of virtual tabletops, and gives the settings to enter in each."""

from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, HexRect, Layout
from hexdesk.render.core.shapes import scene_rect_of

DEFAULT_VTT_HEX_SIZE = 140  # twice Roll20's cell
_ROLL20_CELL = 70
_INSTRUCTIONS = {
    "foundry": "Foundry: grid type {grid}; grid size {size}; scene {width} × {height} pixels.",
    "roll20": "Roll20: grid type {grid}; put the image at the top left, {width} × {height} pixels large.",
    "owlbear": "Owlbear Rodeo: grid type {grid}; image dpi {size}.",
}


def grid_aligned_rect(hex_rect: HexRect) -> QRectF:
    """The rectangle to export so that the hexes fall on a virtual tabletop's grid.

    A tabletop shifts its second column or row. A map that shifts its first starts one hex further in.
    """
    rect, layout = scene_rect_of(hex_rect), hex_rect.layout
    node_x, node_y = layout.hex_node(hex_rect.hex(0, 0))
    if (node_y if layout.flat else node_x) % 2 == 0:
        return rect
    x, y = layout.centre(hex_rect.hex(0, 0))
    if layout.flat:
        rect.setTop(y - 1.5 * ACROSS)
    else:
        rect.setLeft(x - 1.5 * ACROSS)
    return rect


def settings(layout: Layout, hex_size: int, width: int, height: int) -> dict[str, dict[str, str | int]]:
    """The values to enter in each virtual tabletop, by its name."""
    flat, roll20_scale = layout.flat, _ROLL20_CELL / hex_size
    return {
        "foundry": {
            "grid": f"Hexagonal {'Columns' if flat else 'Rows'}, Even",
            "type": 5 if flat else 3,
            "size": hex_size,
            "width": width,
            "height": height,
        },
        "roll20": {
            "grid": "Hex (H)" if flat else "Hex (V)",
            "size": _ROLL20_CELL,
            "width": round(width * roll20_scale),
            "height": round(height * roll20_scale),
        },
        "owlbear": {"grid": f"Hex {'horizontal' if flat else 'vertical'}", "size": hex_size},
    }


def instructions(by_tabletop: dict[str, dict[str, str | int]]) -> list[str]:
    """A sentence for each virtual tabletop, from the result of `settings`."""
    return [_INSTRUCTIONS[name].format_map(values) for name, values in by_tabletop.items()]
