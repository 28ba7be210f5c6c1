//! The game as the screen has it just now, which during an animation is a step behind the sitting.

use std::sync::Arc;
use std::time::Duration;

use ratatui::style::Color;

use super::animation::{Animation, Pose};
use super::hand::Hand;
use super::notes::Note;
use super::pacing::Pacing;
use crate::Odds;
use crate::board::model::{Offer, Transition};
use crate::markov::StateId;
use crate::play::game::Game;
use crate::play::game::quiz::Asked;
use crate::play::game::state::{GameState, Move};
use crate::play::sitting::Sitting;
use crate::tui::paint::Painter;

/// More steps than bots take between two moves of a person, in any game that is fun to watch.
pub const LOOK_BACK: u16 = 40;

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub sitting: &'a Sitting,
    pub game: &'a Game,
    pub odds: &'a Arc<Odds>,
    /// While a step is animated, the state before it.
    pub shown: &'a GameState,
    pub pacing: &'a Pacing,
    pub animation: Option<&'a Animation>,
    picked: Option<usize>,
}

impl<'a> Moment<'a> {
    pub fn of(sitting: &'a Sitting, pacing: &'a Pacing, hand: &Hand) -> Self {
        let game = sitting.game();
        let animation = pacing.animation.as_ref();
        let shown = animation.map_or(&game.now, |animation| &animation.before);
        Self {
            sitting,
            game,
            odds: &sitting.board().odds,
            shown,
            pacing,
            animation,
            picked: hand.picked,
        }
    }

    pub fn is_over(&self) -> bool {
        self.animation.is_none() && self.game.is_over()
    }

    pub fn movers_state(&self) -> StateId {
        self.shown.movers_state(&self.game.model)
    }

    pub fn note(&self) -> Option<(&'a Note, Duration)> {
        self.pose()?.note
    }

    pub fn pose(&self) -> Option<Pose<'a>> {
        self.animation.map(|animation| animation.pose(self.pacing.now))
    }

    /// The seat whose turn it is, or that has won.
    pub fn in_the_light(&self) -> Option<usize> {
        if self.is_over() { self.game.winner() } else { Some(self.shown.mover()) }
    }

    pub fn turn_color(&self, painter: &Painter) -> Color {
        let player = self.in_the_light().map(|seat| &self.game.players[seat]);
        player.map_or(painter.theme.muted, |player| painter.theme.marker(player.hue))
    }

    /// The last `count` steps that have been seen, newest first.
    pub fn recent(&self, count: u16) -> Vec<Move> {
        self.game.recent(self.shown.steps, count.into())
    }

    /// The choice that waits for a person, once the screen has come to rest.
    pub fn asked(&self) -> Option<Offer> {
        if self.pacing.is_moving() { None } else { self.sitting.asking() }
    }

    /// The same for a question.
    pub fn question(&self) -> Option<Asked<'a>> {
        if self.pacing.is_moving() { None } else { self.sitting.question() }
    }

    /// The choice that is asked, or in a replay the choice that comes next.
    pub fn open_offer(&self) -> Option<Offer> {
        if self.sitting.is_live() {
            self.asked()
        } else if self.pacing.is_moving() || self.sitting.is_at_end() {
            None
        } else {
            self.game.offer().filter(|offer| self.game.matters(offer))
        }
    }

    /// What Space takes. It begins on the player's last die, and so says nothing of the best.
    pub fn pointed(&self, offer: &Offer) -> Option<usize> {
        if self.picked.is_some() || *offer != Offer::Dice {
            return self.picked;
        }
        let is_own = |made: &Move| {
            made.seat == self.shown.mover()
                && made.decisions.first().is_some_and(|first| first.choice.is_own)
        };
        Some(self.recent(LOOK_BACK).into_iter().find(is_own).map_or(0, |made| made.die()))
    }

    /// What each of the option's throws does, as far as that is certain.
    pub fn outcomes(&self, offer: &Offer, option: usize) -> Vec<Transition> {
        let model = &self.game.model;
        model.up_to_forks(&model.outcomes(self.movers_state(), offer, option))
    }
}
