import _thread
import io
import os
import signal
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest
import twofold
from twofold import Board, Engine, EngineError, Limit, Move
from twofold.engine import Cp, Mate

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w"


def test_it_plays_and_analyses_under_each_kind_of_limit():
    board, engine = Board(), Engine()
    for limit in [
        Limit(depth=2),
        Limit(time=0.01),
        Limit(nodes=500),
        Limit(white_clock=0.5),
    ]:
        assert engine.play(board, limit).move in board.legal_moves
    lines = engine.analyse(board, Limit(depth=3), multipv=3)
    assert [(line["multipv"], line["depth"]) for line in lines] == [
        (1, 3),
        (2, 3),
        (3, 3),
    ]
    assert len({line["pv"][0] for line in lines}) == 3
    only = Move.from_uci("a3a4")
    assert engine.play(board, Limit(depth=1), root_moves=[only]).move == only
    board = Board(BACK_RANK)
    score = engine.analyse(board, Limit(mate=1))["score"]
    assert (score.white(), score.black().mate()) == (Mate(1), -1)
    board.push_san("Ra8#")
    assert engine.play(board, Limit(depth=1)).move is None


def test_scores_are_ordered_as_in_python_chess():
    scores = [Mate(0), Mate(-3), Cp(-20), Cp(900), Mate(4), Mate(1), -Mate(0)]
    assert sorted(scores[3:] + scores[:3]) == scores
    assert [Mate(2).score(), Mate(-2).score(mate_score=100), Cp(5).mate()] == [
        None,
        -98,
        None,
    ]


def test_levels_and_options_change_the_play():
    def first_moves(engine, **flags):
        return {engine.play(Board(), Limit(depth=2), **flags).move for _ in range(30)}

    assert (
        len(first_moves(Engine(level=0))) > 3 and len(first_moves(Engine(elo=800))) > 3
    )
    engine = Engine(options={"hash": 1})
    assert engine.play(Board(), Limit(depth=1), options={"OwnBook": True}).info == {}
    assert engine.play(Board(), Limit(depth=1)).info["depth"] == 1
    with pytest.raises(EngineError, match="lost.tfn"):
        engine.configure({"Threads": 2, "EvalFile": Path("lost.tfn")})
    assert (engine.options["Hash"], engine.options["Threads"]) == (1, 1)
    assert engine.play(Board(BACK_RANK), Limit(depth=2)).move == Move("a1", "a8")


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (lambda: Limit(depth=-1), "depth"),
        (lambda: Limit(time=float("nan")), "time"),
        (lambda: Engine(level=21), "Skill Level"),
        (lambda: Engine(options={"Hush": 1}), "Hush"),
        (lambda: Engine(options={"Evaluation": "Psychic"}), "Psychic"),
        (lambda: Engine().play(Board(), Limit(black_clock=1)), "no clock for White"),
        (lambda: Engine().play(Board(), Limit(), root_moves=[Move.null()]), "null"),
        (lambda: twofold.solve_mate(Board(), 0), "not 0"),
        (lambda: twofold.solve_mate(Board(), 9, Limit(nodes=100)), "stopped"),
        (lambda: twofold.review(Board(), Limit()), "needs a time"),
        (lambda: twofold.cheversi.count("8/8"), "8 ranks"),
    ],
)
def test_bad_input_is_refused_with_its_cause(deed, cause):
    with pytest.raises(twofold.TwofoldError, match=cause):
        deed()


def test_another_thread_runs_during_a_search_and_its_interrupt_stops_it():
    # A shell's background job begins with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = Engine()
    for endless in [
        lambda: engine.analyse(Board(), Limit()),
        lambda: twofold.solve_mate(Board(), 40),
    ]:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.2, _thread.interrupt_main).start()
            endless()
    assert engine.analyse(Board(), Limit(depth=2))["depth"] == 2


def test_a_review_names_the_motif_and_annotates_a_copy():
    text = '[FEN "r3k3/pp6/8/3N4/8/8/PP6/4K3 b - - 0 1"] 1... a6 2. Nc7+ *'
    game = twofold.pgn.read_game(io.StringIO(text))
    review = twofold.review(game, Limit(depth=8))
    error = review.moves[0]
    assert (error.san, error.color, error.judgement) == ("a6", twofold.BLACK, "blunder")
    assert "fork" in error.motifs and error.punishment[0] == Move("d5", "c7")
    assert error.explanation in " ".join(review.game.next().comment.split())
    assert review.accuracy[twofold.BLACK] < 50 and not game.next().comment


def test_the_solvers_give_exact_answers(tmp_path):
    morphy = Board("kbK5/pp6/1P6/8/8/8/8/R7 w")
    [key] = twofold.solve_mate(morphy, 2)
    assert (morphy.san(key.move), key.moves, twofold.solve_mate(morphy, 1)) == (
        "Ra6",
        2,
        [],
    )
    tables, board = (
        twofold.Tablebase(tmp_path / "new"),
        Board("10/10/10/10/10/10/10/10/2k7/K4A4 w"),
    )
    with pytest.raises(twofold.MissingTableError, match="KAvK"):
        tables.probe(board)
    tables.build("KAvK")
    assert (tables.probe_wdl(board), tables.probe_dtm(board)) == (2, 47)
    board.push(tables.rank_moves(board)[0][0])
    assert tables.probe_dtm(board) == -46
    ladder = "R6r/1N4n1/2B2b2/3Qk3/3qK3/2b2B2/1n4N1/r6R"
    assert [
        twofold.cheversi.count(ladder),
        twofold.cheversi.count(ladder, "squares"),
    ] == [112, 44]


def test_the_command_is_the_whole_product(tmp_path):
    command = Path(sys.executable).with_name("twofold")

    def run(words, text=""):
        return subprocess.run(
            [command, *words.split()],
            input=text,
            text=True,
            capture_output=True,
            cwd=tmp_path,
            timeout=60,
            check=False,
        )

    assert "bestmove" in run("", "uci\ngo depth 1\n").stdout
    assert (
        "Forfeits: 0" in run("match --games 2 --depth 1 --max-moves 5 --plies 0").stdout
    )
    refused = run("perft --fen nonsense")
    assert (refused.returncode, refused.stderr[:6]) == (1, "error:")
    environment = {**os.environ, "TWOFOLD_DATA": str(tmp_path)}
    words = [command, "web", "--no-open", "--port", "0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, text=True, env=environment
    ) as server:
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<title>Twofold" in opener.open(server.stdout.readline()).read()
        finally:
            server.terminate()
