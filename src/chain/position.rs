//! Where a marker is after some rolls.

use super::Chain;
use super::effort::Effort;
use super::odds::Odds;
use super::walk::NEGLIGIBLE;
use crate::Result;
use crate::board::Square;

/// The chance of each state after some rolls. A marker whose game has ended stays where it is.
#[derive(Clone, Debug)]
pub struct Spread {
    pub states: Vec<f64>,
}

impl Spread {
    pub fn new(chain: &Chain, from: usize) -> Self {
        let mut states = vec![0.0; chain.graph.len()];
        states[from] = 1.0;
        Self { states }
    }

    /// Rolls once, and says from how many states.
    pub fn roll(&mut self, chain: &Chain) -> usize {
        let graph = &chain.graph;
        let mut next = vec![0.0; graph.len()];
        let mut rolled = 0;
        for (state, &mass) in self.states.iter().enumerate().filter(|(_, mass)| **mass > NEGLIGIBLE)
        {
            if graph.live[state] {
                graph.moves(state).for_each(|(chance, link)| next[link.to()] += mass * chance);
                rolled += 1;
            } else {
                next[state] += mass;
            }
        }
        self.states = next;
        rolled
    }

    pub fn playing(&self, chain: &Chain) -> f64 {
        chain.graph.live_states().map(|state| self.states[state]).sum()
    }
}

impl Chain {
    /// Adds up values by state into values by square, from the first.
    pub fn by_square(&self, values: &[f64]) -> Vec<f64> {
        values.chunks(self.streaks).map(|square| square.iter().sum()).collect()
    }
}

impl Odds {
    /// The chance of each square, from the lowest, after a marker on `from` has made `rolls` rolls.
    pub fn position(&self, from: Square, rolls: u64) -> Result<Vec<f64>> {
        let (chain, from) = (&*self.chain, self.chain.checked(from)?);
        let counts = (rolls as f64).min(self.means(super::graph::Unit::Rolls)[from]);
        let mut allowance = Effort::default().allow(counts, 2.0 * chain.graph.len() as f64)?;
        let mut spread = Spread::new(chain, from);
        for _ in 0..rolls {
            match spread.roll(chain) {
                0 => break,
                rolled => allowance.spend(
                    (2 * chain.graph.len() + 3 * rolled * chain.graph.faces() + 100) as f64,
                )?,
            }
        }
        Ok(chain.by_square(&spread.states).into_iter().map(|chance| chance.min(1.0)).collect())
    }
}
