//! The course of a game as an SVG picture: White's share of the winning chances, move by move.

use anyhow::Result;
use tabiya::{Color, Mark, MoveReview, Pgn, Review, Score};

use super::marks;
use crate::common::svg::escape;
use crate::show;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 330.0;
const LEFT: f64 = 50.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 62.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const PAWN_LINES: [i32; 7] = [6, 3, 1, 0, -1, -3, -6];
const MOST_MOVE_LABELS: usize = 16;
const LONGEST_NAME: usize = 32;

fn label(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' {attributes}>{}</text>\n", escape(text))
}

fn dot(x: f64, y: f64, mark: Mark, title: &str) -> String {
    // They differ in size too, for those who cannot tell the colours.
    let (colour, radius) = (marks::of_mark(mark).colour, 3.5 + f64::from(mark as u8));
    let title = escape(title);
    format!(
        "<circle cx='{x:.1}' cy='{y:.1}' r='{radius}' fill='{colour}' stroke='#fff'><title>{title}</title></circle>\n"
    )
}

fn height_of(score: Score, side: Color) -> f64 {
    let chance = score.winning_chance() / 100.0;
    TOP + (BOTTOM - TOP) * if side == Color::White { 1.0 - chance } else { chance }
}

fn heading(pgn: &Pgn, review: &Review) -> String {
    let name = |tag: &str| {
        let name = pgn.tag(tag).filter(|name| !name.starts_with('?') && !name.is_empty())?;
        Some(
            name.chars()
                .take(LONGEST_NAME)
                .chain(name.chars().nth(LONGEST_NAME).map(|_| '…'))
                .collect::<String>(),
        )
    };
    let [white, black] = ["White", "Black"].map(|side| name(side).unwrap_or(side.into()));
    let accuracy = |side| Some(format!("{side}'s accuracy {:.1}", review.accuracy(side, None)?));
    let details = [name("Event"), name("Date")].into_iter().chain(Color::ALL.map(accuracy)).flatten();
    label(LEFT, 26.0, "font-size='16' font-weight='bold'", &format!("{white} – {black}, {}", pgn.result()))
        + &label(LEFT, 46.0, "", &details.collect::<Vec<_>>().join(" · "))
}

pub fn draw(pgn: &Pgn, review: &Review) -> Result<String> {
    let (moves, ply) = (&review.moves, |review: &MoveReview| show::ply_number(&review.before));
    let first_ply = moves.first().map_or(0, ply);
    // Move numbers stop rising at their limit.
    let plies = moves.last().map_or(1, |reviewed| (ply(reviewed) + 1 - first_ply).max(1));
    let after =
        |reviewed: &MoveReview| LEFT + (RIGHT - LEFT) * (ply(reviewed) + 1 - first_ply) as f64 / plies as f64;
    let start = moves
        .first()
        .map_or(f64::midpoint(TOP, BOTTOM), |first| height_of(first.best.score, first.before.side_to_move()));
    let points = moves.iter().map(|reviewed| {
        format!(
            " {:.1},{:.1}",
            after(reviewed),
            height_of(reviewed.played.score, reviewed.before.side_to_move())
        )
    });
    let curve = format!("{LEFT},{start:.1}{}", points.collect::<String>());
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{HEIGHT}' viewBox='0 0 {WIDTH} {HEIGHT}' \
         font-family='sans-serif' font-size='12' fill='#333'>\n<rect width='{WIDTH}' height='{HEIGHT}' fill='#fff'/>\n"
    );
    svg += &heading(pgn, review);
    svg += &format!("<path d='M{LEFT},{TOP} H{RIGHT} V{BOTTOM} H{LEFT} Z' fill='#44464b'/>\n");
    let level_end = if moves.is_empty() { format!("H{RIGHT}") } else { String::new() };
    svg += &format!("<path d='M{curve} {level_end} V{BOTTOM} H{LEFT} Z' fill='#eceae4'/>\n");
    for pawns in PAWN_LINES {
        let (y, opacity) =
            (height_of(Score::Centipawns(100 * pawns), Color::White), if pawns == 0 { 0.9 } else { 0.3 });
        svg += &format!("<path d='M{LEFT},{y:.1} H{RIGHT}' stroke='#888' stroke-opacity='{opacity}'/>\n");
        let text = if pawns == 0 { "0".into() } else { format!("{pawns:+}") };
        svg += &label(LEFT - 8.0, y + 4.0, "text-anchor='end'", &text);
    }
    let mut steps = (0..5).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let step = steps.find(|step| plies / 2 <= step * MOST_MOVE_LABELS).unwrap_or(plies);
    for reviewed in moves {
        let (x, number) = (after(reviewed), ply(reviewed) / 2 + 1);
        if reviewed.before.side_to_move() == Color::White && number % step == 0 {
            svg += &format!("<path d='M{x:.1},{BOTTOM} v5' stroke='#888'/>\n");
            svg += &label(x, BOTTOM + 18.0, "text-anchor='middle'", &number.to_string());
        }
        if let Some(mark) = reviewed.mark {
            let played = marks::numbered(reviewed)?;
            svg += &dot(
                x,
                height_of(reviewed.played.score, reviewed.before.side_to_move()),
                mark,
                &format!("{played} {} was best", reviewed.before.san(reviewed.best.moves[0])?),
            );
        }
    }
    svg += &label(LEFT, HEIGHT - 14.0, "", "Pawns for White, by move");
    for (mark, x) in [Mark::Blunder, Mark::Mistake, Mark::Inaccuracy]
        .into_iter()
        .zip([290.0, 200.0, 90.0].map(|distance| RIGHT - distance))
    {
        let name = marks::of_mark(mark).name;
        svg += &(dot(x, HEIGHT - 18.0, mark, name) + &label(x + 10.0, HEIGHT - 14.0, "", name));
    }
    Ok(svg + "</svg>\n")
}
