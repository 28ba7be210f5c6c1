//! The faces of one game. Saves depend on this mapping, so it must never change.

use std::sync::Arc;

use dashu_int::UBig;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use strum::{IntoStaticStr, VariantArray};

use super::Player;
use crate::base::random::stream;
use crate::board::Face;
use crate::board::die::Die;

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
        }
    }
}

impl Dice {
    pub fn new(dice: &[Die], seed: u64) -> Self {
        Self { rng: stream(seed, 0), next: 0, scales: dice.iter().map(Scale::of).collect() }
    }

    pub fn face(&mut self, die: usize, throw: u64) -> Face {
        if throw != self.next {
            self.rng.set_word_pos(2 * u128::from(throw));
        }
        self.next = throw + 1;
        let (word, Scale { thresholds, faces }) =
            (u128::from(self.rng.next_u64()), &self.scales[die]);
        faces[thresholds.partition_point(|&threshold| threshold <= word)]
    }
}

impl Clone for Dice {
    fn clone(&self) -> Self {
        Self {
            rng: ChaCha8Rng::from_seed(self.rng.get_seed()),
            next: 0,
            scales: self.scales.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::arbitrary::board;

    #[test]
    fn a_seed_gives_the_same_faces_in_every_release() {
        let mut dice = Dice::new(&board("classic").dice, 0);
        // The first bytes of ChaCha8's key stream under the zero key, from its published test vector.
        assert_eq!(
            dice.rng.next_u64().to_le_bytes(),
            [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
        );
        let mut dice = Dice::new(&board("classic").dice, 7);
        let faces: Vec<_> = (0..12).map(|throw| dice.face(0, throw)).collect();
        assert_eq!(faces, [5, 3, 1, 2, 3, 3, 3, 2, 4, 6, 4, 4]);
        assert_eq!(dice.face(0, 3), faces[3]);
    }
}
