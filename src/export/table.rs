//! Rows as JSON, CSV and aligned text. They are made one at a time, since there can be a million.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use crate::Result;

type JsonObject = Map<String, Value>;

pub struct Rows<'a> {
    count: usize,
    row: Box<dyn Fn(usize) -> Value + 'a>,
    /// They lead the CSV's header, even where there is no row.
    first_keys: &'static [&'static str],
}

impl<'a> Rows<'a> {
    pub fn new<T: Serialize>(count: usize, row: impl Fn(usize) -> T + 'a) -> Self {
        Self { count, row: Box::new(move |index| json!(row(index))), first_keys: &[] }
    }

    pub fn of(rows: &'a [impl Serialize]) -> Self {
        Self::new(rows.len(), |index| &rows[index])
    }

    pub fn led_by(self, first_keys: &'static [&'static str]) -> Self {
        Self { first_keys, ..self }
    }

    /// The header has every key of any row; a nested key is `outer.inner`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let flat = |index| flatten("", (self.row)(index));
        let mut header: JsonObject =
            self.first_keys.iter().map(|&key| (key.into(), Value::Null)).collect();
        for index in 0..self.count {
            header.extend(flat(index));
        }
        let line = |mut row: JsonObject| {
            header.keys().map(|key| row.remove(key).unwrap_or_default()).collect()
        };
        let keys = header.keys().cloned().map(Value::from).collect();
        write_lines(out, [keys].into_iter().chain((0..self.count).map(flat).map(line)))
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

fn flatten(key: &str, value: Value) -> JsonObject {
    let Value::Object(fields) = value else { return JsonObject::from_iter([(key.into(), value)]) };
    let dot = if key.is_empty() { "" } else { "." };
    fields
        .into_iter()
        .flat_map(|(name, value)| flatten(&format!("{key}{dot}{name}"), value))
        .collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run it as a formula.
        Value::String(text) if text.trim_start_matches('\'').starts_with(['=', '+', '-', '@']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            crate::base::text::joined(items.iter().map(cell), "; ")
        }
        other => other.to_string(),
    }
}

/// Aligned text. A column with nothing in it takes no room.
pub struct Columns<'a> {
    rows: usize,
    columns: Vec<Column<'a>>,
}

struct Column<'a> {
    heading: String,
    is_left: bool,
    cell: Box<dyn Fn(usize) -> String + 'a>,
}

impl<'a> Columns<'a> {
    pub fn new(rows: usize) -> Self {
        Self { rows, columns: Vec::new() }
    }

    pub fn left<T: ToString>(self, heading: &str, cell: impl Fn(usize) -> T + 'a) -> Self {
        self.aligned(heading, true, Box::new(move |row| cell(row).to_string()))
    }

    pub fn right<T: ToString>(self, heading: &str, cell: impl Fn(usize) -> T + 'a) -> Self {
        self.aligned(heading, false, Box::new(move |row| cell(row).to_string()))
    }

    pub fn right_if(
        self,
        is_shown: bool,
        heading: &str,
        cell: impl Fn(usize) -> String + 'a,
    ) -> Self {
        if is_shown { self.right(heading, cell) } else { self }
    }

    pub fn aligned(
        mut self,
        heading: &str,
        is_left: bool,
        cell: Box<dyn Fn(usize) -> String + 'a>,
    ) -> Self {
        self.columns.push(Column { heading: heading.into(), is_left, cell });
        self
    }

    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let width = |column: &Column| {
            let cells = (0..self.rows).map(&column.cell);
            cells.map(|cell| cell.width()).fold(column.heading.width(), usize::max)
        };
        let widths: Vec<_> = self.columns.iter().map(width).collect();
        for row in [None].into_iter().chain((0..self.rows).map(Some)) {
            let mut line = String::new();
            for (column, &width) in
                self.columns.iter().zip(&widths).filter(|(_, width)| **width > 0)
            {
                let cell = row.map_or_else(|| column.heading.clone(), &column.cell);
                let padding = " ".repeat(width - cell.width());
                line.extend(if column.is_left {
                    [&cell, &padding, "  "]
                } else {
                    [&padding, &cell, "  "]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
