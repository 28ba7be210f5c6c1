//! Who makes each choice and gives each answer: a person, a bot, or nobody where it makes no difference.

use super::{Event, Sitting};
use crate::board::model::Offer;
use crate::play::game::Player;
use crate::play::game::bot::Level;
use crate::play::game::quiz::Asked;
use crate::play::game::script::Choice;
use crate::{Error, Result};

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

    /// The question that waits for a person.
    pub fn question(&self) -> Option<Asked<'_>> {
        self.game.asked().filter(|_| self.is_live())
    }

    pub(super) fn answer(&mut self, option: usize) -> Result<()> {
        if !self.question().is_some_and(|asked| self.game.has_answer(&asked.made, option)) {
            return Err(Error::refused("no such answer is awaited"));
        }
        self.game.choose(Choice { option, is_own: true });
        self.note_move();
        Ok(())
    }

    /// One who throws a real die must know which, even where all do the same.
    fn is_worth_asking(&self, offer: &Offer) -> bool {
        (*offer == Offer::Dice && self.game.takes_real_throw()) || self.game.matters(offer)
    }

    /// Takes an option of the choice that is being asked.
    pub(super) fn choose(&mut self, option: usize) -> Result<Event> {
        let offer = self.asking().filter(|offer| option < self.game.model.option_count(offer));
        let offer = offer.ok_or_else(|| Error::refused("that option is not on offer"))?;
        let mattered = self.game.matters(&offer);
        let lineup = self.game.now.lineup.clone();
        self.game.choose(Choice { option, is_own: true });
        self.note_move();
        Ok(Event::Chose { lineup, offer, option, mattered })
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
        while let Some(made) = self.game.step_to_question().filter(|_| self.is_live()) {
            if chooser == Chooser::Person && !self.game.players[made.seat].bot {
                self.game.is_thrown = true;
                self.note_move();
                return false;
            }
            self.game.choose(self.game.guess(&made));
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
            if self.game.board().has_effects() { 10_000 } else { 150_000 }
        } else if self.has_expert() {
            20
        } else {
            2_000
        }
    }
}
