//! From text to a draft: a TOML file, a spreadsheet, or the flag `--matrix`.

mod file;
mod lines;
mod sheet;
mod square;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use super::Draft;
use crate::board::import;
use crate::board::value::At;
use crate::report::{Place, Report};
use crate::source::Source;
use crate::text::quoted;
use crate::{Error, Result, reading};

const COMMANDS: &str = "`explore`, `analyze`, `position`, `chance`, `distribution`, `matrix`, \
    `spectrum`, `simulate`, `draw diagram`, `check` or `show`";

/// Whether a file is meant as a chain, and not as a board.
pub fn is_chain(source: &Source) -> bool {
    if file::has_moves(source) {
        return true;
    }
    let is_sound = || Draft::of_sheet(source.clone()).and_then(Draft::build).is_ok();
    match ending(source).as_str() {
        "toml" => false,
        _ if has_goal(source) => false,
        _ if !lines::is_mostly_numbers(&source.text) => is_sheet(source),
        // A sheet of whole numbers may be a list of jumps, for which the board's reader has advice.
        _ if is_sheet(source) => {
            lines::has_fractions(&source.text) || is_sound() || import::look(source).is_none()
        }
        _ => lines::has_fractions(&source.text) || is_sound(),
    }
}

/// For what takes only a board.
pub fn require_board(source: Source) -> Result<Source> {
    if is_chain(&source) {
        Err(Error::refused(format!(
            "{} is a Markov chain, and this needs a board; on a chain, use {COMMANDS}",
            quoted(&source.name)
        )))
    } else {
        Ok(source)
    }
}

/// As every board has, whatever its file is called.
fn has_goal(source: &Source) -> bool {
    source
        .text
        .lines()
        .filter_map(|line| line.split_once('='))
        .any(|(key, _)| key.trim().eq_ignore_ascii_case("goal"))
}

fn ending(source: &Source) -> String {
    Path::new(&source.name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_sheet(source: &Source) -> bool {
    ["csv", "tsv"].contains(&ending(source).as_str())
}

impl Draft {
    /// Fails only where the rest cannot be understood; `build` reports every other fault.
    pub fn read(source: Source) -> Result<Self> {
        if is_sheet(&source) || !file::has_moves(&source) && ending(&source) != "toml" {
            return Self::of_sheet(source);
        }
        reading::check_values(&source)?;
        let source = Arc::new(source);
        file::read(&source).map_err(|faults| Error::Invalid(Report::errors(&source, faults)))
    }

    fn of_sheet(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        let read = lines::of_sheet(&source.text).and_then(|lines| sheet::read(&source, &lines));
        read.map_err(|fault| Error::Invalid(Report::errors(&source, vec![fault])))
    }

    /// The flags `--matrix "0.9 0.1; 0.5 0.5"` and `--states dry,wet`.
    pub fn of_flags(matrix: &str, states: Option<&str>) -> Result<Self> {
        let source = Arc::new(Source::new("--matrix", matrix));
        let name = |name: &str| At { value: name.to_owned(), place: Place::Flag("states") };
        let names = states.map(|states| states.split(',').map(name).collect());
        let read = sheet::plain(&source, &lines::of_flag(matrix), names);
        read.map_err(|fault| Error::Invalid(Report::errors(&source, vec![fault])))
    }
}
