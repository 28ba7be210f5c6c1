//! A board's file, and every other way of writing a board down.
//!
//! A file ([`read`]), another program's list ([`import`]), a flag and the editor all fill in or change
//! a [`draft::Draft`], which [`validate`] turns into a [`Board`](super::Board). Each [`key::Key`] has
//! one row in [`declaration`], which gives it its place in files, flags and forms. [`write`] prints a
//! board afresh, and [`patch`] changes a user's file without losing its comments.

pub mod declaration;
mod dice;
pub mod draft;
mod hints;
pub mod import;
pub mod key;
pub mod patch;
pub mod questions;
mod read;
mod setting;
mod typed;
mod validate;
pub mod value;
mod vocabulary;
mod write;

use crate::base::source::Source;
use crate::base::text::quoted;
use crate::{Error, Result, chain};

const COMMANDS: &str = "`explore`, `analyze`, `position`, `chance`, `distribution`, `matrix`, \
    `spectrum`, `simulate`, `draw diagram`, `check` or `show`";

/// Whether a file is meant as a chain, and not as a board.
pub fn is_chain(source: &Source) -> bool {
    chain::read::is_chain(source, || import::look(source).is_some())
}

/// Whether a file is meant as a lesson, sound or not.
pub fn is_lesson(source: &Source) -> bool {
    let opens_steps = |line: &str| line.replace([' ', '\t'], "").starts_with("[[step");
    source.text.contains("step") && source.text.lines().any(opens_steps)
}

/// Refuses a lesson, observations or counts, with the command that reads them.
pub fn refuse_data(source: &Source) -> Result<()> {
    if is_lesson(source) {
        let name = quoted(&source.name);
        return Err(Error::refused(format!("{name} is a lesson; `ladders learn` opens it")));
    }
    chain::fit::look::refuse_data(source, || import::look(source).is_some())
}

/// For what takes only a board.
pub fn require_board(source: Source) -> Result<Source> {
    refuse_data(&source)?;
    if is_chain(&source) {
        Err(Error::refused(format!(
            "{} is a Markov chain, and this needs a board; on a chain, use {COMMANDS}",
            quoted(&source.name)
        )))
    } else {
        Ok(source)
    }
}
