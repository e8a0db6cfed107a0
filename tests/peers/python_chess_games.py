#!/usr/bin/env python3
"""python-chess drives Twofold through whole games and an analysis, in each protocol.

Needs the `chess` package. Searches are limited by depth, so a busy machine changes nothing.
"""

import argparse
import logging
import sys
from collections.abc import Callable

import chess
import chess.engine

DEPTH = 5
PATIENCE_SECONDS = 60.0
TSC_16 = "bnkrrqnb/pppppppp/8/8/8/8/PPPPPPPP/BNKRRQNB w - - 0 1"
MATE_IN_TWO = "1r5k/6pp/8/8/8/3R4/1P6/1K1R4 w - - 0 1"
PROTOCOLS: dict[str, Callable[..., chess.engine.SimpleEngine]] = {
    "UCI": chess.engine.SimpleEngine.popen_uci,
    "XBoard": chess.engine.SimpleEngine.popen_xboard,
}


class Complaints(logging.Handler):
    """Collects what python-chess only logs, such as a line that it cannot read."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        # It ends an XBoard analysis by asking for a status line, and then does not expect one.
        if "stat01:" not in record.getMessage():
            self.messages.append(record.getMessage())


def play_game(engine: chess.engine.SimpleEngine, board: chess.Board) -> str:
    """Let the engine play both sides to the end; python-chess refuses any illegal move."""
    limit = chess.engine.Limit(
        depth=DEPTH, white_clock=600, black_clock=600, white_inc=0.5, black_inc=0.5
    )
    game = object()
    while not (outcome := board.outcome(claim_draw=True)):
        result = engine.play(board, limit, game=game, info=chess.engine.INFO_ALL)
        if result.move is None:
            sys.exit(f"no move in {board.fen()}")
        board.push(result.move)
    return f"{outcome.result()} by {outcome.termination.name.lower()} in {board.ply()} plies"


def check_analysis(engine: chess.engine.SimpleEngine) -> None:
    """The engine finds a mate, and keeps to the moves that it is allowed."""
    board = chess.Board(MATE_IN_TWO)
    info = engine.analyse(board, chess.engine.Limit(mate=2))
    if info["score"].relative != chess.engine.Mate(2) or info["pv"][0].uci() != "d3d8":
        sys.exit(f"expected a mate in two by d3d8, but got {info}")
    only = chess.Move.from_uci("b2b3")
    info = engine.analyse(board, chess.engine.Limit(depth=3), root_moves=[only])
    if info["pv"][0] != only:
        sys.exit(f"expected a line that starts with {only}, but got {info}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twofold", help="the path of the binary")
    binary = parser.parse_args().twofold
    complaints = Complaints()
    chess.engine.LOGGER.addHandler(complaints)

    for protocol, start in PROTOCOLS.items():
        boards = {
            "chess": chess.Board(),
            "TSC": chess.Board(TSC_16),
            "Chess960": chess.Board.from_chess960_pos(300),
        }
        with start(binary, timeout=PATIENCE_SECONDS) as engine:
            for name, board in boards.items():
                print(f"{protocol}, {name}: {play_game(engine, board)}")
            check_analysis(engine)
            engine.quit()
    if complaints.messages:
        sys.exit("python-chess complained:\n" + "\n".join(complaints.messages))


if __name__ == "__main__":
    main()
