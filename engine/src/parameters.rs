//! Every number that shapes the search. Scores are hundredths of a pawn and depths are plies.

/// Sharing out the clock.
pub(crate) mod time {
    use std::time::Duration;

    /// The remaining time is spread as if over this many moves.
    pub const MOVES_AHEAD: u32 = 28;
    pub const INCREMENT_SHARE: f64 = 0.9;
    /// An iteration begun just before this part of the allotment ends at about the whole.
    pub const SOFT_FACTOR: f64 = 0.7;
    pub const HARD_FACTOR: f64 = 4.0;
    pub const MOST_OF_CLOCK: f64 = 0.6;
    /// Left on the clock, so that a run of hard moves and a pause of the machine lose no game.
    pub const RESERVE: Duration = Duration::from_millis(600);
    /// On a short clock the reserve is only this part of it.
    pub const MOST_RESERVED: f64 = 0.8;
    /// By the number of iterations that have kept the best move.
    pub const BY_STABILITY: [f64; 6] = [1.6, 1.3, 1.1, 1.0, 0.9, 0.8];
    pub const RIVALRY_BASE: f64 = 0.6;
    pub const RIVALRY_SLOPE: f64 = 1.4;
    pub const PER_CENTIPAWN_DROPPED: f64 = 0.008;
}

/// The window around the last iteration's score.
pub(crate) mod aspiration {
    pub const FROM_DEPTH: i32 = 4;
    pub const HALF_WIDTH: i32 = 16;
}

/// Giving up on a whole node.
pub(crate) mod node_pruning {
    pub const REVERSE_FUTILITY_DEPTH: i32 = 9;
    pub const REVERSE_FUTILITY_MARGIN: i32 = 68;
    pub const RAZOR_DEPTH: i32 = 3;
    pub const RAZOR_MARGIN: i32 = 260;
    pub const NULL_MOVE_FROM_DEPTH: i32 = 3;
    pub const NULL_MOVE_REDUCTION: i32 = 4;
    pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 3;
    /// A lead of this much over beta reduces by one more ply.
    pub const NULL_MOVE_LEAD: i32 = 180;
    /// From here a null-move cutoff is checked, in case of zugzwang.
    pub const NULL_MOVE_VERIFY_DEPTH: i32 = 14;
    pub const PROBCUT_FROM_DEPTH: i32 = 5;
    pub const PROBCUT_MARGIN: i32 = 190;
    pub const PROBCUT_REDUCTION: i32 = 4;
    /// From here a node with no hash move is searched a ply less.
    pub const INTERNAL_REDUCTION_FROM_DEPTH: i32 = 4;
}

/// Skipping single moves.
pub(crate) mod move_pruning {
    pub const LATE_MOVE_BASE: i32 = 4;
    pub const FUTILITY_DEPTH: i32 = 8;
    pub const FUTILITY_BASE: i32 = 90;
    pub const FUTILITY_MARGIN: i32 = 85;
    pub const HISTORY_DEPTH: i32 = 4;
    pub const HISTORY_MARGIN: i32 = 3_000;
    /// What a quiet move may lose in an exchange, times the squared depth.
    pub const QUIET_EXCHANGE_LOSS: i32 = 22;
    /// What a capture may lose in an exchange, times the depth.
    pub const NOISY_EXCHANGE_LOSS: i32 = 95;
    pub const QUIESCENCE_FUTILITY: i32 = 140;
    /// Past this many captures, quiescence tries only recaptures.
    pub const QUIESCENCE_MOVES: i32 = 3;
}

/// Searching the hash move deeper when it is the only good one.
pub(crate) mod singular {
    pub const FROM_DEPTH: i32 = 6;
    /// The hash entry may be this much shallower than the node.
    pub const ENTRY_SHORTFALL: i32 = 3;
    /// In sixteenths, times the depth.
    pub const MARGIN: i32 = 20;
    pub const DOUBLE_MARGIN: i32 = 22;
    pub const MOST_DOUBLES: u8 = 6;
}

/// Late-move reductions, in parts of a ply.
pub(crate) mod reduction {
    pub const PLY: i32 = 256;
    pub const BASE: f64 = 200.0;
    /// Times the logarithms of the depth and of the move's number.
    pub const SLOPE: f64 = 105.0;
    pub const NOISY: i32 = -230;
    pub const CUT_NODE: i32 = 380;
    pub const NOT_IMPROVING: i32 = 170;
    pub const WAS_PV: i32 = -240;
    pub const GIVES_CHECK: i32 = -220;
    pub const NOISY_HASH_MOVE: i32 = 200;
    /// The replies to earlier moves have been cutting off easily.
    pub const EASY_REFUTATIONS: i32 = 190;
    /// This much history is worth one part.
    pub const HISTORY_DIVISOR: i32 = 36;
    /// A reduced search that beats the best by this much is repeated a ply deeper than usual.
    pub const DEEPER_MARGIN: i32 = 50;
    pub const SHALLOWER_MARGIN: i32 = 8;
    /// A move reduced by this many plies gets one back if it raised the evaluation.
    pub const HARSH_PLIES: i32 = 3;
    /// A reduced move loses another ply if it lowered the evaluation by more than this.
    pub const MILD_LOSS: i32 = 80;
}

/// Learning which moves work, and ordering by it.
pub(crate) mod ordering {
    pub const HISTORY_LIMIT: i32 = 16_000;
    pub const BONUS_PER_DEPTH: i32 = 220;
    pub const BONUS_OFFSET: i32 = 110;
    pub const MOST_BONUS: i32 = 1_900;
    /// For each centipawn by which a quiet move raises the evaluation.
    pub const BONUS_PER_GAIN: i32 = 14;
    pub const MOST_GAIN_BONUS: i32 = 1_300;
    /// An ordinary move lowers it by about this, as the turn passes.
    pub const TEMPO_LOSS: i32 = 25;
    /// A victim's value counts this many times against the capture history.
    pub const VICTIM_WEIGHT: i32 = 14;
    /// This much capture history excuses one centipawn lost in the exchange.
    pub const HISTORY_PER_EXCHANGE_LOSS: i32 = 48;
    pub const KILLER: i32 = 12_000;
    pub const CHECK: i32 = 5_000;
    /// For leaving a square that a cheaper piece attacks, and against entering one.
    pub const DANGER: i32 = 11_000;
}

/// Learning how far the evaluation is off in similar positions.
pub(crate) mod correction {
    pub const LIMIT: i32 = 8_000;
    pub const MOST_BONUS: i32 = 1_800;
    /// The summed entries are divided by this to give centipawns.
    pub const DIVISOR: i32 = 190;
    /// The evaluation would fade to nothing at this halfmove clock.
    pub const FADE_PLIES: i32 = 240;
}
