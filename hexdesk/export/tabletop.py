"""The lattice that virtual tabletops share, and what to enter in each."""

from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, Frame, Layout
from hexdesk.render.shapes import frame_rect

USUAL_SIZE = 140  # twice Roll20's cell
_ROLL20_CELL = 70
_WORDS = {
    "foundry": "Foundry: grid type {grid}; grid size {size}; scene {width} × {height} pixels.",
    "roll20": "Roll20: grid type {grid}; put the image at the top left, {width} × {height} pixels large.",
    "owlbear": "Owlbear Rodeo: grid type {grid}; image dpi {size}.",
}


def lattice_rect(frame: Frame) -> QRectF:
    """A tabletop shifts its second lane. A map that shifts its first starts one hex further in."""
    rect, layout = frame_rect(frame), frame.layout
    if not layout.hex_node(frame.hex(0, 0))[layout.flat] % 2:
        return rect
    x, y = layout.centre(frame.hex(0, 0))
    rect.setTop(y - 1.5 * ACROSS) if layout.flat else rect.setLeft(x - 1.5 * ACROSS)
    return rect


def settings(layout: Layout, hex_size: int, width: int, height: int) -> dict[str, dict[str, str | int]]:
    flat, share = layout.flat, _ROLL20_CELL / hex_size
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
            "width": round(width * share),
            "height": round(height * share),
        },
        "owlbear": {"grid": f"Hex {'horizontal' if flat else 'vertical'}", "size": hex_size},
    }


def instructions(entered: dict[str, dict[str, str | int]]) -> list[str]:
    return [_WORDS[name].format_map(values) for name, values in entered.items()]
