//! The faces of one game. Saves depend on this mapping, so it must never change.

use std::sync::{Arc, OnceLock};

use dashu_int::UBig;
use rand::Rng;
use rand::rngs::ChaCha8Rng;
use strum::{IntoStaticStr, VariantArray};

use super::Player;
use super::luck::Stream;
use crate::base::random::stream;
use crate::board::die::{Die, ways_by_count};
use crate::board::{Board, Face, Square};

/// Whether players throw a die of their own, and type what came up.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum RealDice {
    #[strum(serialize = "no")]
    No,
    #[strum(serialize = "not for bots")]
    NotForBots,
    #[strum(serialize = "for everyone")]
    ForEveryone,
}

impl RealDice {
    /// From the two keys that files keep it in.
    pub fn stored(real_dice: bool, bots_throw: bool) -> Self {
        match (real_dice, bots_throw) {
            (false, _) => Self::No,
            (true, true) => Self::NotForBots,
            (true, false) => Self::ForEveryone,
        }
    }

    pub fn are_for(self, player: &Player) -> bool {
        self == Self::ForEveryone || (self == Self::NotForBots && !player.bot)
    }
}

/// Throw number n is the n-th 64-bit word of ChaCha8, so any throw can be looked up again.
#[derive(Debug)]
pub struct Dice {
    pub seed: u64,
    rng: ChaCha8Rng,
    next: u64,
    scales: Arc<[Scale]>,
}

/// How words become the faces of one die.
#[derive(Debug)]
struct Scale {
    /// The least word that gives each face after the first.
    thresholds: Vec<u128>,
    faces: Vec<Face>,
    /// For a sum: by a number of its dice, the ways to make each total with them.
    ways: OnceLock<Vec<Vec<UBig>>>,
}

impl Scale {
    fn of(die: &Die) -> Self {
        let mut below = UBig::ZERO;
        let threshold = |share| {
            below += share;
            u128::try_from((&below << 64) / die.law.total()).unwrap_or(u128::MAX)
        };
        Self {
            thresholds: die.law.shares().iter().map(threshold).collect(),
            faces: die.faces.clone(),
            ways: OnceLock::new(),
        }
    }
}

impl Dice {
    pub fn new(board: &Board, seed: u64) -> Self {
        let scales = board.thrown_dice().map(Scale::of).collect();
        Self { seed, rng: stream(seed, 0), next: 0, scales }
    }

    /// What the `chosen` die shows, or the one of its dice that is thrown on `square`.
    pub fn face_on(&mut self, board: &Board, square: Square, chosen: usize, throw: u64) -> Face {
        self.face(if board.throws_one_on(square) { board.dice.len() } else { chosen }, throw)
    }

    /// The dice of the `chosen` sum, when they make `total`. All throws that do are as likely.
    pub fn split(&self, board: &Board, chosen: usize, throw: u64, total: Face) -> Vec<Face> {
        let count = board.dice[chosen].count();
        let sides = board.dice[chosen].one().faces.len();
        let ways = self.scales[chosen]
            .ways
            .get_or_init(|| ways_by_count(sides as u32).take(count + 1).collect());
        // What the dice that are left must add to their ones, and which of the throws that do it is.
        let mut above = total as usize - count;
        let mut place = (&ways[count][above] * Stream::Split.word(self.seed, throw)) >> 64;
        let mut dice = Vec::new();
        for others in ways[..count].iter().rev() {
            let mut own = (above + 1).saturating_sub(others.len());
            while place >= others[above - own] {
                place -= &others[above - own];
                own += 1;
            }
            dice.push(own as Face + 1);
            above -= own;
        }
        dice
    }

    fn face(&mut self, die: usize, throw: u64) -> Face {
        if throw != self.next {
            self.rng.set_word_pos(2 * u128::from(throw));
        }
        self.next = throw + 1;
        let (word, Scale { thresholds, faces, .. }) =
            (u128::from(self.rng.next_u64()), &self.scales[die]);
        faces[thresholds.partition_point(|&threshold| threshold <= word)]
    }
}

impl Clone for Dice {
    fn clone(&self) -> Self {
        Self { seed: self.seed, rng: stream(self.seed, 0), next: 0, scales: self.scales.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::board;

    #[test]
    fn a_seed_gives_the_same_faces_in_every_release() {
        let mut dice = Dice::new(&board("classic"), 0);
        // The first bytes of ChaCha8's key stream under the zero key, from its published test vector.
        assert_eq!(
            dice.rng.next_u64().to_le_bytes(),
            [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
        );
        let mut dice = Dice::new(&board("classic"), 7);
        let faces: Vec<_> = (0..12).map(|throw| dice.face(0, throw)).collect();
        assert_eq!(faces, [5, 3, 1, 2, 3, 3, 3, 2, 4, 6, 4, 4]);
        assert_eq!(dice.face(0, 3), faces[3]);
    }

    #[test]
    fn a_total_is_split_evenly_among_its_throws() {
        let board = board("blank die=3d4");
        let dice = Dice::new(&board, 1);
        for (total, throws) in [(3, 1), (5, 6), (8, 12), (12, 1)] {
            let mut counts = std::collections::BTreeMap::<_, u32>::new();
            for throw in 0..throws * 400 {
                *counts.entry(dice.split(&board, 0, throw, total)).or_default() += 1;
            }
            assert_eq!(counts.len() as u64, throws);
            for (split, count) in counts {
                assert!(board.dice[0].can_show(&crate::board::die::Rolled::of_dice(split.clone())));
                assert!(
                    split.iter().sum::<Face>() == total && count.abs_diff(400) < 80,
                    "{split:?}"
                );
            }
        }
    }
}
