"""Colours, pieces and outcomes."""

import dataclasses as _dataclasses
import enum as _enum

from .errors import TwofoldError as _TwofoldError

WHITE, BLACK = COLORS = (True, False)
PIECE_TYPES = range(1, 11)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES[:6]
ARCHBISHOP, CHANCELLOR, UNICORN, FIL = PIECE_TYPES[6:]

_LETTERS = dict(zip(PIECE_TYPES, "pnbrqkacuf", strict=True))


@_dataclasses.dataclass(frozen=True)
class Piece:
    """A piece type, such as `UNICORN`, with `WHITE` or `BLACK`."""

    piece_type: int
    color: bool

    def __post_init__(self) -> None:
        if self.piece_type not in PIECE_TYPES:
            raise _TwofoldError(f"there is no piece type {self.piece_type!r}")

    def symbol(self) -> str:
        """Its letter in a FEN: a capital for White."""
        letter = _LETTERS[self.piece_type]
        return letter.upper() if self.color else letter

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        """The piece of a letter in a FEN."""
        for piece_type, letter in _LETTERS.items():
            if letter == symbol.lower():
                return cls(piece_type, symbol.isupper())
        raise _TwofoldError(f"no piece has the letter {symbol!r}")

    def __str__(self) -> str:
        return self.symbol()


class Termination(_enum.Enum):
    """The rule that has ended a game."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    FIFTY_MOVES = 4
    THREEFOLD_REPETITION = 5


@_dataclasses.dataclass(frozen=True)
class Outcome:
    """How a game has ended. A draw has no `winner`."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]
