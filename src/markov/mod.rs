//! A finite Markov chain that ends, and all that can be asked of one. It knows no board.
//!
//! A *walk* goes from state to state along links, until it leaves the *live* states.

mod chain;
mod distribution;
mod effort;
mod eigen;
mod equation;
mod exact;
mod fundamental;
mod law;
mod search;
mod shape;
mod solution;
mod solve;
mod sparse;
mod spread;
mod state;
mod trial;
mod walk;

#[cfg(test)]
pub mod tests;

pub use chain::{Chain, Clock, Link};
pub use distribution::{Distribution, Until};
pub use effort::{Allowance, Effort, too_long};
pub use eigen::{Eigenvalue, eigenvalues, spectral_radius};
pub use equation::Equation;
pub use exact::{Exact, Fractions};
pub use fundamental::Fundamental;
pub use law::Law;
pub use solution::Solution;
pub use solve::{Solver, elimination_work};
pub use spread::Spread;
pub use state::StateId;
pub use trial::{Bounded, Trial};
pub use walk::{Stepper, TURN_ROUNDING, Tick, Walk};
