//! The eigenvalues of P, and the rate at which a game's tail decays.

use super::Odds;
use super::matrix::Matrix;
use crate::Result;
use crate::base::limits::SPECTRUM_STATES;
use crate::board::Square;
use crate::markov::{Eigenvalue, Part, eigenvalues, spectral_radius};

#[derive(Clone, Debug)]
pub struct Spectrum {
    /// By falling modulus.
    pub eigenvalues: Vec<Eigenvalue>,
    /// Where a marker from the start ends up: a left eigenvector of eigenvalue 1.
    pub limit: Vec<(Square, f64)>,
    /// The spectral radius of Q: in the long run, the share of games that survive a roll.
    pub decay: f64,
}

impl Spectrum {
    pub fn of(odds: &Odds, all_squares: bool) -> Result<Self> {
        let model = &*odds.model;
        SPECTRUM_STATES
            .check(model.reachable().iter().filter(|&&reached| reached).count() as f64)?;
        let p = Matrix::new(model, Part::P, all_squares)?;
        SPECTRUM_STATES.check(p.rows.len() as f64)?;
        let eigenvalues = eigenvalues(&p.values(model)?)?;

        let ends = Matrix::new(model, Part::R, false)?.columns;
        let mut squares: Vec<_> = ends.iter().map(|&end| model.square(end)).collect();
        squares.dedup();
        let chance = |square| {
            let chances = odds.solution.endings(|end| model.square(end) == square)?;
            Ok((square, chances[model.start()]))
        };
        let limit = squares.into_iter().map(chance).collect::<Result<_>>()?;
        let q = Matrix::new(model, Part::Q, false)?.values(model)?;
        Ok(Self { eigenvalues, limit, decay: spectral_radius(&q)? })
    }
}
