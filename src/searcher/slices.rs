//! A search that its caller runs a slice at a time.

use std::sync::{Arc, Mutex};
use std::task::Poll;

use super::report::Report;
use super::task::Task;
use crate::error::{Result, guarded};
use crate::platform::thread::lock;
use crate::search::Control;
use crate::search::pause::{Work, pause, resume};

pub struct SlicedSearch {
    /// It ends after its final report.
    work: Work<'static, ()>,
    pub control: Arc<Control>,
    is_infinite: bool,
    news: Arc<Mutex<News>>,
}

#[derive(Default)]
struct News {
    reports: Vec<Report>,
    is_done: bool,
}

impl SlicedSearch {
    pub fn new(task: Task, is_infinite: bool) -> SlicedSearch {
        let (control, news) = (task.control(), Arc::<Mutex<News>>::default());
        let told = Arc::clone(&news);
        let work = Box::pin(async move {
            let mut run = task.begin();
            let findings = run.search(&mut |report| lock(&told).reports.push(report)).await;
            lock(&told).is_done = true;
            while run.job().control.holds_result(is_infinite) {
                pause().await;
            }
            let result = run.conclude(vec![findings]);
            lock(&told).reports.push(result);
        });
        SlicedSearch { work, control, is_infinite, news }
    }

    pub fn is_waiting(&self) -> bool {
        lock(&self.news).is_done && self.control.holds_result(self.is_infinite)
    }

    pub fn ponder_hit(&self) {
        self.control.ponder_hit();
    }

    pub fn stop(&self) {
        self.control.stop();
    }

    /// The reports of one more slice, and whether it was the last.
    pub fn advance(&mut self, nodes: u64) -> Result<(Vec<Report>, bool)> {
        self.control.begin_slice(nodes);
        let has_ended = guarded(|| resume(self.work.as_mut()))? == Poll::Ready(());
        Ok((std::mem::take(&mut lock(&self.news).reports), has_ended))
    }
}
