//! What a GUI that analyses needs of UCI.

use twofold_rules::{Ranks, Variant};

use crate::engine::{Engine, PATIENCE, converse};

#[test]
fn analyse_mode_turns_the_book_and_the_handicap_off() {
    let set = |name, value| format!("setoption name {name} value {value}\n");
    let reaches_depth =
        |options: &str| converse(&format!("{options}go depth 7\n")).contains("depth 7 ");
    assert!(converse("uci\n").contains("option name UCI_AnalyseMode type check default false\n"));
    for weakened in [set("OwnBook", "true"), set("Skill Level", "0")] {
        let analysing = weakened.clone() + &set("UCI_AnalyseMode", "true");
        let playing_again = analysing.clone() + &set("UCI_AnalyseMode", "false");
        let depths = [weakened, analysing, playing_again].map(|options| reaches_depth(&options));
        assert_eq!(depths, [false, true, false]);
    }
}

#[test]
fn a_long_search_names_its_current_move() {
    let mut engine = Engine::start();
    engine.send("setoption name UCI_Variant value symchess\ngo infinite\n");
    let line = engine.lines(PATIENCE).find(|line| line.contains("currmove")).unwrap();
    let words: Vec<_> = line.split(' ').collect();
    let ["info", "depth", _, "currmove", current, "currmovenumber", number] = words[..] else {
        panic!("{line}")
    };
    let start = Variant::SYMCHESS.start();
    assert!(start.parse_move(current, Ranks::FromOne).is_ok(), "{line}");
    assert!((1..=start.legal_moves().len()).contains(&number.parse().unwrap()), "{line}");
}

#[test]
fn a_rating_counts_only_under_limit_strength_in_either_protocol() {
    let (limit, elo) = ("UCI_LimitStrength", "UCI_Elo");
    let listed = converse("uci\n");
    assert!(listed.contains("option name UCI_LimitStrength type check default false\n"));
    assert!(listed.contains("option name UCI_Elo type spin default 1500 min 800 max 2510\n"));
    let by_uci = |is_limited: bool| {
        let options =
            format!("setoption name {limit} value {is_limited}\nsetoption name {elo} value 800");
        converse(&format!("{options}\ngo depth 7\n")).contains("depth 7 ")
    };
    assert_eq!([false, true].map(by_uci), [true, false]);

    assert!(converse("xboard\nprotover 2\n").contains("option=\"UCI_Elo -spin 1500 800 2510\""));
    let by_xboard = |is_limited: u8| {
        let mut engine = Engine::start();
        engine.send(format!("xboard\nprotover 2\noption OwnBook=0\noption {limit}={is_limited}\noption {elo}=800\nnew\npost\nsd 7\nst 600\ngo\n"));
        let mut thinking = engine.lines(PATIENCE).take_while(|line| !line.starts_with("move "));
        thinking.any(|line| line.trim_start().starts_with("7 "))
    };
    assert_eq!([0, 1].map(by_xboard), [true, false]);
}
