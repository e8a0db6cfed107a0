//! XBoard engines that are given positions with `edit`.

use serde_json::json;

use crate::Folder;
use crate::mock::mock;

fn engines() -> [Vec<String>; 2] {
    [mock("old", "proto=xboard"), mock("sound", "")]
}

#[test]
fn such_an_engine_plays_chess_from_any_position() {
    let positions = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n\
        r3k3/pp6/8/8/8/8/PP6/4K2R b Kq - 0 20\n\
        4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9\n\
        4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 9\n";
    let folder = Folder::with("starts.epd", positions);
    let flags =
        "--variant chess --openings starts.epd --games 8 --depth 1 --max-moves 12 --pgn out.pgn";
    assert_eq!(folder.result(flags, &engines())["forfeits"], json!([]));
    // Mocks take what they can, so they knew of the captures en passant.
    let pgn = folder.read("out.pgn");
    assert_eq!([pgn.matches("9. exd6").count(), pgn.matches("9... dxe3").count()], [2, 2]);
}

#[test]
fn what_edit_cannot_say_is_an_error() {
    let folder = Folder::with("start.epd", "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 9");
    let flags = "--variant chess --openings start.epd --depth 1";
    folder.refuses(flags, &engines(), "cannot be told the castling rights of r3k2r/");
    folder.refuses("--depth 1", &engines(), "setboard, which symchess needs");
}
