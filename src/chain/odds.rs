//! A solved board: the means and the chance to win from every state.

use std::sync::Arc;

use super::graph::{Graph, Link, Unit};
use super::solve::Solver;
use super::{Chain, End};
use crate::Result;
use crate::board::{Board, Square};

/// A board's Markov chain, solved. Every question about the board is a method of this.
///
/// A square on which no marker can rest stands for the square that it leads to.
#[derive(Debug)]
pub struct Odds {
    pub(crate) chain: Arc<Chain>,
    pub(crate) solver: Solver,
    pub(super) rolls: Vec<f64>,
    /// `None` where every turn is one roll.
    pub(super) turns: Option<Vec<f64>>,
    /// `None` where every game is won.
    pub(super) wins: Option<Vec<f64>>,
}

/// The chances of the three ways in which one marker's game can end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fate {
    /// It reaches the goal.
    pub win: f64,
    /// It lands on a `lose` square.
    pub lose: f64,
    /// It comes to where it can never finish.
    pub stuck: f64,
}

impl Odds {
    pub(crate) fn solve(chain: Arc<Chain>) -> Result<Self> {
        let graph = &chain.graph;
        let solver = Solver::new(graph)?;
        let total = |gain: fn(usize, Link) -> f64| solver.solve(graph, &graph.expect(gain));
        let turns = chain
            .uneven_turns
            .then(|| total(|_, link| link.cost(Unit::Turns).into()))
            .transpose()?;
        let wins = chain.has_outs.then(|| chances_of(graph, &solver, Link::wins)).transpose()?;
        Ok(Self { rolls: solver.rolls(graph)?, turns, wins, solver, chain })
    }

    /// The board that these odds describe.
    pub fn board(&self) -> &Board {
        &self.chain.board
    }

    /// The expected length left to a marker that starts its turn on `square`.
    /// It is infinite if a float cannot hold it.
    pub fn mean(&self, square: Square, unit: Unit) -> Result<f64> {
        Ok(self.means(unit)[self.chain.checked(square)?])
    }

    /// How the game ends for a marker that starts its turn on `square`.
    pub fn fate(&self, square: Square) -> Result<Fate> {
        let from = self.chain.checked(square)?;
        let chance = |end| match self.chain.end(from) {
            Some(ended) => Ok(f64::from(ended == end)),
            None if !self.chain.has_outs => Ok(0.0),
            None => {
                let ends_so = |link: Link| link.ends() && self.chain.end(link.to()) == Some(end);
                chances_of(&self.chain.graph, &self.solver, ends_so).map(|chances| chances[from])
            }
        };
        Ok(Fate { win: self.win(from), lose: chance(End::Lose)?, stuck: chance(End::Stuck)? })
    }

    /// By state.
    pub(crate) fn means(&self, unit: Unit) -> &[f64] {
        match (unit, &self.turns) {
            (Unit::Turns, Some(turns)) => turns,
            _ => &self.rolls,
        }
    }

    /// The mean from the start.
    pub(crate) fn game_mean(&self, unit: Unit) -> f64 {
        self.means(unit)[self.chain.start()]
    }

    /// The longest mean from any state.
    pub(crate) fn longest(&self, unit: Unit) -> f64 {
        self.means(unit).iter().copied().fold(0.0, f64::max)
    }

    pub(crate) fn win(&self, state: usize) -> f64 {
        match self.chain.end(state) {
            Some(end) => f64::from(end == End::Win),
            None => self.wins.as_ref().map_or(1.0, |wins| wins[state]),
        }
    }
}

/// For each live state, the chance that the game ends with a link that `counts`.
pub(super) fn chances_of(
    graph: &Graph,
    solver: &Solver,
    counts: impl Fn(Link) -> bool,
) -> Result<Vec<f64>> {
    let mut chances = solver.solve(graph, &graph.expect(|_, link| counts(link).into()))?;
    // What is certain or impossible is decided on the graph, so that it is exactly 1 or 0.
    let can_end_with = |counted: bool| {
        let here = |state| {
            graph.live[state]
                && graph.row(state).iter().any(|&link| link.ends() && counts(link) == counted)
        };
        let mut can: Vec<_> = (0..graph.len()).map(here).collect();
        graph.mark_backwards(&mut can);
        can
    };
    let (possible, avoidable) = (can_end_with(true), can_end_with(false));
    for state in graph.live_states() {
        chances[state] = match chances[state] {
            _ if !possible[state] => 0.0,
            _ if !avoidable[state] => 1.0,
            chance if chance.is_finite() => chance.min(1.0),
            _ => {
                return Err(crate::Error::refused(
                    "this board's game is too long for a float to hold its chances",
                ));
            }
        };
    }
    Ok(chances)
}
