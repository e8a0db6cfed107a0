//! What ends a game early, and what must not.

use serde_json::json;
use twofold_rules::Color;
use twofold_rules::pgn::GameResult;

use crate::Folder;
use crate::mock::mock;

#[test]
fn a_bound_does_not_adjudicate() {
    for protocol in ["proto=uci", "proto=xboard"] {
        let losses = |behaviour| {
            let engines = [mock(behaviour, protocol), mock("sound", "")];
            let flags = "--games 1 --depth 1 --max-moves 8 --resign movecount=2";
            Folder::new().result(flags, &engines)["engines"][0]["losses"].clone()
        };
        assert_eq!([losses("despair"), losses("doubt")], [1, 0], "{protocol}");
    }
}

#[test]
fn a_flag_against_a_bare_king_draws() {
    let result = |fen: &str| {
        let folder = Folder::with("start.epd", fen);
        let engines = [mock("slow", "tc=0.05"), mock("sound", "tc=60")];
        let flags = "--variant chess --openings start.epd --games 1 --pgn out.pgn";
        assert_eq!(folder.result(flags, &engines)["endings"], json!({"time": 1}));
        folder.games("out.pgn")[0].result
    };
    assert_eq!(result("4k3/8/8/8/8/8/P7/4K3 w - - 0 1"), GameResult::Draw);
    assert_eq!(result("4k3/p7/8/8/8/8/P7/4K3 w - - 0 1"), GameResult::Win(Color::Black));
}

#[test]
fn a_late_opening_leaves_moves_to_play() {
    let plies = |opening: &str| {
        let folder = Folder::with("opening", opening);
        let flags =
            "--variant chess --openings opening --games 1 --depth 1 --max-moves 2 --pgn out.pgn";
        folder.run(flags, &[mock("sound", ""), mock("sound", "")]);
        folder.games("out.pgn")[0].main_line.plies.len()
    };
    assert_eq!(plies("8/5pk1/6p1/7p/R6P/6P1/r4PK1/8 w - - 0 61"), 4);
    assert_eq!(plies("8/5pk1/6p1/7p/R6P/6P1/r4PK1/8 b - - 0 61"), 4);
    assert_eq!(plies("1. e4 e5 *"), 4);
    assert_eq!(plies("1. e4 e5 2. Nf3 Nc6 3. Bb5 *"), 5 + 4);
}
