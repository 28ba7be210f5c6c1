//! A bar on standard error, for work that turns out to be long.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::markov::Effort;
use crate::{Error, Result};

const QUIET: Duration = Duration::from_millis(300);

/// It is wiped when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    done: AtomicU64,
}

impl Progress {
    /// `things` is what is counted, in the plural.
    pub fn new(total: u64, things: &str) -> Self {
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{human_pos}} {things}, {{eta}} left"
        ));
        let bar = ProgressBar::new(total)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), done: AtomicU64::new(0) }
    }

    pub fn add(&self, more: u64) {
        let before = self.done.fetch_add(more, Ordering::Relaxed);
        if self.bar.elapsed() > QUIET {
            self.bar.set_position(before + more);
        }
    }
}

pub fn cannot_start(error: impl std::error::Error) -> Error {
    Error::refused(format!("the simulation could not start: {error}"))
}

/// Ctrl-C once cancels the effort; a second time, it ends the program.
pub fn interruptible() -> Result<Effort> {
    let effort = Effort::default();
    flag::register_conditional_default(SIGINT, effort.cancelled.clone()).map_err(cannot_start)?;
    flag::register(SIGINT, effort.cancelled.clone()).map_err(cannot_start)?;
    Ok(effort)
}
