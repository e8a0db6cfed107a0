//! `twofold cheversi`, through the real binary.

mod support;

use std::process::{Command, Output};

use serde_json::{Value, json};

use support::{Folder, refusal, success};

const DEAL: &str = "R1K1b2n/r7/8/QqN5/2R1n3/3k4/2Brb3/NB6";
const EQUAL_COUNT: &str =
    "e4f4 a8e8 h1g1 c6b5 b7d8 g2e3 e5f5 d4d3 a1c1 h8h4 c3b4 b2d1 g7e6 d5a8 f3b7 f6b2";

impl Folder {
    fn command(&self, arguments: &str, input: &[u8]) -> Command {
        let mut command = self.twofold(&format!("cheversi {arguments}"));
        command.stdin(support::input(input));
        command
    }

    fn run(&self, arguments: &str, input: &[u8]) -> Output {
        self.command(arguments, input).output().unwrap()
    }

    fn text(&self, arguments: &str, input: &str) -> String {
        success(self.run(arguments, input.as_bytes()))
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"), "")).unwrap()
    }

    fn error(&self, arguments: &str) -> String {
        refusal(self.run(arguments, b""))
    }

    fn score(&self, board: &Value) -> Value {
        self.json(&format!("score {}", board.as_str().unwrap()))
    }

    /// Asks a game for its solution, and plays that in a second run.
    fn play_solution(&self, arguments: &str) -> String {
        let shown = self.text(arguments, "solution\n");
        let moves = shown.lines().find_map(|line| line.strip_prefix("Solution: ")).unwrap();
        self.text(arguments, &format!("{}\nquit\n", moves.replace(' ', "\r\n")))
    }
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

#[test]
fn score_takes_a_fen_and_gives_every_count() {
    let scores = Folder::new().json("score b3b3/4BRqr/8/3N4/1Qk1K2R/1n4N1/r6B/7n w - - 0 1");
    assert_eq!(
        scores,
        json!({ "attacks": 94, "attacks-all": 123, "squares": 44, "squares-all": 58 })
    );
}

#[test]
fn the_heat_map_is_drawn_as_svg() {
    let folder = Folder::new();
    folder.text(&format!("solve 1 {DEAL} --svg best.svg"), "");
    let picture = folder.read("best.svg");
    assert_says(&picture, &["<svg xmlns", "attacks: 142", "</svg>"]);
    assert_eq!(picture.matches("<circle").count(), 16);
    assert_says(
        &folder.error(&format!("score {DEAL} --svg no/such.svg")),
        &["cannot write no/such.svg"],
    );
}

#[test]
fn colour_can_be_forced_and_forbidden() {
    let folder = Folder::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = folder.command("play 3", b"");
        command.envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_deal_repeats_by_seed_and_can_be_won() {
    let folder = Folder::new();
    let deal = folder.json("deal --seed 7");
    assert_eq!(deal, folder.json("deal --seed 7"));
    assert_ne!(deal["board"], folder.json("deal --seed 8")["board"]);
    let solved = folder.json(&format!("solve 1 {}", deal["board"].as_str().unwrap()));
    assert_eq!((&solved["score"], &solved["winnable"]), (&deal["score"], &json!(true)));
    assert_says(&folder.error("deal --count squares"), &["all but impossible", "--random"]);
}

#[test]
fn solve_1_gives_both_colours_and_the_best_board() {
    let folder = Folder::new();
    let solved = folder.json(&format!("solve 1 {DEAL}"));
    assert_eq!([&solved["score"], &solved["best_white"], &solved["best_black"]], [70, 142, 133]);
    assert_eq!(folder.score(&solved["board"])["attacks"], 142);
}

#[test]
fn solve_2_claims_only_what_it_has_proved() {
    let folder = Folder::new();
    let found = folder.json("solve 2");
    assert_eq!((&found["score"], &found["proven"]), (&json!(169), &json!(false)));
    assert_eq!(folder.score(&found["board"])["attacks"], 169);
    let proved = folder.json("solve 2 --prove --opposite-bishops --count squares");
    assert_eq!((&proved["score"], &proved["proven"]), (&json!(48), &json!(true)));
}

#[test]
fn solve_3_tells_impossible_from_not_found() {
    let folder = Folder::new();
    let solved = folder.json("solve 3 --offset -7");
    assert_eq!(solved["moves"].as_array().unwrap().len(), 16);
    assert_eq!([&solved["score"], &folder.score(&solved["board"])["attacks"]], [105, 105]);
    for offset in ["-113", "2147483647", "-2147483648", "5 --count squares"] {
        assert_says(&folder.error(&format!("solve 3 --offset {offset}")), &["is impossible"]);
    }
    assert_says(&folder.error("solve 3 --offset -100"), &["was not found"]);
    let refused = folder.run("solve 3 --offset 500 --json", b"");
    assert_eq!(serde_json::from_slice::<Value>(&refused.stdout).unwrap()["impossible"], true);
}

#[test]
fn bad_arguments_are_named() {
    let folder = Folder::new();
    assert_says(&folder.error("score 8/8"), &["8 ranks"]);
    assert_says(&folder.error("solve 1 8/8/8/8/8/8/8/K7"), &["0 black kings instead of 1"]);
    assert_says(&folder.error("play 2 --seed 1"), &["Version I"]);
    assert_says(&folder.error("play 1 --offset 1"), &["Version III"]);
    assert_says(&folder.error("play 1 --count most"), &["attacks-all"]);
}

#[test]
fn each_version_is_won_by_its_own_solution() {
    let folder = Folder::new();
    assert_says(&folder.play_solution("play 1 --seed 3"), &["You win", "could be won"]);
    assert_says(
        &folder.play_solution("play 1 --seed 3 --random"),
        &["Not enough", "could not be won"],
    );
    assert_says(&folder.play_solution("play 2 --count squares"), &["Perfect: 48"]);
    assert_says(&folder.play_solution("play 3 --count squares --offset 4"), &["top of the ladder"]);
    assert_eq!(folder.files(), 0);
}

#[test]
fn version_2_scores_against_the_maximum() {
    // Each back rank: 12 for the rooks, 13 for the queen, 14 for the bishops, 6 + 3 for the rest.
    let moves = "Ra1 Nb1 Bc1 Qd1 Ke1 Bf1 Ng1 Rh1 Ra8 Nb8 Bc8 Qd8 Ke8 Bf8 Ng8 Rh8\n";
    assert_says(
        &Folder::new().text("play 2", moves),
        &["You scored 96", "56% of the maximum, 169"],
    );
}

#[test]
fn version_3_climbs_and_warns() {
    let folder = Folder::new();
    let climbed = folder.text("play 3", &format!("{EQUAL_COUNT}\nhint\nquit\n"));
    assert_says(&climbed, &["You win rung +0", "Count 112, goal 113", "It leads to 113"]);
    assert!(!climbed.contains("Warning"));
    let trapped = folder.text("play 3", "a8d8 a1a5 d5c5 e5d6\nquit\n");
    assert_says(&trapped, &["the knight on b7 can no longer move"]);
    let hopeless = folder.text("play 3 --offset 40", "b7a5 g7h5 b2a4 g2h4\nquit\n");
    assert_says(&hopeless, &["the goal of 152 is out of reach"]);
}

#[test]
fn refused_lines_and_undo_leave_the_game_as_it_was() {
    let folder = Folder::new();
    let output = folder.run("play 3", b"e4f4 a1a8\n\xff\xfe\ni9a1\nundo\ne4 f4\nundo\n");
    let text = String::from_utf8(output.stdout).unwrap();
    assert_says(
        &text,
        &["a8 is occupied", "neither a move", "\"i9\" is not a square", "no move to take"],
    );
    assert!(text.ends_with("Count 112, goal 112. Rung +0. Pieces to move: 16.\n"), "{text}");
    assert_eq!(folder.files(), 0);
}

#[test]
fn a_saved_game_resumes_where_it_stopped() {
    let folder = Folder::new();
    for (start, moves) in
        [("1 --seed 3", "black"), ("2 --count squares", "Qd4 qe6"), ("3 --offset 2", "e4f4")]
    {
        let played = folder.text(&format!("play {start}"), &format!("{moves}\nsave! game\n"));
        let resumed = folder.text("play --resume game", "");
        let last_position = |text: &str| -> Vec<String> {
            text[text.rfind("\n 8 ").unwrap()..].lines().take(11).map(str::to_owned).collect()
        };
        assert_eq!(last_position(&played), last_position(&resumed));
    }
    assert_eq!(folder.files(), 1);
    assert_says(&folder.error("play 1 --resume game"), &["another version"]);
    assert_says(&folder.error("play --resume game --count squares"), &["--count attacks"]);
}

#[test]
fn the_end_of_input_saves_the_game_and_replaces_nothing() {
    let folder = Folder::new();
    folder.write("cheversi-1.json", "mine");
    let played = folder.text("play 2", "Qd4\nsave cheversi-1.json\nsave no/such");
    assert_says(&played, &["will not replace", "cannot write no/such", "--resume cheversi-2.json"]);
    assert_eq!(folder.read("cheversi-1.json"), "mine");
    assert_says(&folder.text("play --resume cheversi-2.json", ""), &["Count 27, goal 169"]);
}

#[test]
fn a_damaged_saved_game_is_refused_with_its_fault() {
    let folder = Folder::new();
    folder.text("play 3", "e4f4\nsave game\n");
    let good = folder.read("game");
    for (damaged, fault) in [
        (good[..40].to_owned(), "not a saved Cheversi game"),
        (good.replace("twofold-cheversi", "other"), "not a saved Cheversi game"),
        (good.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (good.replace("e4f4", "e4e5"), "move 1 (\"e4e5\"): e5 is occupied"),
        (good.replace("attacks", "most"), "\"most\" is not a count"),
    ] {
        folder.write("damaged", &damaged);
        assert_says(&folder.error("play --resume damaged"), &["cannot resume damaged", fault]);
    }
}
