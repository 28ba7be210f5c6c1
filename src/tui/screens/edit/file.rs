//! The file behind the editor: saving it with its comments, and noticing when it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::Result;
use crate::board::{Board, builtin};
use crate::limits::FILE_BYTES;
use crate::reading;
use crate::source::Source;
use crate::store::boards::BoardOrigin;
use crate::store::{self, Home};
use crate::tui::worker::Waker;

pub struct BoardFile {
    /// `None` for a board that has no file yet, and none in mind.
    pub path: Option<PathBuf>,
    /// The text that the board on screen came from, or was last saved as. Nothing else on disk is
    /// ever written over.
    pub source: Arc<Source>,
    /// Kept for as long as it is to watch.
    watcher: Option<RecommendedWatcher>,
    touched: Arc<AtomicBool>,
    wake: Waker,
}

impl BoardFile {
    pub fn new(board: &Board, filed: Option<BoardOrigin>, wake: Waker) -> Self {
        let is_it =
            |source: &Source| source.text.parse().is_ok_and(|own: Board| own.name == board.name);
        let built_in = || builtin::names().into_iter().filter_map(builtin::source).find(is_it);
        let (path, source) = match filed {
            Some(BoardOrigin { path, source }) => (Some(path), source),
            None => (None, built_in().map(Arc::new)),
        };
        let source =
            source.unwrap_or_else(|| Arc::new(Source::new(&board.name, board.to_string())));
        // The file may have changed since the board was read.
        Self { path, source, watcher: None, touched: Arc::new(true.into()), wake }
    }

    pub fn filed(&self) -> Option<BoardOrigin> {
        Some(BoardOrigin { path: self.path.clone()?, source: Some(self.source.clone()) })
    }

    /// Text editors replace a file, so it is the folder that is watched; and while that is gone,
    /// the nearest one above it.
    fn watch(&mut self) -> Option<()> {
        let target = store::target(self.path.as_ref()?).ok()?;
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
        if below.components().count() > 1 && next?.is_dir() { self.watch() } else { Some(()) }
    }

    pub fn exists(&self) -> bool {
        self.path.as_deref().is_some_and(Path::exists)
    }

    pub fn was_touched(&mut self) -> bool {
        let was_touched = self.touched.swap(false, Ordering::Relaxed);
        if was_touched {
            self.watch();
        }
        was_touched
    }

    /// What is on disk, if that is not what was last read or written.
    pub fn changed(&self) -> Option<Result<Source>> {
        let read = reading::open(self.path.as_deref().filter(|path| path.exists())?);
        Some(read).filter(|read| !read.as_ref().is_ok_and(|source| source.text == self.source.text))
    }

    /// Its own file, unless that has changed; then a new one beside it. A board without a file
    /// gets one in the user's folder.
    pub fn destination(&self, board: &Board, home: &Home) -> PathBuf {
        match &self.path {
            Some(path) if self.changed().is_none() => path.clone(),
            Some(path) => store::unused_path(&path.with_file_name(""), &store::stem(path)),
            None => store::unused_path(&home.boards(), &format!("my {}", board.name)),
        }
    }

    pub fn save(&mut self, board: &Board, home: &Home) -> Result<PathBuf> {
        let path = self.destination(board, home);
        let source =
            board.patched(&Source::new(&path.to_string_lossy(), self.source.text.as_str()));
        FILE_BYTES.check(source.text.len() as f64)?;
        store::write(&path, &source.text)?;
        self.source = Arc::new(source);
        self.path = Some(path.clone());
        self.watch();
        Ok(path)
    }
}
