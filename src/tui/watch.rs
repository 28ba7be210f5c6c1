//! Notices when a file changes on disk.
//!
//! It asks after the file by its name, so links, replaced folders and letter case are all as the
//! system has them.

use std::fs::Permissions;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use super::worker::Waker;

const PAUSE: Duration = Duration::from_millis(100);

pub struct Watch {
    path: Option<PathBuf>,
    /// The thread that sets it ends when it is dropped.
    touched: Arc<AtomicBool>,
    wake: Waker,
}

impl Watch {
    pub fn new(wake: Waker) -> Self {
        Self { path: None, touched: Arc::default(), wake }
    }

    pub fn was_touched(&mut self, path: &Path) -> bool {
        if self.path.as_deref() != Some(path) {
            self.follow(path.to_owned());
        }
        self.touched.swap(false, Ordering::Relaxed)
    }

    /// A file begins as touched, since it may have changed after it was read.
    fn follow(&mut self, path: PathBuf) {
        self.path = Some(path.clone());
        self.touched = Arc::new(true.into());
        let touched = Arc::downgrade(&self.touched);
        let wake = self.wake.clone();
        let mut known = stamp(&path);
        std::thread::spawn(move || {
            while let Some(touched) = touched.upgrade() {
                std::thread::sleep(PAUSE);
                let now = stamp(&path);
                if now != known {
                    known = now;
                    touched.store(true, Ordering::Relaxed);
                    wake();
                }
            }
        });
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64, Permissions)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len(), file.permissions()))
}
