//! A board as SVG, for a page that has [`PIECES`] once. A square is one unit wide.

use tabiya::{Color, Game, Move, Square};

/// The shapes are drawn on 100 by 100, and take their colours from where they are used.
pub const PIECES: &str = "<svg width='0' height='0' style='position:absolute' aria-hidden='true'><defs>\
<pattern id='squares' width='2' height='2' patternUnits='userSpaceOnUse'><path d='M0 0h2v2H0z' fill='#eadfc6'/>\
<path d='M1 0h1v1H1zM0 1h1v1H0z' fill='#a98a66'/></pattern>\
<marker id='head' viewBox='0 0 4 4' refX='1' refY='2' markerWidth='2.6' markerHeight='2.6' orient='auto'>\
<path d='M0 0L4 2L0 4z' fill='context-stroke'/></marker>\
<path id='p' transform='scale(.01)' d='M27 86v-7q15-9 17-27h-8v-7h7a13.5 13.5 0 1 1 14 0h7v7h-8q2 18 17 27v7z'/>\
<path id='n' transform='scale(.01)' d='M27 86v-7q2-13 20-27v-8q-7 6-14 7l-7 8q-10-1-11-10q9-11 15-22l6-4l2-11l9 8q32 1 31 59v7z\
M35 33h3'/>\
<path id='b' transform='scale(.01)' d='M24 86v-7q14-2 17-12h-6v-6h4q-17-17 8-39a6 6 0 1 1 6 0q25 22 8 39h4v6h-6q3 10 17 12v7z\
M57 35l-8 13'/>\
<path id='r' transform='scale(.01)' d='M23 86v-10h6l5-8l2-27l-8-7v-17h10v8h7v-8h10v8h7v-8h10v17l-8 7l2 27l5 8h6v10z\
M36 41h28M34 68h32'/>\
<path id='q' transform='scale(.01)' d='M24 86v-8l5-8l-13-35a4.5 4.5 0 1 1 3-1l15 19l-2-28a4.5 4.5 0 1 1 3-1l9 26l4.5-29\
a4.5 4.5 0 1 1 3 0l4.5 29l9-26a4.5 4.5 0 1 1 3 1l-2 28l15-19a4.5 4.5 0 1 1 3 1l-13 35l5 8v8zM29 70h42'/>\
<path id='k' transform='scale(.01)' d='M25 86v-8l4-8q-20-18-11-30q10-11 28 1v-15h-8v-8h8v-8h8v8h8v8h-8v15q18-12 28-1q9 12-11 30\
l4 8v8zM29 70h42M50 46v24'/></defs></svg>";

/// An arrow, by the page's class for its colour.
pub struct Arrow(pub &'static str, pub Square, pub Square);

impl Arrow {
    pub fn of(class: &'static str, game: &Game, mv: Move) -> Arrow {
        Arrow(class, mv.from(), arrival(game, mv))
    }
}

/// As people see it: a king that castles goes to its own new square, except in Chess960.
pub fn arrival(game: &Game, mv: Move) -> Square {
    Square::from_name(&game.uci(mv)[2..4]).unwrap_or(mv.to())
}

fn corner(square: Square) -> (u8, u8) {
    (square.file(), 7 - square.rank())
}

pub fn draw(game: &Game, highlighted: &[Square], arrows: &[Arrow]) -> String {
    let mut svg = format!(
        "<svg class='board' viewBox='0 0 8 8' role='img' aria-label='{}'><path d='M0 0h8v8H0z' fill='url(#squares)'/>",
        game.fen()
    );
    for (x, y) in highlighted.iter().copied().map(corner) {
        svg += &format!("<path class='moved' d='M{x} {y}h1v1h-1z'/>");
    }
    svg += "<use href='#names'/>";
    for side in Color::ALL {
        svg += &format!("<g class='{side}'>");
        for square in (0..64).filter_map(Square::from_index) {
            if let Some(piece) = game.piece_on(square).filter(|piece| piece.color() == side) {
                let ((x, y), letter) = (corner(square), piece.letter().to_ascii_lowercase());
                svg += &format!("<use href='#{letter}' x='{x}' y='{y}'/>");
            }
        }
        svg += "</g>";
    }
    for &Arrow(class, from, to) in arrows {
        let [(x, y), (to_x, to_y)] =
            [from, to].map(corner).map(|(x, y)| (f64::from(x) + 0.5, f64::from(y) + 0.5));
        // The head reaches the middle of its square.
        let share = 1.0 - 0.33 / (to_x - x).hypot(to_y - y).max(1.0);
        svg += &format!(
            "<path class='arrow {class}' d='M{x} {y}l{:.2} {:.2}'/>",
            (to_x - x) * share,
            (to_y - y) * share
        );
    }
    svg + "</svg>"
}

/// The letters of the files and the numbers of the ranks, for a page to have once.
pub fn coordinates() -> String {
    let label = |place: u8| {
        let (file, rank) = (char::from(b'a' + place), 8 - place);
        format!("<text x='{place}.84' y='7.95'>{file}</text><text x='.04' y='{place}.2'>{rank}</text>")
    };
    let labels: String = (0..8).map(label).collect();
    format!(
        "<svg width='0' height='0' style='position:absolute' aria-hidden='true'><defs><g id='names' font-size='.19' fill='#3d3021'>{labels}</g></defs></svg>"
    )
}
