//! Many games, fast; and the choice between solving a race and simulating it.

mod alias;
mod player;
pub(crate) mod racer;
pub(crate) mod tally;

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::chain::effort::Effort;
use crate::chain::graph::Unit;
use crate::chain::odds::Odds;
use crate::chain::race::Lineup;
use crate::game::require_players;
use crate::limits::SIMULATED_ROLLS;
use crate::{Error, Result};
use player::Tables;
use tally::Simulation;

/// About how many rolls make a block: the games that one seed plays on one thread.
const ROLLS_A_BLOCK: f64 = 2e5;
/// A simulated roll takes as long as about this many multiplications, and one more for each rival.
const WORK_A_ROLL: f64 = 25.0;

/// Games from one position, numbered so that they come out the same on any number of threads.
pub(crate) struct Simulator<'a> {
    tables: Tables<'a>,
    lineup: &'a Lineup,
    seed: u64,
    /// With bumping a game may never end. One that takes this many rolls is taken as a sign of that.
    endless: Option<f64>,
    /// About how many rolls a game takes.
    pub rolls: f64,
}

impl<'a> Simulator<'a> {
    /// For about `games` games.
    pub fn new(
        odds: &'a Odds,
        lineup: &'a Lineup,
        seed: u64,
        games: u64,
        effort: &Effort,
    ) -> Result<Self> {
        let bumping = odds.board().rules.bump && lineup.seats.len() > 1;
        let turns = match odds.independent_race(lineup, &effort.scaled(0.02)) {
            Ok(race) => race.mean_total_turns,
            Err(_) => odds.rough_rounds(lineup) * lineup.seats.len() as f64,
        };
        let rolls_a_turn = Some(odds.game_mean(Unit::Rolls) / odds.game_mean(Unit::Turns))
            .filter(|ratio| ratio.is_finite())
            .unwrap_or(1.0);
        let rolls = (turns * rolls_a_turn).max(1.0);
        SIMULATED_ROLLS.check(rolls)?;
        let endless =
            bumping.then(|| (1e9 / (WORK_A_ROLL + lineup.seats.len() as f64)).max(50.0 * rolls));
        let leaping = if bumping { 0.0 } else { rolls * games as f64 };
        let mut simulator =
            Self { tables: Tables::new(&odds.chain, leaping), lineup, seed, endless, rolls };
        if bumping {
            // Bumping can make a game far longer; only playing a few shows by how much.
            let trial = simulator.block(u64::MAX, 4, &effort.cancelled)?;
            simulator.rolls = rolls.max(trial.total_turns() / 4.0 * rolls_a_turn);
        }
        Ok(simulator)
    }

    pub fn games_a_block(&self) -> u64 {
        (ROLLS_A_BLOCK / self.rolls).ceil() as u64
    }

    /// Plays `games` on all threads. If it is cancelled, it gives what it has so far.
    pub fn run(
        &self,
        games: Range<u64>,
        cancelled: &AtomicBool,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Simulation> {
        let (size, empty) = (self.games_a_block(), || Simulation::empty(self.lineup.seats.len()));
        let blocks = (0..(games.end - games.start).div_ceil(size))
            .into_par_iter()
            .map(|block| games.start + block * size);
        let play = |first: u64| {
            self.block(first, size.min(games.end - first), cancelled)
                .inspect(|played| progress(played.games()))
        };
        let wanted = blocks.take_any_while(|_| !cancelled.load(Ordering::Relaxed));
        wanted.map(play).try_reduce(empty, |one, other| Ok(one.merged(other)))
    }

    fn block(&self, first: u64, games: u64, cancelled: &AtomicBool) -> Result<Simulation> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&first.to_le_bytes());
        let mut rng = Xoshiro256PlusPlus::from_rng(&mut rand::rngs::ChaCha8Rng::from_seed(key));
        let (mut played, mut runners) = (Simulation::empty(self.lineup.seats.len()), Vec::new());
        let give_up = |steps| {
            cancelled.load(Ordering::Relaxed)
                || self.endless.is_some_and(|endless| steps as f64 >= endless)
        };
        for _ in 0..games {
            match self.tables.play(self.lineup, &mut runners, &mut rng, give_up) {
                Some(outcome) => played.record(outcome),
                // A block cut short would leave out a long game and keep the short ones.
                None if cancelled.load(Ordering::Relaxed) => {
                    return Ok(Simulation::empty(self.lineup.seats.len()));
                }
                None => {
                    return Err(Error::refused(
                        "with bumping this race is too long to simulate, and may never end",
                    ));
                }
            }
        }
        Ok(played)
    }
}

impl Odds {
    /// Plays `games` games from the start on all cores. A seed gives one result within a release.
    pub fn simulate(&self, players: usize, games: u64, seed: u64) -> Result<Simulation> {
        self.simulate_with(players, games, seed, &Effort::default(), |_| {})
    }

    pub(crate) fn simulate_with(
        &self,
        players: usize,
        games: u64,
        seed: u64,
        effort: &Effort,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Simulation> {
        let lineup = self.opening(players)?;
        let simulator = Simulator::new(self, &lineup, seed, games, effort)?;
        SIMULATED_ROLLS.check(simulator.rolls * games as f64)?;
        simulator.run(0..games, &effort.cancelled, progress)
    }

    /// Everyone on the start.
    pub(crate) fn opening(&self, players: usize) -> Result<Lineup> {
        require_players(players).map(|()| Lineup::of(vec![self.chain.start(); players]))
    }
}
