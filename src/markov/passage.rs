//! First passage: whether a walk comes to its goal before it ends in any other way, and when.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::absorbing::{AbsorbingChain, Clock};
use super::distribution::{Distribution, ROUNDING, Until};
use super::effort::Effort;
use super::equation::Equation;
use super::exact::{Exact, Fractions};
use super::solution::Solution;
use super::solve::{SMALLEST_SURE, Solver};
use super::state::StateId;
use super::stochastic::{Row, StochasticMatrix};
use super::walk::{Stepper, Tick};
use crate::{Error, Result};

/// A chain that stops at the link that decides the question.
pub struct Passage {
    chain: Arc<AbsorbingChain>,
    pub from: StateId,
    /// Ascending. Every link that succeeds leads to the first of them.
    goals: Vec<StateId>,
    /// About the steps that a walk takes, to tell beforehand what following it will cost.
    pub mean: f64,
    /// It gives the mean steps, and lets a geometric tail be recognised. A passage on a chain that
    /// may have a million states goes without.
    solution: Option<Solution>,
}

pub struct Success<T> {
    pub chance: T,
    /// How far off the chance may be, beyond the rounding of its last digits.
    pub error: f64,
    /// Of the walks that succeed. `None` if they are too few to measure, or there is no solution.
    pub mean_steps: Option<T>,
}

impl Passage {
    /// `verdict` is given a state and the place of a link in its row. A walk that ends without
    /// one fails.
    pub fn by_links(
        chain: &AbsorbingChain,
        from: StateId,
        mut verdict: impl FnMut(StateId, usize) -> Option<bool>,
    ) -> Self {
        let no = StateId::new(chain.len());
        let yes = StateId::new(chain.len() + 1);
        let end =
            |state, branch| verdict(state, branch).map(|is_yes| if is_yes { yes } else { no });
        let chain = chain.stopped(2, end).into();
        Self { chain, from, goals: vec![yes], mean: f64::INFINITY, solution: None }
    }

    /// To one of `reach` before any of `avoid`, for a walk whose first step is `first`.
    pub fn by_states(
        transitions: &StochasticMatrix,
        first: &Row,
        reach: &[StateId],
        avoid: &[StateId],
    ) -> Result<Self> {
        let from = transitions.origin();
        let mut goals = reach.to_vec();
        goals.sort_unstable();
        let mut ends = vec![None; transitions.len()];
        for &state in avoid {
            ends[state] = Some(state);
        }
        for &state in reach {
            ends[state] = Some(goals[0]);
        }
        let chain = Arc::new(transitions.stopped(first, |state| ends[state]));
        let solution = Solution::precise(chain.clone())?;
        let mean = solution.means(Clock::Steps)[from];
        Ok(Self { chain, from, goals, mean, solution: Some(solution) })
    }

    pub fn goal(&self) -> StateId {
        self.goals.first().copied().unwrap_or(self.from)
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.goals.binary_search(&state).is_ok()
    }

    /// By state, the chance of success from there; and how far off those may be.
    pub fn chances(&self) -> Result<(Vec<f64>, f64)> {
        if let Some(solution) = &self.solution {
            return Ok((solution.endings(|end| self.is_goal(end))?, 0.0));
        }
        let solver = Solver::new(&self.chain)?;
        Ok((solver.endings(&self.chain, |end| self.is_goal(end))?, solver.error_of_a_chance()))
    }

    pub fn exact_chances(&self) -> Result<Fractions> {
        Exact::new(&self.chain, 1)?.endings(|end| self.is_goal(end))
    }

    /// By state, the mean steps to the goal, which is infinite if a walk can fail.
    pub fn means(&self) -> Result<Vec<f64>> {
        let Some(solution) = &self.solution else { return Ok(Vec::new()) };
        let failures = solution.endings(|end| !self.is_goal(end))?;
        let mean = |(&mean, failure)| if failure > 0.0 { f64::INFINITY } else { mean };
        Ok(solution.means(Clock::Steps).iter().zip(failures).map(mean).collect())
    }

    /// By state, the mean steps to any end.
    pub fn exact_means(&self) -> Result<Fractions> {
        Exact::new(&self.chain, 1)?.means(Clock::Steps)
    }

    /// The answer, with no solve, where the walk is over already or can never stop.
    fn settled<T: From<u8>>(&self) -> Option<Success<T>> {
        let chance = u8::from(self.is_goal(self.from)).into();
        (!self.chain.is_live(self.from)).then_some(Success { chance, error: 0.0, mean_steps: None })
    }

    /// With `within`, a walk that takes more steps fails.
    pub fn success(&self, within: Option<u64>, effort: &Effort) -> Result<Success<f64>> {
        if let Some(settled) = self.settled() {
            return Ok(settled);
        }
        let Some(most) = within else {
            let (chances, error) = self.chances()?;
            let mean_steps = match &self.solution {
                Some(solution) => solution.mean_given(self.from, Clock::Steps, &chances)?,
                None => None,
            };
            return Ok(Success { chance: chances[self.from], error, mean_steps });
        };
        let mut chance = 0.0;
        let mut error = 0.0;
        let mut steps = 0.0;
        let stepper = self.stepper();
        for (step, tick) in
            (1..=most).zip(self.ticks(&stepper, self.mean.min(most as f64), effort)?)
        {
            let Tick { hit, going_on, .. } = tick?;
            chance += hit;
            error += chance * f64::EPSILON;
            steps += hit * step as f64;
            if going_on <= 1e-17 * chance {
                break;
            }
        }
        let floor = self.chain.floor_of_chance(self.from, self.goal(), most);
        let mean_steps =
            (chance >= SMALLEST_SURE && self.solution.is_some()).then(|| steps / chance);
        Ok(Success { chance: chance.clamp(floor, 1.0), error, mean_steps })
    }

    pub fn exact_success(&self, within: Option<u64>) -> Result<Success<RBig>> {
        if let Some(settled) = self.settled() {
            return Ok(settled);
        }
        let Some(most) = within else {
            let exact = Exact::new(&self.chain, if self.solution.is_some() { 3 } else { 1 })?;
            let chances = exact.endings(|end| self.is_goal(end))?;
            let mean_steps = match self.solution {
                Some(_) => exact.mean_given(self.from, Clock::Steps, &chances)?,
                None => None,
            };
            return Ok(Success { chance: chances.get(self.from), error: 0.0, mean_steps });
        };
        let mut chance = RBig::ZERO;
        let mut steps = RBig::ZERO;
        for (step, hit) in (1_u64..).zip(self.exact_distribution(most)?) {
            steps += &hit * RBig::from(step);
            chance += hit;
        }
        let mean_steps = (!chance.is_zero() && self.solution.is_some()).then(|| steps / &chance);
        Ok(Success { mean_steps, error: 0.0, chance })
    }

    /// [`Self::success`] from each of the first `count` states. One that is decided has taken no step.
    pub fn successes(
        &mut self,
        count: usize,
        within: Option<u64>,
        effort: &Effort,
    ) -> Result<Vec<Success<f64>>> {
        let (Some(solution), None) = (&self.solution, within) else {
            let effort = effort.scaled(1.0 / count as f64);
            return self.each_start(count, |passage| passage.success(within, &effort));
        };
        let (chances, error) = self.chances()?;
        let means = solution.means_given(Clock::Steps, &chances)?;
        self.each_start(count, |it| {
            Ok(Success { chance: chances[it.from], error, mean_steps: means[it.from] })
        })
    }

    pub fn exact_successes(
        &mut self,
        count: usize,
        within: Option<u64>,
    ) -> Result<Vec<Success<RBig>>> {
        if within.is_some() {
            return self.each_start(count, |passage| passage.exact_success(within));
        }
        let chain = self.chain.clone();
        let exact = Exact::new(&chain, 3)?;
        let chances = exact.endings(|end| self.is_goal(end))?;
        let mean = exact.means_given(Clock::Steps, &chances)?;
        self.each_start(count, |it| {
            Ok(Success { chance: chances.get(it.from), error: 0.0, mean_steps: mean(it.from) })
        })
    }

    fn each_start<T: From<u8>>(
        &mut self,
        count: usize,
        success: impl Fn(&Self) -> Result<Success<T>>,
    ) -> Result<Vec<Success<T>>> {
        let mut all = Vec::new();
        for from in (0..count).map(StateId::new) {
            self.from = from;
            self.mean = self.solution.as_ref().map_or(self.mean, |it| it.means(Clock::Steps)[from]);
            let mean_steps = self.is_goal(from).then(|| 0.into());
            all.push(match self.settled() {
                Some(settled) => Success { mean_steps, ..settled },
                None => success(self)?,
            });
        }
        Ok(all)
    }

    /// The chance of success at each step. What remains is all the rest, failures too, and
    /// [`Until::Remaining`] is a share of the successes.
    pub fn distribution(&self, until: Until, effort: &Effort) -> Result<Distribution> {
        let success = self.chances()?.0[self.from];
        let stepper = self.stepper();
        let mut ticks =
            self.ticks(&stepper, until.counts(self.mean).min(40.0 * self.mean), effort)?;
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
        self.chain.exact_distribution(self.from, Clock::Steps, steps, Some(self.goal()))
    }

    /// The first-step equation of the chance from `state`, with the decided walks put in.
    pub fn equation(&self, state: StateId) -> Equation {
        let terms = self.chain.exact_row(state);
        let constant = terms.get(&self.goal()).cloned().unwrap_or_default();
        Equation { constant, terms }.without_ends(&self.chain)
    }

    fn stepper(&self) -> Stepper<'_> {
        let means = self.solution.as_ref().map(|solution| solution.means(Clock::Steps));
        Stepper::new(&self.chain, Clock::Steps, Some(self.goal()), means)
    }

    /// What becomes of the walk at each of about so many `steps`; nothing, if it can never stop.
    fn ticks<'a>(
        &self,
        stepper: &'a Stepper,
        steps: f64,
        effort: &Effort,
    ) -> Result<impl Iterator<Item = Result<Tick>> + use<'a>> {
        let is_a_game = self.solution.is_none();
        let reworded = move |error| match is_a_game {
            true => error,
            false => Error::refused("the walk is too long to follow step by step in a few seconds"),
        };
        let mut allowance = effort.allow(steps, Stepper::cost(&self.chain)).map_err(reworded)?;
        let mut walk = self.chain.is_live(self.from).then(|| stepper.walk(self.from));
        Ok(std::iter::from_fn(move || {
            Some(walk.as_mut()?.advance(&mut allowance).map_err(reworded))
        }))
    }
}
