//! Finite Markov chains, and all that can be asked of one. It knows no board.
//!
//! In a [`Chain`], a *walk* goes from state to state along links, until it leaves the *live*
//! states. [`Transitions`] need not end, and answer by stopping their walks to make a `Chain`.

mod chain;
mod classes;
mod distribution;
mod effort;
mod eigen;
mod equation;
mod exact;
mod fundamental;
mod law;
mod part;
mod passage;
mod power;
mod search;
mod shape;
mod solution;
mod solve;
mod sparse;
mod spread;
mod state;
mod stationary;
mod transitions;
mod walk;
mod wide;

#[cfg(test)]
pub mod tests;

pub use chain::{Chain, Clock, Link};
pub use classes::{Class, Classes};
pub use distribution::{Distribution, Until};
pub use effort::{Allowance, Effort, heed_cancellation, too_long};
pub use eigen::{Eigenvalue, eigenvalues, reliable_modulus, spectral_radius};
pub use equation::Equation;
pub use exact::{Exact, Fractions};
pub use fundamental::Fundamental;
pub use law::{Law, common_denominator, whole_numbers};
pub use part::Part;
pub use passage::{Passage, Success};
pub use solution::Solution;
pub use solve::{Solver, elimination_work};
pub use spread::Spread;
pub use state::StateId;
pub use transitions::{Row, Transitions};
pub use walk::{NEGLIGIBLE, Stepper, TURN_ROUNDING, Tick, Walk};
