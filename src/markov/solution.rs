//! A chain with its solver: the mean length from every state, and any other total over a walk.

use std::sync::Arc;

use super::absorbing::{AbsorbingChain, Clock, Link};
use super::distribution::{Distribution, Until};
use super::effort::Effort;
use super::solve::Solver;
use super::state::StateId;
use super::walk::Stepper;
use crate::Result;

#[derive(Debug)]
pub struct Solution {
    chain: Arc<AbsorbingChain>,
    solver: Solver,
    steps: Vec<f64>,
    /// `None` where every link takes a time of one.
    times: Option<Vec<f64>>,
}

impl Solution {
    pub fn new(chain: Arc<AbsorbingChain>) -> Result<Self> {
        Self::with(Solver::new(&chain)?, chain)
    }

    /// Slower on a tangled chain, but every figure that a float can hold has all its digits.
    pub fn precise(chain: Arc<AbsorbingChain>) -> Result<Self> {
        Self::with(Solver::precise(&chain)?, chain)
    }

    pub(super) fn with(solver: Solver, chain: Arc<AbsorbingChain>) -> Result<Self> {
        let time = || solver.solve(&chain, &chain.expect(|_, link| link.cost(Clock::Time).into()));
        let times = chain.has_link(|link| link.cost(Clock::Time) != 1).then(time).transpose()?;
        Ok(Self { steps: solver.steps(&chain), times, solver, chain })
    }

    pub fn chain(&self) -> &AbsorbingChain {
        &self.chain
    }

    pub fn clocks_differ(&self) -> bool {
        self.times.is_some()
    }

    /// By state. One that a float cannot hold is infinite.
    pub fn means(&self, clock: Clock) -> &[f64] {
        match (clock, &self.times) {
            (Clock::Time, Some(times)) => times,
            _ => &self.steps,
        }
    }

    pub fn longest(&self, clock: Clock) -> f64 {
        self.means(clock).iter().copied().fold(0.0, f64::max)
    }

    /// By state, the chance that a walk ends in one that `counts`.
    pub fn endings(&self, counts: impl Fn(StateId) -> bool) -> Result<Vec<f64>> {
        self.solver.endings(&self.chain, counts)
    }

    /// Beyond rounding, how far off those chances may be.
    pub fn error_of_a_chance(&self) -> f64 {
        self.solver.error_of_a_chance()
    }

    /// By state, the expected sum of `gain`, which is not negative, over the states stepped from.
    pub fn earned(&self, gain: impl Fn(StateId) -> f64) -> Result<Vec<f64>> {
        self.solver.solve(&self.chain, &self.chain.expect(|from, _| gain(from)))
    }

    fn total(&self, from: StateId, gain: impl Fn(StateId, Link) -> f64) -> Result<f64> {
        Ok(self.solver.solve(&self.chain, &self.chain.expect(gain))?[from])
    }

    /// The mean of the walks that end as `endings` counts; `None` if they are too few to measure.
    pub fn mean_given(&self, from: StateId, clock: Clock, endings: &[f64]) -> Result<Option<f64>> {
        if endings[from] < self.solver.smallest_sure_chance() {
            return Ok(None);
        }
        Ok(self.means_given(clock, endings)?[from])
    }

    /// The same by state.
    pub fn means_given(&self, clock: Clock, endings: &[f64]) -> Result<Vec<Option<f64>>> {
        let gains = self.chain.expect(|_, link| f64::from(link.cost(clock)) * endings[link.to()]);
        let least = self.solver.smallest_sure_chance();
        let mean = |(total, &chance): (f64, &f64)| (chance >= least).then(|| total / chance);
        Ok(self.solver.solve(&self.chain, &gains)?.into_iter().zip(endings).map(mean).collect())
    }

    pub fn variance(&self, from: StateId, clock: Clock) -> Result<f64> {
        let means = self.means(clock);
        let cost = |link: Link| f64::from(link.cost(clock));
        // Adding up each step's surprise cancels nothing, but needs the differences between
        // means. Where those drown in rounding, the spread is wide and the second moment is safe.
        if self.longest(clock) < 1e9 {
            let surprise = |state, link| cost(link) + means[link.to()] - means[state];
            return self.total(from, |state, link| surprise(state, link).powi(2));
        }
        let square =
            self.total(from, |_, link| cost(link) * (cost(link) + 2.0 * means[link.to()]))?;
        Ok(if square.is_finite() { (square - means[from].powi(2)).max(0.0) } else { square })
    }

    /// Its walks tell those that end in `target` from the others.
    pub fn stepper(&self, clock: Clock, target: Option<StateId>) -> Stepper<'_> {
        Stepper::new(&self.chain, clock, target, Some(self.means(clock)))
    }

    pub fn distribution(
        &self,
        from: StateId,
        clock: Clock,
        until: Until,
        effort: &Effort,
    ) -> Result<Distribution> {
        if !self.chain.is_live(from) {
            return Ok(Distribution::default());
        }
        let counts = until.counts(self.means(clock)[from]);
        let mut allowance = effort.allow(counts, Stepper::cost(&self.chain))?;
        let stepper = self.stepper(clock, None);
        let mut walk = stepper.walk(from);
        Distribution::collect(until, || {
            walk.advance(&mut allowance).map(|tick| (tick.ended(), tick.going_on))
        })
    }
}
