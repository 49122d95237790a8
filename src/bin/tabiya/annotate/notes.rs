//! Writes verdicts into a game, in place of those of an earlier run.

use anyhow::Result;
use tabiya::{Color, Move, Pgn, PgnItem, Score};

use super::judge::{self, Verdict};
use super::signature::{self, ANALYSIS_TAG, CHECKSUMS_TAG, EVALUATION};
use super::turns::{self, Turn, with_main_line};
use crate::show;

const LAST_JUDGEMENT_GLYPH: u16 = 6;
/// The export format has room for only one of each.
const SINGLE_TAGS: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant"];

pub fn annotated(given: &Pgn, verdicts: &[Verdict], analysis: &str) -> Result<Pgn> {
    let mut turns = signature::without_own_notes(given);
    let played: Vec<Move> = verdicts.iter().map(|verdict| verdict.played).collect();
    for (index, (turn, verdict)) in turns::of_moves(&mut turns).zip(verdicts).enumerate() {
        add(turn, verdict, &played[index..], signature::is_from_version_1_0(given));
    }
    let mut pgn = turns::join(given, turns)?;
    keep_repeated_tags(&mut pgn)?;
    let accuracy =
        |side| Some((format!("{side}Accuracy"), format!("{:.1}", judge::accuracy(verdicts, side)?)));
    let mut tags = vec![(ANALYSIS_TAG.to_owned(), analysis.to_owned())];
    tags.extend(Color::ALL.into_iter().filter_map(accuracy));
    let checksums: Vec<_> = tags.iter().map(|(name, value)| signature::tag_checksum(name, value)).collect();
    tags.push((CHECKSUMS_TAG.into(), checksums.join(" ")));
    for (name, value) in tags {
        if let Some(foreign) = given.tag(&name).filter(|_| !signature::is_own_tag(given, &name)) {
            set_old_tag(&mut pgn, &name, foreign)?;
        }
        pgn.set_tag(&name, &value)?;
    }
    Ok(pgn)
}

/// Keeps a value under the name with `Old` before it, and moves any value that is there in the same way.
fn set_old_tag(pgn: &mut Pgn, name: &str, value: &str) -> Result<()> {
    let name = format!("Old{name}");
    if let Some(older) = pgn.tag(&name).map(String::from) {
        set_old_tag(pgn, &name, &older)?;
    }
    Ok(pgn.set_tag(&name, value)?)
}

fn keep_repeated_tags(pgn: &mut Pgn) -> Result<()> {
    let is_hidden =
        |&(name, value): &(&str, &str)| SINGLE_TAGS.contains(&name) && pgn.tag(name) != Some(value);
    let hidden: Vec<(String, String)> =
        pgn.tags().filter(is_hidden).map(|(name, value)| (name.into(), value.into())).collect();
    hidden.iter().try_for_each(|(name, value)| set_old_tag(pgn, name, value))
}

/// `played` is the game from the turn's move on.
fn add(turn: &mut Turn, verdict: &Verdict, played: &[Move], is_from_version_1_0: bool) {
    let evaluation = |score: Score| format!("{EVALUATION}{}]", show::score_text(verdict.evaluation(score)));
    let (mut advice, mut glyph) = (String::new(), None);
    if let Some(mark) = verdict.mark() {
        advice = signature::advice(mark.name, &verdict.best_san);
        let judges = |(item, is_main): (&PgnItem, bool)| {
            is_main && matches!(item, PgnItem::Glyph(1..=LAST_JUDGEMENT_GLYPH))
        };
        if !with_main_line(turn).any(judges) {
            turn.insert(1, PgnItem::Glyph(mark.glyph));
            glyph = Some(mark.glyph);
        }
        if is_from_version_1_0 {
            turns::remove_variations(turn, |items| signature::is_outdated_by(items, &verdict.best_line));
        }
        // A mate is shown to its end, though a person may have named its first move.
        let telling = if verdict.loses_mate() { &verdict.best_line[..] } else { &verdict.best_line[..1] };
        add_variation(turn, &evaluation(verdict.best_score), &verdict.best_line, telling);
        if let Some(line) = verdict.allowed_mate().filter(|line| !played.starts_with(line)) {
            add_variation(turn, &evaluation(verdict.score), line, line);
        }
    }
    let place = turn.iter().position(|item| *item == PgnItem::BeginVariation).unwrap_or(turn.len());
    turn.insert(place, signature::comment(&evaluation(verdict.score), &advice, glyph));
}

/// Unless a variation starts with the `telling` moves already.
fn add_variation(turn: &mut Turn, evaluation: &str, line: &[Move], telling: &[Move]) {
    let telling: Vec<_> = telling.iter().copied().map(PgnItem::Move).collect();
    let variations = turns::variations(turn);
    if !variations.iter().any(|range| turns::main_line(&turn[range.clone()]).starts_with(&telling)) {
        let place = variations.last().map_or(turn.len(), |last| last.end + 1);
        let items = [
            vec![PgnItem::BeginVariation],
            signature::variation(evaluation, line),
            vec![PgnItem::EndVariation],
        ];
        turn.splice(place..place, items.concat());
    }
}
