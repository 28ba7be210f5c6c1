//! How much work a question may take.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result};

thread_local! {
    /// Whether the job that this thread works for has been cancelled.
    static JOB_CANCELLED: RefCell<Arc<AtomicBool>> = RefCell::default();
}

/// Fails once this thread's job is cancelled. Every long loop calls it, so a solve stops even
/// where it was asked for without an [`Effort`].
pub fn heed_cancellation() -> Result<()> {
    let is_cancelled = JOB_CANCELLED.with_borrow(|cancelled| cancelled.load(Ordering::Relaxed));
    if is_cancelled { Err(withdrawn()) } else { Ok(()) }
}

/// Work is counted, not timed, so that an answer is the same on every machine.
#[derive(Clone, Debug)]
pub struct Effort {
    /// In multiplications. The default takes a few seconds.
    pub work: f64,
    pub cancelled: Arc<AtomicBool>,
}

impl Default for Effort {
    fn default() -> Self {
        Self { work: 5e9, cancelled: Arc::default() }
    }
}

impl Effort {
    pub fn scaled(&self, factor: f64) -> Self {
        Self { work: self.work * factor, ..self.clone() }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || heed_cancellation().is_err()
    }

    /// Fails if it has been cancelled.
    pub fn heed(&self) -> Result<()> {
        if self.is_cancelled() { Err(withdrawn()) } else { Ok(()) }
    }

    /// From now on, cancelling this effort stops whatever this thread is working out.
    pub fn govern_this_thread(&self) {
        JOB_CANCELLED.set(self.cancelled.clone());
    }

    /// The allowance for about `steps` steps that each `cost` so much. If that is too many, a
    /// short try is still allowed, since a tail often turns geometric early.
    pub fn allow(&self, steps: f64, cost: f64) -> Result<Allowance> {
        let affordable = steps * cost <= self.work;
        let work = if affordable { 2.0 * self.work } else { self.work / 8.0 };
        if !affordable && work < 500.0 * cost {
            return Err(too_long());
        }
        Ok(Allowance(Self { work, ..self.clone() }))
    }
}

/// Work that is being used up.
pub struct Allowance(Effort);

impl Allowance {
    pub fn spend(&mut self, work: f64) -> Result<()> {
        self.0.work -= work;
        if self.0.work < 0.0 || self.0.is_cancelled() { Err(too_long()) } else { Ok(()) }
    }
}

fn withdrawn() -> Error {
    Error::refused("the question was withdrawn")
}

pub fn too_long() -> Error {
    Error::refused("the game is too long to follow roll by roll in a few seconds")
}
