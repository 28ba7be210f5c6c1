//! The chance to touch one square before another.

use dashu_ratio::RBig;

use super::{Odds, Unit};
use crate::board::Square;
use crate::board::model::Model;
use crate::markov::{Bounded, StateId, Trial};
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

impl Question {
    pub(crate) fn trial(&self, model: &Model) -> Result<Trial> {
        let board = model.board();
        let reach = if self.reach.is_empty() { &[board.goal][..] } else { &self.reach };
        let mut verdicts = vec![None; board.size()];
        for (squares, verdict) in [(reach, true), (&self.avoid, false)] {
            for &square in squares {
                board.require(square)?;
                if verdicts[board.offset(square)].replace(verdict) == Some(!verdict) {
                    let clash = format!("square {square} is both to be reached and to be avoided");
                    return Err(Error::refused(clash));
                }
            }
        }
        Ok(model.trial(|leg| verdicts[board.offset(leg.touches()?)]))
    }

    /// The answer where the game is already over: only a marker that is home has finished.
    fn settled(&self, model: &Model, from: StateId) -> Option<bool> {
        model.end(from).map(|_| self.reach.is_empty() && from == model.goal())
    }

    pub(crate) fn chance(&self, odds: &Odds, from: StateId) -> Result<Bounded> {
        let trial = self.trial(&odds.model)?;
        match (self.settled(&odds.model, from), self.within) {
            (Some(answer), _) => Ok(Bounded { chance: answer.into(), error: 0.0 }),
            (None, None) => trial.chance(from),
            (None, Some(rolls)) => trial.chance_within(from, rolls, odds.means(Unit::Rolls)[from]),
        }
    }

    pub(super) fn exact_chance(&self, model: &Model, from: StateId) -> Result<RBig> {
        model.require_detailed()?;
        let trial = self.trial(model)?;
        match (self.settled(model, from), self.within) {
            (Some(answer), _) => Ok(u8::from(answer).into()),
            (None, None) => trial.exact_chance(from),
            (None, Some(rolls)) => trial.exact_chance_within(from, rolls),
        }
    }
}
