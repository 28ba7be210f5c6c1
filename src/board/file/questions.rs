//! Questions from a spreadsheet: a question, its answer and any wrong answers to a row.

use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use crate::base::limits::QUESTIONS;
use crate::base::reading;
use crate::base::report::{Fault, Place, Report};
use crate::base::source::Source;
use crate::base::text::{folded, grouped};
use crate::base::word::Word;
use crate::board::Quiz;
use crate::board::effects::{Effect, QuizQuestion};
use crate::chain::read::lines::{Line, divided_by};
use crate::{Error, Result};

/// Words in the headings of columns, in the languages that sheets most often come in.
const ASK: [&str; 10] = [
    "question",
    "questions",
    "ask",
    "q",
    "prompt",
    "frage",
    "pregunta",
    "pergunta",
    "domanda",
    "vraag",
];
const ANSWER: [&str; 13] = [
    "answer",
    "answers",
    "correct",
    "right",
    "solution",
    "key",
    "antwort",
    "respuesta",
    "resposta",
    "réponse",
    "risposta",
    "antwoord",
    "lösung",
];
const WRONG: [&str; 17] = [
    "wrong",
    "other",
    "others",
    "incorrect",
    "false",
    "option",
    "choice",
    "distractor",
    "falsch",
    "falsche",
    "incorrecta",
    "errada",
    "fausse",
    "mauvaise",
    "sbagliata",
    "fout",
    "opción",
];

/// Which column holds what.
struct Columns {
    ask: usize,
    answer: usize,
    /// Where a header names the columns: the wrong answers, each with the last word of its heading.
    others: Option<Vec<(usize, String)>>,
}

impl Columns {
    /// `None` if the line is a question, and no header.
    fn of_header(line: &Line) -> Option<Self> {
        let headings: Vec<_> = line.cells.iter().map(folded).collect();
        let words = |column: usize| {
            headings[column]
                .split(|sign: char| !sign.is_alphabetic())
                .filter(|word| !word.is_empty())
        };
        let has = |column, known: &[&str]| {
            words(column).count() <= 3 && words(column).any(|word| known.contains(&word))
        };
        let is_number = |column| {
            has(column, &["number", "no", "nr", "id", "type"]) || headings[column].contains('#')
        };
        let columns = 0..headings.len();
        let is_heading = |column: usize| !headings[column].contains(['?', ':']);
        let ask = columns
            .clone()
            .find(|&column| has(column, &ASK) && !is_number(column) && is_heading(column))?;
        // "Answer 1" is one of the choices, where another column says which is correct.
        let answers = columns
            .clone()
            .filter(|&column| column != ask && has(column, &ANSWER) && !has(column, &WRONG));
        let named = answers.clone().find(|&column| has(column, &["correct", "right"]));
        let is_bare = headings.get(ask + 1).is_some_and(|heading| heading == "a");
        let answer = named.or(answers.clone().next()).or(is_bare.then_some(ask + 1))?;
        let is_choice = |&column: &usize| {
            let is_named = has(column, &WRONG) || has(column, &ANSWER);
            ![ask, answer].contains(&column)
                && (is_named || (column > ask && headings[column].chars().count() <= 1))
        };
        let last_word =
            |column: usize| headings[column].rsplit('_').next().unwrap_or_default().to_owned();
        let others = columns.filter(is_choice).map(|column| (column, last_word(column)));
        Some(Self { ask, answer, others: Some(others.collect()) })
    }

    fn question(&self, line: &Line, width: usize) -> Result<QuizQuestion, Fault> {
        let cell = |column| line.name(column);
        let named = self.others.as_deref().unwrap_or_default();
        let unnamed = if self.others.is_some() { width } else { 2 }..line.cells.len();
        let others: Vec<Word> =
            named.iter().map(|&(column, _)| column).chain(unnamed).map(cell).collect();
        // An answer such as "B" names the column that holds it, unless it is itself among the choices.
        let mut answer = cell(self.answer);
        let is_listed = others.iter().any(|other| other.value == answer.value);
        let is_letter = answer.value.len() == 1 && answer.value.chars().all(char::is_alphabetic);
        if let Some((column, _)) = named.iter().find(|(_, name)| *name == folded(&answer.value))
            && is_letter
            && !is_listed
        {
            answer = cell(*column);
        }
        QuizQuestion::new(line.place(), &cell(self.ask), &answer, &others)
    }
}

/// The lines by the divider that gives most of them an answer. Tabs and semicolons come before
/// commas, which a question or a number may well have in it.
fn lines(text: &str) -> Vec<Line<'_>> {
    let split = |divider| {
        let lines = divided_by(text, divider).skip_while(|line| line.text.starts_with("sep="));
        lines.take(QUESTIONS.most as usize + 2).collect::<Vec<_>>()
    };
    let answered =
        |lines: &Vec<Line>| lines.iter().filter(|line| line.filled().count() > 1).count();
    [b',', b';', b'\t'].map(split).into_iter().max_by_key(answered).unwrap_or_default()
}

pub fn open(path: &Path) -> Result<Vec<QuizQuestion>> {
    read(reading::open(path)?)
}

pub fn read(source: Source) -> Result<Vec<QuizQuestion>> {
    let source = Arc::new(source);
    let lines = lines(&source.text);
    let header = lines.first().and_then(Columns::of_header);
    let rows = &lines[usize::from(header.is_some())..];
    let width = lines.first().map_or(0, |header| header.cells.len());
    let columns = header.unwrap_or(Columns { ask: 0, answer: 1, others: None });
    let mut questions = Vec::new();
    let mut faults = Vec::new();
    for line in rows {
        match columns.question(line, width) {
            Ok(question) => questions.push(question),
            Err(fault) => faults.push(fault),
        }
    }
    if rows.is_empty() {
        let help =
            "write a question, its answer and any wrong answers in each row, and save it as CSV";
        faults.push(Fault::new(Place::Nowhere, "this sheet has no questions", help));
    } else if rows.len() as u64 > QUESTIONS.most {
        let message =
            format!("the limit is {} questions, and this has more", grouped(QUESTIONS.most));
        faults = vec![Fault::new(Place::Nowhere, message, "remove some")];
    }
    if faults.is_empty() {
        Ok(questions)
    } else {
        Err(Error::Invalid(Report::errors(&source, faults)))
    }
}

impl Draft {
    /// They take the place of its own. A board that asks nowhere then asks at its ladders.
    pub fn take_questions(&mut self, questions: Vec<QuizQuestion>) {
        self.questions = questions;
        let has_squares =
            self.effects.iter().any(|(_, effect)| matches!(effect, Effect::Ask { .. }));
        if self.rules.quiz == Quiz::None && !has_squares {
            self.rules.quiz = Quiz::Ladders;
        }
    }
}
