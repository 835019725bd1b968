"""How much time and memory have been used. No reading lets another thread run."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

if sys.platform == "linux":
    _libc = ctypes.PyDLL(None)

    def work_clock() -> Callable[[], float]:
        """A clock of this thread's CPU time, which any thread may read."""
        clock = time.pthread_getcpuclockid(threading.get_ident())
        return partial(time.clock_gettime, clock)

    def memory_in_use() -> int:
        # Python's own `open` and `read` give other threads a turn each, and in every
        # turn a runaway list could double.
        text = ctypes.create_string_buffer(200)
        file = _libc.open(b"/proc/self/statm", os.O_RDONLY)
        _libc.read(file, text, 199)
        _libc.close(file)
        pages = int(text.value.split()[1]) if text.value else 0
        return pages * os.sysconf("SC_PAGE_SIZE")

else:
    import psutil

    _process = psutil.Process()

    def work_clock() -> Callable[[], float]:
        """A clock of the whole process's CPU time, the nearest that there is here."""
        return time.process_time

    def memory_in_use() -> int:
        return int(_process.memory_info().rss)
