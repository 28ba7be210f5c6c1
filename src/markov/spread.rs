//! Where a walk is after some steps.

use super::absorbing::AbsorbingChain;
use super::effort::Allowance;
use super::state::StateId;
use super::walk::NEGLIGIBLE;
use crate::Result;

/// A walk that has ended stays where it is.
pub struct Spread<'a> {
    chain: &'a AbsorbingChain,
    /// By state.
    pub chances: Vec<f64>,
}

impl<'a> Spread<'a> {
    pub fn new(chain: &'a AbsorbingChain, from: StateId) -> Self {
        let mut chances = vec![0.0; chain.len()];
        chances[from] = 1.0;
        Self { chain, chances }
    }

    /// Takes one step. Gives whether any walk was still going on.
    pub fn step(&mut self, allowance: &mut Allowance) -> Result<bool> {
        let chain = self.chain;
        let mut next = vec![0.0; chain.len()];
        let mut links = 0;
        for (state, &mass) in chain.states().zip(&self.chances) {
            if mass > NEGLIGIBLE && chain.is_live(state) {
                for (chance, link) in chain.moves(state) {
                    next[link.to()] += mass * chance;
                }
                links += chain.links(state).len();
            } else if mass > NEGLIGIBLE {
                next[state] += mass;
            }
        }
        self.chances = next;
        allowance.spend((2 * chain.len() + 3 * links + 100) as f64)?;
        Ok(links > 0)
    }

    pub fn going_on(&self) -> f64 {
        self.chain.live_states().map(|state| self.chances[state]).sum()
    }

    /// Added up, since one less the rest would leave rounding where there is nothing.
    pub fn ended(&self) -> f64 {
        let ends = self.chain.states().filter(|&state| !self.chain.is_live(state));
        ends.map(|state| self.chances[state]).sum()
    }
}
