//! Questions from a spreadsheet: a question, its answer and any wrong answers to a row.

use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use crate::base::limits::QUESTIONS;
use crate::base::reading;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::text::{folded, grouped, list, quoted};
use crate::board::Quiz;
use crate::board::effects::{Effect, QuizQuestion};
use crate::chain::read::lines::{Line, divided_by};
use crate::{Error, Result};

/// The words in the headings of each kind of column, in the languages that sheets most often come in.
const ASK: &str = "question questions ask prompt word term front frage pregunta pergunta domanda vraag \
    pytanie вопрос 问题";
const ANSWER: &str = "answer answers solution key translation definition back antwort lösung respuesta \
    resposta réponse risposta antwoord odpowiedź ответ 答案";
const CORRECT: &str = "correct right";
const WRONG: &str = "wrong other others incorrect false distractor falsch falsche incorrecta errada faux \
    fausse mauvaise sbagliata fout";
const CHOICE: &str = "option choice opción";
const NUMBERING: &str = "number no nr id type";

/// What a sheet holds.
#[derive(Clone, Debug, Default)]
pub struct QuestionSheet {
    pub questions: Vec<QuizQuestion>,
    /// What was read, but perhaps not as it was meant.
    pub doubt: Option<String>,
}

/// Which column holds what.
#[derive(Default)]
struct Columns {
    ask: usize,
    answer: usize,
    /// Those that hold wrong answers, and the first that has no heading, from which all do.
    wrong: Vec<usize>,
    unheaded: usize,
    /// Those that may hold the right answer too, each with its letter or its number.
    choices: Vec<(usize, String)>,
}

impl Columns {
    /// `None` if the line is a question, and no header.
    fn of_header(line: &Line) -> Option<Self> {
        let headings: Vec<_> = line.cells.iter().map(folded).collect();
        let has = |column: usize, known: &str| {
            let words = headings[column]
                .split(|sign: char| !sign.is_alphabetic())
                .filter(|word| !word.is_empty());
            let is_known = |word| known.split_whitespace().any(|known| known == word);
            words.clone().count() <= 3
                && !headings[column].contains('?')
                && words.into_iter().any(is_known)
        };
        if headings.len() >= 2 && headings[..2] == ["q", "a"] {
            return Some(Self { answer: 1, unheaded: 2, ..Self::default() });
        }
        let all = 0..headings.len();
        let is_numbering = |column| has(column, NUMBERING) || headings[column].contains('#');
        let ask = all.clone().find(|&column| has(column, ASK) && !is_numbering(column))?;
        let rest = all.filter(|&column| column != ask);
        let wrong: Vec<_> = rest.clone().filter(|&column| has(column, WRONG)).collect();
        let rest = rest.filter(|column| !wrong.contains(column));
        // "Answer 1" is one of the choices, where another column says which is correct.
        let named = |known| rest.clone().find(|&column| has(column, known));
        let answer = named(CORRECT).or_else(|| named(ANSWER))?;
        let is_choice = |column: usize| {
            has(column, ANSWER)
                || has(column, CHOICE)
                || (column > ask && headings[column].chars().count() <= 1)
        };
        let with_name =
            |column: usize| (column, headings[column].chars().last().into_iter().collect());
        let choices =
            rest.filter(|&column| column != answer && is_choice(column)).map(with_name).collect();
        Some(Self { ask, answer, unheaded: headings.len(), choices, wrong: wrong.clone() })
    }

    fn others(&self, line: &Line) -> Vec<usize> {
        let choices = self.choices.iter().map(|&(column, _)| column);
        let mut others = Vec::from_iter(
            choices.chain(self.wrong.iter().copied()).chain(self.unheaded..line.cells.len()),
        );
        others.sort_unstable();
        others
    }

    /// The choice that the line's answer names, as "B" or "2" may.
    fn named_choice(&self, line: &Line) -> Option<usize> {
        let name = folded(line.cell(self.answer));
        Some(self.choices.iter().find(|(_, own)| *own == name && !name.is_empty())?.0)
    }

    /// Whether the answers name their columns. The whole sheet decides, since an answer may be 2.
    fn answers_are_names(&self, rows: &[Line]) -> Result<bool, Fault> {
        let is_spelt_out = |line: &Line| {
            self.choices.iter().any(|&(column, _)| line.cell(column) == line.cell(self.answer))
        };
        let could_be_a_name = |line: &Line| line.cell(self.answer).chars().count() <= 1;
        if self.choices.is_empty() || !rows.iter().all(could_be_a_name) {
            return Ok(false);
        }
        let names_another = |line: &Line| {
            self.named_choice(line)
                .is_some_and(|column| line.cell(column) != line.cell(self.answer))
        };
        let are_names = rows.iter().all(|line| self.named_choice(line).is_some());
        match rows.iter().find(|line| names_another(line)) {
            Some(line) if are_names && rows.iter().all(is_spelt_out) => Err(Fault::new(
                line.place_of(self.answer),
                "this may be the answer itself, or the number of its column",
                "head the choices `A`, `B` and so on, and give the answer's letter",
            )),
            Some(_) => Ok(!rows.iter().all(is_spelt_out)),
            // A letter that is no choice and names none is a slip, which `question` reports.
            None => Ok(rows.iter().any(|line| {
                !is_spelt_out(line) && line.cell(self.answer).starts_with(char::is_alphabetic)
            })),
        }
    }

    fn question(&self, line: &Line, is_name: bool) -> Result<QuizQuestion, Fault> {
        let unknown = || {
            let names = list(self.choices.iter().map(|(_, name)| name.to_uppercase()), "or");
            line.name(self.answer).is_not("one of the choices", format!("write {names}"))
        };
        let answer =
            if is_name { self.named_choice(line).ok_or_else(unknown)? } else { self.answer };
        let others: Vec<_> =
            self.others(line).into_iter().map(|column| line.name(column)).collect();
        QuizQuestion::new(line.place(), &line.name(self.ask), &line.name(answer), &others)
    }
}

/// The lines by the divider that gives most of them an answer. Tabs and semicolons come before
/// commas, which a question or a number may well have in it.
fn lines(text: &str) -> Vec<Line<'_>> {
    let split = |divider| {
        let lines = divided_by(text, divider).skip_while(|line| line.text.starts_with("sep="));
        lines.take(2 * QUESTIONS.most as usize).collect::<Vec<_>>()
    };
    let answered =
        |lines: &Vec<Line>| lines.iter().filter(|line| line.filled().count() > 1).count();
    [b',', b';', b'\t'].map(split).into_iter().max_by_key(answered).unwrap_or_default()
}

/// The columns, the rows that hold questions, and any doubt about either.
fn layout<'a>(lines: &'a [Line<'a>]) -> (Columns, &'a [Line<'a>], Option<String>) {
    // A title may stand above the header.
    let titles = lines.iter().take_while(|line| line.filled().count() == 1).count();
    if let Some((header, columns)) =
        lines.get(titles).and_then(|line| Some((line, Columns::of_header(line)?)))
    {
        let used = [&columns.others(header)[..], &[columns.ask, columns.answer]].concat();
        let unused =
            header.filled().filter(|column| *column > columns.ask && !used.contains(column));
        let unused = list(unused.map(|column| quoted(header.cell(column))), "and");
        let doubt = (!unused.is_empty()).then(|| {
            format!("the sheet's {unused} is left out; for wrong answers, head a column `Wrong`")
        });
        return (columns, &lines[titles + 1..], doubt);
    }
    let counts_up = |(number, line): (u32, &Line)| {
        line.cell(0) == number.to_string() && line.filled().count() > 2
    };
    let ask = usize::from(!lines.is_empty() && (1..).zip(lines).all(counts_up));
    let asks = |line: &Line| line.cell(ask).contains(['?', '？', '؟']);
    let doubt = match lines {
        _ if ask > 0 => {
            Some("the sheet's first column only counts the rows, so it is left out".into())
        }
        [first, rest @ ..] if !asks(first) && !rest.is_empty() && rest.iter().all(asks) => {
            Some(format!(
                "{} is taken for a question; if it is a heading, write `Question` and `Answer`",
                quoted(first.cell(0))
            ))
        }
        _ => None,
    };
    (Columns { ask, answer: ask + 1, unheaded: ask + 2, ..Columns::default() }, lines, doubt)
}

impl QuestionSheet {
    pub fn open(path: &Path) -> Result<Self> {
        if reading::has_ending(path, &["xlsx", "xls", "ods", "numbers"]) {
            let name = quoted(&path.to_string_lossy());
            return Err(Error::refused(format!(
                "{name} is a workbook; save its sheet as CSV, in Excel as \"CSV UTF-8\""
            )));
        }
        Self::read(reading::open(path)?)
    }

    pub fn read(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        let refuse = |faults| Error::invalid(&source, faults);
        let lines = lines(&source.text);
        let (columns, rows, doubt) = layout(&lines);
        if rows.is_empty() {
            let help = "write a question, its answer and any wrong answers in each row, and save it as CSV";
            let message = "this sheet has no questions";
            return Err(refuse(vec![Fault::new(Place::Nowhere, message, help)]));
        } else if rows.len() as u64 > QUESTIONS.most {
            let message =
                format!("the limit is {} questions, and this has more", grouped(QUESTIONS.most));
            return Err(refuse(vec![Fault::new(Place::Nowhere, message, "remove some")]));
        }
        let are_names = columns.answers_are_names(rows).map_err(|fault| refuse(vec![fault]))?;
        let mut sheet = Self { questions: Vec::new(), doubt };
        let mut faults = Vec::new();
        for line in rows {
            match columns.question(line, are_names) {
                Ok(question) => sheet.questions.push(question),
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() { Ok(sheet) } else { Err(refuse(faults)) }
    }
}

impl Draft {
    /// They take the place of its own. A board that asks nowhere then asks at its ladders.
    pub fn take_questions(&mut self, QuestionSheet { questions, doubt }: QuestionSheet) {
        self.questions = questions;
        let help = "`ladders show` prints the questions as they were read";
        self.doubts.extend(doubt.map(|doubt| Fault::new(Place::Flag("questions"), doubt, help)));
        let has_squares =
            self.effects.iter().any(|(_, effect)| matches!(effect, Effect::Ask { .. }));
        if self.rules.quiz == Quiz::None && !has_squares {
            self.rules.quiz = Quiz::Ladders;
        }
    }
}
