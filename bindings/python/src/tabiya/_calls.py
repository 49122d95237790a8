"""Calls into the library: checked values in, exceptions out, and each handle freed once."""

import contextlib
import ctypes
import operator
import os
import threading
from collections.abc import Callable
from typing import Any

from . import _c, _errors, _forks
from ._errors import ClosedError, Error, InvalidArgumentError
from ._load import library

Function = Callable[..., int]

EXCEPTIONS: dict[int, type[Error]] = {
    _c.ERROR_INVALID_ARGUMENT: InvalidArgumentError,
    _c.ERROR_INVALID_POSITION: _errors.InvalidPositionError,
    _c.ERROR_ILLEGAL_MOVE: _errors.IllegalMoveError,
    _c.ERROR_UNKNOWN_OPTION: _errors.UnknownOptionError,
    _c.ERROR_BUSY: _errors.BusyError,
    _c.ERROR_OUT_OF_RESOURCES: _errors.OutOfResourcesError,
    _c.ERROR_IO: _errors.FileError,
    _c.ERROR_INVALID_DATA: _errors.InvalidDataError,
}


def check(status: int) -> None:
    if status:
        raise EXCEPTIONS.get(status, Error)(library.tabiya_last_error().decode(errors="replace"))


def c_text(text: str, name: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise InvalidArgumentError(f"{name} has a NUL in it")
    # What is not UTF-8 is for the library to judge.
    return text.encode(errors="surrogatepass")


def c_integer(value: int, name: str, least: int, bits: int = 32) -> int:
    """ctypes would silently keep the low bits of a number that is out of range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if not least <= number < 1 << bits:
        raise InvalidArgumentError(f"{name} must be from {least} to {(1 << bits) - 1}, and is {number}")
    return number


class Handle:
    """Owns what the library writes to `out`, from that moment, so that Ctrl-C can lose nothing.

    Calls take turns. Those on a `concurrent` handle do not, and only the collector may free it.
    """

    def __init__(self, kind: str, *, concurrent: bool = False, has_threads: bool = False) -> None:
        self.pointer = ctypes.c_void_p()
        self.out = ctypes.byref(self.pointer)
        # By process, since a lock that another thread held at a fork stays locked in the child.
        self._locks: dict[int, threading.RLock] | None = None if concurrent else {}
        self._kind = kind
        self._free = getattr(library, f"tabiya_{kind}_free")
        self._process = os.getpid() if has_threads else None

    # The default keeps the function at hand while the interpreter shuts down.
    def is_inherited(self, getpid: Callable[[], int] = os.getpid) -> bool:
        """A fork copies no threads, so to wait for them would hang."""
        return self._process is not None and self._process != getpid()

    def locked(self) -> contextlib.AbstractContextManager[object]:
        if self.is_inherited():
            raise ClosedError(f"the {self._kind} belongs to the parent process; make a new one")
        if self._locks is None:
            return contextlib.nullcontext()
        process = os.getpid()
        return self._locks.get(process) or self._locks.setdefault(process, threading.RLock())

    def status_of(self, function: Function, *arguments: object) -> int:
        with self.locked():
            if not self.pointer:
                raise ClosedError(f"the {self._kind} is closed")
            if self._process is not None:
                # It may wait for long, and no child will see what it leaves half done.
                return function(self.pointer, *arguments)
            with _forks.postponed():
                return function(self.pointer, *arguments)

    def call(self, function: Function, *arguments: object) -> None:
        check(self.status_of(function, *arguments))

    def get(self, kind: Any, function: Function, *arguments: object) -> Any:
        """What a function writes through its last argument."""
        output = kind()
        self.call(function, *arguments, ctypes.byref(output))
        return output

    def items(self, kind: Any, function: Function, *arguments: object) -> Any:
        """What a function writes through (items, capacity, count)."""
        count = ctypes.c_size_t(127)
        while True:
            # Text needs one more, for its NUL.
            room = (kind * (count.value + 1))(kind())
            status = self.status_of(function, *arguments, room, len(room), ctypes.byref(count))
            if status != _c.ERROR_BUFFER_TOO_SMALL:
                check(status)
                return room[: count.value]

    def text(self, function: Function, *arguments: object) -> str:
        return str(self.items(ctypes.c_char, function, *arguments), "utf-8")

    def pairs(self, count: Function, name_at: Function, value_of: Function) -> dict[str, str]:
        """A game's tags, or a record's operations."""
        with self.locked():
            names = [self.text(name_at, index) for index in range(self.get(ctypes.c_uint32, count).value)]
            return {name: self.text(value_of, name.encode()) for name in names}

    def close(self) -> None:
        if not self.is_inherited():
            with self.locked():
                self._release()

    def _release(self) -> None:
        address, self.pointer.value = self.pointer.value, None
        self._free(address)

    def __del__(self) -> None:
        # Ctrl-C may have cut __init__ short. No lock is needed, as nothing else has the handle.
        if hasattr(self, "_process") and not self.is_inherited():
            self._release()

    def __reduce__(self) -> str:
        raise TypeError(f"a Tabiya {self._kind} cannot be copied or sent to another process; make one there")
