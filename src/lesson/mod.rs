//! Lesson files: steps of text beside a live view, with every figure filled in by the engine.

mod exhibit;
mod figure;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::board::Square;
use crate::limits::{LESSON_SQUARES, require_players};
use crate::named::Named;
use crate::odds::check::Checked;
use crate::reading;
use crate::report::Fault;
use crate::source::Source;
use crate::store::{self, Home};
use crate::text::{folded, joined, printable, quoted, suggestion};
use crate::{Error, Odds, Result};
pub use exhibit::{ChainExhibit, ChainView, Exhibit, Unknown, View};
pub use figure::Figure;
use figure::Phrase;

macro_rules! lessons {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../assets/lessons/", $name, ".toml")))),*] };
}

const BUILT_IN: [(&str, &str); 6] =
    lessons!["1-matrix", "2-mean", "3-typical", "4-surprises", "5-long-game", "6-ruin"];
const MOST_STEPS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    title: String,
    steps: Vec<StepFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFile {
    text: Spanned<String>,
    board: Option<Spanned<String>>,
    view: Option<Spanned<String>>,
    part: Option<Spanned<String>>,
    cursor: Option<Spanned<Square>>,
    column: Option<Spanned<Square>>,
    rolls: Option<u32>,
    players: Option<Spanned<usize>>,
    question: Option<Spanned<String>>,
    answer: Option<Spanned<String>>,
    reveal: Option<Spanned<String>>,
}

pub struct Lesson {
    pub title: String,
    pub steps: Vec<Slide>,
}

pub struct Slide {
    pub text: String,
    pub exhibit: Exhibit,
    pub question: Option<Quiz>,
}

pub struct Quiz {
    pub text: String,
    pub answer: Figure,
    /// Said once the answer is out.
    pub reveal: String,
}

pub fn built_in() -> impl Iterator<Item = Source> {
    BUILT_IN.iter().map(|(name, text)| Source::new(name, *text))
}

/// A lesson file; or a built-in lesson, by its number or its name.
pub fn find(name: &Path) -> Result<Source> {
    if name.exists() && !name.is_dir() {
        return reading::open(name);
    }
    let word = folded(&name.to_string_lossy());
    let is_named = |source: &Source| {
        let (number, title) = source.name.split_once('-').unwrap_or_default();
        [&source.name, number, title].map(folded).contains(&word)
    };
    built_in().find(is_named).ok_or_else(|| {
        let advice = suggestion(&word, &BUILT_IN.map(|(name, _)| name));
        let name = quoted(&name.to_string_lossy());
        Error::refused(format!("there is no lesson or file {name}; {advice}"))
    })
}

/// The title alone, without working out the figures.
pub fn title(source: &Source) -> Result<String> {
    Ok(printable(&store::parse::<LessonFile>(source, "lesson")?.title))
}

impl Lesson {
    pub fn load(source: &Source, home: &Home) -> Result<Self> {
        let file: LessonFile = store::parse(source, "lesson")?;
        if !(1..=MOST_STEPS).contains(&file.steps.len()) {
            let reason =
                format!("{}: a lesson has from 1 to {MOST_STEPS} `[[steps]]`", source.name);
            return Err(Error::refused(reason));
        }
        let reader = LessonReader { source, home, boards: RefCell::default() };
        let mut steps = Vec::<Slide>::new();
        for step in &file.steps {
            steps.push(reader.step(step, steps.last().map(|step| &step.exhibit))?);
        }
        Ok(Self { title: printable(&file.title), steps })
    }
}

struct LessonReader<'a> {
    source: &'a Source,
    home: &'a Home,
    /// By description. Steps that name the same board share it.
    boards: RefCell<BTreeMap<String, Arc<Odds>>>,
}

impl LessonReader<'_> {
    /// Reads a value, and shows its line if that fails.
    fn read<T, U>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        let help = "the manual's page on teaching describes lesson files";
        let fault = |error: Error| Fault::new(value.span().into(), error.brief(), help);
        read(value.get_ref()).map_err(|error| store::invalid(self.source, fault(error)))
    }

    fn optional<T, U>(
        &self,
        value: &Option<Spanned<T>>,
        read: impl FnOnce(&T) -> Result<U>,
    ) -> Result<Option<U>> {
        value.as_ref().map(|value| self.read(value, read)).transpose()
    }

    /// `classic add=79:81`. A file is looked for beside the lesson first.
    fn board(&self, description: &str) -> Result<Arc<Odds>> {
        if let Some(odds) = self.boards.borrow().get(description) {
            return Ok(odds.clone());
        }
        let words = Phrase::split(description)?;
        let beside = Path::new(&self.source.name).with_file_name(&words.name);
        let listed =
            self.home.find_board(if beside.is_file() { &beside } else { Path::new(&words.name) });
        // The built-in lessons are about the built-in boards, whatever files the user has.
        let is_built_in = BUILT_IN.iter().any(|(_, text)| *text == self.source.text);
        let source = crate::board::builtin::source(&words.name)
            .filter(|_| is_built_in)
            .map_or_else(|| listed?.source(), Ok)?;
        let mut draft = crate::board::draft::Draft::read(source)?;
        words.change(&mut draft)?;
        let checked = Checked::new(draft)?;
        let mut boards = self.boards.borrow_mut();
        let kept = boards.values().map(|odds| odds.board()).chain([checked.board()]);
        LESSON_SQUARES.check(kept.map(|board| board.size() - 1).sum::<usize>() as f64)?;
        let odds = Arc::new(checked.solve()?);
        boards.insert(description.into(), odds.clone());
        Ok(odds)
    }

    /// The board and the view carry over from the step before.
    fn step(&self, step: &StepFile, before: Option<&Exhibit>) -> Result<Slide> {
        let named = self.optional(&step.board, |board| self.board(board))?;
        let odds = named.or(before.map(|exhibit| exhibit.odds.clone()));
        let odds = odds.map_or_else(|| self.board("classic"), Ok)?;
        let square = |square: &Square| odds.board().require(*square).map(|()| *square);
        let players = |&players: &usize| require_players(players).map(|()| players);
        let view = self.optional(&step.view, |word| choice(word))?;
        let exhibit = Exhibit {
            view: view.or(before.map(|exhibit| exhibit.view)).unwrap_or(View::Lengths),
            part: self.optional(&step.part, |word| choice(word))?.unwrap_or_default(),
            cursor: self.optional(&step.cursor, square)?.unwrap_or(odds.board().start),
            column: self.optional(&step.column, square)?,
            rolls: step.rolls.unwrap_or(0).into(),
            players: self.optional(&step.players, players)?.unwrap_or(1),
            ..Exhibit::of(odds.clone())
        };
        let fill = |text: &String| fill(text, &odds);
        let answer = self.optional(&step.answer, |words| {
            Figure::work_out(words.trim_matches(['{', '}', ' ']), &odds)
        })?;
        let question = match (self.optional(&step.question, fill)?, answer) {
            (Some(text), Some(answer)) => Some(Quiz {
                text,
                answer,
                reveal: self.optional(&step.reveal, fill)?.unwrap_or_default(),
            }),
            (None, None) if step.reveal.is_none() => None,
            _ => {
                return self.read(&step.text, |_| {
                    Err(Error::refused("a step that asks needs both a `question` and an `answer`"))
                });
            }
        };
        Ok(Slide { text: self.read(&step.text, fill)?, exhibit, question })
    }
}

fn choice<T: Named>(word: &str) -> Result<T> {
    let advice = suggestion(word, &T::names());
    let unknown = || Error::refused(format!("{} is not a choice here; {advice}", quoted(word)));
    T::named(word).ok_or_else(unknown)
}

/// `text` on one line, with each `{figure}` worked out. `{{` and `}}` are braces.
fn fill(text: &str, odds: &Odds) -> Result<String> {
    let text = printable(&joined(text.split_whitespace(), " "));
    let (mut filled, mut rest) = (String::new(), text.as_str());
    while let Some((before, after)) = rest.split_once('{') {
        filled += &before.replace("}}", "}");
        rest = if let Some(after) = after.strip_prefix('{') {
            filled.push('{');
            after
        } else {
            let (words, after) = after
                .split_once('}')
                .ok_or_else(|| Error::refused("a `{` is never closed; write `{{` for a brace"))?;
            filled += &Figure::work_out(words, odds)?.text;
            after
        };
    }
    Ok(filled + &rest.replace("}}", "}"))
}
