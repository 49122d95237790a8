"""Makes a fork wait for the calls that other threads are in, so that the child gets no half-changed handle."""

import contextlib
import os
import threading
import time
import weakref

# Long enough for a thread that waits for a lock to wake and take it.
YIELD_SECONDS = 0.001

_call_locks: "weakref.WeakSet[threading.RLock]" = weakref.WeakSet()
_registry_lock = threading.RLock()
_forking_threads: set[int] = set()


class _Thread(threading.local):
    def __init__(self) -> None:
        # Each thread has its own, so that calls do not wait for each other.
        self.call_lock = threading.RLock()
        self.held_over_fork = contextlib.ExitStack()
        with _registry_lock:
            _call_locks.add(self.call_lock)


_thread = _Thread()


def postponed() -> contextlib.AbstractContextManager[object]:
    """Within it, no other thread forks. It is for one call into the library, which waits for no thread."""
    if _forking_threads:
        # Locks are not fair, and a thread that calls in a loop could keep the fork waiting for ever.
        time.sleep(YIELD_SECONDS)
    return _thread.call_lock


def _before_fork() -> None:
    held = _thread.held_over_fork
    held.enter_context(_registry_lock)
    held.callback(_forking_threads.discard, threading.get_ident())
    _forking_threads.add(threading.get_ident())
    for lock in list(_call_locks):
        held.enter_context(lock)


def _after_fork() -> None:
    _thread.held_over_fork.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
