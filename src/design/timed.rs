//! A board for a game of about so many minutes.

use super::generate::Commission;
use crate::Result;
use crate::board::Board;
use crate::board::key::Key;
use crate::game::dice::fresh_seed;
use crate::markov::Effort;

pub const SECONDS_A_TURN: f64 = 10.0;

/// It has the house rules of `like`.
pub fn for_minutes(like: &Board, players: usize, minutes: f64, effort: &Effort) -> Result<Board> {
    // The last round stops at its winner, on average half way through.
    let mean = (minutes * 60.0 / SECONDS_A_TURN + (players - 1) as f64 / 2.0) / players as f64;
    let faces = like.die.faces.iter().zip(like.die.law.chances());
    let stride: f64 = faces.map(|(&face, chance)| f64::from(face) * chance).sum();
    let squares = mean * stride.max(0.5) * (0.8 + 0.08 * players as f64);
    let side = squares.sqrt().round().clamp(4.0, 20.0) as u32;
    let base = Board::built_in("blank")?.edited(|draft| {
        like.typed_rules().iter().for_each(|(key, value)| draft.change(*key, value));
        draft.change(Key::Goal, &(side * side).to_string());
        draft.change(Key::Name, &format!("{minutes} minutes"));
        let description = format!("Made for about {minutes} minutes with {players} playing.");
        draft.change(Key::Description, &description);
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
