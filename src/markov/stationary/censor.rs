//! Grassmann, Taksar and Heyman's elimination, which never subtracts.
//!
//! The last state is *censored*: the chain is watched only while it is in the others, so a move
//! to it goes on at once to where it leads. That is repeated down to one state. Then, going up,
//! each state's weight is what flows in from below over its chance of going down.

use std::ops::Range;

use nalgebra::DMatrix;

use crate::Result;
use crate::markov::solve::front::Field;
use crate::markov::unbounded::{SAFE, Unbounded};
use crate::markov::{StateId, StochasticMatrix, heed_cancellation};

/// So many states are censored before the rest take their effect, in one product of matrices.
const BLOCK: usize = 32;

pub fn stationary(transitions: &StochasticMatrix, states: &[StateId]) -> Result<Vec<f64>> {
    let mut floats = Table::<f64>::new(transitions, states);
    floats.censor_in_blocks()?;
    if !floats.may_have_underflowed() {
        return Ok(floats.law());
    }
    let mut wide = Table::<Unbounded>::new(transitions, states);
    wide.censor(1..states.len())?;
    Ok(wide.law())
}

struct Table<T> {
    size: usize,
    /// Row after row. A censored state's row is scaled to add up to 1 below it, and has the sum
    /// that it had on the diagonal.
    cells: Vec<T>,
    /// By state, the lowest one that it or any above it is joined to. All cells before are 0.
    lowest: Vec<usize>,
}

impl<T: Field + From<f64> + Into<Unbounded>> Table<T> {
    fn new(transitions: &StochasticMatrix, states: &[StateId]) -> Self {
        let size = states.len();
        let mut places = vec![0; transitions.len()];
        for (place, &state) in states.iter().enumerate() {
            places[state] = place;
        }
        let mut cells = vec![T::ZERO; size * size];
        let mut lowest: Vec<_> = (0..size).collect();
        for (from, &state) in states.iter().enumerate() {
            for (to, chance) in transitions.row(state).chances() {
                let to = places[to];
                cells[from * size + to] = chance.into();
                lowest[from.max(to)] = lowest[from.max(to)].min(from.min(to));
            }
        }
        for state in (1..size).rev() {
            lowest[state - 1] = lowest[state - 1].min(lowest[state]);
        }
        Self { size, cells, lowest }
    }

    fn at(&self, from: usize, to: usize) -> T {
        self.cells[from * self.size + to]
    }

    /// Censors the states of `block`, but leaves alone the moves among the states below it.
    fn censor(&mut self, block: Range<usize>) -> Result<()> {
        for state in block.clone().rev() {
            heed_cancellation()?;
            let lowest = self.lowest[state];
            let (others, own) = self.cells.split_at_mut(state * self.size);
            let down = own[lowest..state].iter().fold(T::ZERO, |sum, &chance| sum + chance);
            let scale = down.inverse();
            for chance in &mut own[lowest..state] {
                *chance = *chance * scale;
            }
            own[state] = down;
            for (from, row) in others.chunks_exact_mut(self.size).enumerate().skip(lowest) {
                let first = if from < block.start { lowest.max(block.start) } else { lowest };
                let through = row[state];
                if through != T::ZERO {
                    for (chance, &onward) in row[first..state].iter_mut().zip(&own[first..state]) {
                        *chance = *chance + through * onward;
                    }
                }
            }
        }
        Ok(())
    }

    /// Weights can be further apart than floats reach, even where chances are not.
    fn law(&self) -> Vec<f64> {
        let mut weights = vec![Unbounded::ONE];
        for state in 1..self.size {
            let flows =
                (self.lowest[state]..state).map(|from| weights[from] * self.at(from, state).into());
            let inflow = flows.fold(Unbounded::ZERO, |sum, flow| sum + flow);
            weights.push(inflow * self.at(state, state).into().inverse());
        }
        let scale = weights.iter().fold(Unbounded::ZERO, |sum, &weight| sum + weight).inverse();
        weights.into_iter().map(|weight| (weight * scale).into()).collect()
    }
}

impl Table<f64> {
    fn censor_in_blocks(&mut self) -> Result<()> {
        for first in (1..self.size).step_by(BLOCK).rev() {
            let block = first..self.size.min(first + BLOCK);
            self.censor(block.clone())?;
            let rest = self.lowest[first]..first;
            // nalgebra keeps columns together, so it sees every matrix transposed.
            let size = self.size;
            let mut whole = DMatrix::from_vec(size, size, std::mem::take(&mut self.cells));
            let into = whole.view_range(block.clone(), rest.clone()).into_owned();
            let out_of = whole.view_range(rest.clone(), block).into_owned();
            whole.view_range_mut(rest.clone(), rest).gemm(1.0, &out_of, &into, 1.0);
            self.cells = whole.data.into();
        }
        Ok(())
    }

    /// Every product was of two cells that are still there.
    fn may_have_underflowed(&self) -> bool {
        let is_tiny = |chance: f64| chance != 0.0 && !(SAFE..2.0).contains(&chance);
        let has_tiny = |state: usize| {
            let mut others = self.lowest[state]..=state;
            others.any(|other| is_tiny(self.at(state, other)) || is_tiny(self.at(other, state)))
        };
        (1..self.size).any(has_tiny)
    }
}
