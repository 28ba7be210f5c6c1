//! A question with a yes or a no, as a chain that stops at the link that decides it.

use dashu_ratio::RBig;

use super::chain::{Chain, Clock};
use super::effort::Effort;
use super::equation::Equation;
use super::exact::{Exact, Fractions};
use super::solve::Solver;
use super::state::StateId;
use super::walk::Stepper;
use crate::Result;

pub struct Trial {
    chain: Chain,
    yes: StateId,
}

/// A chance, and how far off it may be beyond the rounding of its last digits.
#[derive(Clone, Copy, Debug)]
pub struct Bounded {
    pub chance: f64,
    pub error: f64,
}

impl Trial {
    /// `verdict` is given a state and the place of a link in its row. A walk that ends without
    /// one counts as a no.
    pub fn new(chain: &Chain, mut verdict: impl FnMut(StateId, usize) -> Option<bool>) -> Self {
        let no = StateId::new(chain.len());
        let yes = StateId::new(chain.len() + 1);
        let end =
            |state, branch| verdict(state, branch).map(|is_yes| if is_yes { yes } else { no });
        Self { chain: chain.stopped(2, end), yes }
    }

    pub fn chance(&self, from: StateId) -> Result<Bounded> {
        let solver = Solver::new(&self.chain)?;
        let chance = solver.endings(&self.chain, |end| end == self.yes)?[from];
        Ok(Bounded { chance, error: solver.error_of_a_chance() })
    }

    /// Of a yes within `steps` steps from the live state `from`, where a walk takes about `mean`.
    pub fn chance_within(&self, from: StateId, steps: u64, mean: f64) -> Result<Bounded> {
        let cost = Stepper::cost(&self.chain);
        let mut allowance = Effort::default().allow(mean.min(steps as f64), cost)?;
        let stepper = Stepper::new(&self.chain, Clock::Steps, Some(self.yes), None);
        let mut walk = stepper.walk(from);
        let mut chance = 0.0;
        let mut error = 0.0;
        for _ in 0..steps {
            let tick = walk.advance(&mut allowance)?;
            chance += tick.hit;
            error += chance * f64::EPSILON;
            if tick.going_on <= 1e-17 * chance {
                break;
            }
        }
        let floor = self.chain.floor_of_chance(from, self.yes, steps);
        Ok(Bounded { chance: chance.clamp(floor, 1.0), error })
    }

    /// By state.
    pub fn chances(&self) -> Result<Vec<f64>> {
        Solver::new(&self.chain)?.endings(&self.chain, |end| end == self.yes)
    }

    pub fn exact_chances(&self) -> Result<Fractions> {
        Exact::new(&self.chain, 1)?.endings(|end| end == self.yes)
    }

    pub fn exact_chance(&self, from: StateId) -> Result<RBig> {
        Ok(self.exact_chances()?.get(from))
    }

    pub fn exact_chance_within(&self, from: StateId, steps: u64) -> Result<RBig> {
        let chances = self.chain.exact_distribution(from, Clock::Steps, steps, Some(self.yes))?;
        Ok(chances.into_iter().fold(RBig::ZERO, |sum, chance| sum + chance))
    }

    /// The first-step equation of the chance from `state`, with the decided walks put in.
    pub fn equation(&self, state: StateId) -> Equation {
        let terms = self.chain.exact_row(state);
        let constant = terms.get(&self.yes).cloned().unwrap_or_default();
        Equation { constant, terms }.without_ends(&self.chain)
    }
}
