//! From a lesson's file to its steps.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::phrase::Phrase;
use super::{
    ChainExhibit, Exhibit, Figure, Lesson, Quiz, Shown, Slide, Unknown, View, course, figure,
};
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
use crate::play::store::{self, Home, boards};
use crate::{Error, MarkovChain, Odds, Question, Result, chain};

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
            steps.push(reader.step(step, steps.last().map(|step| &step.shown))?);
        }
        Ok(Self { title: printable(&file.title), steps })
    }
}

struct LessonReader<'a> {
    source: &'a Source,
    home: &'a Home,
    /// By description. Steps that name the same board or chain share it.
    opened: RefCell<BTreeMap<String, Shown>>,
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
    fn open(&self, description: &str) -> Result<Shown> {
        let of_chain = |chain: MarkovChain| Shown::Chain(ChainExhibit::of(chain.into()));
        if description.contains(';')
            && description.starts_with(|first: char| first.is_ascii_digit())
        {
            let chain = chain::Draft::of_flags(description, None)?.build()?.0;
            return Ok(of_chain(MarkovChain { name: "A chain".into(), ..chain }));
        }
        let mut words = Phrase::split(description)?;
        let source = self.find(&words.name)?;
        if is_chain(&source) {
            let chain = MarkovChain::read(source)?;
            let from = words.take::<String>("from")?.map(|name| chain.state(&name)).transpose()?;
            words.refuse_rest()?;
            return Ok(of_chain(from.map(|state| chain.started_in(state)).unwrap_or(chain)));
        }
        let absorbs = words.flag("chain")?.then_some(Ending::Absorbs);
        let ending = words.flag("loop")?.then_some(Ending::Loops).or(absorbs);
        let mut draft = Draft::read(source)?;
        words.change(&mut draft)?;
        let checked = Checked::new(draft)?;
        let kept: usize = self.opened.borrow().values().map(Shown::size).sum();
        LESSON_SQUARES.check((kept + checked.board().size() - 1) as f64)?;
        Ok(match ending {
            Some(ending) => of_chain(MarkovChain::of_board(&checked.model, ending)?),
            None => Shown::Board(Exhibit {
                view: View::Lengths,
                ..Exhibit::of(checked.solve()?.into())
            }),
        })
    }

    fn shared(&self, description: &str) -> Result<Shown> {
        let known = self.opened.borrow().get(description).cloned();
        let shown = known.map_or_else(|| self.open(description), Ok)?;
        self.opened.borrow_mut().insert(description.into(), shown.clone());
        Ok(shown)
    }

    /// The board and the view carry over from the step before.
    fn step(&self, step: &StepFile, before: Option<&Shown>) -> Result<Slide> {
        let named = self.optional(&step.board, |description| self.shared(description))?;
        let subject = named.or(before.cloned()).map_or_else(|| self.shared("classic"), Ok)?;
        let shown = match (subject, before) {
            (Shown::Board(own), Some(Shown::Board(last))) => {
                Shown::Board(self.board_step(step, own.odds, last.view)?)
            }
            (Shown::Board(own), _) => Shown::Board(self.board_step(step, own.odds, own.view)?),
            (Shown::Chain(own), Some(Shown::Chain(last))) => Shown::Chain(self.chain_step(
                step,
                ChainExhibit { view: last.view, ..ChainExhibit::of(own.chain) },
            )?),
            (Shown::Chain(own), _) => Shown::Chain(self.chain_step(step, own)?),
        };
        let fill = |text: &String| fill(text, &shown);
        let answer = self.optional(&step.answer, |words| {
            Figure::work_out(words.trim_matches(['{', '}', ' ']), &shown)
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
        Ok(Slide { text: self.read(&step.text, fill)?, shown, question, hides: step.hide })
    }

    fn board_step(&self, step: &StepFile, odds: Arc<Odds>, view: View) -> Result<Exhibit> {
        let board = odds.board();
        let usual = Exhibit::of(odds.clone());
        let squares = |name: &Name| figure::squares(&name.text(), board);
        let square = |name: &Name| match squares(name)?[..] {
            [square] => Ok(square),
            _ => Err(Error::refused("one square is needed here")),
        };
        let unknown = |word: &String| match choice(word)? {
            Unknown::Balance => {
                Err(Error::refused("a game that ends has no balance; add `loop` to its board"))
            }
            unknown => Ok(unknown),
        };
        let [reach, avoid] = [&step.reach, &step.avoid].map(|list| self.optional(list, squares));
        let reach = reach?;
        let avoid = avoid?;
        let is_asked = reach.is_some() || avoid.is_some();
        let question = Question {
            reach: reach.unwrap_or_default(),
            avoid: avoid.unwrap_or_default(),
            within: None,
        };
        Ok(Exhibit {
            view: self.optional(&step.view, |word| choice(word))?.unwrap_or(view),
            part: self.optional(&step.part, |word| choice(word))?.unwrap_or_default(),
            power: self.optional(&step.power, |&power| Ok(power.into()))?.unwrap_or(1),
            rows: self.optional(&step.rows, |rows| Ok(rows.clone()))?,
            unknown: self.optional(&step.unknown, unknown)?.unwrap_or(usual.unknown),
            question: is_asked.then_some(question),
            cursor: self.optional(&step.cursor, square)?.unwrap_or(board.start),
            column: self.optional(&step.column, square)?,
            lit: self.optional(&step.lit, squares)?.unwrap_or_default(),
            rolls: step.rolls.unwrap_or(0).into(),
            players: self
                .optional(&step.players, |&players| require_players(players).map(|()| players))?
                .unwrap_or(1),
            ..usual
        })
    }

    fn chain_step(&self, step: &StepFile, usual: ChainExhibit) -> Result<ChainExhibit> {
        let needs_board =
            || Err::<(), _>(Error::refused("this goes with a board, and the step has a chain"));
        self.optional(&step.players, |_| needs_board())?;
        self.optional(&step.rows, |_| needs_board())?;
        self.optional(&step.lit, |_| needs_board())?;
        let state = |name: &Option<Spanned<Name>>| {
            self.optional(name, |name| usual.chain.state(&name.text()))
        };
        let power = step.power.as_ref().map(|power| *power.get_ref());
        Ok(ChainExhibit {
            view: self.optional(&step.view, |word| choice(word))?.unwrap_or(usual.view),
            part: self.optional(&step.part, |word| choice(word))?.unwrap_or_default(),
            unknown: self.optional(&step.unknown, |word| choice(word))?.unwrap_or(usual.unknown),
            cursor: state(&step.cursor)?.unwrap_or(usual.cursor),
            column: state(&step.column)?,
            reach: state(&step.reach)?,
            avoid: state(&step.avoid)?,
            steps: power.or(step.rolls).unwrap_or(0).into(),
            lowest_power: (power != Some(0)).into(),
            chain: usual.chain.clone(),
        })
    }
}

fn choice<T: Named>(word: &str) -> Result<T> {
    let advice = suggestion(word, &T::names());
    let unknown = || Error::refused(format!("{} is not a choice here; {advice}", quoted(word)));
    T::named(word).ok_or_else(unknown)
}

/// `text` on one line, with each `{figure}` worked out. `{{` and `}}` are braces.
fn fill(text: &str, shown: &Shown) -> Result<String> {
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
            filled += &Figure::work_out(words, shown)?.text;
            after
        };
    }
    Ok(filled + &rest.replace("}}", "}"))
}
