//! A chain as the dense matrices that a class looks at.

use dashu_ratio::RBig;
use nalgebra::DMatrix;

use super::MarkovChain;
use crate::base::bulk;
use crate::base::named::Named;
use crate::board::odds::matrix::Matrix;
use crate::markov::{Entries, Exact, Fundamental, Part, StateId};
use crate::{Error, Result};

impl MarkovChain {
    /// Q is the transient states, and R leads to the states of closed classes.
    pub(crate) fn matrix(&self, part: Part) -> Result<Matrix> {
        let (transient, closed): (Vec<_>, Vec<_>) =
            self.ids().partition(|&state| self.classes.is_transient(state));
        let (rows, columns) = match part {
            Part::P => (self.ids().collect(), self.ids().collect()),
            _ if transient.is_empty() => {
                return Err(Error::refused(format!(
                    "this chain has no transient state, so it has no {}",
                    part.name()
                )));
            }
            Part::Q | Part::N => (transient.clone(), transient),
            Part::R | Part::NR => (transient, closed),
        };
        Ok(Matrix { part, rows, columns })
    }

    /// Only P and Q have a `power` other than 1.
    pub(crate) fn entries(&self, matrix: &Matrix, power: u64, exact: bool) -> Result<Entries> {
        let Matrix { part, rows, columns } = matrix;
        if !part.is_solved() {
            return self.transitions.entries([rows, columns], power, exact);
        }
        let end = |state| (!self.classes.is_transient(state)).then_some(state);
        let chain = self.transitions.stopped(&self.start, end);
        let solver = exact.then(|| Exact::new(&chain, 3 * columns.len())).transpose()?;
        let fundamental = Fundamental::new(&chain)?;
        let column = |&to: &StateId| {
            if *part == Part::N { fundamental.column(to) } else { fundamental.endings(to) }
        };
        let values = bulk::try_map(columns, column)?;
        Ok(Entries {
            values: DMatrix::from_fn(rows.len(), columns.len(), |row, column| {
                values[column][rows[row]]
            }),
            fractions: solver.map(|solver| solved_fractions(&solver, matrix)).transpose()?,
        })
    }
}

fn solved_fractions(exact: &Exact, matrix: &Matrix) -> Result<Vec<Vec<RBig>>> {
    let column = |&to: &StateId| match matrix.part {
        Part::N => exact.steps_from(|from| from == to),
        _ => exact.endings(|end| end == to),
    };
    let columns = bulk::try_map(&matrix.columns, column)?;
    let row = |&from: &StateId| columns.iter().map(|column| column.get(from)).collect();
    Ok(bulk::map(&matrix.rows, row))
}
