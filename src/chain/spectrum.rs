//! The eigenvalues of P, and the rate at which a chain forgets its start.

use super::MarkovChain;
use crate::Result;
use crate::base::bulk::Order;
use crate::base::limits::SPECTRUM_STATES;
use crate::markov::{Class, Eigenvalue, eigenvalues, reliable_modulus};

#[derive(Clone, Debug)]
pub struct Spectrum {
    /// By falling modulus, with 1 first.
    pub eigenvalues: Vec<Eigenvalue>,
    /// The second largest modulus, counting repeats; `None` for a chain of one state, and
    /// where its eigenvalue is unreliable.
    pub second_modulus: Option<f64>,
}

impl MarkovChain {
    pub(crate) fn spectrum(&self) -> Result<Spectrum> {
        SPECTRUM_STATES.check(self.len() as f64)?;
        let mut eigenvalues = eigenvalues(&self.transitions.matrix())?;
        // Rounding must not put −1 before 1.
        let rounded = |value: f64| std::cmp::Reverse((value * 1e12).round() as i64);
        eigenvalues.order_by_key(|one| {
            (rounded(one.modulus()), rounded(one.value.re), rounded(one.value.im))
        });
        // The classes prove a second modulus of 1 where they can, whatever rounding does.
        let second_modulus =
            if self.forgets() { reliable_modulus(&eigenvalues, 1) } else { Some(1.0) };
        Ok(Spectrum { second_modulus, eigenvalues })
    }

    /// Whether all the rows of Pⁿ tend to the same one.
    pub(crate) fn forgets(&self) -> bool {
        self.classes.closed().count() == 1 && !self.classes.closed().any(Class::is_periodic)
    }
}

/// The total variation distance: the most by which two spreads differ on any set of states.
pub fn distance(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).sum::<f64>() / 2.0
}
