"""Reading PGN as people really save it. `str(game)` writes it."""

import contextlib
import os
import weakref
from collections.abc import Iterator
from typing import IO

from ._native import Board, PgnReader
from .errors import PgnError
from .nodes import ChildNode, Game, GameNode, counts_from_zero

__all__ = ["ChildNode", "Game", "GameNode", "PgnError", "read_game", "read_games"]

_Handle = IO[str] | IO[bytes]
_CHUNK = 1 << 16

# A reader reads ahead, so it is kept with the place at which it left its file.
_readers: weakref.WeakKeyDictionary[_Handle, tuple[PgnReader, int | None]]
_readers = weakref.WeakKeyDictionary()


def read_game(
    handle: _Handle, *, start: Board | None = None, first_rank: int | None = None
) -> Game | None:
    """The next game of an open file, or `None` at its end.

    A file that is open in binary mode may have any encoding. A bad game raises
    `PgnError` with its line, and the next call goes on with the game after it.

    `start` is for games whose tags name no variant or start. Ten ranks may count from 0
    or 1, which is found out unless `first_rank` says. Both hold from a file's first
    call on. The file is read ahead, so `tell` is not the place of the next game.
    """
    if not hasattr(handle, "read"):
        raise PgnError("read_game takes an open file; for a path, use read_games")
    reader, place = _readers.get(handle, (None, None))
    if reader is None or place != _place_of(handle):
        reader = _reader_for(handle, start, first_rank)
    try:
        found = reader.next_game()
    finally:
        _readers[handle] = reader, _place_of(handle)
    if found is None:
        return None
    game = Game._from_whole(found[0])
    game.notices = found[1]
    return game


def read_games(
    path: str | os.PathLike[str],
    *,
    start: Board | None = None,
    first_rank: int | None = None,
) -> Iterator[Game]:
    """Each game of a file in any encoding, until a bad one raises `PgnError`."""
    with open(path, "rb") as handle:
        try:
            while game := read_game(handle, start=start, first_rank=first_rank):
                yield game
        except PgnError as error:
            raise PgnError(f"{os.fspath(path)}: {error}") from None


def _reader_for(
    handle: _Handle, start: Board | None, first_rank: int | None
) -> PgnReader:
    # The reader must not keep its own key alive.
    proxy = weakref.proxy(handle)

    def read() -> bytes:
        chunk: str | bytes = proxy.read(_CHUNK)
        return chunk.encode() if isinstance(chunk, str) else chunk

    encoding = "utf-8" if isinstance(handle.read(0), str) else None
    from_zero = None if first_rank is None else counts_from_zero(first_rank)
    return PgnReader(read, encoding, start, from_zero)


def _place_of(handle: _Handle) -> int | None:
    with contextlib.suppress(OSError):
        return handle.tell()
    return None
