//! A matrix of a board or a chain with its entries worked out, and as a graph for Graphviz.

use std::io::{self, Write};

use crate::base::named::Named;
use crate::markov::{Effort, Part};
use crate::study::{self, Exactness, Figure, Matrix, Subject, WhichMatrix};
use crate::{Error, Result};

/// Which matrix, and how it is shown.
#[derive(Clone, Copy)]
pub struct Printing {
    pub which: WhichMatrix,
    pub exactness: Exactness,
    pub transposed: bool,
}

pub struct Filled<'a> {
    pub subject: &'a Subject,
    pub printing: Printing,
    pub matrix: Matrix,
}

impl<'a> Filled<'a> {
    pub fn new(subject: &'a Subject, printing: Printing) -> Result<Self> {
        let Printing { which, exactness, .. } = printing;
        if which.power != 1 && !which.part.has_powers() {
            return Err(Error::refused("`--power` goes only with the parts P and Q"));
        }
        let matrix = study::matrix(subject, which, exactness, &Effort::default())?;
        if matrix.values.iter().any(|value| !value.is_finite()) {
            return Err(Error::refused(match which.part {
                Part::Reversed => "some stationary shares are too small for a float",
                _ => "the entries of N are too large for a float",
            }));
        }
        Ok(Self { subject, printing, matrix })
    }

    /// "Q", or "P^5".
    pub fn symbol(&self) -> String {
        match self.printing.which.power {
            1 => self.printing.which.part.name().into(),
            power => format!("{}^{power}", self.printing.which.part.name()),
        }
    }

    pub fn title(&self) -> String {
        let way = if self.printing.transposed { "columns" } else { "rows" };
        let rules = self.subject.odds().map(|odds| format!(" ({})", odds.board().rules_text()));
        let rules = rules.unwrap_or_default();
        format!("{} for {}{rules}; {way} are \"from\"", self.symbol(), self.subject.name())
    }

    /// The labels of the rows and of the columns.
    pub fn labels(&self) -> [Vec<String>; 2] {
        let Matrix { rows, columns, .. } = &self.matrix;
        let sides = if self.printing.transposed { [columns, rows] } else { [rows, columns] };
        sides.map(|states| states.iter().map(|&state| self.subject.state_name(state)).collect())
    }

    pub fn get(&self, row: usize, column: usize) -> Figure {
        if self.printing.transposed {
            self.matrix.get(column, row)
        } else {
            self.matrix.get(row, column)
        }
    }

    /// An entry for reading.
    pub fn entry(&self, row: usize, column: usize) -> String {
        self.get(row, column).spell(usize::MAX)
    }

    pub fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        let [rows, columns] =
            self.labels().map(|labels| Vec::from_iter(labels.iter().map(|label| dot_text(label))));
        let title = dot_text(&format!("{} for {}", self.symbol(), self.subject.name()));
        writeln!(out, "digraph chain {{\n  label={title};\n  rankdir=LR;\n  node [shape=circle];")?;
        for (label, &state) in columns.iter().zip(&self.matrix.columns) {
            if self.subject.absorbs(state) {
                writeln!(out, "  {label} [shape=doublecircle];")?;
            }
        }
        for (row, from) in rows.iter().enumerate() {
            for (column, to) in
                columns.iter().enumerate().filter(|&(column, _)| self.get(row, column).value > 0.0)
            {
                writeln!(out, "  {from} -> {to} [label=\"{}\"];", self.entry(row, column))?;
            }
        }
        writeln!(out, "}}")
    }
}

/// Graphviz takes a name that begins with `%` for one of its own making.
fn dot_text(text: &str) -> String {
    let escaped =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('%', "&#37;");
    format!("\"{escaped}\"")
}
