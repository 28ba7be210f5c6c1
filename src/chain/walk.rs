//! One random walk on a chain, and its visits to each state.

use rand::Rng;
use rand::rngs::ChaCha8Rng;

use super::MarkovChain;
use crate::base::alias::Alias;
use crate::base::random::stream;
use crate::markov::{Row, StateId};

pub struct Walker {
    /// A table for each state, and then one for the start.
    moves: Alias<StateId>,
    random: ChaCha8Rng,
    pub at: StateId,
    pub steps: u64,
    /// By state, the steps that ended there.
    pub visits: Vec<u64>,
}

impl Walker {
    pub fn new(chain: &MarkovChain, seed: u64) -> Self {
        let rows = chain.transitions.rows().iter().chain([&chain.start]);
        let lists: Vec<_> = rows.map(|row: &Row| row.chances().collect()).collect();
        let moves = Alias::new(&lists);
        let mut random = stream(seed, 0);
        let at = moves.draw(chain.len(), random.next_u64());
        Self { moves, random, at, steps: 0, visits: vec![0; chain.len()] }
    }

    pub fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            self.at = self.moves.draw(self.at.index(), self.random.next_u64());
            self.visits[self.at] += 1;
        }
        self.steps += steps;
    }

    /// From the start again. The steps and the visits go on being counted.
    pub fn begin_again(&mut self) {
        self.at = self.moves.draw(self.visits.len(), self.random.next_u64());
    }

    /// Of the time so far.
    pub fn share(&self, state: StateId) -> f64 {
        self.visits[state] as f64 / self.steps.max(1) as f64
    }
}
