"""Proofs: the mate solver and the endgame tables."""

import os
from dataclasses import dataclass

from ._native import Board, Move, Tables, mate_keys
from .engine import Limit


@dataclass(frozen=True)
class MateKey:
    """A first move that mates in so many `moves`, and a `line` of best play."""

    move: Move
    moves: int
    line: list[Move]


def solve_mate(board: Board, moves: int, limit: Limit | None = None) -> list[MateKey]:
    """Every first move that mates within so many moves, the fastest first.

    An empty list proves that there is none. If the time or nodes of `limit` run out
    first, it raises `EngineError`.
    """
    keys = mate_keys(board, moves, limit or Limit())
    return [MateKey(line[0], length, line) for length, line in keys]


@dataclass(frozen=True)
class Verdict:
    """An exact result, for the side to move.

    `wdl` is 2 for a win, 1 for one that the fifty-move rule spoils, 0 for a draw, and
    negative for losses. `dtz` has its sign, and counts the half-moves to a capture,
    pawn move or mate. `dtm` counts those to mate, and is `None` in a draw.
    """

    wdl: int
    dtz: int
    dtm: int | None


class Tablebase:
    """Twofold's tables of up to four men, in a folder or else in the data folder.

    A position with no table raises `MissingTableError`.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._tables = Tables(folder)

    def build(self, ending: str, variant: str | Board = "symchess") -> None:
        """Make a table such as `KAvKC`, and those that it leads to, if need be.

        A board stands for its rules, with any changed Unicorn.
        """
        board = Board(variant) if isinstance(variant, str) else variant
        self._tables.build(ending, board)

    def probe(self, board: Board) -> Verdict:
        """The result of a position, at its halfmove clock."""
        return Verdict(*self._tables.probe(board))

    def probe_wdl(self, board: Board) -> int:
        """The `wdl` of `probe`."""
        return self.probe(board).wdl

    def probe_dtz(self, board: Board) -> int:
        """The `dtz` of `probe`."""
        return self.probe(board).dtz

    def probe_dtm(self, board: Board) -> int:
        """The half-moves to mate: negative in a loss, and 0 in a draw."""
        verdict = self.probe(board)
        return (verdict.dtm or 0) * (1 if verdict.wdl > 0 else -1)

    def rank_moves(self, board: Board) -> list[tuple[Move, Verdict]]:
        """Every legal move with its result for the mover, the best first."""
        ranked = self._tables.rank_moves(board)
        return [(move, Verdict(*verdict)) for move, verdict in ranked]
