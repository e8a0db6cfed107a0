use serde_json::{Value, json};
use twofold_rules::workbench::{Condition, Helpmate};
use twofold_rules::{AnyPosition, Game, Outcome, Variant};

use crate::support::{Folder, success};

fn examine(file: &str, flags: &str) -> (Value, Folder) {
    let folder = Folder::with("mine.ini", file);
    let words = format!("examine --variant-file mine.ini --variant mine --json {flags}");
    (serde_json::from_str(&success(folder.twofold(&words).output().unwrap())).unwrap(), folder)
}

#[test]
fn each_condition_names_what_breaks_it() {
    let breaches = |start: AnyPosition| {
        Condition::ALL.map(|condition| condition.breach(&start).unwrap_or_default())
    };
    for variant in Variant::all().filter(|variant| variant.name().starts_with("symchess")) {
        assert_eq!(breaches(variant.start()), [""; 4], "{variant}");
    }
    assert_eq!(breaches(Variant::CHESS.start()), ["", "", "", "32 for 32 men"]);
    let start = AnyPosition::from_fen(Variant::CHESS, "4k3/8/8/8/8/8/P3P3/1N1NK3 w").unwrap();
    assert_eq!(breaches(start), ["not a2", "White's wings differ", "b1 and d1 do", ""]);
}

#[test]
fn two_setups_of_symchess_beat_the_inventors_sum_and_super_has_its_best() {
    let arrays = |variant: &str| -> Vec<Value> {
        let text = success(
            Folder::new()
                .twofold(&format!("examine --arrays --json --variant {variant}"))
                .output()
                .unwrap(),
        );
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let sum_of = |arrays: &[Value], name: &str| {
        let fen = name.parse::<Variant>().unwrap().start().fen();
        arrays.iter().find(|array| array["fen"] == fen).unwrap()["sum"].clone()
    };
    let (usual, with_fils) = (arrays("symchess"), arrays("symchess-super"));
    assert_eq!([0, 1, 2].map(|place| &usual[place]["sum"]), [24, 24, 22]);
    assert_eq!(
        ["symchess", "symchess-trenholme", "symchess-ii"].map(|name| sum_of(&usual, name)),
        [22, 22, 20]
    );
    assert_eq!((usual.len(), &sum_of(&with_fils, "symchess-super")), (104, &with_fils[0]["sum"]));
}

#[test]
fn the_shortest_mates_are_found_and_are_mates() {
    for (variant, plies) in [(Variant::CHESS, 4), (Variant::SYMCHESS, 5)] {
        let found = Helpmate::search(&variant.start(), 20_000_000);
        let mut game = Game::new(variant.start());
        found.line.unwrap().into_iter().for_each(|played| game.play(played));
        assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })));
        assert_eq!((game.moves().len(), found.excluded_plies), (plies, plies - 1));
    }
}

#[test]
fn knight_odds_are_unfair() {
    let file = "[mine:chess]\nstartFen = 1n2k1n1/pppppppp/8/8/8/8/PPPPPPPP/4K1N1 w - - 0 1";
    let (report, folder) = examine(file, "--games 16 --html page.html");
    assert_eq!(
        [&report["fairness"]["verdict"], &report["opening"]["forced_win"]],
        ["unfair", "Black"]
    );
    assert!(folder.read("page.html").contains("Unfair, in Black"));
}

#[test]
fn a_unicorn_that_leaps_as_a_knight_is_worth_one_and_mates_no_better() {
    let start = "10/1nu2k1un1/2pppppp2/10/10/10/10/2PPPPPP2/1NU2K1UN1/10 w - - 0 1";
    let (report, _) =
        examine(&format!("[mine:symchess]\ncustomPiece1 = u:N\nstartFen = {start}"), "--games 24");
    let unicorn = &report["values"]["pieces"][0];
    let [low, high] = ["low", "high"].map(|end| unicorn[end].as_f64().unwrap());
    assert!(
        unicorn["piece"] == "unicorn" && (1.0..3.0).contains(&low) && (3.0..6.0).contains(&high),
        "{unicorn}"
    );
    let mating = &report["mating"][0];
    assert_eq!(mating["alone"], json!({ "forces_mate": false, "won": 0.0, "longest_mate": 0 }));
    assert_eq!(mating["pair"]["forces_mate"], false);
}
