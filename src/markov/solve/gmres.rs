//! GMRES for y = c + Sy: the mix of c, Sc, S²c… that leaves the least residual.

use nalgebra::DVector;

/// The most numbers to keep in a basis, and the most vectors.
const MOST_STORED: usize = 40_000_000;
const LONGEST_BASIS: usize = 250;

/// One cycle. `apply` gives Sy, or `None` to stop early. It ends once the residual's largest entry is
/// about `allowed`, or the basis is full, so the caller must check the answer.
pub fn gmres(
    c: &DVector<f64>,
    allowed: f64,
    mut apply: impl FnMut(&DVector<f64>) -> Option<DVector<f64>>,
) -> DVector<f64> {
    // GMRES knows the residual's length; its largest entry is a few times the typical one.
    let spread = (c.len() as f64).sqrt() / 8.0;
    let target = (allowed * spread.max(1.0)).max(1e-12 * c.norm());
    let most = (MOST_STORED / c.len().max(1)).min(LONGEST_BASIS);
    let mut errors = vec![c.norm()];
    let mut basis = vec![c.normalize()];
    // The operator in that basis, kept triangular by rotations.
    let mut columns: Vec<Vec<f64>> = Vec::new();
    let mut rotations: Vec<(f64, f64)> = Vec::new();
    while columns.len() < most && errors[columns.len()].abs() > target {
        let last = columns.len();
        let Some(applied) = apply(&basis[last]) else { break };
        let mut next = &basis[last] - applied;
        let project = |earlier: &DVector<f64>| {
            let share = next.dot(earlier);
            next.axpy(-share, earlier, 1.0);
            share
        };
        let mut column: Vec<_> = basis.iter().map(project).collect();
        for (row, &(cos, sin)) in rotations.iter().enumerate() {
            let upper = column[row];
            let lower = column[row + 1];
            column[row] = cos * upper + sin * lower;
            column[row + 1] = cos * lower - sin * upper;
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
    let mut answer = DVector::zeros(c.len());
    for (index, column) in columns.iter().enumerate().rev() {
        let share = errors[index] / column[index];
        for (error, cell) in errors.iter_mut().zip(column) {
            *error -= share * cell;
        }
        answer.axpy(share, &basis[index], 1.0);
    }
    answer
}
