//! What every command's output has in common.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::board::key::Key;
use crate::board::{Board, Square};
use crate::export::table::{Record, Rows, record};
use crate::named::Named;
use crate::report::Report;
use crate::text::printable;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

#[derive(Args, Debug)]
pub struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
}

/// For clap: one of a [`Named`] type's words.
pub fn named<T: Named + Default + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).map(|word| T::named(&word).unwrap_or_default())
}

/// A command's result, before it is given a format.
#[derive(Default)]
pub struct Answer {
    pub fields: Record,
    pub notes: Vec<String>,
}

/// Rows, with their JSON key and the keys that lead a CSV header.
pub struct Table<'a>(pub &'static str, pub &'static [&'static str], pub Rows<'a>);

impl Answer {
    pub fn about(board: &Board) -> Self {
        let rule = |key: Key| (key.name().into(), serde_json::json!(key.of(board).value));
        let rules: Record = Key::house_rules().map(rule).collect();
        Self {
            fields: record! { "board": board.name, "rules": rules, "rules_text": board.rules_text() },
            ..Self::default()
        }
    }

    /// The square that `given` stands for, with a note if that is another.
    pub fn resolve(&mut self, board: &Board, given: Square) -> Result<Square> {
        board.require(given)?;
        let square = board.stands_for(given);
        let note = format!("No marker rests on {given}, so it stands for {square}.");
        self.notes.extend((square != given && !self.notes.contains(&note)).then_some(note));
        Ok(square)
    }

    /// The square that `--from` means.
    pub fn from(&mut self, board: &Board, given: Option<Square>) -> Result<Square> {
        let from = self.resolve(board, given.unwrap_or(board.start))?;
        self.fields.extend(record! { "from": from });
        Ok(from)
    }

    /// Says so if figures for one marker leave bumping out.
    pub fn note_lone_marker(&mut self, board: &Board) {
        self.notes.extend(
            board.rules.bump.then(|| "One marker's figures ignore rivals, and so bumping.".into()),
        );
    }

    pub fn into_record(mut self) -> Record {
        self.fields.extend(record! { "notes": self.notes });
        self.fields
    }

    /// `text` writes the figures for reading; the rules go above them and the notes below.
    pub fn print(
        self,
        format: Format,
        table: Option<Table>,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            fields: &'a Record,
            #[serde(flatten)]
            table: std::collections::BTreeMap<&'a str, &'a Rows<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            notes: Option<&'a [String]>,
        }
        let heading = self.fields.get("board").zip(self.fields.get("rules_text"));
        let heading = heading
            .and_then(|(name, rules)| Some(format!("{}: {}\n", name.as_str()?, rules.as_str()?)));
        print(|out| match (format, &table) {
            (Format::Text, _) => {
                heading.iter().try_for_each(|heading| writeln!(out, "{heading}"))?;
                text(out)?;
                let notes =
                    self.notes.iter().map(|note| textwrap::fill(note, 80)).collect::<Vec<_>>();
                if notes.is_empty() { Ok(()) } else { writeln!(out, "\n{}", notes.join("\n")) }
            }
            (Format::Json, table) => {
                let (table, notes) = (
                    table.iter().map(|Table(key, _, rows)| (*key, rows)).collect(),
                    heading.as_ref().map(|_| &self.notes[..]),
                );
                write_json(out, &Json { fields: &self.fields, table, notes })
            }
            (Format::Csv, Some(Table(_, keys, rows))) => {
                self.notes.iter().for_each(|note| tell(Level::NOTE, note));
                rows.write_csv(keys, out)
            }
            (Format::Csv, None) => Rows::of(vec![self.into_record()]).write_csv(&[], out),
        })
    }
}

pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// Writes to standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Error::in_file(Path::new("standard output")))
}

/// Faults or warnings, to standard error.
pub fn report(report: &Report) {
    if report.len() > 0 {
        complain(&(report.render(&Renderer::styled()) + "\n"));
    }
}

pub fn tell(level: Level, message: &str) {
    complain(
        &Renderer::styled().render(&[Group::with_title(level.primary_title(printable(message)))]),
    );
}

pub fn error(error: &Error) {
    match error {
        Error::Invalid(faults) => report(faults),
        other => tell(Level::ERROR, &other.to_string()),
    }
}

fn complain(text: &str) {
    // There is nowhere left to say that standard error is closed.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// An error's reason as a sentence: "No median is given: the game is too long."
pub fn because(what: &str, error: &Error) -> String {
    format!("{what}: {error}.")
}
