//! The race that `analyze` and `compare` add to a summary.

use std::io::{self, Write};

use serde::Serialize;

use super::output::Answer;
use crate::base::limits::require_players;
use crate::base::text::{bar, counted, decimal, percent};
use crate::board::Square;
use crate::export::table::Columns;
use crate::{Estimate, Odds, Result};

/// The figures are null if the race would take too long.
#[derive(Default, Serialize)]
pub struct RaceFigures {
    #[serde(skip)]
    squares: Vec<Square>,
    pub win_probability: Option<Vec<f64>>,
    /// On a board with effects, where the chances to win need not add up to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_winner_probability: Option<f64>,
    /// The same on any board, for the text.
    #[serde(skip)]
    no_winner: f64,
    pub mean_rounds: Option<f64>,
    mean_total_turns: Option<f64>,
    method: Option<&'static str>,
    #[serde(flatten)]
    pub sample: Option<Sample>,
}

#[derive(Serialize)]
pub struct Sample {
    games: u64,
    win_standard_error: f64,
    rounds_standard_error: f64,
}

pub fn method(is_simulated: bool) -> &'static str {
    if is_simulated { "simulated" } else { "exact" }
}

impl RaceFigures {
    pub fn new(odds: &Odds, squares: Vec<Square>, answer: &mut Answer) -> Result<Self> {
        let squares = squares.into_iter().map(|square| answer.resolve(square));
        let squares: Vec<_> = squares.collect::<Result<_>>()?;
        require_players(squares.len())?;
        if let Some(seat) = squares.iter().position(|&square| square == odds.board().goal) {
            let note =
                format!("The race is already over: seat {} is the first on the goal.", seat + 1);
            answer.notes.push(note);
        }
        let note = |error| answer.notes.push(format!("The race is not given: {error}."));
        let Ok(race) = odds.race(&squares).map_err(note) else { return Ok(Self::default()) };
        let sample = race.estimate.map(|Estimate { games, win_error, rounds_error }| {
            let count = counted(games, "game");
            let wins = decimal(win_error, 4);
            let rounds = decimal(rounds_error, 3);
            answer.notes.push(format!(
                "The race is simulated, from {count}. Standard errors: at most {wins} on a \
                 chance, and {rounds} on the rounds."
            ));
            Sample { games, win_standard_error: win_error, rounds_standard_error: rounds_error }
        });
        let board = odds.board();
        let no_winner = race.no_winner();
        let can_halt = board.has_holds() || (board.has_effects() && odds.model().has_outs());
        Ok(Self {
            squares,
            no_winner_probability: can_halt.then_some(no_winner),
            no_winner,
            win_probability: Some(race.wins),
            mean_rounds: Some(race.mean_rounds),
            mean_total_turns: Some(race.mean_total_turns),
            method: Some(method(sample.is_some())),
            sample,
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(wins) = &self.win_probability else { return Ok(()) };
        let players = counted(wins.len() as u64, "player");
        writeln!(out, "\nA race of {players} ({})", method(self.sample.is_some()))?;
        Columns::new(wins.len())
            .right("seat", |seat| seat + 1)
            .right("square", |seat| self.squares[seat])
            .right("wins", |seat| percent(wins[seat], 2))
            .left("", |seat| bar(wins[seat], 40))
            .write(out)?;
        if self.no_winner > 0.0 {
            writeln!(out, "Nobody wins {} of the time.", percent(self.no_winner, 2))?;
        }
        let places = if self.sample.is_some() { 2 } else { 4 };
        let means = [self.mean_rounds, self.mean_total_turns];
        let [rounds, turns] = means.map(|mean| decimal(mean.unwrap_or_default(), places));
        writeln!(out, "On average it takes {rounds} rounds, and {turns} turns in all.")
    }
}
