//! What every command's output has in common.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use annotate_snippets::{Group, Level, Renderer};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::base::named::Named;
use crate::base::report::Report;
use crate::base::text::{capitalised, joined, printable};
use crate::board::file::key::Key;
use crate::board::{Board, Square};
use crate::export::table::Rows;
use crate::{Error, MarkovChain, Odds, Result};

pub const BEST_PLAN: &str = "The figures are for the best plan: the choices that take one marker the fewest \
    turns, where going out counts as 1,000 more.";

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

/// What a command says about its board, around the figures.
pub struct Answer<'a> {
    board: &'a Board,
    from: Option<Square>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Json<T> {
    pub board: String,
    rules: Map<String, Value>,
    pub rules_text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Square>,
    #[serde(flatten)]
    pub figures: T,
    pub notes: Vec<String>,
}

impl<'a> Answer<'a> {
    pub fn about(odds: &'a Odds) -> Self {
        let mut answer = Self { board: odds.board(), from: None, notes: Vec::new() };
        answer.note_if(odds.board().has_choices(), BEST_PLAN);
        answer.notes.extend(odds.model().doubt().map(|doubt| capitalised(doubt) + "."));
        answer
    }

    pub fn note_if(&mut self, applies: bool, note: impl Into<String>) {
        self.notes.extend(applies.then(|| note.into()));
    }

    /// The square that `given` stands for, with a note if that is another.
    pub fn resolve(&mut self, given: Square) -> Result<Square> {
        self.board.require(given)?;
        let square = self.board.stands_for(given);
        let note = format!("No marker rests on {given}, so it stands for {square}.");
        self.note_if(square != given && !self.notes.contains(&note), note);
        Ok(square)
    }

    /// The square that `--from` means.
    pub fn from(&mut self, given: Option<Square>) -> Result<Square> {
        let from = self.resolve(given.unwrap_or(self.board.start))?;
        self.from = Some(from);
        Ok(from)
    }

    /// Says so if figures for one marker leave bumping out.
    pub fn note_lone_marker(&mut self) {
        self.note_if(self.board.rules.bump, "One marker's figures ignore rivals, and so bumping.");
    }

    pub fn json<T>(self, figures: T) -> Json<T> {
        let Self { board, from, notes } = self;
        let rule = |key: Key| (key.name().into(), json!(key.of(board).value));
        let is_given = |&key: &Key| match key {
            Key::Dice | Key::Pick => key.of(board).written().is_some(),
            _ => board.heeds(key),
        };
        let rules = Key::house_rules().filter(is_given).map(rule).collect();
        Json {
            board: board.name.clone(),
            rules,
            rules_text: board.rules_text(),
            from,
            figures,
            notes,
        }
    }

    pub fn reply(self) -> Reply {
        let heading = format!("{}: {}", self.board.name, self.board.rules_text());
        let Json { board, rules, rules_text, from, notes, .. } = self.json(());
        let mut head = json!({ "board": board, "rules": rules, "rules_text": rules_text });
        if let Some(from) = from {
            head["from"] = from.into();
        }
        Reply { heading, head, notes }
    }

    /// As [`Reply::print`].
    pub fn print(
        self,
        format: Format,
        figures: impl Serialize,
        table: Option<&Rows>,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.reply().print(format, figures, table, text)
    }
}

/// What stands before and after a command's figures.
pub struct Reply {
    /// For text.
    heading: String,
    /// For JSON.
    head: Value,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Framed<T> {
    #[serde(flatten)]
    head: Value,
    #[serde(flatten)]
    figures: T,
    notes: Vec<String>,
}

impl Reply {
    pub fn about(chain: &MarkovChain) -> Self {
        let heading = format!("{}: {}", chain.name, chain.contents());
        Self { heading, head: json!({ "chain": chain.name }), notes: Vec::new() }
    }

    pub fn json(self, figures: impl Serialize) -> impl Serialize {
        Framed { head: self.head, figures, notes: self.notes }
    }

    /// The CSV is `table`, or else the JSON in one row. `text` goes between the heading and the notes.
    pub fn print(
        self,
        format: Format,
        figures: impl Serialize,
        table: Option<&Rows>,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        print(|out| match (format, table) {
            (Format::Text, _) => {
                writeln!(out, "{}\n", self.heading)?;
                text(out)?;
                let notes = joined(self.notes.iter().map(|note| textwrap::fill(note, 80)), "\n");
                if notes.is_empty() { Ok(()) } else { writeln!(out, "\n{notes}") }
            }
            (Format::Json, _) => write_json(out, &self.json(figures)),
            (Format::Csv, Some(rows)) => {
                for note in &self.notes {
                    tell(Level::NOTE, note);
                }
                rows.write_csv(out)
            }
            (Format::Csv, None) => Rows::of(&[self.json(figures)]).write_csv(out),
        })
    }
}

/// Writes sentences, folded to the width of a terminal.
pub fn say(out: &mut dyn Write, words: &str) -> io::Result<()> {
    writeln!(out, "{}", textwrap::fill(words, 80))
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
    if let Some(note) = &report.note {
        tell(Level::NOTE, note);
    }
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
