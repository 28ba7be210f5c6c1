//! Rows as JSON, CSV and aligned text. They are made one at a time, since there can be a million.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use unicode_width::UnicodeWidthStr;

pub type Record = Map<String, Value>;

/// A JSON object, written as for `json!`.
macro_rules! record {
    ($($fields:tt)*) => {
        match serde_json::json!({ $($fields)* }) {
            serde_json::Value::Object(record) => record,
            _ => $crate::export::table::Record::new(),
        }
    };
}
pub(crate) use record;

pub struct Rows<'a> {
    count: usize,
    row: Box<dyn Fn(usize) -> Record + 'a>,
}

impl<'a> Rows<'a> {
    pub fn new(count: usize, row: impl Fn(usize) -> Record + 'a) -> Self {
        Self { count, row: Box::new(row) }
    }

    pub fn of(records: Vec<Record>) -> Self {
        Self::new(records.len(), move |index| records[index].clone())
    }

    /// The header is `keys` and then any other key of any row; a nested key is `outer.inner`.
    pub fn write_csv(&self, keys: &[&str], out: impl Write) -> io::Result<()> {
        let flat = |index| flatten((self.row)(index));
        let mut header: Record = keys.iter().map(|&key| (key.into(), Value::Null)).collect();
        (0..self.count).for_each(|index| header.extend(flat(index)));
        let lines = (0..self.count)
            .map(flat)
            .map(|mut row| header.keys().map(|key| row.remove(key).unwrap_or_default()).collect());
        write_lines(
            out,
            [header.keys().cloned().map(Value::from).collect()].into_iter().chain(lines),
        )
    }
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.count).map(&self.row))
    }
}

/// Writes lines of cells as CSV.
pub fn write_lines(out: impl Write, mut lines: impl Iterator<Item = Vec<Value>>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    // A closed pipe must stay recognisable.
    let written = lines.try_for_each(|cells| writer.write_record(cells.iter().map(cell)));
    written.map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    writer.flush()
}

fn flatten(record: Record) -> Record {
    let mut flat = Record::new();
    for (key, value) in record {
        match value {
            Value::Object(inner) => flat.extend(
                flatten(inner).into_iter().map(|(name, value)| (format!("{key}.{name}"), value)),
            ),
            _ => flat.extend([(key, value)]),
        }
    }
    flat
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run it as a formula.
        Value::String(text) if text.starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            crate::text::joined(items.iter().map(cell), "; ")
        }
        other => other.to_string(),
    }
}

/// Aligned columns. A heading that starts with `<` is aligned left, and any other right.
pub fn write_grid(
    out: &mut dyn Write,
    headings: &[impl AsRef<str>],
    count: usize,
    row: impl Fn(usize) -> Vec<String>,
) -> io::Result<()> {
    let header: Vec<_> = headings
        .iter()
        .map(|heading| heading.as_ref().trim_start_matches('<').to_owned())
        .collect();
    let lines = || [header.clone()].into_iter().chain((0..count).map(&row));
    let mut widths = vec![0; header.len()];
    for cells in lines() {
        widths.iter_mut().zip(&cells).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    for cells in lines() {
        let mut line = String::new();
        for ((cell, &width), heading) in
            cells.iter().zip(&widths).zip(headings).filter(|((_, width), _)| **width > 0)
        {
            let padding = " ".repeat(width - cell.width());
            line.extend(if heading.as_ref().starts_with('<') {
                [cell, &padding, "  "]
            } else {
                [&padding, cell, "  "]
            });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
