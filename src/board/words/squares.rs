//! What a square, a card or an answer does, in words.

use super::{Phrase, Voice};
use crate::base::text::{capitalised, joined};
use crate::board::effects::{Act, Card, Effect, PLAIN_DECK, Shift};
use crate::board::{Special, Square};

impl Voice<'_> {
    /// "go back 2 and miss a turn"; empty where it does nothing.
    pub fn act(&self, act: Act) -> String {
        self.parts(act, [Phrase::GoTo, Phrase::GoForward, Phrase::GoBack], Phrase::And)
    }

    pub fn act_or_stay(&self, act: Act) -> String {
        if act == Act::default() { self.word(Phrase::Stay) } else { self.act(act) }
    }

    fn parts(&self, act: Act, [to, forward, back]: [Phrase; 3], joint: Phrase) -> String {
        let mut parts = Vec::from_iter(act.shift.map(|shift| match shift {
            Shift::To(square) => self.say(to, &[&square]),
            Shift::By(steps @ 0..) => self.say(forward, &[&steps]),
            Shift::By(steps) => self.say(back, &[&-steps]),
        }));
        if act.again {
            parts.push(self.word(Phrase::RollAgain));
        } else if act.miss > 0 {
            parts.push(self.misses(act.miss));
        }
        self.list(parts, joint)
    }

    pub(super) fn misses(&self, turns: u8) -> String {
        self.say(if turns == 1 { Phrase::MissATurn } else { Phrase::MissTurns }, &[&turns])
    }

    /// What heads a card of this deck.
    pub fn deck(&self, name: &str) -> String {
        capitalised(&if name == PLAIN_DECK { self.word(Phrase::Card) } else { name.into() })
    }

    /// What a card does, as a sentence; empty where its text is all.
    pub fn card_act(&self, card: &Card) -> String {
        match self.act(card.act) {
            act if !act.is_empty() => self.sentence(&act),
            _ if card.text.is_empty() => self.word(Phrase::NothingHappens),
            _ => String::new(),
        }
    }

    /// "A tailwind. Go forward 3."
    pub fn card(&self, card: &Card) -> String {
        format!("{} {}", card.text, self.card_act(card)).trim().into()
    }

    /// What ends "Land here and you …".
    pub fn effect(&self, effect: &Effect) -> String {
        match effect {
            Effect::Act { act, chance } if chance.is_one() => self.act(*act),
            Effect::Act { act, chance } => {
                self.say(Phrase::WithAChance, &[&self.act(*act), &self.chance(chance)])
            }
            Effect::Draw(deck) if self.board.decks.len() > 1 => {
                self.say(Phrase::TakeACardFrom, &[deck])
            }
            Effect::Draw(_) => self.word(Phrase::TakeACard),
            Effect::Ask { right, wrong } => {
                self.say(Phrase::Answer, &[&self.act_or_stay(*right), &self.act_or_stay(*wrong)])
            }
            Effect::Repeat => self.word(Phrase::Repeat),
            Effect::Needs(faces) => self.say(Phrase::NeedToLeave, &[&self.any_of(faces)]),
            Effect::Holds => self.word(Phrase::AreHeld),
        }
    }

    /// What a square does: "miss 2 turns".
    pub fn caption(&self, square: Square) -> Option<String> {
        let Some(effect) = self.board.effect(square) else {
            return Some(match self.board.special(square)? {
                Special::MissTurn => self.misses(self.board.misses(square)),
                Special::RollAgain => self.word(Phrase::RollAgain),
                Special::Lose => self.word(Phrase::Out),
            });
        };
        Some(match effect {
            Effect::Act { act, chance } => {
                let shifts = [Phrase::To, Phrase::Forward, Phrase::Back];
                let words = self.parts(*act, shifts, Phrase::Comma);
                if chance.is_one() { words } else { self.say(Phrase::Maybe, &[&words]) }
            }
            Effect::Draw(_) => self.word(Phrase::Card),
            Effect::Ask { .. } => self.word(Phrase::Quiz),
            Effect::Repeat => self.word(Phrase::MoveAgain),
            Effect::Needs(faces) => self.say(Phrase::Need, &[&joined(faces, "/")]),
            Effect::Holds => self.word(Phrase::Held),
        })
    }

    /// For where the caption does not fit.
    pub fn short_caption(&self, square: Square) -> Option<String> {
        Some(match (self.board.special(square), self.board.effect(square)) {
            (Some(Special::MissTurn), _) => self.short_then(self.board.misses(square)),
            (Some(Special::RollAgain), _) => self.short_then(0),
            (_, Some(Effect::Act { act, chance })) => {
                let first = match act.shift {
                    Some(Shift::To(square)) => format!("→{square}"),
                    Some(Shift::By(steps)) => format!("{steps:+}"),
                    None => self.short_then(act.miss),
                };
                if chance.is_one() { first } else { first + "?" }
            }
            (_, Some(Effect::Repeat)) => "×2".into(),
            (_, Some(Effect::Needs(faces))) => format!("={}", joined(faces, "/")),
            _ => self.caption(square)?,
        })
    }

    /// "miss2"; or with no turn to miss, "again".
    fn short_then(&self, misses: u8) -> String {
        match misses {
            0 => self.word(Phrase::ShortAgain),
            1 => self.word(Phrase::ShortMiss),
            _ => format!("{}{misses}", self.word(Phrase::ShortMiss)),
        }
    }

    /// Its caption, or else "start" or "goal".
    pub fn on_square(&self, square: Square) -> Option<String> {
        let landmarks = [(self.board.goal, Phrase::Goal), (self.board.start, Phrase::Start)];
        let landmark = landmarks.into_iter().find(|&(at, _)| at == square);
        self.caption(square).or_else(|| Some(self.word(landmark?.1)))
    }

    /// A calendar's headings, from Monday.
    pub fn weekdays(&self) -> Vec<String> {
        self.word(Phrase::Weekdays).split(' ').take(7).map(Into::into).collect()
    }
}
