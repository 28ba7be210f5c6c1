//! For fronts too wide to eliminate: GMRES on the returns, with one sweep as its operator.
//!
//! Given values for the returns, a sweep from the top works out every state, the returns among
//! them. So the returns solve y = c + Sy, a far smaller system in which all that goes up is done.
//! GMRES's answer is trusted only by its true residual: a walk meets that once a step, so the error
//! is at most the mean steps times it.

use nalgebra::DVector;

use super::front::{Symbolic, room_to_sweep};
use super::gmres::gmres;
use super::stencil::Stencil;
use crate::markov::absorbing::AbsorbingChain;
use crate::markov::effort::heed_cancellation;
use crate::markov::state::StateId;

/// The certified error, relative to the largest entry.
pub const TOLERANCE: f64 = 9e-10;
/// The most links to visit in one solve.
const MOST_WORK: usize = 6_000_000_000;

#[derive(Debug)]
pub struct Krylov {
    returns: Vec<StateId>,
    stencil: Stencil,
    pub steps: Vec<f64>,
}

impl Krylov {
    /// `None` if the expected steps cannot be certified.
    pub fn new(chain: &AbsorbingChain, symbolic: &Symbolic) -> Option<Self> {
        let returns = chain.states().filter(|&state| symbolic.is_return[state]).collect();
        let stencil = Stencil::new(chain, symbolic.stays.clone());
        let mut krylov = Self { returns, stencil, steps: Vec::new() };
        // For m = 1 + Qm, the relative error is at most the largest residual.
        let ones = chain.states().map(|state| chain.is_live(state).into()).collect();
        krylov.steps = krylov.refine(chain, ones, |_| TOLERANCE)?;
        Some(krylov)
    }

    pub fn solve(&self, chain: &AbsorbingChain, gains: &[f64]) -> Option<Vec<f64>> {
        let longest = largest(&self.steps);
        let least_scale = largest(gains);
        let allowed = |totals: &[f64]| TOLERANCE * largest(totals).max(least_scale) / longest;
        self.refine(chain, gains.to_vec(), allowed)
    }

    /// Adds corrections until the residual, at first the gains, is `allowed`, or stops falling.
    fn refine(
        &self,
        chain: &AbsorbingChain,
        mut residual: Vec<f64>,
        allowed: impl Fn(&[f64]) -> f64,
    ) -> Option<Vec<f64>> {
        let mut totals = Vec::new();
        let mut sweeps_left = (MOST_WORK / chain.link_count()).min(20_000);
        let mut stalls = 0;
        loop {
            let before = largest(&residual);
            let mut correction =
                self.correction(chain, &residual, &allowed, &totals, &mut sweeps_left);
            for state in chain.live_states() {
                // Differences keep the residual's digits where the totals are large and alike.
                let drift = chain
                    .moves(state)
                    .map(|(chance, link)| chance * (correction[link.to()] - correction[state]));
                residual[state] += drift.sum::<f64>();
            }
            correction.truncate(chain.len());
            for (correction, total) in correction.iter_mut().zip(&totals) {
                *correction += total;
            }
            totals = correction;
            let after = largest(&residual);
            if after <= allowed(&totals) && after.is_finite() {
                for total in &mut totals {
                    *total = total.max(0.0);
                }
                return Some(totals);
            }
            stalls += usize::from(after > 0.9 * before);
            if stalls > 2 || sweeps_left == 0 || !after.is_finite() || heed_cancellation().is_err()
            {
                return None;
            }
        }
    }

    /// One cycle. The residual on the returns bounds the residual on every state.
    fn correction(
        &self,
        chain: &AbsorbingChain,
        gains: &[f64],
        allowed: impl Fn(&[f64]) -> f64,
        known: &[f64],
        sweeps_left: &mut usize,
    ) -> Vec<f64> {
        let mut totals = room_to_sweep(chain);
        let zeros = DVector::zeros(self.returns.len());
        let first = self.apply(chain, &zeros, |state| gains[state], &mut totals);
        *sweeps_left = sweeps_left.saturating_sub(1);
        let guess = gmres(&first, allowed(known).max(allowed(&totals)), |returns| {
            *sweeps_left = sweeps_left.checked_sub(1)?;
            Some(self.apply(chain, returns, |_| 0.0, &mut totals))
        });
        self.apply(chain, &guess, |state| gains[state], &mut totals);
        for state in chain.states().filter(|&state| !chain.is_live(state)) {
            totals[state] = 0.0;
        }
        totals
    }

    /// What the returns come to after a sweep that took them to be `guess`.
    fn apply(
        &self,
        chain: &AbsorbingChain,
        guess: &DVector<f64>,
        gain: impl Fn(StateId) -> f64,
        totals: &mut [f64],
    ) -> DVector<f64> {
        for (&state, &value) in self.returns.iter().zip(guess.as_slice()) {
            totals[state] = value;
        }
        self.stencil.sweep(chain, gain, totals);
        DVector::from_iterator(self.returns.len(), self.returns.iter().map(|&state| totals[state]))
    }
}

/// The largest magnitude; infinite if anything is not a number.
fn largest(values: &[f64]) -> f64 {
    values
        .iter()
        .fold(0.0, |most, value| if value.is_nan() { f64::INFINITY } else { value.abs().max(most) })
}
