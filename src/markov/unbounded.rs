//! Floats from 0 up with an unbounded exponent, which neither overflow nor underflow.

use std::ops::{Add, Mul};

use super::solve::front::Field;

/// The product of two floats above this does not underflow.
pub const SAFE: f64 = 1e-150;

/// 2^480, by which scaling is exact.
const BASE: f64 = f64::from_bits((1023 + 480) << 52);
/// Its square root.
const HIGHEST: f64 = f64::from_bits((1023 + 240) << 52);

/// `digits × BASE^power`, with the digits within a factor [`HIGHEST`] of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unbounded {
    digits: f64,
    power: i32,
}

impl Unbounded {
    fn new(mut digits: f64, mut power: i32) -> Self {
        if digits == 0.0 {
            return Self::ZERO;
        }
        while digits >= HIGHEST && digits.is_finite() {
            (digits, power) = (digits / BASE, power + 1);
        }
        while digits < HIGHEST.recip() {
            (digits, power) = (digits * BASE, power - 1);
        }
        Self { digits, power }
    }
}

impl From<f64> for Unbounded {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl From<Unbounded> for f64 {
    fn from(Unbounded { digits, power }: Unbounded) -> Self {
        let factor = if power < 0 { BASE.recip() } else { BASE };
        (0..power.abs().min(3)).fold(digits, |value, _| value * factor)
    }
}

impl Add for Unbounded {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (low, high) = if self.power < other.power { (self, other) } else { (other, self) };
        match high.power - low.power {
            0 => Self::new(high.digits + low.digits, high.power),
            1 => Self::new(high.digits + low.digits / BASE, high.power),
            _ => high,
        }
    }
}

impl Mul for Unbounded {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.power + other.power)
    }
}

impl Field for Unbounded {
    /// Its power is below any other's, so that a sum leaves it out.
    const ZERO: Self = Self { digits: 0.0, power: i32::MIN / 4 };
    const ONE: Self = Self { digits: 1.0, power: 0 };

    fn inverse(self) -> Self {
        Self::new(self.digits.recip(), -self.power)
    }
}
