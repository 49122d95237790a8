//! The best lines of one position, as they are found.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::{Value, json};
use tabiya::{Bound, Color, Game, Limits, Line, Notation, Outcome, Piece, Report, Square};

use crate::common::arguments::Setting;
use crate::common::reports;
use crate::common::workers::Stop;
use crate::settings::{EngineSettings, LimitSettings, PositionSettings};
use crate::{progress, show};

const TIME_WITHOUT_TERMINAL: Duration = Duration::from_secs(3);

/// Shows the board and the best lines, live
///
/// Scores are in pawns for White. With no limit it runs until Ctrl-C on a terminal, and for three seconds
/// elsewhere.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionSettings,
    /// How many lines to show
    #[arg(long, short, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    lines: u16,
    #[command(flatten)]
    limits: LimitSettings,
    #[command(flatten)]
    engine: EngineSettings,
    /// Print a JSON object a line, one for each report; the last is final
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let game = arguments.position.game()?;
    let engine = arguments.engine.engine(&[Setting::new("MultiPV", arguments.lines)])?;
    let is_watched = io::stdout().is_terminal();
    let limits = arguments.limits.or(if is_watched {
        Limits::default()
    } else {
        Limits::move_time(TIME_WITHOUT_TERMINAL)
    });
    if !arguments.json {
        writeln!(io::stdout(), "{}", board(&game))?;
    }
    progress::catch_interrupts()?;
    let (search, reports) = reports::start(&engine, &game, &limits)?;
    let print = |report: &Report| -> Result<()> {
        let text = if arguments.json { as_json(&game, report)?.to_string() } else { as_text(&game, report)? };
        Ok(writeln!(io::stdout(), "{text}")?)
    };
    let screen = ProgressBar::with_draw_target(None, ProgressDrawTarget::stdout());
    screen.set_style(ProgressStyle::with_template("{msg}")?);
    while let Some(report) = Stop::default().receive(&reports) {
        if screen.is_hidden() || arguments.json {
            print(&report)?;
        } else {
            screen.set_message(as_text(&game, &report)?);
            screen.force_draw();
        }
    }
    search.stop();
    screen.finish_and_clear();
    print(&search.wait()?)?;
    Ok(ExitCode::SUCCESS)
}

fn board(game: &Game) -> String {
    let mut text = String::new();
    for rank in (0..8).rev() {
        let pieces = (0..8).map(|file| game.piece_on(Square::from_index(8 * rank + file)?));
        text += &format!("{} ", rank + 1);
        text.extend(pieces.flat_map(|piece| [' ', piece.map_or('.', Piece::letter)]).chain(['\n']));
    }
    format!("{text}   a b c d e f g h\n\n{}\n{} to move\n", game.fen(), game.side_to_move())
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Checkmate => "checkmate",
        Outcome::Stalemate => "stalemate",
        Outcome::InsufficientMaterial => "insufficient material",
        Outcome::FiftyMoves => "fifty moves",
        Outcome::Repetition => "repetition",
        _ => "over",
    }
}

/// The sign to put before a score for White.
fn bound_sign(line: &Line, side: Color) -> &'static str {
    match (line.bound, side) {
        (Bound::Exact, _) => "",
        (Bound::Lower, Color::White) | (Bound::Upper, Color::Black) => ">=",
        _ => "<=",
    }
}

fn as_text(game: &Game, report: &Report) -> Result<String> {
    let mut text =
        report.outcome.map_or_else(String::new, |outcome| format!("Outcome: {}\n", outcome_name(outcome)));
    let Some(best) = report.lines.first() else { return Ok(text) };
    let (seconds, side) = (report.elapsed.as_secs_f64(), game.side_to_move());
    text += &format!("Depth {}, {} nodes, {seconds:.2} s\n", best.depth, report.nodes);
    for line in &report.lines {
        let score = format!("{}{}", bound_sign(line, side), show::for_white(line.score, side)).to_string();
        text += &format!("{score:>8}  {}\n", game.format_line(&line.moves, Notation::NumberedSan)?);
    }
    if let Some(mv) = report.best_move().filter(|_| report.is_final) {
        text += &format!("Best move: {}", game.san(mv)?);
    }
    Ok(text)
}

fn as_json(game: &Game, report: &Report) -> Result<Value> {
    let side = game.side_to_move();
    let describe = |line: &Line| {
        let [win, draw, loss] = line.wdl;
        Ok(json!({
            "depth": line.depth,
            "score": show::score_json(show::for_white(line.score, side)),
            "bound": (line.bound != Bound::Exact).then(|| bound_sign(line, side)),
            "wdl": if side == Color::White { [win, draw, loss] } else { [loss, draw, win] },
            "san": show::san_line(game, &line.moves)?,
            "uci": line.moves.iter().map(|&mv| game.uci(mv)).collect::<Vec<_>>(),
        }))
    };
    Ok(json!({
        "final": report.is_final,
        "fen": game.fen(),
        "outcome": report.outcome.map(outcome_name),
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "lines": report.lines.iter().map(describe).collect::<Result<Vec<_>>>()?,
    }))
}
