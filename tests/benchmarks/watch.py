"""Runs a command, and prints its exit status, seconds, seconds of CPU and peak of memory in kB.

A child starts with its parent's peak, so the parent has to be as small as this.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - start
print("", os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
