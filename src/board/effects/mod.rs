//! Squares that do things, and the cards and questions that they bring.
//!
//! This says what they are, and how likely each of their ways is. The [`rules`](super::rules) say when
//! they act.

mod words;

#[cfg(test)]
mod tests;

use dashu_ratio::RBig;

use super::{Board, Face, Jump, JumpKind, Quiz, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shift {
    To(Square),
    By(Face),
}

/// What a square, a card or an answer does to a marker. It has `again` or `miss`, but not both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Act {
    pub shift: Option<Shift>,
    pub again: bool,
    pub miss: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Act {
        act: Act,
        chance: RBig,
    },
    /// With the deck's name.
    Draw(String),
    Ask {
        right: Act,
        wrong: Act,
    },
    /// The marker moves on by the same face.
    Repeat,
    /// Only these faces leave the square. They are ascending.
    Needs(Vec<Face>),
    /// In a race, the marker stays until another lands here.
    Holds,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub text: String,
    pub act: Act,
    pub copies: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuizQuestion {
    pub ask: String,
    pub answer: String,
    /// The wrong answers to choose from. With none, the players judge.
    pub others: Vec<String>,
}

/// What the editor gives a new question, until its answer is typed.
pub const NO_ANSWER_YET: &str = "?";

/// What the editor calls a board's first deck.
pub const PLAIN_DECK: &str = "cards";

/// Where a roll can go more than one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fork {
    /// The question at a snake or a ladder.
    Quiz,
    Question,
    Chance,
    Card,
}

/// One way out of a fork: a card's place in its deck, or else one of these two.
pub type Way = u8;
/// The answer is right, or the chance comes off.
pub const YES: Way = 0;
pub const NO: Way = 1;

/// How the forks of one roll were settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ways {
    pub quiz: Option<Way>,
    /// With the square whose effect it is.
    pub effect: Option<(Square, Way)>,
}

impl Act {
    /// Whether a player on `square` would want it: it moves on, or else it earns a roll.
    pub fn is_welcome(self, square: Square) -> bool {
        match self.shift {
            Some(Shift::To(to)) => to > square,
            Some(Shift::By(steps)) => steps > 0,
            None => self.again,
        }
    }
}

impl Effect {
    pub fn draws_from(&self, deck: &str) -> bool {
        matches!(self, Self::Draw(own) if own == deck)
    }

    pub fn fork(&self) -> Option<Fork> {
        match self {
            Self::Act { chance, .. } if chance.is_zero() || chance.is_one() => None,
            Self::Act { .. } => Some(Fork::Chance),
            Self::Draw(_) => Some(Fork::Card),
            Self::Ask { .. } => Some(Fork::Question),
            Self::Repeat | Self::Needs(_) | Self::Holds => None,
        }
    }
}

impl Board {
    #[inline]
    pub(crate) fn effect(&self, square: Square) -> Option<&Effect> {
        if self.effects.is_empty() { None } else { self.effects.get(&square) }
    }

    /// Whether a roll is more than its face and the jumps that follow.
    pub(crate) fn has_effects(&self) -> bool {
        !self.effects.is_empty() || self.rules.quiz != Quiz::None || self.needs_each_die()
    }

    /// Whether a jump starts on `square`, and asks a question first.
    #[inline]
    pub(crate) fn asks_on(&self, square: Square) -> bool {
        let kind = || self.jump_from(square).map(|jump| jump.kind());
        match self.rules.quiz {
            Quiz::None => false,
            Quiz::Ladders => kind() == Some(JumpKind::Ladder),
            Quiz::Snakes => kind() == Some(JumpKind::Snake),
            Quiz::Both => kind().is_some(),
        }
    }

    /// Whether anything asks a question, so that the figures depend on `right`.
    pub(crate) fn asks(&self) -> bool {
        let at_jumps =
            self.rules.quiz != Quiz::None && self.jumps.iter().any(|jump| self.asks_on(jump.from));
        at_jumps || self.effects.values().any(|effect| matches!(effect, Effect::Ask { .. }))
    }

    #[inline]
    pub(crate) fn holds(&self, square: Square) -> bool {
        matches!(self.effect(square), Some(Effect::Holds))
    }

    pub(crate) fn has_holds(&self) -> bool {
        self.effects.values().any(|effect| *effect == Effect::Holds)
    }

    /// The deck that is drawn from on `square`; empty where there is none.
    pub(crate) fn deck_on(&self, square: Square) -> &[Card] {
        match self.effect(square) {
            Some(Effect::Draw(deck)) => self.decks.get(deck).map_or(&[], Vec::as_slice),
            _ => &[],
        }
    }

    /// Where the action on `square` goes straight to, as a jump to be drawn.
    pub(crate) fn flight_from(&self, square: Square) -> Option<Jump> {
        match self.effect(square)? {
            &Effect::Act { act: Act { shift: Some(Shift::To(to)), .. }, .. } => {
                Some(Jump { from: square, to })
            }
            _ => None,
        }
    }

    /// How many ways the fork on `square` has.
    pub(crate) fn way_count(&self, square: Square) -> Way {
        match self.deck_on(square) {
            [] => 2,
            cards => cards.len() as Way,
        }
    }

    /// What the effect on `square` does, if it goes this way.
    pub(crate) fn act(&self, square: Square, way: Way) -> Act {
        match self.effect(square) {
            Some(Effect::Act { act, chance }) if way == YES && !chance.is_zero() => *act,
            Some(Effect::Draw(_)) => self.deck_on(square)[usize::from(way)].act,
            Some(&Effect::Ask { right, .. }) if way == YES => right,
            Some(&Effect::Ask { wrong, .. }) => wrong,
            _ => Act::default(),
        }
    }

    /// The chance that the fork on `square` goes this way.
    pub(crate) fn chance_of_way(&self, square: Square, way: Way) -> RBig {
        match self.effect(square) {
            Some(Effect::Draw(_)) => {
                let cards = self.deck_on(square);
                let all: u32 = cards.iter().map(|card| card.copies).sum();
                RBig::from(cards[usize::from(way)].copies) / RBig::from(all)
            }
            Some(Effect::Act { chance, .. }) => yes_or_no(chance, way),
            _ => yes_or_no(&self.rules.right, way),
        }
    }

    /// The chance that a throw's forks go all these ways.
    pub(crate) fn chance_of_ways(&self, ways: Ways) -> RBig {
        let quiz = ways.quiz.map_or(RBig::ONE, |way| yes_or_no(&self.rules.right, way));
        quiz * ways.effect.map_or(RBig::ONE, |(square, way)| self.chance_of_way(square, way))
    }
}

fn yes_or_no(yes: &RBig, way: Way) -> RBig {
    if way == YES { yes.clone() } else { RBig::ONE - yes }
}
