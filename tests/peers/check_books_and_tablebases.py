#!/usr/bin/env python3
"""Compare Twofold's book moves and tablebase results with those of python-chess.

The data folder holds files from the python-chess repository: polyglot/*.bin,
pgn/*.pgn, syzygy/ and endgame.epd. The exit status is 1 on any difference.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import chess.polyglot
import chess.syzygy

SEED = 2006
BUILT_PLIES = 20


def run_json(binary: Path, *arguments: object, text: str = "") -> list[Any]:
    """Run Twofold with --json and parse each line of its output."""
    command = [str(binary), *map(str, arguments), "--json"]
    output = subprocess.check_output(command, input=text, encoding="utf-8")
    return [json.loads(line) for line in output.splitlines()]


def book_positions(
    reader: chess.polyglot.MemoryMappedReader, sample: int
) -> list[chess.Board]:
    """Walk the book at random. It may hold one side's moves only, so try all."""
    keys = {entry.key for entry in reader}
    generator = random.Random(SEED)
    boards: list[chess.Board] = []
    frontier = [chess.Board()]
    seen = set()
    while frontier and len(boards) < sample:
        board = frontier.pop(generator.randrange(len(frontier)))
        boards.append(board)
        book_moves = [entry.move for entry in reader.find_all(board)]
        for move in list(board.legal_moves):
            board.push(move)
            key = chess.polyglot.zobrist_hash(board)
            if key not in seen and (key in keys or move in book_moves):
                seen.add(key)
                frontier.append(board.copy(stack=False))
            board.pop()
    return boards


def check_book(binary: Path, path: Path, sample: int) -> list[str]:
    """Compare the moves and weights of positions in and just beyond the book."""
    differences = []
    moves = castlings = 0
    with chess.polyglot.open_reader(path) as reader:
        boards = book_positions(reader, sample)
        for board in boards:
            entries = list(reader.find_all(board))
            theirs = [(entry.move.uci(), entry.weight) for entry in entries]
            fen = board.fen(en_passant="fen")
            flags = ["--variant", "chess", "--fen", fen]
            [shown] = run_json(binary, "book", "show", path, *flags)
            ours = [(move["uci"], move["weight"]) for move in shown["moves"]]
            moves += len(entries)
            castlings += sum(board.is_castling(entry.move) for entry in entries)
            if sorted(ours) != sorted(theirs):
                differences.append(f"{path.name}, {fen}: {ours}, not {theirs}")
    print(f"{path.name}: {len(boards)} positions, {moves} moves, {castlings} castle")
    return differences


def expected_weights(path: Path) -> Counter[tuple[int, str]]:
    """Two for a win and one for a draw, by position key and move."""
    weights: Counter[tuple[int, str]] = Counter()
    with path.open(encoding="utf-8") as games:
        while game := chess.pgn.read_game(games):
            board = game.board()
            for_white = {"1-0": 2, "0-1": 0}.get(game.headers["Result"], 1)
            for move in list(game.mainline_moves())[:BUILT_PLIES]:
                key = chess.polyglot.zobrist_hash(board), board.uci(move, chess960=True)
                weights[key] += for_white if board.turn else 2 - for_white
                board.push(move)
    return +weights


def check_built_book(binary: Path, path: Path) -> list[str]:
    """Have python-chess read a book that Twofold built from these games."""
    expected = expected_weights(path)
    if not expected:
        return []
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "built.bin")
        flags = ["--plies", str(BUILT_PLIES), "--output", str(book)]
        subprocess.check_output([str(binary), "book", "build", str(path), *flags])
        with chess.polyglot.open_reader(book) as reader:
            entries = [entry for entry in reader if entry.key]
    found = {(entry.key, entry.move.uci()): entry.weight for entry in entries}
    print(f"built from {path.name}: {len(found)} moves")
    return [] if found == dict(expected) else [f"the book from {path.name} differs"]


def random_ending(material: str, generator: random.Random) -> chess.Board:
    """A valid position with material such as KQvKR, for either colour."""
    strong, weak = material.split("v")
    letters = strong + weak.lower()
    while True:
        board = chess.Board.empty()
        squares = generator.sample(chess.SQUARES, len(letters))
        for square, letter in zip(squares, letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = generator.choice(chess.COLORS)
        if board.is_valid():
            return generator.choice([board, board.mirror()])


def check_tablebases(binary: Path, data: Path, sample: int) -> list[str]:
    """Compare WDL and DTZ, and see that the move chosen keeps the result."""
    folder, generator = data / "syzygy", random.Random(SEED)
    lines = (data / "endgame.epd").read_text(encoding="utf-8").splitlines()
    boards = [chess.Board.from_epd(line)[0] for line in lines]
    for table in sorted(folder.glob("*.rtbw")):
        boards += [random_ending(table.stem, generator) for _ in range(sample)]
    fens = "\n".join(board.fen() for board in boards)
    flags = ["--syzygy", folder, "--depth", 2, "--hash", 1]
    findings = run_json(binary, "analyze", "-", *flags, text=fens)

    differences, held = [], []
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        for board, finding in zip(boards, findings, strict=True):
            wdl, dtz = tables.get_wdl(board), tables.get_dtz(board)
            theirs = None if wdl is None or dtz is None else {"wdl": wdl, "dtz": dtz}
            held.append(theirs is not None)
            if finding["tablebase"] != theirs:
                differences.append(
                    f"{board.fen()}: {finding['tablebase']}, not {theirs}"
                )
            elif theirs and not board.is_game_over():
                move = board.push_uci(finding["lines"][0]["uci"][0])
                if tables.get_wdl(board) != -theirs["wdl"]:
                    differences.append(f"{finding['fen']}: {move} spoils the result")
    print(f"endgame.epd: {len(lines)} positions, {sum(held[: len(lines)])} in tables")
    print(f"random endings: {sum(held[len(lines) :])} positions in tables")
    return differences


def main() -> int:
    """Run every comparison."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the twofold program")
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--sample", type=int, default=500, help="per book and table")
    arguments = parser.parse_args()
    binary, data = arguments.binary.resolve(), arguments.data
    books = sorted(data.glob("polyglot/*.bin"))
    if not books:
        parser.error(f"{data} has no polyglot/*.bin")

    differences = []
    for book in books:
        differences += check_book(binary, book, arguments.sample)
    for games in sorted(data.glob("pgn/*.pgn")):
        differences += check_built_book(binary, games)
    differences += check_tablebases(binary, data, arguments.sample)
    print(*differences, f"{len(differences)} differences", sep="\n")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
