//! The fundamental matrix N = (I − Q)⁻¹, a column at a time.

use super::absorbing::AbsorbingChain;
use super::solve::Solver;
use super::state::StateId;
use crate::Result;
use crate::base::bulk;

pub struct Fundamental<'a> {
    chain: &'a AbsorbingChain,
    solver: Solver,
}

/// Where the walks from one state go. Both are by state.
pub struct Occupancy {
    /// The expected steps taken from it: a row of N.
    pub steps: Vec<f64>,
    /// The chance of ever being in it.
    pub hits: Vec<f64>,
}

impl<'a> Fundamental<'a> {
    pub fn new(chain: &'a AbsorbingChain) -> Result<Self> {
        Ok(Self { chain, solver: Solver::direct(chain)? })
    }

    /// The expected steps taken from `state`, by where the walk begins.
    pub fn column(&self, state: StateId) -> Result<Vec<f64>> {
        let mut gains = vec![0.0; self.chain.len()];
        gains[state] = 1.0;
        self.solver.solve(self.chain, &gains)
    }

    /// A column of NR: the chance of ending in `state`, by where the walk begins.
    pub fn endings(&self, state: StateId) -> Result<Vec<f64>> {
        self.solver.endings(self.chain, |end| end == state)
    }

    pub fn occupancy(&self, from: StateId) -> Result<Occupancy> {
        let entry = |&state: &StateId| {
            if self.chain.is_live(state) {
                self.column(state).map(|column| (column[from], column[from] / column[state]))
            } else {
                Ok((0.0, 0.0))
            }
        };
        let entries = bulk::try_map(&Vec::from_iter(self.chain.states()), entry)?;
        let (steps, mut hits): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        for state in self.chain.live_states() {
            for (chance, link) in self.chain.moves(state).filter(|(_, link)| link.ends()) {
                hits[link.to()] += steps[state] * chance;
            }
        }
        hits[from] = 1.0;
        Ok(Occupancy { steps, hits })
    }
}
