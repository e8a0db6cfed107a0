//! Seeded property tests: whatever lines arrive, the session neither panics nor stops answering.

use std::io::{Cursor, Read, Seek};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::session::serve;

/// Each `_` is filled with a generated value. No line names a file to write, or asks for much
/// memory.
const UCI_LINES: &str = "uci|isready|ucinewgame|stop|ponderhit|d|eval|debug _|_|_ _|position _|\
    position startpos|position startpos moves _ _|position fen _|position fen _ moves _|\
    go|go _ _|go depth _|go nodes _|go mate _|go movetime _|go perft _|go infinite|\
    go ponder wtime _ btime _|go wtime _ btime _ winc _ binc _ movestogo _|\
    go depth 2 searchmoves _ _|setoption _|setoption name _ value _|setoption name Clear Hash|\
    setoption name Threads value 2|setoption name Hash value 1|setoption name MultiPV value _|\
    setoption name UCI_Variant value _|setoption name UCI_Chess960 value _|\
    setoption name UCI_ShowWDL value true|setoption name Skill Level value _|\
    setoption name UCI_LimitStrength value true|setoption name UCI_Elo value _|\
    setoption name Move Overhead value _|setoption name TSC Position value _|\
    setoption name Unicorn Moves value _|setoption name Evaluation value _|\
    setoption name OwnBook value true|setoption name Book File value _|\
    setoption name EvalFile value _|setoption name SyzygyPath value _";
const XBOARD_LINES: &str = "protover _|new|variant _|variant symchess|force|go|playother|?|.|_|_ _|\
    usermove _|setboard _|undo|remove|level _ _ _|level _ _:_ _|st _|sd _|nps _|time _|otim _|\
    hard|easy|post|nopost|hint|bk|draw|result _|analyze|exit|exclude _|include _|exclude all|\
    ping _|memory 1|cores 2|egtpath syzygy _|edit|computer|option _|option MultiPV=_|\
    option TSC Position=_|option Unicorn Moves=_|option Skill Level=_|option Book File=_";
const VALUES: &str = "|0|1|2|3|20|-1|0.5|1e300|4294967295|99999999999999999999|nan|true|all|moves|\
    tsc|symchess|symchess-central|symchess-fil|fischerandom|10x10+0_fairy|WD|Inventor|\
    e2e4|e7e5|e3e5|g1f3|Nf3|O-O|f1i1|f2i2|d1d8|a7a8q|d9d10u|0000|@@@@|\
    7k/6pp/8/8/8/2P5/1K6/3R4 w - - 99 80|3R3k/6pp/8/8/8/8/1K6/8 b|k7/8/8/8/8/8/8/K7|\
    r3k2r/P7/8/8/8/8/8/R3K2R w KQkq e6 65535 4294967295|\
    10/r4k3r/10/10/10/10/10/10/R4K3R/10 b KQkq - 0 1|n9/k2P6/p9/10/10/10/10/10/7K2/1R8 w";

fn line(templates: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let known = select(Vec::from_iter(VALUES.split('|'))).prop_map(|text| text.as_bytes().to_vec());
    let value = prop_oneof![6 => known, 1 => vec(any::<u8>(), 0..12)];
    (select(Vec::from_iter(templates.split('|'))), vec(value, 5)).prop_map(|(template, values)| {
        let mut values = values.into_iter();
        let mut bytes = Vec::new();
        for word in template.split_inclusive([' ', ':', '=']) {
            match word.strip_prefix('_') {
                Some(rest) => bytes.extend(values.next().into_iter().flatten().chain(rest.bytes())),
                None => bytes.extend(word.bytes()),
            }
        }
        bytes
    })
}

fn converse(greeting: &str, lines: &[Vec<u8>], farewell: &str) -> String {
    let input = [greeting.as_bytes(), &lines.join(&b'\n'), farewell.as_bytes()].join(&b'\n');
    let mut output = tempfile::tempfile().unwrap();
    serve(Cursor::new(input), output.try_clone().unwrap()).unwrap();
    let mut text = String::new();
    output.rewind().and_then(|()| output.read_to_string(&mut text)).unwrap();
    text
}

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn uci_survives_and_answers_every_search(lines in vec(line(UCI_LINES), 0..30)) {
        let output = converse("uci", &lines, "stop\nisready");
        prop_assert!(output.ends_with("readyok\n"), "{output}");
        let count = |start: &str| lines.iter().filter(|line| line.starts_with(start.as_bytes())).count();
        let answers = output.lines().filter(|line| line.starts_with("bestmove")).count();
        prop_assert!((count("go") - count("go perft")..=count("go")).contains(&answers), "{output}");
    }

    #[test]
    fn xboard_survives_and_answers_every_ping(lines in vec(line(XBOARD_LINES), 0..30)) {
        let output = converse("xboard", &lines, "force\nping 77");
        prop_assert!(output.ends_with("pong 77\n"), "{output}");
        let pings = lines.iter().filter(|line| line.starts_with(b"ping")).count();
        prop_assert_eq!(output.lines().filter(|line| line.starts_with("pong")).count(), pings + 1);
    }
}
