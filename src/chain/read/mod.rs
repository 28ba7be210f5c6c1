//! From text to a draft: a TOML file, a spreadsheet, or a pasted matrix.

mod file;
pub mod lines;
mod moves;
mod names;
mod pasted;
mod sheet;
mod square;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::draft::{ChainDraft, MovesForm};
use crate::base::reading;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::word::At;
use crate::{Error, Result};
use moves::MoveColumns;
use names::is_text;

const FLAG: &str = "--matrix";

/// Whether a file is meant as a chain. `has_jumps` says whether it reads as a list of jumps.
pub fn is_chain(source: &Source, has_jumps: impl FnOnce() -> bool) -> bool {
    if file::has_moves(source) {
        return true;
    }
    let is_sound =
        || ChainDraft::of_matrix(&source.clone().into()).is_ok_and(|draft| draft.is_sound());
    let text = &source.text;
    if is_toml(source) || has_goal(source) {
        false
    } else if pasted::is_wrapped(text) && (lines::is_mostly_fractions(text) || is_sound()) {
        true
    } else if !lines::is_mostly_numbers(text) {
        is_sheet(source)
    } else {
        // A sheet of whole numbers may be a list of jumps, for which the board's reader has advice.
        lines::has_fractions(text) || is_sound() || (is_sheet(source) && !has_jumps())
    }
}

/// As every board has, whatever its file is called.
fn has_goal(source: &Source) -> bool {
    let mut pairs = source.text.lines().filter_map(|line| line.split_once('='));
    pairs.any(|(key, _)| key.trim().eq_ignore_ascii_case("goal"))
}

fn is_toml(source: &Source) -> bool {
    reading::has_ending(source.name.as_ref(), &["toml"])
}

fn is_sheet(source: &Source) -> bool {
    reading::has_ending(source.name.as_ref(), &["csv", "tsv"])
}

impl ChainDraft {
    /// Fails only where the rest cannot be understood; `build` reports every other fault.
    pub fn read(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        let refusal = |faults| Error::invalid(&source, faults);
        let is_toml = is_toml(&source);
        if is_sheet(&source) || !file::has_moves(&source) && !is_toml {
            return Self::of_matrix(&source).map_err(|fault| refusal(vec![fault]));
        }
        reading::check_values(&source)?;
        let read = file::read(&source).map_err(refusal);
        // A program or JSON may call its matrix `matrix` too, and then has no other key of ours.
        let has_more = ["moves", "start", "rewards"].iter().any(|key| source.text.contains(key));
        if is_toml || has_more || read.as_ref().is_ok_and(|draft| draft.faults.is_empty()) {
            return read;
        }
        Self::of_matrix(&source).ok().filter(Self::is_sound).map_or(read, Ok)
    }

    pub(super) fn is_sound(&self) -> bool {
        self.faults.is_empty()
            && (self.adds_up(MovesForm::ByRows) || self.adds_up(MovesForm::ByColumns))
    }

    /// A sheet or a pasted matrix. A sheet's names and title can have brackets too, so it goes first.
    pub(super) fn of_matrix(source: &Arc<Source>) -> Result<Self, Fault> {
        let sheet = Self::of_sheet(source);
        let is_wrapped = source.name == FLAG || pasted::is_wrapped(&source.text);
        let has_r_labels = source.text.contains("[,1]");
        let is_whole = |it: &Self| it.is_sound() || (it.faults.is_empty() && it.has_counts());
        if !is_wrapped || (!has_r_labels && sheet.as_ref().is_ok_and(is_whole)) {
            return sheet;
        }
        let pasted = Self::of_pasted(source);
        if is_sheet(source) && !pasted.as_ref().is_ok_and(Self::is_sound) { sheet } else { pasted }
    }

    fn of_sheet(source: &Arc<Source>) -> Result<Self, Fault> {
        let mut rest = lines::of_sheet(&source.text);
        let lines: Vec<_> = rest.by_ref().take(lines::MOST_LINES).collect();
        if let Some(columns) = MoveColumns::find(&lines) {
            return columns.read(source, lines.into_iter().skip(columns.lines_above).chain(rest));
        }
        if let more @ 1.. = rest.count() {
            Self::check_count(lines.len() + more)?;
        }
        sheet::read(source, &lines)
    }

    fn of_pasted(source: &Arc<Source>) -> Result<Self, Fault> {
        let lines = pasted::lines(&source.text)?;
        let has_names = lines.first().is_some_and(|top| top.numbers() == 0)
            || lines.iter().all(|line| is_text(&line.name(0)));
        if has_names { sheet::read(source, &lines) } else { sheet::plain(source, &lines, None) }
    }

    /// The flags `--matrix "0.9 0.1; 0.5 0.5"` and `--states dry,wet`.
    pub fn of_flags(matrix: &str, states: Option<&str>) -> Result<Self> {
        let source = Arc::new(Source::new(FLAG, matrix));
        let name = |name: &str| At { value: name.to_owned(), place: Place::Flag("states") };
        let read = match states.map(|states| states.split(',').map(name).collect()) {
            None => Self::of_matrix(&source),
            names => pasted::lines(matrix).and_then(|lines| sheet::plain(&source, &lines, names)),
        };
        read.map_err(|fault| Error::invalid(&source, vec![fault]))
    }
}
