//! Where a marker goes: after some rolls, and over a whole game.

use super::{Odds, Unit};
use crate::Result;
use crate::base::bulk;
use crate::board::model::Model;
use crate::board::rules::State;
use crate::markov::{Effort, Fundamental, Spread, StateId};

/// One square's part in a marker's game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Visits {
    /// The expected number of rolls made from the square.
    pub rolls: f64,
    /// The chance of ever resting on it.
    pub hit_probability: f64,
}

impl Visits {
    pub(super) fn of_each_square(model: &Model, from: StateId) -> Result<Vec<Self>> {
        model.require_detailed()?;
        let occupancy = Fundamental::new(model.chain())?.occupancy(from)?;
        let rolls = model.by_square(|id| occupancy.steps[id]);
        let visits = |square| {
            let hit = match occupancy.hits[model.id(State::on(square))] {
                _ if square == model.square(from) => 1.0,
                // The states of one square are not exclusive, so their chances cannot be added.
                _ if model.has_streaks() && model.end(from).is_none() => {
                    model.resting_on(from, square).success(None, &Effort::default())?.chance
                }
                hit => hit,
            };
            Ok(Self {
                rolls: rolls[model.board().offset(square)],
                hit_probability: if hit.is_finite() { hit.min(1.0) } else { f64::NAN },
            })
        };
        bulk::try_map(&Vec::from_iter(model.board().squares()), |&square| visits(square))
    }
}

/// The chance of each square, from the lowest.
pub fn position(odds: &Odds, from: StateId, rolls: u64, effort: &Effort) -> Result<Vec<f64>> {
    let chain = odds.model.chain();
    let steps = (rolls as f64).min(odds.means(Unit::Rolls)[from]);
    let mut allowance = effort.allow(steps, 2.0 * chain.len() as f64)?;
    let mut spread = Spread::new(chain, from);
    for _ in 0..rolls {
        if !spread.step(&mut allowance)? {
            break;
        }
    }
    let chances = odds.model.by_square(|id| spread.chances[id]);
    Ok(chances.into_iter().map(|chance| chance.min(1.0)).collect())
}
