"""Symchess, Total Symmetry Chess and chess, with python-chess's names.

>>> board = Board("symchess")
>>> board.push_san("e5")
Move.from_uci('e3e5')
>>> reply = Engine().play(board, Limit(depth=4)).move

Ranks count from 1, as on the board. Bad input raises a `TwofoldError`, which is a
`ValueError`.
"""

from . import cheversi as cheversi
from . import engine as engine
from . import pgn as pgn
from ._native import VERSION as _VERSION
from ._native import Board as Board
from ._native import LegalMoves as LegalMoves
from ._native import Move as Move
from ._native import parse_square as parse_square
from ._native import square as square
from ._native import square_file as square_file
from ._native import square_name as square_name
from ._native import square_rank as square_rank
from .coach import Review as Review
from .coach import ReviewedMove as ReviewedMove
from .coach import review as review
from .engine import Engine as Engine
from .engine import Limit as Limit
from .errors import *
from .solvers import MateKey as MateKey
from .solvers import Tablebase as Tablebase
from .solvers import Verdict as Verdict
from .solvers import solve_mate as solve_mate
from .squares import *
from .values import *

__version__ = _VERSION
