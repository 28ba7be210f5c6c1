//! What many simulated games came to. Whole numbers, so the order of adding makes no difference.

use crate::Result;
use crate::markov::{Distribution, Until};

/// Longer games are counted in the means, but not one by one.
const LONGEST_COUNTED: usize = 1 << 20;

/// How one game went.
pub struct Outcome {
    pub winner: Option<usize>,
    pub rounds: u64,
    pub total_turns: u64,
}

/// The outcome of many simulated games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Simulation {
    games: u64,
    wins: Vec<u64>,
    rounds: u128,
    squared_rounds: u128,
    total_turns: u128,
    /// The games that ended in each round, from round 0.
    pub(crate) by_round: Vec<u64>,
}

impl Simulation {
    pub(crate) fn empty(players: usize) -> Self {
        Self { wins: vec![0; players], ..Self::default() }
    }

    #[inline]
    pub(crate) fn record(&mut self, Outcome { winner, rounds, total_turns }: Outcome) {
        self.games += 1;
        if let Some(seat) = winner {
            self.wins[seat] += 1;
        }
        self.rounds += u128::from(rounds);
        self.squared_rounds += u128::from(rounds).pow(2);
        self.total_turns += u128::from(total_turns);
        if rounds < LONGEST_COUNTED as u64 {
            if rounds as usize >= self.by_round.len() {
                self.by_round.resize(rounds as usize + 1, 0);
            }
            self.by_round[rounds as usize] += 1;
        }
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.by_round.resize(self.by_round.len().max(other.by_round.len()), 0);
        for (ours, theirs) in [(&mut self.wins, &other.wins), (&mut self.by_round, &other.by_round)]
        {
            for (ours, theirs) in ours.iter_mut().zip(theirs) {
                *ours += theirs;
            }
        }
        self.games += other.games;
        self.rounds += other.rounds;
        self.squared_rounds += other.squared_rounds;
        self.total_turns += other.total_turns;
        self
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The mean number of rounds; `None` without a game.
    pub fn mean(&self) -> Option<f64> {
        (self.games > 0).then(|| self.rounds as f64 / self.games as f64)
    }

    /// The standard error of that mean; `None` with fewer than two games.
    pub fn standard_error(&self) -> Option<f64> {
        let games = self.games as f64;
        let spread = self.squared_rounds as f64 / games - self.mean()?.powi(2);
        (self.games > 1).then(|| (spread.max(0.0) / (games - 1.0)).sqrt())
    }

    /// The share of the games that each seat won.
    pub fn win_shares(&self) -> Vec<f64> {
        self.wins.iter().map(|&wins| self.share(wins)).collect()
    }

    /// How many games nobody won, because all were out or held.
    pub fn unfinished(&self) -> u64 {
        self.games - self.wins.iter().sum::<u64>()
    }

    pub(crate) fn share(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }

    /// The standard error of a share of the games.
    pub(crate) fn error_of(&self, share: f64) -> f64 {
        (share * (1.0 - share) / self.games.max(1) as f64).sqrt()
    }

    pub(crate) fn mean_total_turns(&self) -> f64 {
        self.total_turns as f64 / self.games.max(1) as f64
    }

    pub(crate) fn distribution(&self, until: Until) -> Result<Distribution> {
        let mut counts = self.by_round.iter().skip(1);
        let mut left = self.games - self.by_round.first().unwrap_or(&0);
        let distribution = Distribution::collect(until, || {
            let ended = counts.next().copied().unwrap_or(0);
            left -= ended;
            Ok((self.share(ended), self.share(left)))
        })?;
        Ok(Distribution { simulated_games: Some(self.games), ..distribution })
    }
}
