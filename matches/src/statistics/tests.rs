use super::Sprt;
use super::pairs::Pairs;
use super::sprt::Hypothesis;

/// Pair counts and `[elo0, elo1]`, then what fastchess computes for them: Elo and its margin,
/// normalized Elo and its margin, LOS in percent, and the normalized and logistic LLR.
#[rustfmt::skip]
const FASTCHESS: [([u64; 5], [f64; 2], [f64; 7]); 8] = [
    ([10, 30, 55, 40, 15], [0.0, 5.0], [23.1968, 29.5656, 31.0136, 39.3153, 93.90, 0.3507, 0.4526]),
    ([365, 16618, 36029, 16974, 390], [0.0, 2.0], [1.0022, 0.9257, 1.9651, 1.8151, 98.31, 2.2505, 0.0202]),
    ([127, 4883, 10311, 5150, 104], [-1.75, 0.25], [1.8660, 1.7321, 3.6165, 3.3569, 98.26, 2.9763, 6.6935]),
    ([0, 3, 12, 9, 0], [0.0, 10.0], [43.6578, 46.9978, 92.8561, 98.2883, 96.80, 0.3245, 0.6171]),
    ([0, 0, 1, 4, 45], [0.0, 5.0], [603.8602, 244.7992, 1210.4210, 68.0961, 100.00, 0.9763, 0.7144]),
    ([60, 45, 30, 10, 2], [-5.0, 0.0], [-197.2096, 38.5416, -251.5976, 39.7145, 0.00, -2.0569, -1.9832]),
    ([200, 900, 1500, 1100, 290], [0.0, 5.0], [16.5571, 5.3579, 23.5940, 7.6229, 100.00, 6.9372, 9.3669]),
    ([3, 0, 0, 0, 5], [0.0, 50.0], [88.7395, 355.0924, 63.4328, 170.2403, 76.74, 0.2419, 0.2053]),
];

fn test(elo0: f64, elo1: f64, model: &str) -> Sprt {
    Sprt::from_words(&[format!("elo0={elo0}"), format!("elo1={elo1}"), format!("model={model}")])
        .unwrap()
}

#[test]
fn figures_agree_with_fastchess() {
    for (counts, [elo0, elo1], expected) in FASTCHESS {
        let pairs = Pairs(counts);
        let (elo, normalized) = (pairs.elo().unwrap(), pairs.normalized_elo().unwrap());
        let found = [
            elo.value,
            elo.margin(),
            normalized.value,
            normalized.margin(),
            100.0 * pairs.superiority().unwrap(),
            test(elo0, elo1, "normalized").state(pairs).llr,
            test(elo0, elo1, "logistic").state(pairs).llr,
        ];
        for (found, expected) in found.into_iter().zip(expected) {
            assert!((found - expected).abs() < 0.005, "{counts:?}: {found} is not {expected}");
        }
    }
}

#[test]
fn a_test_accepts_a_hypothesis_only_past_its_bound() {
    let state = |counts| test(0.0, 5.0, "normalized").state(Pairs(counts));
    assert!((state([0; 5]).upper_bound - 19_f64.ln()).abs() < 1e-12);
    assert_eq!(state([0; 5]).accepted, None);
    assert_eq!(state([10, 30, 55, 40, 15]).accepted, None);
    assert_eq!(state([200, 900, 1500, 1100, 290]).accepted, Some(Hypothesis::H1));
    assert_eq!(state([290, 1100, 1500, 900, 200]).accepted, Some(Hypothesis::H0));
    for words in [&["elo0=0"][..], &["elo0=5", "elo1=0"], &["elo0=nan", "elo1=1"], &["a=1"]] {
        assert!(Sprt::from_words(words).is_err(), "{words:?}");
    }
}

#[test]
fn one_sided_results_give_a_finite_ratio_of_the_right_sign() {
    for model in ["normalized", "logistic"] {
        for (elo, count) in [(1.0, 1), (5.0, 1000), (200.0, 1), (200.0, 1_000_000)] {
            let llr = |counts| test(-elo, elo, model).state(Pairs(counts)).llr;
            let (won, lost) = (llr([0, 0, 0, 0, count]), llr([count, 0, 0, 0, 0]));
            assert!(won.is_finite() && won > 0.0, "{model} {elo} {count}: {won}");
            assert!((won + lost).abs() < 0.01 * won, "{model} {elo} {count}: {won} {lost}");
            assert!(llr([0, 0, count, 0, 0]).abs() < 0.01, "{model} {elo} {count}");
        }
    }
}

#[test]
fn extreme_results_have_no_false_precision() {
    assert!(Pairs::default().elo().is_none());
    assert_eq!(Pairs([0, 0, 0, 0, 9]).elo().unwrap().value, f64::INFINITY);
    assert_eq!(Pairs([0, 0, 9, 0, 0]).superiority(), Some(0.5));
    let (low, high) = Pairs([0, 0, 6, 0, 0]).cautious_interval();
    assert!((low - 0.304).abs() < 0.001 && (high - 0.696).abs() < 0.001);
}
