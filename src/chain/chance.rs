//! The chance to touch one square before another.

use super::Chain;
use super::effort::Effort;
use super::graph::{Graph, Link, Unit};
use super::odds::{Odds, chances_of};
use super::solve::Solver;
use super::walk::Stepper;
use crate::board::Square;
use crate::{Error, Result};

/// Does a marker touch a square of `reach` before any of `avoid`?
///
/// A move touches its target, then each square that a jump takes it to. Being placed on a
/// square, or not moving, touches nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// If empty, the goal.
    pub reach: Vec<Square>,
    /// Squares that must not be touched first.
    pub avoid: Vec<Square>,
    /// The most rolls allowed, if there is a most.
    pub within: Option<u64>,
}

impl Chain {
    /// The graph that is won by a yes to `question`.
    pub fn asking(&self, question: &Question) -> Result<Graph> {
        let board = &self.board;
        let reach = if question.reach.is_empty() { &[board.goal][..] } else { &question.reach };
        let mut verdicts = vec![None; board.size()];
        for (squares, verdict) in [(reach, true), (&question.avoid, false)] {
            for &square in squares {
                board.require(square)?;
                if verdicts[(square - board.first) as usize].replace(verdict) == Some(!verdict) {
                    return Err(Error::refused(format!(
                        "square {square} is both to be reached and to be avoided"
                    )));
                }
            }
        }
        let verdict = |square: Square| verdicts[(square - board.first) as usize];
        Ok(self
            .graph
            .stopped(|state, face| self.step(state, face).touches(board).find_map(verdict)))
    }

    /// The answer for a marker whose game is already over: only one that is home has finished.
    pub(super) fn already(&self, from: usize, question: &Question) -> bool {
        question.reach.is_empty() && self.state(from).square == self.board.goal
    }
}

impl Graph {
    /// The chance to end with a winning link.
    pub fn chance_to_win(&self, from: usize) -> Result<f64> {
        Ok(chances_of(self, &Solver::new(self)?, Link::wins)?[from])
    }
}

impl Odds {
    /// The chance of a yes to `question`, for a marker on `from`.
    pub fn chance(&self, from: Square, question: &Question) -> Result<f64> {
        let from = self.chain.checked(from)?;
        let graph = self.chain.asking(question)?;
        let rolls = match question.within {
            _ if !graph.live[from] => return Ok(self.chain.already(from, question).into()),
            None => return graph.chance_to_win(from),
            Some(rolls) => rolls,
        };
        let counts = (rolls as f64).min(self.means(Unit::Rolls)[from]);
        let mut allowance = Effort::default().allow(counts, Stepper::cost(&graph))?;
        let stepper = Stepper::new(&graph, Unit::Rolls, None);
        let (mut walk, mut chance) = (stepper.walk(from), 0.0);
        for _ in 0..rolls {
            let tick = walk.advance(&mut allowance)?;
            chance += tick.won;
            if tick.going_on <= 1e-17 * chance {
                break;
            }
        }
        Ok(chance.min(1.0))
    }
}
