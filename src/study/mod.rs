//! The questions that a board or a chain answers, each written once.
//!
//! A [`Subject`] is either of the two, with where its walk starts. Each question is a function in a
//! file of its own. It takes the subject, an [`Exactness`] that says whether fractions are wanted, and
//! an `Effort` that bounds the work and can cancel it. It gives [`Figure`]s. Commands, the views of an
//! [`Exhibit`] and the figures in a [`lesson`] only present them.

mod distribution;
mod equations;
mod exhibit;
mod figure;
mod hitting;
pub mod lesson;
mod long_run;
mod matrix;
mod mixing;
mod path;
mod position;
mod spectrum;
mod subject;

#[cfg(test)]
pub mod tests;

pub use distribution::{Counting, Lengths, distribution};
pub use equations::{Equations, Unknown, equations};
pub use exhibit::{Exhibit, View};
pub use figure::{Exactness, Figure, Figures, Keyed};
pub use hitting::{Hitting, hitting, hitting_from_each};
pub use matrix::{Matrix, WhichMatrix, matrix, states_of};
pub use mixing::mixing;
pub use path::path;
pub use position::{mean_reward, position};
pub use spectrum::{Spectrum, spectrum};
pub use subject::{SHORT_STEPS, Site, Subject, means_the_snakes};
