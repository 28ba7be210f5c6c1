//! The one thread for long work. A job is dropped as soon as nobody holds its task.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::markov::Effort;
use crate::{Odds, Result};

type Job = Box<dyn FnOnce() + Send>;

pub struct Worker {
    jobs: Sender<Job>,
    wake: Waker,
}

/// Asks the screen to be drawn again, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// A result that is on its way.
pub struct Task<T> {
    result: Arc<OnceLock<T>>,
    effort: Effort,
}

impl<T> Task<T> {
    pub fn done(result: T) -> Self {
        Self { result: Arc::new(result.into()), effort: Effort::default() }
    }

    pub fn is_done(&self) -> bool {
        self.get().is_some()
    }

    pub fn get(&self) -> Option<&T> {
        self.result.get()
    }
}

impl<T> Task<Result<T>> {
    /// `None` while it is on its way, and if it was refused.
    pub fn value(&self) -> Option<&T> {
        self.get()?.as_ref().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.effort.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Worker {
    pub fn new(wake: Waker) -> Self {
        let (jobs, queue) = channel::<Job>();
        std::thread::spawn(move || {
            for job in queue {
                job();
            }
        });
        Self { jobs, wake }
    }

    pub fn waker(&self) -> Waker {
        self.wake.clone()
    }

    pub fn start<T: Send + Sync + 'static>(
        &self,
        work: impl FnOnce(&Effort) -> T + Send + 'static,
    ) -> Task<T> {
        let task = Task { result: Arc::new(OnceLock::new()), effort: Effort::default() };
        let result = task.result.clone();
        let effort = task.effort.clone();
        let wake = self.waker();
        self.send(move || {
            if !effort.is_cancelled() {
                result.get_or_init(|| work(&effort));
                wake();
            }
        });
        task
    }

    /// A question about a board.
    pub fn ask<T: Send + Sync + 'static>(
        &self,
        odds: &Arc<Odds>,
        question: impl FnOnce(&Odds, &Effort) -> T + Send + 'static,
    ) -> Task<T> {
        let odds = odds.clone();
        self.start(move |effort| question(&odds, effort))
    }

    /// Waits for the jobs so far, but at most `patience`. Quick figures then never flicker.
    pub fn settle(&self, patience: Duration) -> bool {
        let (done, finished) = channel();
        self.send(move || done.send(()).unwrap_or_default());
        finished.recv_timeout(patience).is_ok()
    }

    fn send(&self, job: impl FnOnce() + Send + 'static) {
        // The thread outlives this sender, and a panic on it ends the program.
        let _ = self.jobs.send(Box::new(job));
    }
}
