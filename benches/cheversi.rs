//! Cheversi solver benchmarks. Each one checks its answer, so a wrong result cannot look fast.
//!
//! `RAYON_NUM_THREADS=1` makes the times core-seconds.

use divan::Bencher;
use twofold_cheversi::doubling::{self, Difficulty};
use twofold_cheversi::maximum::{self, Problem};
use twofold_cheversi::{Count, Score, ladder};

fn main() {
    divan::main();
}

/// Runs `measured` on 0, 1, 2 and so on, so that the slowest sample is the hardest input.
fn bench_each(bencher: Bencher, measured: impl Fn(u32)) {
    let mut numbers = 0..;
    bencher.bench_local(|| numbers.next().map(&measured));
}

#[divan::bench(args = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard], sample_count = 50, sample_size = 1)]
fn winnable_deal(bencher: Bencher, difficulty: Difficulty) {
    bench_each(bencher, |seed| {
        assert!(doubling::winnable_deal(seed.into(), Count::Attacks, difficulty).is_some());
    });
}

#[divan::bench(args = Count::ALL, sample_count = 200, sample_size = 1)]
fn version_1_solution(bencher: Bencher, count: Count) {
    bench_each(bencher, |seed| {
        let deal = doubling::random_deals(seed.into()).next().expect("deals never end");
        let best = doubling::solve(&deal, count).best().clone();
        assert_eq!(count.score(&best.board), best.score);
    });
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn version_2_find_169() {
    assert_eq!(maximum::search(Problem::default()).score, 169);
}

#[divan::bench(sample_count = 1, sample_size = 1)]
fn version_2_prove_169() {
    let record = maximum::prove(Problem::default(), &|_| ());
    assert_eq!((record.score, record.best_boards), (169, Some(8)));
}

/// One sample for each offset from -20 to +20.
#[divan::bench(sample_count = 41, sample_size = 1)]
fn version_3_offsets(bencher: Bencher) {
    bench_each(bencher, |number| {
        let offset = (number % 41) as Score - 20;
        let solution = ladder::solve(Count::Attacks, offset).solution;
        assert_eq!(solution.map(|solution| solution.score), Some(112 + offset));
    });
}

#[divan::bench(sample_count = 1, sample_size = 1)]
fn version_3_refute_153() {
    let advice = ladder::solve(Count::Attacks, 41);
    assert!(advice.proven && advice.solution.is_none());
}
