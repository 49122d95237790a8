//! The numbers of the search. Margins are in the units of the classical evaluation, where a pawn is
//! about 100; reductions are in 1024ths of a ply.
//!
//! With the `dev-tunable` feature each is also an engine option of the same name, so that a match
//! can try a value without a new build. The values are then global, which is why it is not for hosts.

#[cfg(feature = "dev-tunable")]
pub struct Tunable {
    pub name: &'static str,
    pub default: &'static str,
    pub value: &'static std::sync::atomic::AtomicI32,
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)+) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "dev-tunable")]
                return values::$name.load(std::sync::atomic::Ordering::Relaxed);
                #[cfg(not(feature = "dev-tunable"))]
                $value
            }
        )+

        #[cfg(feature = "dev-tunable")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub static $name: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new($value);)+
        }

        #[cfg(feature = "dev-tunable")]
        pub static TUNABLE: &[$crate::search::parameters::Tunable] = &[$($crate::search::parameters::Tunable {
            name: stringify!($name),
            default: stringify!($value),
            value: &values::$name,
        }),+];
    };
}
pub(crate) use parameters;

parameters! {
    /// An evaluation fades to nothing over this many plies without a capture or a pawn move.
    fade_plies = 220;
    /// No more than this fades, or the clock would drown the small steps that lead to a mate.
    fade_max = 600;

    aspiration_min_depth = 4;
    aspiration_window = 18;
    /// The window also grows by the square of the score over this.
    aspiration_score_divisor = 12000;
    aspiration_growth_percent = 45;
    /// Threads use this many widths of window.
    aspiration_thread_spread = 4;
    /// Each fail high takes a ply off the next try, up to this many.
    aspiration_max_reduction = 3;

    /// Short mates are sought exactly from this iteration on, with this many steps for each node so far.
    short_mate_min_depth = 4;
    short_mate_steps_per_node = 2;
    /// Mates in three wait for this many nodes.
    short_mate_three_min_nodes = 8000;
    /// On a clock they wait longer, for the main search makes better use of a short time.
    short_mate_three_min_game_nodes = 100000;
    /// A search to a depth counts as having this many at least.
    short_mate_promised_nodes = 100000;

    /// Table scores know nothing of the fifty-move rule, so they end no search this close to it.
    table_cutoff_max_clock = 90;
    /// Up to this depth, an entry ends only a node of the kind that it fits.
    table_doubt_max_depth = 5;
    /// A tablebase result is stored as if searched this much deeper, to spare further probes.
    tablebase_depth_bonus = 6;

    /// A parent's reduction of this many plies is partly undone if its move turned out to lose less than this.
    hindsight_min_reduction = 3;
    hindsight_tolerated_loss = 50;

    /// A reduction of this many plies goes further if the move turned out to lose this much.
    hindsight_idle_reduction = 2;
    hindsight_idle_loss = 76;

    reverse_futility_max_depth = 9;
    reverse_futility_base = 14;
    reverse_futility_margin = 89;
    reverse_futility_improving = 56;
    /// Taken off for each ply, where the position has not been seen before.
    reverse_futility_unseen = 18;
    /// Taken off where no non-pawn piece is attacked; half of it is added where one is.
    reverse_futility_safe = 53;
    reverse_futility_quiet_hash_move = 36;
    /// In sixteenths of the evaluation's correction.
    reverse_futility_correction = 10;

    /// Nearer the root it would hide a sacrifice that mates in two.
    razoring_min_ply = 3;
    razoring_max_depth = 4;
    razoring_margin = 245;

    null_move_min_depth = 3;
    /// How far the static evaluation may be below beta, and how far with a non-pawn piece attacked.
    null_move_margin = 84;
    null_move_attacked_margin = 14;
    null_move_reduction = 5;
    null_move_depth_divisor = 3;
    null_move_eval_divisor = 161;
    null_move_max_eval_reduction = 3;
    null_move_verification_depth = 14;
    /// Nobody passes in this share of a verification's depth.
    null_move_verification_quarters = 3;
    /// With this few non-pawn pieces zugzwang is possible.
    zugzwang_max_pieces = 2;
    /// With this few it is likely, so every null move is verified.
    zugzwang_likely_pieces = 1;
    /// There the null move is searched less shallowly.
    zugzwang_reduction = 3;
    zugzwang_depth_divisor = 6;
    /// With this few moves besides, or this few for the king, none is tried.
    zugzwang_max_moves = 12;
    zugzwang_max_king_moves = 0;

    iterative_reduction_min_depth = 4;

    probcut_min_depth = 5;
    probcut_margin = 235;
    probcut_improving = 50;
    probcut_reduction = 4;

    singular_min_depth = 6;
    singular_table_depth = 3;
    singular_depth_divisor = 2;
    /// In sixteenths for each ply of depth.
    singular_margin = 17;
    /// Added where the position was once on a principal variation.
    singular_was_pv_margin = 11;
    double_extension_margin = 20;
    double_extension_pv_margin = 100;
    /// Added for a capture or a promotion.
    double_extension_noisy_margin = 40;
    triple_extension_margin = 80;
    /// Below this depth, one ply of a double extension goes to all the moves.
    shared_extension_depth = 10;
    /// For a hash move that is not singular: if its score beats beta, or else at a cut node.
    negative_extension = 3;
    negative_extension_cut_node = 2;
    /// Too shallow for a singular search, a hash move that beat a static evaluation this far below alpha is extended.
    shallow_extension_max_depth = 7;
    shallow_extension_margin = 25;
    /// Nothing is extended beyond this many times the iteration's depth.
    extension_reach = 2;

    late_move_base = 6;
    /// In sixteenths of the square of the depth.
    late_move_slope = 13;

    futility_max_depth = 8;
    futility_base = 30;
    futility_margin = 91;
    futility_improving = 60;

    capture_futility_max_depth = 5;
    capture_futility_base = 160;
    capture_futility_margin = 130;
    /// What a victim may be worth to the evaluation, in per cent of its exchange value.
    victim_percent = 150;

    history_pruning_max_depth = 5;
    history_pruning_margin = 6800;

    exchange_max_depth = 10;
    /// For each square of the reduced depth.
    exchange_quiet_margin = 50;
    exchange_noisy_margin = 108;
    exchange_history_divisor = 64;
    /// A capture counts as good if it loses no more than its ordering score over this.
    good_capture_divisor = 56;
    /// What a centipawn of victim counts for against capture history.
    victim_weight = 19;
    /// What a quiet check that loses no material counts for against history.
    safe_check_bonus = 13912;
    /// The same for each centipawn of a piece that leaves the attack of a cheaper one, or enters it.
    escape_bonus = 24;
    exposure_penalty = 17;

    reduction_min_depth = 2;
    /// A root move keeps this many plies, or half the depth, so that no reduction hides a mate in two.
    root_kept_depth = 3;
    reduction_base = 1237;
    /// Times the logarithms of the depth and of the move's number.
    reduction_slope = 342;
    reduction_noisy = 1000;
    reduction_off_pv = 1250;
    reduction_was_pv = 1000;
    reduction_cut_node = 1224;
    reduction_root = 500;
    reduction_not_improving = 688;
    reduction_check = 900;
    /// For a quiet move that takes a piece out of an attack.
    reduction_escape = 600;
    reduction_noisy_hash_move = 852;
    reduction_easy_replies = 1166;
    /// Replies that were refuted at once, beyond which the position is taken to be easy.
    easy_reply_count = 2;
    reduction_history_divisor = 12;
    reduction_correction = 3;
    /// A reduction this far below zero is an extension.
    reduction_extends_below = 700;
    /// Once a move has raised alpha, the others get a ply less, between these depths.
    raised_alpha_min_depth = 3;
    raised_alpha_max_depth = 13;
    research_deeper_margin = 38;
    research_deeper_slope = 2;
    research_shallower_margin = 8;

    quiescence_futility_margin = 170;
    /// Added to a victim's worth, before its capture is taken to be futile.
    quiescence_victim_margin = 60;
    quiescence_exchange_margin = 12;
    quiescence_max_moves = 3;

    history_bonus_slope = 570;
    history_bonus_base = 93;
    history_bonus_max = 2000;
    /// A quiet move that failed loses the bonus times this, over the next plus the failures before it.
    history_penalty_first = 8;
    history_penalty_halving = 8;
    /// What a reduced move earns of the bonus when it has to be searched again.
    research_bonus_percent = 60;
    /// A quiet move that leaves the opponent no good reply earns this share of the bonus.
    refutation_bonus_percent = 77;
    /// A capture that does so earns this.
    refutation_capture_bonus = 700;
    /// One of the first few quiet moves loses this share of it, if the hash table refutes it.
    hash_refutation_percent = 80;
    hash_refutation_max_moves = 3;
    /// Each search begins by taking this part off the history of quiet moves.
    history_ageing_divisor = 4;
    /// What a centipawn of change in the static evaluation earns the quiet move that made it.
    eval_change_bonus = 18;
    eval_change_max = 1541;
    /// Every such move also earns that limit over this.
    eval_change_offset_divisor = 4;
    /// The pawn-structure history gets this share of both.
    eval_change_structure_percent = 75;
    /// The continuation of the move four plies ago counts less, by this.
    old_continuation_divisor = 2;

    /// What each correction history contributes, in centipawns when it is saturated.
    correction_pawn = 45;
    correction_non_pawn = 81;
    correction_moves = 88;
    correction_last_move = 40;
    /// How far an error moves them, for each ply of depth.
    correction_rate = 3;
    /// A greater error comes from tactics, and says no more about positions like this one.
    correction_max_error = 120;

    /// The moves that the clock is taken to last for, where the time control does not say.
    time_first_horizon = 26;
    /// It shrinks to this by that move.
    time_last_horizon = 13;
    time_last_horizon_move = 50;
    /// Each recent change of the best move earns this much more time.
    time_change_percent = 17;
    /// The same for each hundred centipawns that the score has fallen since our last turn, within a range.
    time_game_drop_percent = 48;
    time_game_max_rise = 30;
    time_game_max_drop = 100;
    time_max_moves_to_go = 30;
    time_increment_percent = 80;
    time_soft_percent = 70;
    time_hard_percent = 650;
    time_max_clock_percent = 78;
    /// The soft limit is scaled from this, for a best move that has just changed, ...
    time_unstable_percent = 125;
    /// ... by this for each iteration that it has lasted, ...
    time_stability_step_percent = 15;
    /// ... to this.
    time_stable_percent = 68;
    /// The soft limit is scaled by this, less the next for a best move that took all the nodes.
    time_nodes_percent = 310;
    time_nodes_slope_percent = 268;
    /// A score that fell by this many centipawns or more earns as many percent more time.
    time_max_score_drop = 85;

    /// What the thread with the lowest score still votes with.
    vote_base = 12;
}
