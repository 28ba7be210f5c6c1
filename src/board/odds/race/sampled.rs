//! Races that are played many times in place of being solved.

use super::{Contest, Estimate, Precision, Race};
use crate::Result;
use crate::base::limits::SIMULATED_ROLLS;
use crate::board::odds::Unit;
use crate::board::simulate::{Forecast, Simulation, Simulator, work_a_roll};
use crate::markov::too_long;

/// An estimate rests on at least and at most this many games.
const FEWEST_GAMES: u64 = 200;
const MOST_GAMES: u64 = 1_000_000;
/// A printed game tells of up to this many races.
const KEPT_SAMPLES: usize = 3;

impl Contest<'_> {
    /// For about `games` games.
    pub fn simulator(&self, games: u64, seed: u64) -> Result<Simulator<'_>> {
        let turns = match self.odds.contest(&self.lineup, Precision::Rough, &self.effort).race() {
            Ok(race) => race.mean_total_turns,
            Err(_) => self.rough_rounds() * self.lineup.markers.len() as f64,
        };
        let ratio = self.odds.game_mean(Unit::Rolls) / self.odds.game_mean(Unit::Turns);
        let rolls_a_turn = if ratio.is_finite() { ratio } else { 1.0 };
        let forecast = Forecast { games, turns, rolls_a_turn };
        Simulator::new(&self.odds.model, &self.lineup, seed, forecast, &self.effort.cancelled)
    }

    /// `progress` is told of each batch of games.
    pub fn simulate(
        &self,
        games: u64,
        seed: u64,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Simulation> {
        let simulator = self.simulator(games, seed)?;
        SIMULATED_ROLLS.check(simulator.rolls * games as f64)?;
        simulator.run(0..games, progress)
    }

    /// As many games as the effort allows, always with the same seed.
    pub(super) fn sample(&self) -> Result<Simulation> {
        let work = work_a_roll(self.lineup.markers.len());
        let affordable = |rolls: f64| match (self.effort.work / (rolls * work)) as u64 {
            ..FEWEST_GAMES => Err(too_long()),
            games => Ok(games.min(MOST_GAMES)),
        };
        affordable(self.rough_rounds())?;
        let simulator = self.simulator(MOST_GAMES, 0)?;
        let games = affordable(simulator.rolls)?;
        let round = 10_u64.pow(games.ilog10() - 1);
        let games = games / round * round;
        if let Some(kept) = self.kept_sample(games) {
            return Ok(kept);
        }
        let sample = simulator.run(0..games, |_| {})?;
        self.effort.heed()?;
        if let Ok(mut samples) = self.odds.races.samples.lock() {
            samples.insert(0, (self.lineup.clone(), sample.clone()));
            samples.truncate(KEPT_SAMPLES);
        }
        Ok(sample)
    }

    fn kept_sample(&self, games: u64) -> Option<Simulation> {
        let samples = self.odds.races.samples.lock().ok()?;
        let mut alike = samples.iter().filter(|(_, sample)| sample.games() == games);
        alike.find(|(lineup, _)| *lineup == self.lineup).map(|(_, sample)| sample.clone())
    }
}

impl Race {
    pub(super) fn simulated(simulation: &Simulation) -> Self {
        let games = simulation.games();
        let wins = simulation.win_shares();
        // A share of 0 or 1 is still uncertain by about one game.
        let error = |&share: &f64| simulation.error_of(share).max(simulation.share(1));
        let estimate = Estimate {
            games,
            win_error: wins.iter().map(error).fold(0.0, f64::max),
            rounds_error: simulation.standard_error().unwrap_or(0.0),
        };
        Self {
            wins,
            mean_rounds: simulation.mean().unwrap_or(0.0),
            mean_total_turns: simulation.mean_total_turns(),
            estimate: Some(estimate),
        }
    }
}
