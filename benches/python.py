"""The Python package's speed beside python-chess and pyffish, and on two threads.

It needs `pip install . chess pyffish`. Each ply of a random game lists the legal moves,
takes one's SAN, and plays it.
"""

import multiprocessing
import random
import statistics
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import chess
import pyffish  # type: ignore[import-untyped, import-not-found, unused-ignore]
import twofold

ROUNDS = 5
SECONDS = 1.0
MOST_PLIES = 200
TSC = twofold.Board(position=16).fen()

Board = TypeVar("Board", twofold.Board, chess.Board)
Player = Callable[[random.Random], int]
Worker = type[threading.Thread | multiprocessing.Process]
WORKERS: list[Worker] = [threading.Thread, multiprocessing.Process]


def with_board(start: Board) -> Player:
    def play(chance: random.Random) -> int:
        board = start.copy()
        for ply in range(MOST_PLIES):
            if not (moves := list(board.legal_moves)):
                return ply
            move = chance.choice(moves)
            board.san(move)
            board.push(move)
        return MOST_PLIES

    return play


def with_pyffish(chance: random.Random) -> int:
    fen = pyffish.start_fen("symchess")
    for ply in range(MOST_PLIES):
        if not (moves := pyffish.legal_moves("symchess", fen, [])):
            return ply
        move = chance.choice(moves)
        pyffish.get_san("symchess", fen, move)
        fen = pyffish.get_fen("symchess", fen, [move])
    return MOST_PLIES


def plies_a_second(play: Player, seed: int) -> float:
    chance, plies, started = random.Random(seed), 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < SECONDS:
        plies += play(chance)
    return plies / spent


def compare(title: str, ours: Player, theirs: Player) -> None:
    rounds = [
        [plies_a_second(play, seed) for play in (ours, theirs)]
        for seed in range(ROUNDS)
    ]
    own, other = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(
        f"{title}: {own:,.0f} against {other:,.0f} plies a second, {own / other:.0f} times"
    )


def search() -> None:
    twofold.Engine().play(twofold.Board(), twofold.Limit(nodes=1_000_000))


def seconds_to_search(kind: Worker, count: int) -> float:
    workers = [kind(target=search) for _ in range(count)]
    started = time.perf_counter()
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    return time.perf_counter() - started


def compare_workers() -> None:
    """Processes share no lock, so they show what the two cores can do."""
    rounds = [
        [seconds_to_search(kind, 2) / seconds_to_search(kind, 1) for kind in WORKERS]
        for _ in range(3 * ROUNDS)
    ]
    threads, processes = map(statistics.median, zip(*rounds, strict=True))
    print(f"Two threads take {threads:.2f} times as long as one")
    print(f"Two processes take {processes:.2f} times as long as one")


def main() -> None:
    variants = Path(__file__).parents[1] / "peers/fairy-variants.ini"
    pyffish.load_variant_config(variants.read_text())
    compare(
        "TSC, python-chess",
        with_board(twofold.Board("tsc", TSC)),
        with_board(chess.Board(TSC)),
    )
    compare("Symchess, pyffish", with_board(twofold.Board()), with_pyffish)
    compare_workers()


if __name__ == "__main__":
    main()
