"""Caching by identity, which suits immutable records that are too big to hash."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")


def by_identity(size: int) -> Callable[[Callable[[*Args], T]], Callable[[*Args], T]]:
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
