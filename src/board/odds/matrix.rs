//! The chain as the dense matrices that a class looks at.

use std::collections::BTreeSet;

use dashu_ratio::RBig;
use nalgebra::DMatrix;

use super::fractions::ExactOdds;
use crate::Result;
use crate::base::bulk::{self, Order};
use crate::base::limits::MATRIX_STATES;
use crate::board::model::Model;
use crate::board::rules;
use crate::markov::{Entries, Fractions, Fundamental, Part, Row, StateId, Transitions};

/// Which states a matrix has. Rows are "from".
#[derive(Clone, Debug)]
pub struct Matrix {
    pub part: Part,
    pub rows: Vec<StateId>,
    pub columns: Vec<StateId>,
}

impl Matrix {
    /// The states that can be reached; with `all_squares`, one for every other square too.
    pub fn new(model: &Model, part: Part, all_squares: bool) -> Result<Self> {
        let chain = model.chain();
        let reached = model.reachable();
        let is_listed = |id| reached[id] || (all_squares && model.state(id).streak == 0);
        let mut states: Vec<_> = chain.states().filter(|&id| is_listed(id)).collect();
        MATRIX_STATES.check(states.len() as f64)?;
        // An unreachable square may lead to a streak that nothing else does, and that to another.
        let further = if all_squares { rules::streaks(model.board()) - 1 } else { 0 };
        for _ in 0..further {
            let onward = states.iter().flat_map(|&id| model.transitions(id));
            states.extend(onward.map(|transition| transition.to).collect::<BTreeSet<_>>());
        }
        states.order_by_key(|&id| model.state(id));
        states.dedup();
        let (ended, going): (Vec<_>, Vec<_>) =
            states.iter().partition(|&&id| model.end(id).is_some());
        let (rows, columns) = match part {
            Part::P => (states.clone(), states),
            Part::Q | Part::N => (going.clone(), going),
            Part::R | Part::NR => (going, ended),
        };
        Ok(Self { part, rows, columns })
    }

    pub fn values(&self, model: &Model) -> Result<DMatrix<f64>> {
        if self.part.is_solved() { self.solved_values(model) } else { Ok(self.moves(model)) }
    }

    /// Only P and Q have a `power` other than 1.
    pub fn entries(
        &self,
        model: &Model,
        all_squares: bool,
        power: u64,
        exact: bool,
    ) -> Result<Entries> {
        if power == 1 {
            let fractions = exact.then(|| self.fractions(model)).transpose()?;
            return Ok(Entries { values: self.values(model)?, fractions });
        }
        let states = Self::new(model, Part::P, all_squares)?.rows;
        let own = |id| model.renumbered(&states, id);
        let row = |&from: &StateId| {
            let chances = model.chain().exact_row(source(model, from));
            Row::new(chances.into_iter().map(|(to, chance)| (own(to), chance)))
        };
        let chosen: Vec<_> = self.rows.iter().map(|&id| own(id)).collect();
        Transitions::new(states.iter().map(row).collect()).entries([&chosen, &chosen], power, exact)
    }

    fn moves(&self, model: &Model) -> DMatrix<f64> {
        let mut values = DMatrix::zeros(self.rows.len(), self.columns.len());
        for (row, &from) in self.rows.iter().enumerate() {
            let from = source(model, from);
            for (chance, link) in model.chain().moves(from) {
                let to = model.state(if model.end(from).is_none() { link.to() } else { from });
                if let Ok(column) = self.columns.binary_search_by_key(&to, |&id| model.state(id)) {
                    values[(row, column)] += chance;
                }
            }
        }
        // Chances that add up to 1 may miss it by a rounding.
        values.map(|chance: f64| if chance > 1.0 - 1e-15 { 1.0 } else { chance })
    }

    fn solved_values(&self, model: &Model) -> Result<DMatrix<f64>> {
        let mut values = DMatrix::zeros(self.rows.len(), self.columns.len());
        let fundamental = Fundamental::new(model.chain())?;
        for (place, &to) in self.columns.iter().enumerate() {
            let column = if self.part == Part::N {
                fundamental.column(to)?
            } else {
                fundamental.endings(to)?
            };
            for (row, &from) in self.rows.iter().enumerate() {
                let source = source(model, from);
                // N = I + QN, and a square where no marker rests has another's row of Q.
                let onward =
                    model.chain().moves(source).map(|(chance, link)| chance * column[link.to()]);
                values[(row, place)] = if source == from || self.part == Part::NR {
                    column[source]
                } else {
                    f64::from(from == to) + onward.sum::<f64>()
                };
            }
        }
        Ok(values)
    }

    /// The same values as fractions, a list of rows.
    pub fn fractions(&self, model: &Model) -> Result<Vec<Vec<RBig>>> {
        if !self.part.is_solved() {
            let row = |&from| {
                let mut chances = model.chain().exact_row(source(model, from));
                self.columns.iter().map(|to| chances.remove(to).unwrap_or_default()).collect()
            };
            return Ok(self.rows.iter().map(row).collect());
        }
        let odds = ExactOdds::new(model, 3 * self.columns.len())?;
        let column = |&to: &StateId| match self.part {
            Part::N => odds.rolls_from(to),
            _ => odds.exact.endings(|end| end == to),
        };
        let columns = bulk::try_map(&self.columns, column)?;
        let row = |&from: &StateId| {
            let source = source(model, from);
            // A borrowed row of N has its own square's 1 in place of the lender's.
            let is_borrowed = self.part == Part::N && from != source;
            let shift =
                |to| i8::from(to == from) - i8::from(to == source && model.end(to).is_none());
            let entry = |(&to, column): (&StateId, &Fractions)| {
                column.get(source) + RBig::from(if is_borrowed { shift(to) } else { 0 })
            };
            self.columns.iter().zip(&columns).map(entry).collect()
        };
        Ok(bulk::map(&self.rows, row))
    }
}

/// The state whose row `id` has: itself, unless no marker rests there.
fn source(model: &Model, id: StateId) -> StateId {
    let square = model.square(id);
    if model.board().holds_marker(square) { id } else { model.on(square) }
}
