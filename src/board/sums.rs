//! The rules that look at each die of a sum, and not only at its total.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::die::{Die, DieShape};
use super::{Board, Face, Square};
use crate::base::text::joined;

/// What the dice showed, as far as the rules ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Throw {
    pub face: Face,
    /// Whether the dice are all alike, where that earns another roll.
    pub is_double: bool,
    /// Where it goes straight to, if it is an opening throw on the start.
    pub opens: Option<Square>,
}

impl From<Face> for Throw {
    fn from(face: Face) -> Self {
        Self { face, is_double: false, opens: None }
    }
}

/// By the dice of a throw, ascending: the square that it goes to from the start.
pub type Openings = BTreeMap<Vec<Face>, Square>;

impl Board {
    /// Whether a rule tells apart two throws that have the same total.
    pub(crate) fn needs_each_die(&self) -> bool {
        self.rules.doubles || !self.rules.opening.is_empty() || self.rules.one_die_from.is_some()
    }

    /// Whether a marker on `square` throws only one of the dice.
    pub(crate) fn throws_one_on(&self, square: Square) -> bool {
        self.rules.one_die_from.is_some_and(|first| square >= first)
    }

    /// What a marker on `square` throws, if `chosen` is the die that it chose.
    pub(crate) fn die_on(&self, square: Square, chosen: usize) -> &Die {
        let die = &self.dice[chosen];
        if self.throws_one_on(square) { die.one() } else { die }
    }

    /// Every die that is thrown on some square.
    pub(crate) fn thrown_dice(&self) -> impl Iterator<Item = &Die> {
        self.dice.iter().chain(self.rules.one_die_from.map(|first| self.die_on(first, 0)))
    }

    /// Whether the total alone does not say what a throw from `square` does.
    pub(crate) fn needs_each_die_on(&self, square: Square) -> bool {
        let opens = square == self.start && !self.rules.opening.is_empty();
        (self.rules.doubles || opens) && !self.throws_one_on(square)
    }

    /// What the dice of a sum mean on `square`.
    pub(crate) fn throw_of(&self, square: Square, dice: &[Face]) -> Throw {
        let mut sorted = dice.to_vec();
        sorted.sort_unstable();
        Throw {
            face: dice.iter().sum(),
            is_double: self.rules.doubles && dice.len() > 1 && sorted.first() == sorted.last(),
            opens: self.rules.opening.get(&sorted).copied().filter(|_| square == self.start),
        }
    }

    /// "7", or the dice where they make a difference: "4+4".
    pub(crate) fn throw_name(&self, throw: Throw) -> String {
        let openings =
            self.rules.opening.keys().filter(|dice| self.throw_of(self.start, dice) == throw);
        let openings: Vec<_> = openings.map(|dice| joined(dice, "+")).collect();
        let count = self.dice[0].count();
        if !openings.is_empty() {
            openings.join("/")
        } else if throw.is_double {
            joined(vec![throw.face / count as Face; count], "+")
        } else {
            self.face_name(throw.face)
        }
    }

    /// Every different throw of that die from `square`, ascending, each with its share.
    pub(crate) fn throws_on(&self, square: Square, chosen: usize) -> Vec<(Throw, UBig)> {
        let die = self.die_on(square, chosen);
        let totals = die.faces.iter().map(|&face| Throw::from(face));
        let mut shares: BTreeMap<_, _> = totals.zip(die.law.shares().iter().cloned()).collect();
        if let (&DieShape::Dice { count, sides }, true) =
            (&die.shape, self.needs_each_die_on(square))
        {
            let doubles = (1..=sides as Face).map(|side| vec![side; count as usize]);
            let mut special = Vec::from_iter(doubles.chain(self.rules.opening.keys().cloned()));
            special.sort();
            special.dedup();
            for dice in special {
                let throw = self.throw_of(square, &dice);
                *shares.entry(throw.face.into()).or_default() -= orders(&dice);
                *shares.entry(throw).or_default() += orders(&dice);
            }
        }
        shares.into_iter().filter(|(_, share)| !share.is_zero()).collect()
    }
}

/// In how many orders these dice, which are ascending, can fall.
fn orders(dice: &[Face]) -> UBig {
    let factorial = |count: usize| (1..=count).map(UBig::from).product::<UBig>();
    let repeats: UBig = dice.chunk_by(Face::eq).map(|alike| factorial(alike.len())).product();
    factorial(dice.len()) / repeats
}
