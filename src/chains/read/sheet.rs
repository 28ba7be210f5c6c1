//! A matrix among a sheet's cells, with or without names across the top and down the side.

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_ratio::RBig;

use super::lines::Line;
use crate::board::value::Word;
use crate::chains::draft::{Draft, Form, adds_up};
use crate::chains::number;
use crate::markov::StateId;
use crate::report::{Fault, Place};
use crate::source::Source;
use crate::text::quoted;

pub fn read(source: &Arc<Source>, mut lines: &[Line]) -> Result<Draft, Fault> {
    while let [first, second, rest @ ..] = lines
        && first.numbers() == 0
        && (second.numbers() == 0 || first.filled().count() == 1 && !rest.is_empty())
    {
        lines = &lines[1..];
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
    let across = top.map(|top| across(top, rows.len(), side.as_ref().map(|_| left)));
    let (names, side) = match (across, side) {
        (Some(across), Some(side)) if outranks(&across, &side) => (Some(across), None),
        (Some(across), Some(side)) if outranks(&side, &across) => (Some(side), None),
        (Some(across), side) => (Some(across), side),
        (None, side) => (side, None),
    };
    draft.name_rows(rows.len(), names)?;
    draft.read_rows(rows, first, top.is_some())?;
    side.map_or(Ok(()), |side| draft.order_rows(&side))?;
    // `matrix --transpose` marks its corner so.
    if top.is_some_and(|top| top.cell(left) == "to" && first > left)
        && draft.columns().iter().all(adds_up)
    {
        draft.form = Form::ByColumns;
    }
    Ok(draft)
}

/// A matrix of nothing but chances.
pub fn plain(
    source: &Arc<Source>,
    rows: &[Line],
    names: Option<Vec<Word>>,
) -> Result<Draft, Fault> {
    let mut draft = begin(source, rows)?;
    draft.name_rows(rows.len(), names)?;
    draft.read_rows(rows, 0, false)?;
    Ok(draft)
}

fn begin(source: &Arc<Source>, rows: &[Line]) -> Result<Draft, Fault> {
    if rows.iter().all(|row| row.numbers() == 0) {
        let help = "give a row of chances for each state, as in 0.9 0.1";
        return Err(Fault::new(Place::Nowhere, "there is no matrix here", help));
    }
    Draft::check_count(rows.len())?;
    let mut draft = Draft::new(source.clone());
    draft.form = Form::ByRows;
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

/// The names in the top line. The column of `side` names has a corner, unless R left it out.
fn across(top: &Line, count: usize, side: Option<usize>) -> Vec<Word> {
    let has_gap = top.filled().zip(top.filled().skip(1)).any(|(one, next)| next > one + 1);
    let has_corner = has_gap || top.filled().count() != count;
    let names = top.filled().filter(|&column| !has_corner || Some(column) != side);
    // Finding a place takes time, so a line far too long is cut short.
    names.take(2 * count + 100).map(|column| top.name(column)).collect()
}

fn is_text(name: &Word) -> bool {
    !name.value.is_empty() && number::parse(&name.value).is_none() && !number::is_date(&name.value)
}

/// Whole numbers that rise.
fn is_numbering(names: &[Word]) -> bool {
    let numbers: Option<Vec<_>> =
        names.iter().map(|name| number::parse(&name.value).filter(RBig::is_int)).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|one, next| one < next))
}

/// Whether `other` is the mere numbering that a program puts beside `names`.
fn outranks(names: &[Word], other: &[Word]) -> bool {
    is_numbering(other)
        && !are_alike(names, other)
        && (names.iter().any(is_text) || is_numbering(names))
}

/// The same names, each once, in any order.
fn are_alike(one: &[Word], other: &[Word]) -> bool {
    let set = |names: &[Word]| BTreeSet::from_iter(names.iter().map(|name| name.value.clone()));
    set(one).len() == one.len() && one.len() == other.len() && set(one) == set(other)
}

fn sums_to_one(line: &Line) -> bool {
    let numbers = line.cells.iter().filter_map(number::parse);
    (numbers.map(|number| number::float(&number)).sum::<f64>() - 1.0).abs() < 0.02
}

/// Names can be numbers, so a line of numbers is told from a row by the shape of what follows.
fn is_heading(top: &Line, rows: &[Line]) -> bool {
    if top.numbers() == 0 || rows.is_empty() {
        return top.numbers() == 0;
    }
    let count = rows.len();
    let side = side(rows);
    let beside = across(top, count, Some(left(rows)));
    let has_text = |names: &[Word]| names.iter().any(is_text);
    if are_alike(&beside, &side) {
        let has_plain_corner = top.filled().count() == count || is_text(&top.name(left(rows)));
        return has_text(&side)
            || has_plain_corner && !(sums_to_one(top) && rows.iter().all(sums_to_one));
    }
    let is_one_each =
        |names: &[Word]| names.len() == count && (has_text(names) || is_numbering(names));
    if has_side(None, rows) {
        is_one_each(&beside) && (has_text(&beside) || top.cell(left(rows)).is_empty())
    } else {
        is_one_each(&across(top, count, None))
            && top.filled().all(|column| column < left(rows) + count)
    }
}

fn has_side(top: Option<&Line>, rows: &[Line]) -> bool {
    let left = left(rows);
    let side = side(rows);
    let right = right(top.map_or(&[], std::slice::from_ref)).max(right(rows));
    let has_room = right - left > rows.len();
    let repeats_top =
        || top.is_some_and(|top| are_alike(&across(top, rows.len(), Some(left)), &side));
    let words = side.iter().filter(|name| is_text(name)).count();
    2 * words > rows.len() || has_room && (words > 0 || is_numbering(&side) || repeats_top())
}

/// Without names, an empty column is a margin or a state that nothing leads to.
fn first_column(rows: &[Line]) -> Result<usize, Fault> {
    let (left, right) = (left(rows), right(rows));
    if right > rows.len() && right - left < rows.len() {
        let message = "it is not clear which of the empty columns belong to the matrix";
        return Err(Fault::new(
            rows[0].place(),
            message,
            "fill in the zeros, or name the states across the top",
        ));
    }
    Ok(if right > rows.len() { left } else { 0 })
}

impl Draft {
    fn read_rows(&mut self, rows: &[Line], first: usize, is_headed: bool) -> Result<(), Fault> {
        let count = rows.len();
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        for row in rows {
            let filled = row.filled().next_back().map_or(0, |last| last + 1);
            let room = if is_headed { first + count } else { widest.min(first + count) };
            let end = if row.has_blanks { filled.max(room) } else { filled };
            Self::check_square(count, end.saturating_sub(first), row.place())?;
            let entry = |to: usize| match row.cell(first + to) {
                "" | "0" => Ok((StateId::new(to), RBig::ZERO)),
                cell => Ok((StateId::new(to), number::chance(cell, || row.place_of(first + to))?)),
            };
            self.add_row((0..count).map(entry), row.place());
        }
        Ok(())
    }

    /// Puts the rows in the order of the names across the top.
    fn order_rows(&mut self, side: &[Word]) -> Result<(), Fault> {
        let mut ordered = vec![None; side.len()];
        for (name, row) in side.iter().zip(std::mem::take(&mut self.rows)) {
            let place = row.place;
            if let Some(other) = ordered[self.state(name)?].replace(row) {
                let message = format!("the state {} has two rows", quoted(&name.value));
                return Err(
                    Fault::new(place, message, "give each state one row").beside(other.place)
                );
            }
        }
        self.rows = ordered.into_iter().flatten().collect();
        Ok(())
    }
}
