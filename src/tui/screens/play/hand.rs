//! What the person at the keyboard is choosing or typing, until it makes a command.

use crossterm::event::KeyCode;

use super::keys::Action;
use super::moment::Moment;
use super::question;
use crate::base::named::cycled;
use crate::board::die::{Die, Rolled};
use crate::board::model::Offer;
use crate::board::{Board, Face, Square};
use crate::play::sitting::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Binding, Hint};

#[derive(Default)]
pub struct Hand {
    /// Where there are several real throws or dice, those that have been entered.
    pub faces: Vec<Rolled>,
    pub typed: String,
    /// The index of the face or the option that is pointed at.
    pub picked: Option<usize>,
    /// Whether an open question's answer is on show.
    pub shows_answer: bool,
}

/// An option as it is shown, and its key.
pub struct KeyedOption {
    pub option: usize,
    pub key: char,
}

/// A face is listed once. It is its own key, unless the board has faces that are not digits.
pub fn listed_options(board: &Board, offer: &Offer) -> Vec<KeyedOption> {
    let numbered = |(option, key)| KeyedOption { option, key };
    let Offer::Faces(faces) = offer else {
        return (0..board.dice.len()).zip('1'..).map(numbered).collect();
    };
    let different = (0..faces.len()).filter(|&option| !faces[..option].contains(&faces[option]));
    let are_digits =
        board.faces.iter().all(|face| (0..=9).contains(face)) && !board.dice[0].is_coin();
    let own = |item: KeyedOption| match char::from_digit(faces[item.option] as u32, 10) {
        Some(key) if are_digits => KeyedOption { key, ..item },
        _ => item,
    };
    different.zip('1'..).map(numbered).map(own).collect()
}

pub fn choice_keys(board: &Board, offer: &Offer) -> Binding<Action> {
    let key = |KeyedOption { option, key }| (KeyCode::Char(key), Action::Choose(option));
    let help = "choose by number; or with the arrows and Space, or the mouse";
    let hint = Hint { label: "number", short: "choose", help, names_each: false, click: None };
    Binding { keys: listed_options(board, offer).into_iter().map(key).collect(), hint }
}

pub fn face_keys(die: &Die) -> Binding<Action> {
    let is_coin = die.is_coin();
    let typed = "0123456789-+".chars().chain("htHT".chars().filter(|_| is_coin));
    let keys = typed.map(|key| (KeyCode::Char(key), Action::Typed(key)));
    let hint = Hint {
        label: if is_coin { "h t" } else { "digits" },
        short: "what you threw",
        help: "enter what you threw, or pick it with ← → and Enter",
        names_each: is_coin,
        click: None,
    };
    Binding { keys: keys.chain([(KeyCode::Backspace, Action::Close)]).collect(), hint }
}

/// A die is looked at with one click, and taken with the next.
pub fn clicked_option(moment: &Moment, option: usize) -> Option<Action> {
    let offer = moment.asked()?;
    let is_seen = offer != Offer::Dice || moment.pointed(&offer) == Some(option);
    Some(if is_seen { Action::Choose(option) } else { Action::Point(option) })
}

/// The face on offer that leads to `square`.
pub fn face_to(moment: &Moment, square: Square) -> Option<usize> {
    let offer = moment.asked().filter(|offer| *offer != Offer::Dice)?;
    let listed = listed_options(moment.game.board(), &offer);
    let mut options = listed.iter().map(|item| item.option);
    options.find(|&option| moment.outcomes(&offer, option)[0].step.first.end() == square)
}

impl Hand {
    pub fn point_along(&mut self, moment: &Moment, offer: &Offer, step: i32) {
        let items = listed_options(moment.game.board(), offer);
        let present = items.iter().position(|item| Some(item.option) == moment.pointed(offer));
        let first = if step > 0 { 0 } else { items.len() - 1 };
        self.picked =
            Some(items[present.map_or(first, |index| cycled(index, step, items.len()))].option);
    }

    /// What Space does. Where that is nothing, it says why.
    pub fn go(&mut self, moment: &Moment, context: &mut Context) -> Option<Command> {
        let Moment { sitting, game, .. } = moment;
        let (die, _) = game.real_dice_asked();
        let face =
            || die.rolled_named(&self.typed).or(self.picked.map(|index| die.faces[index].into()));
        if let Some(asked) = moment.question() {
            let choices = question::choices(&asked, self);
            if let Some(&(.., option)) = self.picked.and_then(|place| choices.get(place)) {
                return Some(Command::Answer(option));
            }
            self.shows_answer = true;
            if !choices.is_empty() {
                context.say("Choose one: press its key, or use the arrows and then Space.");
            }
        } else if let Some(offer) = moment.asked() {
            if let Some(option) = moment.pointed(&offer) {
                return Some(Command::Choose(option));
            }
            context.say("Choose one: press its number, or use the arrows and then Space.");
        } else if let Some(face) = face() {
            return self.enter(face, moment);
        } else if !self.typed.is_empty() {
            self.refuse_typed(die, context);
        } else if sitting.takes_faces() && (game.needs_face() || !self.faces.is_empty()) {
            context.say("Throw your own, then type what came up or pick it with ← → and Enter.");
        } else if sitting.is_at_end() && !game.is_over() {
            context.say("The saved game goes no further.");
        } else {
            return Some(Command::Roll);
        }
        None
    }

    /// A face is taken as soon as nothing could follow: no further digit, and no other die of a sum.
    pub fn type_face(
        &mut self,
        key: char,
        moment: &Moment,
        context: &mut Context,
    ) -> Option<Command> {
        if key == '+' && self.typed.is_empty() {
            return None;
        }
        self.typed.push(key);
        let (die, _) = moment.game.real_dice_asked();
        let parts: Vec<_> = self.typed.split('+').collect();
        let last = parts[parts.len() - 1];
        let faces = if parts.len() > 1 { &die.one().faces } else { &die.faces };
        let is_begun =
            faces.iter().map(Face::to_string).any(|face| face != last && face.starts_with(last));
        let is_a_die = |part: &&str| die.one().face_named(part).is_some();
        let are_dice = parts[..parts.len() - 1].iter().all(is_a_die) && parts.len() <= die.count();
        if are_dice && (is_begun || (parts.len() < die.count() && is_a_die(&last))) {
            return None;
        }
        let Some(rolled) = die.rolled_named(&self.typed) else {
            self.refuse_typed(die, context);
            return None;
        };
        self.enter(rolled, moment)
    }

    fn refuse_typed(&mut self, die: &Die, context: &mut Context) {
        let typed = std::mem::take(&mut self.typed);
        context.say(match die.count() {
            1 => format!("The die has no {typed}."),
            _ => format!("The dice make no {typed}. Type the total, or each die with + between."),
        });
    }

    pub fn enter(&mut self, rolled: Rolled, moment: &Moment) -> Option<Command> {
        if !moment.sitting.takes_faces() {
            return None;
        }
        let mut faces = std::mem::take(self).faces;
        faces.push(rolled);
        let (_, count) = moment.game.real_dice_asked();
        if faces.len() < count {
            self.faces = faces;
            return None;
        }
        if count > moment.game.board().rules.pick {
            faces = vec![Rolled::of_dice(faces.iter().map(|die| die.face).collect())];
        }
        Some(Command::Throw(faces))
    }
}
