//! Solves a test suite.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tabiya::{Engine, Epd, ErrorKind, Limits, Line, Report, Rules, Score};

use crate::common::arguments::jobs_parser;
use crate::common::problem::{Answer, Problem};
use crate::common::workers::{self, Stop};
use crate::input::{self, Input};
use crate::settings::{EncodingSettings, EngineSettings, LimitSettings, RuleSettings};
use crate::{progress, show};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Solves a suite of positions with bm, am or dm, and reports the times
///
/// Each position gets one second unless a limit is given. A broken record is reported with its line, and
/// makes the exit status 3.
#[derive(clap::Args)]
pub struct Arguments {
    /// An EPD file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    encoding: EncodingSettings,
    #[command(flatten)]
    limits: LimitSettings,
    /// Positions to search at once
    #[arg(long, short, default_value_t = 1, value_name = "N", value_parser = jobs_parser())]
    jobs: usize,
    #[command(flatten)]
    rules: RuleSettings,
    #[command(flatten)]
    engine: EngineSettings,
    /// Print a JSON object a line: one for each position, then the totals
    #[arg(long)]
    json: bool,
}

struct Attempt {
    id: Option<String>,
    wanted: String,
    /// In SAN, with its score for the side to move.
    answer: Option<(String, Score)>,
    result: Report,
    solution: Option<Report>,
}

impl Attempt {
    fn make(engine: &Engine, record: &Epd, limits: &Limits, stop: &Stop) -> Result<Attempt> {
        let Answer { result, solution } = Problem::of(record)?.answer(engine, limits.clone(), stop)?;
        let describe = |line: &Line| record.game().san(line.moves[0]).map(|san| (san, line.score));
        let asked = |opcode| Some(format!("{opcode} {}", record.operand(opcode)?));
        Ok(Attempt {
            id: record.operand("id").map(String::from),
            wanted: ["bm", "am", "dm"].into_iter().filter_map(asked).collect::<Vec<_>>().join("; "),
            answer: result.lines.first().map(describe).transpose()?,
            result,
            solution,
        })
    }

    fn as_text(&self, line: u64) -> String {
        let name = self.id.clone().unwrap_or_else(|| format!("line {line}"));
        let (san, score) =
            self.answer.as_ref().map_or(("none", String::new()), |(san, score)| (san, score.to_string()));
        let (verdict, report) =
            self.solution.as_ref().map_or(("missed", &self.result), |report| ("solved", report));
        let (seconds, nodes) = (report.elapsed.as_secs_f64(), report.nodes);
        let text = format!(
            "{verdict} {seconds:>7.3} s {nodes:>10} nodes  {san:<7} {score:>6}  {name}  ({})",
            self.wanted
        );
        text.replace(char::is_control, " ")
    }

    fn as_json(&self, line: u64) -> String {
        let effort = |report: &Report| {
            let depth = report.lines.first().map(|line| line.depth);
            json!({ "seconds": report.elapsed.as_secs_f64(), "nodes": report.nodes, "depth": depth })
        };
        let object = json!({
            "line": line,
            "id": self.id,
            "wanted": self.wanted,
            "solved": self.solution.is_some(),
            "move": self.answer.as_ref().map(|(san, _)| san),
            "score": self.answer.as_ref().map(|(_, score)| show::score_json(*score)),
            "solution": self.solution.as_ref().map(effort),
            "search": effort(&self.result),
        });
        object.to_string()
    }
}

#[derive(Default)]
struct Totals {
    solved: u64,
    positions: u64,
    broken: u64,
    seconds_to_solve: f64,
    seconds: f64,
}

impl Totals {
    fn add(&mut self, attempt: &Attempt) {
        self.positions += 1;
        self.seconds += attempt.result.elapsed.as_secs_f64();
        if let Some(solution) = &attempt.solution {
            self.solved += 1;
            self.seconds_to_solve += solution.elapsed.as_secs_f64();
        }
    }

    fn show(&self, as_json: bool) -> String {
        let Totals { solved, positions, broken, seconds_to_solve, seconds } = *self;
        if as_json {
            let totals = json!({
                "solved": solved, "positions": positions, "broken": broken,
                "seconds_to_solve": seconds_to_solve, "seconds": seconds,
            });
            return json!({ "totals": totals }).to_string();
        }
        let broken = if broken > 0 { format!("; {broken} broken") } else { String::new() };
        format!(
            "\nSolved {solved} of {positions}, in {seconds_to_solve:.3} s of {seconds:.3} s searched{broken}"
        )
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (input, mut reader) = Input::open(&arguments.file, &arguments.encoding)?;
    input.protect_from(None)?;
    let (limits, rules) = (arguments.limits.or(Limits::move_time(DEFAULT_TIME)), arguments.rules.rules());
    let engines = arguments.engine.engines(arguments.jobs)?;
    let bar = input.bar(0, "positions", |reader| reader.next_epd(Rules::CHESS960).is_some())?;
    let records = std::iter::from_fn(move || reader.next_epd(rules).map(|record| (reader.line(), record)));
    let solve = |engine: &Engine, (line, record): &(u64, tabiya::Result<Epd>), stop: &Stop| {
        Attempt::make(engine, record.as_ref().map_err(Clone::clone)?, &limits, stop)
            .with_context(|| format!("line {line}"))
    };
    let mut totals = Totals::default();
    progress::catch_interrupts()?;
    let work = |engine: &mut &Engine, record: &_, stop: &Stop| Ok(Some(solve(engine, record, stop)));
    workers::run_in_order(
        engines.len(),
        records,
        |index| Ok(&engines[index]),
        work,
        |(line, record), attempt| {
            let print = |text: String| bar.suspend(|| writeln!(io::stdout(), "{text}"));
            let is_unreadable = record.as_ref().is_err_and(|error| error.kind() != ErrorKind::InvalidData);
            match attempt {
                None => {}
                Some(Ok(attempt)) => {
                    totals.add(&attempt);
                    print(if arguments.json { attempt.as_json(*line) } else { attempt.as_text(*line) })?;
                }
                Some(Err(error)) if is_unreadable => return Err(error.context(input.name.clone())),
                Some(Err(error)) => {
                    totals.broken += 1;
                    progress::note(&bar, &format!("tabiya: {}: {error:#}", input.name));
                    if arguments.json {
                        print(json!({ "line": line, "error": format!("{error:#}") }).to_string())?;
                    }
                }
            }
            bar.set_message(format!("{} solved", totals.solved));
            bar.inc(1);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    bar.finish_and_clear();
    ensure!(totals.positions > 0 || progress::interrupted(), "{} has no position to solve", input.name);
    writeln!(io::stdout(), "{}", totals.show(arguments.json))?;
    Ok(input::exit_code(totals.broken))
}
