"""A game as a tree of moves, with the names of `chess.pgn`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from ._native import Board, Move, PgnReader, board_of_tags, tags_of_board, write_pgn
from .errors import PgnError

if TYPE_CHECKING:
    from ._native import _Line, _Ply, _Whole

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}


class GameNode:
    """A position of a game.

    `variations` has the moves from it, the main one first. `comment` follows the move
    that led here, and `nags` has its glyphs. If that move begins a variation,
    `starting_comment` stands before it and `closing_comment` after its end.
    """

    def __init__(self) -> None:
        self.parent: GameNode | None = None
        self.move: Move | None = None
        self.variations: list[ChildNode] = []
        self.comment = ""
        self.starting_comment = ""
        self.closing_comment = ""
        self.nags: set[int] = set()
        self._escape_lines: list[str] = []

    def game(self) -> "Game":
        """The root."""
        node = self
        while node.parent:
            node = node.parent
        assert isinstance(node, Game)
        return node

    def board(self) -> Board:
        """A new board with this position, and the moves that lead to it."""
        moves, node = [], self
        while isinstance(node, ChildNode):
            moves.append(node.move)
            node = node.parent
        board = board_of_tags(list(self.game().headers.items()))
        for move in reversed(moves):
            board.push(move)
        return board

    def next(self) -> "ChildNode | None":
        """The next move of this line."""
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self.variations

    def end(self) -> "GameNode":
        """The last position of this line."""
        return [self, *self.mainline()][-1]

    def mainline(self) -> Iterator["ChildNode"]:
        """The nodes that follow on this line."""
        node = self.next()
        while node:
            yield node
            node = node.next()

    def mainline_moves(self) -> list[Move]:
        """The moves that follow on this line."""
        return [node.move for node in self.mainline()]

    def add_variation(
        self,
        move: Move,
        *,
        comment: str = "",
        starting_comment: str = "",
        nags: Iterable[int] = (),
    ) -> "ChildNode":
        """Add a move after any others. It is checked when the game is used."""
        node = ChildNode(self, move)
        node.comment, node.starting_comment = comment, starting_comment
        node.nags.update(nags)
        return node

    def add_main_variation(
        self, move: Move, *, comment: str = "", nags: Iterable[int] = ()
    ) -> "ChildNode":
        """Add a move before any others."""
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(self, moves: Iterable[Move]) -> "GameNode":
        """Add moves in turn, and return the last position."""
        node = self
        for move in moves:
            node = node.add_variation(move)
        return node

    def variation(self, move: "int | Move | GameNode") -> "ChildNode":
        """A child by its place, its move or itself."""
        for place, node in enumerate(self.variations):
            if move in (place, node.move, node):
                return node
        raise PgnError(f"there is no variation {move!r}")

    def promote_to_main(self, move: "int | Move | GameNode") -> None:
        """Make a child the first."""
        node = self.variation(move)
        self.variations.sort(key=lambda other: other is not node)

    def remove_variation(self, move: "int | Move | GameNode") -> None:
        """Remove a child with all that follows it."""
        self.variations.remove(self.variation(move))

    def _grow(self, line: "_Line") -> None:
        introduction, plies, afterword = line
        node = self
        for move, glyphs, comments, variations, escape_lines in plies:
            child = node.add_variation(move, comment=" ".join(comments), nags=glyphs)
            child._escape_lines = escape_lines
            if node is self:
                child.starting_comment = " ".join(introduction)
                child.closing_comment = " ".join(afterword)
            for variation in variations:
                node._grow(variation)
            node = child


class ChildNode(GameNode):
    """The position after a move."""

    parent: GameNode
    move: Move

    def __init__(self, parent: GameNode, move: Move) -> None:
        super().__init__()
        self.parent, self.move = parent, move
        parent.variations.append(self)

    def san(self) -> str:
        """The move in standard algebraic notation."""
        return self.parent.board().san(self.move)

    def uci(self) -> str:
        """The move as UCI writes it."""
        return self.move.uci()

    def _line(self, nesting: int) -> "_Line":
        if nesting > PgnReader.MOST_NESTING:
            raise PgnError(f"variations nest over {PgnReader.MOST_NESTING} deep")
        plies: list[_Ply] = []
        for node in (self, *self.mainline()):
            if not all(nag in range(256) for nag in node.nags):
                raise PgnError(f"a NAG is from 0 to 255, unlike one of {node.nags}")
            main, *others = node.parent.variations
            lines = [other._line(nesting + 1) for other in others if node is main]
            comments = _not_empty(node.comment)
            # Promoting a variation leaves its comments in the middle of a line.
            if node is not self:
                plies[-1][2].extend(_not_empty(node.starting_comment))
                comments += _not_empty(node.closing_comment)
            nags = sorted(node.nags)
            plies.append((node.move, nags, comments, lines, node._escape_lines))
        return (
            _not_empty(self.starting_comment),
            plies,
            _not_empty(self.closing_comment),
        )


class Game(GameNode):
    """The start of a game, with its `headers`. `str(game)` is its PGN.

    The headers decide the variant and the start, and `setup` writes those. `notices`
    says what the reader had to repair or pass over.
    """

    def __init__(self, headers: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.headers = _ROSTER | dict(headers or {})
        self.notices: list[str] = []

    @classmethod
    def from_board(cls, board: Board) -> "Game":
        """The game that has been played on a board."""
        game = cls({"Result": board.result()})
        game.setup(board.root())
        game.add_line(board.move_stack)
        return game

    def setup(self, board: Board | str) -> None:
        """Begin from a board's position and rules, or from a FEN of this variant."""
        if isinstance(board, str):
            fen, board = board, self.board()
            board.set_fen(fen)
        for name, value in tags_of_board(board):
            self.headers.pop(name, None)
            if value is not None:
                self.headers[name] = value

    def to_pgn(self, *, first_rank: int = 1) -> str:
        """The game as PGN. XBoard needs ten ranks to count from 0."""
        return write_pgn(self._whole(), counts_from_zero(first_rank)).rstrip("\n")

    def __str__(self) -> str:
        return self.to_pgn()

    def _whole(self) -> "_Whole":
        first = self.next()
        before, plies, after = first._line(0) if first else ([], [], [])
        tags = [(name, str(value)) for name, value in self.headers.items()]
        before = _not_empty(self.comment, *before)
        after = _not_empty(*after, self.closing_comment)
        return tags, (before, plies, after), self._escape_lines

    @classmethod
    def _from_whole(cls, whole: "_Whole") -> "Game":
        tags, (introduction, plies, afterword), escape_lines = whole
        game = cls(dict(tags))
        game.comment, game.closing_comment = " ".join(introduction), " ".join(afterword)
        game._escape_lines = escape_lines
        game._grow(([], plies, []))
        return game

    def __reduce__(self) -> tuple[object, ...]:
        # Node by node, a long game would pass the limit of recursion.
        return Game._from_whole, (self._whole(),)


def _not_empty(*comments: str) -> list[str]:
    return [comment for comment in comments if comment]


def counts_from_zero(first_rank: int) -> bool:
    """Check the number of the first of ten ranks."""
    if first_rank not in (0, 1):
        raise PgnError(f"ranks count from 0 or from 1, not from {first_rank!r}")
    return first_rank == 0
