//! The arguments of a command that takes a board or a chain.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::error::ErrorKind;

use super::board_args::{self, Changes};
use super::output;
use crate::base::report::Report;
use crate::base::source::Source;
use crate::base::text::{printable, quoted};
use crate::board::file::{is_chain, refuse_data};
use crate::board::model::Ending;
use crate::board::odds::check::Checked;
use crate::chain::ChainDraft;
use crate::study::{Site, Subject, means_the_snakes};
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

/// A board here has been checked, but not solved.
pub enum Opened {
    Board(Box<Checked>),
    /// With the warnings about its text, if it has one.
    Chain(Box<MarkovChain>, Option<Report>),
}

impl SubjectArgs {
    /// Prints a chain's warnings.
    pub fn open(&self) -> Result<Opened> {
        let opened = self.flags.open(&self.board, &self.changes)?;
        if let Opened::Chain(_, Some(warnings)) = &opened {
            output::report(warnings);
        }
        Ok(opened)
    }

    /// Prints a board's warnings too.
    pub fn solve(&self) -> Result<Subject> {
        Ok(match self.open()? {
            Opened::Board(checked) => Subject::board(board_args::solve(&checked)?),
            Opened::Chain(chain, _) => Subject::Chain(chain.into()),
        })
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

    pub fn open(&self, name: &Path, changes: &Changes) -> Result<Opened> {
        let Some(matrix) = &self.matrix else {
            return self.read(board_args::source(name)?, changes);
        };
        self.build(ChainDraft::of_flags(matrix, self.states.as_deref())?, changes)
    }

    pub fn read(&self, source: Source, changes: &Changes) -> Result<Opened> {
        refuse_data(&source)?;
        if is_chain(&source) {
            return self.build(ChainDraft::read(source)?, changes);
        }
        if self.by_columns {
            return Err(Error::refused("`--by-columns` goes with a matrix, and this is a board"));
        }
        let checked = Checked::new(changes.draft_of(source)?)?;
        Ok(match self.ending() {
            Some(ending) => {
                Opened::Chain(MarkovChain::of_board(&checked.model, ending)?.into(), None)
            }
            None => Opened::Board(checked.into()),
        })
    }

    fn build(&self, draft: ChainDraft, changes: &Changes) -> Result<Opened> {
        if let Some(flag) = changes.first().or(self.looped.then(|| "--loop".into())) {
            return Err(needs_board(&quoted(&flag), "its file or its matrix gives all its moves"));
        }
        let (chain, warnings) =
            if self.by_columns { draft.by_columns()? } else { draft }.build()?;
        Ok(Opened::Chain(chain.into(), Some(warnings)))
    }
}

/// `instead` ends the sentence "on a chain, …".
pub fn needs_board(what: &str, instead: &str) -> Error {
    Error::refused(format!("{what} needs a board; on a chain, {instead}"))
}

pub fn board_only(subject: &Subject, flags: &[(&str, bool)], instead: &str) -> Result<()> {
    if subject.is_board() { Ok(()) } else { refuse_on_a_chain(flags, instead) }
}

/// Refuses the first of these flags that was given.
pub fn refuse_on_a_chain(flags: &[(&str, bool)], instead: &str) -> Result<()> {
    let given = flags.iter().find(|(_, is_given)| *is_given);
    given.map_or(Ok(()), |(flag, _)| Err(needs_board(&quoted(flag), instead)))
}

pub fn chain_only(subject: &Subject, flag: &str, is_given: bool) -> Result<()> {
    if is_given {
        subject.chain(&format!("`{flag}`"))?;
    }
    Ok(())
}

/// Ends the program as clap does, for a value that is only found wrong once there is a board.
fn for_board<T>(flag: &str, text: &str, parsed: Result<T, String>) -> T {
    parsed.unwrap_or_else(|reason| {
        let message = format!("invalid value '{}' for '{flag}': {reason}\n", printable(text));
        clap::Error::raw(ErrorKind::ValueValidation, message).exit()
    })
}

#[derive(Args, Debug)]
pub struct Start {
    /// Start here; or on a chain by these chances, as in rain=0.2,fine=4/5
    #[arg(long, value_name = "SQUARE|STATE", allow_hyphen_values = true)]
    from: Option<String>,
}

impl Start {
    pub fn is_given(&self) -> bool {
        self.from.is_some()
    }

    /// The subject, started there.
    pub fn of(&self, subject: Subject) -> Result<Subject> {
        let Some(text) = &self.from else { return Ok(subject) };
        let Some(odds) = subject.odds().filter(|_| !text.contains('=')) else {
            return subject.started_by(text);
        };
        let parsed = text.parse().map_err(|_| format!("{} is not a square", quoted(text)));
        let square = for_board("--from", text, parsed);
        odds.board().require(square)?;
        Ok(subject.started_on(square))
    }
}

/// The sites that a repeated flag names.
pub fn sites(subject: &Subject, flag: &str, lists: &[String]) -> Result<Vec<Site>> {
    let mut sites = Vec::new();
    for text in lists {
        let is_of_heads = flag == "--avoid" && means_the_snakes(text);
        if subject.is_board() && !is_of_heads {
            sites.extend(for_board(flag, text, super::squares(text)));
        } else {
            sites.extend(subject.listed(text)?);
        }
    }
    Ok(sites)
}

/// "One marker from square 3", or "From rain".
pub fn walker(subject: &Subject) -> String {
    match subject {
        Subject::Board(..) => format!("One marker from square {}", subject.start()),
        Subject::Chain(chain) => format!("From {}", chain.start_in_words()),
    }
}
