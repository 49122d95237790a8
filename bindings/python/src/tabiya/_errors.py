"""The exceptions. Each is also the built-in one that a caller would expect."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._pgn import Pgn


class Error(Exception):
    """Any failure. Its message names the cause."""


class InvalidArgumentError(Error, ValueError):
    """A value is out of its range."""


class InvalidPositionError(Error, ValueError):
    """Text is not FEN, or the rules cannot play the position."""


class IllegalMoveError(Error, ValueError):
    """Text is not a move, or not a legal one."""


class GameOverError(Error, ValueError):
    """The engine was asked to play where no move is legal."""


class UnknownOptionError(Error, LookupError):
    """No option has this name."""


class BusyError(Error, RuntimeError):
    """The engine is searching."""


class ClosedError(Error, ValueError):
    """The object was closed, or belongs to another process."""


class SearchTimeoutError(Error, TimeoutError):
    """The wait ended before the search did."""


class OutOfResourcesError(Error, MemoryError):
    """Memory or a thread could not be had."""


class FileError(Error, OSError):
    """A file is missing or could not be read."""


class InvalidDataError(Error, ValueError):
    """A file or a game in it is foreign, truncated or damaged."""

    text: str = ""
    """A broken game or record as it stood in the input."""
    partial: Pgn | None = None
    """A broken game's tags and all items before its fault, unless that came before the moves."""


# Tracebacks then show the public names.
for exception in (Error, *Error.__subclasses__()):
    exception.__module__ = "tabiya"
