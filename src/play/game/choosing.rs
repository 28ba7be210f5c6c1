//! The choices in the step that is under way.

use super::Game;
use super::script::{Choice, choices_in_a_step};
use crate::board::model::Offer;

impl Game {
    /// Those that have been made in it.
    fn choices_so_far(&self) -> &[Choice] {
        &self.script.choices[self.now.choices..self.settled]
    }

    pub(crate) fn is_mid_step(&self) -> bool {
        self.is_thrown || !self.choices_so_far().is_empty()
    }

    /// The die that the mover throws; `None` until it is chosen.
    pub(crate) fn die_in_hand(&self) -> Option<usize> {
        if self.board().has_several_dice() {
            let first = self.choices_so_far().first().filter(|_| !self.now.must_ride(&self.model));
            first.map(|choice| choice.option)
        } else {
            Some(0)
        }
    }

    /// What is to be chosen next, if anything can be.
    pub(crate) fn offer(&self) -> Option<Offer> {
        let is_settled = self.choices_so_far().len() >= choices_in_a_step(self.board());
        if is_settled || self.is_over() || self.now.must_ride(&self.model) {
            return None;
        }
        let Some(die) = self.die_in_hand() else { return Some(Offer::Dice) };
        let faces = || self.script.faces(self.board(), &mut self.dice.clone(), die, &self.now);
        (!self.needs_face()).then(|| Offer::Faces(faces()))
    }

    pub(crate) fn matters(&self, offer: &Offer) -> bool {
        self.model.matters(self.now.movers_state(&self.model), offer)
    }

    pub(crate) fn planned_choice(&self, offer: &Offer) -> Choice {
        let option = self.model.planned_option(self.now.movers_state(&self.model), offer);
        Choice { option, is_own: false }
    }

    /// Takes an option of the present offer, or of the open question.
    pub(crate) fn choose(&mut self, choice: Choice) {
        let is_die = self.die_in_hand().is_none();
        self.record(choice);
        // Faces that were typed before an undo are thrown again if this die cannot show them.
        if is_die && self.takes_real_throw() {
            let die = &self.model.board().dice[choice.option];
            let first = self.now.throws as usize;
            let mut typed = self.script.given.iter().skip(first).take(self.board().rules.pick);
            if typed.any(|rolled| !die.can_show(rolled)) {
                self.script.given.truncate(first);
                self.forget_undone();
            }
        }
    }

    /// After an undo, puts back on the table the faces that a player picked from.
    pub(crate) fn reopen_faces(&mut self) {
        let count = choices_in_a_step(self.board());
        let undone = self.script.choices[self.settled..].get(..count).and_then(<[_]>::last);
        let picks = self.board().rules.pick > 1 && !self.now.must_ride(&self.model);
        if picks && undone.is_some_and(|face| face.is_own) {
            self.settled += count - 1;
            self.is_thrown = true;
        }
    }

    /// What was chosen next, before an undo.
    pub(super) fn earlier(&self) -> Option<Choice> {
        self.script.choices.get(self.settled).copied()
    }

    /// Takes again the choices and answers of the step under way, as far as they are on offer.
    pub(crate) fn resume_step(&mut self, is_thrown: bool) {
        while let Some(choice) = self.earlier() {
            let is_offered = match self.offer() {
                Some(offer) => choice.option < self.model.option_count(&offer),
                None => self
                    .step_to_question()
                    .is_some_and(|made| self.has_answer(&made, choice.option)),
            };
            if !is_offered {
                break;
            }
            self.settled += 1;
        }
        let is_open =
            matches!(self.offer(), Some(Offer::Faces(_))) || self.step_to_question().is_some();
        self.is_thrown = is_thrown && is_open;
    }

    /// What was undone can be redone for as long as the choices stay the same.
    pub(super) fn record(&mut self, choice: Choice) {
        if self.earlier() != Some(choice) {
            self.forget_undone();
            self.script.choices.push(choice);
        }
        self.settled += 1;
    }
}
