//! A walk until it first comes to one of some states, unless it comes to others before.

use dashu_ratio::RBig;

use super::chain::Clock;
use super::distribution::{Distribution, ROUNDING, Until};
use super::effort::Effort;
use super::exact::Exact;
use super::solution::Solution;
use super::solve::SMALLEST_SURE;
use super::state::StateId;
use super::transitions::{Row, Transitions};
use super::walk::{Stepper, Tick};
use crate::{Error, Result};

pub struct Passage {
    solution: Solution,
    origin: StateId,
    /// The one state that stands for all those to reach.
    goal: StateId,
    /// By state, the chance of success from there.
    chances: Vec<f64>,
}

/// The chance that a walk succeeds, and the mean steps of those that do.
pub struct Success<T> {
    pub chance: T,
    /// `None` if none does, or too few to measure.
    pub mean_steps: Option<T>,
}

impl Passage {
    /// `first` is the walk's first step. `reach` must not be empty.
    pub fn new(
        transitions: &Transitions,
        first: &Row,
        reach: &[StateId],
        avoid: &[StateId],
    ) -> Result<Self> {
        let goal = reach[0];
        let mut ends = vec![None; transitions.len()];
        for &state in avoid {
            ends[state] = Some(state);
        }
        for &state in reach {
            ends[state] = Some(goal);
        }
        let solution = Solution::precise(transitions.stopped(first, |state| ends[state]))?;
        let chances = solution.endings(|end| end == goal)?;
        Ok(Self { solution, origin: transitions.origin(), goal, chances })
    }

    /// With `within`, a walk that takes more steps fails.
    pub fn success(&self, within: Option<u64>) -> Result<Success<f64>> {
        let Some(most) = within else {
            let mean_steps = self.solution.mean_given(self.origin, Clock::Steps, &self.chances)?;
            return Ok(Success { chance: self.chances[self.origin], mean_steps });
        };
        let mut chance = 0.0;
        let mut steps = 0.0;
        for (step, tick) in (1..=most).zip(self.ticks(&self.stepper(), Until::Count(most))?) {
            let Tick { hit, going_on, .. } = tick?;
            chance += hit;
            steps += hit * step as f64;
            if going_on <= 1e-17 * chance {
                break;
            }
        }
        let floor = self.solution.chain().floor_of_chance(self.origin, self.goal, most);
        let mean_steps = (chance >= SMALLEST_SURE).then(|| steps / chance);
        Ok(Success { chance: chance.clamp(floor, 1.0), mean_steps })
    }

    pub fn exact_success(&self, within: Option<u64>) -> Result<Success<RBig>> {
        let Some(most) = within else {
            let exact = Exact::new(self.solution.chain(), 3)?;
            let chances = exact.endings(|end| end == self.goal)?;
            let mean_steps = exact.mean_given(self.origin, Clock::Steps, &chances)?;
            return Ok(Success { chance: chances.get(self.origin), mean_steps });
        };
        let mut chance = RBig::ZERO;
        let mut steps = RBig::ZERO;
        for (step, hit) in (1_u64..).zip(self.exact_distribution(most)?) {
            steps += &hit * RBig::from(step);
            chance += hit;
        }
        Ok(Success { mean_steps: (!chance.is_zero()).then(|| steps / &chance), chance })
    }

    /// The chance of success at each step. What remains is all the rest, failures too, and
    /// [`Until::Remaining`] is a share of the successes.
    pub fn distribution(&self, until: Until) -> Result<Distribution> {
        let success = self.chances[self.origin];
        let stepper = self.stepper();
        let mut ticks = self.ticks(&stepper, until)?;
        let mut hit = 0.0;
        let mut missed = 0.0;
        let mut going_on = 1.0;
        let mut distribution = Distribution::collect(until, || {
            let tick = ticks.next().unwrap_or(Ok(Tick { going_on: 0.0, ..Tick::BEGINNING }))?;
            hit += tick.hit;
            missed += tick.missed;
            going_on = tick.going_on;
            let to_come = if success > 0.0 { 1.0 - hit / success - ROUNDING } else { 0.0 };
            Ok((tick.hit, to_come))
        })?;
        distribution.remaining = if success > 0.0 { missed + going_on } else { 1.0 };
        Ok(distribution)
    }

    pub fn exact_distribution(&self, steps: u64) -> Result<Vec<RBig>> {
        self.solution.chain().exact_distribution(self.origin, Clock::Steps, steps, Some(self.goal))
    }

    fn stepper(&self) -> Stepper<'_> {
        self.solution.stepper(Clock::Steps, Some(self.goal))
    }

    /// What becomes of the walk at each step; nothing, if it can never stop.
    fn ticks<'a>(
        &self,
        stepper: &'a Stepper,
        until: Until,
    ) -> Result<impl Iterator<Item = Result<Tick>> + use<'a>> {
        let too_long =
            |_| Error::refused("the walk is too long to follow step by step in a few seconds");
        let chain = self.solution.chain();
        let mean = self.solution.means(Clock::Steps)[self.origin];
        let steps = until.counts(mean).min(40.0 * mean);
        let mut allowance =
            Effort::default().allow(steps, Stepper::cost(chain)).map_err(too_long)?;
        let mut walk = chain.is_live(self.origin).then(|| stepper.walk(self.origin));
        Ok(std::iter::from_fn(move || {
            Some(walk.as_mut()?.advance(&mut allowance).map_err(too_long))
        }))
    }
}
