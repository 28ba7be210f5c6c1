//! The arguments of a command that takes a board or a chain.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;

use super::board_args::{self, Changes};
use super::output;
use crate::base::report::Report;
use crate::base::source::Source;
use crate::base::text::{printable, quoted};
use crate::board::Square;
use crate::board::file::is_chain;
use crate::board::model::Ending;
use crate::board::odds::check::Checked;
use crate::chain::Draft;
use crate::markov::Row;
use crate::{Error, MarkovChain, Result};

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Any Markov chain")]
pub struct ChainFlags {
    /// The chain's matrix, with no file, as in "0.9 0.1; 0.5 0.5"
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, conflicts_with = "board")]
    pub matrix: Option<String>,
    /// The names of its states, as in dry,wet
    #[arg(long, value_name = "NAMES", requires = "matrix", allow_hyphen_values = true)]
    states: Option<String>,
    /// Read a matrix whose columns are "from"
    #[arg(long)]
    pub by_columns: bool,
    /// Take a board as one marker's chain, in rolls
    #[arg(long)]
    chain: bool,
    /// The same, but a move that would end the game leads to the start
    #[arg(long = "loop")]
    looped: bool,
}

#[derive(Args, Debug)]
pub struct SubjectArgs {
    /// A board or a chain: its file, its name, or - for standard input
    #[arg(default_value = "classic", value_name = "BOARD|CHAIN")]
    pub board: PathBuf,
    #[command(flatten)]
    pub flags: ChainFlags,
    #[command(flatten)]
    pub changes: Changes,
}

pub enum Subject {
    Board(Box<Checked>),
    Chain(Box<MarkovChain>),
}

impl SubjectArgs {
    /// Prints a chain's warnings.
    pub fn open(&self) -> Result<Subject> {
        let (subject, warnings) = self.flags.open(&self.board, &self.changes)?;
        warnings.iter().for_each(output::report);
        Ok(subject)
    }
}

impl ChainFlags {
    pub fn is_any(&self) -> bool {
        self.matrix.is_some() || self.by_columns || self.ending().is_some()
    }

    /// What a board is turned into, if anything.
    fn ending(&self) -> Option<Ending> {
        if self.looped { Some(Ending::Loops) } else { self.chain.then_some(Ending::Absorbs) }
    }

    /// With the warnings about a chain's text.
    pub fn open(&self, name: &Path, changes: &Changes) -> Result<(Subject, Option<Report>)> {
        match &self.matrix {
            Some(matrix) => self.build(Draft::of_flags(matrix, self.states.as_deref())?, changes),
            None => self.read(board_args::source(name)?, changes),
        }
    }

    pub fn read(&self, source: Source, changes: &Changes) -> Result<(Subject, Option<Report>)> {
        if is_chain(&source) {
            return self.build(Draft::read(source)?, changes);
        }
        if self.by_columns {
            return Err(Error::refused("`--by-columns` goes with a matrix, and this is a board"));
        }
        let checked = Checked::new(changes.draft_of(source)?)?;
        let chain = self
            .ending()
            .map(|ending| MarkovChain::of_board(&checked.model, ending))
            .transpose()?;
        Ok((
            chain.map_or_else(
                || Subject::Board(checked.into()),
                |chain| Subject::Chain(chain.into()),
            ),
            None,
        ))
    }

    fn build(&self, draft: Draft, changes: &Changes) -> Result<(Subject, Option<Report>)> {
        if let Some(flag) = changes.first().or(self.looped.then(|| "--loop".into())) {
            return Err(needs_board(&quoted(&flag), "its file or its matrix gives all its moves"));
        }
        let (chain, warnings) =
            if self.by_columns { draft.by_columns()? } else { draft }.build()?;
        Ok((Subject::Chain(chain.into()), Some(warnings)))
    }
}

/// `instead` ends the sentence "on a chain, …".
pub fn needs_board(what: &str, instead: &str) -> Error {
    Error::refused(format!("{what} needs a board; on a chain, {instead}"))
}

/// Refuses the first of these flags that was given.
pub fn board_only(flags: &[(&str, bool)], instead: &str) -> Result<()> {
    flags
        .iter()
        .find(|(_, is_given)| *is_given)
        .map_or(Ok(()), |(flag, _)| Err(needs_board(&quoted(flag), instead)))
}

pub fn chain_only(flag: &str, is_given: bool) -> Result<()> {
    let reason = format!("`{flag}` goes with a chain; `--chain` or `--loop` makes one of a board");
    if is_given { Err(Error::Refused(reason)) } else { Ok(()) }
}

/// Ends the program as clap does, for a value that is only found wrong once there is a board.
pub fn for_board<T>(flag: &str, text: &str, parsed: Result<T, String>) -> T {
    parsed.unwrap_or_else(|reason| {
        let message = format!("invalid value '{}' for '{flag}': {reason}\n", printable(text));
        clap::Error::raw(ErrorKind::ValueValidation, message).exit()
    })
}

#[derive(Args, Debug)]
pub struct Start {
    /// Start here
    #[arg(long, value_name = "SQUARE|STATE", allow_negative_numbers = true)]
    from: Option<String>,
}

impl Start {
    pub fn is_given(&self) -> bool {
        self.from.is_some()
    }

    pub fn square(&self) -> Option<Square> {
        let text = self.from.as_ref()?;
        Some(for_board(
            "--from",
            text,
            text.parse().map_err(|_| format!("{} is not a square", quoted(text))),
        ))
    }

    /// The chain, started there.
    pub fn of(&self, mut chain: MarkovChain) -> Result<MarkovChain> {
        if let Some(name) = &self.from {
            chain.start = Row::certain(chain.state(name)?);
        }
        Ok(chain)
    }
}
