//! Keeps the lasting wins in step with one game, through undo and redo.

use crate::play::game::Game;
use crate::play::store::Home;
use crate::play::store::wins::{Credits, Record};
use crate::{Race, Result};

pub struct Ledger {
    /// A game alone is no contest, and one that opens decided has been counted before.
    counts: bool,
    /// What the file holds for this game.
    entered: Credits,
}

impl Ledger {
    pub fn open(game: &Game) -> Self {
        Self { counts: game.players.len() > 1 && !game.now.is_decided(), entered: Credits::new() }
    }

    /// `opening` is the race before the first roll, if that is known.
    pub fn settle(&mut self, home: &Home, game: &Game, opening: Option<&Race>) -> Result<()> {
        let record = |seat: usize| Record {
            games: 1,
            wins: (game.winner() == Some(seat)).into(),
            expected: opening.map_or(0.0, |race| race.wins[seat]),
            simulated: opening.is_some_and(|race| race.estimate.is_some()).into(),
            unsolved: opening.is_none().into(),
        };
        let seats =
            game.players.iter().enumerate().filter(|_| self.counts && game.now.is_decided());
        let due: Credits =
            seats.map(|(seat, player)| (player.name.clone(), record(seat))).collect();
        if due != self.entered {
            home.replace_outcome(&self.entered, &due)?;
            self.entered = due;
        }
        Ok(())
    }
}
