//! The eigenvalues of P, and the rate at which a game's tail decays.

use super::eigen::{Eigenvalue, eigenvalues, spectral_radius};
use super::matrix::{Matrix, Part};
use super::odds::{Odds, chances_of};
use crate::Result;
use crate::board::Square;
use crate::limits::SPECTRUM_STATES;

#[derive(Clone, Debug)]
pub struct Spectrum {
    /// By falling modulus.
    pub eigenvalues: Vec<Eigenvalue>,
    /// Where a marker from the start ends up: a left eigenvector of eigenvalue 1.
    pub limit: Vec<(Square, f64)>,
    /// The spectral radius of Q: in the long run, the share of games that survive a roll.
    pub decay: f64,
}

impl Odds {
    pub(crate) fn spectrum(&self, all_squares: bool) -> Result<Spectrum> {
        let chain = &*self.chain;
        SPECTRUM_STATES
            .check(chain.reachable().iter().filter(|&&reached| reached).count() as f64)?;
        let p = Matrix::new(chain, Part::P, all_squares)?;
        SPECTRUM_STATES.check(p.rows.len() as f64)?;
        let eigenvalues = eigenvalues(&p.values(chain)?)?;

        let ends = Matrix::new(chain, Part::R, false)?.columns;
        let mut squares: Vec<_> = ends.iter().map(|&state| chain.state(state).square).collect();
        squares.dedup();
        let chance = |square| {
            let chances = chances_of(&chain.graph, &self.solver, |link| {
                link.ends() && chain.state(link.to()).square == square
            })?;
            Ok((square, chances[chain.start()]))
        };
        let limit = squares.into_iter().map(chance).collect::<Result<_>>()?;
        let q = Matrix::new(chain, Part::Q, false)?.values(chain)?;
        Ok(Spectrum { eigenvalues, limit, decay: spectral_radius(&q) })
    }
}
