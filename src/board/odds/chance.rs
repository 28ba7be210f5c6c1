//! The chance to touch one square before another.

use super::{Odds, Unit};
use crate::board::Square;
use crate::markov::{Passage, StateId};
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
    pub(crate) fn passage(&self, odds: &Odds, from: StateId) -> Result<Passage> {
        let model = odds.model();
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
        let mut passage = model.passage(from, |leg| verdicts[board.offset(leg.touches()?)]);
        passage.mean = odds.means(Unit::Rolls)[from];
        // A marker that is home has finished, though it touches nothing more.
        if self.reach.is_empty() && from == model.goal() {
            passage.from = passage.goal();
        }
        Ok(passage)
    }
}
