//! Who makes each choice: a person, a bot, or nobody where it makes no difference.

use super::Sitting;
use crate::board::model::Offer;
use crate::play::game::Player;
use crate::play::game::bot::Level;
use crate::play::game::script::Choice;

/// Who chooses in a person's turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Chooser {
    Person,
    Plan,
}

impl Sitting {
    /// The choice that waits for a person.
    pub fn asking(&self) -> Option<Offer> {
        let game = &self.game;
        let is_seen = |offer: &Offer| *offer == Offer::Dice || game.is_thrown;
        let is_person = self.is_live() && !game.players[game.now.mover()].bot;
        game.offer().filter(|offer| is_person && is_seen(offer) && self.is_worth_asking(offer))
    }

    /// One who throws a real die must know which, even where all do the same.
    fn is_worth_asking(&self, offer: &Offer) -> bool {
        (*offer == Offer::Dice && self.game.takes_real_throw()) || self.game.matters(offer)
    }

    /// Takes an option of the choice that is being asked. Gives whether there is such an option.
    pub(super) fn choose(&mut self, option: usize) -> bool {
        let is_offered =
            self.asking().is_some_and(|offer| option < self.game.model.option_count(&offer));
        if is_offered {
            self.game.choose(Choice { option, is_own: true });
            self.note_move();
        }
        is_offered
    }

    /// Makes those that need no person. Gives whether none is left.
    pub(super) fn make_choices(&mut self, chooser: Chooser) -> bool {
        while let Some(offer) = self.game.offer().filter(|_| self.is_live()) {
            let player = &self.game.players[self.game.now.mover()];
            let choice = match player.bot {
                false if chooser == Chooser::Person && self.is_worth_asking(&offer) => {
                    if offer != Offer::Dice {
                        self.game.is_thrown = true;
                        self.note_move();
                    }
                    return false;
                }
                true if self.game.matters(&offer) => Choice {
                    option: player.level.choose(&self.board.odds, &self.game, &offer),
                    is_own: true,
                },
                _ => self.game.planned_choice(&offer),
            };
            self.game.choose(choice);
        }
        true
    }

    /// Whether one has choices to make.
    pub fn has_expert(&self) -> bool {
        let is_expert = |player: &Player| player.bot && player.level == Level::Expert;
        self.game.board().has_choices() && self.game.players.iter().any(is_expert)
    }

    /// How many steps can be played between two frames.
    pub fn steps_at_once(&self) -> u64 {
        let is_choosing = self.is_live() && self.game.board().has_choices();
        if !is_choosing {
            150_000
        } else if self.has_expert() {
            20
        } else {
            2_000
        }
    }
}
