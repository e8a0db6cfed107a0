//! Scripted dialogues. Each case has a fresh engine, and is a list of [`Step`]s.

use std::thread;
use std::time::Duration;

use fancy_regex::Regex;
use serde::Deserialize;

use crate::engine::{Engine, PATIENCE};

#[derive(Deserialize)]
struct Case {
    name: String,
    why: String,
    steps: Vec<Step>,
}

/// Unknown keys are refused, so that a typing error cannot weaken a case. The `within` times are
/// for an idle machine; these tests allow [`PATIENCE`] instead.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[allow(dead_code, reason = "some fields only tell which step is meant")]
enum Step {
    /// A line: `send`, and then `repeat` some number of `times`.
    Send {
        send: String,
        #[serde(default)]
        repeat: String,
        #[serde(default)]
        times: usize,
    },
    /// Each character as one byte, with no line end.
    SendRaw {
        send_raw: String,
    },
    /// A line that matches `expect`, with none before it that matches `without`.
    Expect {
        expect: String,
        without: Option<String>,
        within: f64,
    },
    /// No matching line for some seconds.
    Quiet {
        quiet: String,
        r#for: f64,
    },
    CloseInput {
        close_stdin: bool,
    },
    Exit {
        exits: bool,
        within: f64,
    },
}

fn matcher(pattern: &str) -> impl Fn(&str) -> bool + use<> {
    let regex = Regex::new(pattern).unwrap();
    move |line| regex.is_match(line).unwrap()
}

fn expect(engine: &Engine, wanted: &str, without: Option<&str>) {
    let (is_wanted, is_forbidden) = (matcher(wanted), without.map(matcher));
    for line in engine.lines(PATIENCE) {
        if is_wanted(&line) {
            return;
        }
        assert!(!is_forbidden.as_ref().is_some_and(|is| is(&line)), "{line:?} before {wanted}");
    }
    panic!("no line matched {wanted}");
}

fn take_step(engine: &mut Engine, step: &Step) {
    match step {
        Step::Send { send, repeat, times } => {
            engine.send(send.replace("{usermove}", "usermove ") + &repeat.repeat(*times) + "\n");
        }
        Step::SendRaw { send_raw } => {
            engine.send(Vec::from_iter(send_raw.chars().map(|byte| u8::try_from(byte).unwrap())));
        }
        Step::Expect { expect: wanted, without, .. } => expect(engine, wanted, without.as_deref()),
        Step::Quiet { quiet, r#for } => {
            let is_forbidden = matcher(quiet);
            let mut lines = engine.lines(Duration::from_secs_f64(*r#for));
            assert_eq!(lines.find(|line| is_forbidden(line)), None);
        }
        Step::CloseInput { .. } => engine.close_input(),
        Step::Exit { .. } => engine.expect_exit(),
    }
}

/// Unless it was told to exit, the engine must still answer afterwards.
fn run(case: &Case) {
    let mut engine = Engine::start();
    case.steps.iter().for_each(|step| take_step(&mut engine, step));
    let (question, answer) = match &case.steps[..] {
        [.., Step::Exit { .. }] => return,
        [Step::Send { send, .. }, ..] if send == "xboard" => ("force\nping 9999\n", "^pong 9999$"),
        _ => ("stop\nisready\n", "^readyok$"),
    };
    engine.send(question);
    expect(&engine, answer, None);
}

/// Runs each case on a thread that bears its name, so that a failure names it and hides no other.
fn run_all(json: &str) {
    let cases: Vec<Case> = serde_json::from_str(json).unwrap();
    let fails = |case: &&Case| {
        let builder = thread::Builder::new().name(case.name.clone());
        thread::scope(|scope| builder.spawn_scoped(scope, || run(case)).unwrap().join().is_err())
    };
    let failures: Vec<_> = cases.iter().filter(fails).map(|case| (&case.name, &case.why)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn core_cases() {
    run_all(include_str!("cases.json"));
}

#[test]
fn further_cases() {
    run_all(include_str!("further_cases.json"));
}
