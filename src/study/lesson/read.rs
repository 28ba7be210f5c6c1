//! From a lesson's file to its steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use strum::VariantArray;
use toml::Spanned;

use super::prose::fill;
use super::topic::{Shelf, Topic};
use super::{Answer, Lesson, Quiz, Quotation, Slide, Venue};
use crate::base::limits::require_players;
use crate::base::named::Named;
use crate::base::report::{Fault, Report};
use crate::base::source::Source;
use crate::base::text::{printable, quoted, suggestion};
use crate::board::Square;
use crate::markov::Part;
use crate::play::store::{self, Home};
use crate::study::{Exhibit, Unknown, View};
use crate::{Error, Question, Result};

const MOST_STEPS: usize = 200;
/// A digit picks each.
const MOST_CHOICES: usize = 9;
const MOST_STILLS: usize = 4;
const LATEST_STILL: u32 = 1_000_000;
/// A walk or a pile of games has nothing to show until it has run.
const USUAL_RUN: u32 = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    pub title: String,
    pub minutes: Option<u32>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    steps: Vec<StepFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFile {
    title: Option<String>,
    text: Spanned<String>,
    #[serde(default)]
    slide: bool,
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
    rivals: Option<Spanned<Name>>,
    #[serde(alias = "after")]
    rolls: Option<u32>,
    players: Option<Spanned<usize>>,
    hide: Option<bool>,
    stills: Option<Spanned<Vec<u32>>>,
    question: Option<Spanned<String>>,
    choices: Option<Spanned<Vec<Name>>>,
    answer: Option<Spanned<Name>>,
    reveal: Option<Spanned<String>>,
}

/// Of a square, a state, a choice or an answer.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, or words in quotes")]
enum Name {
    Number(i64),
    Decimal(f64),
    Text(String),
}

impl Name {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Decimal(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Lesson {
    /// A refusal has the first fault of each step.
    pub fn load(source: &Source, home: &Home, venue: Venue) -> Result<Self> {
        let file: LessonFile = store::parse(source, "lesson")?;
        if !(1..=MOST_STEPS).contains(&file.steps.len()) {
            let reason =
                format!("{}: a lesson has from 1 to {MOST_STEPS} `[[steps]]`", source.name);
            return Err(Error::refused(reason));
        }
        let mut shelf = Shelf::new(source, &file.files, home);
        let (mut steps, mut faults, mut doubts) = (Vec::<Slide>::new(), Vec::new(), Vec::new());
        // The board and the view carry over from step to step.
        let mut topic = None;
        for step in &file.steps {
            match optional(&step.board, |description| shelf.topic(description)) {
                Ok(named) => topic = named.or(topic),
                // The later steps would be judged by the wrong board.
                Err(fault) => {
                    faults.push(fault);
                    break;
                }
            }
            let topic = topic.clone().map_or_else(|| shelf.topic("classic"), Ok)?;
            let before = steps.iter().rev().find_map(|step| step.exhibit.as_ref());
            match step.slide(&topic, before, venue) {
                Ok(slide) => {
                    doubts.extend(step.doubts(&slide));
                    steps.push(slide);
                }
                Err(fault) => faults.push(fault),
            }
        }
        let source = Arc::new(source.clone());
        if !faults.is_empty() {
            return Err(Error::invalid(&source, faults));
        }
        let warnings = Report::warnings(&source, doubts);
        Ok(Self { title: printable(&file.title), steps, warnings })
    }
}

fn fault<T>(value: &Spanned<T>, message: impl Into<String>) -> Fault {
    Fault::new(value.span().into(), message, "the manual's page on lessons describes their files")
}

/// Reads a value, and shows its line if that fails.
fn read<T, U>(value: &Spanned<T>, read: impl FnOnce(&T) -> Result<U>) -> Result<U, Fault> {
    read(value.get_ref()).map_err(|error| fault(value, error.brief()))
}

fn optional<T, U>(
    value: &Option<Spanned<T>>,
    reader: impl FnOnce(&T) -> Result<U>,
) -> Result<Option<U>, Fault> {
    value.as_ref().map(|value| read(value, reader)).transpose()
}

impl StepFile {
    fn slide(&self, topic: &Topic, before: Option<&Exhibit>, venue: Venue) -> Result<Slide, Fault> {
        if let Some((key, _)) = self.view_keys().next().filter(|_| self.slide) {
            let message = format!("a plain slide has no view, so it takes no `{key}`");
            return Err(fault(&self.text, message));
        }
        let subject = &topic.subject;
        let view = match before {
            Some(before) if before.subject.is_board() == subject.is_board() => before.view,
            _ => subject.either(View::Lengths, View::Walk),
        };
        let exhibit = self.exhibit(Exhibit { view, ..Exhibit::of(subject.clone()) })?;
        let runs = matches!(exhibit.view, View::Walk | View::Simulate);
        let stills = optional(&self.stills, |counts| stills(counts, exhibit.view))?;
        Ok(Slide {
            title: self.title.as_deref().map(printable),
            text: read(&self.text, |text| fill(text, topic, venue))?,
            question: self.quiz(topic, venue)?,
            hides: self.hide,
            stills: stills.unwrap_or(vec![if runs { USUAL_RUN } else { 0 }]),
            exhibit: Some(exhibit).filter(|_| !self.slide),
        })
    }

    /// The keys that it gives to a view, each with the only views that use it, unless all do.
    fn view_keys(&self) -> impl Iterator<Item = (&'static str, &'static [View])> {
        use View::*;
        let keys: [(_, _, &[_]); 15] = [
            ("view", self.view.is_some(), &[]),
            ("cursor", self.cursor.is_some(), &[]),
            ("lit", self.lit.is_some(), &[]),
            ("hide", self.hide.is_some(), &[]),
            ("stills", self.stills.is_some(), &[]),
            ("rivals", self.rivals.is_some(), &[]),
            ("part", self.part.is_some(), &[Matrix]),
            ("rows", self.rows.is_some(), &[Matrix]),
            ("column", self.column.is_some(), &[Matrix, Tree]),
            ("power", self.power.is_some(), &[Matrix, Flow, Distance]),
            ("rolls", self.rolls.is_some(), &[Matrix, Flow, Series, Plan, Tree, Distance]),
            ("players", self.players.is_some(), &[Simulate]),
            ("unknown", self.unknown.is_some(), &[Equations]),
            ("reach", self.reach.is_some(), &[Equations]),
            ("avoid", self.avoid.is_some(), &[Equations]),
        ];
        keys.into_iter().filter(|&(_, is_given, _)| is_given).map(|(key, _, views)| (key, views))
    }

    /// What opens, but not as it can have been meant. Stored lessons have these, so they are not refused.
    fn doubts(&self, slide: &Slide) -> Vec<Fault> {
        let mut doubts = Vec::new();
        let is_swallowed = |sign: char| sign.is_control() && !"\n\r\t".contains(sign);
        for words in [&self.text].into_iter().chain(&self.question).chain(&self.reveal) {
            if words.get_ref().contains(is_swallowed) {
                let message = "a `\\` has swallowed a letter here";
                let help =
                    "put these words between three single quotes each side, which keep a `\\`";
                doubts.push(Fault::new(words.span().into(), message, help));
            }
        }
        let Some(Exhibit { view, subject, .. }) = &slide.exhibit else { return doubts };
        let place = self.view.as_ref().unwrap_or(&self.text);
        for (key, _) in
            self.view_keys().filter(|(_, views)| !views.is_empty() && !views.contains(view))
        {
            doubts.push(fault(place, format!("the view `{}` does not use `{key}`", view.name())));
        }
        if *view == View::Plan && subject.odds().is_some_and(|odds| !odds.board().has_choices()) {
            doubts.push(fault(place, "this board has no choices, so it has no plan"));
        }
        doubts
    }

    fn quiz(&self, topic: &Topic, venue: Venue) -> Result<Option<Quiz>, Fault> {
        let fill = |text: &String| fill(text, topic, venue);
        let figure = |name: &Name| Quotation::answer(&name.text(), topic);
        let reveal = optional(&self.reveal, fill)?;
        let answer = match (&self.answer, &self.choices) {
            (Some(answer), None) => Some(Answer::Figure(read(answer, figure)?)),
            (Some(answer), Some(choices)) => {
                let choices = read(choices, |names| self::choices(names, topic, venue))?;
                let right = read(answer, |name| {
                    let right = place_among(&choices, &fill(&name.text())?);
                    right.or_else(|error| {
                        place_among(&choices, &figure(name).map_err(|_| error)?.text)
                    })
                })?;
                Some(Answer::Choice(choices, right))
            }
            (None, Some(choices)) => {
                return Err(fault(choices, "these need an `answer`, which is one of them"));
            }
            (None, None) => reveal.is_some().then_some(Answer::Told),
        };
        match (optional(&self.question, fill)?, answer) {
            (Some(text), Some(answer)) => {
                Ok(Some(Quiz { text, answer, reveal: reveal.unwrap_or_default() }))
            }
            (None, None) => Ok(None),
            _ => Err(fault(
                self.question.as_ref().unwrap_or(&self.text),
                "a step that asks needs a `question`, and an `answer` or a `reveal`",
            )),
        }
    }

    fn exhibit(&self, usual: Exhibit) -> Result<Exhibit, Fault> {
        let subject = &usual.subject;
        let view = optional(&self.view, |word| named(word, &View::of(subject)))?;
        let view = view.unwrap_or(usual.view);
        let needs_board = || {
            let refusal = Error::refused("this goes with a board, and the step has a chain");
            subject.either(Ok(()), Err(refusal))
        };
        let sites = |name: &Name| subject.listed(&name.text());
        let kind = subject.either("square", "state");
        let site = |name: &Name| match sites(name)?[..] {
            [site] => Ok(site),
            _ => Err(Error::refused(format!("one {kind} is needed here"))),
        };
        let rivals = |name: &Name| match sites(name)? {
            _ if view != View::Plan => Err(Error::refused("this goes with the view `plan`")),
            rivals if rivals.iter().any(|&site| subject.absorbs(subject.state_on(site))) => {
                Err(Error::refused("a rival there has left the race"))
            }
            rivals => require_players(rivals.len() + 1).map(|()| rivals),
        };
        let unknown = |word: &String| match named(word, Unknown::VARIANTS)? {
            Unknown::Balance if subject.is_board() => Err(Unknown::no_balance()),
            unknown => Ok(unknown),
        };
        let players =
            |&players: &usize| needs_board().and(require_players(players)).map(|()| players);
        let question = Question {
            reach: optional(&self.reach, sites)?.unwrap_or_default(),
            avoid: optional(&self.avoid, sites)?.unwrap_or_default(),
            within: None,
        };
        // On a chain, a power and a number of steps are one thing.
        let power = self.power.as_ref().map(|power| u64::from(*power.get_ref()));
        let steps = subject.either(None, power).or(self.rolls.map(u64::from)).unwrap_or(0);
        Ok(Exhibit {
            view,
            part: optional(&self.part, |word| named(word, Part::VARIANTS))?.unwrap_or_default(),
            power: power.unwrap_or(subject.either(1, steps.max(1))),
            steps,
            rows: optional(&self.rows, |rows| needs_board().map(|()| rows.clone()))?,
            unknown: optional(&self.unknown, unknown)?.unwrap_or(usual.unknown),
            question: (self.reach.is_some() || self.avoid.is_some()).then_some(question),
            cursor: optional(&self.cursor, site)?.unwrap_or(usual.cursor),
            column: optional(&self.column, site)?,
            lit: optional(&self.lit, |name| needs_board().and_then(|()| sites(name)))?
                .unwrap_or_default(),
            rivals: optional(&self.rivals, rivals)?.unwrap_or_default(),
            players: optional(&self.players, players)?.unwrap_or(1),
            looks_ahead: false,
            ..usual.clone()
        })
    }
}

fn stills(counts: &[u32], view: View) -> Result<Vec<u32>> {
    if matches!(view, View::Equations | View::Spectrum | View::Lengths | View::Classes) {
        return Err(Error::refused(format!("the view `{}` does not step", view.name())));
    }
    let is_sound = (1..=MOST_STILLS).contains(&counts.len())
        && counts.is_sorted_by(|one, next| one < next)
        && counts.iter().all(|&count| count <= LATEST_STILL);
    let advice = format!("write from 1 to {MOST_STILLS} rising numbers, up to {LATEST_STILL}");
    if is_sound { Ok(counts.into()) } else { Err(Error::refused(advice)) }
}

fn choices(names: &[Name], topic: &Topic, venue: Venue) -> Result<Vec<String>> {
    if !(2..=MOST_CHOICES).contains(&names.len()) {
        return Err(Error::refused(format!("a question has from 2 to {MOST_CHOICES} choices")));
    }
    let mut choices = Vec::new();
    for name in names {
        let choice = printable(fill(&name.text(), topic, venue)?.trim());
        if choice.is_empty() {
            return Err(Error::refused("one of these choices is empty"));
        } else if choices.contains(&choice) {
            return Err(Error::refused(format!("two of these choices are {}", quoted(&choice))));
        }
        choices.push(choice);
    }
    Ok(choices)
}

fn place_among(choices: &[String], answer: &str) -> Result<usize> {
    let find = |spell: fn(&str) -> String| {
        choices.iter().position(|choice| spell(choice) == spell(answer.trim()))
    };
    find(str::to_owned).or_else(|| find(str::to_lowercase)).ok_or_else(|| {
        let advice = suggestion(answer, &Vec::from_iter(choices.iter().map(String::as_str)));
        Error::refused(format!("{} is not one of the choices; {advice}", quoted(answer)))
    })
}

fn named<T: Named>(word: &str, known: &[T]) -> Result<T> {
    let advice = suggestion(word, &Vec::from_iter(known.iter().map(|one| one.name())));
    let unknown = || Error::refused(format!("{} is not a choice here; {advice}", quoted(word)));
    T::named(word).filter(|one| known.contains(one)).ok_or_else(unknown)
}
