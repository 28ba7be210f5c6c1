//! A matrix for Graphviz, and as a script for NumPy, R or MATLAB.

use std::io::{self, Write};

use dashu_ratio::RBig;
use nalgebra::DMatrix;

use crate::Result;
use crate::model::Model;
use crate::named::Named;
use crate::odds::matrix::{Matrix, Part};
use crate::text::{decimal, joined};

/// A matrix with its entries worked out.
pub struct Filled<'a> {
    model: &'a Model,
    matrix: Matrix,
    values: DMatrix<f64>,
    fractions: Option<Vec<Vec<RBig>>>,
    all_squares: bool,
    transposed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Numpy,
    R,
    Matlab,
}

impl<'a> Filled<'a> {
    pub fn new(
        model: &'a Model,
        part: Part,
        all_squares: bool,
        exact: bool,
        transposed: bool,
    ) -> Result<Self> {
        let matrix = Matrix::new(model, part, all_squares)?;
        let fractions = exact.then(|| matrix.fractions(model)).transpose()?;
        let values = matrix.values(model)?;
        if values.iter().any(|value| !value.is_finite()) {
            return Err(crate::Error::refused("the entries of N are too large for a float"));
        }
        Ok(Self { model, values, matrix, fractions, all_squares, transposed })
    }

    pub fn letter(&self) -> &'static str {
        self.matrix.part.name()
    }

    pub fn title(&self) -> String {
        let (board, way) = (self.model.board(), if self.transposed { "columns" } else { "rows" });
        format!("{} for {} ({}); {way} are \"from\"", self.letter(), board.name, board.rules_text())
    }

    /// The labels of the rows and of the columns.
    pub fn labels(&self) -> [Vec<String>; 2] {
        let Matrix { rows, columns, .. } = &self.matrix;
        let sides = if self.transposed { [columns, rows] } else { [rows, columns] };
        sides
            .map(|states| states.iter().map(|&state| self.model.state(state).to_string()).collect())
    }

    fn place(&self, row: usize, column: usize) -> (usize, usize) {
        if self.transposed { (column, row) } else { (row, column) }
    }

    pub fn value(&self, row: usize, column: usize) -> f64 {
        self.values[self.place(row, column)]
    }

    pub fn fraction(&self, row: usize, column: usize) -> Option<&RBig> {
        let (row, column) = self.place(row, column);
        self.fractions.as_ref().map(|fractions| &fractions[row][column])
    }

    /// An entry for reading.
    pub fn entry(&self, row: usize, column: usize) -> String {
        match (self.fraction(row, column), self.value(row, column)) {
            (Some(fraction), _) => fraction.to_string(),
            (None, value @ (0.0 | 1.0)) => value.to_string(),
            (None, value) => decimal(value, 4),
        }
    }

    pub fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        let [rows, columns] = self.labels();
        let title = format!("{} for {}", self.letter(), self.model.board().name)
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;");
        writeln!(
            out,
            "digraph chain {{\n  label=\"{title}\";\n  rankdir=LR;\n  node [shape=circle];"
        )?;
        for &state in self.matrix.columns.iter().filter(|&&state| self.model.end(state).is_some()) {
            writeln!(out, "  \"{}\" [shape=doublecircle];", self.model.state(state))?;
        }
        for (row, from) in rows.iter().enumerate() {
            for (column, to) in
                columns.iter().enumerate().filter(|&(column, _)| self.value(row, column) > 0.0)
            {
                writeln!(out, "  \"{from}\" -> \"{to}\" [label=\"{}\"];", self.entry(row, column))?;
            }
        }
        writeln!(out, "}}")
    }

    /// Q, if this is R or NR, which alone does not give the mean.
    pub fn companion(&self) -> Result<Option<Self>> {
        let is_exact = self.fractions.is_some();
        let q = || Self::new(self.model, Part::Q, self.all_squares, is_exact, self.transposed);
        matches!(self.matrix.part, Part::R | Part::NR).then(q).transpose()
    }

    /// A script that holds the matrix and its companion, and works out the mean from them.
    pub fn write_script(
        &self,
        language: Language,
        companion: Option<&Self>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (model, letter) = (self.model, self.letter());
        let states = &self.matrix.rows;
        let going: Vec<_> =
            (0..states.len()).filter(|&row| model.end(states[row]).is_none()).collect();
        let base = usize::from(language != Language::Numpy);
        let start = going.iter().position(|&row| states[row] == model.start()).unwrap_or(0) + base;
        let going = joined(going.iter().map(|row| row + base), ", ");
        let labels = self
            .labels()
            .map(|labels| joined(labels.iter().map(|label| format!("\"{label}\"")), ", "));
        let ([rows, columns], title) = (labels, self.title());
        let source = if companion.is_some() { "Q" } else { letter };
        let (head, cut, invert, flip, print) = match language {
            Language::Numpy => (
                format!("import numpy as np\n\nrows = [{rows}]\ncolumns = [{columns}]"),
                format!("transient = [{going}]\nQ = P[np.ix_(transient, transient)]"),
                "N = np.linalg.inv(np.eye(len(Q)) - Q)",
                "N.T",
                format!("print(\"mean rolls:\", @[{start}].sum())"),
            ),
            Language::R => (
                format!("rows <- c({rows})\ncolumns <- c({columns})"),
                format!("transient <- c({going})\nQ <- P[transient, transient, drop = FALSE]"),
                "N <- solve(diag(nrow(Q)) - Q)",
                "t(N)",
                format!("cat(\"mean rolls:\", format(sum(@[{start}, ]), digits = 12), \"\\n\")"),
            ),
            Language::Matlab => (
                format!("row_labels = {{{rows}}};\ncolumn_labels = {{{columns}}};"),
                format!("transient = [{going}];\nQ = P(transient, transient);"),
                "N = inv(eye(size(Q)) - Q);",
                "N'",
                format!("from = @;\nfprintf('mean rolls: %.12g\\n', sum(from({start}, :)));"),
            ),
        };
        // The title is not on the first two lines, where Python would look in it for an encoding.
        let comment = if language == Language::Matlab { '%' } else { '#' };
        writeln!(out, "{comment} Written by ladders.\n{comment}\n{comment} {title}\n{head}")?;
        [Some(self), companion]
            .into_iter()
            .flatten()
            .try_for_each(|filled| filled.write_literal(language, out))?;
        let steps = [(source == "P").then_some(cut.as_str()), (source != "N").then_some(invert)];
        steps.into_iter().flatten().try_for_each(|step| writeln!(out, "{step}"))?;
        writeln!(out, "{}", print.replace('@', if self.transposed { flip } else { "N" }))
    }

    fn write_literal(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let (letter, [rows, columns]) = (self.letter(), self.labels().map(|labels| labels.len()));
        let entry = |row, column| match (
            self.fraction(row, column).map(RBig::to_string),
            self.value(row, column),
        ) {
            // These languages divide in floats, which a longer numerator could overflow.
            (Some(fraction), _) if fraction.len() < 300 => fraction,
            (_, 0.0) => "0".into(),
            (_, value) => format!("{value:?}"),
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
