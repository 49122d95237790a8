//! Writes verdicts into a game, in place of those of an earlier run.
//!
//! `[%tabiya]` in a comment tells the program's own words, glyph and variation from a person's.

use anyhow::Result;
use tabiya::{Color, Pgn, PgnItem, Score};

use super::judge::{self, MARKS, Verdict, with_main_line};
use crate::show;

/// Says by what, and how deeply, a game was annotated.
pub const ANALYSIS_TAG: &str = "Analysis";
const SIGNATURE: &str = "[%tabiya";
const EVALUATION: &str = "[%eval ";
/// Readers take the first evaluation of a move, so one from another source must change its name.
const FOREIGN_EVALUATION: &str = "[%oldeval ";
const LAST_JUDGEMENT_GLYPH: u16 = 6;

pub fn annotated(pgn: &Pgn, verdicts: &[Verdict], analysis: &str) -> Result<Pgn> {
    let is_ours = pgn.tag(ANALYSIS_TAG).is_some_and(|analysis| analysis.starts_with("Tabiya"));
    // The items before the first move, then each move of the main line with all up to the next.
    let mut turns = vec![Vec::new()];
    for (item, is_main) in with_main_line(pgn.items()) {
        if is_main && matches!(item, PgnItem::Move(_) | PgnItem::Pass) {
            turns.push(Vec::new());
        }
        if let Some(turn) = turns.last_mut() {
            turn.push(item.clone());
        }
    }
    let moves = turns.iter_mut().filter(|turn| matches!(turn.first(), Some(PgnItem::Move(_))));
    for (turn, verdict) in moves.zip(verdicts) {
        remove_own_variation(turn);
        remove_own_remarks(turn, is_ours);
        add(turn, verdict);
    }
    let mut pgn = pgn.clone();
    pgn.take_items();
    turns.into_iter().flatten().try_for_each(|item| pgn.push(item))?;
    set_own_tag(&mut pgn, ANALYSIS_TAG, analysis, is_ours)?;
    for side in Color::ALL {
        if let Some(accuracy) = judge::accuracy(verdicts, side) {
            set_own_tag(&mut pgn, &format!("{side}Accuracy"), &format!("{accuracy:.1}"), is_ours)?;
        }
    }
    Ok(pgn)
}

/// A value from another source moves to a name with `Old` before it.
fn set_own_tag(pgn: &mut Pgn, name: &str, value: &str, is_ours: bool) -> Result<()> {
    if let Some(foreign) = pgn.tag(name).filter(|_| !is_ours).map(String::from) {
        set_own_tag(pgn, &format!("Old{name}"), &foreign, false)?;
    }
    Ok(pgn.set_tag(name, value)?)
}

fn add(turn: &mut Vec<PgnItem>, verdict: &Verdict) {
    let evaluation = |score: Score| format!("{EVALUATION}{}]", show::score_text(verdict.evaluation(score)));
    let mut comment = evaluation(verdict.score);
    if let Some(mark) = verdict.mark() {
        comment += &format!(" {}. {} was best. {SIGNATURE}", mark.name, verdict.best_san);
        let judges = |(item, is_main): (&PgnItem, bool)| {
            is_main && matches!(item, PgnItem::Glyph(1..=LAST_JUDGEMENT_GLYPH))
        };
        if !with_main_line(turn).any(judges) {
            turn.insert(1, PgnItem::Glyph(mark.glyph));
            comment += &format!(" ${}", mark.glyph);
        }
        comment.push(']');
        let mut line: Vec<_> = verdict.best_line.iter().copied().map(PgnItem::Move).collect();
        if !has_alternative(turn, &line[0]) {
            line.insert(1, PgnItem::Comment(format!("{} {SIGNATURE}]", evaluation(verdict.best_score))));
            let place = turn
                .iter()
                .rposition(|item| *item == PgnItem::EndVariation)
                .map_or(turn.len(), |end| end + 1);
            turn.splice(
                place..place,
                [PgnItem::BeginVariation].into_iter().chain(line).chain([PgnItem::EndVariation]),
            );
        }
    }
    let place = turn.iter().position(|item| *item == PgnItem::BeginVariation).unwrap_or(turn.len());
    turn.insert(place, PgnItem::Comment(comment));
}

/// Each variation of the turn's own move, as the range of its items.
fn variations(turn: &[PgnItem]) -> Vec<std::ops::Range<usize>> {
    let (mut ranges, mut depth, mut start) = (Vec::new(), 0, 0);
    for (index, item) in turn.iter().enumerate() {
        start = if depth == 0 { index } else { start };
        depth += i32::from(*item == PgnItem::BeginVariation) - i32::from(*item == PgnItem::EndVariation);
        ranges.extend((depth == 0 && start < index).then_some(start..index + 1));
    }
    ranges
}

fn has_alternative(turn: &[PgnItem], alternative: &PgnItem) -> bool {
    let is_move = |item: &&PgnItem| matches!(item, PgnItem::Move(_) | PgnItem::Pass);
    variations(turn).into_iter().any(|range| turn[range].iter().find(is_move) == Some(alternative))
}

/// One that a person has added notes or branches to has become theirs.
fn remove_own_variation(turn: &mut Vec<PgnItem>) {
    let is_untouched = |items: &[PgnItem]| match items {
        [_, PgnItem::Move(_), PgnItem::Comment(comment), moves @ .., _] => {
            let is_signature = |(before, _, after): (&str, &str, &str)| {
                before.is_empty() && after == format!(" {SIGNATURE}]")
            };
            split_command(comment, EVALUATION).is_some_and(is_signature)
                && moves.iter().all(|item| matches!(item, PgnItem::Move(_)))
        }
        _ => false,
    };
    if let Some(range) = variations(turn).into_iter().find(|range| is_untouched(&turn[range.clone()])) {
        turn.drain(range);
    }
}

/// Other programs may have joined comments since, so this looks within them.
fn remove_own_remarks(turn: &mut Vec<PgnItem>, is_ours: bool) {
    let (mut kept, mut own_glyph) = (Vec::new(), None);
    for (item, is_main) in with_main_line(turn) {
        let (PgnItem::Comment(comment), true) = (item, is_main) else {
            kept.push(item.clone());
            continue;
        };
        let mut text = comment.clone();
        if let Some((before, glyph, after)) = split_command(comment, SIGNATURE) {
            own_glyph = glyph.trim_start_matches([' ', '$']).parse().ok().map(PgnItem::Glyph);
            text = format!("{}{after}", without_advice(before));
        }
        if !is_ours {
            text = text.replace(EVALUATION, FOREIGN_EVALUATION);
        } else if let Some((before, _, after)) = split_command(&text, EVALUATION) {
            text = format!("{before}{after}");
        }
        kept.extend((comment.is_empty() || !text.trim().is_empty()).then_some(PgnItem::Comment(text)));
    }
    let place = with_main_line(&kept).position(|(item, is_main)| is_main && Some(item) == own_glyph.as_ref());
    place.map(|place| kept.remove(place));
    *turn = kept;
}

/// The text before a command such as `[%eval 0.17]`, its argument, and the text after it.
fn split_command<'a>(text: &'a str, opening: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = text.split_once(opening)?;
    rest.split_once(']').map(|(argument, after)| (before, argument, after))
}

fn without_advice(text: &str) -> &str {
    let before_move = text.strip_suffix(" was best. ").and_then(|text| text.rsplit_once(". "));
    before_move
        .and_then(|(text, _)| MARKS.iter().find_map(|mark| text.strip_suffix(mark.name)))
        .unwrap_or(text)
}
