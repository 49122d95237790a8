//! What an engine owns, and how its options change that. Each change gets what it needs before it
//! lets go of anything, so that a failure leaves the engine as it was.

use std::path::Path;
use std::sync::Arc;

use super::lock;
use super::options::{Options, Setting};
use super::worker::{Mailbox, Worker};
use crate::book::Book;
use crate::chess::Position;
use crate::cpu::Cpu;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::nnue::Network;
use crate::platform::memory;
use crate::search::methods::inside::{InSearch, InfluenceMode, Switches};
use crate::search::table::Table;
use crate::search::{Algorithm, Evaluation, Evaluator, HostEvaluation};
use crate::syzygy::{OnFault, Tablebases};

/// More than a thread takes with the embedded network.
const MEGABYTES_PER_THREAD: u64 = 8;

pub struct Resources {
    pub options: Options,
    /// The first is the main thread, which lasts as long as the engine.
    pub workers: Vec<Worker>,
    pub table: Arc<Table>,
    /// What the table leaves of the Hash option, for the algorithms that keep a tree.
    pub tree_bytes: usize,
    pub cpu: Cpu,
    pub evaluation: Evaluation,
    pub book: Option<Arc<Book>>,
    pub tablebases: Option<Arc<Tablebases>>,
    pub on_tablebase_fault: OnFault,
    pub switches: Switches,
    /// What `Evaluation=nnue` means, whether or not that is chosen.
    network: Option<Arc<Network>>,
    /// For static evaluations outside a search; made on first use.
    evaluator: Option<Evaluator>,
}

fn invalid(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause)
}

fn built_in_evaluation(chosen: &str, network: &Option<Arc<Network>>) -> Result<Evaluation> {
    match network {
        _ if chosen == "classical" => Ok(Evaluation::Classical),
        Some(network) => Ok(Evaluation::Network(network.clone())),
        None => Err(invalid("this build embeds no network, so the nnue evaluation needs an EvalFile")),
    }
}

impl Resources {
    pub fn new() -> Result<Resources> {
        let (options, network) = (Options::new(), Network::embedded().map(Arc::new));
        let evaluation = network.clone().map_or(Evaluation::Classical, Evaluation::Network);
        Ok(Resources {
            table: Arc::new(Table::new(options.number(Setting::Hash) as usize)?),
            workers: vec![Worker::spawn(&evaluation)?],
            tree_bytes: 0,
            cpu: Cpu::best(),
            options,
            evaluation,
            network,
            evaluator: None,
            book: None,
            tablebases: None,
            on_tablebase_fault: OnFault::Refuse,
            switches: Switches::default(),
        })
    }

    /// The levels are measured without these methods.
    pub fn in_search(&self) -> InSearch {
        let options = &self.options;
        if options.is_on(Setting::LimitStrength) {
            return InSearch::default();
        }
        InSearch {
            influence: InfluenceMode::named(options.text(Setting::InfluencePruning)),
            illogical: options.is_on(Setting::IllogicalReduction),
            analogies: options.is_on(Setting::Analogies),
            same_threat: options.is_on(Setting::SameThreatExtension),
            switches: self.switches,
        }
    }

    pub fn main_worker(&self) -> &Mailbox {
        &self.workers[0].mailbox
    }

    /// Whether the caller is an observer of this engine.
    pub fn is_called_back(&self) -> bool {
        self.workers[0].id().is_current()
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        #[cfg(feature = "dev-tunable")]
        if let Some((_, parameter)) = super::options::tunable().find(|tunable| tunable.0 == name) {
            parameter.store(
                value.parse().map_err(|_| invalid("not a number"))?,
                std::sync::atomic::Ordering::Relaxed,
            );
            return Ok(());
        }
        #[cfg(feature = "dev-faults")]
        if name == super::faults::OPTION {
            super::faults::plant(value);
            return Ok(());
        }
        let setting = Setting::named(name)?;
        let at_option = |error: Error| error.at(format_args!("option {}", setting.name()));
        let value = setting.normalise(value).map_err(at_option)?;
        self.apply(setting, &value).map_err(at_option)?;
        self.options.set(setting, value);
        Ok(())
    }

    fn apply(&mut self, setting: Setting, value: &str) -> Result<()> {
        let number = value.parse().unwrap_or_default();
        let path = Some(Path::new(value)).filter(|_| !value.is_empty());
        let is_unchanged = value == self.options.text(setting);
        match setting {
            Setting::Hash if !is_unchanged => self.divide_memory(number, self.algorithm())?,
            Setting::Algorithm
                if Algorithm::named(value).keeps_a_tree() != self.algorithm().keeps_a_tree() =>
            {
                self.divide_memory(self.options.number(Setting::Hash) as usize, Algorithm::named(value))?
            }
            Setting::Threads => self.set_threads(number)?,
            Setting::ClearHash => self.forget(),
            // Scores that were found under a handicap mislead any other search.
            Setting::LimitStrength | Setting::Elo if !is_unchanged => self.forget(),
            Setting::Cpu if value == "auto" => self.cpu = Cpu::best(),
            Setting::Cpu => {
                self.cpu =
                    Cpu::named(value).ok_or_else(|| invalid(&format!("this processor has no {value}")))?
            }
            Setting::Evaluation if !is_unchanged => self.use_evaluation(value, self.network.clone())?,
            Setting::EvalFile => {
                self.use_network(path.map(Network::from_file).transpose()?.or_else(Network::embedded))?
            }
            Setting::BookFile => self.book = path.map(Book::open).transpose()?.map(Arc::new),
            Setting::SyzygyPath => {
                let opened = path.map(|_| Tablebases::open_with(value, self.on_tablebase_fault));
                self.tablebases = opened.transpose()?.map(Arc::new);
                self.forget();
            }
            _ => {}
        }
        Ok(())
    }

    pub fn algorithm(&self) -> Algorithm {
        Algorithm::named(self.options.text(Setting::Algorithm))
    }

    fn divide_memory(&mut self, megabytes: usize, algorithm: Algorithm) -> Result<()> {
        memory::require_megabytes(self.megabytes() + megabytes as u64)?;
        let (table_bytes, tree_bytes) = algorithm.divide_memory(megabytes);
        (self.table, self.tree_bytes) = (Arc::new(Table::with_bytes(table_bytes)?), tree_bytes);
        Ok(())
    }

    fn megabytes(&self) -> u64 {
        u64::from(self.options.number(Setting::Hash)) + MEGABYTES_PER_THREAD * self.workers.len() as u64
    }

    fn set_threads(&mut self, count: usize) -> Result<()> {
        self.evaluation.require_threads(count)?;
        let missing = self.workers.len()..count;
        if !missing.is_empty() {
            memory::require_megabytes(self.megabytes() + MEGABYTES_PER_THREAD * missing.len() as u64)?;
        }
        let new_workers = missing
            .map(|thread| Worker::spawn(&self.evaluation.for_thread(thread)))
            .collect::<Result<Vec<_>>>()?;
        self.workers.extend(new_workers);
        self.workers.truncate(count);
        Ok(())
    }

    pub fn load_network(&mut self, bytes: &[u8]) -> Result<()> {
        self.use_network(Some(Network::from_bytes(bytes)?))?;
        self.options.set(Setting::EvalFile, String::new());
        Ok(())
    }

    fn use_network(&mut self, network: Option<Network>) -> Result<()> {
        let chosen = self.options.text(Setting::Evaluation).to_string();
        self.use_evaluation(&chosen, network.map(Arc::new))
    }

    fn use_evaluation(&mut self, chosen: &str, network: Option<Arc<Network>>) -> Result<()> {
        let evaluation = built_in_evaluation(chosen, &network)?;
        if !self.evaluation.is_the_hosts() {
            self.install(evaluation)?;
        }
        self.network = network;
        Ok(())
    }

    /// The host's evaluation overrides the options until it is taken away.
    pub fn set_host_evaluation(&mut self, host: Option<HostEvaluation>) -> Result<()> {
        self.install(match host {
            Some(host) => Evaluation::Host(host),
            None => built_in_evaluation(self.options.text(Setting::Evaluation), &self.network)?,
        })
    }

    fn install(&mut self, evaluation: Evaluation) -> Result<()> {
        evaluation.require_threads(self.workers.len())?;
        let evaluators = (0..self.workers.len()).map(|thread| Evaluator::new(&evaluation.for_thread(thread)));
        let evaluators = evaluators.collect::<Result<Vec<_>>>()?;
        for (worker, evaluator) in self.workers.iter().zip(evaluators) {
            lock(&worker.memory).evaluator = evaluator;
        }
        (self.evaluation, self.evaluator) = (evaluation, None);
        self.forget();
        Ok(())
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.workers.iter().for_each(|worker| lock(&worker.memory).forget());
    }

    pub fn evaluate(&mut self, position: &Position) -> Result<i32> {
        let evaluator = match &mut self.evaluator {
            Some(evaluator) => evaluator,
            empty => empty.insert(Evaluator::new(&self.evaluation)?),
        };
        let raw = evaluator.evaluate_root(self.cpu, position);
        Ok(super::report::centipawns(&self.evaluation.win_model(), raw, position))
    }
}
