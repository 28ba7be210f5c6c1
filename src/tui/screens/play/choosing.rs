//! Taking a person's choice of a die or a face.

use crossterm::event::KeyCode;

use super::Play;
use super::keys::Action;
use crate::base::named::cycled;
use crate::board::Square;
use crate::board::model::{Offer, Transition};
use crate::tui::context::Context;
use crate::tui::keys::{Binding, Hint};

/// An option as it is shown, and its key.
pub struct Item {
    pub option: usize,
    pub key: char,
}

impl Play {
    /// The choice that waits for a person, once the screen has come to rest.
    pub(super) fn asked(&self) -> Option<Offer> {
        if self.is_moving() { None } else { self.sitting.asking() }
    }

    /// That, or in a replay the choice that comes next.
    pub(super) fn open_offer(&self) -> Option<Offer> {
        if self.sitting.is_live() {
            self.asked()
        } else if self.is_moving() || self.sitting.is_at_end() {
            None
        } else {
            self.game().offer().filter(|offer| self.game().matters(offer))
        }
    }

    /// A face is listed once. It is its own key, unless the board has faces that are not digits.
    pub(super) fn items(&self, offer: &Offer) -> Vec<Item> {
        let board = self.game().board();
        let numbered = |(option, key)| Item { option, key };
        let Offer::Faces(faces) = offer else {
            return (0..board.dice.len()).zip('1'..).map(numbered).collect();
        };
        let different =
            (0..faces.len()).filter(|&option| !faces[..option].contains(&faces[option]));
        let are_digits =
            board.faces.iter().all(|face| (0..=9).contains(face)) && !board.dice[0].is_coin();
        let own = |item: Item| match char::from_digit(faces[item.option] as u32, 10) {
            Some(key) if are_digits => Item { key, ..item },
            _ => item,
        };
        different.zip('1'..).map(numbered).map(own).collect()
    }

    /// What Space takes. It begins on the player's last die, and so says nothing of the best.
    pub(super) fn pointed(&self, offer: &Offer) -> Option<usize> {
        let last_die = || {
            let mut moves = self.recent(super::log::LOOK_BACK).into_iter();
            let own = moves.find(|made| {
                made.seat == self.shown().mover()
                    && made.decisions.first().is_some_and(|first| first.choice.is_own)
            });
            own.map_or(0, |made| made.die())
        };
        self.throw.picked.or_else(|| (*offer == Offer::Dice).then(last_die))
    }

    pub(super) fn outcomes(&self, offer: &Offer, option: usize) -> Vec<Transition> {
        self.game().model.outcomes(self.movers_state(), offer, option)
    }

    pub(super) fn choice_keys(&self, offer: &Offer) -> Binding<Action> {
        let keys = self
            .items(offer)
            .into_iter()
            .map(|item| (KeyCode::Char(item.key), Action::Choose(item.option)));
        let help = "choose by number; or with the arrows and Space, or the mouse";
        let hint = Hint { label: "number", short: "choose", help, names_each: false, click: None };
        Binding { keys: keys.collect(), hint }
    }

    pub(super) fn point_along(&mut self, offer: &Offer, step: i32) {
        let items = self.items(offer);
        let present = items.iter().position(|item| Some(item.option) == self.pointed(offer));
        self.pacing.callout = None;
        let first = if step > 0 { 0 } else { items.len() - 1 };
        self.throw.picked =
            Some(items[present.map_or(first, |index| cycled(index, step, items.len()))].option);
    }

    /// A die is looked at with one click, and taken with the next.
    pub(super) fn clicked_option(&self, option: usize) -> Option<Action> {
        let offer = self.asked()?;
        let is_seen = offer != Offer::Dice || self.pointed(&offer) == Some(option);
        Some(if is_seen { Action::Choose(option) } else { Action::Point(option) })
    }

    /// The face on offer that leads to `square`.
    pub(super) fn face_to(&self, square: Square) -> Option<usize> {
        let offer = self.asked().filter(|offer| *offer != Offer::Dice)?;
        let leads_there =
            |&option: &usize| self.outcomes(&offer, option)[0].step.first.end() == square;
        self.items(&offer).into_iter().map(|item| item.option).find(leads_there)
    }

    pub(super) fn choose_pointed(&mut self, offer: &Offer, context: &mut Context) {
        match self.pointed(offer) {
            Some(option) => self.choose(option, context),
            None => context.say("Choose one: press its number, or use the arrows and then Space."),
        }
    }

    pub(super) fn choose(&mut self, option: usize, context: &mut Context) {
        let Some(offer) = self.asked() else { return };
        self.comment_on(offer, option, context);
        if self.sitting.choose(option) {
            self.looking.cursor = None;
            self.roll(context);
        }
    }
}
