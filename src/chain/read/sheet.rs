//! A matrix among a sheet's cells, with or without names across the top and down the side.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::lines::Line;
use super::names::{States, are_among, is_numbering, is_text};
use crate::base::limits::CHAIN_STATES;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::word::{At, Word};
use crate::chain::draft::{ChainDraft, MovesForm};
use crate::chain::number;
use crate::markov::StateId;

pub fn read(source: &Arc<Source>, mut lines: &[Line]) -> Result<ChainDraft, Fault> {
    while let [first, second, rest @ ..] = lines
        && first.numbers() == 0
        && (second.numbers() == 0
            || first.cells.iter().any(|cell| cell == "=")
                && first.text.split_whitespace().count() <= 3
            || first.filled().count() == 1 && !rest.is_empty())
    {
        lines = &lines[1..];
    }
    while let [above @ .., footnote] = lines
        && footnote.numbers() == 0
        && footnote.filled().count() == 1
    {
        lines = above;
    }
    let (top, rows) = match lines {
        [top, rows @ ..] if is_heading(top, rows) => (Some(top), rows),
        _ => (None, lines),
    };
    let mut draft = begin(source, rows)?;
    let left = left(rows);
    let side = has_side(top, rows).then(|| side(rows));
    let first = match top {
        _ if side.is_some() => left + 1,
        Some(top) => top.filled().next().unwrap_or(0).min(left),
        None => first_column(rows)?,
    };
    let across = top.map(|top| across(top, rows, side.is_some()));
    let states = match (across, side) {
        (Some(across), Some(side)) => draft.name_both_ways(across, side)?,
        (across, side) => draft.name_one_way(rows.len(), across.or(side))?,
    };
    draft.read_rows(rows, first, top.is_some(), &states)?;
    // A walk starts in the first state, unless that one only absorbs.
    if draft.without_row.contains(&StateId::new(0)) {
        draft.start = Some(At::nowhere(Some(vec![(states.rows[0], RBig::ONE)])));
    }
    // `matrix --transpose` marks its corner so.
    if top.is_some_and(|top| top.cell(left) == "to" && first > left)
        && draft.adds_up(MovesForm::ByColumns)
    {
        draft.form = MovesForm::ByColumns;
        draft.assumed.push("the corner says `to`, so the columns were read as \"from\"".into());
    }
    Ok(draft)
}

/// A matrix of nothing but chances.
pub fn plain(
    source: &Arc<Source>,
    rows: &[Line],
    names: Option<Vec<Word>>,
) -> Result<ChainDraft, Fault> {
    let mut draft = begin(source, rows)?;
    let states = draft.name_one_way(rows.len(), names)?;
    draft.read_rows(rows, 0, false, &states)?;
    Ok(draft)
}

fn begin(source: &Arc<Source>, rows: &[Line]) -> Result<ChainDraft, Fault> {
    if rows.iter().all(|row| row.numbers() == 0) {
        let help = "give a row of chances for each state, as in 0.9 0.1";
        return Err(Fault::new(Place::Nowhere, "there is no matrix here", help));
    }
    ChainDraft::check_count(rows.len())?;
    let mut draft = ChainDraft::new(source.clone());
    draft.form = MovesForm::ByRows;
    Ok(draft)
}

fn left(rows: &[Line]) -> usize {
    rows.iter().filter_map(|row| row.filled().next()).min().unwrap_or(0)
}

/// The column after the last that is filled.
fn right(rows: &[Line]) -> usize {
    rows.iter().filter_map(|row| row.filled().next_back()).max().map_or(0, |last| last + 1)
}

fn side(rows: &[Line]) -> Vec<Word> {
    let left = left(rows);
    rows.iter().map(|row| row.name(left)).collect()
}

/// The names in the top line. A column of names has a corner, unless R left it out.
fn across(top: &Line, rows: &[Line], has_side: bool) -> Vec<Word> {
    let left = left(rows);
    let has_gap = top.filled().zip(top.filled().skip(1)).any(|(one, next)| next > one + 1);
    let is_as_wide = right(std::slice::from_ref(top)) >= right(rows);
    let is_no_state = rows.iter().all(|row| row.cell(left) != top.cell(left));
    let has_corner = has_gap || top.filled().count() != rows.len() || (is_as_wide && is_no_state);
    let names = top.filled().filter(|&column| !(has_side && has_corner && column == left));
    // Finding a place takes time, so a line far too long is cut short.
    names.take(CHAIN_STATES.most as usize + 1).map(|column| top.name(column)).collect()
}

fn sums_to_one(line: &Line) -> bool {
    let numbers = line.cells.iter().filter_map(number::parse);
    let sum: f64 = numbers.map(|number| number::float(&number)).sum();
    (sum - 1.0).abs() < 0.02
}

/// Names can be numbers, so a line of numbers is told from a row by the shape of what follows.
fn is_heading(top: &Line, rows: &[Line]) -> bool {
    if top.numbers() == 0 || rows.is_empty() {
        return top.numbers() == 0;
    }
    let count = rows.len();
    let side = side(rows);
    let beside = across(top, rows, true);
    let has_text = |names: &[Word]| names.iter().any(is_text);
    if are_among(&side, &beside) {
        let has_plain_corner =
            top.filled().count() == beside.len() || is_text(&top.name(left(rows)));
        return has_text(&side)
            || has_plain_corner && !(sums_to_one(top) && rows.iter().all(sums_to_one));
    }
    let is_one_each =
        |names: &[Word]| names.len() == count && (has_text(names) || is_numbering(names));
    if has_side(None, rows) {
        is_one_each(&beside) && (has_text(&beside) || top.cell(left(rows)).is_empty())
    } else {
        is_one_each(&across(top, rows, false))
            && top.filled().all(|column| column < left(rows) + count)
    }
}

fn has_side(top: Option<&Line>, rows: &[Line]) -> bool {
    let left = left(rows);
    let side = side(rows);
    let right = right(top.map_or(&[], std::slice::from_ref)).max(right(rows));
    let has_room = right - left > rows.len();
    let repeats_top = || top.is_some_and(|top| are_among(&side, &across(top, rows, true)));
    let words = side.iter().filter(|name| is_text(name)).count();
    2 * words > rows.len() || has_room && (words > 0 || is_numbering(&side) || repeats_top())
}

/// Without names, an empty column is a margin or a state that nothing leads to.
fn first_column(rows: &[Line]) -> Result<usize, Fault> {
    let (left, right) = (left(rows), right(rows));
    if right > rows.len() && right - left < rows.len() {
        let message = "it is not clear which of the empty columns belong to the matrix";
        let help = "fill in the zeros, or name the states across the top";
        return Err(Fault::new(rows[0].place(), message, help));
    }
    Ok(if right > rows.len() { left } else { 0 })
}

impl ChainDraft {
    fn read_rows(
        &mut self,
        rows: &[Line],
        first: usize,
        is_headed: bool,
        states: &States,
    ) -> Result<(), Fault> {
        let count = states.columns.len();
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        self.rows = vec![At::nowhere(Some(Vec::new())); self.names.len()];
        for (row, &from) in rows.iter().zip(&states.rows) {
            let filled = row.filled().next_back().map_or(0, |last| last + 1);
            let room = if is_headed { first + count } else { widest.min(first + count) };
            let end = if row.has_blanks { filled.max(room) } else { filled };
            Self::check_width(rows.len(), count, end.saturating_sub(first), row.place())?;
            let entry = |(column, &to): (usize, &StateId)| match row.cell(column) {
                "" | "0" => Ok((to, RBig::ZERO)),
                cell => Ok((to, number::chance(cell, || row.place_of(column))?)),
            };
            self.rows[from] =
                self.chances_among((first..).zip(&states.columns).map(entry), row.place());
        }
        Ok(())
    }
}
