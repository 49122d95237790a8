//! Signs the program's own notes, and takes out again those that are still as it wrote them.
//!
//! A signature is `[%tabiya]` with a checksum of what it signs. Version 1.0 wrote none with a checksum.

use std::ops::Range;

use super::checksum;
use super::turns::{self, Turn, with_main_line};
use crate::chess::{Game, Move};
use crate::notation::{Pgn, PgnItem};
use crate::review::Mark;

/// Says by what, and how deeply, a game was annotated.
pub const ANALYSIS_TAG: &str = "Analysis";
/// Has a checksum for each of the program's tags.
pub const CHECKSUMS_TAG: &str = "AnalysisChecksums";
pub const SIGNATURE: &str = "[%tabiya";
pub const EVALUATION: &str = "[%eval ";
/// Readers take the first evaluation of a move, so one from another source must change its name.
const FOREIGN_EVALUATION: &str = "[%oldeval ";
const ADVICE_END: &str = " was best.";

fn heading(mark: Mark) -> &'static str {
    ["Inaccuracy. ", "Mistake. ", "Blunder. "][mark as usize]
}

pub fn advice(mark: Mark, reason: Option<&str>, best_move: &str) -> String {
    let reason = reason.map(|sentence| format!("{sentence} ")).unwrap_or_default();
    format!("{}{reason}{best_move}{ADVICE_END}", heading(mark))
}

/// The comment on a move. `glyph` is the one that was added with it, and the advice may be empty.
pub fn comment(evaluation: &str, advice: &str, glyph: Option<u16>) -> PgnItem {
    let glyph = glyph.map_or(String::new(), |glyph| format!(" ${glyph}"));
    PgnItem::Comment(format!(
        "{evaluation} {advice} {SIGNATURE}{glyph} {}]",
        checksum::short(&[evaluation, advice])
    ))
}

/// The items within the brackets of a variation, which has at least one move.
pub fn variation(evaluation: &str, moves: &[Move]) -> Vec<PgnItem> {
    let game = Game::new();
    let checksum = checksum::short(&[evaluation, &moves.iter().map(|&mv| game.uci(mv)).collect::<String>()]);
    let mut items: Vec<_> = moves.iter().copied().map(PgnItem::Move).collect();
    items.insert(1, PgnItem::Comment(format!("{evaluation} {SIGNATURE}]")));
    items.push(PgnItem::Comment(format!("{SIGNATURE} {checksum}]")));
    items
}

pub fn tag_checksum(name: &str, value: &str) -> String {
    checksum::short(&[name, value])
}

pub fn is_from_version_1_0(pgn: &Pgn) -> bool {
    let is_its_analysis =
        |analysis: &str| analysis.starts_with("Tabiya 1.0.") && analysis.contains(" a move");
    pgn.tag(CHECKSUMS_TAG).is_none() && pgn.tag(ANALYSIS_TAG).is_some_and(is_its_analysis)
}

pub fn is_own_tag(pgn: &Pgn, name: &str) -> bool {
    let Some(value) = pgn.tag(name) else { return false };
    let is_checksum = |word: &str| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    match (name, pgn.tag(CHECKSUMS_TAG)) {
        (CHECKSUMS_TAG, _) => value.split(' ').all(is_checksum),
        (_, Some(checksums)) => checksums.contains(&tag_checksum(name, value)),
        (ANALYSIS_TAG, None) => is_from_version_1_0(pgn),
        ("WhiteAccuracy" | "BlackAccuracy", None) => is_from_version_1_0(pgn) && has_decimals(value, 1),
        _ => false,
    }
}

/// The turns of a game without what the program can tell that it wrote. Other evaluations of the main
/// line's moves are renamed.
pub fn without_own_notes(pgn: &Pgn) -> Vec<Turn> {
    let (mut turns, is_from_version_1_0) = (turns::split(pgn), is_from_version_1_0(pgn));
    for turn in turns::of_moves(&mut turns) {
        let is_untouched = |items: &[PgnItem]| {
            signed_line(items).is_some_and(|(score, moves)| items == variation(score, &moves))
        };
        turns::remove_variations(turn, is_untouched);
        remove_own_remarks(turn, is_from_version_1_0);
    }
    turns
}

/// The evaluation and the moves of a variation that starts as the program's do.
fn signed_line(items: &[PgnItem]) -> Option<(&str, Vec<Move>)> {
    let [PgnItem::Move(_), PgnItem::Comment(comment), ..] = items else { return None };
    let evaluation = comment.strip_suffix(&format!(" {SIGNATURE}]")).filter(|text| has_own_form(text))?;
    let moves = items.iter().filter_map(|item| if let PgnItem::Move(mv) = item { Some(*mv) } else { None });
    Some((evaluation, moves.collect()))
}

/// Nothing shows whether a person has added moves to a variation of version 1.0. So it gives way only to
/// a line that has all of its moves.
pub fn is_outdated_by(items: &[PgnItem], line: &[Move]) -> bool {
    signed_line(items).is_some_and(|(_, moves)| items.len() == moves.len() + 1 && line.starts_with(&moves))
}

/// A piece of the comment that is the item with this index.
#[derive(Clone)]
struct Span(usize, Range<usize>);

/// Other programs may have joined or split comments since, so this looks within all of them.
fn remove_own_remarks(turn: &mut Turn, is_from_version_1_0: bool) {
    let comments: Vec<(usize, &str)> = (with_main_line(turn).enumerate())
        .filter_map(|(index, item)| match item {
            (PgnItem::Comment(text), true) => Some((index, text.as_str())),
            _ => None,
        })
        .collect();
    let (mut spans, glyph) = own_remarks(&comments, is_from_version_1_0);
    crate::sort::by_key(&mut spans, |Span(_, range)| std::cmp::Reverse(range.start));
    let (mut kept, mut glyph) = (Vec::new(), glyph.map(PgnItem::Glyph));
    for (index, (item, is_main)) in with_main_line(turn).enumerate() {
        match item {
            PgnItem::Comment(comment) if is_main => {
                let mut text = comment.clone();
                spans
                    .iter()
                    .filter(|span| span.0 == index)
                    .for_each(|span| text.replace_range(span.1.clone(), " "));
                let is_kept = comment.is_empty() || !text.trim().is_empty();
                kept.extend(is_kept.then(|| PgnItem::Comment(text.replace(EVALUATION, FOREIGN_EVALUATION))));
            }
            _ if is_main && glyph.take_if(|glyph| glyph == item).is_some() => {}
            _ => kept.push(item.clone()),
        }
    }
    *turn = kept;
}

/// What the program wrote in a move's comments, and the glyph that it added.
fn own_remarks(comments: &[(usize, &str)], is_from_version_1_0: bool) -> (Vec<Span>, Option<u16>) {
    let commands = |opening: &'static str| {
        comments
            .iter()
            .flat_map(move |&(index, text)| {
                text.split_inclusive(']').scan(0, move |end, piece| {
                    *end += piece.len();
                    let command =
                        piece.rfind(opening).map(|start| &piece[start..]).filter(|_| piece.ends_with(']'));
                    Some(command.map(|command| (Span(index, *end - command.len()..*end), command, text)))
                })
            })
            .flatten()
    };
    let evaluations = || commands(EVALUATION).filter(|(_, command, _)| has_own_form(command));
    let only_evaluation =
        || evaluations().next().filter(|_| is_from_version_1_0 && evaluations().count() == 1);
    let signature =
        commands(SIGNATURE).find_map(|(span, command, text)| Some((span, arguments(command)?, text)));
    let Some((signature, (glyph, checksum), text)) = signature else {
        return (only_evaluation().map(|(span, ..)| span).into_iter().collect(), None);
    };
    let advice = advice_in(&text[..signature.1.start], checksum.is_some());
    let evaluation = match checksum {
        Some(checksum) => {
            let advice = advice.clone().map_or("", |range| &text[range]);
            evaluations().find(|(_, evaluation, _)| checksum::short(&[evaluation, advice]) == checksum)
        }
        None => {
            let end = advice.as_ref().map_or(signature.1.start, |advice| advice.start);
            let is_just_before = |span: &Span| span.0 == signature.0 && span.1.end + 1 == end;
            evaluations().find(|(span, ..)| is_just_before(span)).or_else(only_evaluation)
        }
    };
    let advice =
        advice.filter(|_| checksum.is_none() || evaluation.is_some()).map(|range| Span(signature.0, range));
    ([evaluation.map(|(span, ..)| span), advice, Some(signature)].into_iter().flatten().collect(), glyph)
}

/// The glyph and the checksum in a signature, unless it has anything else.
fn arguments(signature: &str) -> Option<(Option<u16>, Option<&str>)> {
    let mut words = signature.strip_prefix(SIGNATURE)?.strip_suffix(']')?.split(' ').peekable();
    words.next_if_eq(&"")?;
    let glyph = words.next_if(|word| word.starts_with('$')).map(|word| word[1..].parse()).transpose().ok()?;
    let checksum = words.next_if(|word| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_hexdigit()));
    words.next().is_none().then_some((glyph, checksum))
}

/// The last words of the form "Blunder. Nf3 was best.", which have a reason in the middle only where a checksum
/// can show that nobody else wrote that.
fn advice_in(text: &str, may_have_reason: bool) -> Option<Range<usize>> {
    let end = text.rfind(ADVICE_END)?;
    let headings = Mark::ALL
        .into_iter()
        .filter_map(|mark| Some((text[..end].rfind(heading(mark))?, heading(mark).len())));
    let (start, length) = headings.max()?;
    let middle = &text[start + length..end];
    (!middle.contains([']', '[']) && (may_have_reason || !middle.contains(' ')))
        .then_some(start..end + ADVICE_END.len())
}

/// As `[%eval -0.17]` and `[%eval #3]`.
fn has_own_form(evaluation: &str) -> bool {
    let score =
        evaluation.strip_prefix(EVALUATION).and_then(|text| text.strip_suffix(']')).unwrap_or_default();
    match score.strip_prefix('#') {
        Some(moves) => moves.parse::<i32>().is_ok_and(|number| number.to_string() == moves),
        None => has_decimals(score, 2),
    }
}

fn has_decimals(text: &str, decimals: usize) -> bool {
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-').unwrap_or(text).split_once('.').is_some_and(|(whole, fraction)| {
        is_number(whole)
            && (whole == "0" || !whole.starts_with('0'))
            && is_number(fraction)
            && fraction.len() == decimals
    })
}
