//! How the graph and the page show what a move was.

use anyhow::Result;
use tabiya::{Mark, MoveClass, MoveReview};

use crate::show;

pub struct Style {
    pub name: &'static str,
    pub sign: &'static str,
    pub colour: &'static str,
}

pub fn of_mark(mark: Mark) -> Style {
    match mark {
        Mark::Blunder => Style { name: "Blunder", sign: "??", colour: "#d7301f" },
        Mark::Mistake => Style { name: "Mistake", sign: "?", colour: "#f0a202" },
        Mark::Inaccuracy => Style { name: "Inaccuracy", sign: "?!", colour: "#3d9be9" },
    }
}

pub fn of_move(review: &MoveReview) -> Style {
    let plain = |name| Style { name, sign: "", colour: "" };
    match (review.mark, review.class) {
        (Some(mark), MoveClass::MissedWin) => Style { name: "Missed win", ..of_mark(mark) },
        (Some(mark), _) => of_mark(mark),
        (_, MoveClass::Brilliant) => Style { name: "Brilliant", sign: "!!", colour: "#12a596" },
        (_, MoveClass::Great) => Style { name: "Great", sign: "!", colour: "#4c9a2a" },
        (_, MoveClass::Best) => plain("Best"),
        (_, MoveClass::Book) => plain("Book"),
        (_, MoveClass::Forced) => plain("Forced"),
        _ => plain("Good"),
    }
}

/// Such as `12... Nf6??`.
pub fn numbered(review: &MoveReview) -> Result<String> {
    let number = show::move_number(show::ply_number(&review.before));
    Ok(format!("{number} {}{}", review.before.san(review.played.moves[0])?, of_move(review).sign))
}
