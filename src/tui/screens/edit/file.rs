//! The file behind the editor: saving it with its comments, and noticing when it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::Result;
use crate::board::{Board, builtin};
use crate::source::Source;
use crate::store::{self, Home};
use crate::tui::worker::Waker;

pub struct BoardFile {
    /// `None` for a board that has no file yet, and none in mind.
    pub path: Option<PathBuf>,
    /// The text that was last read or written.
    pub source: Source,
    /// Kept for as long as it is to watch.
    watcher: Option<RecommendedWatcher>,
    touched: Arc<AtomicBool>,
    wake: Waker,
}

impl BoardFile {
    pub fn new(board: &Board, path: Option<PathBuf>, wake: Waker) -> Self {
        let is_it =
            |source: &Source| source.text.parse().is_ok_and(|own: Board| own.name == board.name);
        let original = match &path {
            Some(path) => Source::open(path).ok(),
            None => builtin::names().into_iter().filter_map(builtin::source).find(is_it),
        };
        let source = original.unwrap_or_else(|| Source::new(&board.name, board.to_string()));
        let mut file = Self { path, source, watcher: None, touched: Arc::default(), wake };
        file.watch();
        file
    }

    /// Text editors replace a file, so it is the folder that is watched.
    fn watch(&mut self) {
        let Some(path) = self
            .path
            .as_ref()
            .and_then(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok())
        else {
            return;
        };
        let (name, touched, wake) =
            (path.file_name().map(ToOwned::to_owned), self.touched.clone(), self.wake.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                !event.kind.is_access()
                    && event.paths.iter().any(|path| path.file_name() == name.as_deref())
            }) {
                touched.store(true, Ordering::Relaxed);
                wake();
            }
        };
        // Without a watcher, saving still asks before it replaces another's changes.
        self.watcher = notify::recommended_watcher(on_event).ok();
        self.watcher.take_if(|watcher| {
            watcher
                .watch(path.parent().unwrap_or(Path::new(".")), RecursiveMode::NonRecursive)
                .is_err()
        });
    }

    pub fn exists(&self) -> bool {
        self.path.as_deref().is_some_and(Path::exists)
    }

    pub fn was_touched(&self) -> bool {
        self.touched.swap(false, Ordering::Relaxed)
    }

    /// What is on disk, if that is not what was last read or written.
    pub fn changed(&self) -> Option<Result<Source>> {
        let read = Source::open(self.path.as_deref().filter(|path| path.exists())?);
        Some(read).filter(|read| !read.as_ref().is_ok_and(|source| source.text == self.source.text))
    }

    /// A board without a file is saved as a new one in the user's folder.
    pub fn save(&mut self, board: &Board, home: &Home) -> Result<PathBuf> {
        let path = self
            .path
            .clone()
            .unwrap_or_else(|| store::unused_path(&home.boards(), &format!("my {}", board.name)));
        let source =
            board.patched(&Source::new(&path.to_string_lossy(), self.source.text.as_str()));
        store::write(&path, &source.text)?;
        (self.source, self.path) = (source, Some(path.clone()));
        if self.watcher.is_none() {
            self.watch();
        }
        Ok(path)
    }
}
