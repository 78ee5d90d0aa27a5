"""How long the calling thread has worked, to tell a pause from a busy moment."""

import ctypes
import sys
import time

_CYCLES_PER_SECOND = 3e9  # near enough for any processor


def seconds_worked() -> float:
    """Only differences mean anything. Windows' own thread time ticks every 15.6 ms, a whole frame."""
    if sys.platform == "win32":
        cycles, this_thread = ctypes.c_uint64(), ctypes.c_void_p(-2)
        ctypes.windll.kernel32.QueryThreadCycleTime(this_thread, ctypes.byref(cycles))
        return cycles.value / _CYCLES_PER_SECOND
    return time.thread_time()
