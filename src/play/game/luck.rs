//! All that a seed decides but for the faces. Saves depend on this mapping, so it must never change.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::base::random::words;
use crate::board::effects::{Card, NO, Way, YES};

/// Each has its own words, so that none disturbs another. The faces have stream 0.
#[derive(Clone, Copy)]
pub enum Stream {
    EasyBot = 1,
    Split,
    Card,
    Chance,
    QuestionOrder,
    AnswerOrder,
    Guess,
    WrongGuess,
}

impl Stream {
    pub fn word(self, seed: u64, index: u64) -> u64 {
        words(seed, self as u64, index)()
    }

    /// A number below `count`.
    pub fn below(self, seed: u64, index: u64, count: usize) -> usize {
        (self.word(seed, index) % count as u64) as usize
    }

    /// [`YES`] with this chance.
    pub fn way(self, seed: u64, index: u64, chance: &RBig) -> Way {
        let share = RBig::from_parts(self.word(seed, index).into(), UBig::ONE << 64);
        if share < *chance { YES } else { NO }
    }

    /// The numbers below `count`, in their `index`-th order. Each order takes `room` words at most.
    pub fn shuffled(self, seed: u64, index: u64, room: usize, count: usize) -> Vec<usize> {
        let mut next = words(seed, self as u64, index * room as u64);
        let mut order = Vec::from_iter(0..count);
        for last in 1..count {
            order.swap(last, (next() % (last as u64 + 1)) as usize);
        }
        order
    }
}

/// The place in `deck` of the card that is drawn in a game's `step`.
pub fn card(seed: u64, step: u64, deck: &[Card]) -> Way {
    let copies = deck.iter().map(|card| card.copies as usize);
    let mut drawn = Stream::Card.below(seed, step, copies.clone().sum());
    let mut place = 0;
    for copies in copies {
        let Some(rest) = drawn.checked_sub(copies) else { break };
        drawn = rest;
        place += 1;
    }
    place
}
