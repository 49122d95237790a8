//! The solver's numbers. The features' weights come from a logistic regression on the moves of its
//! own proofs, and the rest from counts of the nodes that problems took.

use super::logarithm::BIT;

/// In sixteenths. As numbers are logarithms, it raises them to a power.
#[derive(Clone, Copy)]
pub struct Power(i32);

impl Power {
    #[inline(always)]
    pub fn of(self, logarithm: i32) -> i32 {
        logarithm * self.0 / 16
    }
}

/// Of the count of open defences, in a proof number.
pub const PROOF_BREADTH: Power = Power(20);
/// Of the count of open attacks, in a disproof number.
pub const DISPROOF_BREADTH: Power = Power(8);
/// Of the odds against an attacker's move among its siblings, in every proof that makes it.
pub const ATTACK_ODDS: Power = Power(8);
/// Comes off each such move, so that a likely line gets cheaper as it nears the mate.
pub const ATTACK_REBATE: i32 = 10;
/// Of what the features say about a move, in its proof number until it is searched.
pub const FIRST_ESTIMATE: Power = Power(14);
/// A child is searched until it is this much worse than the next, which spares most switching.
pub const PROOF_MARGIN: i32 = 20;
pub const DISPROOF_MARGIN: i32 = 16 * BIT;
pub const KILLER_DISCOUNT: i32 = 3 * BIT;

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

features! {
    /// Of the attacker's move. Replies, checks, room, reach and non-pawn pieces left count by their logarithms.
    Attack {
        check: [-342, 263],
        evasions: [6, 9],
        replies: [19, 23],
        only_king_moves: [-225, -176],
        threatens_mate: [-941, -970],
        /// The attacker's, if the defender could pass.
        next_checks: [-2, -3],
        flights: [179, 242],
        flights_from_check: [42, -154],
        no_flight: [478, 469],
        /// The safe squares within two steps of the king, and then within four.
        near_room: [13, 12],
        far_room: [15, 11],
        /// The attacked squares next to the king, and then within two steps.
        guarded_ring: [41, 15],
        guarded_zone: [-10, 42],
        allows_check: [-265, -232],
        allowed_checks: [44, 39],
        allows_promotion: [1, 250],
        /// The piece can be taken.
        quiet_offer: [448, 459],
        checking_offer: [1106, 938],
        offered_worth: [-54, 19],
        loose_pieces: [77, 101],
        pieces_left: [-85, -67],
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
        /// From the defender's king.
        distance_before: [-79, -56],
        distance_after: [99, 2],
        reach: [-2, -7],
        reach_in_ring: [2, 6],
        /// As in the attacker's last move.
        same_piece: [-223, -188],
        goes_back: [886, 496],
    }
}

features! {
    /// Of the defender's move, in the same units.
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
        attacked_pieces: [-117, -33],
        reach_at_their_king: [41, -2],
    }
}
