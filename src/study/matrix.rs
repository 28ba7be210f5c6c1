//! The dense matrices that a class looks at: P, its parts, their powers, N, and those of the long run.

use std::borrow::Cow;
use std::collections::BTreeSet;

use dashu_ratio::RBig;
use nalgebra::DMatrix;

use super::long_run::LongRunMatrix;
use super::subject::SHORT_STATES;
use super::{Exactness, Figure, SHORT_STEPS, Subject};
use crate::base::bulk::{self, Order};
use crate::base::limits::MATRIX_STATES;
use crate::base::named::Named;
use crate::board::model::Model;
use crate::board::rules;
use crate::markov::{
    AbsorbingChain, Effort, Exact, Fundamental, Part, Row, StateId, StochasticMatrix,
};
use crate::{Error, Result};

/// The fractions of single moves are short in a matrix of any size, and quick to find in this one.
const SHORT_MOVE_ROWS: usize = 400;

#[derive(Clone, Copy)]
pub struct WhichMatrix {
    pub part: Part,
    /// Only P and Q have another than 1.
    pub power: u64,
    /// Whether a board's squares have a state each, even those that no marker can be on.
    pub all_squares: bool,
}

impl From<Part> for WhichMatrix {
    fn from(part: Part) -> Self {
        Self { part, power: 1, all_squares: false }
    }
}

/// Rows are "from".
pub struct Matrix {
    pub rows: Vec<StateId>,
    pub columns: Vec<StateId>,
    pub values: DMatrix<f64>,
    /// A list of rows.
    fractions: Option<Vec<Vec<RBig>>>,
}

impl Matrix {
    pub fn get(&self, row: usize, column: usize) -> Figure {
        let exact = self.fractions.as_ref().map(|fractions| fractions[row][column].clone());
        Figure { value: self.values[(row, column)], exact }
    }
}

/// The states of the rows and of the columns. Q has those that a walk leaves for good.
pub fn states_of(subject: &Subject, part: Part) -> Result<[Vec<StateId>; 2]> {
    sides(subject, &all_states(subject, false)?, part)
}

fn all_states(subject: &Subject, all_squares: bool) -> Result<Vec<StateId>> {
    match subject {
        Subject::Board(odds, _) => board_states(odds.model(), all_squares),
        Subject::Chain(chain) => Ok(chain.ids().collect()),
    }
}

fn sides(subject: &Subject, all: &[StateId], part: Part) -> Result<[Vec<StateId>; 2]> {
    let (transient, closed): (Vec<_>, Vec<_>) = all.iter().partition(|&&state| match subject {
        Subject::Board(..) => !subject.absorbs(state),
        Subject::Chain(chain) => chain.classes.is_transient(state),
    });
    if part == Part::Reversed {
        subject.chain("the reversed chain")?;
    }
    if transient.is_empty() && part != Part::P && !part.is_of_the_long_run() {
        let part = part.name();
        return Err(Error::refused(format!(
            "this chain has no transient state, so it has no {part}"
        )));
    }
    Ok(match part {
        Part::P | Part::Limit => [all.to_vec(), all.to_vec()],
        Part::Reversed => [closed.clone(), closed],
        Part::Q | Part::N => [transient.clone(), transient],
        Part::R | Part::NR => [transient, closed],
    })
}

pub fn matrix(
    subject: &Subject,
    which: WhichMatrix,
    exactness: Exactness,
    effort: &Effort,
) -> Result<Matrix> {
    effort.heed()?;
    let WhichMatrix { part, power, all_squares } = which;
    let all = all_states(subject, all_squares)?;
    let [rows, columns] = sides(subject, &all, part)?;
    let (transitions, places) = match subject {
        Subject::Board(odds, _) => {
            let model = odds.model();
            let places =
                |states: &Vec<_>| states.iter().map(|&id| model.renumbered(&all, id)).collect();
            (Cow::Owned(board_transitions(model, &all)), [&rows, &columns].map(places))
        }
        Subject::Chain(chain) => {
            (Cow::Borrowed(&chain.transitions), [rows.clone(), columns.clone()])
        }
    };
    let most = if part.is_solved() || power > 1 { SHORT_STATES } else { SHORT_MOVE_ROWS };
    let is_short = rows.len() <= most && power <= SHORT_STEPS;
    let block = Submatrix { transitions: &transitions, rows: &places[0], columns: &places[1] };
    let (fractions, values) = if part.is_of_the_long_run() {
        let matrix = LongRunMatrix::new(&transitions, part);
        let fractions = exactness.solve(is_short, || matrix.fractions())?;
        let floats = matrix.floats()?;
        (fractions, block.filled(|row, column| floats[row][column]))
    } else if part.is_solved() {
        let chain = block.stopped();
        let fractions = exactness.solve(is_short, || block.exactly_solved(&chain, part))?;
        (fractions, block.solved(&chain, part)?)
    } else {
        (exactness.solve(is_short, || block.exactly_raised(power))?, block.raised(power)?)
    };
    Ok(Matrix { rows, columns, values, fractions })
}

/// Those that can be reached, in the board's order; with `all_squares`, one for every other square too.
fn board_states(model: &Model, all_squares: bool) -> Result<Vec<StateId>> {
    let reached = model.reachable();
    let is_listed = |id| reached[id] || (all_squares && model.state(id).streak == 0);
    let mut states: Vec<_> = model.chain().states().filter(|&id| is_listed(id)).collect();
    MATRIX_STATES.check(states.len() as f64)?;
    // An unreachable square may lead to a streak that nothing else does, and that to another.
    let further = if all_squares { rules::streaks(model.board()) - 1 } else { 0 };
    for _ in 0..further {
        let onward = states.iter().flat_map(|&id| model.transitions(id));
        states.extend(onward.map(|transition| transition.to).collect::<BTreeSet<_>>());
    }
    states.order_by_key(|&id| model.state(id));
    states.dedup();
    Ok(states)
}

/// A square where no marker rests has the row of the one that it leads to.
fn board_transitions(model: &Model, states: &[StateId]) -> StochasticMatrix {
    StochasticMatrix::new(bulk::map(states, |&id| {
        let square = model.square(id);
        let source = if model.board().holds_marker(square) { id } else { model.on(square) };
        let chances = model.chain().exact_row(source).into_iter();
        Row::new(chances.map(|(to, chance)| (model.renumbered(states, to), chance)))
    }))
}

/// Some rows and columns of a matrix, both ascending.
struct Submatrix<'a> {
    transitions: &'a StochasticMatrix,
    rows: &'a [StateId],
    columns: &'a [StateId],
}

impl Submatrix<'_> {
    fn raised(&self, power: u64) -> Result<DMatrix<f64>> {
        let whole = self.transitions.power(power)?;
        Ok(self.filled(|row, column| whole[(self.rows[row].index(), self.columns[column].index())]))
    }

    fn exactly_raised(&self, power: u64) -> Result<Vec<Vec<RBig>>> {
        if power == 1 {
            let row =
                |from| self.columns.iter().map(move |&to| self.transitions.row(from).fraction(to));
            return Ok(self.rows.iter().map(|&from| row(from).collect()).collect());
        }
        let starts: Vec<_> = self.rows.iter().copied().map(Row::certain).collect();
        let chosen = |row: Vec<RBig>| self.columns.iter().map(|&to| row[to].clone()).collect();
        Ok(self.transitions.exact_spreads(&starts, power)?.into_iter().map(chosen).collect())
    }

    /// The chain whose walks end on leaving the rows.
    fn stopped(&self) -> AbsorbingChain {
        let end = |state| self.rows.binary_search(&state).is_err().then_some(state);
        // No walk from the origin is asked about. One that ends at once adds no rounding to the others.
        let outside = self.transitions.states().find_map(end).unwrap_or_default();
        self.transitions.stopped(&Row::certain(outside), end)
    }

    fn solved(&self, chain: &AbsorbingChain, part: Part) -> Result<DMatrix<f64>> {
        let fundamental = Fundamental::new(chain)?;
        let columns = bulk::try_map(self.columns, |&to| {
            if part == Part::N { fundamental.column(to) } else { fundamental.endings(to) }
        })?;
        Ok(self.filled(|row, column| columns[column][self.rows[row]]))
    }

    fn exactly_solved(&self, chain: &AbsorbingChain, part: Part) -> Result<Vec<Vec<RBig>>> {
        let exact = Exact::new(chain, 3 * self.columns.len())?;
        let columns = bulk::try_map(self.columns, |&to| match part {
            Part::N => exact.steps_from(|from| from == to),
            _ => exact.endings(|end| end == to),
        })?;
        Ok(bulk::map(self.rows, |&from| columns.iter().map(|column| column.get(from)).collect()))
    }

    fn filled(&self, entry: impl Fn(usize, usize) -> f64) -> DMatrix<f64> {
        DMatrix::from_fn(self.rows.len(), self.columns.len(), entry)
    }
}
