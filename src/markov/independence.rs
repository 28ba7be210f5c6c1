//! The likelihood-ratio test of whether a table's rows and columns are independent.

use std::collections::BTreeMap;

use libm::{erfc, lgamma};
use serde::Serialize;

/// Cochran's rule: the test can be trusted if no cell expects less than 1, and four in five expect 5.
const ENOUGH: f64 = 5.0;
const MOST_THIN: f64 = 0.2;

/// Of one table, or added up over several.
#[derive(Clone, Copy, Debug, Default)]
pub struct GTest {
    statistic: f64,
    degrees: u64,
    cells: u64,
    /// Those that expect fewer than [`ENOUGH`].
    thin_cells: u64,
    has_bare_cell: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verdict {
    pub statistic: f64,
    pub degrees: u64,
    pub p_value: f64,
    /// Whether the counts are large enough for the p-value to be trusted.
    #[serde(skip)]
    pub is_sound: bool,
}

impl GTest {
    /// A table is a list of its cells above 0: each with its row, its column and its count.
    pub fn add(&mut self, table: &[(usize, usize, u64)]) {
        let (mut rows, mut columns) = (BTreeMap::new(), BTreeMap::new());
        for &(row, column, count) in table {
            *rows.entry(row).or_insert(0) += count;
            *columns.entry(column).or_insert(0) += count;
        }
        if rows.len() < 2 || columns.len() < 2 {
            return;
        }
        let total: u64 = rows.values().sum();
        for &(row, column, count) in table {
            // In whole numbers, the gap from what is expected loses no digits however small it is.
            let expected = i128::from(rows[&row]) * i128::from(columns[&column]);
            let gap = i128::from(count) * i128::from(total) - expected;
            self.statistic += 2.0 * count as f64 * (gap as f64 / expected as f64).ln_1p();
        }
        self.degrees += (rows.len() as u64 - 1) * (columns.len() as u64 - 1);
        self.cells += (rows.len() * columns.len()) as u64;
        let mut columns: Vec<u64> = columns.into_values().collect();
        columns.sort_unstable();
        for row in rows.into_values() {
            let expected = |&column: &u64| row as f64 * column as f64 / total as f64;
            self.thin_cells += columns.partition_point(|column| expected(column) < ENOUGH) as u64;
            self.has_bare_cell |= expected(&columns[0]) < 1.0;
        }
    }

    /// `None` where there is no degree of freedom.
    pub fn verdict(self) -> Option<Verdict> {
        let Self { degrees, cells, thin_cells, has_bare_cell, .. } = self;
        let statistic = self.statistic.max(0.0);
        if degrees == 0 {
            return None;
        }
        let is_sound = !has_bare_cell && thin_cells as f64 <= MOST_THIN * cells as f64;
        Some(Verdict { statistic, degrees, p_value: chi_square_tail(degrees, statistic), is_sound })
    }
}

/// The chance that a chi-square is above `statistic`. With x half of that, it is the sum of the terms
/// xᵏe⁻ˣ/k! for k below half the degrees; the terms from there on add up to the rest.
fn chi_square_tail(degrees: u64, statistic: f64) -> f64 {
    let (half, x) = (degrees as f64 / 2.0, statistic / 2.0);
    if x == 0.0 {
        return 1.0;
    }
    // The terms peak near x, so the side that falls away from there is the one to add up.
    let is_beyond = x > half;
    let mut k = if is_beyond { half - 1.0 } else { half };
    let mut term = (k * x.ln() - x - lgamma(k + 1.0)).exp();
    let mut sum = 0.0;
    while k >= 0.0 && term > sum * f64::EPSILON {
        sum += term;
        term *= if is_beyond { k / x } else { x / (k + 1.0) };
        k += if is_beyond { -1.0 } else { 1.0 };
    }
    // With odd degrees, k runs over halves, and a normal tail stands for those below 0.
    let normal = if degrees % 2 == 1 { erfc(x.sqrt()) } else { 0.0 };
    if is_beyond { sum + normal } else { 1.0 - sum }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tails_agree_with_scipy() {
        // From scipy.stats.chi2.sf.
        for (degrees, statistic, tail) in [
            (1, 0.3, 5.83882420770e-01),
            (1, 3.841, 5.00136837640e-02),
            (1, 900.0, 9.81342785430e-198),
            (2, 1.0, 6.06530659713e-01),
            (4, 2.0, 7.35758882343e-01),
            (4, 190.0, 5.30023898595e-40),
            (5, 5.5, 3.57945880851e-01),
            (12, 11.0, 5.28918686526e-01),
            (101, 140.0, 6.22005000555e-03),
            (40000, 39800.0, 7.59884392815e-01),
            (1000001, 1003000.0, 1.70466169382e-02),
        ] {
            let ours = chi_square_tail(degrees, statistic);
            assert!((ours / tail - 1.0).abs() < 1e-8, "{degrees}, {statistic}: {ours}");
        }
    }
}
