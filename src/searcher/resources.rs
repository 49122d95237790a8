//! What a searcher owns, and how its options change that. A change gets all that it needs before it lets
//! go of anything, so that a failure leaves the searcher as it was.

use std::path::Path;
use std::sync::Arc;

use super::options::{EvaluationKind, Options, Setting};
use super::slot::Slot;
use crate::book::{Book, BookMove};
use crate::chess::{Game, Position};
use crate::cpu::Cpu;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::nnue::Network;
use crate::human::Predictor;
use crate::human::model::Model;
use crate::methods::ThreadState;
use crate::methods::inside::Switches;
use crate::platform::memory;
use crate::search::table::Table;
use crate::search::{Evaluation, Evaluator, HostEvaluation};
use crate::syzygy::{OnFault, Tablebases};

/// More than a thread takes with the embedded network.
const MEGABYTES_PER_THREAD: u64 = 8;

pub struct Resources {
    pub options: Options,
    /// The first is the main thread's.
    pub threads: Vec<Slot<ThreadState>>,
    pub table: Arc<Table>,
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
    /// For levels and predictions; made on first use too.
    predictor: Option<Slot<Predictor>>,
}

/// An evaluation with an evaluator for each thread.
struct ReadyEvaluation(Evaluation, Vec<Evaluator>);

fn invalid(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause)
}

fn built_in_evaluation(kind: EvaluationKind, network: &Option<Arc<Network>>) -> Result<Evaluation> {
    match network {
        _ if kind == EvaluationKind::Classical => Ok(Evaluation::Classical),
        Some(network) => Ok(Evaluation::Network(network.clone())),
        None => Err(invalid("this build embeds no network, so the nnue evaluation needs an EvalFile")),
    }
}

fn table_bytes(options: &Options) -> usize {
    options.algorithm.divide_memory(options.hash_megabytes).0
}

fn cpu_named(name: &str) -> Result<Cpu> {
    match name {
        "auto" => Ok(Cpu::best()),
        _ => Cpu::named(name).ok_or_else(|| invalid(&format!("this processor has no {name}"))),
    }
}

/// What `open` makes of a path, unless that is empty.
fn opened<T>(path: &str, open: impl FnOnce(&Path) -> Result<T>) -> Result<Option<T>> {
    (!path.is_empty()).then(|| open(Path::new(path))).transpose()
}

impl Resources {
    pub fn new() -> Result<Resources> {
        let (options, network) = (Options::default(), Network::embedded().map(Arc::new));
        let evaluation = built_in_evaluation(options.evaluation, &network)?;
        Ok(Resources {
            table: Arc::new(Table::with_bytes(table_bytes(&options))?),
            threads: vec![Slot::new(ThreadState::new(&evaluation)?)],
            cpu: Cpu::best(),
            options,
            evaluation,
            network,
            evaluator: None,
            book: None,
            tablebases: None,
            on_tablebase_fault: OnFault::Refuse,
            switches: Switches::default(),
            predictor: None,
        })
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        #[cfg(feature = "dev-tunable")]
        if let Some(parameter) = super::option_text::tunable().find(|tunable| tunable.name == name) {
            parameter.value.store(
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
        let (setting, mut options) = (Setting::named(name)?, self.options.clone());
        let configured = setting.normalise(value).and_then(|value| {
            options.set(setting, &value);
            self.configure(options, Some(setting))
        });
        configured.map_err(|error| setting.blame(error))
    }

    pub fn set_options(&mut self, options: Options) -> Result<()> {
        for setting in Setting::all() {
            setting.normalise(&options.text(setting)).map_err(|error| setting.blame(error))?;
        }
        // The host cannot see these, and its copy may be older than its book.
        let Options { own_book, book_file, syzygy_path, eval_file, .. } = self.options.clone();
        self.configure(Options { own_book, book_file, syzygy_path, eval_file, ..options }, None)
    }

    /// A file is read only if its option is the one that was `named`, and then even if the path is the same.
    fn configure(&mut self, new: Options, named: Option<Setting>) -> Result<()> {
        let (old, is_named) = (&self.options, |setting| named == Some(setting));
        let cpu = cpu_named(&new.cpu)?;
        let book = is_named(Setting::BookFile)
            .then(|| opened(&new.book_file, |path| Book::open(path)))
            .transpose()?;
        let open_tables = |_: &Path| Tablebases::open_with(&new.syzygy_path, self.on_tablebase_fault);
        let tablebases =
            is_named(Setting::SyzygyPath).then(|| opened(&new.syzygy_path, open_tables)).transpose()?;
        let network = match is_named(Setting::EvalFile) {
            true => opened(&new.eval_file, Network::from_file)?.or_else(Network::embedded).map(Arc::new),
            false => self.network.clone(),
        };
        let evaluation = match is_named(Setting::EvalFile) || new.evaluation != old.evaluation {
            true => self.ready_built_in(new.evaluation, &network)?,
            false => None,
        };
        let table = (table_bytes(&new) != table_bytes(old)).then(|| self.new_table(&new)).transpose()?;
        let threads = self.new_threads(new.threads as usize)?;

        // Scores that were found with other tables mislead any other search.
        let is_stale = is_named(Setting::ClearHash)
            || tablebases.is_some()
            || new.syzygy_fifty_move_rule != old.syzygy_fifty_move_rule;
        self.threads.extend(threads);
        self.threads.truncate(new.threads as usize);
        (self.options, self.cpu, self.network) = (new, cpu, network);
        if let Some(table) = table {
            self.table = Arc::new(table);
        }
        if let Some(book) = book {
            self.book = book.map(Arc::new);
        }
        if let Some(tablebases) = tablebases {
            self.tablebases = tablebases.map(Arc::new);
        }
        self.install(evaluation);
        if is_stale {
            self.forget();
        }
        Ok(())
    }

    fn megabytes(&self) -> u64 {
        u64::from(self.options.hash_megabytes) + MEGABYTES_PER_THREAD * self.threads.len() as u64
    }

    fn new_table(&self, options: &Options) -> Result<Table> {
        memory::require_megabytes(self.megabytes() + u64::from(options.hash_megabytes))?;
        Table::with_bytes(table_bytes(options))
    }

    /// Those that are missing to make `count`.
    fn new_threads(&self, count: usize) -> Result<Vec<Slot<ThreadState>>> {
        self.evaluation.require_threads(count)?;
        let missing = self.threads.len()..count;
        if !missing.is_empty() {
            memory::require_megabytes(self.megabytes() + MEGABYTES_PER_THREAD * missing.len() as u64)?;
        }
        missing.map(|thread| ThreadState::new(&self.evaluation.for_thread(thread)).map(Slot::new)).collect()
    }

    /// For a driver that could not start the others.
    pub fn drop_threads_beyond(&mut self, count: usize) {
        self.threads.truncate(count);
        self.options.threads = self.threads.len() as u32;
    }

    pub fn set_book(&mut self, book: Option<Arc<Book>>) {
        self.options.book_file.clear();
        (self.options.own_book, self.book) = (book.is_some(), book);
    }

    pub fn book_moves(&self, game: &Game) -> Vec<BookMove> {
        self.book.as_ref().map(|book| book.moves(game)).unwrap_or_default()
    }

    pub fn set_tablebases(&mut self, tablebases: Option<Arc<Tablebases>>) {
        self.options.syzygy_path.clear();
        self.tablebases = tablebases;
        self.forget();
    }

    /// What has been found wrong with the tablebases since the last call.
    pub fn take_tablebase_faults(&self) -> Vec<Error> {
        self.tablebases.as_ref().map(|tablebases| tablebases.take_faults()).unwrap_or_default()
    }

    pub fn load_network(&mut self, bytes: &[u8]) -> Result<()> {
        let network = Some(Arc::new(Network::from_bytes(bytes)?));
        self.install(self.ready_built_in(self.options.evaluation, &network)?);
        self.network = network;
        self.options.eval_file.clear();
        Ok(())
    }

    /// The host's evaluation overrides the options until it is taken away.
    pub fn set_host_evaluation(&mut self, host: Option<HostEvaluation>) -> Result<()> {
        let evaluation = match host {
            Some(host) => Evaluation::Host(host),
            None => built_in_evaluation(self.options.evaluation, &self.network)?,
        };
        self.install(Some(self.ready(evaluation)?));
        Ok(())
    }

    /// Nothing while the host's evaluation is in use.
    fn ready_built_in(
        &self,
        kind: EvaluationKind,
        network: &Option<Arc<Network>>,
    ) -> Result<Option<ReadyEvaluation>> {
        let evaluation = built_in_evaluation(kind, network)?;
        (!self.evaluation.is_the_hosts()).then(|| self.ready(evaluation)).transpose()
    }

    fn ready(&self, evaluation: Evaluation) -> Result<ReadyEvaluation> {
        evaluation.require_threads(self.threads.len())?;
        let evaluators = (0..self.threads.len()).map(|thread| Evaluator::new(&evaluation.for_thread(thread)));
        let evaluators = evaluators.collect::<Result<_>>()?;
        Ok(ReadyEvaluation(evaluation, evaluators))
    }

    fn install(&mut self, ready: Option<ReadyEvaluation>) {
        let Some(ReadyEvaluation(evaluation, evaluators)) = ready else { return };
        for (slot, evaluator) in self.threads.iter().zip(evaluators) {
            slot.lease().state().memory.evaluator = evaluator;
        }
        (self.evaluation, self.evaluator, self.predictor) = (evaluation, None, None);
        self.forget();
    }

    pub fn predictor(&mut self) -> Result<Slot<Predictor>> {
        let slot = match &mut self.predictor {
            Some(slot) => slot,
            empty => empty.insert(Slot::new(Predictor::new(Model::embedded()?, &self.evaluation)?)),
        };
        slot.lease().state().cpu = self.cpu;
        Ok(slot.clone())
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.threads.iter().for_each(|slot| slot.lease().state().forget());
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
