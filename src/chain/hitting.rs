//! From every state: the chance of coming to some states, and the mean steps that takes.

use dashu_ratio::RBig;

use super::MarkovChain;
use crate::Result;
use crate::markov::{Clock, Exact, Solution, StateId};

/// A figure for each state.
pub struct Unknowns {
    pub values: Vec<f64>,
    pub fractions: Option<Vec<RBig>>,
}

/// A walk that begins in a state to reach or to avoid is already there.
pub struct Hitting {
    pub chances: Unknowns,
    /// Infinite where the chance is below 1.
    pub means: Unknowns,
}

impl Unknowns {
    pub fn of(&self, state: StateId) -> (f64, Option<RBig>) {
        let fraction = self.fractions.as_ref().filter(|_| self.values[state].is_finite());
        (self.values[state], fraction.map(|fractions| fractions[state].clone()))
    }
}

impl MarkovChain {
    /// With fractions too, if they are `wanted` and can be afforded.
    pub(crate) fn hitting(
        &self,
        reach: &[StateId],
        avoid: Option<StateId>,
        wanted: bool,
    ) -> Result<Hitting> {
        let is_goal = |state| reach.contains(&state);
        let ends: Vec<_> = self
            .ids()
            .map(|state| (is_goal(state) || avoid == Some(state)).then_some(state))
            .collect();
        let solution =
            Solution::precise(self.transitions.stopped(&self.start, |state| ends[state]))?;
        let exact = wanted.then(|| Exact::new(solution.chain(), 2).ok()).flatten();
        let by_state = |solved: Option<Result<crate::markov::Fractions>>| {
            solved?.ok().map(|fractions| self.ids().map(|state| fractions.get(state)).collect())
        };
        let chances = solution.endings(is_goal)?;
        let misses = solution.endings(|end| !is_goal(end))?;
        let mean = |state: StateId| {
            if misses[state] > 0.0 { f64::INFINITY } else { solution.means(Clock::Steps)[state] }
        };
        Ok(Hitting {
            means: Unknowns {
                values: self.ids().map(mean).collect(),
                fractions: by_state(exact.as_ref().map(|exact| exact.means(Clock::Steps))),
            },
            chances: Unknowns {
                values: chances,
                fractions: by_state(exact.as_ref().map(|exact| exact.endings(is_goal))),
            },
        })
    }
}
