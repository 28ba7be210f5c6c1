//! From a lesson's file to its steps.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use super::phrase::Phrase;
use super::{Lesson, Quiz, Quotation, Slide, course};
use crate::base::limits::{LESSON_SQUARES, require_players};
use crate::base::named::Named;
use crate::base::report::Fault;
use crate::base::source::Source;
use crate::base::text::{joined, printable, quoted, suggestion};
use crate::board::Square;
use crate::board::file::draft::Draft;
use crate::board::file::is_chain;
use crate::board::model::Ending;
use crate::board::odds::check::Checked;
use crate::markov::Part;
use crate::play::store::{self, Home, boards};
use crate::study::{Exhibit, Subject, Unknown, View};
use crate::{Error, MarkovChain, Question, Result, chain};

const MOST_STEPS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    pub title: String,
    pub minutes: Option<u32>,
    steps: Vec<StepFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFile {
    text: Spanned<String>,
    #[serde(alias = "chain")]
    board: Option<Spanned<String>>,
    view: Option<Spanned<String>>,
    part: Option<Spanned<String>>,
    power: Option<Spanned<u32>>,
    rows: Option<Spanned<Vec<Square>>>,
    unknown: Option<Spanned<String>>,
    cursor: Option<Spanned<Name>>,
    column: Option<Spanned<Name>>,
    reach: Option<Spanned<Name>>,
    avoid: Option<Spanned<Name>>,
    lit: Option<Spanned<Name>>,
    #[serde(alias = "after")]
    rolls: Option<u32>,
    players: Option<Spanned<usize>>,
    hide: Option<bool>,
    question: Option<Spanned<String>>,
    answer: Option<Spanned<String>>,
    reveal: Option<Spanned<String>>,
}

/// Of a square or a state.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a square's number or a state's name")]
enum Name {
    Number(i64),
    Text(String),
}

impl Name {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Lesson {
    pub fn load(source: &Source, home: &Home) -> Result<Self> {
        let file: LessonFile = store::parse(source, "lesson")?;
        if !(1..=MOST_STEPS).contains(&file.steps.len()) {
            let reason =
                format!("{}: a lesson has from 1 to {MOST_STEPS} `[[steps]]`", source.name);
            return Err(Error::refused(reason));
        }
        let reader = LessonReader { source, home, opened: RefCell::default() };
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
    /// By description. Steps that name the same board or chain share it.
    opened: RefCell<BTreeMap<String, Subject>>,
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

    /// A file is looked for beside the lesson first.
    fn find(&self, name: &str) -> Result<Source> {
        // The built-in lessons are about the built-in boards, whatever files the user has.
        if let Some(source) = boards::built_in(name).filter(|_| course::is_built_in(self.source)) {
            return Ok(source);
        }
        let beside = Path::new(&self.source.name).with_file_name(name);
        self.home.find_board(if beside.is_file() { &beside } else { Path::new(name) })?.source()
    }

    /// `classic add=79:81`, `classic loop`, `weather from=snow` or `0.9 0.1; 0.5 0.5`.
    fn open(&self, description: &str) -> Result<Subject> {
        if description.contains(';')
            && description.starts_with(|first: char| first.is_ascii_digit())
        {
            let chain = chain::ChainDraft::of_flags(description, None)?.build()?.0;
            return Ok(Subject::Chain(MarkovChain { name: "A chain".into(), ..chain }.into()));
        }
        let mut words = Phrase::split(description)?;
        let source = self.find(&words.name)?;
        if is_chain(&source) {
            let mut chain = MarkovChain::read(source)?;
            let from = words.take::<String>("from")?.map(|start| chain.law(&start)).transpose()?;
            words.refuse_rest()?;
            chain.start = from.unwrap_or(chain.start);
            return Ok(Subject::Chain(chain.into()));
        }
        let absorbs = words.flag("chain")?.then_some(Ending::Absorbs);
        let ending = words.flag("loop")?.then_some(Ending::Loops).or(absorbs);
        let mut draft = Draft::read(source)?;
        words.change(&mut draft)?;
        let checked = Checked::new(draft)?;
        let kept: usize = self.opened.borrow().values().map(size).sum();
        LESSON_SQUARES.check((kept + checked.board().size() - 1) as f64)?;
        Ok(match ending {
            Some(ending) => Subject::Chain(MarkovChain::of_board(&checked.model, ending)?.into()),
            None => Subject::board(checked.solve()?),
        })
    }

    fn shared(&self, description: &str) -> Result<Subject> {
        let known = self.opened.borrow().get(description).cloned();
        let subject = known.map_or_else(|| self.open(description), Ok)?;
        self.opened.borrow_mut().insert(description.into(), subject.clone());
        Ok(subject)
    }

    /// The board and the view carry over from the step before.
    fn step(&self, step: &StepFile, before: Option<&Exhibit>) -> Result<Slide> {
        let named = self.optional(&step.board, |description| self.shared(description))?;
        let last = before.map(|before| before.subject.clone());
        let subject = named.or(last).map_or_else(|| self.shared("classic"), Ok)?;
        let view = match before {
            Some(before) if before.subject.is_board() == subject.is_board() => before.view,
            _ => subject.either(View::Lengths, View::Walk),
        };
        let exhibit = self.exhibit(step, Exhibit { view, ..Exhibit::of(subject) })?;
        let fill = |text: &String| fill(text, &exhibit.subject);
        let answer = self.optional(&step.answer, |words| {
            Quotation::work_out(words.trim_matches(['{', '}', ' ']), &exhibit.subject)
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
        Ok(Slide { text: self.read(&step.text, fill)?, exhibit, question, hides: step.hide })
    }

    fn exhibit(&self, step: &StepFile, usual: Exhibit) -> Result<Exhibit> {
        let subject = &usual.subject;
        let needs_board = || {
            let refusal = Error::refused("this goes with a board, and the step has a chain");
            subject.either(Ok(()), Err(refusal))
        };
        let sites = |name: &Name| subject.listed(&name.text());
        let site = |name: &Name| match sites(name)?[..] {
            [site] => Ok(site),
            _ => Err(Error::refused(format!(
                "one {} is needed here",
                subject.either("square", "state")
            ))),
        };
        let unknown = |word: &String| match choice(word, Unknown::all().collect())? {
            Unknown::Balance if subject.is_board() => Err(Unknown::no_balance()),
            unknown => Ok(unknown),
        };
        let players =
            |&players: &usize| needs_board().and(require_players(players)).map(|()| players);
        let question = Question {
            reach: self.optional(&step.reach, sites)?.unwrap_or_default(),
            avoid: self.optional(&step.avoid, sites)?.unwrap_or_default(),
            within: None,
        };
        // On a chain, a power and a number of steps are one thing.
        let power = step.power.as_ref().map(|power| u64::from(*power.get_ref()));
        let steps = subject.either(None, power).or(step.rolls.map(u64::from)).unwrap_or(0);
        Ok(Exhibit {
            view: self
                .optional(&step.view, |word| choice(word, View::of(subject)))?
                .unwrap_or(usual.view),
            part: self
                .optional(&step.part, |word| choice(word, Part::all().collect()))?
                .unwrap_or_default(),
            power: power.unwrap_or(subject.either(1, steps.max(1))),
            steps,
            rows: self.optional(&step.rows, |rows| needs_board().map(|()| rows.clone()))?,
            unknown: self.optional(&step.unknown, unknown)?.unwrap_or(usual.unknown),
            question: (step.reach.is_some() || step.avoid.is_some()).then_some(question),
            cursor: self.optional(&step.cursor, site)?.unwrap_or(usual.cursor),
            column: self.optional(&step.column, site)?,
            lit: self
                .optional(&step.lit, |name| needs_board().and_then(|()| sites(name)))?
                .unwrap_or_default(),
            players: self.optional(&step.players, players)?.unwrap_or(1),
            ..usual.clone()
        })
    }
}

/// Its squares after the first, or its moves: a measure of the memory that it takes.
fn size(subject: &Subject) -> usize {
    match subject {
        Subject::Board(odds, _) => odds.board().size() - 1,
        Subject::Chain(chain) => chain.transitions.move_count(),
    }
}

fn choice<T: Named>(word: &str, choices: Vec<T>) -> Result<T> {
    let advice = suggestion(word, &Vec::from_iter(choices.iter().map(|choice| choice.name())));
    let unknown = || Error::refused(format!("{} is not a choice here; {advice}", quoted(word)));
    T::named(word).filter(|choice| choices.contains(choice)).ok_or_else(unknown)
}

/// `text` on one line, with each `{figure}` worked out. `{{` and `}}` are braces.
fn fill(text: &str, subject: &Subject) -> Result<String> {
    let text = printable(&joined(text.split_whitespace(), " "));
    let mut filled = String::new();
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once('{') {
        filled += &before.replace("}}", "}");
        rest = if let Some(after) = after.strip_prefix('{') {
            filled.push('{');
            after
        } else {
            let (words, after) = after
                .split_once('}')
                .ok_or_else(|| Error::refused("a `{` is never closed; write `{{` for a brace"))?;
            filled += &Quotation::work_out(words, subject)?.text;
            after
        };
    }
    Ok(filled + &rest.replace("}}", "}"))
}
