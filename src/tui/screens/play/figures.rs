//! The figures of one position, worked out off the input thread.

use std::sync::Arc;

use crate::board::odds::race::Precision;
use crate::board::rules::Lineup;
use crate::markov::Effort;
use crate::tui::widgets::histogram::REACH;
use crate::tui::worker::{Task, Worker};
use crate::{Distribution, Odds, Race, Result, Unit};

pub struct Figures {
    pub race: Task<Result<Race>>,
    /// The mover's turns, or the game's rounds.
    pub lengths: Task<Result<Distribution>>,
}

impl Figures {
    pub fn request(worker: &Worker, odds: &Arc<Odds>, lineup: Lineup, whole_game: bool) -> Self {
        let racers = lineup.clone();
        let race = worker
            .ask(odds, move |odds, effort| odds.contest(&racers, Precision::Quick, effort).race());
        let mover = odds.model().mover(&lineup);
        let lengths = worker.ask(odds, move |odds, effort| {
            if whole_game {
                odds.contest(&lineup, Precision::Quick, effort).rounds(REACH)
            } else {
                odds.distribution_from(mover, Unit::Turns, REACH, &effort.scaled(0.4))
            }
        });
        Self { race, lengths }
    }
}

/// The race before the first roll. One with bumping gets more time here, once; if that solves it,
/// all later figures are exact.
pub fn opening(worker: &Worker, odds: &Arc<Odds>, players: usize) -> Option<Task<Result<Race>>> {
    let solve = move |odds: &Arc<Odds>, effort: &Effort| {
        let race = |precision, effort: &Effort| odds.game_of(players, precision, effort)?.race();
        let exact = odds.board().rules.bump.then(|| race(Precision::Exact, &effort.scaled(0.2)));
        exact.filter(Result::is_ok).unwrap_or_else(|| race(Precision::Quick, effort))
    };
    (players > 1).then(|| worker.ask(odds, solve))
}
