//! The file behind the editor: saving it with its comments, and noticing when it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Result;
use crate::base::limits::FILE_BYTES;
use crate::base::reading;
use crate::base::source::Source;
use crate::board::{Board, builtin};
use crate::play::store::boards::BoardOrigin;
use crate::play::store::{self, Home};
use crate::tui::watch::Watch;
use crate::tui::worker::Waker;

pub struct BoardFile {
    /// `None` for a board that has no file yet, and none in mind.
    pub path: Option<PathBuf>,
    /// The text that the board on screen came from, or was last saved as. Nothing else on disk is
    /// ever written over.
    pub source: Arc<Source>,
    watch: Watch,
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
        Self { path, source, watch: Watch::new(wake) }
    }

    pub fn filed(&self) -> Option<BoardOrigin> {
        Some(BoardOrigin { path: self.path.clone()?, source: Some(self.source.clone()) })
    }

    pub fn exists(&self) -> bool {
        self.path.as_deref().is_some_and(Path::exists)
    }

    pub fn was_touched(&mut self) -> bool {
        self.path.as_ref().is_some_and(|path| self.watch.was_touched(path))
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
        Ok(path)
    }
}
