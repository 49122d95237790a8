//! The solver's numbers. Costs are in sixteenths of a bit, and factors in sixteenths.

/// Defines a move's features, each with two weights in 256ths of a bit: for three moves before the
/// mate, and for far from it. A positive weight makes the move less likely.
macro_rules! features {
    ($(#[$doc:meta])* $name:ident { $($(#[$feature_doc:meta])* $feature:ident: $weights:expr,)+ }) => {
        $(#[$doc])*
        pub struct $name {
            $($(#[$feature_doc])* pub $feature: i32,)+
        }

        impl $name {
            #[inline(always)]
            pub fn cost(&self, plies: usize) -> i32 {
                let (near, far) = (0 $(+ self.$feature * $weights[0])+, 0 $(+ self.$feature * $weights[1])+);
                (far + (near - far) * 3 / ((plies as i32 - 1) / 2 * 2 - 1).max(3)) / 16
            }
        }
    };
}

macro_rules! tuned {
    ($($(#[$doc:meta])* $name:ident: $value:expr,)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub const fn $name() -> i32 {
            $value
        }
    )+};
}

features! {
    Attack {
        check: [-342, 263],
        evasions: [6, 9],
        replies: [19, 23],
        only_king_moves: [-225, -176],
        threatens_mate: [-941, -970],
        next_checks: [-2, -3],
        flights: [179, 242],
        flights_from_check: [42, -154],
        no_flight: [478, 469],
        near_room: [13, 12],
        far_room: [15, 11],
        guarded_ring: [41, 15],
        guarded_zone: [-10, 42],
        allows_check: [-265, -232],
        allowed_checks: [44, 39],
        allows_promotion: [1, 250],
        quiet_offer: [448, 459],
        checking_offer: [1106, 938],
        offered_worth: [-54, 19],
        loose_officers: [77, 101],
        officers_left: [-85, -67],
        capture: [-21, -206],
        victim_worth: [-131, -45],
        queening: [595, 844],
        underpromotion: [1673, 868],
        pawn: [300, 105],
        pawn_rank: [-218, -195],
        knight: [-210, -175],
        queen: [158, 261],
        king: [-70, -142],
        king_approach: [-264, -186],
        knight_distance: [48, 17],
        distance_before: [-79, -56],
        distance_after: [99, 2],
        reach: [-2, -7],
        reach_in_ring: [2, 6],
        same_piece: [-223, -188],
        goes_back: [886, 496],
    }
}

features! {
    Defence {
        safe_check: [-1159, -952],
        offered_check: [-126, -352],
        offer: [-225, -106],
        offered_worth: [86, 43],
        capture: [-300, -33],
        victim_worth: [-116, -95],
        queening: [-425, -208],
        underpromotion: [215, 439],
        pawn: [-93, -125],
        king: [-315, -542],
        ring: [-110, -61],
        flights: [-50, 116],
        near_room: [10, -3],
        far_room: [-7, -2],
        guarded_ring: [41, 6],
        checks_left: [17, 0],
        attacked_squares: [7, 48],
        reach: [-1, -2],
        reach_in_ring: [20, -8],
        attacked_officers: [-117, -33],
        reach_at_their_king: [41, -2],
    }
}

tuned! {
    attack_scale: 8,
    attack_level: 0,
    attack_toll: -12,
    attack_leaf: 12,
    defence_scale: 16,
    defence_leaf: 0,
    proof_breadth: 14,
    disproof_breadth: 8,
    proof_margin: 32,
    disproof_margin: 3000,
    hardness: 16,
    killer: 48,
    sequel: 32,
    answer: 48,
    defence_killer: 48,
    defence_answer: 24,
    exhaustive_price: 12,
    outsider_price: 6,
}
