//! How often a marker rests on each square, and whether it ever does.

use rayon::prelude::*;

use super::Chain;
use super::graph::Graph;
use super::odds::{Odds, chances_of};
use super::solve::Solver;
use crate::Result;
use crate::board::Square;
use crate::limits::DETAILED_STATES;
use crate::rules::State;

/// One square's part in a marker's game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Visits {
    /// The expected number of rolls made from the square.
    pub rolls: f64,
    /// The chance of ever resting on it.
    pub hit_probability: f64,
}

/// The fundamental matrix N = (I − Q)⁻¹, a column at a time.
pub struct Fundamental<'a> {
    graph: &'a Graph,
    solver: Solver,
}

impl<'a> Fundamental<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        Ok(Self { graph, solver: Solver::direct(graph)? })
    }

    /// The expected rolls made from `state`, by where the marker begins.
    pub fn column(&self, state: usize) -> Result<Vec<f64>> {
        let mut gains = vec![0.0; self.graph.len()];
        gains[state] = 1.0;
        self.solver.solve(self.graph, &gains)
    }

    /// A column of NR: the chance that the game ends in `state`, by where the marker begins.
    pub fn endings(&self, state: usize) -> Result<Vec<f64>> {
        let mut chances = chances_of(self.graph, &self.solver, |link| link.to() == state)?;
        chances[state] = 1.0;
        Ok(chances)
    }

    /// The expected rolls made from each state, by a marker that begins on `from`; and the
    /// chance that it is ever in each.
    pub fn row(&self, from: usize) -> Result<(Vec<f64>, Vec<f64>)> {
        let entry = |state| match self.graph.live[state] {
            true => self.column(state).map(|column| (column[from], column[from] / column[state])),
            false => Ok((0.0, 0.0)),
        };
        let entries: Vec<_> =
            (0..self.graph.len()).into_par_iter().map(entry).collect::<Result<_>>()?;
        let (rolls, mut hits): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        for state in self.graph.live_states() {
            for (chance, link) in self.graph.moves(state).filter(|(_, link)| link.ends()) {
                hits[link.to()] += rolls[state] * chance;
            }
        }
        hits[from] = 1.0;
        Ok((rolls, hits))
    }
}

impl Chain {
    /// Refuses a board too large for work that takes a solve for every state.
    pub fn require_detailed(&self) -> Result<()> {
        DETAILED_STATES.check(self.graph.live_states().count() as f64)
    }

    /// The graph that is won by resting on `square`, with any streak.
    pub(super) fn resting_on(&self, square: Square) -> Graph {
        self.graph.stopped(|state, face| {
            (self.state(self.graph.row(state)[face].to()).square == square).then_some(true)
        })
    }
}

impl Odds {
    /// The visits to each square, from the lowest, of a marker that starts on `from`.
    pub fn visits(&self, from: Square) -> Result<Vec<Visits>> {
        let (chain, from) = (&*self.chain, self.chain.checked(from)?);
        chain.require_detailed()?;
        let (rolls, hits) = Fundamental::new(&chain.graph)?.row(from)?;
        let visits = |(offset, rolls): (usize, f64)| {
            let square = chain.board.first + offset as Square;
            let hit = match hits[chain.index(State::on(square))] {
                _ if square == chain.state(from).square => 1.0,
                // The states of one square are not exclusive, so their chances cannot be added.
                _ if chain.streaks > 1 && chain.graph.live[from] => {
                    chain.resting_on(square).chance_to_win(from)?.chance
                }
                hit => hit,
            };
            Ok(Visits {
                rolls,
                hit_probability: if hit.is_finite() { hit.min(1.0) } else { f64::NAN },
            })
        };
        chain.by_square(&rolls).into_par_iter().enumerate().map(visits).collect()
    }
}
