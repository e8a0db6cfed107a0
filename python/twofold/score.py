"""Scores, as in `chess.engine`."""

import functools
from dataclasses import dataclass
from typing import overload


@functools.total_ordering
@dataclass(frozen=True)
class Score:
    """Centipawns or a mate, from one side. A greater one is better for it."""

    _centipawns: int | None
    _moves: int = 0
    _is_won: bool = False

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate is `mate_score` less its moves, or else `None`."""
        if self._centipawns is not None or mate_score is None:
            return self._centipawns
        return (mate_score - self._moves) * (1 if self._is_won else -1)

    def mate(self) -> int | None:
        """The moves to mate, negative if this side is mated; or `None`."""
        if not self.is_mate():
            return None
        return self._moves if self._is_won else -self._moves

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self._centipawns is None

    def __neg__(self) -> "Score":
        if self._centipawns is None:
            return Score(None, self._moves, not self._is_won)
        return Score(-self._centipawns)

    def __lt__(self, other: "Score") -> bool:
        return self.score(mate_score=1 << 30) < other.score(mate_score=1 << 30)

    def __str__(self) -> str:
        if self._centipawns is None:
            return f"#{'+' if self._is_won else '-'}{self._moves}"
        return f"{self._centipawns:+d}" if self._centipawns else "0"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})" if self.is_mate() else f"Cp({self})"


def Cp(cp: int) -> Score:
    """A score in hundredths of a pawn."""
    return Score(cp)


def Mate(moves: int) -> Score:
    """A mate in so many moves; against this side if they are 0 or fewer."""
    return Score(None, abs(moves), moves > 0)


@dataclass(frozen=True)
class PovScore:
    """A score with the side that it is `relative` to."""

    relative: Score
    turn: bool

    def pov(self, color: bool) -> Score:
        """From the side of `WHITE` or `BLACK`."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        """From White's side."""
        return self.pov(True)

    def black(self) -> Score:
        """From Black's side."""
        return self.pov(False)

    def is_mate(self) -> bool:
        """Whether either side mates."""
        return self.relative.is_mate()
