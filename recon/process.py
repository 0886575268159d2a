"""Settings for a process that is ours alone: the command's, or a batch's worker. The API leaves its caller's as is."""

import atexit
import ctypes
import gc
import os
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def tune_process() -> None:
    # By default idle OpenMP and BLAS threads spin, which makes a run ten times slower on a machine that is busy.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make a million lasting objects, which the collector would go through again and again, and once at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if os.name == "posix" and platform.libc_ver()[0] == "glibc":
        # Each iteration would otherwise hand its arrays back to the system, and fault them in anew.
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 1 << 29)
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 27)
