//! What effects do, in words: for the rules, for the board and for the log.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::{Act, Card, Effect, Fork, Shift, Ways, YES};
use crate::base::text::{capitalised, counted, in_words, joined, list, turns};
use crate::board::sums::Throw;
use crate::board::{Board, Quiz, Square};

impl Act {
    /// "go back 2 and miss a turn"; empty where it does nothing.
    pub fn words(self) -> String {
        let mut parts = Vec::from_iter(self.shift.map(|shift| match shift {
            Shift::To(square) => format!("go to {square}"),
            Shift::By(steps @ 0..) => format!("go forward {steps}"),
            Shift::By(steps) => format!("go back {}", -steps),
        }));
        if self.again {
            parts.push("roll again".into());
        } else if self.miss > 0 {
            parts.push(format!("miss {}", turns(self.miss)));
        }
        parts.join(" and ")
    }

    /// The same, or "stay".
    pub fn words_or_stay(self) -> String {
        if self == Self::default() { "stay".into() } else { self.words() }
    }

    /// "to 9", "-2" or "miss2": the first thing that it does.
    fn short_words(self) -> String {
        match (self.shift, self.miss) {
            (Some(Shift::To(square)), _) => format!("→{square}"),
            (Some(Shift::By(steps)), _) => format!("{steps:+}"),
            (None, 0) => "again".into(),
            (None, 1) => "miss".into(),
            (None, misses) => format!("miss{misses}"),
        }
    }
}

impl Fork {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Quiz | Self::Question => "a question",
            Self::Chance => "a chance",
            Self::Card => "a card",
        }
    }
}

impl Card {
    /// "A tailwind. Go forward 3."
    pub fn words(&self) -> String {
        match self.act.words() {
            act if act.is_empty() && self.text.is_empty() => "Nothing happens.".into(),
            act if act.is_empty() => self.text.clone(),
            act => format!("{} {}.", self.text, capitalised(&act)).trim_start().into(),
        }
    }
}

impl Effect {
    /// For its square.
    pub fn caption(&self) -> String {
        match self {
            Self::Act { act, chance } => {
                let words = act.words().replace("go ", "").replace(" and ", ", ");
                if chance.is_one() { words } else { format!("{words}?") }
            }
            Self::Draw(_) => "card".into(),
            Self::Ask { .. } => "quiz".into(),
            Self::Repeat => "move again".into(),
            Self::Needs(faces) => format!("need {}", joined(faces, "/")),
            Self::Holds => "held".into(),
        }
    }

    /// For where the caption does not fit.
    pub fn short_caption(&self) -> String {
        match self {
            Self::Act { act, chance } if chance.is_one() => act.short_words(),
            Self::Act { act, .. } => act.short_words() + "?",
            Self::Repeat => "×2".into(),
            Self::Needs(faces) => format!("={}", joined(faces, "/")),
            Self::Draw(_) | Self::Ask { .. } | Self::Holds => self.caption(),
        }
    }
}

impl Board {
    /// What ends "Land here and …".
    pub(crate) fn effect_explained(&self, effect: &Effect) -> String {
        match effect {
            Effect::Act { act, chance } if chance.is_one() => format!("you {}", act.words()),
            Effect::Act { act, chance } => {
                format!("you {}, with a chance of {}", act.words(), in_words(chance))
            }
            Effect::Draw(deck) if self.decks.len() > 1 => format!("you take a card from {deck}"),
            Effect::Draw(_) => "you take a card".into(),
            Effect::Ask { right, wrong } => format!(
                "you answer a question: if right, {}; if wrong, {}",
                right.words_or_stay(),
                wrong.words_or_stay()
            ),
            Effect::Repeat => "you move on by the same throw".into(),
            Effect::Needs(faces) => format!("you need {} to leave", self.any_of(faces)),
            Effect::Holds => "you are held until someone else lands there".into(),
        }
    }

    /// Each way of the fork on `square` in words, with its chance. There are none without a fork.
    pub(crate) fn ways_explained(&self, square: Square) -> Vec<(RBig, String)> {
        let ways = match (self.effect(square), self.jump_from(square)) {
            (Some(Effect::Draw(_)), _) => {
                // What it does comes first, since a narrow screen cuts the line short.
                let words = |card: &Card| {
                    format!("{}. {}", capitalised(&card.act.words_or_stay()), card.text)
                };
                self.deck_on(square).iter().map(words).collect()
            }
            (Some(Effect::Ask { right, wrong }), _) => {
                vec![
                    format!("Right: {}.", right.words_or_stay()),
                    format!("Wrong: {}.", wrong.words_or_stay()),
                ]
            }
            (Some(effect @ Effect::Act { act, .. }), _) if effect.fork().is_some() => {
                vec![capitalised(&act.words()) + ".", "Nothing happens.".into()]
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

    /// A sentence for each different effect, and those for the quiz.
    pub(crate) fn effects_explained(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if matches!(self.rules.quiz, Quiz::Ladders | Quiz::Both) {
            sentences.push("At a ladder, answer a question: you climb only if right.".into());
        }
        if matches!(self.rules.quiz, Quiz::Snakes | Quiz::Both) {
            sentences.push("At a snake, answer a question: you slide only if wrong.".into());
        }
        let mut alike = BTreeMap::<String, Vec<Square>>::new();
        for (&square, effect) in &self.effects {
            alike.entry(self.effect_explained(effect)).or_default().push(square);
        }
        for (words, squares) in
            BTreeMap::from_iter(alike.iter().map(|pair| (pair.1[0], pair))).values()
        {
            sentences.push(format!("Land on {} and {words}.", list(*squares, "or")));
        }
        if self.effects.values().any(|effect| matches!(effect, Effect::Draw(_))) {
            sentences.push("A card goes back into its deck, which is shuffled.".into());
        }
        if self.effects.keys().any(|&square| self.sends_to_another(square)) {
            let once =
                "If a square or a card moves you to another such square, that one does not act.";
            sentences.push(once.into());
        }
        if self.has_holds() {
            sentences.push("If all are held, the game ends there.".into());
        }
        sentences.extend(self.assumption());
        sentences
    }

    /// Whether the effect on `square` can move a marker, and so perhaps onto another effect.
    fn sends_to_another(&self, square: Square) -> bool {
        (0..self.way_count(square)).any(|way| self.act(square, way).shift.is_some())
    }

    /// What every figure takes for granted, where questions are asked.
    pub(crate) fn assumption(&self) -> Option<String> {
        self.asks().then(|| format!("The figures assume that {}.", self.answers_assumed()))
    }

    /// "75% of answers are right".
    pub(crate) fn answers_assumed(&self) -> String {
        format!("{} of answers are right", share_in_words(&self.rules.right))
    }

    /// "75% right".
    pub(crate) fn right_in_brief(&self) -> String {
        format!("{} right", share_in_words(&self.rules.right))
    }

    /// "12 cards" and "30 questions", if it has any.
    pub(crate) fn extras(&self) -> Vec<String> {
        let cards = self.decks.values().flatten().map(|card| u64::from(card.copies)).sum();
        let counts = [
            (self.effects.len() as u64, "effect"),
            (cards, "card"),
            (self.questions.len() as u64, "question"),
        ];
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| counted(count, noun))
            .collect()
    }
}

/// "75%", or "2/3" where a percentage would be rounded.
fn share_in_words(share: &RBig) -> String {
    let hundredths = share * RBig::from(100_u8);
    if hundredths.is_int() { format!("{hundredths}%") } else { share.to_string() }
}
