"""The engine, in this process, with the names of `chess.engine`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, TypedDict, overload

from ._native import Board, Move, Searcher
from .errors import EngineError
from .score import Cp, Mate, PovScore, Score

if TYPE_CHECKING:
    from typing_extensions import Self

    from ._native import _Found

__all__ = [
    "Cp",
    "Engine",
    "EngineError",
    "InfoDict",
    "Limit",
    "Mate",
    "PlayResult",
    "PovScore",
    "Score",
]

Options = Mapping[str, bool | int | str | os.PathLike[str]]

_DEFAULTS: Options = {
    "Hash": 16,
    "Threads": 1,
    "Skill Level": Searcher.LEVELS[1],
    "UCI_LimitStrength": False,
    "UCI_Elo": 1500,
    "Move Overhead": 10,
    "OwnBook": False,
    "Book File": "",
    "Evaluation": "Network",
    "EvalFile": "",
    "TablesPath": "",
    "SyzygyPath": "",
}
_RANGES = {
    "Hash": Searcher.HASH_SIZES,
    "Threads": Searcher.THREADS,
    "Skill Level": Searcher.LEVELS,
    "UCI_Elo": Searcher.RATINGS,
    "Move Overhead": (0, 5000),
}
_COUNTS = {"depth": 2**31, "nodes": 2**63, "mate": 2**31, "remaining_moves": 2**31}
_MOST_SECONDS = 10**9


def check_count(name: str, value: object, least: int, most: int) -> None:
    """Refuse all but a whole number within these bounds."""
    if not isinstance(value, int) or not least <= value <= most:
        raise EngineError(
            f"{name} is a whole number from {least} to {most}, not {value!r}"
        )


@dataclass(frozen=True)
class Limit:
    """When a search ends: at the first of these. Times are in seconds.

    `mate` proves the shortest mate within so many moves. With no limit at all, a
    search goes on until Ctrl-C.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None

    def __post_init__(self) -> None:
        for name in (limit.name for limit in fields(self)):
            value = getattr(self, name)
            if value is None:
                continue
            if name in _COUNTS:
                check_count(name, value, 1, _COUNTS[name])
            elif not isinstance(value, int | float) or not 0 <= value <= _MOST_SECONDS:
                raise EngineError(f"{name} is 0 or more seconds, not {value!r}")


class InfoDict(TypedDict, total=False):
    """One line of a search. `wdl` has the mover's chances, in thousandths."""

    score: PovScore
    pv: list[Move]
    wdl: tuple[int, int, int]
    multipv: int
    depth: int
    seldepth: int
    nodes: int
    time: float


@dataclass(frozen=True)
class PlayResult:
    """The move, which is `None` only if there is no legal one.

    `ponder` is the expected reply. `info` is empty for a move from the book.
    """

    move: Move | None
    ponder: Move | None = None
    info: InfoDict = field(default_factory=lambda: InfoDict())


class Engine:
    """A searcher with its own hash table.

    It plays at a `level` from 0 to 20, or at a rating, `elo`. A search lets other
    threads run, and Ctrl-C stops it. The searches of one engine take turns, so give
    each thread its own.
    """

    def __init__(
        self,
        *,
        level: int | None = None,
        elo: int | None = None,
        options: Options | None = None,
    ) -> None:
        self._searcher = Searcher()
        self._options = _DEFAULTS
        chosen = dict(options or {})
        if level is not None and elo is not None:
            raise EngineError("give a level or a rating, not both")
        if level is not None:
            chosen["Skill Level"] = level
        if elo is not None:
            chosen |= {"UCI_LimitStrength": True, "UCI_Elo": elo}
        self.configure(chosen)

    @property
    def options(self) -> Options:
        """Each option with its value, by its name in UCI."""
        return dict(self._options)

    def configure(self, options: Options) -> None:
        """Set options, such as `{"Threads": 2}`. If one is refused, none changes."""
        merged = self._with(options)
        self._searcher.configure(merged)
        self._options = merged

    def clear(self) -> None:
        """Forget all earlier searches."""
        self._searcher.clear(self._options)

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        root_moves: Iterable[Move] = (),
        options: Options | None = None,
    ) -> PlayResult:
        """Choose a move, from `root_moves` if given. `options` hold for this call."""
        board, chosen = board.copy(), self._with(options or {})
        found = self._searcher.search(board, limit, chosen, list(root_moves), None)
        info = next(iter(_infos(found, board.turn)), InfoDict())
        return PlayResult(found["best"], found["ponder"], info)

    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: None = None,
        root_moves: Iterable[Move] = (),
        options: Options | None = None,
    ) -> InfoDict: ...
    @overload
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int,
        root_moves: Iterable[Move] = (),
        options: Options | None = None,
    ) -> list[InfoDict]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move] = (),
        options: Options | None = None,
    ) -> InfoDict | list[InfoDict]:
        """The best line, or a list of the `multipv` best, whatever the level."""
        lines = 1 if multipv is None else multipv
        check_count("multipv", lines, 1, 2**31)
        board, chosen = board.copy(), self._with(options or {})
        found = self._searcher.search(board, limit, chosen, list(root_moves), lines)
        infos = _infos(found, board.turn)
        return infos[0] if multipv is None else infos

    def quit(self) -> None:
        """Give back the memory of its tables. The engine can still be used."""
        self._searcher = Searcher()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *exception: object) -> None:
        self.quit()

    def _with(self, options: Options) -> Options:
        names = {name.lower(): name for name in _DEFAULTS}
        merged = dict(self._options)
        for given, value in options.items():
            name = names.get(str(given).lower())
            if name is None:
                known = ", ".join(_DEFAULTS)
                raise EngineError(f"unknown option {given!r}; the options are {known}")
            value = os.fspath(value) if isinstance(value, os.PathLike) else value
            kind = type(_DEFAULTS[name])
            if name in _RANGES:
                check_count(name, value, *_RANGES[name])
            elif not isinstance(value, kind):
                raise EngineError(f"{name} is a {kind.__name__}, not {value!r}")
            merged[name] = value
        return merged


def _infos(found: "_Found", turn: bool) -> list[InfoDict]:
    return [
        InfoDict(
            score=PovScore(Mate(mate or 0) if lead is None else Cp(lead), turn),
            pv=moves,
            wdl=(win, draw, loss),
            multipv=number,
            depth=found["depth"],
            seldepth=found["seldepth"],
            nodes=found["nodes"],
            time=found["time"],
        )
        for number, (lead, mate, moves, (win, draw, loss)) in enumerate(
            found["lines"], 1
        )
    ]
