//! The numbers of the whole searches. Scores are on the main search's scale, where a pawn is about
//! 100 to 200. With the `dev-tunable` feature each is also an engine option.

crate::search::parameters::parameters! {
    /// What the clock takes for the best move's share of the nodes, which these methods do not count.
    best_move_share_percent = 75;

    /// A round of a best-first search ends when its nodes have grown by this much.
    round_growth_percent = 50;
    /// A new tree's lines replace the last one's when it has had this share of that one's nodes.
    new_tree_trust_percent = 100;
    /// A move that falls this far short of mattering gets a bound from its probe, not a value.
    probe_margin = 150;

    /// The plies of a probe in the first tree. Each later tree has one more.
    bstar_probe_depth = 2;
    /// A probe after a pass is this much shallower.
    bstar_hope_reduction = 0;
    /// No hope is more than this above the best value among its siblings.
    bstar_hope_cap = 600;
    /// Nobody can pass in check, so a check is hoped to gain this ...
    bstar_check_hope = 600;
    /// ... and to win back this share of what it gives away.
    bstar_check_recovery_percent = 100;
    /// Berliner's MinAct: the least chance that is worth an expansion.
    bstar_least_chance_percent = 10;
    /// How often SELECT halves a target that no rival has a chance to reach.
    bstar_target_halvings = 1;
    /// VERIFY's bar lies this far from the runner-up's value toward the rivals' greatest hope.
    bstar_caution_percent = 100;
    bstar_select_expansions = 72;
    bstar_verify_expansions = 40;
    bstar_tree_expansions = 4000;

    conspiracy_probe_depth = 0;
    /// The likely values are sought no further than this from the root's.
    conspiracy_range = 300;
    /// The threshold rises when the likely values lie within this.
    conspiracy_tolerance = 100;

    /// McAllester and Yuret's delta.
    abc_margin = 160;
    /// What each iteration adds to both depths, in hundredths of a move.
    abc_depth_step = 50;
    /// The depth that a move costs if it leaves no option, one, or two. With more it costs 100.
    abc_forced_cost = 25;
    abc_one_option_cost = 50;
    abc_two_options_cost = 79;

    /// The longest route of a knight. Those of bishops, rooks and queens take two moves.
    trajectory_knight_horizon = 2;
    /// A king goes on long routes when the enemy has no more non-pawn pieces than this.
    trajectory_endgame_pieces = 2;
    /// There its routes are kept if they are up to this many moves late.
    trajectory_late_moves = 2;
    /// 1 stops at the defender's negations, 2 adds the attacker's answers to those, and so on.
    trajectory_negation_levels = 2;
    /// The quiet moves of the zones that a node searches: this many, ...
    trajectory_width = 4;
    /// ... and this many for each ply of depth.
    trajectory_width_per_ply = 2;
    /// Moves outside all zones that it searches, since a side may have to wait.
    trajectory_waiting_moves = 1;
    /// A side that is ahead tries to pass first, this much less deeply; never at 0.
    trajectory_pass_reduction = 3;
    trajectory_check_extension = 1;
    /// Checks are extended up to this many times the iteration's depth.
    trajectory_extension_reach = 2;
}
