//! Positions reduced to their traces.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tabiya::internals::eval::classical::Trace;
use tabiya::internals::eval::classical::features::{FEATURES, Group};

use crate::data::{DataFile, Record};
use crate::progress;

/// Positions of one game share its result, so they are held out in blocks of many games.
const BLOCK_RECORDS: usize = 2048;
const BLOCKS_FOR_EACH_HELD_OUT: usize = 10;

/// How often a position counts one weight.
#[derive(Clone, Copy)]
pub struct Use {
    pub place: u16,
    pub count: i16,
}

/// The sums that an evaluation is made of.
#[derive(Clone, Copy)]
pub enum Part {
    /// White's centipawns less Black's.
    Linear,
    WhiteAttack,
    BlackAttack,
    WhiteScale,
    BlackScale,
}

const PARTS: [Part; 5] =
    [Part::Linear, Part::WhiteAttack, Part::BlackAttack, Part::WhiteScale, Part::BlackScale];

impl Part {
    fn count(self, group: Group, [white, black]: [i16; 2]) -> i16 {
        match (self, group) {
            (Part::WhiteAttack, Group::KingAttack) | (Part::WhiteScale, Group::Scaling) => white,
            (Part::BlackAttack, Group::KingAttack) | (Part::BlackScale, Group::Scaling) => black,
            (_, Group::KingAttack | Group::Scaling) => 0,
            (Part::Linear, _) => white - black,
            _ => 0,
        }
    }

    fn takes(self, group: Group) -> bool {
        self.count(group, [2, 1]) != 0
    }
}

/// One position. Its values are for White.
pub struct Sample {
    uses: Box<[Use]>,
    bounds: [u16; PARTS.len() + 1],
    pub phase: u8,
    /// The evaluation with the weights that this program was built with.
    pub value: i16,
    pub search_score: i16,
    /// 0, 0.5 or 1.
    pub result: f32,
}

impl Sample {
    pub fn new(trace: &Trace, search_score: i16, result: f32) -> Sample {
        let (mut uses, mut bounds) = (Vec::with_capacity(trace.counts.len()), [0; PARTS.len() + 1]);
        for part in PARTS {
            for feature in FEATURES.iter().filter(|feature| part.takes(feature.group)) {
                for place in feature.places() {
                    let count = part.count(feature.group, trace.counts[place].map(u16::cast_signed));
                    if count != 0 {
                        uses.push(Use { place: place as u16, count });
                    }
                }
            }
            bounds[part as usize + 1] = uses.len() as u16;
        }
        let (phase, value) = (trace.phase as u8, trace.value as i16);
        Sample { uses: uses.as_slice().into(), bounds, phase, value, search_score, result }
    }

    /// Nothing for a position that the weights do not decide.
    fn from_record(record: &Record) -> Result<Option<Sample>> {
        let position = record.position()?;
        let trace = Trace::of(&position);
        let is_usable = !trace.is_overridden && !position.in_check();
        Ok(is_usable.then(|| Sample::new(&trace, record.score(), f32::from(record.result()) / 2.0)))
    }

    #[inline]
    pub fn uses(&self, part: Part) -> &[Use] {
        &self.uses[usize::from(self.bounds[part as usize])..usize::from(self.bounds[part as usize + 1])]
    }
}

#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
    /// Tells these data from others.
    pub fingerprint: u64,
    blocks: usize,
}

impl Samples {
    /// Reads all the files. If they hold more than `most` positions, it takes an even spread of them.
    pub fn load(paths: &[PathBuf], most: u64) -> Result<Samples> {
        let files = paths.iter().map(|path| DataFile::open(path)).collect::<Result<Vec<_>>>()?;
        let total: u64 = files.iter().map(DataFile::records).sum();
        let stride = total.div_ceil(most).max(1) as usize;
        let (mut samples, bar) = (Samples::default(), progress::bar(0, total, "positions"));
        for (mut file, path) in files.into_iter().zip(paths) {
            for first in (0..file.records()).step_by(BLOCK_RECORDS) {
                ensure!(!progress::interrupted(), "interrupted while reading; nothing was written");
                let block = file.read(first, BLOCK_RECORDS).with_context(|| path.display().to_string())?;
                samples
                    .add_block((first..).zip(&block).step_by(stride))
                    .context(path.display().to_string())?;
                bar.inc(block.len() as u64);
            }
        }
        bar.finish_and_clear();
        ensure!(
            !samples.training.is_empty() && !samples.held_out.is_empty(),
            "too few usable positions among {total}: it takes more than {BLOCK_RECORDS}, so that some can be held out"
        );
        Ok(samples)
    }

    fn add_block<'a>(&mut self, records: impl Iterator<Item = (u64, &'a Record)>) -> Result<()> {
        const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let is_held_out = self.blocks % BLOCKS_FOR_EACH_HELD_OUT == 1;
        let share = if is_held_out { &mut self.held_out } else { &mut self.training };
        for (number, record) in records {
            if let Some(sample) =
                Sample::from_record(record).with_context(|| format!("record {}", number + 1))?
            {
                for word in [sample.value, sample.search_score, record.result().into()] {
                    self.fingerprint =
                        (self.fingerprint.rotate_left(5) ^ word as u64).wrapping_mul(ODD_MULTIPLIER);
                }
                share.push(sample);
            }
        }
        self.blocks += 1;
        Ok(())
    }
}
