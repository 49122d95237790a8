"""Loads the shared library, and gives its functions their types."""

import ctypes
import os
import sys
from pathlib import Path

from . import _c


def load() -> ctypes.CDLL:
    file_name = {"win32": "tabiya.dll", "darwin": "libtabiya.dylib"}.get(sys.platform, "libtabiya.so")
    path = os.environ.get("TABIYA_LIBRARY") or str(Path(__file__).with_name(file_name))
    try:
        # A CDLL gives up the interpreter's lock for every call.
        loaded = ctypes.CDLL(path)
        for name, signature in _c.FUNCTIONS.items():
            function = getattr(loaded, name)
            function.restype, function.argtypes = signature
    except (OSError, AttributeError) as error:
        raise ImportError(f"Tabiya's library could not be loaded: {error}", path=path) from None
    return loaded


library = load()
