//! EPD files and lists of FENs.

use twofold_rules::epd::{Entry, Reader};
use twofold_rules::pgn::{Defaults, Input};
use twofold_rules::{Ranks, Variant};

const BOARD: &str = "6k1/5ppp/8/8/8/8/8/R3K3";

fn read(text: &str) -> Vec<Result<Entry, String>> {
    let entries = Reader::new(text.as_bytes(), Defaults::default());
    entries.map(|entry| entry.map_err(|error| error.to_string())).collect()
}

#[test]
fn operations_are_read_however_they_are_spelled() {
    let lines = [
        format!("{BOARD} w Q - bm Ra8# O-O-O; id \"a;b\"; dm 1; hmvc 3; fmvn 9;"),
        format!("  {BOARD}\tw Q – 3 9 ;BM a1a8, 0-0-0 ;id “a;b”;dm 1"),
        format!("\"{BOARD} w Q - 3 9 bm Ra8 O-O-O; id \"\"a;b\"\"; dm 1;\",,"),
    ];
    for line in lines {
        let entry = read(&format!("# a remark\r\n\r\n{line}")).remove(0).unwrap();
        assert_eq!((entry.line, entry.position.fen()), (3, format!("{BOARD} w Q - 3 9")));
        let names = entry.moves("bm").unwrap().into_iter();
        let names: Vec<_> = names.map(|best| entry.position.san(best, Ranks::FromOne)).collect();
        assert_eq!(names, ["Ra8#", "O-O-O"]);
        assert_eq!(entry.text("id").as_deref(), Some("a;b"));
        assert_eq!(entry.number("dm").unwrap(), Some(1));
        assert!(entry.moves("am").unwrap().is_empty() && entry.repairs.is_empty());
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let symchess = Variant::SYMCHESS.start();
    let text = format!(
        "8/8/8/8 w - -\n{BOARD} w - - id \"x\n{BOARD} w - - bm Rb2; dm x\n{}",
        symchess.fen()
    );
    let entries = read(&text);
    assert!(entries[0].as_ref().unwrap_err().starts_with("line 1: cannot read the FEN"));
    assert!(entries[1].as_ref().unwrap_err().starts_with("line 2: the quotation"));
    let third = entries[2].as_ref().unwrap();
    let error = third.moves("bm").unwrap_err().to_string();
    assert_eq!(error, "line 3: operation bm: Rb2 is not a legal move here");
    assert!(third.number::<u32>("dm").is_err());
    assert_eq!(entries[3].as_ref().unwrap().position, symchess);
}

#[test]
fn the_content_tells_pgn_from_epd() {
    let count = |text: String| match Input::detect(text.as_bytes(), Defaults::default()) {
        Input::Games(games) => ("games", games.flatten().count()),
        Input::Positions(positions) => ("positions", positions.flatten().count()),
    };
    assert_eq!(count(format!("; suite\n\n{BOARD} w\n{BOARD} b")), ("positions", 2));
    assert_eq!(count(format!("[FEN \"{BOARD} w\"] Ra8#")), ("games", 1));
    assert_eq!(count("e4 e5".to_owned()), ("games", 1));
}
