//! How long one marker's game is.

use super::Odds;
use crate::Result;
use crate::markov::{Clock, Effort, StateId};

/// What a game's length is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Steps: each roll, and each ride that takes the place of one.
    Rolls,
    /// One player's turns, missed ones and the last one included.
    Turns,
}

impl Unit {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Rolls => "roll",
            Self::Turns => "turn",
        }
    }

    pub(super) fn clock(self) -> Clock {
        match self {
            Self::Rolls => Clock::Steps,
            Self::Turns => Clock::Time,
        }
    }
}

/// The count until one marker wins, loses or is stuck. What a float cannot hold is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Length {
    /// The expected length.
    pub mean: f64,
    /// The mean of the games that are won; `None` if there are none, or too few to measure.
    pub mean_if_won: Option<f64>,
    /// The variance.
    pub variance: f64,
    /// The least length that can happen.
    pub min: u64,
    /// The least of the likeliest lengths; `None` if it would take too long to find, or if rounding
    /// leaves it in doubt.
    pub mode: Option<u64>,
    /// The least length by which half the games have ended; `None` as for the mode.
    pub median: Option<u64>,
}

impl Length {
    pub(crate) fn of(odds: &Odds, from: StateId, unit: Unit, effort: &Effort) -> Result<Self> {
        if odds.model.end(from).is_some() {
            let mean_if_won = (odds.win(from) > 0.0).then_some(0.0);
            return Ok(Self {
                mean: 0.0,
                mean_if_won,
                variance: 0.0,
                min: 0,
                mode: Some(0),
                median: Some(0),
            });
        }
        let [mode, median] = odds.solution.mode_and_median(from, unit.clock(), effort);
        Ok(Self {
            mean: odds.means(unit)[from],
            mean_if_won: odds.mean_if_won(from, unit)?,
            variance: odds.solution.variance(from, unit.clock())?,
            min: odds.model.chain().shortest(from, unit.clock()),
            mode,
            median,
        })
    }
}
