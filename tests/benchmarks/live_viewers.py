"""Viewers for the live view's benchmark, in a process of their own. The one argument is the address.

Each prints a line whenever it has had a change and fetched the new tiles round the party: the party's place,
the time at which it had the change, and the time at which it had the tiles.
"""

import json
import sys
import threading
import time
from contextlib import suppress
from itertools import product

from tests.live.viewers import Viewer, fetch

VIEWERS = 20
LEVELS = ("64", "128", "256")  # pixels a hex; a third of the viewers have each


def watch(url, level):
    viewer, fetched = Viewer(url), set()
    viewer.socket.settimeout(None)
    with suppress(Exception):  # the server's end is this process's too
        while viewer.receive():
            if atlas := viewer.state.get("atlas"):
                changed_at, shown = time.time(), atlas["maps"][atlas["home"]]
                for name in set(tiles_on_a_phone(shown, level)) - fetched:
                    fetch(url, f"pictures/{name}")
                    fetched.add(name)
                sys.stdout.write(json.dumps([shown["party"], changed_at, time.time()]) + "\n")
                sys.stdout.flush()


def tiles_on_a_phone(shown, level_name):
    """Three across and five down."""
    level = shown["levels"].get(level_name) or list(shown["levels"].values())[-1]
    party = next(marker for marker in shown["markers"] if marker["kind"] == "party")
    x, y = (int(party[axis] // level["side"]) for axis in "xy")
    places = product(range(x - 1, x + 2), range(y - 2, y + 3))
    return filter(None, (level["tiles"].get(f"{x},{y}") for x, y in places))


if __name__ == "__main__":
    address = sys.argv[1]
    stalled = Viewer(address, receive_buffer=1024)  # it never reads
    for number in range(VIEWERS - 1):
        threading.Thread(target=watch, args=[address, LEVELS[number % len(LEVELS)]]).start()
