"""Settings of the whole process that a server needs, and a program that only imports Lifeboard should not get."""

import ctypes
import platform
import sys
import warnings

import gevent

DESCRIPTORS = 4096
M_ARENA_MAX = -8
# On Windows, CPython rounds the wait for the GIL down to whole milliseconds (PyCOND_TIMEDWAIT in Python/condvar.h).
# With less than one, a thread that wants the GIL would spin instead of sleeping.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002


def tune_process() -> None:
    """Call this before any thread starts."""
    sys.setswitchinterval(SWITCH_SECONDS)  # Python in a worker thread would otherwise hold up every frame for 5 ms.
    gevent.config.track_greenlet_tree = False  # Otherwise each greenlet copies the stack that started it.
    warnings.filterwarnings("ignore", "libuv only supports millisecond")  # Windows' loop rounds short waits up.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 2)  # Otherwise each thread reserves 64 MB of addresses.
    _allow_more_sockets()


def _allow_more_sockets() -> None:
    """macOS starts with 256 descriptors, and a page takes two."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(DESCRIPTORS, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
