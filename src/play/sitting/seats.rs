//! Changing who plays, without leaving the game.

use super::ledger::Ledger;
use super::{Event, Sitting};
use crate::base::limits::SCREEN_PLAYERS;
use crate::base::random::secret_seed;
use crate::play::game::Player;
use crate::{Error, Result};

impl Sitting {
    /// Whether seats can still be added and taken away.
    pub fn is_gathering(&self) -> bool {
        self.is_live() && self.game.is_unplayed()
    }

    pub(super) fn seat(&mut self, players: Vec<Player>) -> Result<Event> {
        SCREEN_PLAYERS.check(players.len() as f64)?;
        if players.is_empty() {
            Err(Error::refused("a game needs a player"))
        } else if self.is_gathering() {
            self.deal_again(players, self.game.seed);
            Ok(Event::Began)
        } else if self.is_live() && players.len() == self.game.players.len() {
            self.game.recast(players);
            self.has_moved = true;
            Ok(Event::Jumped { bots_wait: false })
        } else {
            Err(Error::refused("seats can come and go only before the first roll"))
        }
    }

    pub(super) fn expect_guests(&mut self) {
        if let Some(waiting) = &mut self.interrupted {
            waiting.expect_guests();
        }
        self.has_guests = true;
        if self.is_gathering() && !self.keeps_seed {
            self.deal_again(self.game.players.clone(), secret_seed());
        }
    }

    /// Faces that were to come up first still do.
    fn deal_again(&mut self, players: Vec<Player>, seed: u64) {
        let mut game = self.board.game(players, seed);
        game.real_dice = self.game.real_dice;
        game.script.given = std::mem::take(&mut self.game.script.given);
        self.ledger = Ledger::open(&game);
        self.game = game;
    }
}
