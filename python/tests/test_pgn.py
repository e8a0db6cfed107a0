import io
import pickle

import pytest
from twofold import Board, Move, PgnError, pgn

STUDY = """[White "Dvořák"]
[Variant "symchess"]
[FirstRank "1"]

{Before} 1. e5! {Centre} ({Or} 1. Uc5 e6 (1... Uf6 $14)) {After} 1... e6 1-0
"""


def read(text, **flags):
    return pgn.read_game(io.StringIO(text), **flags)


def test_variations_and_comments_are_read_and_written_in_both_numberings():
    first = read(STUDY)
    for game in [
        first,
        read(str(first)),
        read(first.to_pgn(first_rank=0)),
        pickle.loads(pickle.dumps(first)),
    ]:
        main, other = game.variations
        assert (game.headers["White"], game.headers["Result"]) == ("Dvořák", "1-0")
        assert (game.comment, main.comment, main.nags) == ("Before", "Centre", {1})
        assert (other.starting_comment, other.closing_comment) == ("Or", "After")
        assert [node.san() for node in other.variations] == ["e6", "Uf6"]
        assert [move.uci() for move in game.mainline_moves()] == ["e3e5", "e8e6"]
        assert str(game) == str(first)
    assert "1. e5! {Centre} ({Or} 1. Uc5 e6 (1... Uf6 $14))" in str(first)
    assert "1. e4!" in first.to_pgn(first_rank=0)


def test_a_promoted_variation_keeps_every_comment():
    game = read("1. e4 e5 ({Sharper} 1... c5) {than this} 2. Nf3 *")
    game.next().promote_to_main(1)
    again = read(str(game))
    assert (
        again.end().san() == "c5"
        and "Sharper" in str(again)
        and "than this" in str(again)
    )


def test_a_board_becomes_a_game_that_keeps_its_rules(repository):
    file = repository / "tests/data/variants/both.ini"
    for board in [
        Board("both", variant_file=file),
        Board(unicorn="Z"),
        Board(position=7),
        Board("chess"),
    ]:
        for _ in range(1200):
            if not board.is_checkmate() and not board.is_stalemate():
                board.push(board.legal_moves[-1])
        game = pgn.Game.from_board(board)
        game.headers["Event"] = 'A "name"]\n[FEN "x'
        game.end().comment = "} 1. e4"
        assert read(str(game)).end().board() == board


def test_a_file_gives_its_games_in_turn_and_goes_on_after_a_bad_one(tmp_path):
    text = '[Event "a"]\n1. e4 *\n\n[Event "b"]\n1. e5 *\n\n' + STUDY * 1000
    handle = io.StringIO(text)
    assert pgn.read_game(handle).headers["Event"] == "a"
    with pytest.raises(PgnError, match="line 5"):
        pgn.read_game(handle)
    assert len(list(iter(lambda: pgn.read_game(handle), None))) == 1000
    handle.seek(0)
    assert pgn.read_game(handle).headers["Event"] == "a"
    for encoding in ["utf-16", "utf-8-sig", "windows-1250"]:
        path = tmp_path / "games.pgn"
        path.write_text(STUDY, encoding=encoding, newline="\r\n")
        assert [game.headers["White"] for game in pgn.read_games(path)] == ["Dvořák"]


def test_bare_moves_are_read_from_a_given_start():
    assert read("1. e5 e6", start=Board()).end().board().variant == "symchess"


def test_what_cannot_be_written_is_refused():
    def refusal(change):
        game = pgn.Game()
        change(game)
        with pytest.raises(ValueError) as raised:
            str(game)
        return str(raised.value)

    def nest(node):
        for _ in range(500):
            node.add_variation(Move.null())
            node = node.add_variation(Move.null())

    assert "e2e5" in refusal(lambda game: game.add_variation(Move("e2", "e5")))
    assert "NAG" in refusal(
        lambda game: game.add_variation(Move("e2", "e4"), nags=[256])
    )
    assert "result" in refusal(lambda game: game.headers.update(Result="won"))
    assert "FEN" in refusal(lambda game: game.headers.update(FEN="8/8"))
    assert "nest" in refusal(nest)
