//! Many games, fast.

mod games;
mod leaps;
mod tally;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use rand::rngs::{ChaCha8Rng, Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::base::limits::SIMULATED_ROLLS;
use crate::board::model::Model;
use crate::board::rules::Lineup;
use crate::{Error, Result};
use games::GamePlayer;
pub use tally::{Outcome, Simulation};

/// About how many rolls make a block: the games that one seed plays on one thread.
const ROLLS_A_BLOCK: f64 = 2e5;
const ENDLESS: &str =
    "with its rules for rivals this race is too long to simulate, and may never end";

/// A simulated roll takes as long as about this many multiplications.
pub fn work_a_roll(players: usize) -> f64 {
    25.0 + players as f64
}

/// About how much there is to play, leaving the rules for rivals out.
pub struct Forecast {
    pub games: u64,
    /// In one game.
    pub turns: f64,
    pub rolls_a_turn: f64,
}

/// Games from one position, numbered so that they come out the same on any number of threads.
pub struct Simulator<'a> {
    games: GamePlayer<'a>,
    players: usize,
    seed: u64,
    cancelled: &'a AtomicBool,
    /// Where markers meet, a game may never end. One that takes this many rolls is taken as a sign of that.
    endless: f64,
    /// About how many rolls a game takes.
    pub rolls: f64,
}

impl<'a> Simulator<'a> {
    /// Unless markers meet, everyone in `lineup` must be playing.
    pub fn new(
        model: &'a Model,
        lineup: &'a Lineup,
        seed: u64,
        forecast: Forecast,
        cancelled: &'a AtomicBool,
    ) -> Result<Self> {
        let players = lineup.markers.len();
        let rolls = (forecast.turns * forecast.rolls_a_turn).max(1.0);
        SIMULATED_ROLLS.check(rolls)?;
        let games = GamePlayer::new(model, lineup, rolls * forecast.games as f64);
        let mut simulator = Self { games, players, seed, cancelled, endless: f64::INFINITY, rolls };
        if simulator.games.markers_meet {
            simulator.endless = (1e9 / work_a_roll(players)).max(50.0 * rolls);
            // Meeting can make a game far longer; only playing a few shows by how much.
            let turns = simulator.block(u64::MAX, 4)?.mean_total_turns();
            simulator.rolls = rolls.max(turns * forecast.rolls_a_turn);
        }
        Ok(simulator)
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Plays `games` on all threads. If it is cancelled, it gives what it has so far.
    pub fn run(&self, games: Range<u64>, progress: impl Fn(u64) + Sync) -> Result<Simulation> {
        let size = (ROLLS_A_BLOCK / self.rolls).ceil() as u64;
        let play = |block: u64| {
            let first = games.start + block * size;
            self.block(first, size.min(games.end - first))
                .inspect(|played| progress(played.games()))
        };
        let blocks = (0..(games.end - games.start).div_ceil(size)).into_par_iter();
        let played = blocks.take_any_while(|_| !self.is_cancelled()).map(play);
        played.try_reduce(|| Simulation::empty(self.players), |one, other| Ok(one.merged(other)))
    }

    fn block(&self, first: u64, games: u64) -> Result<Simulation> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&first.to_le_bytes());
        let mut rng = Xoshiro256PlusPlus::from_rng(&mut ChaCha8Rng::from_seed(key));
        let mut played = Simulation::empty(self.players);
        let mut runners = Vec::new();
        let give_up = |steps| self.is_cancelled() || steps as f64 >= self.endless;
        for _ in 0..games {
            match self.games.play(&mut runners, &mut rng, give_up) {
                Some(outcome) => played.record(outcome),
                // A block cut short would leave out a long game and keep the short ones.
                None if self.is_cancelled() => return Ok(Simulation::empty(self.players)),
                None => return Err(Error::refused(ENDLESS)),
            }
        }
        Ok(played)
    }
}
