//! `--html`.

use crate::Folder;

const GAME: &str = "[White \"</title><script>alert(1)</script>\"] [Variant \"symchess\"]
1. g5 {<img src=x> & [%clk 0:03:00]} f7 (1... e7 {mine}) 2. Kg3 {-0.35/18 0.298s} Qg7 3. Qf2 Qxg5# 0-1";

#[test]
fn the_page_holds_the_review_and_names_stay_text() {
    let folder = Folder::with("game.pgn", GAME);
    folder.run("analyze game.pgn --depth 4 --html game.html").text();
    let page = folder.read("game.html");
    let parts = [
        "&lt;script&gt;alert(1)",
        "&lt;img src=x&gt; &amp;<",
        ">mine<",
        "Allows mate in 1: the queen mates on g5",
        "The game turned at move ",
        "data-marks=\"blue ",
        "3... Qxg5#",
        "id=\"white-unicorn\"",
    ];
    for part in parts {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(
        ["<script", "</script", "<img", "%clk", "0.298s"].map(|tag| page.matches(tag).count()),
        [1, 1, 0, 0, 0]
    );
    assert_eq!(page.matches("://").count(), page.matches("http://www.w3.org/").count());
}

#[test]
fn the_page_replaces_only_a_page() {
    let folder = Folder::with("game.pgn", GAME);
    let annotated = folder.run("analyze game.pgn --depth 2 --html out --graph out.svg").text();
    let page = folder.read("out");
    folder.run_with("analyze - --depth 2 --html out", &[], &annotated).text();
    assert_eq!(folder.read("out"), page, "an earlier review is not shown as a person's comments");
    folder.run("analyze game.pgn --html out.svg").assert_fails_with("it is not an HTML file");
    folder
        .run("analyze game.pgn --html game.pgn --overwrite")
        .assert_fails_with("both an input and the output");
    folder.run("analyze game.pgn --html same --graph same").assert_fails_with("a file each");
    folder.run("analyze --html out").assert_fails_with("--html needs a PGN file");
    assert_eq!(folder.read("game.pgn"), GAME);
}

#[test]
fn the_page_shows_what_the_author_drew_and_judged() {
    let page = |game: &str| {
        let folder = Folder::with("game.pgn", game);
        folder.run("analyze game.pgn --depth 1 --html game.html").text();
        folder.read("game.html")
    };
    let marks = |page: &str| -> Vec<String> {
        let values = page.split("data-marks=\"").skip(1);
        values.map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
    };
    let chess = page(
        "{[%csl Gd4]} 1. d4 {[%cal Gc2c4,Rd7d5]} f5 $16 2. Bg5 {Aims. [%csl Re7][%cal Rg5d8]}
         (2. e4!? $18 {[%csl Yf5]}) h6 $14 $200 *",
    );
    assert_eq!(
        marks(&chess),
        ["green 27 27", "green 10 26,red 51 35", "red 52 52,red 38 59", "yellow 37 37"]
    );
    for part in [" ±<", ">e4!? +−<", " += $200<", ">Aims.<"] {
        assert!(chess.contains(part), "{part}");
    }
    for (first_rank, moves) in [(0, "1. g4 {[%cal Ba0j9]}"), (1, "1. g5 {[%cal Ba1j10]}")] {
        let game = format!("[Variant \"symchess\"] [FirstRank \"{first_rank}\"] {moves} *");
        assert_eq!(marks(&page(&game)), ["blue 0 99"]);
    }
}
