"""Converts other tools' sizes, angles and colours to the ranges that a campaign uses."""

from collections.abc import Iterable


def label_size(size: float) -> int:
    return min(max(round(size), 8), 5000)


def label_angle(degrees: float) -> int:
    return (round(degrees) + 180) % 360 - 180


def colour_code(channels: Iterable[float]) -> str:
    """The "#rrggbb" code for red, green and blue, each from 0 to 1."""
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
