//! Solves a chain in fractions by Dixon's lifting: eliminate once modulo a prime, find the answer
//! digit by digit in that base, and recover the fractions from enough digits.

use std::ops::{Add, Mul};

use dashu_base::{BitTest, DivRem};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::base::text::decimal;
use crate::markov::absorbing::AbsorbingChain;
use crate::markov::solve::front::{Factors, Field, MOST_STORED, Symbolic};
use crate::markov::state::StateId;
use crate::markov::{Law, heed_cancellation};
use crate::{Error, Result};

const PRIME: u64 = (1 << 61) - 1;
/// In word multiplications: about half a minute.
const MOST_WORK: f64 = 1.2e10;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Residue(u64);

impl Residue {
    fn reduced(value: u64) -> Self {
        Self(if value >= PRIME { value - PRIME } else { value })
    }

    fn of(number: &IBig) -> Self {
        Self::reduced((number % PRIME as i64 + PRIME as i64) as u64)
    }
}

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::reduced(self.0 + other.0)
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.0) * u128::from(other.0);
        Self::reduced((product >> 61) as u64 + (product as u64 & PRIME))
    }
}

impl Field for Residue {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    /// By Fermat's little theorem.
    fn inverse(self) -> Self {
        let power = |result: Self, bit: u32| {
            if (PRIME - 2) >> bit & 1 == 1 { result * result * self } else { result * result }
        };
        (0..61).rev().fold(Self::ONE, power)
    }
}

/// One fraction for each state, over a common denominator.
#[derive(Clone, Debug)]
pub struct Fractions {
    pub(super) numerators: Vec<UBig>,
    pub(super) denominator: UBig,
}

impl Fractions {
    pub(super) fn zeros(states: usize) -> Self {
        Self { numerators: vec![UBig::ZERO; states], denominator: UBig::ONE }
    }

    /// In lowest terms.
    pub fn get(&self, state: StateId) -> RBig {
        RBig::from_parts(self.numerators[state].clone().into(), self.denominator.clone())
    }

    /// The same fractions, over a denominator `factor` times as large.
    pub(super) fn expand(&mut self, factor: &UBig) {
        for numerator in &mut self.numerators {
            *numerator *= factor;
        }
        self.denominator *= factor;
    }
}

/// Refuses fractions of `bits` bits that would take `work` word multiplications.
pub fn afford(work: f64, bits: f64) -> Result<()> {
    if work <= MOST_WORK {
        return Ok(());
    }
    let reason = match bits * 2_f64.log10() {
        digits @ 100.0.. => format!("they can run to about {} digits each", decimal(digits, 0)),
        _ => "there are too many states or steps to go through".into(),
    };
    Err(Error::refused(format!("these fractions would take too long: {reason}")))
}

/// About log₂ of a denominator.
pub fn bits_of(total: &UBig) -> f64 {
    u64::try_from(total).map_or(total.bit_len() as f64, |total| (total as f64).log2())
}

/// A chain, ready to be solved in fractions.
pub struct Exact<'a> {
    pub(super) chain: &'a AbsorbingChain,
    factors: Factors<Residue>,
    /// One over each law's total.
    over_totals: Vec<Residue>,
    /// The determinant, and so every denominator, has at most this many bits.
    bits: usize,
}

impl<'a> Exact<'a> {
    /// Refuses if `solves` solves would take too long.
    pub fn new(chain: &'a AbsorbingChain, solves: usize) -> Result<Self> {
        let rows = || chain.live_states().map(|state| chain.law(state));
        let bits = rows().map(|law| bits_of(law.total())).sum::<f64>() + 2.0;
        let words = 2.0 * bits / 61.0 + 1.0;
        let symbolic = Symbolic::new(chain);
        let per_digit: f64 = rows().map(|law| words + 10.0 * law.shares().len() as f64).sum();
        afford(symbolic.work + solves as f64 * words * (per_digit + symbolic.stored), bits)?;
        if symbolic.stored > MOST_STORED {
            afford(f64::INFINITY, bits)?;
        }
        let over_total = |law: &Law| Residue::of(law.total().as_ibig()).inverse();
        let over_totals: Vec<_> = chain.laws().iter().map(over_total).collect();
        let chances = |(law, &over_total): (&Law, &Residue)| {
            law.shares().iter().map(|share| Residue::of(share.as_ibig()) * over_total).collect()
        };
        let laws = chain.laws().iter().zip(&over_totals).map(chances).collect();
        let factors = Factors::new(chain, laws, &symbolic)?;
        Ok(Self { chain, factors, over_totals, bits: bits as usize })
    }

    /// Solves x = b + Qx, where b is each state's gain over the total of its law.
    pub(super) fn solve(&self, mut gains: Vec<UBig>) -> Result<Fractions> {
        gains.resize(self.chain.len(), UBig::ZERO);
        let numerator_bits = self.bits + gains.iter().sum::<UBig>().bit_len();
        let mut residuals: Vec<IBig> = gains.into_iter().map(Into::into).collect();
        let count = (numerator_bits + self.bits) / 61 + 2;
        let unsolvable =
            || Error::refused("these weights cannot be solved in fractions; change one slightly");
        let mut digits = Vec::with_capacity(count);
        for _ in 0..count {
            heed_cancellation()?;
            digits.push(self.next_digit(&mut residuals).ok_or_else(unsolvable)?);
        }

        let modulus = UBig::from(PRIME).pow(count);
        let mut fractions = Fractions::zeros(self.chain.len());
        for state in self.chain.live_states() {
            heed_cancellation()?;
            let value =
                digits.iter().rev().fold(UBig::ZERO, |value, digit| value * PRIME + digit[state].0);
            let (numerator, factor) =
                recover(value * &fractions.denominator % &modulus, &modulus, numerator_bits);
            if !factor.is_one() {
                fractions.expand(&factor);
            }
            fractions.numerators[state] = numerator;
        }
        Ok(fractions)
    }

    /// `None` if the prime divides a pivot, which takes weights chosen for the purpose.
    fn next_digit(&self, residuals: &mut [IBig]) -> Option<Vec<Residue>> {
        let gain =
            |state| Residue::of(&residuals[state]) * self.over_totals[self.chain.row(state).0];
        let gains: Vec<_> = self.chain.states().map(gain).collect();
        let digit = self.factors.solve(self.chain, |state| gains[state]);
        for state in self.chain.live_states() {
            let mut residual = std::mem::take(&mut residuals[state]);
            for (link, share) in self.chain.links(state).iter().zip(self.chain.law(state).shares())
            {
                residual += share.as_ibig() * (digit[link.to()].0 as i64 - digit[state].0 as i64);
            }
            let (quotient, remainder) = residual.div_rem(PRIME as i64);
            residuals[state] = (remainder == 0).then_some(quotient)?;
        }
        Some(digit)
    }
}

/// The fraction with a numerator of at most `bits` bits that equals `value` modulo `modulus`.
fn recover(value: UBig, modulus: &UBig, bits: usize) -> (UBig, UBig) {
    let mut larger = modulus.clone();
    let mut numerator = value;
    let mut earlier = UBig::ZERO;
    let mut denominator = UBig::ONE;
    while numerator.bit_len() > bits {
        let (quotient, remainder) = larger.div_rem(&numerator);
        (larger, numerator) = (numerator, remainder);
        earlier += quotient * &denominator;
        std::mem::swap(&mut earlier, &mut denominator);
    }
    (numerator, denominator)
}
