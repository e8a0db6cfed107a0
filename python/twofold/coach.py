"""The review of a game."""

import json
import os
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._native import Board, Move
from .engine import Limit, check_count
from .errors import EngineError
from .nodes import Game
from .score import Cp, Mate, PovScore


@dataclass(frozen=True)
class ReviewedMove:
    """One move, with the `score` after it.

    A bad move has a `judgement` (`inaccuracy`, `mistake` or `blunder`), an
    `explanation`, and the lines `better` and `punishment`. `motifs` are the
    punishment's and `missed_motifs` the better line's, by Lichess's names. A very good
    move has `praise` (`onlyMove` or `sacrifice`) and an `explanation`. One that comes
    too late to stop a mate has an `explanation`, and the mate as its `punishment`.
    """

    number: int
    color: bool
    move: Move
    san: str
    score: PovScore
    judgement: str | None
    praise: str | None
    explanation: str | None
    motifs: list[str]
    missed_motifs: list[str]
    better: list[Move]
    punishment: list[Move]


@dataclass(frozen=True)
class Review:
    """The verdicts on a game's main line.

    `accuracy` has a percentage for `WHITE` and `BLACK`, or `None` for a side that had
    no choice. `story` tells the game in a few sentences, `game` is an annotated copy,
    and `html` is a web page that replays it.
    """

    moves: list[ReviewedMove]
    accuracy: dict[bool, int | None]
    story: list[str]
    game: Game = field(repr=False)
    html: str = field(repr=False)


def review(
    game: Game | Board, limit: Limit | None = None, *, threads: int | None = None
) -> Review:
    """Review a game as `twofold analyze` does, on every core unless told otherwise.

    `limit` is the time, depth or nodes for each position.
    """
    if limit is not None and limit == Limit():
        raise EngineError("a review's limit needs a time, a depth or nodes")
    threads = (os.cpu_count() or 1) if threads is None else threads
    check_count("threads", threads, 1, 1024)
    game = Game.from_board(game) if isinstance(game, Board) else game
    text, annotated, html = _native.review(game._whole(), limit, threads)
    found = json.loads(text)
    sides = {True: found["summary"]["white"], False: found["summary"]["black"]}
    return Review(
        moves=[_reviewed(move) for move in found["moves"]],
        accuracy={color: side["accuracy"] for color, side in sides.items()},
        story=found["story"],
        game=Game._from_whole(annotated),
        html=html,
    )


def _reviewed(move: dict[str, Any]) -> ReviewedMove:
    def moves(line: dict[str, Any] | None) -> list[Move]:
        return [Move.from_uci(uci) for uci in (line or {}).get("uci", [])]

    praise, mate = move["praise"] or {}, move["forced_mate"] or {}
    return ReviewedMove(
        number=move["number"],
        color=move["color"] == "white",
        move=Move.from_uci(move["uci"]),
        san=move["san"],
        score=_score(move["score"]),
        judgement=move["judgement"],
        praise=praise.get("kind"),
        explanation=move["explanation"] or (praise or mate).get("explanation"),
        motifs=move["motifs"],
        missed_motifs=move["missed_motifs"],
        better=moves(move["better"]),
        punishment=moves(move["punishment"] or mate.get("line")),
    )


def _score(score: dict[str, Any]) -> PovScore:
    if "cp" in score:
        return PovScore(Cp(score["cp"]), True)
    lost = Mate(-abs(score["mate"]))
    return PovScore(-lost if score["winner"] == "white" else lost, True)
