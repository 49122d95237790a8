//! The numbers of the methods inside the search. With the `dev-tunable` feature each is also an engine option.

crate::search::parameters::parameters! {
    /// The methods leave the first moves of a node alone.
    influence_spared_moves = 4;
    influence_prune_max_depth = 3;
    influence_min_depth = 3;
    illogical_spared_moves = 4;
    illogical_min_depth = 3;
    same_threat_max_depth = 12;
    analogy_min_depth = 4;
    /// A proof is sought for a move that scored this much below the static evaluation, ...
    analogy_min_drop = 200;
    /// ... and kept if it shows this loss of material.
    analogy_min_loss = 100;
    /// A lemma serves searches this much deeper than the one that it came from.
    analogy_depth_slack = 9;
}
