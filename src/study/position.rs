//! Where the walker is after some steps.

use super::{Exactness, Figure, Figures, Subject};
use crate::Result;
use crate::board::odds::{fractions, visits};
use crate::chain::figures::weighed;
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

/// E f(Xₙ), where f is a chain's rewards and `chances` are its position.
pub fn mean_reward(subject: &Subject, chances: &Figures) -> Option<Figure> {
    let Subject::Chain(chain) = subject else { return None };
    let rewards = || Some(chain.ids().zip(chain.rewards.clone()?));
    let exact = chances.fractions.as_ref().and_then(|all| Some(weighed(rewards()?, all)));
    Some(Figure { value: weighed(rewards()?, &chances.values), exact })
}
