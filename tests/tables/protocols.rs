//! Tables in the search, under both protocols.

use std::path::Path;

use crate::built;
use crate::support::{Folder, input, success};

/// Five men, of which Qxa8 leaves four.
const BEFORE_A_CAPTURE: &str = "r7/8/4k3/8/8/8/8/Q3K1n1 w - - 0 1";
const IN_THE_TABLE: &str = "8/8/8/4k3/8/1r6/8/3QK3 b - - 0 1";

fn converse(folder: &Folder, default_folder: &str, script: &str) -> String {
    let mut command = folder.twofold("");
    success(command.env("TWOFOLD_TABLES", default_folder).stdin(input(script)).output().unwrap())
}

fn last_info(output: &str) -> &str {
    output.lines().rfind(|line| line.starts_with("info depth")).unwrap()
}

#[test]
fn tables_are_found_by_default_or_by_option() {
    let (folder, tables) = built("KQvKR KQvKN --variant tsc");
    let position = twofold_rules::AnyPosition::from_fen(twofold_rules::Variant::TSC, IN_THE_TABLE);
    let plies = tables.probe(&position.unwrap()).unwrap().dtm.unwrap() as usize;
    let search = format!("position fen {IN_THE_TABLE}\ngo depth 2\n");
    let option = format!("setoption name TablesPath value here\n{search}");
    for output in [converse(&folder, "here", &search), converse(&folder, "", &option)] {
        let (head, line) = last_info(&output).split_once(" pv ").unwrap();
        assert!(head.contains(&format!("score mate -{}", plies / 2)), "{output}");
        assert_eq!(line.split(' ').count(), plies);
    }
    assert!(last_info(&converse(&folder, "", &search)).contains("score cp"));

    let xboard =
        format!("xboard\noption TablesPath=here\npost\nsetboard {IN_THE_TABLE}\nsd 1\ngo\n");
    let output = converse(&folder, "", &xboard);
    assert!(output.contains(&format!(" -{} ", 100_000 + plies / 2)), "{output}");

    let output =
        converse(&folder, "here", &format!("position fen {BEFORE_A_CAPTURE}\ngo depth 4\n"));
    assert!(
        last_info(&output).contains("score mate") && output.contains("bestmove a1a8"),
        "{output}"
    );
}

#[test]
fn a_damaged_file_is_reported_once_and_the_others_serve() {
    let (folder, _) = built("KQvKR --variant tsc");
    folder.write("here/KQvK-8x8.tft", "no table");
    let search = format!("position fen {IN_THE_TABLE}\ngo depth 1\n");
    let output = converse(&folder, "here", &search.repeat(2));
    assert_eq!(output.matches("KQvK-8x8.tft is not a table").count(), 1, "{output}");
    assert!(last_info(&output).contains("score mate"), "{output}");
    let output = converse(&folder, "", "setoption name TablesPath value absent\n");
    assert!(output.contains("error TablesPath: cannot read absent"), "{output}");
}

#[test]
fn syzygy_takes_a_draw_by_repetition() {
    let Some(public) = std::env::var_os("TWOFOLD_PUBLIC_DATA") else { return };
    let script = format!(
        "setoption name SyzygyPath value {}\nposition fen 8/8/4k3/8/8/8/8/R3K3 b moves {}\ngo depth 5\n",
        Path::new(&public).join("syzygy").display(),
        "e6e7 a1a2 e7e6 a2a1 ".repeat(2)
    );
    let output = converse(&Folder::new(), "", &script);
    assert!(
        last_info(&output).contains("score cp 0") && output.contains("bestmove e6e7"),
        "{output}"
    );
}
