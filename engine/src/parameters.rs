//! Every number that shapes the search, with its value on each board and its range for tuning.
//! Scores are centipawns and depths are plies.
//!
//! They are constants in an ordinary build. With the `tuning` feature each engine has its own.

use twofold_rules::Size;

/// Reductions are counted in these parts of a ply.
pub(crate) const PLY: i32 = 256;

/// Each row is `name: [on 8x8, on 10x10] in range`.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: [$eight:expr, $ten:expr] in $range:expr;)*) => {
        /// The search's numbers for one board.
        #[derive(Clone, Copy)]
        pub(crate) struct Parameters {
            $($(#[$doc])* pub $name: i32,)*
        }

        pub(crate) const DEFAULTS: [Parameters; 2] =
            [Parameters { $($name: $eight,)* }, Parameters { $($name: $ten,)* }];

        #[cfg(any(test, feature = "tuning"))]
        pub(crate) const ROWS: &[Row] =
            &[$(Row { name: stringify!($name), range: $range, field: |all| &mut all.$name },)*];
    };
}

/// One parameter, for code that finds it by name.
#[cfg(any(test, feature = "tuning"))]
pub(crate) struct Row {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i32>,
    pub field: fn(&mut Parameters) -> &mut i32,
}

parameters! {
    // Time management. Percentages scale a move's even share of the clock.
    /// The remaining time is spread as if over this many moves.
    time_moves_ahead: [20, 29] in 8..=50;
    time_increment_percent: [91, 92] in 50..=100;
    /// An iteration begun just before this part of the share ends at about the whole.
    time_soft_percent: [73, 68] in 40..=110;
    time_hard_percent: [452, 404] in 200..=1000;
    /// No move takes more of the clock than this.
    time_most_of_clock_percent: [62, 63] in 30..=80;
    /// For a best move that is new. It falls with each iteration that keeps the move.
    time_unstable_percent: [156, 149] in 100..=250;
    time_stable_percent: [83, 88] in 50..=100;
    /// For a best move that took all the nodes.
    time_rivalry_base_percent: [62, 56] in 30..=100;
    /// Added in proportion to the nodes that the other moves took.
    time_rivalry_slope_percent: [160, 137] in 60..=240;
    /// For each centipawn by which the score has dropped.
    time_score_drop_permille: [9, 9] in 0..=20;

    // Aspiration windows.
    aspiration_depth: [4, 4] in 2..=8;
    aspiration_half_width: [9, 12] in 6..=40;
    /// The window also grows with the score, divided by this.
    aspiration_score_divisor: [32, 32] in 8..=128;
    aspiration_growth_percent: [55, 63] in 25..=120;

    // Pruning a whole node.
    reverse_futility_depth: [9, 9] in 3..=14;
    reverse_futility_margin: [68, 69] in 30..=160;
    reverse_futility_least_margin: [29, 28] in 0..=60;
    razor_depth: [3, 3] in 0..=6;
    razor_margin: [206, 214] in 120..=600;
    null_move_depth: [3, 3] in 2..=6;
    /// The evaluation must be this far above beta, less the next number for each ply.
    null_move_margin: [124, 106] in 0..=260;
    null_move_margin_per_depth: [14, 11] in 5..=35;
    null_move_reduction: [4, 4] in 2..=6;
    null_move_depth_divisor: [3, 3] in 2..=8;
    /// A lead of this much over beta reduces by one more ply.
    null_move_lead: [188, 201] in 80..=400;
    null_move_most_lead_plies: [3, 3] in 0..=6;
    /// From here a null move cutoff is verified, in case of zugzwang.
    null_move_verification_depth: [14, 14] in 8..=20;
    probcut_depth: [5, 5] in 4..=9;
    probcut_margin: [182, 165] in 80..=360;
    probcut_reduction: [4, 4] in 3..=4;
    /// From here a node with no hash move is searched a ply less.
    internal_reduction_depth: [4, 4] in 2..=9;

    // Pruning single moves.
    late_move_base: [6, 5] in 1..=10;
    /// A node whose evaluation is this far above beta counts as improving.
    improving_margin: [42, 33] in 0..=150;
    futility_depth: [8, 8] in 3..=12;
    futility_base: [53, 42] in 20..=240;
    futility_margin: [58, 62] in 40..=180;
    history_pruning_depth: [4, 4] in 1..=8;
    history_pruning_margin: [3302, 3371] in 1000..=7000;
    /// What a quiet move may lose in an exchange, times the squared depth.
    quiet_see_loss: [18, 24] in 8..=60;
    /// What a capture or a check may lose in an exchange, times the depth.
    noisy_see_loss: [138, 164] in 40..=200;
    /// This much history lets it lose one centipawn more.
    history_per_see_loss: [39, 34] in 16..=120;

    // Attacks on the king.
    /// Reverse futility needs this much more for each ply, if the king is cornered.
    cornered_king_margin: [100, 100] in 0..=300;
    /// A quiet check is forcing if it leaves the king no more flight squares than this.
    forcing_quiet_flights: [1, 1] in 0..=4;
    forcing_capture_flights: [3, 3] in 0..=6;
    /// A check with no more legal replies than this is extended.
    few_evasions: [2, 2] in 0..=4;

    // Quiescence search.
    quiescence_futility: [177, 162] in 50..=320;
    /// Past this many moves, it tries only recaptures and checks.
    quiescence_moves: [3, 3] in 1..=6;
    /// Past this many plies it tries one recapture alone, which bounds it on a crowded board.
    quiescence_plies: [6, 6] in 4..=8;

    // Extensions.
    singular_depth: [5, 5] in 4..=10;
    /// The hash entry may be this much shallower than the node.
    singular_entry_shortfall: [3, 3] in 2..=5;
    /// In sixteenths, times the depth.
    singular_margin: [16, 18] in 8..=48;
    double_extension_margin: [24, 21] in 5..=70;
    most_double_extensions: [6, 6] in 2..=12;
    triple_extension_margin: [90, 90] in 40..=200;
    /// A node too shallow for the test extends if it should cut off, yet stands this far below alpha.
    shallow_extension_margin: [12, 2] in 0..=100;

    // Late move reductions, in parts of a ply.
    reduction_base: [224, 277] in 50..=400;
    /// Added to that when a move is searched, though not when it is judged for pruning.
    reduction_searched: [20, 15] in -100..=220;
    /// Times the logarithms of the depth and of the move's number.
    reduction_slope: [97, 105] in 60..=170;
    reduction_noisy: [-201, -190] in -500..=0;
    reduction_cut_node: [429, 460] in 100..=700;
    reduction_all_node: [127, 158] in 0..=350;
    reduction_not_improving: [259, 215] in 0..=400;
    reduction_was_pv: [-396, -451] in -550..=0;
    reduction_killer: [-313, -349] in -500..=0;
    reduction_check: [-33, -29] in -700..=0;
    /// For a forcing check, on top of that.
    reduction_forcing: [-700, -700] in -1200..=0;
    reduction_noisy_hash_move: [275, 257] in 0..=450;
    /// When the replies to earlier moves have been cutting off easily.
    reduction_easy_refutations: [272, 255] in 0..=450;
    easy_refutation_cutoffs: [3, 3] in 1..=6;
    /// This much history is worth one part.
    reduction_history_divisor: [50, 45] in 16..=90;
    /// For each centipawn of correction, since the evaluation is then in doubt.
    reduction_per_correction: [-3, -2] in -8..=0;
    reduction_most_correction: [120, 120] in 40..=240;
    /// A reduced search that beats the best by this much is repeated a ply deeper than usual.
    deeper_margin: [53, 50] in 15..=120;
    shallower_margin: [10, 9] in 0..=25;
    /// A move reduced by this many plies gets one back if it raised the evaluation.
    hindsight_plies: [3, 3] in 1..=5;
    /// A reduced move loses another ply if it lowered the evaluation by more than this.
    hindsight_loss: [61, 67] in 20..=200;

    // Histories and move ordering.
    history_bonus_per_depth: [429, 490] in 80..=600;
    history_bonus_offset: [101, 101] in 0..=220;
    history_most_bonus: [2074, 2241] in 900..=3600;
    /// The failures' penalty, against the bonus, if there are three. More get less each.
    history_penalty_percent: [130, 137] in 60..=200;
    /// For a capture that cuts off in quiescence.
    history_quiescence_bonus: [120, 120] in 0..=400;
    /// What each search forgets of the butterfly history. Half would overflow a 16-bit factor.
    history_fade_percent: [23, 23] in 0..=49;
    /// For each centipawn by which a quiet move raises the evaluation.
    history_bonus_per_gain: [14, 13] in 0..=32;
    history_most_gain_bonus: [1335, 1276] in 400..=2600;
    /// An ordinary move lowers the evaluation by about this, as the turn passes.
    tempo_loss: [16, 15] in 0..=70;
    /// A victim's value counts this many times against the capture history.
    order_victim_weight: [14, 15] in 4..=32;
    /// This much capture history excuses one centipawn lost in the exchange.
    order_history_per_see_loss: [48, 50] in 16..=128;
    order_killer: [7974, 8155] in 0..=28000;
    order_check: [5953, 4624] in 0..=20000;
    /// For leaving a square that a cheaper piece attacks, and against entering one.
    order_danger: [11547, 11057] in 2000..=24000;

    // Correcting the static evaluation.
    correction_most_bonus: [2067, 2146] in 600..=3600;
    /// The summed entries are divided by this to give centipawns.
    correction_divisor: [121, 117] in 80..=420;
    /// The evaluation would fade to nothing at this halfmove clock.
    fade_plies: [240, 240] in 120..=400;
}

/// The parameters of a board. Once this is inlined, each field is a constant.
#[cfg(not(feature = "tuning"))]
#[inline(always)]
pub(crate) fn parameters(size: Size) -> &'static Parameters {
    &DEFAULTS[size as usize]
}

/// The parameters of a board, for the engine that searches on this thread.
#[cfg(feature = "tuning")]
#[inline(always)]
pub(crate) fn parameters(size: Size) -> Parameters {
    crate::tuning::CURRENT.with(|boards| boards[size as usize].get())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_lies_in_its_range() {
        for mut board in DEFAULTS {
            for Row { name, range, field } in ROWS {
                assert!(range.contains(field(&mut board)), "{name}");
            }
        }
    }
}
