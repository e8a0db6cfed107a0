use serde_json::Value;
use twofold_eval::Leaps;
use twofold_eval::network::Network;
use twofold_rules::{Size, Variant};

use crate::sample;
use crate::support::{Folder, input, refusal, success};

fn folder() -> Folder {
    Folder::with(
        "mine.ini",
        ["both", "no-queens", "left-king"].map(sample).concat()
            + "[bombs:chess]\nblastOnCapture = true",
    )
}

fn run(folder: &Folder, words: &str) -> String {
    success(folder.twofold(words).output().unwrap())
}

fn converse(folder: &Folder, script: &str) -> String {
    success(folder.twofold("").stdin(input(script)).output().unwrap())
}

#[test]
fn a_file_is_named_anywhere_on_the_line_or_found_in_the_data_folder() {
    let folder = folder();
    for words in [
        "perft 2 --variant both --variant-file mine.ini",
        "--variant-file=mine.ini perft 2 --variant BOTH",
    ] {
        assert!(run(&folder, words).contains("Nodes searched: "), "{words}");
    }
    let refused = |words| refusal(folder.twofold(words).output().unwrap());
    assert!(refused("perft --variant both").contains("unknown variant"));
    assert!(refused("perft --variant-file lost.ini").contains("lost.ini"));
    assert!(
        refused("perft --variant-file mine.ini --variant bombs")
            .contains("bombs cannot be played: blastOnCapture")
    );

    folder.write("variants.ini", sample("zebras") + "[symchess:symchess]\ncastling = false");
    let own = |words| folder.twofold(words).env("TWOFOLD_DATA", folder.path("")).output().unwrap();
    assert!(success(own("setup --variant zebras")).contains("leaps 3 one way and 2 across"));
    assert!(
        success(own("setup --variant zebras --unicorn N")).contains("leaps 2 one way and 1 across")
    );
    assert!(success(own("setup --variant symchess")).contains("KQkq"));
    assert!(
        refusal(own("setup --variant-file variants.ini --variant symchess"))
            .contains("built-in game")
    );
}

#[test]
fn both_protocols_take_a_file() {
    let folder = folder();
    let said = converse(
        &folder,
        "setoption name VariantPath value mine.ini\nuci\nsetoption name UCI_Variant value both\n\
         setoption name Unicorn Moves value C\nposition startpos\ngo perft 4\n",
    );
    assert!(
        said.contains("var both var no-queens var left-king\n")
            && said.contains("Nodes searched: 6482911"),
        "{said}"
    );
    let said = converse(
        &folder,
        "xboard\noption VariantPath=mine.ini\nnew\nvariant left-king\nnew\nvariant both\n",
    );
    for words in [
        ",both,no-queens,left-king,",
        "piece K KilO2irO4\npiece k KilO4irO2\n",
        "piece U& DG\npiece F& WAH\n",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn a_match_hands_over_the_rules_and_its_games_outlast_a_changed_file() {
    let folder = folder();
    let flags =
        "--variant-file mine.ini --variant both --games 2 --depth 1 --max-moves 20 --pgn out.pgn";
    let engines = "--engine proto=uci --engine proto=xboard";
    assert!(run(&folder, &format!("match {flags} {engines}")).contains("Forfeits: 0"));
    let review =
        |flags: &str| run(&folder, &format!("analyze out.pgn --depth 2 --threads 1 {flags}"));
    let before = review("");
    folder.write("mine.ini", "[both:symchess]");
    assert_eq!(review("--variant-file mine.ini --variant both"), before);
    let resumed = folder.twofold(&format!("match {flags} {engines} --resume")).output().unwrap();
    assert!(refusal(resumed).contains("another match"));
    assert!(run(&folder, "match --merge out.pgn.journal").starts_with("both: 2 of 2 games"));
}

#[test]
fn a_network_learns_the_leaps_of_its_games() {
    let folder = folder();
    folder.write("zebra.ini", "[zebra:symchess]\ncustomPiece1 = u:Z");
    let play = "selfplay --variant-file zebra.ini --nodes 1 --threads 1";
    run(&folder, &format!("{play} --variant zebra --games 40 --out zebra.games"));
    run(&folder, &format!("{play} --variant symchess --games 1 --out usual.games"));
    folder.write("usual.tfn", Network::built_in(Size::Ten).to_bytes());
    run(&folder, "train zebra.games --from usual.tfn --epochs 1 --out zebra.tfn");
    let zebra = Variant::SYMCHESS.with_unicorn("Z".parse().unwrap());
    assert_eq!(Network::open(&folder.path("zebra.tfn")).unwrap().leaps(), Leaps::of(zebra));
    let cause =
        refusal(folder.twofold("train zebra.games usual.games --out mixed.tfn").output().unwrap());
    assert!(cause.contains("usual.games mixes games whose Unicorns"), "{cause}");
}

#[test]
fn self_play_and_books_carry_the_rules() {
    let folder = folder();
    let lopsided = "[lopsided:symchess]\nstartFen = k9/10/10/10/10/10/10/10/1QQ7/9K w - - 0 1";
    folder.write("odds.ini", lopsided);
    let words = "selfplay --variant-file mine.ini --variant-file odds.ini --variant both,lopsided --games 2 --nodes 20 --out a.games";
    let first = run(&folder, words);
    let stored = folder.read_bytes("a.games");
    assert!(
        first.starts_with("2 games")
            && run(&folder, words) == first
            && folder.read_bytes("a.games") == stored
    );
    run(
        &folder,
        "book build --search --variant-file mine.ini --variant both --nodes 50 --positions 1 -o a.book",
    );
    let shown: Value =
        serde_json::from_str(&run(&folder, "book show a.book --variant-file mine.ini --json"))
            .unwrap();
    assert!(shown["variant"] == "both" && !shown["moves"].as_array().unwrap().is_empty());
}

#[test]
fn tables_follow_the_promotions_and_the_leaps() {
    let folder = folder();
    folder.write(
        "weak.ini",
        "[knights:chess]\npromotionPieceTypes = n\n[fers:symchess]\ncustomPiece2 = f:F",
    );
    let wins = |flags: &str, ending: &str| {
        let flags =
            format!("--variant-file mine.ini --variant-file weak.ini --folder t --variant {flags}");
        run(&folder, &format!("tables build {ending} {flags}"));
        let stats: Value =
            serde_json::from_str(&run(&folder, &format!("tables stats {ending} {flags} --json")))
                .unwrap();
        stats["wins"].as_u64().unwrap()
    };
    assert!(wins("chess", "KPvK") > 0 && wins("symchess", "KFvK") > 0);
    assert_eq!([wins("knights", "KPvK"), wins("fers", "KFvK")], [0, 0]);
    wins("both", "KPvK");
    for name in ["KPvK-8x8", "KPvK-8x8-pN", "KFvK-10x10-fF", "KPvK-10x10-pQNUF-fWAH-uDG"] {
        assert!(folder.path(&format!("t/{name}.tft")).exists(), "{name}");
    }
}
