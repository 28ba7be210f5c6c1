//! What a step is about: a board, a chain, or a chain that is fitted to data.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::course;
use super::phrase::Phrase;
use crate::base::limits::LESSON_SQUARES;
use crate::base::source::Source;
use crate::base::text::quoted;
use crate::board::file::draft::Draft;
use crate::board::file::is_chain;
use crate::board::model::Ending;
use crate::board::odds::check::Checked;
use crate::chain::ChainDraft;
use crate::chain::fit::{Estimate, Layout, Tally, Token};
use crate::play::store::{Home, boards};
use crate::study::Subject;
use crate::{Error, MarkovChain, Result};

#[derive(Clone)]
pub struct Topic {
    pub subject: Subject,
    /// The counts behind a fitted chain.
    pub estimate: Option<Arc<Estimate>>,
}

/// Opens a lesson's topics. Steps that name the same one share it.
pub struct Shelf<'a> {
    lesson: &'a Source,
    /// The text of the files that the lesson holds itself, by name.
    files: &'a BTreeMap<String, String>,
    home: &'a Home,
    /// By description.
    opened: BTreeMap<String, Topic>,
}

impl Topic {
    fn of(subject: Subject) -> Self {
        Self { subject, estimate: None }
    }

    /// `layout` is what follows `fit=`.
    fn fitted(data: &Source, layout: &str, words: &mut Phrase) -> Result<Self> {
        let layout = match layout {
            "" if let Some(name) = words.take("column")? => {
                Layout::Column { name, by: words.take("by")? }
            }
            "" => Layout::Sequence { token: Token::Word, by_line: false },
            "letters" => Layout::Sequence { token: Token::Letter, by_line: false },
            "counts" => Layout::Counts { both_ways: false },
            other => {
                let advice = "write `fit`, `fit column=NAME`, `fit=letters` or `fit=counts`";
                return Err(Error::refused(format!("{} is no layout; {advice}", quoted(other))));
            }
        };
        let mut tally = Tally::default();
        tally.read(&data.name, data.text.as_bytes(), &layout)?;
        let estimate = tally.estimate()?;
        let subject = Subject::Chain(estimate.chain(&data.stem()).into());
        Ok(Self { subject, estimate: Some(estimate.into()) })
    }

    /// Its squares after the first, or its moves: a measure of the memory that it takes.
    fn size(&self) -> usize {
        match &self.subject {
            Subject::Board(odds, _) => odds.board().size() - 1,
            Subject::Chain(chain) => chain.transitions.move_count(),
        }
    }
}

impl<'a> Shelf<'a> {
    pub fn new(lesson: &'a Source, files: &'a BTreeMap<String, String>, home: &'a Home) -> Self {
        Self { lesson, files, home, opened: BTreeMap::new() }
    }

    /// `classic add=79:81`, `classic loop`, `weather from=snow`, `days.txt fit` or `0.9 0.1; 0.5 0.5`.
    pub fn topic(&mut self, description: &str) -> Result<Topic> {
        let known = self.opened.get(description).cloned();
        let topic = known.map_or_else(|| self.open(description), Ok)?;
        self.opened.insert(description.into(), topic.clone());
        Ok(topic)
    }

    /// A file is looked for in the lesson first, and then beside it.
    fn find(&self, name: &str) -> Result<Source> {
        if let Some(text) = self.files.get(name) {
            return Ok(Source::new(name, text.as_str()));
        }
        // The built-in lessons are about the built-in boards, whatever files the user has.
        if let Some(source) = boards::built_in(name).filter(|_| course::is_built_in(self.lesson)) {
            return Ok(source);
        }
        let beside = Path::new(&self.lesson.name).with_file_name(name);
        self.home.find_board(if beside.is_file() { &beside } else { Path::new(name) })?.source()
    }

    fn open(&self, description: &str) -> Result<Topic> {
        let is_numbers = description.trim_start().starts_with(|first: char| first.is_ascii_digit());
        if is_numbers && description.trim().contains([';', '\n']) {
            let chain = ChainDraft::of_flags(description, None)?.build()?.0;
            let chain = MarkovChain { name: "A chain".into(), ..chain };
            return Ok(Topic::of(Subject::Chain(chain.into())));
        }
        let mut words = Phrase::split(description)?;
        let source = self.find(&words.name)?;
        let mut topic = match words.take::<String>("fit")? {
            Some(layout) => Topic::fitted(&source, &layout, &mut words)?,
            None if is_chain(&source) => {
                Topic::of(Subject::Chain(MarkovChain::read(source)?.into()))
            }
            None => return self.open_board(source, words).map(Topic::of),
        };
        if let Some(law) = words.take::<String>("from")? {
            topic.subject = topic.subject.started_by(&law)?;
        }
        words.refuse_rest().map(|()| topic)
    }

    fn open_board(&self, source: Source, mut words: Phrase) -> Result<Subject> {
        let absorbs = words.flag("chain")?.then_some(Ending::Absorbs);
        let ending = words.flag("loop")?.then_some(Ending::Loops).or(absorbs);
        let mut draft = Draft::read(source)?;
        words.change(&mut draft)?;
        let checked = Checked::new(draft)?;
        let kept: usize = self.opened.values().map(Topic::size).sum();
        LESSON_SQUARES.check((kept + checked.board().size() - 1) as f64)?;
        Ok(match ending {
            Some(ending) => Subject::Chain(MarkovChain::of_board(&checked.model, ending)?.into()),
            None => Subject::board(checked.solve()?),
        })
    }
}
