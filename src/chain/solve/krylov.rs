//! For fronts too wide to eliminate: GMRES on the returns, with one sweep as its operator.

use nalgebra::DVector;

use super::front::{Plan, room_to_sweep};
use super::stencil::Stencil;
use crate::chain::graph::Graph;

/// The certified error, relative to the largest entry.
pub const TOLERANCE: f64 = 9e-10;
/// The most links to visit in one solve.
const MOST_WORK: usize = 6_000_000_000;
/// The most numbers to keep in a basis, and the most vectors.
const MOST_STORED: usize = 40_000_000;
const LONGEST_BASIS: usize = 250;

#[derive(Debug)]
pub struct Krylov {
    returns: Vec<usize>,
    stencil: Stencil,
    pub rolls: Vec<f64>,
}

impl Krylov {
    /// `None` if the expected rolls cannot be certified.
    pub fn new(graph: &Graph, plan: &Plan) -> Option<Self> {
        let returns = (0..graph.len()).filter(|&state| plan.is_return[state]).collect();
        let mut krylov =
            Self { returns, stencil: Stencil::new(graph, plan.stays.clone()), rolls: Vec::new() };
        // For m = 1 + Qm, the relative error is at most the largest residual.
        krylov.rolls =
            krylov.refine(graph, graph.live.iter().map(|&live| live.into()).collect(), |_| {
                TOLERANCE
            })?;
        Some(krylov)
    }

    pub fn solve(&self, graph: &Graph, gains: &[f64]) -> Option<Vec<f64>> {
        // A residual is met at most once a roll.
        let (longest, least_scale) = (largest(&self.rolls), largest(gains));
        self.refine(graph, gains.to_vec(), |totals| {
            TOLERANCE * largest(totals).max(least_scale) / longest
        })
    }

    /// Adds corrections until the residual, at first the gains, is `allowed`, or stops falling.
    fn refine(
        &self,
        graph: &Graph,
        mut residual: Vec<f64>,
        allowed: impl Fn(&[f64]) -> f64,
    ) -> Option<Vec<f64>> {
        let mut totals = Vec::new();
        let mut sweeps_left = (MOST_WORK / graph.links.len()).min(20_000);
        let mut stalls = 0;
        loop {
            let before = largest(&residual);
            let mut correction = self.gmres(graph, &residual, &allowed, &totals, &mut sweeps_left);
            for state in graph.live_states() {
                // Differences keep the residual's digits where the totals are large and alike.
                let drift = graph
                    .moves(state)
                    .map(|(chance, link)| chance * (correction[link.to()] - correction[state]));
                residual[state] += drift.sum::<f64>();
            }
            correction.truncate(graph.len());
            correction.iter_mut().zip(&totals).for_each(|(correction, total)| *correction += total);
            totals = correction;
            let after = largest(&residual);
            if after <= allowed(&totals) && after.is_finite() {
                totals.iter_mut().for_each(|total| *total = total.max(0.0));
                return Some(totals);
            }
            stalls += usize::from(after > 0.9 * before);
            if stalls > 2 || sweeps_left == 0 || !after.is_finite() {
                return None;
            }
        }
    }

    /// One cycle. The residual on the returns bounds the residual on every state.
    fn gmres(
        &self,
        graph: &Graph,
        gains: &[f64],
        allowed: impl Fn(&[f64]) -> f64,
        known: &[f64],
        sweeps_left: &mut usize,
    ) -> Vec<f64> {
        let mut totals = room_to_sweep(graph);
        let first = self.apply(
            graph,
            &DVector::zeros(self.returns.len()),
            |state| gains[state],
            &mut totals,
        );
        // GMRES knows the residual's length; its largest entry is a few times the typical one.
        let spread = (self.returns.len() as f64).sqrt() / 8.0;
        let target =
            (allowed(known).max(allowed(&totals)) * spread.max(1.0)).max(1e-12 * first.norm());
        let most = (MOST_STORED / self.returns.len().max(1)).min(LONGEST_BASIS).min(*sweeps_left);
        let mut errors = vec![first.norm()];
        let mut basis = vec![first.normalize()];
        let (mut columns, mut rotations) = (Vec::<Vec<f64>>::new(), Vec::<(f64, f64)>::new());
        while columns.len() < most && errors[columns.len()].abs() > target {
            let last = columns.len();
            let mut next = &basis[last] - self.apply(graph, &basis[last], |_| 0.0, &mut totals);
            let project = |earlier: &DVector<f64>| {
                let share = next.dot(earlier);
                next.axpy(-share, earlier, 1.0);
                share
            };
            let mut column: Vec<_> = basis.iter().map(project).collect();
            for (row, &(cos, sin)) in rotations.iter().enumerate() {
                let (upper, lower) = (column[row], column[row + 1]);
                (column[row], column[row + 1]) =
                    (cos * upper + sin * lower, cos * lower - sin * upper);
            }
            let length = next.normalize_mut();
            let radius = column[last].hypot(length);
            let (cos, sin) = (column[last] / radius, length / radius);
            column[last] = radius;
            errors.push(-sin * errors[last]);
            errors[last] *= cos;
            rotations.push((cos, sin));
            columns.push(column);
            basis.push(next);
        }
        *sweeps_left -= columns.len().max(1).min(*sweeps_left);
        let mut guess = DVector::zeros(self.returns.len());
        for (index, column) in columns.iter().enumerate().rev() {
            let share = errors[index] / column[index];
            errors.iter_mut().zip(column).for_each(|(error, cell)| *error -= share * cell);
            guess.axpy(share, &basis[index], 1.0);
        }
        self.apply(graph, &guess, |state| gains[state], &mut totals);
        totals
            .iter_mut()
            .zip(&graph.passed)
            .for_each(|(total, &passed)| *total = if passed { 0.0 } else { *total });
        totals
    }

    /// What the returns come to after a sweep that took them to be `guess`.
    fn apply(
        &self,
        graph: &Graph,
        guess: &DVector<f64>,
        gain: impl Fn(usize) -> f64,
        totals: &mut [f64],
    ) -> DVector<f64> {
        self.returns
            .iter()
            .zip(guess.as_slice())
            .for_each(|(&state, &value)| totals[state] = value);
        self.stencil.sweep(graph, gain, totals);
        DVector::from_iterator(self.returns.len(), self.returns.iter().map(|&state| totals[state]))
    }
}

/// The largest magnitude; infinite if anything is not a number.
fn largest(values: &[f64]) -> f64 {
    values
        .iter()
        .fold(0.0, |most, value| if value.is_nan() { f64::INFINITY } else { value.abs().max(most) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::arbitrary::{boards, seeded};
    use crate::chain::tests::assert_near;
    use crate::{Odds, Unit};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn iteration_agrees_with_elimination_under_every_rule(board in boards()) {
            let odds = Odds::new(&board).unwrap();
            let graph = &odds.chain.graph;
            let krylov = Krylov::new(graph, &Plan::new(graph)).unwrap();
            let turns = krylov.solve(graph, &graph.expect(|_, link| link.cost(Unit::Turns).into())).unwrap();
            for (ours, unit) in [(&krylov.rolls, Unit::Rolls), (&turns, Unit::Turns)] {
                ours.iter().zip(odds.means(unit)).for_each(|(ours, expected)| assert_near(*ours, *expected, 1e-8));
            }
        }
    }
}
