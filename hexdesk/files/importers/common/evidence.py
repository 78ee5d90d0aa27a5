"""How much speaks for a file being in some format."""

from enum import IntEnum


class Evidence(IntEnum):
    NONE = 0
    WEAK = 1  # it could be read so, but only if the GM says that it is
    STRONG = 2  # its headings or its shape show it; the GM can say otherwise
    CERTAIN = 3  # the program that wrote it has left its mark


def certain_if(condition: object) -> Evidence:
    return Evidence.CERTAIN if condition else Evidence.NONE
