//! One marker's figures as fractions.

use dashu_ratio::RBig;

use super::length::Unit;
use crate::Result;
use crate::base::bulk;
use crate::board::model::Model;
use crate::board::rules::End;
use crate::markov::{Exact, Fractions, StateId};

/// A board, ready to be solved in fractions.
pub struct ExactOdds<'a> {
    model: &'a Model,
    exact: Exact<'a>,
}

/// Of a length, as in [`super::Length`].
#[derive(Clone)]
pub struct Moments {
    pub mean: RBig,
    pub mean_if_won: Option<RBig>,
    pub variance: RBig,
}

/// As [`super::Visits`].
pub struct ExactVisits {
    pub rolls: RBig,
    pub hit_probability: RBig,
}

impl<'a> ExactOdds<'a> {
    /// Refuses if `solves` solves would take too long.
    pub fn new(model: &'a Model, solves: usize) -> Result<Self> {
        model.require_detailed()?;
        Ok(Self { model, exact: Exact::new(model.chain(), solves)? })
    }

    pub fn means(&self, unit: Unit) -> Result<Fractions> {
        self.exact.means(unit.clock())
    }

    /// The chance of ending in this way.
    pub fn chances(&self, end: End) -> Result<Fractions> {
        self.exact.endings(|id| self.model.end(id) == Some(end))
    }

    /// The expected rolls made from `state`.
    pub fn rolls_from(&self, state: StateId) -> Result<Fractions> {
        self.exact.steps_from(|id| id == state)
    }

    /// `means` are those in `unit`, and `wins` the chances of [`End::Win`].
    pub fn moments(
        &self,
        from: StateId,
        unit: Unit,
        means: &Fractions,
        wins: &Fractions,
    ) -> Result<Moments> {
        let mean = means.get(from);
        let mean_if_won = if self.model.has_outs() {
            self.exact.mean_given(from, unit.clock(), wins)?
        } else {
            Some(mean.clone())
        };
        Ok(Moments { mean, mean_if_won, variance: self.exact.variance(from, unit.clock(), means)? })
    }

    /// For each square, from the lowest.
    pub fn visits(&self, from: StateId) -> Result<Vec<ExactVisits>> {
        let model = self.model;
        let visits = |square| {
            let rolls = self.exact.steps_from(|id| model.square(id) == square)?.get(from);
            let hit_probability = if square == model.square(from) {
                RBig::ONE
            } else {
                model.resting_on(from, square).exact_success(None)?.chance
            };
            Ok(ExactVisits { rolls, hit_probability })
        };
        bulk::try_map(&Vec::from_iter(model.board().squares()), |&square| visits(square))
    }
}

/// The chance of ending at each of the first `counts` counts.
pub fn distribution(model: &Model, from: StateId, unit: Unit, counts: u64) -> Result<Vec<RBig>> {
    model.require_detailed()?;
    model.chain().exact_distribution(from, unit.clock(), counts, None)
}

/// The chance of each square, from the lowest, after `rolls` rolls.
pub fn position(model: &Model, from: StateId, rolls: u64) -> Result<Vec<RBig>> {
    model.require_detailed()?;
    let spread = model.chain().exact_spread(from, rolls)?;
    Ok(model.by_square(|id| spread.get(id)))
}
