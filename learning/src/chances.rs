//! Fitting a model of win, draw and loss to games.

use std::collections::BTreeMap;

use twofold_engine::{ChanceModel, Material};

/// Scores are counted in steps of this many centipawns.
const BIN: i16 = 10;
const SMALLEST_STEP: f64 = 0.5;
const LEAST_SPREAD: f64 = 10.0;

/// Finds the likeliest model for triples of a score, the material and the mover's half points.
pub fn fit_chances(labels: impl Iterator<Item = (i16, Material, u8)>) -> ChanceModel {
    let mut counts = BTreeMap::<(i16, Material), [u32; 3]>::new();
    for (score, material, half_points) in labels {
        let bin = (score + BIN / 2).div_euclid(BIN) * BIN;
        counts.entry((bin, material)).or_default()[usize::from(half_points)] += 1;
    }
    let cost = |numbers| -> f64 {
        let surprise = |(&(score, material), results): (&(i16, Material), &[u32; 3])| -> f64 {
            let [win, loss] = model(numbers).win_and_loss(score.into(), material);
            let chances = [loss, 1.0 - win - loss, win].into_iter().zip(results);
            chances.map(|(chance, &count)| -f64::from(count) * chance.max(1e-6).ln()).sum()
        };
        counts.iter().map(surprise).sum()
    };

    // Coordinate descent, with a step that halves whenever no move helps.
    let (mut best, mut step) = ([128.0; 4], 32.0);
    let mut least = cost(best);
    while step >= SMALLEST_STEP {
        let before = least;
        for (place, sign) in (0..best.len()).flat_map(|place| [(place, 1.0), (place, -1.0)]) {
            let mut tried = best;
            tried[place] = f64::clamp(tried[place] + sign * step, LEAST_SPREAD, 2_000.0);
            let tried_cost = cost(tried);
            if tried_cost < least {
                (best, least) = (tried, tried_cost);
            }
        }
        if least == before {
            step /= 2.0;
        }
    }
    model(best)
}

fn model([bare_odds, full_odds, bare_spread, full_spread]: [f64; 4]) -> ChanceModel {
    ChanceModel { even_odds: [bare_odds, full_odds], spread: [bare_spread, full_spread] }
}

#[cfg(test)]
mod tests {
    use twofold_rules::{AnyPosition, Variant};

    use super::*;

    #[test]
    fn the_model_behind_drawn_results_is_found_again() {
        let truth = model([200.0, 100.0, 60.0, 140.0]);
        let bare = AnyPosition::from_fen(Variant::CHESS, "k7/8/8/8/8/8/8/K7 w").unwrap();
        let materials = [&bare, &Variant::CHESS.start()].map(Material::of);
        let mut random = fastrand::Rng::with_seed(1);
        let label = |index: usize| {
            let (score, material, lot) =
                (random.i16(-500..500), materials[index % 2], random.f64());
            let [win, loss] = truth.win_and_loss(score.into(), material);
            (score, material, u8::from(lot > loss) + u8::from(lot > 1.0 - win))
        };
        let found = fit_chances((0..100_000).map(label));
        let pairs = [found.even_odds, found.spread]
            .concat()
            .into_iter()
            .zip([truth.even_odds, truth.spread].concat());
        assert!(pairs.into_iter().all(|(found, truth)| (found - truth).abs() < 5.0), "{found:?}");
    }
}
