//! Finding a board or a chain by its path or its name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Home, files_ending, locate, named_among, stem, toml_files};
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::{nearest, printable, quoted};
use crate::board::file::is_chain;
use crate::board::odds::check::Checked;
use crate::board::{Board, builtin};
use crate::play::game::{Game, Player};
use crate::{Error, Odds, Result, chain};

const SHEETS: &[&str] = &["csv", "tsv"];

/// A board or a chain that can be chosen by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub name: String,
    /// `None` if it is built in.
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
    fn file(path: PathBuf) -> Self {
        Self { name: stem(&path), path: Some(path) }
    }

    fn built_in(name: &str) -> Self {
        Self { name: name.into(), path: None }
    }

    pub fn is_chain(&self) -> bool {
        self.source().is_ok_and(|source| is_chain(&source))
    }

    pub fn source(&self) -> Result<Source> {
        match &self.path {
            Some(path) => reading::open(path),
            None => built_in(&self.name)
                .ok_or_else(|| Error::refused(format!("there is no board {}", quoted(&self.name)))),
        }
    }
}

pub fn built_in(name: &str) -> Option<Source> {
    builtin::source(name).or_else(|| chain::builtin::source(name))
}

impl Home {
    /// The built-in boards, then the user's.
    pub fn list_boards(&self) -> Vec<Listed> {
        let files = toml_files(&self.boards()).into_iter().map(Listed::file);
        builtin::names()
            .into_iter()
            .map(Listed::built_in)
            .chain(files.filter(|file| !file.is_chain()))
            .collect()
    }

    /// The built-in chains, then the user's.
    pub fn list_chains(&self) -> Vec<Listed> {
        let files = [toml_files(&self.boards()), files_ending(&self.boards(), SHEETS)].concat();
        let own = files.into_iter().map(Listed::file).filter(Listed::is_chain);
        chain::builtin::names().into_iter().map(Listed::built_in).chain(own).collect()
    }

    /// A path, a file in the user's boards folder, or a built-in name, in that order.
    pub fn find_board(&self, name: &Path) -> Result<Listed> {
        let word = name.to_string_lossy();
        let sheet = || named_among(name, &files_ending(&self.boards(), SHEETS)).map(Listed::file);
        let found = (locate(name, &self.boards()).map(Listed::file))
            .or_else(|| sheet().filter(Listed::is_chain))
            .or_else(|| built_in(&word).map(|source| Listed::built_in(&source.name)));
        if let Some(listed) = found {
            return Ok(listed);
        }
        let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty());
        let beside = toml_files(folder.unwrap_or(Path::new(".")))
            .into_iter()
            .map(|path| path.strip_prefix(".").unwrap_or(&path).to_string_lossy().into_owned());
        let listed = [self.list_boards(), self.list_chains()].concat();
        let known: Vec<_> = beside.chain(listed.into_iter().map(|listed| listed.name)).collect();
        let advice = match nearest(&word, known.iter().map(String::as_str)) {
            _ if name.is_dir() => "it is a folder".into(),
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None => "`ladders boards` lists the boards".into(),
        };
        Err(Error::refused(format!("there is no board or file `{}`; {advice}", printable(&word))))
    }
}
