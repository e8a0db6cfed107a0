//! No match costs a file.

use std::fs::{self, File};

use crate::Folder;
use crate::mock::mock;
use crate::support::refusal;

const MATCH: &str = "--variant chess --games 1 --depth 1 --max-moves 5";
const GAME: &str = "[Event \"Mine\"]\n\n1. e4 e5 *\n";

fn engines(words: &str) -> [Vec<String>; 2] {
    [mock("sound", words), mock("sound", "")]
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::with("mine", GAME);
    fs::hard_link(folder.path("mine"), folder.path("twin.journal")).unwrap();
    for (flags, words) in [
        ("--openings mine --pgn mine --overwrite", ""),
        ("--openings mine --pgn ./mine --force", ""),
        ("--openings mine --pgn twin --overwrite", ""),
        ("--openings mine --journal mine --overwrite", ""),
        ("-openings file=mine -pgnout mine", ""),
        ("--openings mine", "stderr=mine"),
        ("--pgn mine --overwrite", "option.EvalFile=mine"),
        ("--pgn mine --overwrite", "cmd=./mine"),
    ] {
        folder.refuses(
            &format!("{MATCH} {flags}"),
            &engines(words),
            "both an input and the output",
        );
    }
    folder.refuses("--merge twin.journal --pgn mine --force", &[], "both the PGN and a journal");
    assert_eq!((folder.read("mine"), folder.files()), (GAME.to_owned(), 2));
}

#[test]
fn games_are_added_only_to_a_pgn() {
    let folder = Folder::with("notes.txt", "[my notes]\n");
    folder.refuses(&format!("{MATCH} -pgnout notes.txt"), &engines(""), "it is not PGN");
    assert_eq!(folder.read("notes.txt"), "[my notes]\n");
}

#[test]
fn the_result_is_not_printed_over_the_games() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("{MATCH} --pgn out.pgn"), &engines(""));
    let output = command.stdout(File::create(folder.path("out.pgn")).unwrap()).output().unwrap();
    assert!(refusal(output).contains("also prints to it"));
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode_and_its_link_and_a_read_only_one_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with("real", GAME);
    symlink("real", folder.path("link")).unwrap();
    let set_mode = |mode| fs::set_permissions(folder.path("real"), PermissionsExt::from_mode(mode));
    let play = format!("{MATCH} --journal kept --pgn link --force");
    for (flags, engines) in [(&*play, &engines("")[..]), ("--merge kept --pgn link --force", &[])] {
        folder.write("real", GAME);
        set_mode(0o444).unwrap();
        folder.refuses(flags, engines, "link: it is read-only");
        assert_eq!(folder.read("real"), GAME);
        set_mode(0o640).unwrap();
        folder.run(flags, engines);
        assert!(folder.read("real").starts_with("[Event \"Twofold match\"]"));
        assert_eq!(folder.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn control_codes_in_a_name_do_not_reach_the_terminal() {
    let folder = Folder::new();
    let output = folder.command(MATCH, &engines("name=A\x1b[2J")).output().unwrap();
    for text in [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()) {
        assert!(text.contains("A?[2J") && !text.contains('\x1b'), "{text}");
    }
}
