//! The chances of a row's links, as floats and exactly.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};

#[derive(Clone, Debug, PartialEq)]
pub struct Law {
    chances: Vec<f64>,
    shares: Vec<UBig>,
    total: UBig,
}

impl Law {
    /// A link's chance is its share of all the shares, which must be positive.
    pub fn new(shares: Vec<UBig>) -> Self {
        let total: UBig = shares.iter().sum();
        let chance = |share: &UBig| Relaxed::from_parts(share.clone().into(), total.clone());
        let chances = shares.iter().map(|share| chance(share).to_f64().value()).collect();
        Self { chances, shares, total }
    }

    /// The law of the best of `draws` draws, given the shares of one draw from the best to the worst.
    pub fn of_best<'a>(shares: impl DoubleEndedIterator<Item = &'a UBig>, draws: usize) -> Self {
        let mut worse = UBig::ZERO;
        let share_of_best = |share| {
            let all_worse = worse.pow(draws);
            worse += share;
            worse.pow(draws) - all_worse
        };
        let mut shares: Vec<_> = shares.rev().map(share_of_best).collect();
        shares.reverse();
        Self::new(shares)
    }

    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    pub fn shares(&self) -> &[UBig] {
        &self.shares
    }

    pub fn total(&self) -> &UBig {
        &self.total
    }
}

/// The least common multiple of two denominators.
pub fn common_denominator(one: UBig, other: &UBig) -> UBig {
    other / (&one).gcd(other) * one
}

/// The sizes of `numbers` over their least common denominator, and that denominator.
pub fn whole_numbers(numbers: &[RBig]) -> (Vec<UBig>, UBig) {
    let common = numbers.iter().map(RBig::denominator).fold(UBig::ONE, common_denominator);
    let scale = |number: &RBig| &common / number.denominator() * number.numerator().unsigned_abs();
    (numbers.iter().map(scale).collect(), common)
}
