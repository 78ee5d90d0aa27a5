"""Other tools' sizes, angles and colours, as a campaign holds them."""

from collections.abc import Iterable


def label_size(size: float) -> int:
    return min(max(round(size), 8), 5000)


def label_angle(degrees: float) -> int:
    return (round(degrees) + 180) % 360 - 180


def colour_code(shares: Iterable[float]) -> str:
    """From red, green and blue, each from 0 to 1."""
    return "#" + bytes(round(share * 255) for share in shares).hex()
