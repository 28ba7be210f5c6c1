//! The eigenvalues of a matrix of chances, and which of them can be trusted.

use nalgebra::{Complex, DMatrix, DVector, Schur};

use super::classes::strong_components;
use super::effort::heed_cancellation;
use super::state::StateId;
use crate::base::bulk::Order;
use crate::{Error, Result};

/// How far off a reliable eigenvalue may be.
const REACH: f64 = 3e-6;
/// Well above all that rounding does to the matrix.
const ROUNDING: f64 = 1e-13;
const ATTEMPTS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Eigenvalue {
    pub value: Complex<f64>,
    /// Whether it is right to five decimals.
    pub is_reliable: bool,
}

impl Eigenvalue {
    pub fn modulus(&self) -> f64 {
        self.value.re.hypot(self.value.im)
    }
}

/// By falling modulus.
pub fn eigenvalues(matrix: &DMatrix<f64>) -> Result<Vec<Eigenvalue>> {
    let mut all = Vec::new();
    for block in blocks(matrix) {
        all.extend(block_eigenvalues(block)?);
    }
    all.order_by(|one, other| {
        other.modulus().total_cmp(&one.modulus()).then(other.value.im.total_cmp(&one.value.im))
    });
    Ok(all)
}

/// The modulus that follows `larger` others. There is none if rounding may have moved it, or put
/// one of those before it.
pub fn reliable_modulus(by_falling_modulus: &[Eigenvalue], larger: usize) -> Option<f64> {
    let leading = by_falling_modulus.get(..=larger)?;
    leading.iter().all(|one| one.is_reliable).then(|| leading[larger].modulus().min(1.0))
}

/// The largest eigenvalue, to 14 decimals.
pub fn spectral_radius(matrix: &DMatrix<f64>) -> Result<f64> {
    blocks(matrix).iter().try_fold(0.0, |largest, block| Ok(radius(block)?.max(largest)))
}

/// The submatrices of states that can all reach each other. A matrix has their eigenvalues, and
/// taking them apart spares those of the states that are passed only once from rounding.
fn blocks(matrix: &DMatrix<f64>) -> Vec<DMatrix<f64>> {
    let states = || (0..matrix.nrows()).map(StateId::new);
    let onward = |from: StateId| {
        Vec::from_iter(states().filter(|to| matrix[(from.index(), to.index())] > 0.0))
    };
    let moves: Vec<_> = states().map(onward).collect();
    let block = |states: Vec<StateId>| {
        let places: Vec<_> = states.into_iter().map(StateId::index).collect();
        matrix.select_rows(&places).select_columns(&places)
    };
    strong_components(moves.len(), |from| &moves[from]).into_iter().map(block).collect()
}

fn block_eigenvalues(block: DMatrix<f64>) -> Result<Vec<Eigenvalue>> {
    if block.nrows() == 1 {
        return Ok(vec![Eigenvalue { value: block[0].into(), is_reliable: true }]);
    }
    let form = SchurForm::of(&balanced(&block, radius(&block)?).unwrap_or(block))?;
    heed_cancellation()?;
    let checked =
        |&value: &Complex<f64>| Eigenvalue { value, is_reliable: form.is_well_conditioned(value) };
    Ok(form.eigenvalues.iter().map(checked).collect())
}

/// A fixed number from -1 to 1 for each index, with no pattern to them.
fn pseudorandom(index: usize) -> f64 {
    (index as f64 + 1.0).powi(2).sin()
}

/// A matrix turned until it is triangular, but for a 2×2 block for each complex pair.
struct SchurForm {
    triangle: DMatrix<f64>,
    eigenvalues: Vec<Complex<f64>>,
}

impl SchurForm {
    fn of(matrix: &DMatrix<f64>) -> Result<Self> {
        for attempt in 0..ATTEMPTS {
            heed_cancellation()?;
            if let Some(form) = Self::attempt(matrix.clone(), attempt) {
                return Ok(form);
            }
        }
        Err(Error::refused("the eigenvalues did not converge"))
    }

    /// nalgebra's iteration can cycle. A reflection keeps the eigenvalues and breaks the cycle.
    fn attempt(mut matrix: DMatrix<f64>, attempt: usize) -> Option<Self> {
        let size = matrix.nrows();
        if attempt > 0 {
            let normal =
                DVector::from_fn(size, |row, _| pseudorandom(attempt * size + row)).normalize();
            matrix -= &normal * (normal.transpose() * &matrix * 2.0);
            matrix -= &matrix * &normal * 2.0 * normal.transpose();
        }
        // A cluster at zero never passes the iteration's relative test, so it is moved away.
        let shift = if attempt % 2 == 1 { 1.9 } else { 0.0 };
        let shifted = DMatrix::identity(size, size) * shift;
        let schur = Schur::try_new(matrix + &shifted, f64::EPSILON, 30 * size)?;
        let eigenvalues: Vec<_> =
            schur.complex_eigenvalues().iter().map(|value| value - shift).collect();
        let is_sound = eigenvalues.iter().all(|value| value.norm_sqr().is_finite());
        is_sound.then(|| Self { triangle: schur.unpack().1 - shifted, eigenvalues })
    }

    /// Rounding can move an eigenvalue to z only if the inverse of T − zI is larger than
    /// 1 / rounding. If that is not so a little way off `value`, the true one is within that way.
    /// Comparing two runs would not do: some false eigenvalues come out the same every time.
    fn is_well_conditioned(&self, value: Complex<f64>) -> bool {
        let probes = [Complex::new(0.8, 0.6), Complex::new(-0.6, -0.8)];
        probes.iter().all(|&step| self.resolvent_norm(value + step * REACH) < 1.0 / ROUNDING)
    }

    /// About the norm of the inverse of T − zI: the length of its product with a pseudorandom vector.
    fn resolvent_norm(&self, z: Complex<f64>) -> f64 {
        let triangle = &self.triangle;
        let mut x: Vec<Complex<f64>> =
            (0..triangle.nrows()).map(|row| pseudorandom(row).into()).collect();
        let mut end = x.len();
        while let Some(last) = end.checked_sub(1) {
            let is_pair = last > 0 && triangle[(last, last - 1)] != 0.0;
            let first = last - usize::from(is_pair);
            let [upper, lower] = [first, last].map(|row| triangle[(row, row)] - z);
            if is_pair {
                let above = triangle[(first, last)];
                let below = triangle[(last, first)];
                let determinant = upper * lower - above * below;
                let pair = [lower * x[first] - above * x[last], upper * x[last] - below * x[first]];
                [x[first], x[last]] = pair.map(|part| part / determinant);
            } else {
                x[last] /= lower;
            }
            for column in first..=last {
                let known = x[column];
                for (rest, entry) in x[..first].iter_mut().zip(&triangle.column(column)) {
                    *rest -= known * entry;
                }
            }
            end = first;
        }
        x.iter().map(Complex::norm_sqr).sum::<f64>().sqrt()
    }
}

/// Scales the states so that the left and right eigenvectors of the largest eigenvalue are equal.
/// The eigenvalues stay, and those of a biased walk are then as easy as a symmetric matrix's.
fn balanced(block: &DMatrix<f64>, radius: f64) -> Option<DMatrix<f64>> {
    let above = radius * (1.0 + 1e-14);
    let reduced = eliminated(block, above)?;
    let (right, left) = (log_perron(&reduced, above), log_perron(&reduced.transpose(), above));
    let balanced = block.map_with_location(|from, to, chance| {
        let scale = (right[to] - left[to] - right[from] + left[from]) / 2.0;
        (chance.ln() + scale).exp()
    });
    balanced.iter().all(|entry| entry.is_finite()).then_some(balanced)
}

/// The logarithms of that eigenvector, whose entries can be further apart than floats reach.
fn log_perron(reduced: &DMatrix<f64>, radius: f64) -> Vec<f64> {
    let mut logs = vec![0.0];
    for state in 1..reduced.nrows() {
        let terms =
            || logs.iter().enumerate().map(|(earlier, log)| log + reduced[(state, earlier)].ln());
        let largest = terms().fold(f64::NEG_INFINITY, f64::max);
        let sum: f64 = terms().map(|term| (term - largest).exp()).sum();
        logs.push(largest + (sum / (radius - reduced[(state, state)])).ln());
    }
    logs
}

/// Eliminates the states of λI − Q from the last, each leaving its row and column as they then
/// were. Every pivot is positive exactly when λ is above the radius; if not, this gives `None`.
fn eliminated(block: &DMatrix<f64>, lambda: f64) -> Option<DMatrix<f64>> {
    let mut rest = block.clone();
    for last in (0..block.nrows()).rev() {
        let pivot = Some(lambda - rest[(last, last)]).filter(|&pivot| pivot > 0.0)?;
        let column = rest.column(last).rows(0, last).into_owned();
        for other in 0..last {
            let weight = rest[(last, other)] / pivot;
            if weight != 0.0 {
                rest.column_mut(other).rows_mut(0, last).axpy(weight, &column, 1.0);
            }
        }
    }
    Some(rest)
}

/// By bisection. Unlike a power iteration, this is not upset by a periodic chain or a small gap.
fn radius(block: &DMatrix<f64>) -> Result<f64> {
    if block.nrows() == 1 {
        return Ok(block[0]);
    }
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..52 {
        heed_cancellation()?;
        let middle = low.midpoint(high);
        if eliminated(block, middle).is_some() { high = middle } else { low = middle }
    }
    Ok(high)
}
