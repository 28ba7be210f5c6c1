//! Where a chain that need not end is after many steps: the powers of P.

use dashu_int::UBig;
use dashu_ratio::RBig;
use nalgebra::{DMatrix, RowDVector};

use super::effort::heed_cancellation;
use super::exact::{afford, bits_of};
use super::law::common_denominator;
use super::stochastic::{Row, StochasticMatrix};
use super::walk::NEGLIGIBLE;
use crate::base::bulk;
use crate::base::text::{counted, grouped};
use crate::{Error, Result};

/// In multiplications, made one at a time: about ten seconds.
const MOST_WORK: f64 = 1e10;
/// A product of matrices makes about so many in the time of one.
const AT_ONCE: f64 = 12.0;
/// Rounding builds up step by step, which squaring avoids.
const MOST_SINGLE_STEPS: u64 = 100_000;

impl StochasticMatrix {
    /// One step on from these chances.
    pub fn step(&self, chances: &[f64]) -> Vec<f64> {
        let mut next = vec![0.0; self.len()];
        for (row, &mass) in self.rows().iter().zip(chances).filter(|(_, mass)| **mass > NEGLIGIBLE)
        {
            for (to, chance) in row.chances() {
                next[to] += mass * chance;
            }
        }
        next
    }

    /// By state, the chance of being in it `steps` steps after `start`.
    pub fn spread(&self, start: &Row, steps: u64) -> Result<Vec<f64>> {
        let start = start.spread(self.len());
        let singly = steps as f64 * self.move_count() as f64;
        if steps <= MOST_SINGLE_STEPS && singly <= self.squaring_work(steps).min(MOST_WORK) {
            let step = |chances: Vec<f64>, _| heed_cancellation().map(|()| self.step(&chances));
            return (0..steps).try_fold(start, step);
        }
        Ok((RowDVector::from_vec(start) * self.power(steps)?).data.into())
    }

    fn squaring_work(&self, steps: u64) -> f64 {
        let products = steps.max(1).ilog2() + steps.max(1).count_ones() - 1;
        f64::from(products) * (self.len() as f64).powi(3) / AT_ONCE
    }

    /// P to the power `steps`.
    pub fn power(&self, steps: u64) -> Result<DMatrix<f64>> {
        let Some(highest_bit) = steps.checked_ilog2() else {
            return Ok(DMatrix::identity(self.len(), self.len()));
        };
        if self.squaring_work(steps) > 2.0 * MOST_WORK {
            return Err(Error::refused(format!(
                "{} of {} states would take too long to work out; `analyze` gives the long run",
                counted(steps, "step"),
                grouped(self.len() as u64)
            )));
        }
        let one_step = self.matrix();
        let mut power = one_step.clone();
        for bit in (0..highest_bit).rev() {
            power = product(&power, &power)?;
            if steps >> bit & 1 == 1 {
                power = product(&power, &one_step)?;
            }
        }
        Ok(power)
    }

    /// As [`Self::spread`] from each of `starts`, in fractions.
    pub fn exact_spreads(&self, starts: &[Row], steps: u64) -> Result<Vec<Vec<RBig>>> {
        let totals = self.rows().iter().map(|row| row.law().total());
        let common = totals.fold(UBig::ONE, common_denominator);
        let bits = steps as f64 * bits_of(&common);
        let words = bits / 64.0 + 20.0;
        let width = 1.0 + bits_of(&common) / 64.0;
        let stepping = steps as f64 * self.move_count() as f64 * words * width;
        let reducing = self.len() as f64 * words * words;
        afford(starts.len() as f64 * (stepping + reducing), bits)?;
        Ok(bulk::map(starts, |start| self.exact_spread(start, steps, &common)))
    }

    /// `common` is a denominator of every chance.
    fn exact_spread(&self, start: &Row, steps: u64, common: &UBig) -> Vec<RBig> {
        let mut masses = vec![UBig::ZERO; self.len()];
        for (state, share) in start.shares() {
            masses[state] = share.clone();
        }
        for _ in 0..steps {
            let mut next = vec![UBig::ZERO; self.len()];
            for (row, mass) in self.rows().iter().zip(masses).filter(|(_, mass)| !mass.is_zero()) {
                let mass = mass * (common / row.law().total());
                for (to, share) in row.shares() {
                    next[to] += &mass * share;
                }
            }
            masses = next;
        }
        let total: UBig = masses.iter().sum();
        masses.into_iter().map(|mass| RBig::from_parts(mass.into(), total.clone())).collect()
    }
}

/// Its rows are scaled back to 1, or each squaring would double what rounding has added.
fn product(left: &DMatrix<f64>, right: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    heed_cancellation()?;
    let mut product = left * right;
    let sums = product.column_sum();
    for mut column in product.column_iter_mut() {
        column.zip_apply(&sums, |chance, sum| {
            *chance = if *chance > NEGLIGIBLE { *chance / sum } else { 0.0 };
        });
    }
    Ok(product)
}
