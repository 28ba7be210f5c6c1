//! Taking the face of a die that the players throw themselves.

use crossterm::event::KeyCode;

use super::Play;
use super::keys::Action;
use crate::board::Face;
use crate::board::die::Die;
use crate::tui::context::Context;
use crate::tui::keys::{Binding, Hint};

/// What is typed so far, and the index of the face or the option that is picked.
#[derive(Default)]
pub struct Throw {
    /// Where there are several throws, those that have been entered.
    pub faces: Vec<Face>,
    pub typed: String,
    pub picked: Option<usize>,
}

impl Play {
    pub(super) fn real_die(&self) -> &Die {
        &self.game().board().dice[self.game().die_in_hand().unwrap_or(0)]
    }

    pub(super) fn face_keys(&self) -> Binding<Action> {
        let is_coin = self.real_die().is_coin();
        let typed = "0123456789-".chars().chain("htHT".chars().filter(|_| is_coin));
        let keys = typed.map(|key| (KeyCode::Char(key), Action::Typed(key)));
        let hint = Hint {
            label: if is_coin { "h t" } else { "digits" },
            short: "what you threw",
            help: "enter the face that you threw, or pick it with ← → and Enter",
            names_each: is_coin,
            click: None,
        };
        Binding { keys: keys.chain([(KeyCode::Backspace, Action::Close)]).collect(), hint }
    }

    pub(super) fn go(&mut self, context: &mut Context) {
        if let Some(offer) = self.asked() {
            return self.choose_pointed(&offer, context);
        }
        let die = self.real_die();
        match die.face_named(&self.throw.typed).or(self.throw.picked.map(|index| die.faces[index]))
        {
            Some(face) => self.enter(face, context),
            None if !self.throw.typed.is_empty() => self.refuse_typed(context),
            None if self.sitting.takes_faces()
                && (self.game().needs_face() || !self.throw.faces.is_empty()) =>
            {
                context.say("Throw your own, then type what came up or pick it with ← → and Enter.")
            }
            None if self.sitting.is_at_end() && !self.game().is_over() => {
                context.say("The saved game goes no further.")
            }
            None => {
                self.looking.cursor = None;
                self.roll(context);
            }
        }
    }

    /// A face is taken as soon as no further digit could follow.
    pub(super) fn type_face(&mut self, key: char, context: &mut Context) {
        self.throw.typed.push(key);
        let die = self.real_die();
        let typed = &self.throw.typed;
        let mut faces = die.faces.iter().map(Face::to_string);
        match die.face_named(typed) {
            _ if faces.any(|face| face != *typed && face.starts_with(typed)) => {}
            Some(face) => self.enter(face, context),
            None => self.refuse_typed(context),
        }
    }

    fn refuse_typed(&mut self, context: &mut Context) {
        context.say(format!("The die has no {}.", std::mem::take(&mut self.throw.typed)));
    }

    pub(super) fn enter(&mut self, face: Face, context: &mut Context) {
        if !self.sitting.takes_faces() {
            return;
        }
        let mut faces = std::mem::take(&mut self.throw).faces;
        faces.push(face);
        if faces.len() < self.game().board().rules.pick {
            self.throw.faces = faces;
        } else if context.check(self.sitting.throw(&faces)).is_some() {
            self.looking.cursor = None;
            self.roll(context);
        }
    }
}
