//! A race's figures, by the best method that the rules and the effort allow.

mod independent;
mod joint;
mod sampled;

#[cfg(test)]
mod tests;

use std::sync::{Mutex, OnceLock};

use super::{Odds, Unit};
use crate::base::limits::JOINT_STATES;
use crate::base::text::grouped;
use crate::board::rules::{Lineup, Marker};
use crate::board::simulate::Simulation;
use crate::markov::{Distribution, Effort, Until};
use crate::{Error, Result};
use joint::{JointChain, JointOdds};

/// Who wins a game of several players, and how long it takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Race {
    /// Each seat's chance to win.
    pub wins: Vec<f64>,
    /// The expected number of the turn on which the game ends.
    pub mean_rounds: f64,
    /// The expected number of turns, all players' added up.
    pub mean_total_turns: f64,
    /// `None` if the figures are exact.
    pub estimate: Option<Estimate>,
}

/// How far a simulated [`Race`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// How many games were played.
    pub games: u64,
    /// The largest standard error of a seat's chance.
    pub win_error: f64,
    /// The standard error of the mean rounds.
    pub rounds_error: f64,
}

impl Race {
    fn over(wins: Vec<f64>) -> Self {
        Self { wins, mean_rounds: 0.0, mean_total_turns: 0.0, estimate: None }
    }

    /// The chance that all go out or are held, or 0 where that is only rounding.
    pub(crate) fn no_winner(&self) -> f64 {
        Some(1.0 - self.wins.iter().sum::<f64>()).filter(|&rest| rest > 1e-8).unwrap_or(0.0)
    }

    pub(crate) fn won_by(winner: usize, seats: usize) -> Self {
        Self::over((0..seats).map(|seat| f64::from(seat == winner)).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// Or else a refusal.
    Exact,
    /// Exact where the effort allows, and otherwise simulated.
    Best,
    /// The same with less of the effort, for a screen that asks again at every key.
    Quick,
    /// As if markers never met, to plan by.
    Rough,
}

/// What is kept of races whose markers meet, since they are slow to work out.
#[derive(Debug, Default)]
pub struct RaceCache {
    /// The joint chains of two and of three. Each serves every position of a game.
    joints: [OnceLock<JointOdds>; 2],
    /// The latest samples, with where they start. One gives both the chances and the lengths.
    samples: Mutex<Vec<(Lineup, Simulation)>>,
}

/// A race from one position. Its round 1 is the round that is being played.
pub struct Contest<'a> {
    odds: &'a Odds,
    /// Only those who are still playing.
    lineup: Lineup,
    /// For each seat of the whole game, whether it is among them.
    takes_part: Vec<bool>,
    /// Whether one marker can affect another.
    markers_meet: bool,
    may_simulate: bool,
    effort: Effort,
}

impl<'a> Contest<'a> {
    pub(super) fn new(odds: &'a Odds, all: &Lineup, precision: Precision, effort: &Effort) -> Self {
        let mut lineup = all.of_those_playing();
        // The last one left can still be held, unlike one who plays alone.
        let is_last = lineup.markers.len() == 1 && all.markers.len() > 1;
        if is_last && odds.board().has_holds() && precision != Precision::Rough {
            lineup.markers.push(Marker::OUT);
        }
        let can_meet = odds.board().markers_meet() && lineup.markers.len() > 1;
        let share = match precision {
            Precision::Exact | Precision::Best => 1.0,
            // A simulation uses up all that it is given.
            Precision::Quick if can_meet => 0.03,
            Precision::Quick => 0.4,
            Precision::Rough => 0.02,
        };
        Self {
            odds,
            lineup,
            takes_part: all.markers.iter().map(|marker| marker.is_playing()).collect(),
            markers_meet: can_meet && precision != Precision::Rough,
            may_simulate: precision != Precision::Exact,
            effort: effort.scaled(share),
        }
    }

    pub fn race(&self) -> Result<Race> {
        let race = if self.markers_meet {
            self.or_simulated(self.joint_race(), || Ok(Race::simulated(&self.sample()?)))?
        } else {
            independent::race(self)?
        };
        let mut wins = race.wins.iter().copied();
        let chance = |&takes_part: &bool| takes_part.then(|| wins.next()).flatten().unwrap_or(0.0);
        Ok(Race { wins: self.takes_part.iter().map(chance).collect(), ..race })
    }

    /// The distribution of the round in which the race ends.
    pub fn rounds(&self, until: Until) -> Result<Distribution> {
        if !self.markers_meet {
            return independent::rounds(self, until);
        }
        let rounds = |joint: JointChain| {
            joint.rounds(&self.lineup, until, self.rough_rounds(), &self.effort)
        };
        self.or_simulated(self.joint().and_then(rounds), || self.sample()?.distribution(until))
    }

    /// To plan work by.
    pub fn rough_rounds(&self) -> f64 {
        let turns = self.odds.means(Unit::Turns);
        let playing = self.lineup.markers.iter().filter(|marker| marker.is_playing());
        let means = playing.map(|marker| turns[self.odds.model.id(marker.state)]);
        means.reduce(f64::min).unwrap_or(0.0)
    }

    fn or_simulated<T>(&self, exact: Result<T>, simulated: impl Fn() -> Result<T>) -> Result<T> {
        exact.or_else(|refusal| if self.may_simulate { simulated() } else { Err(refusal) })
    }

    fn joint(&self) -> Result<JointChain> {
        JointChain::new(self.odds, &self.lineup).ok_or_else(too_large)
    }

    fn joint_race(&self) -> Result<Race> {
        let players = self.lineup.markers.len();
        let kept = self.odds.races.joints.get(players - 2).ok_or_else(too_large)?;
        if let Some(solved) = kept.get().filter(|solved| solved.has(&self.lineup)) {
            return Ok(solved.race(&self.lineup));
        }
        let solved = self.joint()?.solve(&self.effort)?;
        let race = solved.race(&self.lineup);
        kept.get_or_init(|| solved);
        Ok(race)
    }
}

fn too_large() -> Error {
    let most = grouped(JOINT_STATES.most);
    Error::refused(format!(
        "where markers meet, only two or three players on up to {most} joint states are solved exactly"
    ))
}
