//! The chance to touch one square before another.

use std::collections::HashMap;

use super::Chain;
use super::effort::Effort;
use super::graph::{Graph, Link, Unit};
use super::odds::{Odds, chances_of};
use super::solve::Solver;
use super::walk::Stepper;
use crate::board::{Jump, Square};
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

/// A chance, and how far off it may be beyond the rounding of its last digits.
#[derive(Clone, Copy, Debug)]
pub struct Bounded {
    pub chance: f64,
    pub error: f64,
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
        Ok(self.stopped_by(verdict, |jump| verdict(jump.to)))
    }

    /// The graph that ends, won or lost, at the first square landed on or jump ridden that decides.
    pub fn stopped_by(
        &self,
        landing: impl Fn(Square) -> Option<bool>,
        riding: impl Fn(Jump) -> Option<bool>,
    ) -> Graph {
        // By jump's start, what a ride from there decides, so that a chain of jumps is walked once.
        let mut decided = HashMap::new();
        self.graph.stopped(|state, face| {
            let step = self.step(state, face);
            step.landed_on().and_then(&landing).or_else(|| {
                let mut ridden = Vec::new();
                let found = step.rides(&self.board).find_map(|jump| {
                    ridden.push(jump.from);
                    decided.get(&jump.from).copied().or(riding(jump).map(Some))
                });
                decided.extend(ridden.into_iter().map(|from| (from, found.flatten())));
                found.flatten()
            })
        })
    }

    /// The answer for a marker whose game is already over: only one that is home has finished.
    pub(super) fn already(&self, from: usize, question: &Question) -> bool {
        question.reach.is_empty() && self.state(from).square == self.board.goal
    }
}

impl Graph {
    /// The chance to end with a winning link.
    pub fn chance_to_win(&self, from: usize) -> Result<Bounded> {
        let solver = Solver::new(self)?;
        let chance = chances_of(self, &solver, Link::wins)?[from];
        Ok(Bounded { chance, error: solver.error_of_a_chance() })
    }
}

impl Odds {
    /// The chance of a yes to `question`, for a marker on `from`.
    pub fn chance(&self, from: Square, question: &Question) -> Result<f64> {
        Ok(self.bounded_chance(from, question)?.chance)
    }

    pub(crate) fn bounded_chance(&self, from: Square, question: &Question) -> Result<Bounded> {
        let from = self.chain.checked(from)?;
        let graph = self.chain.asking(question)?;
        let rolls = match question.within {
            _ if !graph.live[from] => {
                return Ok(Bounded {
                    chance: self.chain.already(from, question).into(),
                    error: 0.0,
                });
            }
            None => return graph.chance_to_win(from),
            Some(rolls) => rolls,
        };
        let counts = (rolls as f64).min(self.means(Unit::Rolls)[from]);
        let mut allowance = Effort::default().allow(counts, Stepper::cost(&graph))?;
        let stepper = Stepper::new(&graph, Unit::Rolls, None);
        let (mut walk, mut chance, mut error) = (stepper.walk(from), 0.0, 0.0);
        for _ in 0..rolls {
            let tick = walk.advance(&mut allowance)?;
            chance += tick.won;
            error += chance * f64::EPSILON;
            if tick.going_on <= 1e-17 * chance {
                break;
            }
        }
        Ok(Bounded { chance: chance.min(1.0), error })
    }
}
