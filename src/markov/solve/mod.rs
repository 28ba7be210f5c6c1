//! Solves x = b + Qx on a chain's live states. Every mean and chance is such an x.

pub mod front;
mod gmres;
mod krylov;
mod stencil;

use super::absorbing::AbsorbingChain;
use super::effort::heed_cancellation;
use super::law::Law;
use super::state::StateId;
use super::unbounded::{SAFE, Unbounded};
use crate::{Error, Result};
use front::{Factors, MOST_STORED, Symbolic};
pub use gmres::gmres;
use krylov::Krylov;

/// Elimination is always chosen below this many multiplications,
const CHEAP: f64 = 2e8;
/// and never above this many.
const DEAR: f64 = 2e10;
/// A chance below this may have lost parts that underflowed.
pub const SMALLEST_SURE: f64 = 1e-290;

const TOO_LONG: &str = "this board's game is too long for a float to hold its chances";
const UNCERTIFIED: &str = "this board cannot be solved to nine digits: it has too many long jumps \
    to eliminate, and its game is too long for an iteration to settle";

#[derive(Debug)]
pub enum Solver {
    Direct(Factors<f64>),
    Unbounded(Factors<Unbounded>),
    Iterative(Krylov),
}

/// In multiplications.
pub fn elimination_work(chain: &AbsorbingChain) -> f64 {
    Symbolic::new(chain).work
}

impl Solver {
    /// Eliminates where the front is narrow; otherwise iterates, if the answer can be certified.
    pub fn new(chain: &AbsorbingChain) -> Result<Self> {
        let symbolic = Symbolic::new(chain);
        let is_dear = symbolic.work > CHEAP.max(60.0 * chain.link_count() as f64);
        let is_wide = is_dear || symbolic.stored > MOST_STORED;
        match is_wide.then(|| Krylov::new(chain, &symbolic)).flatten() {
            Some(krylov) => Ok(Self::Iterative(krylov)),
            None => Self::eliminate(chain, &symbolic),
        }
    }

    /// For many right-hand sides, or where tiny entries must be right too.
    pub fn direct(chain: &AbsorbingChain) -> Result<Self> {
        Self::eliminate(chain, &Symbolic::new(chain))
    }

    /// As [`Self::direct`], in unbounded floats where walks are so long that floats might underflow.
    pub fn precise(chain: &AbsorbingChain) -> Result<Self> {
        let direct = Self::direct(chain)?;
        if direct.steps(chain).iter().all(|steps| steps * SAFE < 1.0) {
            return Ok(direct);
        }
        let widened = |law: &Law| law.chances().iter().copied().map(Unbounded::from).collect();
        let laws = chain.laws().iter().map(widened).collect();
        Ok(Self::Unbounded(Factors::new(chain, laws, &Symbolic::new(chain))?))
    }

    #[cfg(test)]
    pub fn iterative(chain: &AbsorbingChain) -> Option<Self> {
        Krylov::new(chain, &Symbolic::new(chain)).map(Self::Iterative)
    }

    fn eliminate(chain: &AbsorbingChain, symbolic: &Symbolic) -> Result<Self> {
        if symbolic.work > DEAR || symbolic.stored > MOST_STORED {
            return Err(Error::refused(UNCERTIFIED));
        }
        let laws = chain.laws().iter().map(|law| law.chances().to_vec()).collect();
        Ok(Self::Direct(Factors::new(chain, laws, symbolic)?))
    }

    /// The expected number of steps from each state.
    pub fn steps(&self, chain: &AbsorbingChain) -> Vec<f64> {
        match self {
            Self::Iterative(krylov) => krylov.steps.clone(),
            Self::Direct(factors) => with_overflows(chain, factors.solve(chain, |_| 1.0)),
            Self::Unbounded(factors) => narrowed(factors.solve(chain, |_| 1.0.into())),
        }
    }

    /// `gains` must not be negative. An entry that a float cannot hold is infinite.
    pub fn solve(&self, chain: &AbsorbingChain, gains: &[f64]) -> Result<Vec<f64>> {
        heed_cancellation()?;
        let totals = match self {
            Self::Direct(factors) => Some(factors.solve(chain, |state| gains[state])),
            Self::Unbounded(factors) => {
                return Ok(narrowed(factors.solve(chain, |state| gains[state].into())));
            }
            Self::Iterative(krylov) => krylov.solve(chain, gains),
        };
        Ok(with_overflows(chain, totals.ok_or_else(|| Error::refused(UNCERTIFIED))?))
    }

    /// By state, the chance that a walk ends in one that `counts`.
    pub fn endings(
        &self,
        chain: &AbsorbingChain,
        counts: impl Fn(StateId) -> bool,
    ) -> Result<Vec<f64>> {
        let at_once = chain.expect(|_, link| f64::from(link.ends() && counts(link.to())));
        let mut chances = self.solve(chain, &at_once)?;
        // What is certain or impossible is decided on the links, so that it is exactly 1 or 0.
        // What is possible stays above 0, even where a float underflows.
        let can_end = |counted: bool| {
            let is_such_an_end = |state| !chain.is_live(state) && counts(state) == counted;
            let mut can: Vec<_> = chain.states().map(is_such_an_end).collect();
            chain.mark_backwards(&mut can);
            can
        };
        let possible = can_end(true);
        let avoidable = can_end(false);
        for state in chain.states() {
            chances[state] = match chances[state] {
                _ if !possible[state] => 0.0,
                _ if !avoidable[state] => 1.0,
                chance if chance.is_finite() => chance.clamp(f64::MIN_POSITIVE, 1.0),
                _ => return Err(Error::refused(TOO_LONG)),
            };
        }
        Ok(chances)
    }

    /// Beyond rounding, how far off a chance may be.
    pub fn error_of_a_chance(&self) -> f64 {
        match self {
            Self::Direct(_) | Self::Unbounded(_) => 0.0,
            Self::Iterative(_) => krylov::TOLERANCE,
        }
    }

    /// Below this, a chance has too few correct digits to divide by.
    pub fn smallest_sure_chance(&self) -> f64 {
        match self {
            Self::Direct(_) | Self::Unbounded(_) => SMALLEST_SURE,
            Self::Iterative(_) => 1e-3,
        }
    }
}

/// Makes infinite whatever leads to an overflow: a chance that underflowed to 0 may have hidden it.
fn with_overflows(chain: &AbsorbingChain, mut totals: Vec<f64>) -> Vec<f64> {
    if totals.iter().any(|total| !total.is_finite()) {
        let mut spoilt: Vec<_> = totals.iter().map(|total| !total.is_finite()).collect();
        chain.mark_backwards(&mut spoilt);
        for state in chain.states().filter(|&state| spoilt[state]) {
            totals[state] = f64::INFINITY;
        }
    }
    totals
}

fn narrowed(totals: Vec<Unbounded>) -> Vec<f64> {
    totals.into_iter().map(f64::from).collect()
}
