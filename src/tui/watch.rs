//! Notices when a file changes on disk.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::worker::Waker;
use crate::store;

pub struct Watch {
    /// Kept for as long as it is to watch.
    watcher: Option<RecommendedWatcher>,
    touched: Arc<AtomicBool>,
    wake: Waker,
}

impl Watch {
    /// It begins as touched, since the file may have changed after it was read.
    pub fn new(wake: Waker) -> Self {
        Self { watcher: None, touched: Arc::new(true.into()), wake }
    }

    /// Text editors replace a file, so it is the folder that is watched; and while that is gone,
    /// the nearest one above it.
    pub fn follow(&mut self, path: &Path) -> Option<()> {
        let target = store::target(path).ok()?;
        let folder = target.ancestors().skip(1).find(|folder| folder.is_dir())?;
        let below = target.strip_prefix(folder).ok()?;
        let folder = folder.canonicalize().ok()?;
        let file = folder.join(below);
        let touched = self.touched.clone();
        let wake = self.wake.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            let matters = |event: notify::Event| {
                !event.kind.is_access() && event.paths.iter().any(|path| file.starts_with(path))
            };
            if event.is_ok_and(matters) {
                touched.store(true, Ordering::Relaxed);
                wake();
            }
        };
        // Without a watcher, saving still notices another's changes.
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        watcher.watch(&folder, RecursiveMode::NonRecursive).ok()?;
        self.watcher = Some(watcher);
        let next = below.components().next().map(|next| folder.join(next));
        // The missing folder may have come while the watch was being set.
        if below.components().count() > 1 && next?.is_dir() { self.follow(path) } else { Some(()) }
    }

    pub fn was_touched(&mut self, path: &Path) -> bool {
        let was_touched = self.touched.swap(false, Ordering::Relaxed);
        if was_touched {
            self.follow(path);
        }
        was_touched
    }
}
