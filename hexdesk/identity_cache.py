"""Caches keyed by object identity, for immutable records that are too big to hash."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from functools import wraps
from itertools import compress, count
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple

import numpy as np
from numpy.typing import NDArray

Args = TypeVarTuple("Args")
T = TypeVar("T")


def identity_cache(size: int) -> Callable[[Callable[[*Args], T]], Callable[[*Args], T]]:
    """Like `lru_cache`, but arguments match only if they are the very same objects."""

    def decorate(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
        # Holding the arguments keeps their ids from being reused.
        cache: OrderedDict[tuple[int, ...], tuple[object, T]] = OrderedDict()
        lock = threading.Lock()

        @wraps(function)
        def cached(*args: *Args) -> T:
            key = tuple(map(id, args))
            with lock:
                if key in cache:
                    cache.move_to_end(key)
                    return cache[key][1]
            result = function(*args)
            with lock:
                cache[key] = (args, result)
                if len(cache) > size:
                    cache.popitem(last=False)
            return result

        return cached

    return decorate


@identity_cache(16)
def common_ends(a: tuple[T, ...], b: tuple[T, ...]) -> tuple[int, int]:
    """The lengths of the prefix and the suffix that two tuples share, compared by identity."""
    shortest = min(len(a), len(b))
    head = next(compress(count(), map(is_not, a, b)), shortest)
    backwards = compress(range(shortest - head), map(is_not, reversed(a), reversed(b)))
    return head, next(backwards, shortest - head)


def not_in_both(a: tuple[T, ...], b: tuple[T, ...]) -> tuple[T, ...]:
    """The objects that only one of the two tuples has, compared by identity."""
    head, tail = common_ends(a, b)
    a, b = a[head : len(a) - tail], b[head : len(b) - tail]
    kept = set(map(id, a)).intersection(map(id, b))
    return tuple(item for item in a + b if id(item) not in kept)


def cached_per_record(
    rows: Callable[[tuple[T, ...]], NDArray[Any]],
) -> Callable[[tuple[T, ...]], NDArray[Any]]:
    """Caches a function that gives one array row per record, and recomputes only the changed rows."""
    # Several tuples are in use at once, such as the GM's and the players'.
    recent: deque[tuple[tuple[T, ...], NDArray[Any]]] = deque(maxlen=12)

    @identity_cache(12)
    @wraps(rows)
    def patched(records: tuple[T, ...]) -> NDArray[Any]:
        for earlier, array in reversed(tuple(recent)):
            head, tail = common_ends(earlier, records)
            if 2 * (head + tail) > len(records):
                fresh = rows(records[head : len(records) - tail])
                result = np.concatenate([array[:head], fresh, array[len(array) - tail :]])
                break
        else:
            result = rows(records)
        recent.append((records, result))
        return result

    return patched
