//! The numerics of finite Markov chains. It knows no board, and no names.
//!
//! In an [`AbsorbingChain`], a *walk* goes from state to state along links, until it leaves the *live*
//! (transient) states. Every mean and chance of such a walk solves x = b + Qx: [`Solution`] does that in
//! floats, and [`Exact`] in fractions. A [`Stepper`] follows the walk's law count by count.
//!
//! A [`StochasticMatrix`] need not end. It answers by stopping its walks, at a closed class or at the
//! goal of a [`Passage`], which makes an absorbing chain for the same solvers. Only its powers, its
//! stationary law and its eigenvalues have methods of their own.
//!
//! Work is counted against an [`Effort`], so a question is refused in the same way on every machine.

mod absorbing;
mod classes;
mod distribution;
mod effort;
mod eigen;
mod equation;
mod exact;
mod fundamental;
mod independence;
mod law;
mod part;
mod passage;
mod power;
mod quantiles;
mod search;
mod solution;
mod solve;
mod sparse;
mod spread;
mod state;
mod stationary;
mod stochastic;
mod unbounded;
mod walk;

#[cfg(test)]
pub mod tests;

pub use absorbing::{AbsorbingChain, Clock, Link};
pub use classes::{Class, Classes};
pub use distribution::{Distribution, Until};
pub use effort::{Allowance, Effort, heed_cancellation, too_long};
pub use eigen::{Eigenvalue, eigenvalues, reliable_modulus, spectral_radius};
pub use equation::Equation;
pub use exact::{Exact, Fraction, Fractions};
pub use fundamental::Fundamental;
pub use independence::{GTest, Verdict};
pub use law::{Law, common_denominator, whole_numbers};
pub use part::Part;
pub use passage::{Passage, Success};
pub use solution::Solution;
pub use solve::{Solver, elimination_work, gmres};
pub use spread::Spread;
pub use state::StateId;
pub use stochastic::{Row, StochasticMatrix};
pub use walk::{NEGLIGIBLE, Stepper, TURN_ROUNDING, Tick, Walk};
