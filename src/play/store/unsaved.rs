//! The editor's unsaved work, kept after every change so that a closed window loses none.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Home, save, toml_files};
use crate::Result;
use crate::base::word::FORMAT;
use crate::board::Board;

#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    format: i64,
    /// The whole path of the file that it was to be saved in.
    pub file: String,
    /// As its file would have it.
    pub board: String,
}

impl Unsaved {
    pub fn keep(path: &Path, file: &Path, board: &Board) -> Result<()> {
        let unsaved = Self { format: FORMAT, file: whole_path(file), board: board.to_string() };
        super::write(path, super::serialize(&unsaved)?)
    }

    pub fn is_for(&self, file: &Path) -> bool {
        self.file == whole_path(file)
    }
}

/// The same from any folder and through any link.
fn whole_path(file: &Path) -> String {
    let absolute = std::path::absolute(file).unwrap_or_else(|_| file.into());
    file.canonicalize().unwrap_or(absolute).to_string_lossy().into()
}

impl Home {
    /// Each with where it is kept, from the latest. A damaged one is left as it is.
    pub fn unsaved_boards(&self) -> impl Iterator<Item = (PathBuf, Unsaved)> + use<> {
        let paths = save::latest_first(toml_files(&self.unsaved()));
        paths.into_iter().filter_map(|path| {
            let unsaved = super::parse(&save::open(&path).ok()?, "unsaved board").ok()?;
            Some((path, unsaved))
        })
    }
}
