//! Finding a board by its path or its name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Home, locate, stem, toml_files};
use crate::Odds;
use crate::board::{Board, builtin};
use crate::game::{Game, Player};
use crate::odds::check::Checked;
use crate::reading;
use crate::source::Source;
use crate::text::{nearest, printable, quoted};
use crate::{Error, Result};

/// A board that can be chosen by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub name: String,
    /// `None` for a built-in board.
    pub path: Option<PathBuf>,
}

/// A solved board, and where it came from.
#[derive(Clone)]
pub struct OpenBoard {
    pub odds: Arc<Odds>,
    pub filed: Option<BoardOrigin>,
    pub warnings: Vec<String>,
}

/// A board's file.
#[derive(Clone)]
pub struct BoardOrigin {
    pub path: PathBuf,
    /// What it held when the board was read from it; `None` if it did not exist.
    pub source: Option<Arc<Source>>,
}

impl OpenBoard {
    pub fn new(checked: &Checked, filed: Option<BoardOrigin>) -> Result<Self> {
        let odds = checked.solve()?;
        Ok(Self {
            warnings: checked.warnings(&odds).messages().collect(),
            odds: Arc::new(odds),
            filed,
        })
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Self::new(&Checked::new(Board::built_in(name)?.draft())?, None)
    }

    pub fn game(&self, players: Vec<Player>, seed: u64) -> Game {
        Game::between(self.odds.model().clone(), players, seed)
    }

    /// Its warnings as one notice.
    pub fn warning(&self) -> Option<String> {
        let more = if self.warnings.len() > 1 { " `ladders check` lists the others." } else { "" };
        Some(format!("Warning: {}.{more}", self.warnings.first()?))
    }
}

impl Listed {
    pub fn source(&self) -> Result<Source> {
        match &self.path {
            Some(path) => reading::open(path),
            None => builtin::source(&self.name)
                .ok_or_else(|| Error::refused(format!("there is no board {}", quoted(&self.name)))),
        }
    }
}

impl Home {
    /// The built-in boards, then the user's.
    pub fn list_boards(&self) -> Vec<Listed> {
        let built_in =
            builtin::names().into_iter().map(|name| Listed { name: name.into(), path: None });
        let files = toml_files(&self.boards()).into_iter();
        built_in.chain(files.map(|path| Listed { name: stem(&path), path: Some(path) })).collect()
    }

    /// A path, a file in the user's boards folder, or a built-in board, in that order.
    pub fn find_board(&self, name: &Path) -> Result<Listed> {
        if let Some(path) = locate(name, &self.boards()) {
            return Ok(Listed { name: stem(&path), path: Some(path) });
        }
        let word = name.to_string_lossy();
        if let Some(source) = builtin::source(&word) {
            return Ok(Listed { name: source.name, path: None });
        }
        let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty());
        let beside = toml_files(folder.unwrap_or(Path::new(".")))
            .into_iter()
            .map(|path| path.strip_prefix(".").unwrap_or(&path).to_string_lossy().into_owned());
        let known: Vec<_> =
            beside.chain(self.list_boards().into_iter().map(|listed| listed.name)).collect();
        let advice = match nearest(&word, known.iter().map(String::as_str)) {
            _ if name.is_dir() => "it is a folder".into(),
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None => "`ladders boards` lists the boards".into(),
        };
        Err(Error::refused(format!("there is no board or file `{}`; {advice}", printable(&word))))
    }
}
