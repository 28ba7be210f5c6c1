//! A board for a game of about so many minutes.

use super::generate::Commission;
use crate::base::random::fresh_seed;
use crate::board::die::Die;
use crate::board::file::key::Key;
use crate::board::odds::race::Precision;
use crate::board::{Board, Quiz};
use crate::markov::{Effort, Law};
use crate::{Error, Odds, Result};

/// "15", "7,5" or "15 min".
pub fn typed_minutes(text: &str) -> Result<f64> {
    let number = text.trim_end_matches(char::is_alphabetic).trim().replace(',', ".");
    let unit = text.trim_start_matches(|letter: char| !letter.is_alphabetic()).to_lowercase();
    match number.parse() {
        Ok(minutes @ 0.5..=600.0) if "minutes".starts_with(&unit) || unit == "mins" => Ok(minutes),
        _ => Err(Error::refused("type a number of minutes, from 0.5 to 600")),
    }
}

/// It has the house rules of `like`, its quiz and its pace.
pub fn for_minutes(like: &Board, players: usize, minutes: f64, effort: &Effort) -> Result<Board> {
    let mut turns = minutes * 60.0 / f64::from(like.pace.turn);
    // Only a board can tell how much of the time its questions take.
    if like.rules.quiz != Quiz::None {
        let trial = Odds::new(&for_turns(like, players, turns, effort)?)?;
        turns *= minutes / trial.timing(players, Precision::Quick, effort)?.minutes;
    }
    for_turns(like, players, turns, effort)?.edited(|draft| {
        draft.change(Key::Name, &format!("{minutes} minutes"));
        let description = format!("Made for about {minutes} minutes with {players} playing.");
        draft.change(Key::Description, &description);
    })
}

/// `turns` are those of all the players.
fn for_turns(like: &Board, players: usize, turns: f64, effort: &Effort) -> Result<Board> {
    // The last round stops at its winner, on average half way through.
    let mean = (turns + (players - 1) as f64 / 2.0) / players as f64;
    let stride = like.dice.iter().map(|die| stride(die, like.rules.pick)).fold(0.0, f64::max);
    let squares = mean * stride.max(0.5) * (0.8 + 0.08 * players as f64);
    let side = squares.sqrt().round().clamp(4.0, 20.0) as u32;
    let base = Board::built_in("blank")?.edited(|draft| {
        for (key, value) in &like.typed_rules() {
            // These two name squares of the other board.
            if !matches!(key, Key::OneDieFrom | Key::Opening) {
                draft.change(*key, value);
            }
        }
        if like.rules.quiz != Quiz::None {
            draft.questions.clone_from(&like.questions);
        }
        draft.change(Key::Goal, &(side * side).to_string());
        draft.pace = like.pace;
    })?;
    let jumps = Commission::usual_jumps(&base).max(2);
    let commission = Commission {
        ladders: jumps,
        snakes: jumps,
        mean,
        players: Some(players),
        tolerance: 0.02 * mean,
        seed: fresh_seed(),
        tries: None,
    };
    Ok(commission.generate(&base, effort)?.0)
}

/// The average move of one who takes the highest of `throws` throws.
fn stride(die: &Die, throws: usize) -> f64 {
    let law = Law::of_best(die.law.shares().iter().rev(), throws);
    die.faces.iter().rev().zip(law.chances()).map(|(&face, chance)| f64::from(face) * chance).sum()
}
