//! The faults of effects and decks, and of the rules that came with them.

use std::collections::BTreeMap;

use super::Checker;
use crate::base::limits::CARDS;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::{folded, joined, list, quoted, suggestion};
use crate::base::word::At;
use crate::board::effects::{Act, Card, Effect, Shift};
use crate::board::file::draft::{WrittenJump, WrittenSpecial};
use crate::board::file::key::Key;
use crate::board::{Board, HouseRules, Jumping, Meet, Quiz, Square};

impl Checker<'_> {
    pub(super) fn effects(
        &mut self,
        jumps: &[WrittenJump],
        specials: &BTreeMap<Square, WrittenSpecial>,
    ) -> BTreeMap<Square, Effect> {
        let mut effects = BTreeMap::new();
        let mut places = BTreeMap::new();
        for &(At { value: square, place }, ref effect) in &self.draft.effects {
            if !self.on_board(square, place, false, || format!("the effect on {square}")) {
                continue;
            }
            let clash = |what: &str, other| {
                let message = format!("square {square} has an effect, and is also {what}");
                Fault::new(place, message, "a square does one thing: choose another").beside(other)
            };
            if let Some(other) = places.insert(square, place) {
                let message = format!("square {square} has two effects");
                self.faults.push(Fault::new(place, message, "keep one of them").beside(other));
            } else if self.is_goal(square) {
                self.faults.push(clash("the goal", Place::Nowhere));
            } else if let Ok(index) = jumps.binary_search_by_key(&square, |jump| jump.from) {
                self.faults.push(clash("the start of a jump", jumps[index].place));
            } else if let Some(special) = specials.get(&(square as Square)) {
                let what = format!("a `{}` square", special.kind.name());
                self.faults.push(clash(&what, special.square.place));
            } else {
                effects.insert(square as Square, self.effect(square, place, effect));
            }
        }
        effects
    }

    /// The same, with its deck's name as the deck spells it.
    fn effect(&mut self, square: i64, place: Place, effect: &Effect) -> Effect {
        let draft = self.draft;
        let start = draft.start.or(draft.first).map_or(0, |start| start.value);
        match effect {
            Effect::Act { act, .. } => self.act(*act, Some(square), place),
            Effect::Ask { right, wrong } => {
                self.act(*right, Some(square), place);
                self.act(*wrong, Some(square), place);
            }
            Effect::Draw(deck) if !draft.decks.contains_key(deck) => {
                let names: Vec<_> = draft.decks.keys().map(String::as_str).collect();
                if let Some(&name) = names.iter().find(|name| folded(name) == folded(deck)) {
                    return Effect::Draw(name.into());
                }
                let help = match names[..] {
                    [] => format!(
                        "begin each of its cards with `[[decks.{}]]`",
                        toml_edit::Key::new(deck)
                    ),
                    _ => suggestion(deck, &names),
                };
                if !draft.unread.contains(&Key::Decks) {
                    self.fault(place, format!("there is no deck {}", quoted(deck)), help);
                }
            }
            Effect::Needs(_) | Effect::Holds if square == start => {
                let help = "to need a throw there, write it as `enter` under `[rules]`";
                self.fault(place, format!("the start, {start}, cannot `hold`"), help);
            }
            _ => {}
        }
        effect.clone()
    }

    /// A card has no square of its own.
    fn act(&mut self, act: Act, own: Option<i64>, place: Place) {
        let Some(Shift::To(to)) = act.shift else { return };
        if own == Some(to.into()) {
            let message = format!("`to = {to}` is this very square");
            self.fault(place, message, "give it another, or remove it");
        }
        self.on_board(to.into(), place, false, || format!("`to = {to}`"));
    }

    pub(super) fn decks(&mut self) -> BTreeMap<String, Vec<Card>> {
        let mut decks = BTreeMap::new();
        for (name, cards) in &self.draft.decks {
            for card in cards {
                self.act(card.value.act, None, card.place);
            }
            if let Some(last) = cards.last() {
                self.passed(last.within(CARDS, cards.len() as i64));
                decks.insert(name.clone(), cards.iter().map(|card| card.value.clone()).collect());
            }
        }
        decks
    }

    /// Checks the rules that can clash, and makes one of `meet` and `bump`.
    pub(super) fn reconcile(&mut self, rules: &mut HouseRules) {
        let draft = self.draft;
        if let Some(bumps) = draft.bump
            && draft.places.contains_key(&Key::Meet)
            && bumps != (rules.meet == Meet::Bump)
        {
            let message =
                format!("`meet = \"{}\"` and `bump = {bumps}` disagree", rules.meet.name());
            let fault = Fault::new(draft.place_of(Key::Bump), message, "remove `bump`");
            self.faults.push(fault.beside(draft.place_of(Key::Meet)));
        } else if draft.bump == Some(true) {
            rules.meet = Meet::Bump;
        }
        if rules.quiz != Quiz::None && rules.jumping == Jumping::NextTurn {
            let message = "a quiz cannot be played where a jump takes a turn";
            let help = "set `jumping` to `chain` or `once`, or `quiz` to `none`";
            let fault = Fault::new(draft.place_of(Key::Quiz), message, help);
            self.faults.push(fault.beside(draft.place_of(Key::Jumping)));
        }
        for key in draft.unfit_rules() {
            let name = key.name();
            let place = draft.place_of(key);
            if let Some((count, sides)) = draft.sum() {
                let message = format!("`{name}` names a throw that {count}d{sides} cannot make");
                let help =
                    format!("write each as {count} numbers from 1 to {sides}, with `+` between");
                self.fault(place, message, help);
            } else {
                let message = format!("`{name}` needs one die that is a sum, and no `pick`");
                self.fault(place, message, "write `die = \"2d6\"`, or remove it");
            }
        }
        if let Some(first) = rules.one_die_from {
            let place = draft.place_of(Key::OneDieFrom);
            self.on_board(first.into(), place, false, || format!("`one_die_from = {first}`"));
        }
        for (dice, &to) in &rules.opening {
            let what = || format!("square {to}, where {} opens,", joined(dice, "+"));
            self.on_board(to.into(), draft.place_of(Key::Opening), false, what);
        }
    }

    /// The throws that are named for a square must be able to come up there.
    pub(super) fn throws_come_up(&mut self, board: &Board) {
        if !board.rules.opening.is_empty() && board.throws_one_on(board.start) {
            let message = "no `opening` throw can come up, since one die is thrown on the start";
            let help = "raise `one_die_from`, or remove `opening`";
            self.fault(self.draft.place_of(Key::Opening), message, help);
        }
        for &(At { value: square, place }, _) in &self.draft.effects {
            let square = square as Square;
            let Some(Effect::Needs(needed)) = board.effect(square) else { continue };
            let faces = if board.has_several_dice() {
                &board.faces
            } else {
                &board.die_on(square, 0).faces
            };
            for face in needed.iter().filter(|face| faces.binary_search(face).is_err()) {
                let message = format!("`hold` names {face}, which cannot come up on {square}");
                self.fault(place, message, format!("use {}", list(faces, "or")));
            }
        }
    }
}
