//! The chance that a walk takes each length.

use dashu_ratio::RBig;

use super::{Exactness, Figure, Figures, Site, Subject};
use crate::board::odds::fractions;
use crate::board::odds::race::Precision;
use crate::markov::{Effort, StateId, Until};
use crate::{Distribution, Error, Result, Unit};

/// What is counted, and until when.
pub enum Counting {
    /// On a board, until one marker's game ends.
    Marker(Unit),
    /// On a board, the rounds of a race of this many. They have no fractions.
    Race(usize),
    /// On a chain, the steps to one of these sites; if there are none, to a closed class.
    StepsTo(Vec<Site>),
}

pub struct Lengths {
    /// The count of the first chance: 0 where a chain may start in a closed class, and otherwise 1.
    pub first: u64,
    pub distribution: Distribution,
    pub fractions: Option<Vec<RBig>>,
    /// The chance that a lone marker wins, or that the chain ever gets there.
    pub success: f64,
}

impl Lengths {
    pub fn chance(&self, index: usize) -> Figure {
        let exact = self.fractions.as_ref().map(|fractions| fractions[index].clone());
        Figure { value: self.distribution.probabilities[index], exact }
    }

    /// The chance of having ended by each count.
    pub fn cumulative(&self) -> Figures {
        let add = |sum: &mut RBig, chance| {
            *sum += chance;
            Some(sum.clone())
        };
        let fractions =
            self.fractions.as_ref().map(|all| all.iter().scan(RBig::ZERO, add).collect());
        Figures { values: self.distribution.cumulative().collect(), fractions }
    }

    /// The chance of going on past the last count.
    pub fn remaining(&self) -> Figure {
        let exact =
            self.fractions.as_ref().map(|all| all.iter().fold(RBig::ONE, |left, one| left - one));
        Figure { value: self.distribution.remaining, exact }
    }
}

/// There are fractions only up to a last count.
pub fn distribution(
    subject: &Subject,
    counting: &Counting,
    until: Until,
    exactness: Exactness,
    effort: &Effort,
) -> Result<Lengths> {
    effort.heed()?;
    let from = subject.state_on(subject.start());
    let (last, exactness) = match until {
        Until::Count(last) => (last, exactness),
        Until::Remaining(_) => (0, Exactness::Floats),
    };
    let is_short = subject.is_short(last);
    match (subject, counting) {
        (Subject::Board(odds, _), &Counting::Marker(unit)) => Ok(Lengths {
            first: 1,
            fractions: exactness
                .solve(is_short, || fractions::distribution(odds.model(), from, unit, last))?,
            distribution: odds.distribution_from(from, unit, until, effort)?,
            success: odds.win(from),
        }),
        (Subject::Board(odds, square), &Counting::Race(players)) => {
            let lineup = odds.model().lineup(&vec![*square; players])?;
            let distribution = odds.contest(&lineup, Precision::Best, effort).rounds(until)?;
            Ok(Lengths { first: 1, distribution, fractions: None, success: odds.win(from) })
        }
        (Subject::Chain(chain), Counting::StepsTo(reach)) => {
            let is_closed = |&state: &StateId| !chain.classes.is_transient(state);
            let counts_zero = reach.is_empty() && chain.start.states().iter().any(is_closed);
            let passage = if counts_zero {
                chain.entry()?
            } else if reach.is_empty() {
                chain.passage(&chain.recurrent(), &[])?
            } else {
                chain.passage(&subject.states_on(reach), &[])?
            };
            let rows = last.saturating_add(counts_zero.into());
            let until = if let Until::Count(_) = until { Until::Count(rows) } else { until };
            Ok(Lengths {
                first: (!counts_zero).into(),
                fractions: exactness.solve(is_short, || passage.exact_distribution(rows))?,
                distribution: passage.distribution(until, effort)?,
                success: passage.chances()?.0[passage.from],
            })
        }
        _ => Err(Error::refused("a board counts to its end, and a chain to some of its states")),
    }
}
