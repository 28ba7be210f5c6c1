//! The ways that a fork can go, in words: for the inspector, the views and the log.

use dashu_ratio::RBig;

use super::{Card, Effect, Fork, Ways, YES};
use crate::base::text::{capitalised, counted, joined};
use crate::board::sums::Throw;
use crate::board::{Board, Square};

impl Fork {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Quiz | Self::Question => "a question",
            Self::Chance => "a chance",
            Self::Card => "a card",
        }
    }
}

impl Board {
    /// Each way of the fork on `square` in words, with its chance. There are none without a fork.
    pub(crate) fn ways_explained(&self, square: Square) -> Vec<(RBig, String)> {
        let english = self.english();
        let ways = match (self.effect(square), self.jump_from(square)) {
            (Some(Effect::Draw(_)), _) => {
                // What it does comes first, since a narrow screen cuts the line short.
                let words = |card: &Card| {
                    format!("{}. {}", capitalised(&english.act_or_stay(card.act)), card.text)
                };
                self.deck_on(square).iter().map(words).collect()
            }
            (Some(Effect::Ask { right, wrong }), _) => {
                vec![
                    format!("Right: {}.", english.act_or_stay(*right)),
                    format!("Wrong: {}.", english.act_or_stay(*wrong)),
                ]
            }
            (Some(effect @ Effect::Act { act, .. }), _) if effect.fork().is_some() => {
                vec![capitalised(&english.act(*act)) + ".", "Nothing happens.".into()]
            }
            (_, Some(jump)) if self.asks_on(square) && jump.to > square => {
                vec![format!("Right: climb to {}.", self.landing(square)), "Wrong: stay.".into()]
            }
            _ if self.asks_on(square) => {
                vec!["Right: stay.".into(), format!("Wrong: slide to {}.", self.landing(square))]
            }
            _ => Vec::new(),
        };
        (0..).zip(ways).map(|(way, words)| (self.chance_of_way(square, way), words)).collect()
    }

    /// A throw, and the way that each of its forks went: "4", "4 right" or "4 card 2".
    pub(crate) fn way_name(&self, throw: Throw, ways: Ways) -> String {
        let answer = |way| if way == YES { "right" } else { "wrong" }.to_owned();
        let effect =
            ways.effect.map(|(square, way)| match self.effect(square).and_then(Effect::fork) {
                Some(Fork::Card) => format!("card {}", way + 1),
                Some(Fork::Chance) => if way == YES { "yes" } else { "no" }.into(),
                _ => answer(way),
            });
        let parts = [Some(self.throw_name(throw)), ways.quiz.map(answer), effect];
        joined(parts.into_iter().flatten(), " ")
    }

    /// "75% of answers are right".
    pub(crate) fn answers_assumed(&self) -> String {
        format!("{} of answers are right", self.share_right())
    }

    /// "75% right".
    pub(crate) fn right_in_brief(&self) -> String {
        format!("{} right", self.share_right())
    }

    /// "12 cards" and "30 questions", if it has any.
    pub(crate) fn extras(&self) -> Vec<String> {
        let cards = self.decks.values().flatten().map(|card| u64::from(card.copies)).sum();
        let counts = [
            (self.effects.len() as u64, "effect"),
            (cards, "card"),
            (self.questions.len() as u64, "question"),
        ];
        let present = counts.into_iter().filter(|&(count, _)| count > 0);
        present.map(|(count, noun)| counted(count, noun)).collect()
    }

    /// "75%", or "2/3" where a percentage would be rounded.
    pub(crate) fn share_right(&self) -> String {
        let hundredths = &self.rules.right * RBig::from(100_u8);
        if hundredths.is_int() { format!("{hundredths}%") } else { self.rules.right.to_string() }
    }
}
