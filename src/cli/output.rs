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
use crate::base::text::{capitalised, grouped, joined, printable};
use crate::board::file::key::Key;
use crate::board::{Board, Square};
use crate::export::table::Rows;
use crate::study::{Figure, Subject};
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

/// What a command says about its board or its chain, around the figures.
pub struct Answer<'a> {
    board: Option<&'a Board>,
    /// For text.
    heading: String,
    about: About,
    from: Option<Square>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum About {
    Board { board: String, rules: Map<String, Value>, rules_text: String },
    RefusedBoard { board: String },
    Chain { chain: String },
}

#[derive(Serialize)]
pub struct Json<T> {
    #[serde(flatten)]
    pub about: About,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Square>,
    #[serde(flatten)]
    pub figures: T,
    pub notes: Vec<String>,
}

impl<'a> Answer<'a> {
    pub fn about(odds: &'a Odds) -> Self {
        let board = odds.board();
        let rule = |key: Key| (key.name().into(), json!(key.of(board).value));
        let is_given = |&key: &Key| {
            let is_optional = matches!(key, Key::Dice | Key::Pick) || key.is_later_rule();
            if is_optional { key.of(board).written().is_some() } else { board.heeds(key) }
        };
        let rules = Key::house_rules().filter(is_given).map(rule).collect();
        let heading = format!("{}: {}", board.name, board.rules_text());
        let about =
            About::Board { board: board.name.clone(), rules, rules_text: board.rules_text() };
        let mut answer = Self { board: Some(board), heading, about, from: None, notes: Vec::new() };
        answer.note_if(board.has_choices(), BEST_PLAN);
        answer.notes.extend(board.english().right_answers());
        answer.notes.extend(odds.model().doubt().map(|doubt| capitalised(doubt) + "."));
        answer
    }

    pub fn about_chain(chain: &MarkovChain) -> Self {
        let heading = format!("{}: {}", chain.name, chain.contents());
        let about = About::Chain { chain: chain.name.clone() };
        Self { board: None, heading, about, from: None, notes: Vec::new() }
    }

    pub fn of(subject: &'a Subject) -> Self {
        match subject {
            Subject::Board(odds, _) => Self::about(odds),
            Subject::Chain(chain) => Self::about_chain(chain),
        }
    }

    /// For figures that depend on where a marker starts.
    pub fn from_the_start(subject: &'a Subject) -> Result<Self> {
        let mut answer = Self::of(subject);
        if let Subject::Board(_, from) = subject {
            answer.from(*from)?;
        }
        Ok(answer)
    }

    pub fn note_if(&mut self, applies: bool, note: impl Into<String>) {
        self.notes.extend(applies.then(|| note.into()));
    }

    /// Says so if a simulation was stopped early. `things` is what is counted, in the plural.
    pub fn note_partial(&mut self, done: u64, asked: u64, things: &str) {
        let note =
            format!("Partial: stopped after {} of {} {things}.", grouped(done), grouped(asked));
        self.note_if(done < asked, note);
    }

    /// The square that `given` stands for, with a note if that is another.
    pub fn resolve(&mut self, given: Square) -> Result<Square> {
        let Some(board) = self.board else { return Ok(given) };
        board.require(given)?;
        let square = board.stands_for(given);
        let note = format!("No marker rests on {given}, so it stands for {square}.");
        self.note_if(square != given && !self.notes.contains(&note), note);
        Ok(square)
    }

    /// The square that a start on `given` means.
    pub fn from(&mut self, given: Square) -> Result<Square> {
        let from = self.resolve(given)?;
        self.from = Some(from);
        Ok(from)
    }

    /// Says so if figures for one marker leave out a rule for rivals.
    pub fn note_lone_marker(&mut self) {
        let ignored = self.board.and_then(Board::rivals_ignored);
        self.notes.extend(
            ignored.map(|rules| format!("One marker's figures ignore rivals, and so {rules}.")),
        );
    }

    pub fn json<T>(self, figures: T) -> Json<T> {
        Json { about: self.about, from: self.from, figures, notes: self.notes }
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

/// A mean number of steps, with its unit.
pub fn in_steps(mean: &Figure) -> String {
    let figure = mean.in_full(4);
    if figure == "1" { "1 step".into() } else { figure + " steps" }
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
