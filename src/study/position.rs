//! Where the walker is after some steps.

use super::{Exactness, Figures, Subject};
use crate::Result;
use crate::board::odds::{fractions, visits};
use crate::markov::Effort;

/// The chance of each site, from the lowest.
pub fn position(
    subject: &Subject,
    steps: u64,
    exactness: Exactness,
    effort: &Effort,
) -> Result<Figures> {
    effort.heed()?;
    let from = subject.state_on(subject.start());
    let fractions = exactness.solve(subject.is_short(steps), || match subject {
        Subject::Board(odds, _) => fractions::position(odds.model(), from, steps),
        Subject::Chain(chain) => chain.exact_position(steps),
    })?;
    let values = match subject {
        Subject::Board(odds, _) => visits::position(odds, from, steps, effort)?,
        Subject::Chain(chain) => chain.position(steps)?,
    };
    Ok(Figures { values, fractions })
}
