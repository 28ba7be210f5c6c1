//! A matrix of a board or a chain with its entries worked out, and as a graph for Graphviz.

use std::io::{self, Write};

use dashu_ratio::RBig;

use crate::base::named::Named;
use crate::base::text::decimal;
use crate::board::model::Model;
use crate::board::odds::matrix::Matrix;
use crate::markov::{Entries, Part, StateId};
use crate::{Error, MarkovChain, Result};

/// What a matrix is of.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Board { model: &'a Model, all_squares: bool },
    Chain(&'a MarkovChain),
}

/// Which matrix, and how it is shown.
#[derive(Clone, Copy)]
pub struct Request {
    pub part: Part,
    pub power: u64,
    pub exact: bool,
    pub transposed: bool,
}

pub struct Filled<'a> {
    pub owner: Owner<'a>,
    pub request: Request,
    pub matrix: Matrix,
    entries: Entries,
}

impl Owner<'_> {
    fn name(self) -> String {
        match self {
            Self::Board { model, .. } => model.board().name.clone(),
            Self::Chain(chain) => chain.name.clone(),
        }
    }

    fn label(self, state: StateId) -> String {
        match self {
            Self::Board { model, .. } => model.state(state).to_string(),
            Self::Chain(chain) => chain.names[state].clone(),
        }
    }

    fn absorbs(self, state: StateId) -> bool {
        match self {
            Self::Board { model, .. } => model.end(state).is_some(),
            Self::Chain(chain) => chain.classes.is_absorbing(state),
        }
    }
}

impl<'a> Filled<'a> {
    pub fn new(owner: Owner<'a>, request: Request) -> Result<Self> {
        let Request { part, power, exact, .. } = request;
        if power != 1 && !part.has_powers() {
            return Err(Error::refused("`--power` goes only with the parts P and Q"));
        }
        let matrix = match owner {
            Owner::Board { model, all_squares } => Matrix::new(model, part, all_squares)?,
            Owner::Chain(chain) => chain.matrix(part)?,
        };
        let entries = match owner {
            Owner::Board { model, all_squares } => {
                matrix.entries(model, all_squares, power, exact)?
            }
            Owner::Chain(chain) => chain.entries(&matrix, power, exact)?,
        };
        if entries.values.iter().any(|value| !value.is_finite()) {
            return Err(Error::refused("the entries of N are too large for a float"));
        }
        Ok(Self { owner, request, matrix, entries })
    }

    /// "Q", or "P^5".
    pub fn symbol(&self) -> String {
        match self.request.power {
            1 => self.request.part.name().into(),
            power => format!("{}^{power}", self.request.part.name()),
        }
    }

    pub fn title(&self) -> String {
        let way = if self.request.transposed { "columns" } else { "rows" };
        let rules = match self.owner {
            Owner::Board { model, .. } => format!(" ({})", model.board().rules_text()),
            Owner::Chain(_) => String::new(),
        };
        format!("{} for {}{rules}; {way} are \"from\"", self.symbol(), self.owner.name())
    }

    /// The labels of the rows and of the columns.
    pub fn labels(&self) -> [Vec<String>; 2] {
        let Matrix { rows, columns, .. } = &self.matrix;
        let sides = if self.request.transposed { [columns, rows] } else { [rows, columns] };
        sides.map(|states| states.iter().map(|&state| self.owner.label(state)).collect())
    }

    fn place(&self, row: usize, column: usize) -> (usize, usize) {
        if self.request.transposed { (column, row) } else { (row, column) }
    }

    pub fn value(&self, row: usize, column: usize) -> f64 {
        self.entries.values[self.place(row, column)]
    }

    pub fn fraction(&self, row: usize, column: usize) -> Option<&RBig> {
        let (row, column) = self.place(row, column);
        self.entries.fractions.as_ref().map(|fractions| &fractions[row][column])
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
        let [rows, columns] =
            self.labels().map(|labels| Vec::from_iter(labels.iter().map(|label| dot_text(label))));
        let title = dot_text(&format!("{} for {}", self.symbol(), self.owner.name()));
        writeln!(out, "digraph chain {{\n  label={title};\n  rankdir=LR;\n  node [shape=circle];")?;
        for (label, &state) in columns.iter().zip(&self.matrix.columns) {
            if self.owner.absorbs(state) {
                writeln!(out, "  {label} [shape=doublecircle];")?;
            }
        }
        for (row, from) in rows.iter().enumerate() {
            for (column, to) in
                columns.iter().enumerate().filter(|&(column, _)| self.value(row, column) > 0.0)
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
