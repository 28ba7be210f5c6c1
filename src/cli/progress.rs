//! A bar on standard error, for work that turns out to be long.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
