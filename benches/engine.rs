//! Move generation, evaluation and search, on the bench positions of each board.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use twofold_engine::{Control, Engine, Limits, Request};
use twofold_eval::{Evaluation, Evaluator, Scorer};
use twofold_rules::{AnyPosition, Game, on_board};

const WIDTHS: [u8; 2] = [8, 10];
const EVALUATIONS: [Evaluation; 2] = [Evaluation::Network, Evaluation::Tuned];

fn main() {
    divan::main();
}

fn positions(width: u8) -> Vec<AnyPosition> {
    let read = |line: &str| {
        let (variant, fen) = line.split_once("; ").unwrap();
        AnyPosition::from_fen(variant.parse().unwrap(), fen).unwrap()
    };
    include_str!("positions.txt")
        .lines()
        .map(read)
        .filter(|position| position.size().width() == width)
        .collect()
}

fn evaluator(evaluation: Evaluation) -> Evaluator {
    let mut evaluator = Evaluator::default();
    evaluator.select(evaluation);
    evaluator
}

/// Items are positions.
#[divan::bench(args = WIDTHS)]
fn list_moves(bencher: Bencher, width: u8) {
    let positions = positions(width);
    bencher.counter(positions.len()).bench(|| {
        positions.iter().map(|position| black_box(position.legal_moves()).len()).sum::<usize>()
    });
}

/// Items are leaves.
#[divan::bench(args = WIDTHS, sample_count = 20)]
fn perft(bencher: Bencher, width: u8) {
    let positions = positions(width);
    let count = || positions.iter().map(|position| black_box(position).perft(3)).sum::<u64>();
    bencher.counter(ItemsCount::new(count())).bench(count);
}

/// Items are moves that are played and then scored, as in a search.
#[divan::bench(consts = WIDTHS, args = EVALUATIONS)]
fn play_and_evaluate<const WIDTH: u8>(bencher: Bencher, evaluation: Evaluation) {
    let positions = positions(WIDTH);
    let mut scorer = Scorer::new(&evaluator(evaluation), positions[0].variant());
    bencher
        .counter(positions.iter().map(|position| position.legal_moves().len()).sum::<usize>())
        .bench_local(|| {
            for position in &positions {
                scorer.reset();
                on_board!(position, position => {
                    black_box(scorer.evaluate(0, position));
                    for chosen in position.legal_moves() {
                        scorer.note_move(0, position, chosen);
                        black_box(scorer.evaluate(1, &position.after(chosen)));
                    }
                });
            }
        });
}

/// Items are nodes.
#[divan::bench(consts = WIDTHS, args = EVALUATIONS, sample_count = 5)]
fn search<const WIDTH: u8>(bencher: Bencher, evaluation: Evaluation) {
    let (mut engine, mut limits) = (Engine::new(), Limits::default());
    engine.set_evaluator(evaluator(evaluation));
    limits.nodes = Some(50_000);
    let requests: Vec<_> = positions(WIDTH)
        .into_iter()
        .map(|position| Request::new(Game::new(position), limits))
        .collect();
    let mut run = || {
        engine.clear();
        requests
            .iter()
            .map(|request| engine.search(request, &Control::new(), |_| {}).report.nodes)
            .sum::<u64>()
    };
    bencher.counter(ItemsCount::new(run())).bench_local(run);
}
