import copy
import pickle
from xml.etree import ElementTree

import pytest
import twofold
from twofold import Board, Move, Outcome, Piece, Termination


def played(moves, **choice):
    board = Board(**choice)
    for san in moves.split():
        board.push_san(san)
    return board


def test_a_game_is_chosen_by_name_fen_number_leap_or_file(repository):
    assert Board() == Board("Symchess") == Board(Board().fen()) != Board("symchess-ii")
    assert Board(position=16).fen().startswith("bnkrrqnb/")
    assert Board("chess960", position=518).fen() == Board("chess").fen()
    assert Move.from_uci("d2b5") in Board("symchess", unicorn="Z").legal_moves
    zebras = Board("zebras", variant_file=repository / "tests/data/variants/zebras.ini")
    assert (zebras.variant, zebras.unicorn, zebras.width) == ("zebras", "Z", 10)
    with pytest.warns(UserWarning, match="castling right"):
        assert Board("tsc", Board("chess").fen()).fen().split()[2] == "-"


def test_moves_are_made_and_taken_back():
    board = played("g5 f7 Kg3 Qg7 Qf2")
    before = board.copy()
    mate = board.push_uci("g7g5")
    assert board.outcome() == Outcome(Termination.CHECKMATE, twofold.BLACK)
    assert (board.result(), board.legal_moves.count(), before.result()) == (
        "0-1",
        0,
        "*",
    )
    assert (board.pop(), board, board.san(mate)) == (mate, before, "Qxg5#")
    assert board.root().variation_san(board.move_stack[:3]) == "1. g5 f7 2. Kg3"
    with pytest.raises(IndexError):
        board.copy(stack=False).pop()
    repeated = played("Nc4 Nc7 Nb2 Nb9 " * 2)
    assert repeated.outcome().termination is Termination.THREEFOLD_REPETITION


def test_squares_are_the_same_on_both_boards():
    numbers = [twofold.square(file, rank) for file in range(10) for rank in range(10)]
    assert sorted(numbers) == list(range(100)) and twofold.E4 == 28
    assert all(twofold.parse_square(twofold.square_name(one)) == one for one in numbers)
    assert (
        Board().piece_at("j9") == Board().piece_at(twofold.J9) == Piece.from_symbol("r")
    )
    assert Board().piece_at(twofold.D2) == Piece(twofold.UNICORN, twofold.WHITE)
    assert Move.from_uci("j9j10u") == Move(twofold.J9, twofold.J10, twofold.UNICORN)


def test_boards_and_moves_are_copied_and_pickled_with_their_rules(repository):
    file = repository / "tests/data/variants/both.ini"
    for board in [
        played("Ub5", unicorn="Z"),
        played("e5", variant="both", variant_file=file),
        Board("tsc"),
    ]:
        for twin in [
            pickle.loads(pickle.dumps(board)),
            copy.copy(board),
            copy.deepcopy(board),
        ]:
            assert (twin, twin.move_stack) == (board, board.move_stack)
            twin.push(twin.legal_moves[0])
            assert twin != board
        assert eval(repr(board)) == board
    moves = {Move.null(), Move.from_uci("a9a10c")}
    assert pickle.loads(pickle.dumps(moves)) == moves and Board() != "board"


class Labelled(Board):
    label = ""


def test_a_subclass_is_pickled_with_its_attributes():
    board = Labelled("tsc")
    board.label = "mine"
    twin = pickle.loads(pickle.dumps(board))
    assert (type(twin), twin.label, twin) == (Labelled, "mine", board)


def test_a_fen_may_be_a_line_of_a_file_from_windows():
    assert Board(fen=f"\ufeff{Board().fen()}\r\n") == Board()


def test_a_board_draws_itself():
    picture = ElementTree.fromstring(Board()._repr_svg_())
    assert len(picture.findall(".//{*}use")) >= len(Board().piece_map()) == 44


@pytest.mark.parametrize(
    ("deed", "kind", "cause"),
    [
        (lambda: Board("shogi"), twofold.VariantError, "unknown variant"),
        (lambda: Board("tsc", position=25), twofold.VariantError, "1 to 24"),
        (lambda: Board(position=10**30), twofold.TwofoldError, "too large"),
        (lambda: Board("chess", unicorn="Z"), twofold.VariantError, "no Unicorn"),
        (lambda: Board(unicorn="R"), twofold.VariantError, "slides"),
        (lambda: Board("a", variant_file="lost.ini"), twofold.VariantError, "lost.ini"),
        (lambda: Board("chess", "8/8/8/8/8/8/8/8"), twofold.InvalidFenError, "0 kings"),
        (lambda: Board().push_san("e6"), twofold.IllegalMoveError, "not a legal"),
        (lambda: Board().push_san("\0é"), twofold.InvalidMoveError, "not a move"),
        (lambda: Board().push_uci("Nc4"), twofold.InvalidMoveError, "Nc4"),
        (lambda: Move.from_uci("é1é2é"), twofold.InvalidMoveError, "not a move"),
        (
            lambda: Board("chess").push(Move("j3", "j4")),
            twofold.IllegalMoveError,
            "j3j4",
        ),
        (lambda: Board().san(Move("a1", "a2")), twofold.IllegalMoveError, "a1a2"),
        (
            lambda: Board("4k3/8/8/8/8/8/4K3/R6R w").parse_san("Rd1"),
            twofold.AmbiguousMoveError,
            "Rd1",
        ),
        (lambda: Board("chess").piece_at("j1"), twofold.TwofoldError, "not on this"),
        (lambda: Board().piece_at(-1), twofold.TwofoldError, "no square"),
        (lambda: Move("a7", "a8", twofold.KING), twofold.InvalidMoveError, "promote"),
    ],
)
def test_bad_input_raises_a_value_error_with_its_cause(deed, kind, cause):
    with pytest.raises(kind, match=cause) as raised:
        deed()
    assert isinstance(raised.value, ValueError)
