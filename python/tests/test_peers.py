"""Seeded random games beside python-chess and pyffish."""

import random

import chess
import pyffish
import pytest
from twofold import Board, Termination


def choose(board, chance):
    """Random play seldom castles unless it is pushed to."""
    moves = sorted(board.legal_moves, key=str)
    castles = [move for move in moves if board.is_castling(move)]
    return chance.choice(castles or moves)


def peers_ending(peer):
    outcome = peer.outcome()
    if outcome:
        return outcome.termination.name, outcome.winner
    if peer.is_fifty_moves():
        return "FIFTY_MOVES", None
    return ("THREEFOLD_REPETITION", None) if peer.is_repetition() else None


@pytest.mark.parametrize("variant", ["chess", "tsc", "chess960"])
def test_games_agree_with_python_chess(variant):
    chance, endings = random.Random(1), set()
    for number in range(1, 25):
        board = Board(variant, position=None if variant == "chess" else number)
        peer = chess.Board(board.fen(), chess960=variant == "chess960")
        while True:
            assert board.fen() == peer.fen()
            assert {*map(str, board.legal_moves)} == {*map(str, peer.legal_moves)}
            outcome = board.outcome()
            ending = outcome and (outcome.termination.name, outcome.winner)
            assert ending == peers_ending(peer)
            if outcome:
                break
            move = choose(board, chance)
            twin = chess.Move(move.from_square, move.to_square, move.promotion)
            assert board.san(move) == peer.san(twin)
            assert str(board.piece_at(twin.from_square)) == str(
                peer.piece_at(twin.from_square)
            )
            assert board.push_san(peer.san(twin)) == move
            peer.push(twin)
        endings.add(outcome.termination)
    assert {Termination.CHECKMATE, Termination.INSUFFICIENT_MATERIAL} <= endings


def pyffishs_ending(variant, board):
    game = variant, board.root().fen(), [move.uci() for move in board.move_stack]
    if not pyffish.legal_moves(*game):
        mated = pyffish.game_result(*game) == -pyffish.VALUE_MATE
        return Termination.CHECKMATE if mated else Termination.STALEMATE
    if all(pyffish.has_insufficient_material(*game)):
        return Termination.INSUFFICIENT_MATERIAL
    return Termination.FIFTY_MOVES if pyffish.is_optional_game_end(*game)[0] else None


@pytest.mark.parametrize(
    ("variant", "seed", "ending"),
    [
        ("symchess", 0, Termination.FIFTY_MOVES),
        ("symchess", 9, Termination.CHECKMATE),
        # pyffish takes any Unicorn for mating material, and this game ends with none.
        ("symchess", 1, Termination.INSUFFICIENT_MATERIAL),
        ("symchess-super", 0, Termination.CHECKMATE),
        ("symchess-super", 1, Termination.STALEMATE),
    ],
)
def test_games_agree_with_pyffish(variant, seed, ending, repository):
    if variant not in pyffish.variants():
        pyffish.load_variant_config(
            (repository / "peers/fairy-variants.ini").read_text()
        )
    chance, board = random.Random(seed), Board(variant)
    fen = pyffish.start_fen(variant)
    while not board.is_game_over():
        # pyffish names an en passant square even if the capture is not legal.
        ours, theirs = board.fen().split(), fen.split()
        assert ours[:3] + ours[4:] == theirs[:3] + theirs[4:]
        assert {*map(str, board.legal_moves)} == {
            *pyffish.legal_moves(variant, fen, [])
        }
        move = choose(board, chance)
        assert board.san(move) == pyffish.get_san(variant, fen, move.uci())
        fen = pyffish.get_fen(variant, fen, [move.uci()])
        board.push(move)
    assert board.outcome().termination is ending is pyffishs_ending(variant, board)
