//! A matrix as a script for NumPy, R or MATLAB, which works out the main figures from it.

use std::io::{self, Write};

use dashu_ratio::RBig;

use super::matrix::{Filled, Printing};
use crate::base::text::joined;
use crate::board::model::Model;
use crate::markov::{Part, StateId};
use crate::study::{Figure, Subject, WhichMatrix};
use crate::{MarkovChain, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Numpy,
    R,
    Matlab,
}

pub struct Program<'a> {
    language: Language,
    shown: &'a Filled<'a>,
    /// What the figures come from, where that is not the matrix shown: R, NR and powers.
    companion: Option<Filled<'a>>,
}

impl Language {
    /// Places in a list, which only NumPy counts from 0.
    fn places(self, places: impl IntoIterator<Item = usize>) -> String {
        joined(places.into_iter().map(|place| place + usize::from(self != Self::Numpy)), ", ")
    }

    pub(super) fn texts(self, texts: &[String]) -> String {
        let text = |text: &String| match self {
            // MATLAB and Octave read double quotes differently.
            Self::Matlab if text.contains(['"', '\\']) => format!("'{}'", text.replace('\'', "''")),
            _ => serde_json::Value::from(text.as_str()).to_string(),
        };
        joined(texts.iter().map(text), ", ")
    }

    /// The matrix with its rows as "from".
    fn upright(self, matrix: &str, is_transposed: bool) -> String {
        match self {
            _ if !is_transposed => matrix.into(),
            Self::Numpy => format!("{matrix}.T"),
            Self::R => format!("t({matrix})"),
            Self::Matlab => format!("{matrix}'"),
        }
    }
}

impl<'a> Program<'a> {
    pub fn new(shown: &'a Filled<'a>, language: Language) -> Result<Self> {
        let WhichMatrix { part, power, all_squares } = shown.printing.which;
        let part = if matches!(part, Part::R | Part::NR) {
            Some(Part::Q)
        } else if part.is_of_the_long_run() {
            Some(Part::P)
        } else {
            (power != 1).then_some(part)
        };
        let companion = |part| {
            let which = WhichMatrix { part, power: 1, all_squares };
            Filled::new(shown.subject, Printing { which, ..shown.printing })
        };
        Ok(Self { language, shown, companion: part.map(companion).transpose()? })
    }

    fn source(&self) -> &Filled<'a> {
        self.companion.as_ref().unwrap_or(self.shown)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let [rows, columns] = self.shown.labels().map(|labels| self.language.texts(&labels));
        let head = match self.language {
            Language::Numpy => {
                format!("import numpy as np\n\nrows = [{rows}]\ncolumns = [{columns}]")
            }
            Language::R => format!("rows <- c({rows})\ncolumns <- c({columns})"),
            Language::Matlab => format!("row_labels = {{{rows}}};\ncolumn_labels = {{{columns}}};"),
        };
        // The title is not on the first two lines, where Python would look in it for an encoding.
        let comment = if self.language == Language::Matlab { '%' } else { '#' };
        let title = self.shown.title();
        writeln!(out, "{comment} Written by ladders.\n{comment}\n{comment} {title}\n{head}")?;
        for filled in [self.shown].into_iter().chain(&self.companion) {
            filled.write_literal(self.language, out)?;
        }
        let working = match self.shown.subject {
            Subject::Board(odds, _) => self.mean_rolls(odds.model()),
            Subject::Chain(chain) => [self.stationary_laws(chain), self.mean_steps(chain)].concat(),
        };
        working.iter().try_for_each(|lines| writeln!(out, "{lines}"))
    }

    /// The lines that lead to N, and the states of its rows.
    fn fundamental(&self, is_transient: impl Fn(StateId) -> bool) -> (Vec<String>, Vec<StateId>) {
        let part = self.source().printing.which.part;
        let states = &self.source().matrix.rows;
        let places =
            self.language.places((0..states.len()).filter(|&row| is_transient(states[row])));
        let (cut, invert) = match self.language {
            Language::Numpy => (
                format!("transient = [{places}]\nQ = P[np.ix_(transient, transient)]"),
                "N = np.linalg.inv(np.eye(len(Q)) - Q)",
            ),
            Language::R => (
                format!("transient <- c({places})\nQ <- P[transient, transient, drop = FALSE]"),
                "N <- solve(diag(nrow(Q)) - Q)",
            ),
            Language::Matlab => (
                format!("transient = [{places}];\nQ = P(transient, transient);"),
                "N = inv(eye(size(Q)) - Q);",
            ),
        };
        let lines = [(part == Part::P).then_some(cut), (part != Part::N).then(|| invert.into())];
        let transient = states.iter().copied().filter(|&state| is_transient(state));
        (lines.into_iter().flatten().collect(), transient.collect())
    }

    fn mean_rolls(&self, model: &Model) -> Vec<String> {
        let (mut lines, states) = self.fundamental(|state| model.end(state).is_none());
        let start = self.language.places(states.iter().position(|&state| state == model.start()));
        let n = self.language.upright("N", self.shown.printing.transposed);
        lines.push(match self.language {
            Language::Numpy => format!("print(\"mean rolls:\", {n}[{start}].sum())"),
            Language::R => {
                format!("cat(\"mean rolls:\", format(sum({n}[{start}, ]), digits = 12), \"\\n\")")
            }
            Language::Matlab => {
                format!("from = {n};\nfprintf('mean rolls: %.12g\\n', sum(from({start}, :)));")
            }
        });
        lines
    }

    fn mean_steps(&self, chain: &MarkovChain) -> Vec<String> {
        let (mut lines, states) = self.fundamental(|state| chain.classes.is_transient(state));
        if states.is_empty() {
            return Vec::new();
        }
        let start = joined(states.iter().map(|&state| literal(&chain.start.fraction(state))), ", ");
        let n = self.language.upright("N", self.shown.printing.transposed);
        lines.push(match self.language {
            Language::Numpy => format!(
                "start = np.array([{start}])\n\
                 print(\"mean steps:\", (start @ {n}).sum())"
            ),
            Language::R => format!(
                "start <- c({start})\n\
                 cat(\"mean steps:\", format(sum(start %*% {n}), digits = 12), \"\\n\")"
            ),
            Language::Matlab => format!(
                "start = [{start}];\n\
                 fprintf('mean steps: %.12g\\n', sum(start * {n}));"
            ),
        });
        lines
    }

    /// The law of a closed class with the moves A solves law × (I − A + all ones) = all ones.
    fn stationary_laws(&self, chain: &MarkovChain) -> Vec<String> {
        let has_mean = chain.classes.has_transients();
        let is_told = |states: &&[StateId]| {
            self.source().printing.which.part == Part::P && (states.len() > 1 || !has_mean)
        };
        let p = self.language.upright("P", self.shown.printing.transposed);
        let law = |states: &[StateId]| {
            let places = self.language.places(states.iter().map(|state| state.index()));
            match self.language {
                Language::Numpy => format!(
                    "closed = [{places}]\nA = {p}[np.ix_(closed, closed)]\n\
                     law = np.linalg.solve((np.eye(len(A)) - A + 1).T, np.ones(len(A)))\n\
                     print(\"stationary law:\")\nfor state, share in zip(closed, law):\n    print(rows[state], share)"
                ),
                Language::R => format!(
                    "closed <- c({places})\nA <- {p}[closed, closed, drop = FALSE]\n\
                     law <- solve(t(diag(nrow(A)) - A + 1), rep(1, nrow(A)))\n\
                     writeLines(c(\"stationary law:\", paste(rows[closed], format(law, digits = 12))))"
                ),
                Language::Matlab => format!(
                    "closed = [{places}];\nA = {p};\nA = A(closed, closed);\n\
                     law = ones(1, numel(closed)) / (eye(size(A)) - A + 1);\ndisp('stationary law:');\n\
                     for k = 1:numel(closed)\n  fprintf('%s %.12g\\n', row_labels{{closed(k)}}, law(k));\nend"
                ),
            }
        };
        chain.classes.closed().map(|class| &class.states[..]).filter(is_told).map(law).collect()
    }
}

/// These languages divide in floats, which a long numerator could overflow.
fn literal(fraction: &RBig) -> String {
    let text = fraction.to_string();
    if text.len() < 300 { text } else { format!("{:?}", fraction.to_f64().value()) }
}

impl Filled<'_> {
    fn write_literal(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let letter = self.symbol().replace('^', "_");
        let [rows, columns] = self.labels().map(|labels| labels.len());
        let entry = |row, column| match self.get(row, column) {
            Figure { exact: Some(fraction), .. } => literal(&fraction),
            Figure { value: 0.0, .. } => "0".into(),
            Figure { value, .. } => format!("{value:?}"),
        };
        let (open, before, after, close) = match language {
            Language::Numpy => (format!("{letter} = np.array(["), "    [", "],", "], dtype=float)"),
            Language::R => (format!("{letter} <- rbind("), "  c(", "),", "  deparse.level = 0\n)"),
            Language::Matlab => (format!("{letter} = ["), "  ", ";", "];"),
        };
        writeln!(out, "{open}")?;
        for row in 0..rows {
            let entries = joined((0..columns).map(|column| entry(row, column)), ", ");
            writeln!(out, "{before}{entries}{after}")?;
        }
        writeln!(out, "{close}")
    }
}
