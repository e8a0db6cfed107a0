//! What holds for the command line as a whole, and the small subcommands.

mod support;

use twofold_eval::SimdLevel;

use support::{success, twofold};

fn last_line(arguments: &str) -> String {
    success(twofold(arguments).output().unwrap()).lines().last().unwrap().to_owned()
}

#[test]
fn perft_counts_on_any_number_of_threads() {
    assert_eq!(last_line("perft"), "Nodes searched: 3753120");
    assert_eq!(
        last_line("perft 4 --variant symchess-central --threads 2"),
        "Nodes searched: 3753742"
    );
    assert_eq!(last_line("perft 4 --position 8"), "Nodes searched: 137243");
}

#[test]
fn bench_counts_the_same_nodes_at_every_simd_level() {
    for evaluation in ["network", "tuned"] {
        let nodes = |level: SimdLevel| {
            let line =
                last_line(&format!("bench 6 --evaluation {evaluation} --simd {}", level.name()));
            assert!(line.ends_with(" nps"));
            line.split_once(" nodes ").unwrap().0.parse::<u64>().unwrap()
        };
        let counts: Vec<u64> = SimdLevel::available().map(nodes).collect();
        assert!(counts[0] > 0 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    }
}

#[test]
fn wrong_arguments_are_named() {
    for (arguments, cause) in [
        ("perft 0", "1..=32"),
        ("perft --variant nosuchgame", "nosuchgame"),
        ("perft --position 25", "1 to 24"),
        ("perft --variant chess --position 3", "starts of tsc"),
        ("perft --variant tsc --unicorn Z", "Symchess"),
        ("perft --unicorn BN", "B slides"),
        ("perft --fen 8/8", "2 ranks"),
        ("bench --simd quantum", "portable"),
        ("tune absent.games --out absent/weights", "cannot write"),
    ] {
        let output = twofold(arguments).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    for arguments in [
        "perft 2",
        "bench 3",
        "setup --variant tsc --all",
        "influence",
        "cheversi deal",
        "book show",
        "manual",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = twofold(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}
