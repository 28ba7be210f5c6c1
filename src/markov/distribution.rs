//! The chance of ending at each count.

use crate::base::limits::ROWS;
use crate::base::text::counted;
use crate::{Error, Result};

/// Chances that are equal in exact arithmetic differ by less than this share.
pub const ROUNDING: f64 = 1e-12;

/// The share by which two chances near `count` must differ to be told apart. Far out they lie
/// closer together, but neighbours also share nearly all their rounding.
pub fn tie(count: u64) -> f64 {
    (ROUNDING * 2000.0 / count as f64).clamp(2e-15, ROUNDING)
}

/// How far to follow a distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Until {
    /// Up to this count.
    Count(u64),
    /// Until at most this share of the games is still going on.
    Remaining(f64),
}

impl Until {
    /// About how many counts that is for a game of this mean.
    pub(crate) fn counts(self, mean: f64) -> f64 {
        match self {
            Self::Count(count) => count as f64,
            Self::Remaining(_) => 2.0 * mean,
        }
    }
}

/// The chance that a game ends at each count.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// From count 1.
    pub probabilities: Vec<f64>,
    /// The chance that it goes on past the last of them.
    pub remaining: f64,
    /// If this is an estimate, the number of simulated games behind it.
    pub simulated_games: Option<u64>,
}

impl Distribution {
    /// `next` gives the chances of ending at, and of going on after, the next count.
    pub(crate) fn collect(
        until: Until,
        mut next: impl FnMut() -> Result<(f64, f64)>,
    ) -> Result<Self> {
        if let Until::Count(count) = until {
            ROWS.check(count as f64)?;
        }
        let mut distribution = Self { remaining: 1.0, ..Self::default() };
        while !distribution.reaches(until) {
            if distribution.probabilities.len() as u64 == ROWS.most {
                let most = counted(ROWS.most, "row");
                return Err(Error::refused(format!(
                    "the distribution runs past the limit of {most}"
                )));
            }
            let (ended, going_on) = next()?;
            distribution.probabilities.push(ended);
            distribution.remaining = going_on;
        }
        Ok(distribution)
    }

    fn reaches(&self, until: Until) -> bool {
        match until {
            Until::Count(count) => self.probabilities.len() as u64 >= count,
            Until::Remaining(share) => self.remaining <= share.max(0.0) * (1.0 + ROUNDING),
        }
    }

    /// The chance of having ended by each count.
    pub fn cumulative(&self) -> impl Iterator<Item = f64> {
        self.probabilities.iter().scan(0.0, |sum: &mut f64, chance| {
            *sum += chance;
            Some(sum.min(1.0))
        })
    }

    /// The least count by which `share` of the games have ended, if it was followed that far.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        self.cumulative().position(|sum| sum >= share - ROUNDING).map(|index| index as u64 + 1)
    }

    /// The least of the likeliest counts among those that were followed.
    pub(crate) fn mode(&self) -> Option<u64> {
        let most = self.probabilities.iter().copied().fold(0.0, f64::max);
        let mut counts = (1..).zip(&self.probabilities);
        let found = counts.find(|&(count, &chance)| chance >= most * (1.0 - tie(count)));
        found.filter(|_| most > 0.0).map(|(count, _)| count)
    }
}
