"""Streams of games and of records."""

import os
from collections.abc import Callable, Iterator
from typing import Protocol, TypeAlias

from ._calls import Handle, c_text, check
from ._errors import FileError, InvalidArgumentError, InvalidDataError
from ._load import library

CHUNK_BYTES = 1 << 16


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


Source: TypeAlias = str | os.PathLike[str] | Readable
OnError: TypeAlias = Callable[[InvalidDataError], object] | None


def chunks(source: Source) -> Iterator[bytes | str]:
    if isinstance(source, str) and "\n" in source:
        raise InvalidArgumentError("a str is taken as a path; for text, use io.StringIO")
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                yield from chunks(file)
        except OSError as error:
            raise FileError(error.errno, error.strerror, os.fspath(source)) from None
    elif hasattr(source, "read"):
        while chunk := source.read(CHUNK_BYTES):
            yield chunk if isinstance(chunk, str) else bytes(chunk)
    else:
        raise TypeError(f"the source must be a path or an open file, not {type(source).__name__}")


def read_all(
    source: Source, encoding: str | None, kind: str, *arguments: int
) -> Iterator[tuple[Handle | InvalidDataError | None, Handle]]:
    """Each handle of this kind, "pgn" or "epd", or the error of a broken one, and at the end None.

    With each comes the reader that has just given it.
    """
    reader = Handle("reader")
    check(library.tabiya_reader_new(reader.out))
    if encoding is not None:
        reader.call(library.tabiya_reader_set_encoding, c_text(encoding, "the encoding"))

    def ready() -> Iterator[tuple[Handle | InvalidDataError, Handle]]:
        while True:
            item = Handle(kind)
            try:
                reader.call(getattr(library, f"tabiya_reader_next_{kind}"), *arguments, item.out)
            except InvalidDataError as error:
                error.text = reader.text(library.tabiya_reader_text)
                yield error, reader
                continue
            if not item.pointer:
                return
            yield item, reader

    for chunk in chunks(source):
        if isinstance(chunk, str):
            if encoding is not None:
                raise InvalidArgumentError(
                    "an encoding is for a path or a binary file, and this one gives text"
                )
            chunk = chunk.encode(errors="surrogateescape")
        reader.call(library.tabiya_reader_feed, chunk, len(chunk))
        yield from ready()
    reader.call(library.tabiya_reader_finish)
    yield from ready()
    yield None, reader


def report(error: InvalidDataError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)
