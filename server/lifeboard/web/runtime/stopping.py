"""The ways in which a person stops the server: Ctrl-C, `kill`, or closing its terminal."""

import ctypes
import signal
import sys
import threading
import time

import gevent

CTRL_CLOSE_EVENT = 2
CLOSING_SECONDS = 30

_handlers: list[object] = []
"""Windows must be able to call these for as long as the process lives."""


def stop_requests() -> threading.Event:
    """An event that any of them sets."""
    stop = threading.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        gevent.signal_handler(number, stop.set)
    if sys.platform == "win32":

        def on_console_event(kind: int) -> bool:
            """Windows ends the process once this returns, or after five seconds. Logging off counts as closing."""
            if kind == signal.CTRL_C_EVENT:
                return False
            stop.set()
            if kind >= CTRL_CLOSE_EVENT:
                time.sleep(CLOSING_SECONDS)
            return True

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup, it is meant to outlive its terminal.
        gevent.signal_handler(signal.SIGHUP, stop.set)
    return stop
